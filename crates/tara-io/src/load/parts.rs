use std::collections::{BTreeMap, BTreeSet};

use tara_core::go_enrich::{AnnotatedGenes, Annotation, Annotations, Filter, Ontology};
use tara_core::tara_graph::GraphBuilder;
use tara_core::{Graph, Side, Species};

use crate::annotations::{read_annotations, report_changes};
use crate::ids::{Alias, Aliases, Proteins, check_joined, read_mapping, spellings};
use crate::taxa::Wanted;
use crate::{FileError, FileReport, Network, Problem, SpeciesFiles};

/// One species' files, read but not yet joined to the other's.
pub(super) struct Parts {
    graph: Graph,
    aliases: Aliases,
    pub proteins: Proteins,
    genes: AnnotatedGenes,
    may_ignore_case: bool,
    /// That of the annotations, if there are any, is the last.
    pub reports: Vec<FileReport>,
}

impl Parts {
    pub fn read(files: &SpeciesFiles, side: Side) -> Result<Self, FileError> {
        let Network { graph, taxon, report, mut aliases, .. } = Network::read_as(
            &files.network,
            &files.options,
            &format!("{side} network"),
            &format!("--{side}-"),
        )?;
        let (names, mut reports) = (names_of(&graph), vec![report]);
        if let Some(input) = &files.ids {
            reports.push(read_mapping(input, &format!("{side} ids"), &names, &mut aliases)?);
        }
        let Some(input) = &files.annotations else {
            let proteins = Proteins::new(names, &aliases, &[], true);
            return Ok(Self {
                graph,
                aliases,
                proteins,
                genes: AnnotatedGenes::default(),
                may_ignore_case: true,
                reports,
            });
        };

        // A strain may have its own taxon in one file and not in the other, so a mismatch is no error.
        let (genes, their_taxon, mut report) = read_annotations(
            input,
            &format!("{side} annotations"),
            (Wanted::Preferably(taxon), &format!("--{side}-taxon")),
        )?;
        let mismatch = taxon.zip(their_taxon).filter(|(ours, theirs)| ours != theirs);
        if let Some((ours, theirs)) = mismatch {
            report.note(format!("it is of taxon {theirs}, but the network is of {ours}; check that they are one species"));
        }
        let proteins = Proteins::new(names, &aliases, genes.genes(), mismatch.is_none());
        let joined = proteins.genes_of.iter().filter(|genes| !genes.is_empty()).count();
        let cure = format!(
            "check that both are of one species, or link the two with a table in --{side}-ids"
        );
        let ids = genes.genes().iter().map(|gene| gene.id.as_str());
        check_joined(joined, ids, &proteins.names, (&format!("the {side} network"), &cure))
            .map_err(|problem| FileError::new(input.path(), problem))?;
        reports.push(report);
        Ok(Self { graph, aliases, proteins, genes, may_ignore_case: mismatch.is_none(), reports })
    }

    /// A plain id is kept. One from a FASTA header becomes its gene's symbol, or else its accession.
    pub fn name_outsider(&self, id: &str, gene: Option<u32>) -> String {
        let symbol = gene
            .and_then(|gene| self.genes.genes()[gene as usize].symbols.iter().min())
            .filter(|symbol| self.graph.node(symbol).is_none());
        match (id.contains('|'), symbol) {
            (false, _) => id,
            (true, Some(symbol)) => symbol,
            (true, None) => spellings(id).get(1).unwrap_or(&id),
        }
        .to_owned()
    }

    pub fn add_isolated(
        &mut self,
        outsiders: BTreeMap<String, BTreeSet<String>>,
        side: Side,
        report: &mut FileReport,
    ) -> Result<(), Problem> {
        if outsiders.is_empty() {
            return Ok(());
        }
        report.note(format!(
            "{} anchored {side} proteins have no interaction, and were added as isolated nodes",
            outsiders.len()
        ));
        let mut builder = GraphBuilder::new();
        self.proteins.names.iter().chain(outsiders.keys()).for_each(|name| builder.add_node(name));
        self.graph
            .edges()
            .for_each(|(a, b)| builder.add_edge(&self.graph.name(a), &self.graph.name(b)));
        self.graph = builder.build()?.0;
        for (name, ids) in outsiders {
            self.aliases
                .entry(name)
                .or_default()
                .extend(ids.iter().flat_map(|id| spellings(id)).map(Alias::id));
        }
        self.proteins = Proteins::new(
            names_of(&self.graph),
            &self.aliases,
            self.genes.genes(),
            self.may_ignore_case,
        );
        Ok(())
    }

    pub fn species(
        &mut self,
        ontology: Option<&Ontology>,
        filter: &Filter,
    ) -> Result<Species, FileError> {
        let species = Species::new(self.graph.clone());
        let Some(report) = self.reports.last_mut().filter(|_| !self.genes.rows().is_empty()) else {
            return Ok(species);
        };
        let mut nodes_of = vec![Vec::new(); self.genes.genes().len()];
        for (node, genes) in (0..).zip(&self.proteins.genes_of) {
            genes.iter().for_each(|&gene| nodes_of[gene as usize].push(node));
        }
        let rows = self.genes.rows().iter().flat_map(|row| {
            nodes_of[row.protein as usize].iter().map(|&protein| Annotation { protein, ..*row })
        });
        let mut annotations = Annotations::new(self.graph.node_count(), rows)
            .map_err(|error| FileError::new(&report.path, error))?;
        if let Some(ontology) = ontology {
            let (resolved, changes) = annotations.resolve(ontology);
            report_changes(changes, report);
            annotations = resolved;
        } else if annotations.rows().iter().any(|row| row.aspect.is_none()) {
            report.note("without an ontology or a column of aspects, terms of every aspect count");
        }
        report.find(
            "proteins of the network joined",
            self.proteins.genes_of.iter().filter(|genes| !genes.is_empty()).count(),
        );
        report.find(
            "of them with a term of the chosen aspect and evidence",
            annotations.select(filter).annotated().count(),
        );
        report.drop_many(
            "genes that are not in the network",
            nodes_of.iter().filter(|nodes| nodes.is_empty()).count(),
        );
        species.with_annotations(annotations).map_err(|error| FileError::new(&report.path, error))
    }
}

fn names_of(graph: &Graph) -> Vec<String> {
    graph.nodes().map(|node| graph.name(node).into_owned()).collect()
}
