use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use tara_core::graphlet_orbits::Size;
use tara_core::{Experiment, FEWEST_ANNOTATED, FEWEST_RELATED, Side, Study};
use tara_io::{LoadedStudy, OutputFile, StudyFiles};

use crate::options::{StudyArgs, check_density};

#[derive(clap::Args, Serialize)]
pub struct Args {
    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        // Without the isolated proteins, the ground truths are those of `reproduce`.
        let loaded = StudyFiles { keeps_isolated: false, ..self.study.files() }.load()?;
        Ok(OutputFile::new("-", &[])?.write(|out| describe(out, &loaded))?)
    }
}

fn describe(
    out: &mut dyn Write,
    LoadedStudy { study, reports, .. }: &LoadedStudy,
) -> io::Result<()> {
    reports.iter().try_for_each(|report| writeln!(out, "{report}"))?;
    writeln!(out, "\nRelated pairs (a ground truth needs {FEWEST_RELATED}):")?;
    for relatedness in Experiment::default().ground_truths {
        let count = relatedness.pairs(study).len();
        let verdict = if count < FEWEST_RELATED { "too small" } else { "large enough" };
        writeln!(out, "  {:<20}{count:>9}  {verdict}", relatedness.to_string())?;
    }
    let advice = advice(study);
    writeln!(out, "\n{}", if advice.is_empty() { "Nothing to fix." } else { "To fix:" })?;
    advice.iter().try_for_each(|line| writeln!(out, "  - {line}"))
}

fn advice(study: &Study) -> Vec<String> {
    let mut advice = Vec::new();
    if study.ontology().is_none() {
        advice.push("`predict` and `evaluate` need --ontology.".to_owned());
    }
    if study.anchor_count() == 0 {
        advice.push(
            "Without --anchors nothing links the species, and only `context` and `tara` can run."
                .to_owned(),
        );
    }
    for (side, terms) in Side::BOTH.into_iter().zip(study.terms()) {
        let species = study.species(side);
        let joined = species.annotations().rows().chunk_by(|a, b| a.protein == b.protein).count();
        if joined == 0 {
            advice.push(format!("The {side} species has no annotations (--{side}-go), so its scores will not be calibrated and `align` needs --related."));
        } else if terms.annotated().count() < FEWEST_ANNOTATED {
            advice.push(format!("Under {FEWEST_ANNOTATED} {side} proteins have a term of the chosen aspect and evidence; check --aspect, or consider --evidence all."));
        } else if 2 * joined < species.protein_count() {
            advice.push(format!("Only {joined} of {} {side} proteins joined the annotations; a table of ids (--{side}-ids) may join more.", species.protein_count()));
        }
        let density = check_density(
            format_args!("For the paper's methods, the {side} network"),
            species.network(),
            Size::Five,
            "--orbit-size",
        );
        advice.extend(density.err().map(|error| format!("{error}.")));
    }
    advice
}
