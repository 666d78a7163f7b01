use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Graph, GraphError};

/// Collects named nodes and edges, and numbers the nodes by sorted name.
#[derive(Clone, Debug, Default)]
pub struct GraphBuilder {
    arrival_order: HashMap<String, u32>,
    edges: Vec<(u32, u32, f32)>,
    weighted: bool,
}

/// The edges that a simple graph has no place for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dropped {
    /// Edges from a node to itself. The node stays.
    pub loops: usize,
    /// Edges that had been given before, in either direction.
    pub repeats: usize,
}

impl GraphBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, which may stay without edges.
    pub fn add_node(&mut self, name: &str) {
        self.intern(name);
    }

    /// Adds an edge and its ends. If other edges have weights, this one weighs 1.
    pub fn add_edge(&mut self, a: &str, b: &str) {
        self.push(a, b, 1.0);
    }

    /// Adds an edge with a finite weight of zero or more, which makes the graph weighted.
    pub fn add_weighted_edge(&mut self, a: &str, b: &str, weight: f32) -> Result<(), GraphError> {
        Graph::check_weight(weight)?;
        self.weighted = true;
        self.push(a, b, weight);
        Ok(())
    }

    /// The graph, and the edges that were left out of it.
    pub fn build(self) -> Result<(Graph, Dropped), GraphError> {
        let mut names: Vec<(String, u32)> = self.arrival_order.into_iter().collect();
        names.sort_unstable();
        let mut node_of = vec![0; names.len()];
        for (node, (_, arrival)) in (0..).zip(&names) {
            node_of[*arrival as usize] = node;
        }

        let given = self.edges.len();
        let loops = self.edges.iter().filter(|(a, b, _)| a == b).count();
        let renumber = |(a, b, weight)| (node_of[a as usize], node_of[b as usize], weight);
        let graph = Graph::from_weighted_edges(names.len(), self.edges.into_iter().map(renumber))?
            .with_names(names.into_iter().map(|(name, _)| name))?;
        let dropped = Dropped { loops, repeats: given - loops - graph.edge_count() };
        Ok((if self.weighted { graph } else { graph.without_weights() }, dropped))
    }

    fn push(&mut self, a: &str, b: &str, weight: f32) {
        let edge = (self.intern(a), self.intern(b), weight);
        self.edges.push(edge);
    }

    fn intern(&mut self, name: &str) -> u32 {
        if let Some(&arrival) = self.arrival_order.get(name) {
            return arrival;
        }
        let arrival = self.arrival_order.len() as u32;
        self.arrival_order.insert(name.to_owned(), arrival);
        arrival
    }
}
