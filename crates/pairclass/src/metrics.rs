//! How well scores agree with labels. Each takes O(n log n) time at most, and needs both classes.

use crate::ClassifyError;
use crate::error::check_labels;

/// The share of rows that are called rightly, a score above 0.5 being a positive call.
pub fn accuracy(scores: &[f32], labels: &[bool]) -> Result<f64, ClassifyError> {
    check_labels(scores.len(), labels)?;
    let right = scores.iter().zip(labels).filter(|&(&score, &label)| (score > 0.5) == label);
    Ok(right.count() as f64 / labels.len() as f64)
}

/// The area under the ROC curve: how often a positive outscores a negative, a tie counting half.
pub fn auroc(scores: &[f32], labels: &[bool]) -> Result<f64, ClassifyError> {
    let (mut area, mut positives_above, mut negatives_above) = (0.0, 0.0, 0.0);
    for_each_tie(scores, labels, |positives, negatives| {
        area += negatives * (positives_above + positives / 2.0);
        positives_above += positives;
        negatives_above += negatives;
    })?;
    Ok(area / (positives_above * negatives_above))
}

/// The mean, over the positives, of the precision at each one's score, without interpolation.
pub fn average_precision(scores: &[f32], labels: &[bool]) -> Result<f64, ClassifyError> {
    let (mut sum, mut hits, mut calls) = (0.0, 0.0, 0.0);
    for_each_tie(scores, labels, |positives, negatives| {
        hits += positives;
        calls += positives + negatives;
        sum += positives * hits / calls;
    })?;
    Ok(sum / hits)
}

/// Visits the positives and negatives at each score, from the highest down.
fn for_each_tie(
    scores: &[f32],
    labels: &[bool],
    mut visit: impl FnMut(f64, f64),
) -> Result<(), ClassifyError> {
    check_labels(scores.len(), labels)?;
    if scores.iter().any(|score| score.is_nan()) {
        return Err(ClassifyError::NotFinite);
    }
    // Integers sort fastest. Adding zero makes −0 equal to 0.
    let key = |(&score, &label): (&f32, &bool)| {
        let bits = (score + 0.0).to_bits() as i32;
        i64::from(if bits < 0 { bits ^ i32::MAX } else { bits }) << 1 | i64::from(label)
    };
    let mut keys: Vec<i64> = scores.iter().zip(labels).map(key).collect();
    keys.sort_unstable();
    for tie in keys.chunk_by(|a, b| a >> 1 == b >> 1).rev() {
        let positives = tie.iter().filter(|&&key| key & 1 == 1).count();
        visit(positives as f64, (tie.len() - positives) as f64);
    }
    Ok(())
}
