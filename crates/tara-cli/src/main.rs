//! The `tara` command: arguments, progress and the report. The science is in `tara-core`.

mod commands;
mod console;
mod options;
mod report;
mod run;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde::Serialize;
use tara_io::FileError;

use crate::commands::{
    align, check, demo, embed, enrich, evaluate, nearest, orbits, predict, reproduce,
};
use crate::console::Console;
use crate::run::Run;

/// Aligns two species' protein interaction networks, and predicts what their proteins do.
#[derive(Parser, Serialize)]
#[command(name = "tara", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]. Results do not depend on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Every command")]
    threads: Option<u16>,
    /// The seed of all random choices
    #[arg(
        long,
        global = true,
        value_name = "N",
        default_value_t = 0,
        help_heading = "Every command"
    )]
    seed: u64,
    /// Print no progress and no notes
    #[arg(long, global = true, help_heading = "Every command")]
    quiet: bool,
}

#[derive(Subcommand, Serialize)]
#[serde(rename_all = "lowercase")]
enum Command {
    /// Simulate two related species, and run the methods on them
    Demo(demo::Args),
    /// Read a study's files, and say what was found, dropped and joined
    Check(check::Args),
    /// Predict new GO terms for the proteins of both species
    Predict(predict::Args),
    /// Find the functionally related proteins of two species
    Align(align::Args),
    /// Measure the methods on your own data, by hiding annotations
    Evaluate(evaluate::Args),
    /// Run the experiment of the TARA++ paper, with controls
    Reproduce(reproduce::Args),
    /// Count the graphlet orbits of each node or edge
    Orbits(orbits::Args),
    /// Embed a network with node2vec or metapath2vec++
    Embed(embed::Args),
    /// List the nodes whose vectors are nearest to one node's
    Nearest(nearest::Args),
    /// Test a list of genes for enriched GO terms
    Enrich(enrich::Args),
}

fn execute(cli: &Cli, console: &Console) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.map_or(0, usize::from))
        .build_global()?;
    let run = Run::new(console, cli.seed, serde_json::to_value(cli).unwrap_or_default());
    match &cli.command {
        Command::Demo(args) => args.execute(&run),
        Command::Check(args) => args.execute(),
        Command::Predict(args) => args.execute(&run),
        Command::Align(args) => args.execute(&run),
        Command::Evaluate(args) => args.execute(&run),
        Command::Reproduce(args) => args.execute(&run),
        Command::Orbits(args) => args.execute(&run),
        Command::Embed(args) => args.execute(&run),
        Command::Nearest(args) => args.execute(),
        Command::Enrich(args) => args.execute(&run),
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.quiet);
    match execute(&cli, &console) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has had enough, which is no failure.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &FileError| error.problem.is_closed_pipe()) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            console.fail(&error);
            ExitCode::FAILURE
        }
    }
}
