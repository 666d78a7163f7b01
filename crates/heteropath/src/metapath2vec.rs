use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use walk_embed::{EmbedError, Embedding, SkipGram};

use crate::{Metapath, MetapathError, MetapathWalks, TypedGraph};

/// Embeds a typed graph with metapath2vec++ and the default settings of [`Metapath2Vec`].
pub fn metapath2vec(
    graph: &TypedGraph,
    metapaths: impl IntoIterator<Item = Metapath>,
) -> Result<Embedding, MetapathError> {
    Metapath2Vec::new(metapaths).embed(graph)
}

/// Where negative samples come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Negatives {
    /// From the type of the node that is predicted: metapath2vec++.
    #[default]
    SameType,
    /// From all nodes: plain metapath2vec.
    AnyType,
}

/// The settings of metapath2vec. The walks of all its metapaths train one embedding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metapath2Vec {
    metapaths: Vec<Metapath>,
    walk_length: usize,
    walks_per_node: usize,
    negatives: Negatives,
    skip_gram: SkipGram,
}

impl Metapath2Vec {
    /// metapath2vec++, with node2vec's usual settings.
    pub fn new(metapaths: impl IntoIterator<Item = Metapath>) -> Self {
        Self {
            metapaths: metapaths.into_iter().collect(),
            walk_length: 80,
            walks_per_node: 10,
            negatives: Negatives::default(),
            skip_gram: SkipGram::new(),
        }
    }

    /// The nodes that the repeated metapath should come close to: 80 by default.
    pub fn walk_length(self, walk_length: usize) -> Self {
        Self { walk_length, ..self }
    }

    /// The walks of each metapath from each node of its first type: 10 by default.
    pub fn walks_per_node(self, walks_per_node: usize) -> Self {
        Self { walks_per_node, ..self }
    }

    /// Chooses between metapath2vec++, the default, and metapath2vec.
    pub fn negatives(self, negatives: Negatives) -> Self {
        Self { negatives, ..self }
    }

    /// The settings of the training, which hold the dimensions and the seed.
    pub fn skip_gram(self, skip_gram: SkipGram) -> Self {
        Self { skip_gram, ..self }
    }

    /// The walks alone, to write out or to keep.
    pub fn walks<'a>(&self, graph: &'a TypedGraph) -> Result<MetapathWalks<'a>, MetapathError> {
        EmbedError::check_walks(self.walk_length, self.walks_per_node)?;
        MetapathWalks::new(
            graph,
            &self.metapaths,
            self.walk_length,
            self.walks_per_node,
            self.negatives,
        )
    }

    /// Walks and trains, on the current rayon pool.
    pub fn embed(&self, graph: &TypedGraph) -> Result<Embedding, MetapathError> {
        Ok(self.skip_gram.train(&self.walks(graph)?)?)
    }

    /// The same, with the callback of [`SkipGram::train_with_progress`].
    pub fn embed_with_progress(
        &self,
        graph: &TypedGraph,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Embedding, MetapathError> {
        Ok(self.skip_gram.train_with_progress(&self.walks(graph)?, progress)?)
    }
}
