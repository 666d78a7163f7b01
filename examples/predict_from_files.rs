//! Loads a study from the folder that `tara demo` wrote, and prints its surest new predictions.

use std::path::PathBuf;

use tara_core::{Aligner, Method};
use tara_io::{SpeciesFiles, StudyFiles};

fn main() -> anyhow::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or("demo".into()));
    let file = |ending: &str| folder.join(format!("simulated{ending}"));
    let left = SpeciesFiles::new(file("-left.tsv")).with_annotations(file("-left.go.tsv"));
    let right = SpeciesFiles::new(file("-right.tsv")).with_annotations(file("-right.go.tsv"));
    let loaded = StudyFiles::new(left, right)
        .with_anchors(file("-anchors.tsv"))
        .with_ontology(file(".obo"))
        .load()?;
    loaded.reports.iter().for_each(|report| println!("{report}"));

    let predictions = Aligner::new(&loaded.study).predict(Method::Context)?;
    for row in predictions.rows.iter().filter(|row| !row.was_annotated && row.score > 0.8).take(5) {
        println!(
            "{} has {} with probability {}",
            loaded.study.species(row.side).network().name(row.protein),
            row.term,
            row.score
        );
    }
    Ok(())
}
