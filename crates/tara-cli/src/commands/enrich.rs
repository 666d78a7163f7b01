use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde::Serialize;
use tara_core::go_enrich::{Aspect, Correction, Enrichment, Filter};
use tara_io::{GeneUniverse, Input, OutputFile, results};

use crate::options::{self, EvidenceChoice};
use crate::run::Run;

#[derive(Clone, Copy, ValueEnum, Serialize)]
enum CorrectionName {
    /// Benjamini and Hochberg's false discovery rate
    #[value(aliases = ["fdr", "benjamini-hochberg"])]
    Bh,
    Bonferroni,
}

#[derive(clap::Args, Serialize)]
pub struct Args {
    /// The list: ids, symbols or synonyms, one a line
    genes: PathBuf,
    /// Annotations: GAF, gene2go, or rows of gene and term
    #[arg(long, value_name = "FILE")]
    go: PathBuf,
    /// The Gene Ontology, such as go-basic.obo
    #[arg(long, value_name = "FILE")]
    ontology: PathBuf,
    /// The table to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The genes that could have been listed [default: all in the annotations]
    #[arg(long, value_name = "FILE")]
    background: Option<PathBuf>,
    /// The correction for testing many terms, within each aspect
    #[arg(long, value_enum, default_value = "bh", ignore_case = true)]
    correction: CorrectionName,
    /// Use Fisher's two-sided test, as goatools does, and also write the terms that the list lacks
    #[arg(long)]
    two_sided: bool,
    /// Do not give genes the ancestors of their terms
    #[arg(long)]
    no_propagation: bool,
    /// Test one aspect only
    #[arg(long, value_name = "P|F|C")]
    aspect: Option<Aspect>,
    /// The evidence codes that count
    #[arg(long, value_name = "CODE,…", value_delimiter = ',', value_parser = options::evidence, default_value = "all")]
    evidence: Vec<EvidenceChoice>,
    /// The NCBI taxon to keep, in annotations of several species
    #[arg(long, value_name = "N")]
    taxon: Option<u32>,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        let inputs: Vec<Input> = self
            .background
            .iter()
            .chain([&self.genes, &self.go, &self.ontology])
            .map(Input::from)
            .collect();
        let output = OutputFile::new(&self.output, &inputs.iter().collect::<Vec<_>>())?;
        let mut universe = GeneUniverse::load(&self.go, &self.ontology, self.taxon)?;
        let list = universe.read_list(&self.genes, "genes")?;
        let mut enrichment = Enrichment::new().correction(match self.correction {
            CorrectionName::Bh => Correction::BenjaminiHochberg,
            CorrectionName::Bonferroni => Correction::Bonferroni,
        });
        if let Some(background) = &self.background {
            enrichment = enrichment.background(universe.read_list(background, "background")?);
        }
        if self.two_sided {
            enrichment = enrichment.two_sided();
        }
        universe.reports.iter().for_each(|report| run.console.note(report));

        let terms = universe.annotations.select(&Filter {
            aspect: self.aspect,
            evidence: options::evidence_codes(&self.evidence),
        });
        let terms = if self.no_propagation { terms } else { terms.propagate(&universe.ontology) };
        let mut tests = enrichment.test(&universe.ontology, &terms, &list)?;
        let (tested, listed) = (tests.len(), tests.first().map_or(0, |test| test.list_size));
        ensure!(
            listed > 0,
            "{}: none of its genes is in a background that has terms of the chosen aspect and evidence",
            self.genes.display()
        );
        tests.retain(|test| self.two_sided || test.list_count > 0);
        output.write(|out| results::write_enrichment(out, &universe.ontology, &tests))?;
        let significant = tests.iter().filter(|test| test.adjusted_p < 0.05).count();
        run.console.note(format_args!("{listed} listed genes are in the background; {significant} of {tested} terms have an adjusted p under 0.05"));
        Ok(())
    }
}
