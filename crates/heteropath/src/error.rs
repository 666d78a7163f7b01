use walk_embed::{EmbedError, GraphError};

/// Why a typed graph could not be built, walked or embedded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MetapathError {
    /// The input could not be read as a graph, or there is not one type for each node.
    #[error(transparent)]
    Graph(#[from] GraphError),
    /// A setting is out of range, or the training failed or was cancelled.
    #[error(transparent)]
    Embed(#[from] EmbedError),
    /// A metapath has fewer than two types, or an empty one.
    #[error("a metapath is two or more types between commas, such as a,a,b,b, not {0:?}")]
    BadMetapath(String),
    /// A metapath names a type that no node has.
    #[error("no node has the type {name:?}; the types are {}", .known.join(", "))]
    UnknownType {
        /// The type in the metapath.
        name: String,
        /// The first of the graph's types.
        known: Vec<String>,
    },
    /// No metapath was given, or none has an edge to start on.
    #[error("no metapath can take its first step: no edge joins its first two types")]
    NoWalks,
}
