use maud::html;
use rayon::prelude::*;
use serde_json::json;
use tara_core::{Alignment, Method, PairEvidence, Side, Study, Supervision};

use super::search::{MOST_ROWS, SearchTable};
use super::{Section, count};

pub fn alignment(
    study: &Study,
    method: Method,
    supervision: &Supervision,
    alignment: &Alignment,
) -> Section {
    let related = match supervision {
        Supervision::Terms(relatedness) => format!("share GO terms ({relatedness})"),
        Supervision::Pairs(_) => "are related as the listed pairs are".to_owned(),
    };
    let meaning = match method {
        Method::Context => format!("the probability that the two {related}"),
        Method::Sequence => "the bit score of their anchor".to_owned(),
        Method::PrimAlign => "the flow of a random walk across their anchor".to_owned(),
        _ => format!(
            "the probability that the two {related}, if half of all pairs did; far fewer do, so use it only to rank"
        ),
    };
    let mut findings = vec![format!(
        "The {method} method aligned {} pairs of proteins. A pair's score is {meaning}.",
        count(alignment.pairs.len())
    )];
    findings.extend(alignment.conservation.map(|kept| {
        let (edges, correctness, s3) = (count(kept.conserved_edges), kept.edge_correctness, kept.s3);
        format!("The alignment is one to one, and conserves {edges} interactions: its edge correctness is {correctness:.4}, and its S3 is {s3:.4}.")
    }));

    let (mut table, terms) = (SearchTable::new(7), study.terms());
    let shown = alignment.pairs.par_iter().take(MOST_ROWS);
    let evidence: Vec<PairEvidence> =
        shown.map(|pair| study.evidence_for((pair.left, pair.right))).collect();
    for (pair, evidence) in alignment.pairs.iter().zip(evidence) {
        let [left, right] = [(Side::Left, pair.left), (Side::Right, pair.right)]
            .map(|(side, protein)| study.species(side).network().name(protein));
        let shared = terms[0].of(pair.left).iter().filter(|&&term| terms[1].has(pair.right, term));
        let named = |term| {
            format!(
                "{term} {}",
                study.ontology().and_then(|ontology| ontology.name(term)).unwrap_or_default()
            )
        };
        let shared = shared.copied().take(2).map(named).collect::<Vec<_>>().join("\n");
        let support = support(evidence);
        table.push(
            [&left, &right, &*format!("{:.3}", pair.score), &shared]
                .into_iter()
                .chain(support.iter().map(String::as_str)),
        );
    }
    let body = html! {
        p {
            "Beside each pair stand up to two terms, rare or common, that both proteins already have, and the direct evidence that links them."
            @if alignment.pairs.len() > MOST_ROWS { " This page has the first " (count(MOST_ROWS)) " pairs; alignment.tsv has all." }
        }
        (table.render(&["Left", "Right", "Score", "Terms already shared", "Support"], &[0, 1, 3], "Search by protein or term"))
    };
    Section {
        title: "Alignment",
        findings,
        figures: json!({ "pairs": alignment.pairs.len(), "conservation": alignment.conservation }),
        body,
    }
}

fn support(
    PairEvidence { bits, conserved_interactors, anchored_interactors }: PairEvidence,
) -> Vec<String> {
    let lines = [
        bits.map(|bits| {
            if bits > 1.0 { format!("sequence hit of {bits:.0} bits") } else { "anchor".to_owned() }
        }),
        (conserved_interactors > 0)
            .then(|| format!("interactors anchored to the other's: {conserved_interactors}")),
        (anchored_interactors > 0)
            .then(|| format!("anchors that interact with the other: {anchored_interactors}")),
    ];
    let lines: Vec<String> = lines.into_iter().flatten().collect();
    if lines.is_empty() { vec!["the wider network only".to_owned()] } else { lines }
}
