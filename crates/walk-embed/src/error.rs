use std::fmt::Display;
use std::ops::RangeInclusive;

use tara_graph::GraphError;

/// Why walks or an embedding could not be made, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EmbedError {
    /// The input could not be read as a graph, or its names are not distinct.
    #[error(transparent)]
    Graph(#[from] GraphError),
    /// A setting is outside its range.
    #[error("{name} must be from {range}, not {value}")]
    BadSetting {
        /// The setting.
        name: &'static str,
        /// The values that it can have.
        range: String,
        /// The value given.
        value: String,
    },
    /// A walk visits a node past [`Walks::node_count`](crate::Walks::node_count), or did not come
    /// out the same from the same random stream.
    #[error("a walk visits node {0}, which is not among the nodes of its source")]
    StrayNode(u32),
    /// A vector holds a value that is infinite or not a number.
    #[error("some vectors are not finite; if they were just trained, lower the learning rate")]
    NotFinite,
    /// The progress callback asked to stop.
    #[error("training was cancelled")]
    Cancelled,
    /// A name would be read back as two fields.
    #[error("the name {0:?} is empty or holds white space, which this text format cannot store")]
    UnwritableName(String),
    /// A line of word2vec text is malformed.
    #[error("line {line}: {problem}")]
    Syntax {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl EmbedError {
    /// Checks the two settings that every source of walks has: each is from 1 to a million.
    pub fn check_walks(walk_length: usize, walks_per_node: usize) -> Result<(), Self> {
        Self::check("the walk length", walk_length, 1..=1_000_000)?;
        Self::check("the walks per node", walks_per_node, 1..=1_000_000)
    }

    pub(crate) fn check<T: PartialOrd + Display>(
        name: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let range = format!("{} to {}", range.start(), range.end());
        Err(Self::BadSetting { name, range, value: value.to_string() })
    }
}
