use maud::{Markup, html};
use serde_json::json;
use tara_core::go_enrich::Assessment;
use tara_core::{DEGREE_BANDS, Evaluation, MethodScore, Predictor, Side, Validation};

use super::charts::{LineChart, bar};
use super::{Section, count};

/// A tenth of the range with fewer predictions is too noisy to draw.
const FEWEST_IN_BIN: usize = 20;

pub fn evaluation(
    validation: Validation,
    Evaluation { scores, related_share }: &Evaluation,
) -> Section {
    let hidden = match validation {
        Validation::Folds(folds) => format!("each of {folds} folds of proteins hidden in turn"),
        Validation::Species(_) => "all of its annotations hidden".to_owned(),
    };
    let sides = || {
        Side::BOTH
            .into_iter()
            .filter(|&side| scores.iter().any(|score| whole(score, side).proteins() > 0))
    };
    let finding = |side: Side| {
        let best = |is_method: bool| {
            let rivals = scores
                .iter()
                .filter(|score| matches!(score.predictor, Predictor::Method(_)) == is_method);
            rivals.max_by(|a, b| whole(a, side).fmax().total_cmp(&whole(b, side).fmax()))
        };
        let (method, baseline) = (best(true)?, best(false)?);
        let sparse = Some(&method.terms[side as usize][1]).filter(|found| found.proteins() > 0);
        Some(format!(
            "In the {side} species, with {hidden}, {} reaches an Fmax of {:.2}, against {:.2} for the best baseline ({}).{}",
            method.predictor,
            whole(method, side).fmax(),
            whole(baseline, side).fmax(),
            baseline.predictor,
            sparse.map_or(String::new(), |found| format!(
                " Proteins with up to 8 interactions, as most unannotated ones have, get {:.2}.",
                found.fmax()
            )),
        ))
    };

    let body = html! {
        p {
            "Fmax is the best balance of precision and recall over a protein's terms and their ancestors; 1 is perfect. Smin is the bits that are missed \
             or wrong for a protein; 0 is perfect. The baselines give a protein the commonest terms (naive), the vote of its anchors or its \
             interactors, or that of the other species' hubs (degree)."
        }
        @for side in sides() {
            h3 { "The " (side) " species: " (count(whole(&scores[0], side).proteins())) " hidden proteins" }
            (table(scores, side))
            .row { (precision_recall(scores, side)) (calibration(scores, side)) }
        }
        @if let Some(share) = related_share {
            h3 { "Pairs of hidden proteins" }
            p { "How well each aligner ranks the related pairs first. Guessing would score " (format!("{share:.4}")) "." }
            table {
                thead { tr { th { "Method" } th { "Average precision" } } }
                tbody { @for score in scores.iter().filter(|score| score.pair_average_precision.is_some()) {
                    tr { th { (score.predictor) } td { (bar(score.pair_average_precision, score.predictor)) } }
                } }
            }
        }
    };
    Section {
        title: "Evaluation",
        findings: sides().filter_map(finding).collect(),
        figures: json!({ "related_share": related_share }),
        body,
    }
}

fn whole(score: &MethodScore, side: Side) -> &Assessment {
    &score.terms[side as usize][0]
}

fn table(scores: &[MethodScore], side: Side) -> Markup {
    html! { .scroll { table {
        thead { tr {
            th { "Method" } th { "Fmax" } th.number { "Smin" } th.number { "Average" br; "precision" } th.number { "Recall at" br; "precision 0.7" }
            th.number { "Calibration" br; "error" }
            @for (band, _) in &DEGREE_BANDS[1..] { th.number { "Fmax, degree" br; (band) } }
        } }
        tbody { @for score in scores { @let found = whole(score, side); tr {
            th { (score.predictor) }
            td { (bar(Some(found.fmax()), score.predictor)) }
            td.number { (format!("{:.1}", found.smin())) }
            @for figure in [found.average_precision(), found.recall_at_precision(0.7), found.calibration_error()] { td.number { (format!("{figure:.3}")) } }
            @for band in &score.terms[side as usize][1..] { td.number { @if band.proteins() > 0 { (format!("{:.3}", band.fmax())) } @else { "–" } } }
        } } }
    } } }
}

fn precision_recall(scores: &[MethodScore], side: Side) -> Markup {
    let line = |score: &MethodScore| {
        (
            score.predictor,
            whole(score, side)
                .curve()
                .iter()
                .map(|point| (point.recall, point.precision))
                .collect(),
        )
    };
    let chart = LineChart {
        x: ("recall", 0.0..1.0),
        y: ("precision", 0.0..1.0),
        lines: scores.iter().map(line).collect(),
        has_diagonal: false,
    };
    chart.figure("Precision against recall, as the lowest score that counts is varied. Up and to the right is better.")
}

fn calibration(scores: &[MethodScore], side: Side) -> Markup {
    let line = |score: &MethodScore| {
        let bins =
            whole(score, side).calibration().into_iter().filter(|bin| bin.count >= FEWEST_IN_BIN);
        (score.predictor, bins.map(|bin| (bin.score, bin.precision)).collect())
    };
    let chart = LineChart {
        x: ("score", 0.0..1.0),
        y: ("share that is true", 0.0..1.0),
        lines: scores.iter().map(line).collect(),
        has_diagonal: true,
    };
    chart.figure("Calibration. On the dashed line, a score can be read as a probability.")
}
