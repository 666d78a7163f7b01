use anyhow::{Result, anyhow};
use serde::Serialize;
use tara_core::{Evaluation, Method, Side, Validation};
use tara_io::results;

use crate::options::{FolderArgs, PaperArgs, StudyArgs, TermArgs};
use crate::report::{self, Section};
use crate::run::{Job, Run};

pub const TABLE: &str = "evaluation.tsv";

fn side(text: &str) -> Result<Side> {
    Side::BOTH
        .into_iter()
        .find(|side| side.name().eq_ignore_ascii_case(text))
        .ok_or_else(|| anyhow!("it must be left or right"))
}

#[derive(clap::Args, Serialize)]
pub struct Args {
    #[command(flatten)]
    folder: FolderArgs,
    /// The methods to set beside the baselines
    #[arg(long, value_name = "M,…", value_delimiter = ',', default_value = "context")]
    method: Vec<Method>,
    /// Hide all annotations of one species, in place of cross-validating
    #[arg(long, value_name = "left|right", value_parser = side, conflicts_with = "folds")]
    hide: Option<Side>,
    /// The folds of the cross-validation
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(2..=100))]
    folds: u8,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    learning: TermArgs,
    #[command(flatten)]
    paper: PaperArgs,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        self.study.require_terms()?;
        let mut job = run.open(&self.study.files(), &[], &self.folder, &[TABLE])?;
        let validation =
            self.hide.map_or(Validation::Folds(self.folds.into()), Validation::Species);
        let evaluation = self
            .learning
            .configure(run.aligner(&job, &self.paper, &self.method)?)
            .evaluate(&self.method, validation)?;
        let section = write(&mut job, validation, &evaluation)?;
        run.finish(job, "Evaluation", &[section])
    }
}

pub fn write(job: &mut Job, validation: Validation, evaluation: &Evaluation) -> Result<Section> {
    job.folder.add(TABLE, |out| results::write_evaluation(out, evaluation))?;
    Ok(report::evaluation(validation, evaluation))
}
