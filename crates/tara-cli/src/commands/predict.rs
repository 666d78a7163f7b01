use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use tara_core::{Method, Predictions};
use tara_io::results;

use crate::options::{FolderArgs, PaperArgs, StudyArgs, TermArgs};
use crate::report::{self, Section};
use crate::run::{Job, Run};

pub const TABLE: &str = "predictions.tsv";

#[derive(clap::Args, Serialize)]
pub struct Args {
    #[command(flatten)]
    folder: FolderArgs,
    /// context, or another aligner whose 50 best partners of a protein then vote
    #[arg(long, value_name = "M", default_value = "context")]
    method: Method,
    /// Predict for just these proteins, one a line
    #[arg(long, value_name = "FILE")]
    proteins: Option<PathBuf>,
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
        let mut job = run.open(&self.study.files(), &[&self.proteins], &self.folder, &[TABLE])?;
        let proteins =
            self.proteins.as_ref().map(|path| job.loaded.read_proteins(path)).transpose()?;
        let aligner = self.learning.configure(run.aligner(&job, &self.paper, &[self.method])?);
        let predictions = match &proteins {
            Some([left, right]) => aligner.predict_for(self.method, [left, right])?,
            None => aligner.predict(self.method)?,
        };
        drop(aligner);
        let section = run.console.step("writing", || write(&mut job, self.method, &predictions))?;
        run.finish(job, "Predicted functions", &[section])
    }
}

pub fn write(job: &mut Job, method: Method, predictions: &Predictions) -> Result<Section> {
    let (study, folder) = (&job.loaded.study, &mut job.folder);
    let table = || folder.add(TABLE, |out| results::write_predictions(out, study, predictions));
    let (written, section) = rayon::join(table, || report::predictions(study, method, predictions));
    written?;
    Ok(section)
}
