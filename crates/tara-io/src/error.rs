use std::io;
use std::path::{Path, PathBuf};

use tara_core::TaraError;
use tara_core::go_enrich::GoError;
use tara_core::tara_graph::GraphError;
use tara_core::walk_embed::EmbedError;

/// Why a file could not be read or written. It prints as one message with the file, the line and the cure.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", .path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub problem: Problem,
}

impl FileError {
    pub(crate) fn new(path: &Path, problem: impl Into<Problem>) -> Self {
        Self { path: path.to_owned(), problem: problem.into() }
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// One line cannot be read.
    #[error("line {line}: {message}")]
    Line {
        /// The line, counted from 1.
        line: usize,
        /// The fault and its cure.
        message: String,
    },
    /// The file as a whole cannot be used.
    #[error("{0}")]
    Content(String),
    /// The ontology is broken.
    #[error(transparent)]
    Go(#[from] GoError),
    /// The graph is too large.
    #[error(transparent)]
    Graph(#[from] GraphError),
    /// Vectors or walks could not be read or written.
    #[error(transparent)]
    Embed(#[from] EmbedError),
    /// The parts of the study do not fit together.
    #[error(transparent)]
    Study(#[from] TaraError),
    /// The system could not read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Problem {
    pub(crate) fn at(line: usize, message: impl ToString) -> Self {
        Self::Line { line, message: message.to_string() }
    }

    pub(crate) fn content(message: impl ToString) -> Self {
        Self::Content(message.to_string())
    }

    /// Whether whoever was reading our output has stopped.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Io(error) | Self::Embed(EmbedError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// Some of a user's text, in quotes and short enough for a message.
pub(crate) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
