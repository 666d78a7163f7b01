//! The searches of the graph that find what the formulas need.

mod apexes;
mod bits;
mod cliques;
mod cycles;
mod facts;
mod rims;
mod triangles;
mod wedges;

pub(crate) use facts::Facts;
pub(crate) use wedges::WedgePass;
