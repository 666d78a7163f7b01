use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Ontology, TermId};

/// A sorted set of terms for each numbered protein. It can be collected from lists of terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Vec<TermId>>")]
pub struct TermSets(Vec<Vec<TermId>>);

impl TermSets {
    /// The number of proteins, with terms or without.
    pub fn protein_count(&self) -> usize {
        self.0.len()
    }

    /// A protein's terms. One past the end has none.
    pub fn of(&self, protein: u32) -> &[TermId] {
        self.0.get(protein as usize).map_or(&[], Vec::as_slice)
    }

    /// Whether a protein has a term.
    pub fn has(&self, protein: u32, term: TermId) -> bool {
        self.of(protein).binary_search(&term).is_ok()
    }

    /// Each protein's terms in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[TermId]> {
        self.0.iter().map(Vec::as_slice)
    }

    /// The proteins that have a term.
    pub fn annotated(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.0.len() as u32).filter(|&protein| !self.of(protein).is_empty())
    }

    /// The proteins of each term, in ascending order.
    pub fn by_term(&self) -> BTreeMap<TermId, Vec<u32>> {
        let mut proteins: HashMap<TermId, Vec<u32>> = HashMap::default();
        for (protein, terms) in (0..).zip(&self.0) {
            terms.iter().for_each(|&term| proteins.entry(term).or_default().push(protein));
        }
        proteins.into_iter().collect()
    }

    /// The number of terms that a protein of these sets shares with one of another's.
    pub fn shared(&self, protein: u32, others: &Self, other: u32) -> usize {
        self.of(protein).iter().filter(|&&term| others.has(other, term)).count()
    }

    /// Only the terms that pass a test.
    pub fn retain(&self, keeps: impl Fn(TermId) -> bool) -> Self {
        Self(
            self.iter()
                .map(|terms| terms.iter().copied().filter(|&term| keeps(term)).collect())
                .collect(),
        )
    }

    /// Keeps the terms that annotate at most `limit` proteins of the two species together.
    pub fn rare(species: [&Self; 2], limit: usize) -> [Self; 2] {
        let mut counts: HashMap<TermId, usize> = HashMap::default();
        for &term in species.iter().flat_map(|sets| sets.iter()).flatten() {
            *counts.entry(term).or_default() += 1;
        }
        species.map(|sets| sets.retain(|term| counts[&term] <= limit))
    }

    /// Adds the ancestors of every term, roots aside.
    pub fn propagate(&self, ontology: &Ontology) -> Self {
        let mut ancestors: HashMap<TermId, Vec<TermId>> = HashMap::default();
        let closure = |terms: &[TermId]| {
            let mut all = Vec::new();
            for &term in terms {
                all.extend_from_slice(
                    ancestors.entry(term).or_insert_with(|| ontology.ancestors(term)),
                );
            }
            all
        };
        self.iter().map(closure).collect()
    }
}

impl FromIterator<Vec<TermId>> for TermSets {
    fn from_iter<I: IntoIterator<Item = Vec<TermId>>>(lists: I) -> Self {
        let as_set = |mut terms: Vec<TermId>| {
            terms.sort_unstable();
            terms.dedup();
            terms.shrink_to_fit();
            terms
        };
        Self(lists.into_iter().map(as_set).collect())
    }
}

impl From<Vec<Vec<TermId>>> for TermSets {
    fn from(lists: Vec<Vec<TermId>>) -> Self {
        lists.into_iter().collect()
    }
}
