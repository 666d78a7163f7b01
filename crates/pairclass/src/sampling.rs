use foldhash::HashSet;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::{ClassifyError, Pair};

/// A seed of its own for each task, which `path` names by a few numbers.
pub fn derive_seed(seed: u64, path: &[u64]) -> u64 {
    let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
    path.iter().fold(mix(seed), |seed, &step| mix(seed ^ step))
}

/// Draws `count` different pairs uniformly from those of `left × right` that are eligible, or all of
/// them if there are no more. They come sorted. The items of each list must differ.
pub fn sample_pairs(
    left: &[u32],
    right: &[u32],
    count: usize,
    is_eligible: impl Fn(Pair) -> bool,
    seed: u64,
) -> Vec<Pair> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut chosen = HashSet::default();
    // After this many draws, looking at every pair is no slower than going on.
    let mut draws = 0..left.len() * right.len() / 2;
    while chosen.len() < count && draws.next().is_some() {
        let pair = (left[rng.random_range(0..left.len())], right[rng.random_range(0..right.len())]);
        if is_eligible(pair) {
            chosen.insert(pair);
        }
    }
    let mut pairs: Vec<Pair> = if chosen.len() == count {
        chosen.into_iter().collect()
    } else {
        let all = left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b)));
        all.filter(|&pair| is_eligible(pair)).sample(&mut rng, count.min(left.len() * right.len()))
    };
    pairs.sort_unstable();
    pairs
}

/// Sorted pairs, each with a label.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Pair, bool)>", into = "Vec<(Pair, bool)>")]
pub struct LabelledPairs {
    pairs: Vec<Pair>,
    labels: Vec<bool>,
}

impl LabelledPairs {
    /// Labels the first list positive and the second negative.
    pub fn new(positives: &[Pair], negatives: &[Pair]) -> Self {
        let labelled = |label| move |&pair| (pair, label);
        positives
            .iter()
            .map(labelled(true))
            .chain(negatives.iter().map(labelled(false)))
            .collect::<Vec<_>>()
            .into()
    }

    /// All the positive pairs, and as many negative ones from [`sample_pairs`].
    pub fn balanced(
        positives: &[Pair],
        left: &[u32],
        right: &[u32],
        is_negative: impl Fn(Pair) -> bool,
        seed: u64,
    ) -> Result<Self, ClassifyError> {
        let negatives = sample_pairs(left, right, positives.len(), is_negative, seed);
        if negatives.len() < positives.len() {
            return Err(ClassifyError::TooFewPairs {
                wanted: positives.len(),
                available: negatives.len(),
            });
        }
        Ok(Self::new(positives, &negatives))
    }

    /// A random training part, with this share of each class, and the rest to test on. Each part
    /// gets at least one pair of each class.
    pub fn split(&self, training_share: f64, seed: u64) -> Result<(Self, Self), ClassifyError> {
        if !(training_share > 0.0 && training_share < 1.0) {
            return Err(ClassifyError::BadSetting("the training share must be between 0 and 1"));
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let positives = self.labels.iter().filter(|&&label| label).count();
        let mut draws = [Vec::new(), Vec::new()];
        for (is_tested, size) in draws.iter_mut().zip([self.labels.len() - positives, positives]) {
            if size < 2 {
                return Err(ClassifyError::OneClass);
            }
            let trained = ((size as f64 * training_share).round() as usize).clamp(1, size - 1);
            *is_tested = (0..size).map(|at| at >= trained).collect();
            is_tested.shuffle(&mut rng);
        }
        let (mut parts, mut seen) = ([Self::default(), Self::default()], [0, 0]);
        for (&pair, &label) in self.pairs.iter().zip(&self.labels) {
            let class = usize::from(label);
            let part = &mut parts[usize::from(draws[class][seen[class]])];
            seen[class] += 1;
            part.pairs.push(pair);
            part.labels.push(label);
        }
        Ok(parts.into())
    }

    /// The pairs, in ascending order.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The label of each pair.
    pub fn labels(&self) -> &[bool] {
        &self.labels
    }
}

impl From<Vec<(Pair, bool)>> for LabelledPairs {
    fn from(mut labelled: Vec<(Pair, bool)>) -> Self {
        labelled.sort();
        let (pairs, labels) = labelled.into_iter().unzip();
        Self { pairs, labels }
    }
}

impl From<LabelledPairs> for Vec<(Pair, bool)> {
    fn from(labelled: LabelledPairs) -> Self {
        labelled.pairs.into_iter().zip(labelled.labels).collect()
    }
}
