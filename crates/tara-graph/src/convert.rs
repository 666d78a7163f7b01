use std::borrow::Cow;

use crate::{Graph, GraphError};

/// Input that an algorithm can read as a [`Graph`]: a reference to one, or to any petgraph graph.
///
/// A petgraph graph keeps its node indices, and a hole in a `StableGraph` becomes an isolated
/// node. Its edge data is ignored: [`Graph::from_weighted_petgraph`] turns that into weights.
pub trait ToGraph {
    /// Borrows the graph, or builds it.
    fn to_graph(&self) -> Result<Cow<'_, Graph>, GraphError>;
}

impl ToGraph for &Graph {
    fn to_graph(&self) -> Result<Cow<'_, Graph>, GraphError> {
        Ok(Cow::Borrowed(self))
    }
}

/// A way to point at a node in a result: its number, or petgraph's `NodeIndex`.
pub trait NodeKey: Copy {
    /// The node's row.
    fn row(self) -> usize;
}

impl NodeKey for usize {
    fn row(self) -> usize {
        self
    }
}

impl NodeKey for u32 {
    fn row(self) -> usize {
        self as usize
    }
}

/// The type of a bare literal. A negative number is past every row.
impl NodeKey for i32 {
    fn row(self) -> usize {
        usize::try_from(self).unwrap_or(usize::MAX)
    }
}

#[cfg(feature = "petgraph")]
mod from_petgraph {
    use petgraph::graph::{IndexType, NodeIndex};
    use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeIndexable};

    use super::{Cow, Graph, GraphError, NodeKey, ToGraph};

    impl Graph {
        /// Copies a petgraph graph, with a weight computed from each edge's data.
        ///
        /// ```
        /// use tara_graph::{Graph, petgraph::graph::UnGraph};
        ///
        /// let scored = UnGraph::<(), f64>::from_edges([(0, 1, 0.9), (1, 2, 0.25)]);
        /// let graph = Graph::from_weighted_petgraph(&scored, |&score| score as f32)?;
        /// assert_eq!(graph.weights(2), Some(&[0.25][..]));
        /// # Ok::<(), tara_graph::GraphError>(())
        /// ```
        pub fn from_weighted_petgraph<G: IntoEdgeReferences + NodeIndexable>(
            graph: G,
            mut weight: impl FnMut(&G::EdgeWeight) -> f32,
        ) -> Result<Self, GraphError> {
            let node = |id| graph.to_index(id) as u32;
            let edges = graph
                .edge_references()
                .map(|edge| (node(edge.source()), node(edge.target()), weight(edge.weight())));
            Self::from_weighted_edges(graph.node_bound(), edges)
        }
    }

    impl<G: IntoEdgeReferences + NodeIndexable> ToGraph for G {
        fn to_graph(&self) -> Result<Cow<'_, Graph>, GraphError> {
            Ok(Cow::Owned(Graph::from_weighted_petgraph(*self, |_| 1.0)?.without_weights()))
        }
    }

    impl<Ix: IndexType> NodeKey for NodeIndex<Ix> {
        fn row(self) -> usize {
            self.index()
        }
    }
}
