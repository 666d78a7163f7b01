#![doc = include_str!("../README.md")]

mod assemble;
mod catalogue;
mod compare;
mod counter;
mod error;
mod graphlet;
mod induce;
mod orbits;
mod passes;
mod ranked;
mod rule;
mod sites;
mod tally;
mod workers;

pub use compare::{CorrelationMatrix, GdvSimilarity, NON_REDUNDANT_ORBITS};
pub use counter::{Counter, count, count_edges};
pub use error::OrbitError;
pub use graphlet::{Graphlet, Size};
pub use ndarray;
pub use orbits::{EdgeOrbits, NodeOrbits};
#[cfg(feature = "petgraph")]
pub use tara_graph::petgraph;
pub use tara_graph::{self, Graph, GraphBuilder, GraphError, NodeKey, ToGraph};
