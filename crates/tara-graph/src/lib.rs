#![doc = include_str!("../README.md")]

mod builder;
mod convert;
mod error;
mod graph;
mod names;
pub mod random;

pub use builder::{Dropped, GraphBuilder};
pub use convert::{NodeKey, ToGraph};
pub use error::GraphError;
pub use graph::Graph;
pub use names::Names;
#[cfg(feature = "petgraph")]
pub use petgraph;
