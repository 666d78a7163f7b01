//! Loads a whole study, and joins the ids of its files.

use std::collections::{BTreeMap, BTreeSet};

use tara_core::go_enrich::{AnnotatedGenes, Annotation, Annotations, Filter, Ontology};
use tara_core::tara_graph::GraphBuilder;
use tara_core::{Features, Graph, Pair, Side, Species, Study};

use crate::anchors::{IdPairs, Scores};
use crate::annotations::{read_annotations, read_ontology, report_changes};
use crate::ids::{Alias, Aliases, Proteins, check_joined, read_mapping, spellings};
use crate::lists::{read_features, read_names};
use crate::taxa::Wanted;
use crate::{FileError, FileReport, Input, Network, NetworkOptions, Problem};

/// The files of one species.
#[derive(Clone, Debug, PartialEq)]
pub struct SpeciesFiles {
    /// Its network.
    pub network: Input,
    /// How to read that. The taxon also chooses among the annotations.
    pub options: NetworkOptions,
    /// Its annotations.
    pub annotations: Option<Input>,
    /// A table of other names for the network's proteins.
    pub ids: Option<Input>,
    /// Features of its proteins. Give them for both species or for neither.
    pub features: Option<Input>,
}

impl SpeciesFiles {
    /// A network alone.
    pub fn new(network: impl Into<Input>) -> Self {
        Self {
            network: network.into(),
            options: NetworkOptions::default(),
            annotations: None,
            ids: None,
            features: None,
        }
    }

    /// Adds annotations.
    pub fn with_annotations(self, annotations: impl Into<Input>) -> Self {
        Self { annotations: Some(annotations.into()), ..self }
    }
}

/// The files of a study.
#[derive(Clone, Debug, PartialEq)]
pub struct StudyFiles {
    /// The left species, then the right.
    pub species: [SpeciesFiles; 2],
    /// Sequence hits or orthologs, with either species first.
    pub anchors: Option<Input>,
    /// The ontology.
    pub ontology: Option<Input>,
    /// The annotations that count.
    pub filter: Filter,
    /// The highest E-value of an anchor: 10⁻⁷ by default.
    pub max_evalue: f64,
    /// Whether an anchored protein without interactions becomes an isolated node. That is the
    /// default; the paper's experiment leaves such proteins out.
    pub keeps_isolated: bool,
}

/// A study, and what became of its files.
pub struct LoadedStudy {
    /// The study.
    pub study: Study,
    /// The features of both species, if they were given.
    pub features: Option<Features>,
    /// What was found, left out and joined, with a report added for each list that is read.
    pub reports: Vec<FileReport>,
    proteins: [Proteins; 2],
}

/// One species' files, read but not yet joined to the other's.
struct Parts {
    graph: Graph,
    aliases: Aliases,
    proteins: Proteins,
    genes: AnnotatedGenes,
    may_ignore_case: bool,
    /// That of the annotations, if there are any, is the last.
    reports: Vec<FileReport>,
}

impl StudyFiles {
    /// Two species, with nothing else yet.
    pub fn new(left: SpeciesFiles, right: SpeciesFiles) -> Self {
        Self {
            species: [left, right],
            anchors: None,
            ontology: None,
            filter: Filter::default(),
            max_evalue: 1e-7,
            keeps_isolated: true,
        }
    }

    /// Adds the anchors.
    pub fn with_anchors(self, anchors: impl Into<Input>) -> Self {
        Self { anchors: Some(anchors.into()), ..self }
    }

    /// Adds the ontology.
    pub fn with_ontology(self, ontology: impl Into<Input>) -> Self {
        Self { ontology: Some(ontology.into()), ..self }
    }

    /// Every file.
    pub fn inputs(&self) -> Vec<&Input> {
        let own = self.species.iter().flat_map(|files| {
            [
                Some(&files.network),
                files.annotations.as_ref(),
                files.ids.as_ref(),
                files.features.as_ref(),
            ]
        });
        own.chain([self.anchors.as_ref(), self.ontology.as_ref()]).flatten().collect()
    }

    /// Reads all files, on the current rayon pool, and joins their ids.
    pub fn load(&self) -> Result<LoadedStudy, FileError> {
        let read_shared = || {
            let anchors = self
                .anchors
                .as_ref()
                .map(|input| IdPairs::read(input, "anchors", Scores::UpTo(self.max_evalue)));
            (anchors.transpose(), self.ontology.as_ref().map(read_ontology).transpose())
        };
        let read = |side: Side| Parts::read(&self.species[side as usize], side);
        let ((left, (hits, ontology)), right) =
            rayon::join(|| (read(Side::Left), read_shared()), || read(Side::Right));
        let (mut parts, mut hits) = ([left?, right?], hits?);
        let (ontology, ontology_report) = ontology?.unzip();

        let mut anchors = Vec::new();
        if let Some((hits, report)) = &mut hits {
            hits.orient(parts.each_ref().map(|part| &part.proteins), report)
                .map_err(|problem| FileError::new(&report.path, problem))?;
            if self.keeps_isolated {
                let outsiders = Side::BOTH.map(|side| {
                    hits.outsiders(side, parts.each_ref().map(|part| &part.proteins), |id, gene| {
                        parts[side as usize].name_outsider(id, gene)
                    })
                });
                for ((part, outsiders), side) in parts.iter_mut().zip(outsiders).zip(Side::BOTH) {
                    part.add_isolated(outsiders, side, report)
                        .map_err(|problem| FileError::new(&report.path, problem))?;
                }
            }
            anchors = hits.join(parts.each_ref().map(|part| &part.proteins), report);
        }

        let [left, right] =
            parts.each_mut().map(|part| part.species(ontology.as_ref(), &self.filter));
        let study = Study::new(left?, right?, anchors)
            .map_err(|error| FileError::new(self.species[0].network.path(), error))?
            .with_filter(self.filter.clone());
        let mut reports: Vec<FileReport> =
            parts.iter_mut().flat_map(|part| part.reports.drain(..)).collect();
        if let Some((_, mut report)) = hits {
            report.find("anchors", study.anchor_count());
            report.find(
                "anchored left proteins",
                study.anchors().map(|anchor| anchor.left).collect::<BTreeSet<_>>().len(),
            );
            report.find(
                "anchored right proteins",
                study.anchors().map(|anchor| anchor.right).collect::<BTreeSet<_>>().len(),
            );
            reports.push(report);
        }
        reports.extend(ontology_report);
        let study =
            if let Some(ontology) = ontology { study.with_ontology(ontology) } else { study };
        let mut loaded = LoadedStudy {
            study,
            features: None,
            reports,
            proteins: parts.map(|part| part.proteins),
        };
        loaded.read_features(self.species.each_ref().map(|files| files.features.as_ref()))?;
        Ok(loaded)
    }
}

impl Parts {
    fn read(files: &SpeciesFiles, side: Side) -> Result<Self, FileError> {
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
        let cure =
            format!("check that both are of one species, or give a table of ids with --{side}-ids");
        let ids = genes.genes().iter().map(|gene| gene.id.as_str());
        check_joined(joined, ids, &proteins.names, (&format!("the {side} network"), &cure))
            .map_err(|problem| FileError::new(input.path(), problem))?;
        reports.push(report);
        Ok(Self { graph, aliases, proteins, genes, may_ignore_case: mismatch.is_none(), reports })
    }

    /// A plain id is kept. One from a FASTA header becomes its gene's symbol, or else its accession.
    fn name_outsider(&self, id: &str, gene: Option<u32>) -> String {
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

    fn add_isolated(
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

    fn species(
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

impl LoadedStudy {
    /// Reads pairs of a left and a right protein, in the order of the file.
    pub fn read_pairs(
        &mut self,
        input: impl Into<Input>,
        role: &str,
    ) -> Result<Vec<Pair>, FileError> {
        let (mut pairs, mut report) = IdPairs::read(&input.into(), role, Scores::Ignored)?;
        pairs
            .orient(self.proteins.each_ref(), &mut report)
            .map_err(|problem| FileError::new(&report.path, problem))?;
        let pairs: Vec<Pair> = pairs
            .join(self.proteins.each_ref(), &mut report)
            .into_iter()
            .map(|pair| (pair.left, pair.right))
            .collect();
        report.find("pairs", pairs.len());
        self.reports.push(report);
        Ok(pairs)
    }

    /// Reads a list of proteins of either species. A name that both have exactly stands for both.
    pub fn read_proteins(&mut self, input: impl Into<Input>) -> Result<[Vec<u32>; 2], FileError> {
        let find = |name: &str| {
            let sureness = Side::BOTH.map(|side| {
                (
                    self.study.species(side).network().node(name).is_some(),
                    self.proteins[side as usize].find(name).map(|(_, is_exact)| is_exact),
                )
            });
            let surest = (0..2).filter(|&side| sureness[side] >= sureness[1 - side]);
            surest
                .flat_map(|side| {
                    self.proteins[side].nodes(name).into_iter().map(move |node| (side, node))
                })
                .collect()
        };
        let (found, report) = read_names(&input.into(), "proteins", find)?;
        self.reports.push(report);
        Ok([0, 1].map(|wanted| {
            found.iter().filter(|&&(side, _)| side == wanted).map(|&(_, node)| node).collect()
        }))
    }

    fn read_features(&mut self, inputs: [Option<&Input>; 2]) -> Result<(), FileError> {
        let (left, right) = match inputs {
            [Some(left), Some(right)] => (left, right),
            [None, None] => return Ok(()),
            [Some(only), None] | [None, Some(only)] => {
                return Err(FileError::new(
                    only.path(),
                    Problem::content("give features for both species, or for neither"),
                ));
            }
        };
        let (left, left_report) = read_features(left, "left features", &self.proteins[0])?;
        let (right, right_report) = read_features(right, "right features", &self.proteins[1])?;
        if left.ncols() != right.ncols() {
            let message = format!(
                "it has {} features a protein, but the left species has {}; both need the same",
                right.ncols(),
                left.ncols()
            );
            return Err(FileError::new(&right_report.path, Problem::Content(message)));
        }
        self.reports.extend([left_report, right_report]);
        self.features = Some(Features { left, right });
        Ok(())
    }
}
