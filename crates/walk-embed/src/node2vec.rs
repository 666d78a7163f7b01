use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tara_graph::ToGraph;

use crate::{EmbedError, Embedding, GraphWalks, SkipGram};

/// Embeds a graph with the default settings of [`Node2Vec`].
pub fn node2vec(graph: impl ToGraph) -> Result<Embedding, EmbedError> {
    Node2Vec::new().embed(graph)
}

/// The settings of node2vec (Grover and Leskovec, KDD 2016): biased random walks, then [`SkipGram`].
///
/// Walks follow the edges' weights, if the graph has any. Time is linear in the nodes, and memory
/// in the nodes and edges.
///
/// ```
/// use walk_embed::{Node2Vec, SkipGram, tara_graph::random};
///
/// let graph = random::communities(60, 3, 400, 0.05, 1)?;
/// let settings = Node2Vec::new().p(0.5).q(2.0).skip_gram(SkipGram::new().dimensions(32).window(5));
/// let embedding = settings.embed(&graph)?;
/// assert!(embedding.nearest(0, 5).iter().all(|(node, _)| node % 3 == 0));
/// # Ok::<(), walk_embed::EmbedError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Node2Vec {
    walk_length: usize,
    walks_per_node: usize,
    p: f64,
    q: f64,
    skip_gram: SkipGram,
}

impl Default for Node2Vec {
    fn default() -> Self {
        Self { walk_length: 80, walks_per_node: 10, p: 1.0, q: 1.0, skip_gram: SkipGram::new() }
    }
}

impl Node2Vec {
    /// The settings of the node2vec paper.
    pub fn new() -> Self {
        Self::default()
    }

    /// The nodes in a walk, its start included: 80 by default, at most a million.
    pub fn walk_length(self, walk_length: usize) -> Self {
        Self { walk_length, ..self }
    }

    /// The walks that start at each node: 10 by default, at most a million.
    pub fn walks_per_node(self, walks_per_node: usize) -> Self {
        Self { walks_per_node, ..self }
    }

    /// The return parameter: a step straight back is weighted by 1/p. The default is 1.
    pub fn p(self, p: f64) -> Self {
        Self { p, ..self }
    }

    /// The in-out parameter: a step away from the previous node is weighted by 1/q. The default is 1.
    pub fn q(self, q: f64) -> Self {
        Self { q, ..self }
    }

    /// The settings of the training, which hold the dimensions and the seed.
    pub fn skip_gram(self, skip_gram: SkipGram) -> Self {
        Self { skip_gram, ..self }
    }

    /// The walks alone, to write out or to keep.
    pub fn walks<'a>(&self, graph: &'a impl ToGraph) -> Result<GraphWalks<'a>, EmbedError> {
        EmbedError::check_walks(self.walk_length, self.walks_per_node)?;
        EmbedError::check("p", self.p, 1e-9..=1e9)?;
        EmbedError::check("q", self.q, 1e-9..=1e9)?;
        Ok(GraphWalks::new(
            graph.to_graph()?,
            self.walk_length,
            self.walks_per_node,
            self.p,
            self.q,
        ))
    }

    /// Walks and trains, on the current rayon pool.
    pub fn embed(&self, graph: impl ToGraph) -> Result<Embedding, EmbedError> {
        self.skip_gram.train(&self.walks(&graph)?)
    }

    /// The same, with the callback of [`SkipGram::train_with_progress`].
    pub fn embed_with_progress(
        &self,
        graph: impl ToGraph,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Embedding, EmbedError> {
        self.skip_gram.train_with_progress(&self.walks(&graph)?, progress)
    }
}
