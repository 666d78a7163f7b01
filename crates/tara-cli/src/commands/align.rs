use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use tara_core::{Alignment, Method, Selection, Supervision};
use tara_io::results;

use crate::options::{self, FolderArgs, LearningArgs, PaperArgs, StudyArgs};
use crate::report::{self, Section};
use crate::run::{Job, Run};

pub const TABLE: &str = "alignment.tsv";

#[derive(clap::Args, Serialize)]
pub struct Args {
    #[command(flatten)]
    folder: FolderArgs,
    /// context, tara, ts-graphlets, ts-node2vec, ts-metapath2vec, tara++, sequence or primalign
    #[arg(long, value_name = "M", default_value = "context")]
    method: Method,
    /// Learn from these related pairs, and not from annotations
    #[arg(long, value_name = "FILE", conflicts_with_all = ["k", "rarity"])]
    related: Option<PathBuf>,
    /// Score just these pairs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["top", "one_to_one"])]
    pairs: Option<PathBuf>,
    /// The best partners to write for each protein
    #[arg(long, value_name = "N", default_value = "10", value_parser = options::positive, conflicts_with = "one_to_one")]
    top: usize,
    /// Give each protein at most one partner
    #[arg(long)]
    one_to_one: bool,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    learning: LearningArgs,
    #[command(flatten)]
    paper: PaperArgs,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        if self.related.is_none() && !matches!(self.method, Method::Sequence | Method::PrimAlign) {
            self.study.require_both_annotated(", or a list of pairs with --related")?;
        }
        let mut job =
            run.open(&self.study.files(), &[&self.related, &self.pairs], &self.folder, &[TABLE])?;
        let supervision = match &self.related {
            Some(path) => Supervision::Pairs(job.loaded.read_pairs(path, "related pairs")?),
            None => self.learning.supervision(),
        };
        let selection = match &self.pairs {
            Some(path) => Selection::Pairs(job.loaded.read_pairs(path, "pairs to score")?),
            None if self.one_to_one => Selection::OneToOne,
            None => Selection::Best(self.top),
        };
        let aligner = self.learning.configure(run.aligner(&job, &self.paper, &[self.method])?);
        let alignment = aligner.supervision(supervision.clone()).align(self.method, &selection)?;
        let section = write(&mut job, self.method, &supervision, &alignment)?;
        run.finish(job, "Alignment", &[section])
    }
}

pub fn write(
    job: &mut Job,
    method: Method,
    supervision: &Supervision,
    alignment: &Alignment,
) -> Result<Section> {
    job.folder.add(TABLE, |out| results::write_alignment(out, &job.loaded.study, alignment))?;
    Ok(report::alignment(&job.loaded.study, method, supervision, alignment))
}
