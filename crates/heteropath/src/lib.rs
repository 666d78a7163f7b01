#![doc = include_str!("../README.md")]

mod error;
mod metapath;
mod metapath2vec;
mod typed_graph;
mod walks;

pub use error::MetapathError;
pub use metapath::Metapath;
pub use metapath2vec::{Metapath2Vec, Negatives, metapath2vec};
pub use typed_graph::TypedGraph;
#[cfg(feature = "petgraph")]
pub use walk_embed::petgraph;
pub use walk_embed::{
    self, EmbedError, Embedding, Graph, GraphBuilder, GraphError, SkipGram, ToGraph,
};
pub use walks::MetapathWalks;
