use std::ops::ControlFlow;

use go_enrich::TermId;
use ndarray::aview2;
use pairclass::{Model, Perceptron, PerceptronModel, derive_seed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::ballot::{Ballot, Row};
use crate::borrowed::{self, Borrower};
use crate::channels::map_ties;
use crate::knowledge::Labels;
use crate::panel::{Panel, Voter, seat};
use crate::{ContextError, Kind, Knowledge, Networks, Witness, trust};

/// A species with fewer proteins that have target terms counts as unannotated.
pub const FEWEST_ANNOTATED: usize = 30;

/// The terms that are scored for each protein.
const SHORTLIST: usize = 300;
/// More rows than this are sampled down.
const TRAINING_ROWS: usize = 1_500_000;

/// A callback that gets the share of the work done, and can cancel with `Break`.
pub type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// A protein's terms with their scores, best first.
pub type TermScores = Vec<(TermId, f32)>;

/// Whose annotations may speak for a protein.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Voters {
    /// Proteins of both species.
    #[default]
    Both,
    /// Only proteins of the other species.
    OtherSpecies,
}

/// Scores terms for a protein from the annotations of the proteins around it.
///
/// A protein's own annotations never reach its features, so its scores are those of an unannotated
/// protein in its place. Fitting takes O(n² × dimensions) time for n proteins, to find near vectors,
/// and about 10 kB a protein.
pub struct TermModel<'a> {
    pub(crate) networks: &'a Networks,
    pub(crate) labels: Labels,
    pub(crate) panels: Vec<Panel>,
    learner: PerceptronModel,
    /// Empty unless a species has to borrow.
    prior: Vec<f32>,
    shortlist: usize,
    is_learnt: [bool; 2],
}

pub(crate) fn report(progress: Progress, done: f64) -> Result<(), ContextError> {
    progress(done).continue_value().ok_or(ContextError::Cancelled)
}

/// Small training sets get more passes, so that there are always enough steps.
pub(crate) fn epochs(rows: usize, fewest: usize) -> usize {
    (300_000 / rows.max(1000)).max(fewest)
}

impl<'a> TermModel<'a> {
    /// Learns from every protein that has target terms.
    pub fn fit(
        networks: &'a Networks,
        knowledge: &Knowledge,
        voters: Voters,
        seed: u64,
        progress: Progress,
    ) -> Result<Self, ContextError> {
        let may_vote = |protein, voter| {
            voters == Voters::Both || networks.species_of(protein) != networks.species_of(voter)
        };
        Self::fit_where(networks, knowledge, may_vote, SHORTLIST, seed, progress)
    }

    pub(crate) fn fit_where(
        networks: &'a Networks,
        knowledge: &Knowledge,
        may_vote: impl Fn(u32, u32) -> bool + Sync,
        shortlist: usize,
        seed: u64,
        progress: Progress,
    ) -> Result<Self, ContextError> {
        let labels = Labels::new(networks, knowledge)?;
        let annotated = labels.target().annotated.map(|count| count as usize);
        ContextError::check_enough(
            "annotated proteins in one species",
            FEWEST_ANNOTATED,
            annotated[0].max(annotated[1]),
        )?;
        let is_learnt = annotated.map(|count| count >= FEWEST_ANNOTATED);

        let proteins: Vec<u32> = networks.interactions.nodes().collect();
        let can_borrow = |protein| {
            !is_learnt[networks.species_of(protein)]
                && networks.hits(protein).any(|(anchor, _)| labels.can_vote(anchor))
        };
        let is_voter: Vec<bool> = proteins
            .iter()
            .map(|&protein| labels.can_vote(protein) || can_borrow(protein))
            .collect();
        let has_terms: Vec<bool> =
            proteins.iter().map(|&protein| labels.can_vote(protein)).collect();
        let mut panels = map_ties(networks, &proteins, |ties| {
            let is_voter =
                if is_learnt[networks.species_of(ties.protein)] { &has_terms } else { &is_voter };
            seat(networks, ties, |voter| is_voter[voter as usize] && may_vote(ties.protein, voter))
        });
        for round in 0..2 {
            report(progress, 0.25 + 0.15 * round as f64)?;
            trust::assign(networks, &labels, &mut panels, round, seed)?;
        }
        report(progress, 0.55)?;

        let teachers: Vec<u32> = knowledge
            .target
            .annotated()
            .filter(|&protein| is_learnt[networks.species_of(protein)])
            .collect();
        let kept_share = TRAINING_ROWS as f32 / (teachers.len() * shortlist) as f32;
        let lesson = |ballot: &mut Ballot, &protein: &u32| {
            let (terms, rows) = ballot.count(protein, &panels[protein as usize], shortlist);
            let is_kept = |term: u32| {
                (derive_seed(seed, &[protein.into(), term.into()]) as f32)
                    < kept_share * u64::MAX as f32
            };
            let kept = terms.into_iter().zip(rows).filter(|&(term, _)| is_kept(term));
            kept.map(|(term, row)| (row, labels.target().has(protein, term))).collect::<Vec<_>>()
        };
        let (mut rows, mut truths): (Vec<Row>, Vec<bool>) = Default::default();
        for batch in teachers.chunks(1024) {
            let lessons: Vec<_> =
                batch.par_iter().map_init(|| Ballot::new(networks, &labels), lesson).collect();
            for (row, truth) in lessons.into_iter().flatten() {
                rows.push(row);
                truths.push(truth);
            }
        }
        report(progress, 0.65)?;
        let learner = Perceptron::new().epochs(epochs(rows.len(), 3)).seed(seed);
        let learner = learner.fit(&aview2(&rows), &truths)?;
        report(progress, 1.0)?;
        let prior = if is_learnt == [true; 2] {
            Vec::new()
        } else {
            borrowed::prior(&labels, knowledge.ontology)
        };
        Ok(Self { networks, labels, panels, learner, prior, shortlist, is_learnt })
    }

    /// Whether species 0 or 1 had annotations to learn from. If not, its scores rank terms but are
    /// not probabilities.
    pub fn is_calibrated(&self, species: usize) -> bool {
        self.is_learnt.get(species) == Some(&true)
    }

    /// The likeliest terms of each protein, with their probabilities.
    pub fn scores(&self, proteins: &[u32]) -> Result<Vec<TermScores>, ContextError> {
        let named = |scores: Vec<(u32, f32)>| {
            scores
                .into_iter()
                .map(|(term, score)| (self.labels.vocabulary[term as usize], score))
                .collect()
        };
        Ok(self.numbered_scores(proteins)?.into_iter().map(named).collect())
    }

    pub(crate) fn numbered_scores(
        &self,
        proteins: &[u32],
    ) -> Result<Vec<Vec<(u32, f32)>>, ContextError> {
        let counters = || {
            (Ballot::new(self.networks, &self.labels), Borrower::new(self.networks, &self.labels))
        };
        let score = |(ballot, borrower): &mut (Ballot, Borrower), &protein: &u32| {
            let Some(panel) = self.panels.get(protein as usize) else { return Ok(Vec::new()) };
            if !self.is_calibrated(self.networks.species_of(protein)) {
                return Ok(borrower.scores(protein, panel, &self.prior, self.shortlist));
            }
            let (terms, rows) = ballot.count(protein, panel, self.shortlist);
            let mut scores: Vec<_> =
                terms.into_iter().zip(self.learner.scores(&aview2(&rows))?).collect();
            crate::keep_best(&mut scores, self.shortlist);
            Ok(scores)
        };
        proteins.par_iter().with_min_len(16).map_init(counters, score).collect()
    }

    /// The annotated proteins that vote on a protein, the most trusted first.
    pub fn witnesses(&self, protein: u32) -> Vec<Witness> {
        let Some(panel) = self.panels.get(protein as usize) else { return Vec::new() };
        let is_learnt = self.is_calibrated(self.networks.species_of(protein));
        let weight = |voter: &Voter| match is_learnt {
            // A direct tie is easier to check, so it counts double.
            true => voter.trust[1] * (1.0 + f32::from(voter.tie.interactor + voter.tie.bits > 0.0)),
            false => voter.tie.bits + voter.tie.cosine + voter.tie.anchor_of_interactor,
        };
        let mut voters: Vec<_> =
            panel.iter().filter(|voter| self.labels.can_vote(voter.protein)).collect();
        voters.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        voters
            .into_iter()
            .map(|voter| Witness { protein: voter.protein, kind: Kind::of(&voter.tie) })
            .collect()
    }
}
