//! Seeded random graphs, for trials, tests and benchmarks. Each takes time linear in its edges.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Graph, GraphError};

/// Draws `edges` pairs of nodes uniformly. Loops and repeats among them are dropped.
pub fn uniform(nodes: u32, edges: usize, seed: u64) -> Result<Graph, GraphError> {
    communities(nodes, 1, edges, 0.0, seed)
}

/// Draws `edges` pairs of nodes. With probability `mixing` a pair is uniform, and otherwise both
/// ends are from one community. Node `i` belongs to community `i % communities`.
pub fn communities(
    nodes: u32,
    communities: u32,
    edges: usize,
    mixing: f64,
    seed: u64,
) -> Result<Graph, GraphError> {
    Graph::check_size(edges)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let pairs = (0..if nodes == 0 { 0 } else { edges }).map(|_| {
        let a = rng.random_range(0..nodes);
        let stride = if rng.random::<f64>() < mixing { 1 } else { communities.max(1) };
        let first = a % stride;
        (a, first + stride * rng.random_range(0..(nodes - first).div_ceil(stride)))
    });
    Graph::from_edges(nodes as usize, pairs)
}

/// Grows a graph in which each new node draws `links` older ones in proportion to their degrees
/// (Barabási and Albert's model).
pub fn preferential(nodes: u32, links: usize, seed: u64) -> Result<Graph, GraphError> {
    Graph::check_size(links.saturating_mul(nodes as usize))?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut ends = vec![0];
    let mut edges = Vec::new();
    for node in 1..nodes {
        let older_ends = ends.len();
        for _ in 0..links.min(node as usize) {
            let older = ends[rng.random_range(0..older_ends)];
            edges.push((node, older));
            ends.extend([node, older]);
        }
    }
    Graph::from_edges(nodes as usize, edges)
}
