use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{GoError, Hypergeometric, TermId, TermSets};

const SIGNIFICANCE: f64 = 0.05;

/// A term predicted for a protein.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Transferred {
    /// 0 for the first species and 1 for the second.
    pub species: usize,
    /// The protein.
    pub protein: u32,
    /// The term.
    pub term: TermId,
}

/// How good some predictions are, pooled over all proteins and terms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransferScore {
    /// The share of the predictions that are true, if there are any.
    pub precision: Option<f64>,
    /// The share of both species' usable annotations that are predicted.
    pub recall: f64,
}

/// Function prediction from an alignment (Meng, Striegel and Milenković, 2016), as TARA's paper has it.
///
/// Each aligned protein in turn has its terms hidden. It is given a partner's term if the rest of
/// the alignment joins two proteins with that term more often than chance would, at p < 0.05. This
/// takes time linear in the aligned pairs and their terms.
///
/// ```
/// use go_enrich::{TermId, TermSets, Transfer};
///
/// // Three of ten proteins a side have term 1.
/// let terms: TermSets = (0..10).map(|protein| vec![TermId(if protein < 3 { 1 } else { 2 })]).collect();
/// let transfer = Transfer::new([&terms, &terms], 1);
/// assert_eq!(transfer.predict(&[(0, 0), (1, 1), (2, 2)])?.len(), 6);
/// assert_eq!(transfer.predict(&[(0, 0), (1, 1)])?.len(), 0);
/// # Ok::<(), go_enrich::GoError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transfer {
    usable: [TermSets; 2],
    annotated: [u64; 2],
    carriers: HashMap<TermId, [u64; 2]>,
    fewest_terms: usize,
}

impl Transfer {
    /// A term is usable if two proteins of each species have it. Only proteins with `fewest_terms`
    /// usable terms get predictions.
    pub fn new(species: [&TermSets; 2], fewest_terms: usize) -> Self {
        let mut carriers: HashMap<TermId, [u64; 2]> = HashMap::default();
        for (side, sets) in species.into_iter().enumerate() {
            sets.iter().flatten().for_each(|&term| carriers.entry(term).or_default()[side] += 1);
        }
        carriers.retain(|_, counts| counts.iter().all(|&count| count >= 2));
        let usable = species.map(|sets| sets.retain(|term| carriers.contains_key(&term)));
        let annotated = usable.each_ref().map(|sets| sets.annotated().count() as u64);
        Self { usable, annotated, carriers, fewest_terms }
    }

    /// The sorted predictions from pairs of a first-species and a second-species protein.
    pub fn predict(&self, alignment: &[(u32, u32)]) -> Result<Vec<Transferred>, GoError> {
        let is_usable =
            |pair: &[u32; 2]| (0..2).all(|side| !self.usable[side].of(pair[side]).is_empty());
        let mut pairs: Vec<[u32; 2]> =
            alignment.iter().map(|&pair| pair.into()).filter(is_usable).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut agreeing: HashMap<TermId, u64> = HashMap::default();
        for &[a, b] in &pairs {
            for &term in self.usable[0].of(a).iter().filter(|&&term| self.usable[1].has(b, term)) {
                *agreeing.entry(term).or_default() += 1;
            }
        }

        let mut predictions = Vec::new();
        for (species, other) in [(0, 1), (1, 0)] {
            pairs.sort_unstable_by_key(|pair| pair[species]);
            for own_pairs in pairs.chunk_by(|a, b| a[species] == b[species]) {
                let protein = own_pairs[0][species];
                if self.usable[species].of(protein).len() < self.fewest_terms {
                    continue;
                }
                let mut offered: Vec<TermId> = own_pairs
                    .iter()
                    .flat_map(|pair| self.usable[other].of(pair[other]))
                    .copied()
                    .collect();
                offered.sort_unstable();
                for offers in offered.chunk_by(|a, b| a == b) {
                    // The hidden protein and its pairs leave all four counts.
                    let (term, carriers) = (offers[0], self.carriers[&offers[0]]);
                    let had_it = u64::from(self.usable[species].has(protein, term));
                    let observed = agreeing.get(&term).unwrap_or(&0) - had_it * offers.len() as u64;
                    let chance = Hypergeometric::new(
                        (self.annotated[species] - 1) * self.annotated[other],
                        (carriers[species] - had_it) * carriers[other],
                        (pairs.len() - own_pairs.len()) as u64,
                    )?;
                    if chance.at_least(observed) < SIGNIFICANCE {
                        predictions.push(Transferred { species, protein, term });
                    }
                }
            }
        }
        Ok(predictions)
    }

    /// The precision and recall of distinct predictions.
    pub fn score(&self, predictions: &[Transferred]) -> TransferScore {
        let is_true = |found: &&Transferred| {
            self.usable.get(found.species).is_some_and(|sets| sets.has(found.protein, found.term))
        };
        let right = predictions.iter().filter(is_true).count() as f64;
        TransferScore {
            precision: (!predictions.is_empty()).then(|| right / predictions.len() as f64),
            recall: right / self.carriers.values().flatten().sum::<u64>().max(1) as f64,
        }
    }
}
