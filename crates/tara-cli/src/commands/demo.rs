use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use tara_core::{
    Experiment, Method, Relatedness, Selection, Side, Simulation, Supervision, Validation,
};
use tara_io::{Input, SpeciesFiles, StudyFiles, results};

use super::{align, evaluate, predict, reproduce};
use crate::options::FolderArgs;
use crate::report::Section;
use crate::run::Run;

const INPUTS: [&str; 6] = [
    "simulated-left.tsv",
    "simulated-left.go.tsv",
    "simulated-right.tsv",
    "simulated-right.go.tsv",
    "simulated-anchors.tsv",
    "simulated.obo",
];

#[derive(clap::Args, Serialize)]
pub struct Args {
    #[command(flatten)]
    folder: FolderArgs,
    /// The proteins of the simulated ancestor
    #[arg(long, value_name = "N", default_value_t = 800)]
    proteins: usize,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        let texts = input_texts(&Simulation::new(self.proteins, run.seed)?)?;
        let [left, left_go, right, right_go, anchors, ontology] =
            std::array::from_fn(|at| Input::from_bytes(INPUTS[at], texts[at].clone()));
        let files = StudyFiles::new(
            SpeciesFiles::new(left).with_annotations(left_go),
            SpeciesFiles::new(right).with_annotations(right_go),
        );
        let mut job =
            run.open(&files.with_anchors(anchors).with_ontology(ontology), &[], &self.folder, &[])?;

        let (aligner, relatedness, validation) =
            (run.plain_aligner(&job), Relatedness::default(), Validation::Folds(3));
        let predictions = aligner.predict(Method::Context)?;
        let alignment = aligner.align(Method::Context, &Selection::OneToOne)?;
        let evaluation = aligner.evaluate(&[Method::Context, Method::TaraPlusPlus], validation)?;
        let reproduction = aligner.reproduce(&Experiment {
            ground_truths: vec![relatedness],
            balanced_sets: 3,
            splits: 3,
            ..Experiment::default()
        })?;
        drop(aligner);

        for (name, text) in INPUTS.into_iter().zip(&texts) {
            job.folder.add(name, |out| out.write_all(text))?;
        }
        let sections = [
            Section::finding(
                "Both species are simulated, from a made-up ancestor. Nothing here is biology, and real data is much harder.",
            ),
            predict::write(&mut job, Method::Context, &predictions)?,
            evaluate::write(&mut job, validation, &evaluation)?,
            align::write(&mut job, Method::Context, &Supervision::Terms(relatedness), &alignment)?,
            reproduce::write(&mut job, &reproduction)?,
        ];
        run.finish(job, "A demonstration on simulated species", &sections)
    }
}

/// The contents of [`INPUTS`].
fn input_texts(Simulation { study, obo }: &Simulation) -> io::Result<[Vec<u8>; 6]> {
    let text = |write: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let mut text = b"# Simulated by tara demo\n".to_vec();
        write(&mut text).map(|()| text)
    };
    Ok([
        text(&|out| results::write_network(out, study, Side::Left))?,
        text(&|out| results::write_annotations(out, study, Side::Left))?,
        text(&|out| results::write_network(out, study, Side::Right))?,
        text(&|out| results::write_annotations(out, study, Side::Right))?,
        text(&|out| results::write_anchors(out, study))?,
        obo.clone().into_bytes(),
    ])
}
