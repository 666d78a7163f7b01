use maud::html;
use serde_json::json;
use tara_core::{Method, Prediction, Predictions, Side, Study};
use tara_io::results::SupportText;

use super::search::{MOST_ROWS, SearchTable};
use super::{Section, count};

const CONFIDENT: f32 = 0.7;
const SPECIFIC: f32 = 4.0;

pub fn predictions(study: &Study, method: Method, predictions: &Predictions) -> Section {
    let aspect = study.filter().aspect.map_or("GO", |aspect| aspect.name());
    let mut findings = Vec::new();
    for side in Side::BOTH {
        let proteins = || by_protein(&predictions.rows).filter(|rows| rows[0].side == side);
        let new = || proteins().filter(|rows| !rows[0].was_annotated);
        let meaning = match (predictions.is_calibrated[side as usize], method) {
            (true, _) => {
                "Scores are calibrated for those proteins: once they are studied, about 7 in 10 terms scored 0.7 should prove true"
            }
            (false, _) if study.anchor_count() == 0 => {
                "Without anchors nothing ties this species to the annotated one, so its scores only say how common each term is, and are not calibrated"
            }
            (false, Method::Context) => {
                "This species has too few annotations to learn from, so its scores rank terms but are not calibrated"
            }
            (false, _) => "Scores are shares of a vote, and are not calibrated",
        };
        if proteins().next().is_none() && !predictions.rows.is_empty() {
            continue;
        }
        findings.push(format!(
            "In the {side} species, {} proteins got new {aspect} terms from the {method} method. {} of them had none before, and {} of those \
             now have a specific one ({SPECIFIC} bits or more) that scores {CONFIDENT} or more. {meaning}.",
            count(proteins().count()),
            count(new().count()),
            count(new().filter(|rows| rows.iter().any(|row| row.score >= CONFIDENT && row.information >= SPECIFIC)).count()),
        ));
    }

    let (rows, per_protein) = most_telling(&predictions.rows);
    let body = html! {
        p {
            "Bits say how specific a term is: a term of 10 bits is on a thousandth of the annotated proteins. Rows with a high score and many bits come \
             first. The support names proteins that have the term, and how each is tied to this one."
            @if rows.len() < predictions.rows.len() {
                " This page has the " (per_protein) " most telling rows of each protein; predictions.tsv has all " (count(predictions.rows.len())) "."
            }
        }
        (table(study, &rows).render(&["Protein", "Species", "Term", "Name", "Score", "Bits", "Had terms", "Support"], &[0, 2, 3], "Search by protein, GO id or term name"))
    };
    Section {
        title: "Predictions",
        findings,
        figures: json!({ "rows": predictions.rows.len(), "is_calibrated": predictions.is_calibrated }),
        body,
    }
}

fn by_protein(rows: &[Prediction]) -> impl Iterator<Item = &[Prediction]> {
    rows.chunk_by(|a, b| (a.side, a.protein) == (b.side, b.protein))
}

/// The rows that fit on the page, and how many that is for each protein.
fn most_telling(all: &[Prediction]) -> (Vec<&Prediction>, usize) {
    let per_protein = if all.len() <= MOST_ROWS {
        all.len()
    } else {
        (MOST_ROWS / by_protein(all).count()).max(1)
    };
    let worth = |row: &Prediction| row.score.powi(2) * row.information;
    let best_first = |a: &&Prediction, b: &&Prediction| worth(b).total_cmp(&worth(a));
    let mut kept = Vec::new();
    for rows in by_protein(all) {
        let mut rows: Vec<&Prediction> = rows.iter().collect();
        rows.sort_by(best_first);
        kept.extend(rows.into_iter().take(per_protein));
    }
    kept.sort_by(best_first);
    (kept, per_protein)
}

fn table(study: &Study, rows: &[&Prediction]) -> SearchTable {
    let mut table = SearchTable::new(10);
    for row in rows {
        let (protein, term) =
            (study.species(row.side).network().name(row.protein), row.term.to_string());
        let name =
            study.ontology().and_then(|ontology| ontology.name(row.term)).unwrap_or_default();
        let (score, bits) = (format!("{:.2}", row.score), format!("{:.1}", row.information));
        let support: Vec<String> =
            SupportText::each(study, row).map(|text| text.to_string()).collect();
        let cells = [
            &*protein,
            row.side.name(),
            &term,
            name,
            &score,
            &bits,
            if row.was_annotated { "yes" } else { "no" },
        ];
        table.push(cells.into_iter().chain(support.iter().map(String::as_str)));
    }
    table
}
