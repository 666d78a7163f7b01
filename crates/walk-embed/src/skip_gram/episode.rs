//! Turns a run of walks into training pairs, sorted by the blocks of their two nodes.

use super::blocks::{Deal, Seat};
use super::kernel::Pair;
use crate::walks::for_each_walk;
use crate::{EmbedError, Random, Walks};

/// A node of a walk, and the part of the walk that it predicts.
#[derive(Clone, Copy)]
struct Centre {
    row: u32,
    at: u32,
    before: u16,
    after: u16,
}

/// One task's share of an episode's walks.
#[derive(Default)]
pub(super) struct Sheet {
    /// The walks end to end, as seats in the output matrix.
    contexts: Vec<Seat>,
    /// By input block.
    centres: Vec<Vec<Centre>>,
}

/// What a sheet is filled from.
pub(super) struct Source<'a> {
    pub walks: &'a dyn Walks,
    pub seed: u64,
    pub window: usize,
    pub inputs: &'a Deal,
    pub outputs: &'a Deal,
}

impl Sheet {
    pub fn fill(
        &mut self,
        source: &Source,
        indices: impl Iterator<Item = usize>,
        random: &mut Random,
    ) -> Result<(), EmbedError> {
        self.contexts.clear();
        self.centres.resize_with(source.inputs.blocks.len(), Vec::new);
        self.centres.iter_mut().for_each(Vec::clear);
        let mut stray = None;
        for_each_walk(source.walks, source.seed, indices, |nodes| {
            for (position, &node) in nodes.iter().enumerate().filter(|_| nodes.len() > 1) {
                let input = source.inputs.seats.get(node as usize).unwrap_or(&Seat::NONE);
                let Some(centres) = self.centres.get_mut(input.group as usize) else {
                    stray = Some(node);
                    return;
                };
                let reach = 1 + random.below(source.window);
                centres.push(Centre {
                    row: input.row,
                    at: self.contexts.len() as u32,
                    before: reach.min(position) as u16,
                    after: reach.min(nodes.len() - 1 - position) as u16,
                });
                self.contexts.push(source.outputs.seats[node as usize]);
            }
        });
        stray.map_or(Ok(()), |node| Err(EmbedError::StrayNode(node)))
    }

    /// Adds the pairs of one input block to its buckets, of which each output group has one.
    pub fn sort_pairs(&self, input_block: usize, buckets: &mut [Vec<Pair>]) {
        for centre in &self.centres[input_block] {
            let (at, before) = (centre.at as usize, usize::from(centre.before));
            let window = &self.contexts[at - before..=at + usize::from(centre.after)];
            // One loop that steps over the centre ends in one mispredicted branch, not two.
            for index in 0..window.len() - 1 {
                let context = window[index + usize::from(index >= before)];
                buckets[context.group as usize]
                    .push(Pair { input: centre.row, output: context.row });
            }
        }
    }
}
