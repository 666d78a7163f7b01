use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;
use tara_io::OutputFile;

#[derive(clap::Args, Serialize)]
pub struct Args {
    /// Word2vec text, as `tara embed` writes it
    vectors: PathBuf,
    /// The node's name
    node: String,
    /// How many to list
    #[arg(long, value_name = "N", default_value = "10", value_parser = crate::options::positive)]
    top: usize,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let embedding = tara_io::read_embedding(&self.vectors)?;
        let found =
            embedding.names().and_then(|names| Some((names.node(&self.node)?, names.as_slice())));
        let (node, names) = found.ok_or_else(|| {
            anyhow!("{}: no node is named {:?}", self.vectors.display(), self.node)
        })?;
        Ok(OutputFile::new("-", &[])?.write(|out| {
            writeln!(out, "node\tcosine")?;
            embedding.nearest(node, self.top).into_iter().try_for_each(|(other, cosine)| {
                writeln!(out, "{}\t{cosine:.4}", names[other as usize])
            })
        })?)
    }
}
