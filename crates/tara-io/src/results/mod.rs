//! Writes results as tab-separated tables with a header line. Names are written unchanged.

mod experiment;
mod study;

use std::fmt::{self, Display};
use std::io::{self, Write};

pub use experiment::{
    write_balanced_sets, write_classification, write_first_alignments, write_first_predictions,
    write_function, write_overlaps,
};
pub use study::{write_anchors, write_annotations, write_network};
use tara_core::go_enrich::{EnrichedTerm, Ontology};
use tara_core::graphlet_orbits::{EdgeOrbits, NodeOrbits};
use tara_core::{
    Alignment, DEGREE_BANDS, Evaluation, Graph, Prediction, Predictions, Side, Study, Support,
};

/// Writes its arguments as one row.
macro_rules! row {
    ($out:expr, $first:expr $(, $cell:expr)* $(,)?) => {
        writeln!($out, concat!("{}" $(, $crate::results::tab!($cell))*), $first $(, $cell)*)
    };
}

macro_rules! tab {
    ($cell:expr) => {
        "\t{}"
    };
}

use {row, tab};

/// A figure with four decimals, or an empty cell.
struct Figure(Option<f64>);

impl Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |figure| write!(formatter, "{figure:.4}"))
    }
}

fn header(out: &mut dyn Write, names: &str) -> io::Result<()> {
    writeln!(out, "{}", names.replace(' ', "\t"))
}

fn name(study: &Study, side: Side, protein: u32) -> std::borrow::Cow<'_, str> {
    study.species(side).network().name(protein)
}

fn counts_row(out: &mut dyn Write, start: &str, counts: &[u64]) -> io::Result<()> {
    let (mut line, mut digits) = (start.to_owned(), itoa::Buffer::new());
    counts.iter().for_each(|&count| line.extend(["\t", digits.format(count)]));
    writeln!(out, "{line}")
}

fn orbit_names(count: usize) -> String {
    (0..count).map(|orbit| format!(" orbit{orbit}")).collect()
}

/// `node orbit0 orbit1 …`
pub fn write_node_orbits(
    out: &mut dyn Write,
    graph: &Graph,
    orbits: &NodeOrbits,
) -> io::Result<()> {
    header(out, &format!("node{}", orbit_names(orbits.size().node_orbits())))?;
    graph
        .nodes()
        .zip(orbits.rows())
        .try_for_each(|(node, counts)| counts_row(out, &graph.name(node), counts))
}

/// `node1 node2 orbit0 orbit1 …`
pub fn write_edge_orbits(
    out: &mut dyn Write,
    graph: &Graph,
    orbits: &EdgeOrbits,
) -> io::Result<()> {
    header(out, &format!("node1 node2{}", orbit_names(orbits.size().edge_orbits())))?;
    orbits.rows().try_for_each(|((a, b), counts)| {
        counts_row(out, &format!("{}\t{}", graph.name(a), graph.name(b)), counts)
    })
}

/// `term name p adjusted_p list_count list_size background_count background_size aspect`
pub fn write_enrichment(
    out: &mut dyn Write,
    ontology: &Ontology,
    terms: &[EnrichedTerm],
) -> io::Result<()> {
    header(
        out,
        "term name p adjusted_p list_count list_size background_count background_size aspect",
    )?;
    for test in terms {
        let (name, aspect) = (
            ontology.name(test.term).unwrap_or_default(),
            ontology.aspect(test.term).map(|aspect| aspect.to_string()),
        );
        let [p, adjusted_p] = [test.p, test.adjusted_p].map(|p| format!("{p:.9e}"));
        row!(
            out,
            test.term,
            name,
            p,
            adjusted_p,
            test.list_count,
            test.list_size,
            test.background_count,
            test.background_size,
            aspect.unwrap_or_default()
        )?;
    }
    Ok(())
}

/// `left right score`
pub fn write_alignment(
    out: &mut dyn Write,
    study: &Study,
    alignment: &Alignment,
) -> io::Result<()> {
    header(out, "left right score")?;
    alignment.pairs.iter().try_for_each(|pair| {
        row!(
            out,
            name(study, Side::Left, pair.left),
            name(study, Side::Right, pair.right),
            pair.score
        )
    })
}

/// `network protein term score name information was_annotated support`
pub fn write_predictions(
    out: &mut dyn Write,
    study: &Study,
    predictions: &Predictions,
) -> io::Result<()> {
    header(out, "network protein term score name information was_annotated support")?;
    for found @ Prediction { side, term, .. } in &predictions.rows {
        let term_name =
            study.ontology().and_then(|ontology| ontology.name(*term)).unwrap_or_default();
        let information = format_args!("{:.2}", found.information);
        let support = fmt::from_fn(|formatter| {
            let mut parts = SupportText::each(study, found).enumerate();
            parts.try_for_each(|(at, part)| {
                write!(formatter, "{}{part}", if at > 0 { "; " } else { "" })
            })
        });
        row!(
            out,
            side,
            name(study, *side, found.protein),
            term,
            found.score,
            term_name,
            information,
            found.was_annotated,
            support
        )?;
    }
    Ok(())
}

/// One part of a prediction's support in words, such as `CDK1 (right, anchor, other evidence)`.
#[derive(Clone, Copy, Debug)]
pub struct SupportText<'a> {
    study: &'a Study,
    side: Side,
    support: Option<&'a Support>,
}

impl<'a> SupportText<'a> {
    /// All parts, of which there is at least one.
    pub fn each(study: &'a Study, prediction: &'a Prediction) -> impl Iterator<Item = Self> {
        (0..prediction.support.len().max(1)).map(move |at| Self {
            study,
            side: prediction.side,
            support: prediction.support.get(at),
        })
    }
}

impl Display for SupportText<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(support) = self.support else { return formatter.write_str("term frequency") };
        let [species, comma] =
            if support.side == self.side { ["", ""] } else { [support.side.name(), ", "] };
        let end = if support.by_other_evidence { ", other evidence)" } else { ")" };
        let parts = [
            &name(self.study, support.side, support.protein),
            " (",
            species,
            comma,
            support.kind.name(),
            end,
        ];
        parts.into_iter().try_for_each(|part| formatter.write_str(part))
    }
}

/// `method network degree proteins fmax smin average_precision recall_at_precision_70 calibration_error
/// pair_average_precision`
pub fn write_evaluation(out: &mut dyn Write, evaluation: &Evaluation) -> io::Result<()> {
    header(
        out,
        "method network degree proteins fmax smin average_precision recall_at_precision_70 calibration_error pair_average_precision",
    )?;
    for (score, side) in
        evaluation.scores.iter().flat_map(|score| Side::BOTH.map(|side| (score, side)))
    {
        for (found, (band, _)) in score.terms[side as usize]
            .iter()
            .zip(&DEGREE_BANDS)
            .filter(|(found, _)| found.proteins() > 0)
        {
            let figures = [
                found.fmax(),
                found.smin(),
                found.average_precision(),
                found.recall_at_precision(0.7),
                found.calibration_error(),
            ];
            let [fmax, smin, precision, recall, error] = figures.map(|figure| Figure(Some(figure)));
            row!(
                out,
                score.predictor,
                side,
                band,
                found.proteins(),
                fmax,
                smin,
                precision,
                recall,
                error,
                Figure(score.pair_average_precision.filter(|_| *band == "all"))
            )?;
        }
    }
    Ok(())
}
