use std::io::Write;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use tara_graph::Names;

use super::{Walks, for_each_walk};
use crate::formats::{check_names, push_name, write_in_parallel};
use crate::{EmbedError, Random};

const WALKS_PER_TASK: usize = 1024;

/// Walks held in memory: your own, or a copy of those that another source makes.
///
/// ```
/// use walk_embed::{Corpus, SkipGram};
///
/// let text = "a b c b\nc b a\nd";
/// let corpus = Corpus::from_named(text.lines().map(str::split_whitespace))?;
/// let embedding = SkipGram::new().dimensions(8).train(&corpus)?;
/// assert_eq!(embedding.by_name("b").map(<[f32]>::len), Some(8));
/// assert_eq!(embedding.untrained(), [3]);
/// # Ok::<(), walk_embed::EmbedError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corpus {
    parts: Vec<Part>,
    node_count: usize,
    names: Option<Names>,
}

/// Up to `WALKS_PER_TASK` walks, end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Part {
    nodes: Vec<u32>,
    spans: Vec<Range<usize>>,
}

impl Part {
    fn push(&mut self, walk: impl IntoIterator<Item = u32>) {
        let start = self.nodes.len();
        self.nodes.extend(walk);
        self.spans.push(start..self.nodes.len());
    }
}

impl Corpus {
    /// Takes walks over the nodes `0..node_count`.
    pub fn new(
        node_count: usize,
        walks: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        let mut parts: Vec<Part> = Vec::new();
        for (index, walk) in walks.into_iter().enumerate() {
            parts.resize_with(index / WALKS_PER_TASK + 1, Part::default);
            parts[index / WALKS_PER_TASK].push(walk);
        }
        Self { parts, node_count, names: None }
    }

    /// Takes walks over named nodes, and numbers the nodes by sorted name.
    pub fn from_named<S: AsRef<str>>(
        walks: impl IntoIterator<Item = impl IntoIterator<Item = S>>,
    ) -> Result<Self, EmbedError> {
        let mut arrivals: HashMap<String, u32> = HashMap::default();
        let mut number = |name: S| match arrivals.get(name.as_ref()) {
            Some(&arrival) => arrival,
            None => {
                let arrival = arrivals.len() as u32;
                arrivals.insert(name.as_ref().to_owned(), arrival);
                arrival
            }
        };
        let numbered =
            walks.into_iter().map(|walk| walk.into_iter().map(&mut number).collect::<Vec<_>>());
        let mut parts = Self::new(0, numbered).parts;

        let mut names: Vec<(String, u32)> = arrivals.into_iter().collect();
        names.sort_unstable();
        let mut node_of = vec![0; names.len()];
        for (node, (_, arrival)) in (0..).zip(&names) {
            node_of[*arrival as usize] = node;
        }
        for node in parts.iter_mut().flat_map(|part| &mut part.nodes) {
            *node = node_of[*node as usize];
        }
        let names = Names::new(names.into_iter().map(|(name, _)| name))?;
        Ok(Self { parts, node_count: node_of.len(), names: Some(names) })
    }

    /// Makes and keeps the walks that training with this seed would see.
    pub fn generate(walks: &dyn Walks, seed: u64) -> Self {
        let part = |first: usize| {
            let mut part = Part::default();
            let indices = first..walks.walk_count().min(first + WALKS_PER_TASK);
            for_each_walk(walks, seed, indices, |walk| part.push(walk.iter().copied()));
            part
        };
        let parts =
            (0..walks.walk_count()).into_par_iter().step_by(WALKS_PER_TASK).map(part).collect();
        Self { parts, node_count: walks.node_count(), names: walks.names().cloned() }
    }

    /// Each walk in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.parts.iter().flat_map(|part| part.spans.iter().map(|span| &part.nodes[span.clone()]))
    }
}

impl Walks for Corpus {
    fn node_count(&self) -> usize {
        self.node_count
    }

    fn walk_count(&self) -> usize {
        self.parts.iter().map(|part| part.spans.len()).sum()
    }

    fn walk(&self, index: usize, _: &mut Random, nodes: &mut Vec<u32>) {
        if let Some(part) = self.parts.get(index / WALKS_PER_TASK)
            && let Some(span) = part.spans.get(index % WALKS_PER_TASK)
        {
            nodes.extend_from_slice(&part.nodes[span.clone()]);
        }
    }

    fn names(&self) -> Option<&Names> {
        self.names.as_ref()
    }
}

/// Writes the walks that training with this seed would see, without holding them: one a line, as
/// names between spaces. gensim's `LineSentence` and [`Corpus::from_named`] read that.
pub fn write_walks(walks: &dyn Walks, seed: u64, writer: impl Write) -> Result<(), EmbedError> {
    check_names(walks.names())?;
    write_in_parallel(writer, walks.walk_count(), |indices, text| {
        for_each_walk(walks, seed, indices, |walk| {
            for (position, &node) in (1..).zip(walk) {
                push_name(text, walks.names(), node as usize);
                text.push(if position < walk.len() { ' ' } else { '\n' });
            }
        });
    })
}
