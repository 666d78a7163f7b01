//! Which pairs of proteins count as functionally related, and which as unrelated.

use std::fmt;
use std::str::FromStr;

use go_enrich::{Filter, TermSets};
use pairclass::LabelledPairs;
use serde::{Deserialize, Serialize};

use crate::{Pair, Study, TaraError};

/// A ground truth with fewer related pairs is too small to learn from.
pub const FEWEST_RELATED: usize = 100;

/// A limit on the proteins, of both species together, that a term may annotate. It parses from a
/// number or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rarity {
    /// Every term counts.
    All,
    /// Terms on at most this many proteins count.
    AtMost(usize),
}

impl FromStr for Rarity {
    type Err = TaraError;

    fn from_str(text: &str) -> Result<Self, TaraError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "all" | "inf" => Ok(Self::All),
            number => match number.parse() {
                Ok(limit @ 2..) => Ok(Self::AtMost(limit)),
                _ => {
                    Err(TaraError::BadSetting("a rarity is `all` or a whole number from 2".into()))
                }
            },
        }
    }
}

impl fmt::Display for Rarity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => formatter.pad("all"),
            Self::AtMost(limit) => limit.fmt(formatter),
        }
    }
}

/// Two proteins are related if they share at least `k` direct terms within the rarity limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Relatedness {
    /// The fewest shared terms: 1 by default.
    pub k: usize,
    /// The terms that count: by default, those on at most 50 proteins.
    pub rarity: Rarity,
}

impl Default for Relatedness {
    fn default() -> Self {
        Self { k: 1, rarity: Rarity::AtMost(50) }
    }
}

impl Relatedness {
    /// A study's related pairs, sorted, in time linear in the pairs that share a term.
    pub fn pairs(&self, study: &Study) -> Vec<Pair> {
        let [left, right] = self.terms(study);
        let (carriers, mut pairs) = (right.by_term(), Vec::new());
        for protein in left.annotated() {
            let mut partners: Vec<u32> = left
                .of(protein)
                .iter()
                .filter_map(|term| carriers.get(term))
                .flatten()
                .copied()
                .collect();
            partners.sort_unstable();
            let shared = partners.chunk_by(|a, b| a == b).filter(|repeats| repeats.len() >= self.k);
            pairs.extend(shared.map(|repeats| (protein, repeats[0])));
        }
        pairs
    }

    /// Each species' terms within the rarity limit.
    pub(crate) fn terms(&self, study: &Study) -> [TermSets; 2] {
        let terms = study.terms();
        match self.rarity {
            Rarity::All => terms,
            Rarity::AtMost(limit) => TermSets::rare(terms.each_ref(), limit),
        }
    }
}

impl fmt::Display for Relatedness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "k = {}, rarity {}", self.k, self.rarity)
    }
}

/// What an aligner learns relatedness from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Supervision {
    /// The study's annotations.
    Terms(Relatedness),
    /// A list of related pairs. Any other pair of the proteins in it is unrelated.
    Pairs(Vec<Pair>),
}

pub(crate) struct GroundTruth {
    pub related: Vec<Pair>,
    /// The proteins among which unrelated pairs are drawn.
    candidates: [Vec<u32>; 2],
    /// Unrelated proteins share none of these.
    all_terms: [TermSets; 2],
}

impl GroundTruth {
    pub fn new(
        study: &Study,
        supervision: &Supervision,
        admits_unannotated: bool,
    ) -> Result<Self, TaraError> {
        let truth = match supervision {
            Supervision::Terms(relatedness) => {
                TaraError::require(relatedness.k > 0, "k must be 1 or more")?;
                let candidates = |terms: TermSets| match admits_unannotated {
                    true => (0..terms.protein_count() as u32).collect(),
                    false => terms.annotated().collect(),
                };
                Self {
                    related: relatedness.pairs(study),
                    candidates: study.terms().map(candidates),
                    all_terms: study.select(&Filter::everything()),
                }
            }
            Supervision::Pairs(pairs) => {
                pairs.iter().try_for_each(|&pair| study.check_pair(pair))?;
                TaraError::require(
                    pairs.len() >= FEWEST_RELATED,
                    &format!("a list of related pairs needs {FEWEST_RELATED} or more"),
                )?;
                let ends: (Vec<u32>, Vec<u32>) = pairs.iter().copied().unzip();
                Self {
                    related: sorted_set(pairs.clone()),
                    candidates: <[_; 2]>::from(ends).map(sorted_set),
                    all_terms: Default::default(),
                }
            }
        };
        match truth.related.len() {
            found @ ..FEWEST_RELATED => {
                Err(TaraError::TooFewRelated { found, needed: FEWEST_RELATED })
            }
            _ => Ok(truth),
        }
    }

    /// The related pairs, and as many unrelated ones.
    pub fn balanced_set(&self, seed: u64) -> Result<LabelledPairs, TaraError> {
        let ([left, right], [left_terms, right_terms]) = (&self.candidates, &self.all_terms);
        let is_unrelated = |pair @ (a, b): Pair| {
            left_terms.shared(a, right_terms, b) == 0 && self.related.binary_search(&pair).is_err()
        };
        Ok(LabelledPairs::balanced(&self.related, left, right, is_unrelated, seed)?)
    }
}

pub(crate) fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
