//! Makes the scores that users see into probabilities.
//!
//! Users see a term only where it outscores its descendants, which picks out scores that are too
//! high. So the scores of some proteins that the learner never saw are pruned in the same way, and a
//! line is fitted to their log-odds (Platt, 1999). It keeps the order of the scores.

use go_enrich::{Ontology, TermSets};
use ndarray::aview2;
use pairclass::{Logistic, Model, sigmoid};

use crate::TermScores;

/// Lower scores are many and are never shown, so they must not decide the line.
const LOWEST_SCORE: f32 = 0.08;

#[derive(Clone, Copy)]
pub(crate) struct Calibration {
    slope: f32,
    intercept: f32,
}

/// A sixth of the annotated proteins, unless that is too few to tell anything.
pub(crate) fn proteins_to_set_aside(annotated: usize) -> usize {
    if annotated < 1200 { 0 } else { (annotated / 6).min(2000) }
}

fn log_odds(score: f32) -> f32 {
    let score = score.clamp(1e-6, 1.0 - 1e-6);
    (score / (1.0 - score)).ln()
}

impl Calibration {
    /// Nothing, if the scores are too few or too poor to give a rising line.
    pub fn fit(
        proteins: &[u32],
        scores: Vec<TermScores>,
        truth: &TermSets,
        ontology: Option<&Ontology>,
    ) -> Option<Self> {
        let (mut rows, mut labels) = (Vec::new(), Vec::new());
        for (&protein, mut scores) in proteins.iter().zip(scores) {
            scores.retain(|&(_, score)| score >= LOWEST_SCORE);
            ontology.inspect(|ontology| ontology.prune_scores(&mut scores));
            rows.extend(scores.iter().map(|&(_, score)| [log_odds(score)]));
            labels.extend(scores.iter().map(|&(term, _)| truth.has(protein, term)));
        }
        let line = Logistic::new().fit(&aview2(&rows), &labels).ok()?;
        let [at_zero, at_one] = line
            .scores(&aview2(&[[0.0], [1.0]]))
            .ok()?
            .try_into()
            .ok()
            .map(|ends: [f32; 2]| ends.map(log_odds))?;
        (at_one > at_zero).then_some(Self { slope: at_one - at_zero, intercept: at_zero })
    }

    pub fn apply(self, score: f32) -> f32 {
        sigmoid(self.slope * log_odds(score) + self.intercept)
    }
}
