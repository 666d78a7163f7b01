//! Embeddings as word2vec text and as `.npy`.

use std::fmt::Write as _;
use std::io::{self, BufRead, Write};
use std::ops::Range;

use ndarray::Array2;
use ndarray_npy::{WriteNpyError, WriteNpyExt};
use rayon::prelude::*;
use tara_graph::Names;

use crate::{EmbedError, Embedding};

const LINES_PER_TASK: usize = 256;
const LINES_PER_WRITE: usize = 32 * LINES_PER_TASK;

impl Embedding {
    /// Writes word2vec text, as gensim's `KeyedVectors.load_word2vec_format` reads it: the two
    /// sizes, then a line for each node. A node without a name is written as its number.
    ///
    /// ```
    /// use walk_embed::{Embedding, Graph};
    ///
    /// let embedding = walk_embed::node2vec(&Graph::from_named_edges([("a", "b"), ("b", "c")])?)?;
    /// let mut text = Vec::new();
    /// embedding.write_word2vec(&mut text)?;
    /// assert!(text.starts_with(b"3 128\na "));
    /// assert_eq!(Embedding::read_word2vec(&text[..])?, embedding);
    /// # Ok::<(), walk_embed::EmbedError>(())
    /// ```
    pub fn write_word2vec(&self, mut writer: impl Write) -> Result<(), EmbedError> {
        check_names(self.names())?;
        writeln!(writer, "{} {}", self.node_count(), self.dimensions())?;
        write_in_parallel(writer, self.node_count(), |nodes, text| {
            for node in nodes {
                push_name(text, self.names(), node);
                for value in &self[node] {
                    let _ = write!(text, " {value}");
                }
                text.push('\n');
            }
        })
    }

    /// Fails if word2vec text cannot hold these names, so that a caller can ask before training.
    pub fn check_word2vec_names(names: Option<&Names>) -> Result<(), EmbedError> {
        check_names(names)
    }

    /// Writes the matrix in NumPy's `.npy` format, which has no place for names.
    pub fn write_npy(&self, writer: impl Write) -> Result<(), EmbedError> {
        self.matrix().write_npy(writer).map_err(|error| match error {
            WriteNpyError::Io(error) => error.into(),
            other => io::Error::other(other).into(),
        })
    }

    /// Reads word2vec text. The nodes keep the order of the lines.
    pub fn read_word2vec(reader: impl BufRead) -> Result<Self, EmbedError> {
        let (mut sizes, mut names, mut values) = (None, Vec::new(), Vec::new());
        for (line, text) in (1..).zip(reader.lines()) {
            let (text, fail) = (text?, |problem| EmbedError::Syntax { line, problem });
            let mut fields = text.split_ascii_whitespace();
            let Some(first) = fields.next() else { continue };
            let Some((_, dimensions)) = sizes else {
                let second = fields.next().filter(|_| fields.next().is_none());
                sizes =
                    first.parse::<usize>().ok().zip(second.and_then(|field| field.parse().ok()));
                sizes.ok_or_else(|| {
                    fail("expected the number of vectors and their length".into())
                })?;
                continue;
            };
            let start = values.len();
            for field in fields {
                let value = field.parse::<f32>().ok().filter(|value| value.is_finite());
                values
                    .push(value.ok_or_else(|| fail(format!("{field:?} is not a finite number")))?);
            }
            if values.len() - start != dimensions {
                return Err(fail(format!(
                    "expected {dimensions} numbers, found {}",
                    values.len() - start
                )));
            }
            names.push(first.to_owned());
        }
        let fail = |problem| EmbedError::Syntax { line: 1, problem };
        let shape = sizes.ok_or_else(|| fail("the text is empty".into()))?;
        let vectors = Array2::from_shape_vec(shape, values).map_err(|_| {
            fail(format!("{} vectors are announced, but {} follow", shape.0, names.len()))
        })?;
        Self::new(vectors, Some(Names::new(names)?))
    }
}

pub(crate) fn check_names(names: Option<&Names>) -> Result<(), EmbedError> {
    let is_unwritable = |name: &&String| name.is_empty() || name.contains(char::is_whitespace);
    let unwritable = names.and_then(|names| names.as_slice().iter().find(is_unwritable));
    unwritable.map_or(Ok(()), |name| Err(EmbedError::UnwritableName(name.clone())))
}

pub(crate) fn push_name(line: &mut String, names: Option<&Names>, node: usize) {
    match names.and_then(|names| names.as_slice().get(node)) {
        Some(name) => line.push_str(name),
        None => line.push_str(&node.to_string()),
    }
}

/// Formats lines on all threads, and writes them in order.
pub(crate) fn write_in_parallel(
    mut writer: impl Write,
    lines: usize,
    push_lines: impl Fn(Range<usize>, &mut String) + Sync,
) -> Result<(), EmbedError> {
    for first in (0..lines).step_by(LINES_PER_WRITE) {
        let batch = (first..lines.min(first + LINES_PER_WRITE)).into_par_iter();
        let texts = batch.step_by(LINES_PER_TASK).map(|first| {
            let mut text = String::new();
            push_lines(first..lines.min(first + LINES_PER_TASK), &mut text);
            text
        });
        for text in texts.collect::<Vec<_>>() {
            writer.write_all(text.as_bytes())?;
        }
    }
    Ok(writer.flush()?)
}
