use std::ops::Index;

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};
use tara_graph::NodeKey;

use crate::{OrbitError, Size};

/// Each node's orbit counts, its graphlet degree vector, in ORCA's numbering.
///
/// `orbits[node]` is the node's counts, and takes a number or a petgraph `NodeIndex`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Array2<u64>", into = "Array2<u64>")]
pub struct NodeOrbits {
    counts: Array2<u64>,
    size: Size,
}

impl NodeOrbits {
    pub(crate) fn new(counts: Array2<u64>, size: Size) -> Self {
        Self { counts, size }
    }

    /// The size of the largest graphlets counted.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.counts.nrows()
    }

    /// A node's counts, if there is such a node.
    pub fn get(&self, node: impl NodeKey) -> Option<&[u64]> {
        row(&self.counts, node.row())
    }

    /// The counts of each node in turn.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        (0..self.node_count()).map(|node| &self[node])
    }

    /// All counts, as nodes by orbits.
    pub fn matrix(&self) -> ArrayView2<'_, u64> {
        self.counts.view()
    }

    /// How often each of [`Size::graphlets`] is induced in the whole graph.
    ///
    /// ```
    /// use graphlet_orbits::{Graph, Size};
    ///
    /// let paw = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3), (3, 1)])?;
    /// let edges_paths_triangles = graphlet_orbits::count(&paw, Size::Three)?.graphlet_totals();
    /// assert_eq!(edges_paths_triangles, [4, 2, 1]);
    /// # Ok::<(), graphlet_orbits::OrbitError>(())
    /// ```
    pub fn graphlet_totals(&self) -> Vec<u128> {
        let total = |orbits: &[usize]| {
            let touches: u128 = self.counts.column(orbits[0]).iter().map(|&n| u128::from(n)).sum();
            touches / orbits.iter().filter(|&&orbit| orbit == orbits[0]).count() as u128
        };
        self.size.graphlets().iter().map(|graphlet| total(graphlet.node_orbits())).collect()
    }
}

impl<K: NodeKey> Index<K> for NodeOrbits {
    type Output = [u64];

    fn index(&self, node: K) -> &[u64] {
        self.get(node).expect("the node is in the graph")
    }
}

/// Takes counts made earlier, in 4, 15 or 73 columns.
impl TryFrom<Array2<u64>> for NodeOrbits {
    type Error = OrbitError;

    fn try_from(counts: Array2<u64>) -> Result<Self, OrbitError> {
        let size = size_with(counts.ncols(), Size::node_orbits)?;
        Ok(Self::new(counts.as_standard_layout().into_owned(), size))
    }
}

impl From<NodeOrbits> for Array2<u64> {
    fn from(orbits: NodeOrbits) -> Self {
        orbits.counts
    }
}

/// Each edge's orbit counts, in ORCA's numbering.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredEdgeOrbits", into = "StoredEdgeOrbits")]
pub struct EdgeOrbits {
    edges: Vec<(u32, u32)>,
    counts: Array2<u64>,
    size: Size,
}

impl EdgeOrbits {
    pub(crate) fn new(edges: Vec<(u32, u32)>, counts: Array2<u64>, size: Size) -> Self {
        Self { edges, counts, size }
    }

    /// The size of the largest graphlets counted.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The counts of the edge between two nodes, if they are adjacent.
    pub fn get<K: NodeKey>(&self, a: K, b: K) -> Option<&[u64]> {
        let ends = (a.row().min(b.row()), a.row().max(b.row()));
        let edge = self.edges.binary_search_by_key(&ends, |&(a, b)| (a as usize, b as usize));
        row(&self.counts, edge.ok()?)
    }

    /// Each edge, as `(smaller, larger)` and in ascending order, with its counts.
    pub fn rows(&self) -> impl Iterator<Item = ((u32, u32), &[u64])> {
        self.edges.iter().copied().zip((0..).map_while(|edge| row(&self.counts, edge)))
    }

    /// All counts, as edges by orbits, in the order of [`EdgeOrbits::rows`].
    pub fn matrix(&self) -> ArrayView2<'_, u64> {
        self.counts.view()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredEdgeOrbits {
    edges: Vec<(u32, u32)>,
    counts: Array2<u64>,
}

impl From<EdgeOrbits> for StoredEdgeOrbits {
    fn from(EdgeOrbits { edges, counts, .. }: EdgeOrbits) -> Self {
        Self { edges, counts }
    }
}

impl TryFrom<StoredEdgeOrbits> for EdgeOrbits {
    type Error = OrbitError;

    fn try_from(StoredEdgeOrbits { edges, counts }: StoredEdgeOrbits) -> Result<Self, OrbitError> {
        let size = size_with(counts.ncols(), Size::edge_orbits)?;
        let is_sorted = edges.is_sorted_by(|a, b| a < b) && edges.iter().all(|(a, b)| a < b);
        if !is_sorted || edges.len() != counts.nrows() {
            return Err(OrbitError::BadEdgeList);
        }
        Ok(Self::new(edges, counts, size))
    }
}

fn row(counts: &Array2<u64>, row: usize) -> Option<&[u64]> {
    counts.as_slice()?.chunks_exact(counts.ncols()).nth(row)
}

fn size_with(found: usize, orbits: fn(Size) -> usize) -> Result<Size, OrbitError> {
    let size =
        [Size::Three, Size::Four, Size::Five].into_iter().find(|&size| orbits(size) == found);
    size.ok_or(OrbitError::WrongOrbitCount { expected: orbits(Size::Five), found })
}
