use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use tara_core::graphlet_orbits::{Counter, Size};
use tara_io::{Input, Network, OutputFile, results};

use crate::options::{self, NetworkArgs};
use crate::run::Run;

#[derive(clap::Args, Serialize)]
pub struct Args {
    /// The table to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The largest graphlets: 3 gives 4 node orbits, 4 gives 15, and 5 gives 73
    #[arg(long, value_name = "3|4|5", default_value = "5", value_parser = options::size)]
    size: Size,
    /// Count the orbits of edges, not of nodes
    #[arg(long)]
    edges: bool,
    /// Count even if that would take over an hour
    #[arg(long)]
    allow_slow: bool,
    #[command(flatten)]
    input: NetworkArgs,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        let input = Input::from(&self.input.network);
        let output = OutputFile::new(&self.output, &[&input])?;
        let Network { graph, report, .. } = Network::read(input, &self.input.options())?;
        run.console.note(report);
        if !self.allow_slow {
            options::check_density(self.input.network.display(), &graph, self.size, "--size")?;
        }

        let progress = |done| run.console.progress("counting orbits", done);
        let counter = Counter::new(self.size).progress(&progress);
        if self.edges {
            let orbits = counter.edges(&graph)?;
            output.write(|out| results::write_edge_orbits(out, &graph, &orbits))?;
        } else {
            let orbits = counter.nodes(&graph)?;
            output.write(|out| results::write_node_orbits(out, &graph, &orbits))?;
        }
        run.console.note(format_args!("wrote {}", self.output.display()));
        Ok(())
    }
}
