//! Sources of walks.

mod biased;
mod corpus;
mod graph_walks;
mod sampler;

use tara_graph::Names;

pub use corpus::{Corpus, write_walks};
pub use graph_walks::GraphWalks;
pub use sampler::NeighbourSampler;

use crate::Random;
use crate::random::Purpose;

/// A numbered set of walks, each made on demand. Implement it to train on a new kind of walk.
///
/// ```
/// use walk_embed::{Random, SkipGram, Walks};
///
/// /// Drifts round a ring of 50 nodes.
/// struct Ring;
///
/// impl Walks for Ring {
///     fn node_count(&self) -> usize {
///         50
///     }
///
///     fn walk_count(&self) -> usize {
///         500
///     }
///
///     fn walk(&self, index: usize, random: &mut Random, nodes: &mut Vec<u32>) {
///         let mut node = index % 50;
///         for _ in 0..20 {
///             nodes.push(node as u32);
///             node = (node + 1 + random.below(2)) % 50;
///         }
///     }
/// }
///
/// let embedding = SkipGram::new().dimensions(16).window(2).train(&Ring)?;
/// assert!((20..=30).contains(&embedding.nearest(25, 1)[0].0));
/// # Ok::<(), walk_embed::EmbedError>(())
/// ```
pub trait Walks: Sync {
    /// The walks visit nodes in `0..node_count`.
    fn node_count(&self) -> usize;

    /// The number of walks.
    fn walk_count(&self) -> usize;

    /// Appends the nodes of one walk. They must depend on `index` and `random` alone, because a
    /// walk is made more than once.
    fn walk(&self, index: usize, random: &mut Random, nodes: &mut Vec<u32>);

    /// Makes several walks, exactly as [`Walks::walk`] would. A source can override this to take
    /// their steps in turns, so that the waits for memory overlap.
    fn walk_together(&self, walkers: &mut [Walker]) {
        for Walker { index, random, nodes } in walkers {
            self.walk(*index, random, nodes);
        }
    }

    /// The names that an embedding of these walks takes over.
    fn names(&self) -> Option<&Names> {
        None
    }

    /// A node's class. Its negative samples are drawn from its own class, as in metapath2vec++.
    fn class(&self, _node: u32) -> u32 {
        0
    }
}

/// The arguments of one walk, for [`Walks::walk_together`].
#[derive(Clone, Debug)]
pub struct Walker {
    /// Which walk to make.
    pub index: usize,
    /// Its random numbers.
    pub random: Random,
    /// Where its nodes are appended.
    pub nodes: Vec<u32>,
}

/// The most walks that are made together.
const TOGETHER: usize = 16;

/// Visits, in order, the walks that a seed gives.
pub(crate) fn for_each_walk(
    walks: &dyn Walks,
    seed: u64,
    mut indices: impl Iterator<Item = usize>,
    mut visit: impl FnMut(&[u32]),
) {
    let (mut walkers, mut buffers) = (Vec::new(), Vec::new());
    loop {
        walkers.extend(indices.by_ref().take(TOGETHER).map(|index| Walker {
            index,
            random: Random::new(seed, Purpose::Walk, index),
            nodes: buffers.pop().unwrap_or_default(),
        }));
        if walkers.is_empty() {
            return;
        }
        walks.walk_together(&mut walkers);
        for Walker { mut nodes, .. } in walkers.drain(..) {
            visit(&nodes);
            nodes.clear();
            buffers.push(nodes);
        }
    }
}
