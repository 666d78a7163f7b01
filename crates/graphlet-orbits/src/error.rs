use tara_graph::GraphError;

/// Why orbits could not be counted or compared.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum OrbitError {
    /// The input could not be read as a graph.
    #[error(transparent)]
    Graph(#[from] GraphError),
    /// A count does not fit in 64 bits.
    #[error(
        "orbit counts overflow 64 bits (the largest degree is {max_degree}): count smaller graphlets"
    )]
    Overflow {
        /// The largest degree in the graph.
        max_degree: usize,
    },
    /// The progress callback asked to stop.
    #[error("counting was cancelled")]
    Cancelled,
    /// There are no graphlets of this size.
    #[error("graphlets have 3, 4 or 5 nodes, not {0}")]
    BadSize(usize),
    /// A table or vector does not have the shape that its orbits call for.
    #[error("expected counts of {expected} orbits, but found {found}")]
    WrongOrbitCount {
        /// The number needed.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// Stored edge orbits do not have one row for each edge, in ascending order.
    #[error("the rows of counts do not match a sorted list of edges")]
    BadEdgeList,
}
