//! The measures of the CAFA challenge (Radivojac et al., 2013; Jiang et al., 2016).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Ontology, TermId, TermSets};

/// Scores are cut at 0.01, 0.02 and so on to 0.99.
const STEPS: usize = 100;

/// For each term, the bits that it adds to its parents: −log₂ P(term | all of its parents)
/// (Clark and Radivojac, 2013). Smin weighs mistakes by it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InformationAccretion(BTreeMap<TermId, f64>);

impl InformationAccretion {
    /// Estimates it from propagated annotations. A term that no protein has gets no bits.
    pub fn new(ontology: &Ontology, propagated: &TermSets) -> Self {
        let (carriers, annotated) = (propagated.by_term(), propagated.annotated().count());
        let bits = |(&term, own): (&TermId, &Vec<u32>)| {
            let parents: Vec<TermId> =
                ontology.parents(term).iter().copied().filter(|parent| !parent.is_root()).collect();
            let rarest = parents
                .iter()
                .filter_map(|parent| carriers.get(parent))
                .min_by_key(|proteins| proteins.len());
            let has_all =
                |&&protein: &&u32| parents.iter().all(|&parent| propagated.has(protein, parent));
            let with_parents =
                rarest.map_or(annotated, |proteins| proteins.iter().filter(has_all).count());
            (term, (with_parents.max(own.len()) as f64 / own.len() as f64).log2())
        };
        Self(carriers.iter().map(bits).collect())
    }

    /// A term's bits.
    pub fn of(&self, term: TermId) -> f64 {
        self.0.get(&term).copied().unwrap_or(0.0)
    }
}

/// Sums over the proteins, for the predictions at or above one threshold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sums {
    covered: f64,
    precision: f64,
    recall: f64,
    made: f64,
    right: f64,
    score: f64,
    missed_bits: f64,
    wrong_bits: f64,
}

/// The mean precision and recall over proteins, at one threshold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    /// The lowest score that counts as a prediction.
    pub threshold: f64,
    /// The mean over the proteins that have a prediction.
    pub precision: f64,
    /// The mean over all proteins.
    pub recall: f64,
}

/// The predictions within one tenth of the range of scores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalibrationBin {
    /// How many there are.
    pub count: usize,
    /// Their mean score.
    pub score: f64,
    /// The share of them that are true.
    pub precision: f64,
}

/// Gathers the predictions for proteins whose terms are known, and scores them as `cafaeval` does.
///
/// ```
/// use go_enrich::{Assessment, InformationAccretion, TermId};
///
/// let mut assessment = Assessment::new();
/// let predicted = [(TermId(1), 0.9), (TermId(3), 0.6), (TermId(2), 0.3)];
/// assessment.add(&[TermId(1), TermId(2)], &predicted, &InformationAccretion::default());
/// assert!((assessment.fmax() - 0.8).abs() < 1e-12);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    proteins: usize,
    true_terms: usize,
    by_threshold: Vec<Sums>,
}

impl Default for Assessment {
    fn default() -> Self {
        Self { proteins: 0, true_terms: 0, by_threshold: vec![Sums::default(); STEPS] }
    }
}

impl Assessment {
    /// With no proteins yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one protein: its sorted true terms, and distinct predicted terms with scores from 0 to
    /// 1. Both should be propagated. A protein without true terms is passed over.
    pub fn add(
        &mut self,
        truth: &[TermId],
        predicted: &[(TermId, f32)],
        bits: &InformationAccretion,
    ) {
        if truth.is_empty() {
            return;
        }
        self.proteins += 1;
        self.true_terms += truth.len();
        let mut ranked: Vec<_> =
            predicted.iter().copied().filter(|(_, score)| !score.is_nan()).collect();
        ranked.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        let mut own =
            Sums { missed_bits: truth.iter().map(|&term| bits.of(term)).sum(), ..Sums::default() };
        for (step, sums) in self.by_threshold.iter_mut().enumerate().rev() {
            while let Some((term, score)) =
                ranked.pop_if(|(_, score)| *score >= step as f32 / STEPS as f32)
            {
                own.made += 1.0;
                own.score += f64::from(score);
                if truth.binary_search(&term).is_ok() {
                    own.right += 1.0;
                    own.missed_bits -= bits.of(term);
                } else {
                    own.wrong_bits += bits.of(term);
                }
            }
            sums.covered += own.made.min(1.0);
            sums.precision += own.right / own.made.max(1.0);
            sums.recall += own.right / truth.len() as f64;
            sums.made += own.made;
            sums.right += own.right;
            sums.score += own.score;
            sums.missed_bits += own.missed_bits;
            sums.wrong_bits += own.wrong_bits;
        }
    }

    /// The number of proteins scored.
    pub fn proteins(&self) -> usize {
        self.proteins
    }

    fn thresholds(&self) -> impl DoubleEndedIterator<Item = &Sums> {
        self.by_threshold.iter().skip(1)
    }

    /// The precision-recall curve, from the lowest threshold to the last that has a prediction.
    pub fn curve(&self) -> Vec<CurvePoint> {
        let point = |(step, sums): (usize, &Sums)| CurvePoint {
            threshold: step as f64 / STEPS as f64,
            precision: sums.precision / sums.covered,
            recall: sums.recall / self.proteins as f64,
        };
        (1..).zip(self.thresholds()).filter(|(_, sums)| sums.covered > 0.0).map(point).collect()
    }

    /// The highest harmonic mean of precision and recall along the curve.
    pub fn fmax(&self) -> f64 {
        let harmonic_mean =
            |point: CurvePoint| 2.0 / (point.precision.recip() + point.recall.recip());
        self.curve().into_iter().map(harmonic_mean).fold(0.0, f64::max)
    }

    /// The least distance, in bits a protein, made of what is missed and what is wrongly predicted.
    pub fn smin(&self) -> f64 {
        let distances = self.thresholds().map(|sums| sums.missed_bits.hypot(sums.wrong_bits));
        distances.fold(f64::INFINITY, f64::min) / self.proteins.max(1) as f64
    }

    /// The area under the curve of precision against recall, both pooled over all predictions.
    pub fn average_precision(&self) -> f64 {
        let (mut area, mut found) = (0.0, 0.0);
        for sums in self.thresholds().rev() {
            area += (sums.right - found) * sums.right / sums.made.max(1.0);
            found = sums.right;
        }
        area / self.true_terms.max(1) as f64
    }

    /// The largest pooled recall at which the pooled precision is at least this.
    pub fn recall_at_precision(&self, precision: f64) -> f64 {
        let precise = self.thresholds().filter(|sums| sums.right >= precision * sums.made);
        precise.map(|sums| sums.right).fold(0.0, f64::max) / self.true_terms.max(1) as f64
    }

    /// The tenths of the range from 0.1 up that have predictions.
    pub fn calibration(&self) -> Vec<CalibrationBin> {
        let from =
            |tenth: usize| self.by_threshold.get(tenth * STEPS / 10).copied().unwrap_or_default();
        let bin = |tenth: usize| {
            let (low, high) = (from(tenth), from(tenth + 1));
            let made = low.made - high.made;
            CalibrationBin {
                count: made as usize,
                score: (low.score - high.score) / made,
                precision: (low.right - high.right) / made,
            }
        };
        (1..10).map(bin).filter(|bin| bin.count > 0).collect()
    }

    /// The mean gap between score and precision over those tenths, weighted by their predictions.
    pub fn calibration_error(&self) -> f64 {
        let bins = self.calibration();
        let gaps: f64 =
            bins.iter().map(|bin| bin.count as f64 * (bin.score - bin.precision).abs()).sum();
        gaps / bins.iter().map(|bin| bin.count).sum::<usize>().max(1) as f64
    }
}
