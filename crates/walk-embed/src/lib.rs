#![doc = include_str!("../README.md")]

mod alias;
mod embedding;
mod error;
mod formats;
mod node2vec;
mod random;
mod skip_gram;
mod walks;

pub use embedding::Embedding;
pub use error::EmbedError;
pub use ndarray;
pub use node2vec::{Node2Vec, node2vec};
pub use random::Random;
pub use skip_gram::SkipGram;
#[cfg(feature = "petgraph")]
pub use tara_graph::petgraph;
pub use tara_graph::{self, Graph, GraphBuilder, GraphError, Names, NodeKey, ToGraph};
pub use walks::{Corpus, GraphWalks, NeighbourSampler, Walker, Walks, write_walks};
