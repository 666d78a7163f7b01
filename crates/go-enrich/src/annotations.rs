use serde::{Deserialize, Serialize};

use crate::{Aspect, Evidence, GoError, Ontology, Resolution, TermId, TermSets};

/// A statement that a numbered protein has a term, or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Annotation {
    /// The protein.
    pub protein: u32,
    /// The term.
    pub term: TermId,
    /// The evidence. A row without any passes every filter of evidence.
    pub evidence: Option<Evidence>,
    /// The aspect. A row without one passes every filter of aspect, until it is resolved.
    pub aspect: Option<Aspect>,
    /// Whether the protein is known *not* to have the term.
    pub negated: bool,
}

impl Annotation {
    /// A plain statement that a protein has a term.
    pub fn new(protein: u32, term: TermId) -> Self {
        Self { protein, term, evidence: None, aspect: None, negated: false }
    }
}

/// Which annotations count. The default is the experimental biological processes of TARA's paper.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    /// The one aspect to keep, or `None` for all.
    pub aspect: Option<Aspect>,
    /// The evidence codes to keep, or `None` for all.
    pub evidence: Option<Vec<Evidence>>,
}

impl Default for Filter {
    fn default() -> Self {
        Self { aspect: Some(Aspect::Process), evidence: Some(Evidence::EXPERIMENTAL.to_vec()) }
    }
}

impl Filter {
    /// Every aspect and all evidence.
    pub fn everything() -> Self {
        Self { aspect: None, evidence: None }
    }

    fn keeps(&self, row: &Annotation) -> bool {
        let has_aspect =
            self.aspect.zip(row.aspect).is_none_or(|(wanted, aspect)| wanted == aspect);
        has_aspect
            && self
                .evidence
                .as_ref()
                .zip(row.evidence)
                .is_none_or(|(codes, code)| codes.contains(&code))
    }
}

/// How many annotations [`Annotations::resolve`] changed or dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TermChanges {
    /// Moved from an alternative id to the term's own.
    pub merged: usize,
    /// Moved from an obsolete term to its replacement.
    pub replaced: usize,
    /// Dropped, because the term is obsolete and has no replacement.
    pub obsolete: usize,
    /// Dropped, because the ontology does not have the term.
    pub unknown: usize,
}

/// The distinct annotations of the proteins `0..protein_count`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(usize, Vec<Annotation>)", into = "(usize, Vec<Annotation>)")]
pub struct Annotations {
    protein_count: usize,
    rows: Vec<Annotation>,
}

impl Annotations {
    /// Fails if a row's protein is not below `protein_count`.
    pub fn new(
        protein_count: usize,
        rows: impl IntoIterator<Item = Annotation>,
    ) -> Result<Self, GoError> {
        let rows: Vec<Annotation> = rows.into_iter().collect();
        rows.iter().try_for_each(|row| GoError::check_protein(row.protein, protein_count))?;
        Ok(Self::sorted(protein_count, rows))
    }

    /// No annotations, for this many proteins.
    pub fn empty(protein_count: usize) -> Self {
        Self { protein_count, rows: Vec::new() }
    }

    pub(crate) fn sorted(protein_count: usize, mut rows: Vec<Annotation>) -> Self {
        rows.sort_unstable();
        rows.dedup();
        Self { protein_count, rows }
    }

    /// The number of proteins, annotated or not.
    pub fn protein_count(&self) -> usize {
        self.protein_count
    }

    /// The annotations, sorted by protein and term.
    pub fn rows(&self) -> &[Annotation] {
        &self.rows
    }

    /// The same without any annotation of the hidden proteins.
    pub fn hiding(&self, is_hidden: impl Fn(u32) -> bool) -> Self {
        Self {
            rows: self.rows.iter().filter(|row| !is_hidden(row.protein)).copied().collect(),
            ..*self
        }
    }

    /// Brings the terms up to date with an ontology, and takes their aspects from it.
    pub fn resolve(&self, ontology: &Ontology) -> (Self, TermChanges) {
        let mut changes = TermChanges::default();
        let resolve = |row: &Annotation| {
            let (term, tally) = match ontology.resolve(row.term) {
                Resolution::Current => (Some(row.term), &mut 0),
                Resolution::Merged(term) => (Some(term), &mut changes.merged),
                Resolution::Replaced(term) => (Some(term), &mut changes.replaced),
                Resolution::Obsolete => (None, &mut changes.obsolete),
                Resolution::Unknown => (None, &mut changes.unknown),
            };
            *tally += 1;
            term.map(|term| Annotation {
                term,
                aspect: ontology.aspect(term).or(row.aspect),
                ..*row
            })
        };
        (Self::sorted(self.protein_count, self.rows.iter().filter_map(resolve).collect()), changes)
    }

    /// Each protein's direct terms that pass a filter. Roots and `NOT` rows never do.
    pub fn select(&self, filter: &Filter) -> TermSets {
        self.collect(|row| !row.negated && filter.keeps(row))
    }

    /// The terms that each protein is known not to have, by any evidence.
    pub fn negated(&self) -> TermSets {
        self.collect(|row| row.negated)
    }

    fn collect(&self, keeps: impl Fn(&Annotation) -> bool) -> TermSets {
        let mut sets = vec![Vec::new(); self.protein_count];
        for row in self.rows.iter().filter(|row| !row.term.is_root() && keeps(row)) {
            sets[row.protein as usize].push(row.term);
        }
        sets.into()
    }
}

impl TryFrom<(usize, Vec<Annotation>)> for Annotations {
    type Error = GoError;

    fn try_from((protein_count, rows): (usize, Vec<Annotation>)) -> Result<Self, GoError> {
        Self::new(protein_count, rows)
    }
}

impl From<Annotations> for (usize, Vec<Annotation>) {
    fn from(annotations: Annotations) -> Self {
        (annotations.protein_count, annotations.rows)
    }
}
