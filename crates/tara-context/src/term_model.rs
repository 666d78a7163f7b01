use std::ops::ControlFlow;

use go_enrich::TermId;
use ndarray::aview2;
use pairclass::{Model, Perceptron, PerceptronModel, derive_seed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::ballot::{Ballot, Row};
use crate::borrowed::{self, Borrower};
use crate::calibration::{self, Calibration};
use crate::channels::map_ties;
use crate::knowledge::Labels;
use crate::panel::{Panel, Voter, seat};
use crate::{Best, ContextError, Kind, Knowledge, Networks, Witness, trust};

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
    /// Only proteins of the other species. The protein's own still trains the model, and says how
    /// common each term is.
    OtherSpecies,
}

/// Scores terms for a protein from the annotations of the proteins around it.
///
/// A protein's own annotations never reach its features, so its scores are those of an unannotated
/// protein in its place. Fitting takes O(n² × dimensions) time for n proteins, to find near vectors,
/// and about 15 kB a protein.
pub struct TermModel<'a> {
    pub(crate) networks: &'a Networks,
    pub(crate) labels: Labels,
    pub(crate) panels: Vec<Panel>,
    /// Nothing, if no two proteins of a species share a term, as with a list of one-to-one pairs.
    learner: Option<PerceptronModel>,
    calibration: Option<Calibration>,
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
        let model =
            Self::fit_where(networks, knowledge, voters, |_, _| true, SHORTLIST, seed, progress)?;
        ContextError::check_enough("terms that proteins share", 1, model.learner.iter().count())?;
        Ok(model)
    }

    pub(crate) fn fit_where(
        networks: &'a Networks,
        knowledge: &Knowledge,
        voters: Voters,
        may_vote: impl Fn(u32, u32) -> bool + Sync,
        shortlist: usize,
        seed: u64,
        progress: Progress,
    ) -> Result<Self, ContextError> {
        let labels = Labels::new(networks, knowledge, voters)?;
        let annotated = labels.target().annotated.map(|count| count as usize);
        ContextError::check_enough(
            "annotated proteins in one species",
            FEWEST_ANNOTATED,
            annotated[0].max(annotated[1]),
        )?;
        let is_learnt = annotated.map(|count| count >= FEWEST_ANNOTATED);

        let is_foreign = |a, b| networks.species_of(a) != networks.species_of(b);
        let may_vote = |a, b| (voters == Voters::Both || is_foreign(a, b)) && may_vote(a, b);
        let mut panels = seat_all(networks, &labels, is_learnt, may_vote);
        for round in 0..2 {
            report(progress, 0.3 + 0.15 * round as f64)?;
            trust::assign(networks, &labels, &mut panels, round, seed)?;
        }
        report(progress, 0.65)?;

        let mut teachers: Vec<u32> = knowledge
            .target
            .annotated()
            .filter(|&protein| is_learnt[networks.species_of(protein)])
            .collect();
        teachers.sort_by_key(|&protein| derive_seed(seed, &[u64::MAX, protein.into()]));
        let (set_aside, teachers) =
            teachers.split_at(calibration::proteins_to_set_aside(teachers.len()));
        let (rows, truths) = training_rows(networks, &labels, &panels, teachers, shortlist, seed);
        report(progress, 0.8)?;
        let learner = Perceptron::new().epochs(epochs(rows.len(), 3)).seed(seed);
        let learner =
            truths.contains(&true).then(|| learner.fit(&aview2(&rows), &truths)).transpose()?;

        let prior = if is_learnt == [true; 2] {
            Vec::new()
        } else {
            borrowed::prior(&labels, knowledge.ontology)
        };
        let mut model = Self {
            networks,
            labels,
            panels,
            learner,
            calibration: None,
            prior,
            shortlist,
            is_learnt,
        };
        model.calibration = Calibration::fit(
            set_aside,
            model.scores(set_aside)?,
            &knowledge.target,
            knowledge.ontology,
        );
        report(progress, 1.0)?;
        Ok(model)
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
            let Some(learner) = &self.learner else { return Ok(Vec::new()) };
            let (terms, rows) = ballot.count(protein, panel, self.shortlist);
            if terms.is_empty() {
                // With nobody to ask, a term is as likely as it is common.
                let frequency = |term| {
                    (
                        term,
                        self.labels.target().frequencies(
                            term,
                            protein,
                            self.networks.species_of(protein),
                        )[0],
                    )
                };
                return Ok(Best::of(
                    (0..self.labels.vocabulary.len() as u32).map(frequency),
                    self.shortlist,
                ));
            }
            let calibrated = |score| self.calibration.map_or(score, |line| line.apply(score));
            let scores = learner.scores(&aview2(&rows))?.into_iter().map(calibrated);
            let mut scores: Vec<_> = terms.into_iter().zip(scores).collect();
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

/// Every protein's panel. In a species that has to borrow, a protein with an annotated anchor also
/// gets a seat.
fn seat_all(
    networks: &Networks,
    labels: &Labels,
    is_learnt: [bool; 2],
    may_vote: impl Fn(u32, u32) -> bool + Sync,
) -> Vec<Panel> {
    let proteins: Vec<u32> = networks.interactions.nodes().collect();
    let borrows = |protein| !is_learnt[networks.species_of(protein)];
    let has_terms: Vec<bool> = proteins.iter().map(|&protein| labels.can_vote(protein)).collect();
    let can_borrow = |protein| {
        borrows(protein) && networks.hits(protein).any(|(anchor, _)| has_terms[anchor as usize])
    };
    let has_or_borrows: Vec<bool> = proteins
        .iter()
        .map(|&protein| has_terms[protein as usize] || can_borrow(protein))
        .collect();
    map_ties(networks, &proteins, |ties| {
        let is_voter = if borrows(ties.protein) { &has_or_borrows } else { &has_terms };
        seat(networks, ties, |voter| is_voter[voter as usize] && may_vote(ties.protein, voter))
    })
}

/// A sample of the teachers' shortlisted terms, and whether each is true.
fn training_rows(
    networks: &Networks,
    labels: &Labels,
    panels: &[Panel],
    teachers: &[u32],
    shortlist: usize,
    seed: u64,
) -> (Vec<Row>, Vec<bool>) {
    let kept_share = TRAINING_ROWS as f32 / (teachers.len() * shortlist) as f32;
    let lesson = |ballot: &mut Ballot, &protein: &u32| {
        let (terms, rows) = ballot.count(protein, &panels[protein as usize], shortlist);
        let kept = terms
            .into_iter()
            .zip(rows)
            .filter(|&(term, _)| draw(seed, protein, term) <= kept_share);
        kept.map(|(term, row)| (row, labels.target().has(protein, term))).collect::<Vec<_>>()
    };
    let mut lessons: (Vec<Row>, Vec<bool>) = Default::default();
    // In batches, so that the rows are never held twice.
    for batch in teachers.chunks(1024) {
        let found: Vec<_> =
            batch.par_iter().map_init(|| Ballot::new(networks, labels), lesson).collect();
        lessons.extend(found.into_iter().flatten());
    }
    lessons
}

/// A number from 0 to 1 that depends on its arguments alone.
pub(crate) fn draw(seed: u64, a: u32, b: u32) -> f32 {
    derive_seed(seed, &[a.into(), b.into()]) as f32 / u64::MAX as f32
}
