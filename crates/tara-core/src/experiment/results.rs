use std::collections::BTreeMap;

use go_enrich::{TransferScore, Transferred};
use serde::{Deserialize, Serialize};

use crate::{FEWEST_RELATED, Method, Pair, Relatedness};

/// The result of [`Aligner::reproduce`](crate::Aligner::reproduce).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reproduction {
    /// Every ground truth that was asked for, skipped or not.
    pub ground_truths: Vec<GroundTruthSize>,
    /// One for each method, ground truth, percentage and balanced set.
    pub outcomes: Vec<Outcome>,
    /// The alignments and predictions of the first balanced set.
    pub first_set: Vec<FirstSet>,
    /// How those overlap between each two methods.
    pub overlaps: Vec<Overlap>,
}

/// A ground truth and its related pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroundTruthSize {
    /// The ground truth.
    pub relatedness: Relatedness,
    /// How many pairs it relates.
    pub related_pairs: usize,
}

impl GroundTruthSize {
    /// Whether there are enough pairs to learn from.
    pub fn is_large_enough(&self) -> bool {
        self.related_pairs >= FEWEST_RELATED
    }
}

/// A method's figures on one balanced set. Those that it does not have are `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The method.
    pub method: Method,
    /// The ground truth.
    pub relatedness: Relatedness,
    /// The percentage trained on.
    pub training: u8,
    /// The set, counted from 0.
    pub balanced_set: usize,
    /// The mean over the splits.
    pub accuracy: Option<f64>,
    /// The mean over the splits.
    pub auroc: Option<f64>,
    /// The test pairs of the first split that are called related.
    pub pairs: Option<usize>,
    /// The terms predicted from those.
    pub predictions: Option<usize>,
    /// The share of the predictions that are true.
    pub precision: Option<f64>,
    /// The share of the usable annotations that are predicted.
    pub recall: Option<f64>,
}

/// A mean and a sample standard deviation, which is zero for one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

impl Spread {
    pub(crate) fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values = ndarray::Array1::from_iter(values);
        Some(Self {
            mean: values.mean()?,
            deviation: if values.len() > 1 { values.std(1.0) } else { 0.0 },
        })
    }
}

/// The figures of [`Outcome`], over the balanced sets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The method.
    pub method: Method,
    /// The ground truth.
    pub relatedness: Relatedness,
    /// The percentage trained on.
    pub training: u8,
    /// Accuracy and AUROC.
    pub classification: [Option<Spread>; 2],
    /// Aligned pairs, predictions, precision and recall.
    pub function: [Option<Spread>; 4],
}

/// What a method aligned and predicted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstSet {
    /// The method.
    pub method: Method,
    /// The ground truth.
    pub relatedness: Relatedness,
    /// The percentage trained on.
    pub training: u8,
    /// The sorted pairs. `tara++` and `coin++` intersect predictions, and so have none.
    pub alignment: Option<Vec<Pair>>,
    /// The sorted predictions.
    pub predictions: Vec<Transferred>,
}

/// How far two methods agree on the first balanced set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// The two methods.
    pub methods: [Method; 2],
    /// The ground truth.
    pub relatedness: Relatedness,
    /// The percentage trained on.
    pub training: u8,
    /// The Jaccard index of their alignments.
    pub alignments: Option<f64>,
    /// The Jaccard index of their predictions.
    pub predictions: Option<f64>,
    /// The number and the score of what only the first predicts, what both do, and what only the
    /// second does.
    pub parts: [(usize, TransferScore); 3],
}

impl Reproduction {
    /// Means and deviations over the balanced sets, by ground truth, percentage and method.
    pub fn summaries(&self) -> Vec<Summary> {
        let mut groups: BTreeMap<_, Vec<&Outcome>> = BTreeMap::new();
        for outcome in &self.outcomes {
            let place = self
                .ground_truths
                .iter()
                .position(|truth| truth.relatedness == outcome.relatedness);
            groups.entry((place, outcome.training, outcome.method)).or_default().push(outcome);
        }
        let summary = |sets: Vec<&Outcome>| {
            let spread =
                |of: fn(&Outcome) -> Option<f64>| Spread::of(sets.iter().copied().filter_map(of));
            let Outcome { method, relatedness, training, .. } = *sets[0];
            let classification = [spread(|set| set.accuracy), spread(|set| set.auroc)];
            let function = [
                spread(|set| Some(set.pairs? as f64)),
                spread(|set| Some(set.predictions? as f64)),
                spread(|set| set.precision),
                spread(|set| set.recall),
            ];
            Summary { method, relatedness, training, classification, function }
        };
        groups.into_values().map(summary).collect()
    }
}
