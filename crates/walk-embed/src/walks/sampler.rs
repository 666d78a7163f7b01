use crate::Random;
use crate::alias::{self, AliasSlot};
use std::ops::Range;

/// Draws from consecutive lists of arcs, such as each node's edges, in proportion to their weights.
///
/// A draw takes constant time. Weighted lists cost 8 bytes an arc, and unweighted ones nothing.
#[derive(Clone, Debug, Default)]
pub struct NeighbourSampler {
    slots: Vec<AliasSlot>,
    /// Whether the list that starts at an arc weighs nothing.
    weightless: Vec<bool>,
}

impl NeighbourSampler {
    /// A sampler that draws uniformly, until lists are added.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the weights of the next list. Either every list is added, in order, or none.
    pub fn push_list(&mut self, weights: &[f32]) {
        let (start, weightless) = (self.slots.len(), !weights.iter().any(|&weight| weight > 0.0));
        self.slots.resize(start + weights.len(), AliasSlot::default());
        self.weightless.resize(self.slots.len(), weightless);
        if !weightless {
            alias::fill(&mut self.slots[start..], weights);
        }
    }

    /// One of a list's arcs, unless it has none with any weight.
    #[inline(always)]
    pub fn draw(&self, list: Range<usize>, random: &mut Random) -> Option<usize> {
        if list.is_empty() {
            return None;
        }
        let Some(table) = self.slots.get(list.clone()) else {
            return Some(list.start + random.below(list.len()));
        };
        (!self.weightless[list.start]).then(|| list.start + alias::draw(table, random))
    }
}
