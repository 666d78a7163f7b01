use tara_core::go_enrich::{Annotations, Ontology};

use crate::annotations::{read_annotations, read_ontology, report_changes};
use crate::ids::{Index, index_genes};
use crate::lists::read_names;
use crate::taxa::Wanted;
use crate::{FileError, FileReport, Input};

/// The genes of one annotation file, without a network: what an enrichment test needs.
pub struct GeneUniverse {
    /// The ontology.
    pub ontology: Ontology,
    /// The annotations of each gene, up to date with the ontology.
    pub annotations: Annotations,
    /// What was read, with a report added for each list.
    pub reports: Vec<FileReport>,
    index: Index<u32>,
}

impl GeneUniverse {
    /// Reads annotations and an ontology. The taxon chooses from a file of several species.
    pub fn load(
        annotations: impl Into<Input>,
        ontology: impl Into<Input>,
        taxon: Option<u32>,
    ) -> Result<Self, FileError> {
        let (annotations, ontology) = (annotations.into(), ontology.into());
        let wanted = (taxon.map_or(Wanted::Preferably(None), Wanted::Exactly), "--taxon");
        let indexed = || {
            read_annotations(&annotations, "annotations", wanted)
                .map(|(genes, _, report)| (index_genes(genes.genes()), genes.annotations(), report))
        };
        let (genes, ontology) = rayon::join(indexed, || read_ontology(&ontology));
        let ((index, annotations, mut report), (ontology, ontology_report)) = (genes?, ontology?);
        let (annotations, changes) = annotations.resolve(&ontology);
        report_changes(changes, &mut report);
        Ok(Self { ontology, annotations, reports: vec![report, ontology_report], index })
    }

    /// Reads a list of ids, symbols or unambiguous synonyms. A name that several entries of the
    /// annotation file share counts as one gene: the entry with the most annotations.
    pub fn read_list(
        &mut self,
        input: impl Into<Input>,
        role: &str,
    ) -> Result<Vec<u32>, FileError> {
        let rows = self.annotations.rows();
        let annotation_count = |gene: u32| {
            rows.partition_point(|row| row.protein <= gene)
                - rows.partition_point(|row| row.protein < gene)
        };
        let find = |name: &str| {
            self.index
                .find(name)
                .and_then(|(genes, _)| {
                    genes.iter().copied().max_by_key(|&gene| annotation_count(gene))
                })
                .into_iter()
                .collect()
        };
        let (genes, report) = read_names(&input.into(), role, find)?;
        self.reports.push(report);
        Ok(genes)
    }
}
