use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::{Aspect, GoError, TermId};

/// The longest chain of parents that is accepted. GO's is under 20.
const DEEPEST: u8 = 200;

/// The terms of the Gene Ontology, and their `is_a` and `part_of` parents within each aspect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(TermId, Term)>", into = "Vec<(TermId, Term)>")]
pub struct Ontology {
    terms: Vec<(TermId, Term)>,
    /// Of ids and alternative ids alike.
    positions: HashMap<TermId, u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Term {
    pub name: String,
    pub aspect: Option<Aspect>,
    pub parents: Vec<TermId>,
    pub alternative_ids: Vec<TermId>,
    pub is_obsolete: bool,
    pub replaced_by: Option<TermId>,
}

/// What an id stands for in one release of the ontology.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// It is a term in use.
    Current,
    /// It is an alternative id of this term.
    Merged(TermId),
    /// It is obsolete, and this term replaces it.
    Replaced(TermId),
    /// It is obsolete, and nothing replaces it.
    Obsolete,
    /// The ontology does not have it.
    Unknown,
}

impl Ontology {
    pub(crate) fn from_terms(mut terms: Vec<(TermId, Term)>) -> Result<Self, GoError> {
        if terms.is_empty() {
            return Err(GoError::NoTerms);
        }
        terms.sort_by_key(|(id, _)| *id);
        if let Some(twins) = terms.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(GoError::BadTerm { term: twins[0].0, problem: "is defined twice" });
        }
        let mut positions: HashMap<TermId, u32> =
            terms.iter().map(|(id, _)| *id).zip(0..).collect();
        for (position, (_, term)) in (0..).zip(&terms) {
            for &id in &term.alternative_ids {
                // Some releases also list a merged id as an obsolete term.
                let entry = positions.entry(id).or_insert(position);
                if terms[*entry as usize].1.is_obsolete {
                    *entry = position;
                }
            }
        }
        let mut ontology = Self { terms, positions };
        for position in 0..ontology.terms.len() {
            ontology.settle_parents(position)?;
        }
        let mut heights = vec![None; ontology.terms.len()];
        for position in 0..ontology.terms.len() {
            ontology.depth(position, &mut heights, &mut Vec::new())?;
        }
        Ok(ontology)
    }

    /// Names each parent by its own id, and drops those of another aspect.
    fn settle_parents(&mut self, position: usize) -> Result<(), GoError> {
        let mut parents = std::mem::take(&mut self.terms[position].1.parents);
        let (term, aspect) = (self.terms[position].0, self.terms[position].1.aspect);
        for parent in &mut parents {
            *parent =
                self.entry(*parent).ok_or(GoError::UndefinedParent { term, parent: *parent })?.0;
        }
        parents.retain(|&parent| self.aspect(parent) == aspect);
        parents.sort_unstable();
        parents.dedup();
        self.terms[position].1.parents = parents;
        Ok(())
    }

    fn depth(
        &self,
        position: usize,
        depths: &mut [Option<u8>],
        path: &mut Vec<usize>,
    ) -> Result<u8, GoError> {
        let (term, Term { parents, .. }) = &self.terms[position];
        let too_deep =
            || GoError::BadTerm { term: *term, problem: "is in a chain of more than 200 parents" };
        if let Some(depth) = depths[position] {
            return Ok(depth);
        } else if path.contains(&position) {
            return Err(GoError::Cycle(*term));
        } else if path.len() > usize::from(DEEPEST) {
            return Err(too_deep());
        }
        path.push(position);
        let mut depth = 0;
        for parent in parents {
            depth = depth.max(1 + self.depth(self.positions[parent] as usize, depths, path)?);
        }
        path.pop();
        depths[position] = Some(depth);
        if depth > DEEPEST { Err(too_deep()) } else { Ok(depth) }
    }

    fn entry(&self, term: TermId) -> Option<&(TermId, Term)> {
        Some(&self.terms[*self.positions.get(&term)? as usize])
    }

    /// The terms that are not obsolete, in ascending order.
    pub fn terms(&self) -> impl Iterator<Item = TermId> + '_ {
        self.terms.iter().filter(|(_, term)| !term.is_obsolete).map(|(id, _)| *id)
    }

    /// A term's name.
    pub fn name(&self, term: TermId) -> Option<&str> {
        Some(&self.entry(term)?.1.name)
    }

    /// A term's aspect.
    pub fn aspect(&self, term: TermId) -> Option<Aspect> {
        self.entry(term)?.1.aspect
    }

    /// The terms that this one is a kind or a part of.
    pub fn parents(&self, term: TermId) -> &[TermId] {
        self.entry(term).map_or(&[], |(_, term)| &term.parents)
    }

    /// The term itself and all above it, sorted, without the root.
    pub fn ancestors(&self, term: TermId) -> Vec<TermId> {
        let (mut found, mut seen, mut next) = (vec![term], HashSet::default(), 0);
        while let Some(&term) = found.get(next) {
            found.extend(self.parents(term).iter().filter(|&&parent| seen.insert(parent)));
            next += 1;
        }
        found.retain(|term| !term.is_root());
        found.sort_unstable();
        found
    }

    /// Gives each term, and each ancestor of one, the best score at or below it. The result is sorted
    /// by term and has no root.
    pub fn propagate_scores(&self, scores: &[(TermId, f32)]) -> Vec<(TermId, f32)> {
        let mut all = scores.to_vec();
        all.extend(self.inherited_scores(scores));
        all.retain(|(term, _)| !term.is_root());
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        all.dedup_by_key(|(term, _)| *term);
        all
    }

    /// Drops the terms that score no higher than one of their descendants, which implies them.
    pub fn prune_scores(&self, scores: &mut Vec<(TermId, f32)>) {
        let inherited = self.inherited_scores(scores);
        scores.retain(|(term, score)| inherited.get(term).is_none_or(|below| score > below));
    }

    /// For each ancestor of a scored term, the best score strictly below it.
    fn inherited_scores(&self, scores: &[(TermId, f32)]) -> HashMap<TermId, f32> {
        let (mut inherited, mut pending) = (HashMap::default(), scores.to_vec());
        // With the best first, a term is settled when it is first reached.
        pending.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        while let Some((term, score)) = pending.pop() {
            for &parent in self.parents(term) {
                inherited.entry(parent).or_insert_with(|| {
                    pending.push((parent, score));
                    score
                });
            }
        }
        inherited
    }

    /// What to do with an annotation to this id. A chain of replacements is followed to its end.
    pub fn resolve(&self, id: TermId) -> Resolution {
        let Some(mut entry) = self.entry(id) else { return Resolution::Unknown };
        for replacements in 0..DEEPEST {
            match (entry, entry.1.replaced_by.and_then(|next| self.entry(next))) {
                ((_, Term { is_obsolete: true, .. }), Some(next)) => entry = next,
                ((_, Term { is_obsolete: true, .. }), None) => break,
                ((term, _), _) if replacements > 0 => return Resolution::Replaced(*term),
                ((term, _), _) if *term != id => return Resolution::Merged(*term),
                _ => return Resolution::Current,
            }
        }
        Resolution::Obsolete
    }
}

impl TryFrom<Vec<(TermId, Term)>> for Ontology {
    type Error = GoError;

    fn try_from(terms: Vec<(TermId, Term)>) -> Result<Self, GoError> {
        Self::from_terms(terms)
    }
}

impl From<Ontology> for Vec<(TermId, Term)> {
    fn from(ontology: Ontology) -> Self {
        ontology.terms
    }
}
