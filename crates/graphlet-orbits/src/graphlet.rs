use serde::{Deserialize, Serialize};

use crate::OrbitError;
use crate::catalogue::GRAPHLETS;
use crate::rule::Rule;

/// The number of nodes in the largest graphlets to count. Smaller ones are always included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub enum Size {
    /// 3 graphlets, 4 node orbits and 2 edge orbits.
    Three = 3,
    /// 9 graphlets, 15 node orbits and 12 edge orbits.
    Four = 4,
    /// 30 graphlets, 73 node orbits and 68 edge orbits.
    #[default]
    Five = 5,
}

impl Size {
    /// The graphlets of up to this size, from G0, in Pržulj's numbering.
    pub fn graphlets(self) -> &'static [Graphlet] {
        static ALL: [Graphlet; 30] = GRAPHLETS;
        &ALL[..ALL.partition_point(|graphlet| graphlet.node_count() <= self as usize)]
    }

    /// The number of node orbits.
    pub const fn node_orbits(self) -> usize {
        [4, 15, 73][self as usize - 3]
    }

    /// The number of edge orbits.
    pub const fn edge_orbits(self) -> usize {
        [2, 12, 68][self as usize - 3]
    }
}

impl TryFrom<usize> for Size {
    type Error = OrbitError;

    fn try_from(nodes: usize) -> Result<Self, OrbitError> {
        match nodes {
            3 => Ok(Self::Three),
            4 => Ok(Self::Four),
            5 => Ok(Self::Five),
            _ => Err(OrbitError::BadSize(nodes)),
        }
    }
}

impl From<Size> for usize {
    fn from(size: Size) -> Self {
        size as usize
    }
}

/// A connected graph of two to five nodes, with the orbits of its nodes and edges.
///
/// ```
/// let paw = &graphlet_orbits::Size::Four.graphlets()[6];
/// assert_eq!((paw.name(), paw.node_orbits()), ("paw", &[9, 11, 10, 10][..]));
/// assert_eq!(paw.edge_orbit(0, 1), Some(6));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Graphlet {
    pub(crate) name: &'static str,
    pub(crate) edges: &'static str,
    pub(crate) orbits: &'static [usize],
    pub(crate) rules: &'static [Rule],
}

impl Graphlet {
    /// A short descriptive name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.orbits.len()
    }

    /// The edges, between nodes numbered from 0.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        node_pairs(self.edges)
    }

    /// The orbit of each node.
    pub fn node_orbits(&self) -> &'static [usize] {
        self.orbits
    }

    /// The orbit of the edge between two nodes. The one edge of G0 has none.
    pub fn edge_orbit(&self, a: usize, b: usize) -> Option<usize> {
        self.edges().find(|&edge| edge == (a, b) || edge == (b, a))?;
        // Up to five nodes, the orbits of an edge's ends tell it from the graphlet's other edges.
        let end_orbits = |(a, b): (usize, usize)| {
            (self.orbits[a].min(self.orbits[b]), self.orbits[a].max(self.orbits[b]))
        };
        let rule = self.rules.iter().find(|rule| end_orbits(rule.ends) == end_orbits((a, b)))?;
        rule.edge_column.checked_sub(1)
    }

    /// For each node, its neighbours as bits.
    pub(crate) fn adjacency(&self) -> [u8; 5] {
        adjacency(self.edges)
    }
}

/// Reads `"ab"` as `(0, 1)`.
pub(crate) const fn node_pair(letters: &str) -> (usize, usize) {
    let letters = letters.as_bytes();
    ((letters[0] - b'a') as usize, (letters[1] - b'a') as usize)
}

fn node_pairs(text: &'static str) -> impl Iterator<Item = (usize, usize)> {
    text.split_ascii_whitespace().map(node_pair)
}

/// For each node, the nodes that `pairs` pair it with, as bits.
pub(crate) fn adjacency(pairs: &'static str) -> [u8; 5] {
    let mut rows = [0; 5];
    for (a, b) in node_pairs(pairs) {
        rows[a] |= 1 << b;
        rows[b] |= 1 << a;
    }
    rows
}
