use anyhow::Result;
use serde::Serialize;
use tara_core::{Experiment, Method, Rarity, Relatedness, Reproduction};
use tara_io::{StudyFiles, results};

use crate::options::{self, FolderArgs, PaperArgs, StudyArgs};
use crate::report::{self, Section};
use crate::run::{Job, Run};

pub const TABLES: [&str; 6] = [
    "classification.tsv",
    "function.tsv",
    "balanced-sets.tsv",
    "overlaps.tsv",
    "first-set-alignments.tsv",
    "first-set-predictions.tsv",
];

#[derive(clap::Args, Serialize)]
pub struct Args {
    #[command(flatten)]
    folder: FolderArgs,
    /// The methods [default: the paper's four, tara++, sequence, primalign, coin and coin++]
    #[arg(long, value_name = "M,…", value_delimiter = ',')]
    method: Option<Vec<Method>>,
    /// The terms that two proteins must share to be related
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "1,2,3", value_parser = options::positive)]
    k: Vec<usize>,
    /// The most proteins that such a term may have
    #[arg(long, value_name = "R,…", value_delimiter = ',', default_value = "all,50,25")]
    rarity: Vec<Rarity>,
    /// The percentages to train on [default: 10 to 90, with functions predicted at 10, 50 and 90]
    #[arg(long, value_name = "P,…", value_delimiter = ',')]
    train: Option<Vec<u8>>,
    /// The samples of unrelated pairs
    #[arg(long, value_name = "N", default_value_t = 10)]
    balanced_sets: usize,
    /// The splits of each sample, for each percentage
    #[arg(long, value_name = "N", default_value_t = 10)]
    splits: usize,
    /// Keep this many anchors for primalign, in place of those that score 0.75 or more
    #[arg(long, value_name = "N", value_parser = options::positive)]
    primalign_pairs: Option<usize>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    paper: PaperArgs,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        let (whole, files) =
            (Experiment::default(), StudyFiles { keeps_isolated: false, ..self.study.files() });
        let can_run = |method: &Method| files.anchors.is_some() || !method.needs_anchors();
        let experiment = Experiment {
            methods: self
                .method
                .clone()
                .unwrap_or_else(|| whole.methods.iter().copied().filter(can_run).collect()),
            ground_truths: self
                .k
                .iter()
                .flat_map(|&k| self.rarity.iter().map(move |&rarity| Relatedness { k, rarity }))
                .collect(),
            training: self.train.clone().unwrap_or(whole.training),
            function_training: self.train.clone().unwrap_or(whole.function_training),
            balanced_sets: self.balanced_sets,
            splits: self.splits,
            primalign_pairs: self.primalign_pairs,
        };
        experiment.check()?;
        self.study.require_both_annotated("")?;

        let mut job = run.open(&files, &[], &self.folder, &TABLES)?;
        let result = run.aligner(&job, &self.paper, &experiment.methods)?.reproduce(&experiment)?;
        let section = write(&mut job, &result)?;
        run.finish(job, "The TARA++ experiment", &[section])
    }
}

pub fn write(Job { loaded, folder, .. }: &mut Job, result: &Reproduction) -> Result<Section> {
    let [classification, function, balanced_sets, overlaps, alignments, predictions] = TABLES;
    folder.add(classification, |out| results::write_classification(out, result))?;
    folder.add(function, |out| results::write_function(out, result))?;
    folder.add(balanced_sets, |out| results::write_balanced_sets(out, result))?;
    folder.add(overlaps, |out| results::write_overlaps(out, result))?;
    folder.add(alignments, |out| results::write_first_alignments(out, &loaded.study, result))?;
    folder.add(predictions, |out| results::write_first_predictions(out, &loaded.study, result))?;
    Ok(report::reproduction(result))
}
