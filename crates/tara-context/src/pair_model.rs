use ndarray::aview2;
use pairclass::{Pair, Perceptron, PerceptronModel, derive_seed, sigmoid};
use rayon::prelude::*;

use crate::channels::{Tie, Ties, map_ties};
use crate::panel::Panel;
use crate::profile_index::ProfileIndex;
use crate::sparse::{Accumulator, Best, squash};
use crate::term_model::{draw, epochs, report};
use crate::{ContextError, Knowledge, Networks, Progress, TermModel, Voters};

const FEWEST_RELATED: usize = 10;
const FOLDS: u64 = 2;
/// The terms that are scored for each protein.
const SHORTLIST: usize = 150;
/// More unrelated pairs than this are sampled down.
const TRAINING_ROWS: usize = 1_200_000;
/// A protein's expected terms, their square roots, and its panel's vote on the broad terms and on
/// the other aspects.
const PROFILES: usize = 4;
/// The product of two profiles below which it tells nothing more.
const FLOORS: [f32; PROFILES] = [1e-4, 0.01, 0.05, 0.05];
const PROFILE_TERMS: usize = 64;
const FEATURES: usize = Tie::FEATURES + 3 * PROFILES;

type Row = [f32; FEATURES];

/// Scores how likely a left and a right protein are to be functionally related.
///
/// Where both proteins are annotated, each may vote on the other, so such a score partly repeats what
/// is known. It compares what the [`TermModel`] expects of the two, and adds their direct ties. Scoring all
/// pairs takes time in proportion to their number, and memory in proportion to the proteins.
pub struct PairModel<'a> {
    features: PairFeatures<'a>,
    learner: PerceptronModel,
    /// The log of the share of unrelated pairs that training saw.
    offset: f32,
}

struct PairFeatures<'a> {
    networks: &'a Networks,
    indexes: [ProfileIndex; PROFILES],
}

impl<'a> PairModel<'a> {
    /// Learns from the `related` pairs, each a left protein and a right one counted from the
    /// start of its own species. All other pairs of proteins with target terms are unrelated.
    pub fn fit(
        networks: &'a Networks,
        knowledge: &Knowledge,
        related: &[Pair],
        seed: u64,
        progress: Progress,
    ) -> Result<Self, ContextError> {
        let mut related = related.to_vec();
        related.sort_unstable();
        // Were the two ends of a training pair to vote on each other, its label would be among its
        // features. So training pairs lie within a fold, and no vote crosses species within one.

        let fold_of: Vec<u8> = networks
            .interactions
            .nodes()
            .map(|protein| (derive_seed(seed, &[protein.into()]) % FOLDS) as u8)
            .collect();
        let is_trainable = |a: u32, b: u32| {
            fold_of[a as usize] == fold_of[b as usize]
                && networks.species_of(a) != networks.species_of(b)
        };
        let is_labelled: Vec<bool> = networks
            .interactions
            .nodes()
            .map(|protein| !knowledge.target.of(protein).is_empty())
            .collect();
        let may_vote = |protein: u32, voter: u32| {
            !(is_trainable(protein, voter)
                && is_labelled[protein as usize]
                && is_labelled[voter as usize])
        };
        let terms = TermModel::fit_where(
            networks,
            knowledge,
            Voters::Both,
            may_vote,
            SHORTLIST,
            seed,
            &|done| progress(0.7 * done),
        )?;
        let features = PairFeatures::new(&terms)?;
        drop(terms);
        report(progress, 0.8)?;

        let [left, right] = [0, 1].map(|species| {
            networks
                .proteins_of(species)
                .filter(|&protein| is_labelled[protein as usize])
                .collect::<Vec<u32>>()
        });
        let first_right = networks.proteins_of(1).start;
        let kept_share =
            (TRAINING_ROWS as f32 * FOLDS as f32 / (left.len() * right.len()) as f32).min(1.0);
        let lessons = map_ties(networks, &left, |ties| {
            let (protein, row_of) = (ties.protein, features.rows(ties));
            let own = &related[related.partition_point(|pair| pair.0 < protein)
                ..related.partition_point(|pair| pair.0 <= protein)];
            let lesson = |&other: &u32| {
                let is_related = own.binary_search(&(protein, other - first_right)).is_ok();

                (is_related || draw(seed, protein, other) <= kept_share)
                    .then(|| (row_of(other), is_related))
            };
            right
                .iter()
                .filter(|&&other| is_trainable(protein, other))
                .filter_map(lesson)
                .collect::<Vec<_>>()
        });
        let (rows, truths): (Vec<Row>, Vec<bool>) = lessons.into_iter().flatten().unzip();
        ContextError::check_enough(
            "related pairs to train on",
            FEWEST_RELATED,
            truths.iter().filter(|&&truth| truth).count(),
        )?;
        let learner = Perceptron::new()
            .hidden(&[32])
            .epochs(epochs(rows.len(), 3))
            .learning_rate(0.01)
            .seed(seed);
        let learner = learner.fit(&aview2(&rows), &truths)?;
        report(progress, 1.0)?;
        Ok(Self { features, learner, offset: kept_share.ln() })
    }

    /// For each of some left proteins, the probability that it is related to each right protein.
    pub fn scores(&self, left: &[u32]) -> Result<Vec<Vec<f32>>, ContextError> {
        let networks = self.features.networks;
        let needed = left.iter().map(|&protein| protein as usize + 1).max().unwrap_or(0);
        ContextError::check_enough("left proteins", needed, networks.proteins_of(0).len())?;
        let score = |ties: &Ties| {
            let (row_of, mut right, mut scores) =
                (self.features.rows(ties), networks.proteins_of(1), Vec::new());
            while !right.is_empty() {
                let rows: Vec<Row> = right.by_ref().take(1024).map(&row_of).collect();
                scores.extend(
                    self.learner
                        .log_odds(&aview2(&rows))?
                        .into_iter()
                        .map(|odds| sigmoid(odds + self.offset)),
                );
            }
            Ok(scores)
        };
        map_ties(networks, left, score).into_iter().collect()
    }
}

impl<'a> PairFeatures<'a> {
    fn new(terms: &TermModel<'a>) -> Result<Self, ContextError> {
        let (networks, labels) = (terms.networks, &terms.labels);

        let proteins: Vec<u32> = networks.interactions.nodes().collect();
        let mut expected = terms.numbered_scores(&proteins)?;
        expected.iter_mut().for_each(|scores| scores.truncate(2 * PROFILE_TERMS));
        let masses = expected
            .iter()
            .map(|scores| squash(scores.iter().map(|entry| entry.1).sum(), 0.1))
            .collect();
        let peaks =
            expected.iter().map(|scores| scores.first().map_or(0.0, |best| best.1)).collect();
        let rooted = expected
            .iter()
            .map(|scores| {
                scores
                    .iter()
                    .take(PROFILE_TERMS)
                    .map(|&(term, score)| (term, score.sqrt()))
                    .collect()
            })
            .collect();

        let [broad, other_aspects] = labels.profiles.each_ref().map(|profiles| {
            let vote = |sums: &mut Accumulator<f32>, panel: &Panel| {
                sums.clear();
                let mut total = 1e-20;
                for voter in
                    panel.iter().filter(|voter| !profiles.layer.of(voter.protein).is_empty())
                {
                    let weight = voter.trust[1].powi(3);
                    profiles
                        .of(voter.protein)
                        .for_each(|(term, value)| *sums.at(term) += weight * value);
                    total += weight;
                }
                let mut profile =
                    Best::of(sums.iter().map(|(term, sum)| (term, sum / total)), PROFILE_TERMS);
                let length =
                    profile.iter().map(|entry| entry.1 * entry.1).sum::<f32>().sqrt().max(1e-20);
                profile.iter_mut().for_each(|entry| entry.1 /= length);
                (profile, length)
            };
            let (profiles, lengths) = terms
                .panels
                .par_iter()
                .map_init(|| Accumulator::new(profiles.weights.len()), vote)
                .unzip();
            ProfileIndex::new(networks, profiles, lengths)
        });
        Ok(Self {
            networks,
            indexes: [
                ProfileIndex::new(networks, expected, masses),
                ProfileIndex::new(networks, rooted, peaks),
                broad,
                other_aspects,
            ],
        })
    }

    /// The features of a left protein with any right one.
    fn rows<'b>(&'b self, ties: &'b Ties) -> impl Fn(u32) -> Row + 'b {
        let right = self.networks.proteins_of(1);
        let products = self.indexes.each_ref().map(|index| index.products(ties.protein));
        move |other| {
            let mut row = [0.0; FEATURES];
            let (of_tie, of_profiles) = row.split_at_mut(Tie::FEATURES);
            of_tie.copy_from_slice(&ties.to(other).features(self.networks, ties.protein, other));
            for (at, cells) in of_profiles.as_chunks_mut().0.iter_mut().enumerate() {
                let (product, masses) =
                    (products[at][(other - right.start) as usize], &self.indexes[at].masses);
                *cells = [
                    squash(product, FLOORS[at]),
                    masses[ties.protein as usize],
                    masses[other as usize],
                ];
            }
            row
        }
    }
}
