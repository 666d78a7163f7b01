//! Skip-gram with negative sampling, on a schedule of blocks that needs no locks.

mod blocks;
mod census;
mod episode;
mod kernel;
mod rows;
mod trainer;

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::{EmbedError, Embedding, Walks};

/// The settings of skip-gram with negative sampling (Mikolov et al., NIPS 2013).
///
/// Every node of a walk learns to tell the nodes in a window around it from negative samples, which
/// are drawn by their count to the power 0.75. No frequent node is skipped. For T nodes in all
/// walks, it takes O(T × window × negatives × dimensions) time, and memory linear in the nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkipGram {
    dimensions: usize,
    window: usize,
    negatives: usize,
    epochs: usize,
    learning_rate: f32,
    seed: u64,
}

impl Default for SkipGram {
    fn default() -> Self {
        Self { dimensions: 128, window: 10, negatives: 5, epochs: 1, learning_rate: 0.025, seed: 0 }
    }
}

impl SkipGram {
    /// The settings of the node2vec paper.
    pub fn new() -> Self {
        Self::default()
    }

    /// The length of a vector: 128 by default, at most 4,096.
    pub fn dimensions(self, dimensions: usize) -> Self {
        Self { dimensions, ..self }
    }

    /// The largest reach to either side; each node draws its own from 1 to this. 10 by default.
    pub fn window(self, window: usize) -> Self {
        Self { window, ..self }
    }

    /// The negative samples for each pair: 5 by default, at most 1,000.
    pub fn negatives(self, negatives: usize) -> Self {
        Self { negatives, ..self }
    }

    /// The passes over the walks: 1 by default.
    pub fn epochs(self, epochs: usize) -> Self {
        Self { epochs, ..self }
    }

    /// The first learning rate, which falls evenly to nothing: 0.025 by default.
    pub fn learning_rate(self, learning_rate: f32) -> Self {
        Self { learning_rate, ..self }
    }

    /// The seed of the walks and of the training: 0 by default. One seed gives the same bytes at
    /// any thread count, on processors with the same vector instructions.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Trains on the current rayon pool.
    pub fn train(&self, walks: &dyn Walks) -> Result<Embedding, EmbedError> {
        self.train_with_progress(walks, |_| ControlFlow::Continue(()))
    }

    /// Also calls `progress` with the share of the work done, some fifty times or more. A `Break`
    /// ends the training with [`EmbedError::Cancelled`].
    pub fn train_with_progress(
        &self,
        walks: &dyn Walks,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Embedding, EmbedError> {
        self.check()?;
        trainer::train(self, walks, &mut progress)
    }

    /// Fails if a setting is out of range. Training does this first.
    pub fn check(&self) -> Result<(), EmbedError> {
        EmbedError::check("the number of dimensions", self.dimensions, 1..=4096)?;
        EmbedError::check("the window", self.window, 1..=1000)?;
        EmbedError::check("the number of negatives", self.negatives, 1..=1000)?;
        EmbedError::check("the number of epochs", self.epochs, 1..=100_000)?;
        EmbedError::check("the learning rate", self.learning_rate, 1e-6..=1.0)
    }
}
