//! The tables of the paper's experiment. A figure that a method does not have is an empty cell.

use std::io::{self, Write};

use tara_core::{Method, Relatedness, Reproduction, Side, Spread, Study};

use super::{Figure, header, name, row};

fn key(method: Method, Relatedness { k, rarity }: Relatedness, training: u8) -> String {
    format!("{method}\t{k}\t{rarity}\t{training}")
}

/// The means, and then the standard deviations.
fn spreads(figures: &[Option<Spread>]) -> String {
    let parts = [|spread: Spread| spread.mean, |spread: Spread| spread.deviation];
    let cells = parts
        .iter()
        .flat_map(|&part| figures.iter().map(move |spread| Figure(spread.map(part)).to_string()));
    cells.collect::<Vec<_>>().join("\t")
}

/// `method k rarity train accuracy auroc`, and each figure's deviation over the balanced sets.
pub fn write_classification(out: &mut dyn Write, result: &Reproduction) -> io::Result<()> {
    header(out, "method k rarity train accuracy auroc accuracy_sd auroc_sd")?;
    let mut rows = result.summaries().into_iter().filter(|found| found.classification[0].is_some());
    rows.try_for_each(|found| {
        row!(
            out,
            key(found.method, found.relatedness, found.training),
            spreads(&found.classification)
        )
    })
}

/// `method k rarity train pairs predictions precision recall`, and each figure's deviation.
pub fn write_function(out: &mut dyn Write, result: &Reproduction) -> io::Result<()> {
    header(
        out,
        "method k rarity train pairs predictions precision recall pairs_sd predictions_sd precision_sd recall_sd",
    )?;
    let mut rows = result.summaries().into_iter().filter(|found| found.function[1].is_some());
    rows.try_for_each(|found| {
        row!(out, key(found.method, found.relatedness, found.training), spreads(&found.function))
    })
}

/// The figures of each balanced set.
pub fn write_balanced_sets(out: &mut dyn Write, result: &Reproduction) -> io::Result<()> {
    header(out, "method k rarity train set accuracy auroc pairs predictions precision recall")?;
    for found in result
        .outcomes
        .iter()
        .filter(|found| found.accuracy.is_some() || found.predictions.is_some())
    {
        let [pairs, predictions] = [found.pairs, found.predictions]
            .map(|count| count.map_or(String::new(), |count| count.to_string()));
        let [accuracy, auroc, precision, recall] =
            [found.accuracy, found.auroc, found.precision, found.recall].map(Figure);
        row!(
            out,
            key(found.method, found.relatedness, found.training),
            found.balanced_set + 1,
            accuracy,
            auroc,
            pairs,
            predictions,
            precision,
            recall
        )?;
    }
    Ok(())
}

/// The Jaccard indexes between methods on the first balanced set, and the precision of each part.
pub fn write_overlaps(out: &mut dyn Write, result: &Reproduction) -> io::Result<()> {
    header(
        out,
        "method k rarity train other alignment_jaccard prediction_jaccard precision_only_method precision_both precision_only_other",
    )?;
    for found in &result.overlaps {
        let [first, both, second] = found.parts.map(|(_, score)| Figure(score.precision));
        row!(
            out,
            key(found.methods[0], found.relatedness, found.training),
            found.methods[1],
            Figure(found.alignments),
            Figure(found.predictions),
            first,
            both,
            second
        )?;
    }
    Ok(())
}

/// `method k rarity train left right`, for the first balanced set.
pub fn write_first_alignments(
    out: &mut dyn Write,
    study: &Study,
    result: &Reproduction,
) -> io::Result<()> {
    header(out, "method k rarity train left right")?;
    for found in &result.first_set {
        let key = key(found.method, found.relatedness, found.training);
        found.alignment.iter().flatten().try_for_each(|&(left, right)| {
            row!(out, key, name(study, Side::Left, left), name(study, Side::Right, right))
        })?;
    }
    Ok(())
}

/// `method k rarity train network protein term`, for the first balanced set.
pub fn write_first_predictions(
    out: &mut dyn Write,
    study: &Study,
    result: &Reproduction,
) -> io::Result<()> {
    header(out, "method k rarity train network protein term")?;
    for found in &result.first_set {
        let key = key(found.method, found.relatedness, found.training);
        for prediction in &found.predictions {
            let side = Side::BOTH[prediction.species];
            row!(out, key, side, name(study, side, prediction.protein), prediction.term)?;
        }
    }
    Ok(())
}
