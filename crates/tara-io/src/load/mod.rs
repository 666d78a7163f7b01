//! Loads a whole study, and joins the ids of its files.

mod loaded;
mod parts;

use std::collections::BTreeSet;

use tara_core::go_enrich::Filter;
use tara_core::{Side, Study};

pub use self::loaded::LoadedStudy;
use self::parts::Parts;
use crate::anchors::{IdPairs, Scores};
use crate::annotations::read_ontology;
use crate::{FileError, FileReport, Input, NetworkOptions};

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
