//! Deals the nodes into blocks.
//!
//! A pair draws its negatives from the block of its output node. That is fair if every block holds
//! an equal share of the noise distribution and the blocks are dealt afresh often. So a class is
//! spread only over as many blocks as leave its heaviest node a small part of one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rand::seq::SliceRandom;

use crate::Random;
use crate::alias::{self, AliasSlot};

/// Negatives are drawn by their visits to this power.
pub(super) const NOISE_POWER: f32 = 0.75;
/// The largest part of a group's noise that one node should have.
const HEAVIEST_SHARE: f64 = 0.25;

/// The visited nodes by class, heaviest first, from which deals are made.
pub(super) struct Deck {
    weights: Vec<f32>,
    classes: Vec<Vec<u32>>,
}

/// Where a node's vector is kept.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub group: u32,
    /// The row within the group's block.
    pub row: u32,
}

impl Seat {
    /// The seat of a node that no walk visits.
    pub const NONE: Self = Self { group: u32::MAX, row: 0 };
}

/// The nodes of one class in one block, which are each other's negative samples.
pub(super) struct Group {
    pub first_row: usize,
    pub noise: Vec<AliasSlot>,
}

/// One dealing of the nodes.
pub(super) struct Deal {
    pub seats: Vec<Seat>,
    /// Ordered by block. Every deal of a deck has the same number.
    pub groups: Vec<Group>,
    /// The nodes of each block, by row.
    pub blocks: Vec<Vec<u32>>,
    /// For each node, its row in the whole matrix.
    pub rows: Vec<u32>,
    group_ranges: Vec<Range<usize>>,
}

impl Deck {
    /// Weighs each node by a power of its visits.
    pub fn new(visits: &[u64], power: f32, class_of: impl Fn(u32) -> u32) -> Self {
        let visited = (0..).zip(visits).filter(|&(_, &count)| count > 0);
        let mut order: Vec<_> =
            visited.map(|(node, &count)| (class_of(node), Reverse(count), node)).collect();
        order.sort_unstable();
        let classes = order.chunk_by(|a, b| a.0 == b.0);
        Self {
            weights: visits.iter().map(|&count| (count as f32).powf(power)).collect(),
            classes: classes
                .map(|members| members.iter().map(|member| member.2).collect())
                .collect(),
        }
    }

    pub fn node_count(&self) -> usize {
        self.classes.iter().map(Vec::len).sum()
    }

    /// Deals one class over all blocks, however heavy its nodes: for input vectors.
    pub fn deal_evenly(&self, block_count: usize, random: &mut Random) -> Deal {
        self.deal(block_count, |_| block_count, random)
    }

    /// Deals so that each group is a fair source of negatives: for output vectors.
    pub fn deal_fairly(&self, block_count: usize, random: &mut Random) -> Deal {
        let spread = |class: &[u32]| {
            let weight = |node: &u32| f64::from(self.weights[*node as usize]);
            let total: f64 = class.iter().map(weight).sum();
            ((total * HEAVIEST_SHARE / weight(&class[0])) as usize).clamp(1, block_count)
        };
        self.deal(block_count, spread, random)
    }

    fn deal(
        &self,
        block_count: usize,
        spread: impl Fn(&[u32]) -> usize,
        random: &mut Random,
    ) -> Deal {
        let hands = self.classes.iter().flat_map(|class| self.hands(class, spread(class), random));
        let hands: Vec<Vec<u32>> = hands.collect();
        let mut deal = Deal {
            seats: vec![Seat::NONE; self.weights.len()],
            rows: vec![0; self.weights.len()],
            groups: Vec::new(),
            blocks: Vec::new(),
            group_ranges: Vec::new(),
        };
        for block in 0..block_count {
            let (first_group, mut nodes) = (deal.groups.len(), Vec::new());
            for hand in hands.iter().skip(block).step_by(block_count) {
                for (row, &node) in (nodes.len() as u32..).zip(hand) {
                    deal.seats[node as usize] = Seat { group: deal.groups.len() as u32, row };
                }
                let weights: Vec<f32> =
                    hand.iter().map(|&node| self.weights[node as usize]).collect();
                let mut noise = vec![AliasSlot::default(); hand.len()];
                alias::fill(&mut noise, &weights);
                deal.groups.push(Group { first_row: nodes.len(), noise });
                nodes.extend(hand);
            }
            deal.blocks.push(nodes);
            deal.group_ranges.push(first_group..deal.groups.len());
        }
        for (row, &node) in (0..).zip(deal.blocks.iter().flatten()) {
            deal.rows[node as usize] = row;
        }
        deal
    }

    /// Gives each node to the lightest hand: from the heaviest down, but shuffled in short runs.
    fn hands(&self, class: &[u32], count: usize, random: &mut Random) -> Vec<Vec<u32>> {
        let mut nodes = class.to_vec();
        nodes.chunks_mut(4 * count).for_each(|run| run.shuffle(&mut random.0));
        let mut hands = vec![Vec::new(); count];
        let mut loads: BinaryHeap<_> = (0..count).map(|hand| Reverse((0, hand))).collect();
        for node in nodes {
            if let Some(mut lightest) = loads.peek_mut() {
                let Reverse((load, hand)) = &mut *lightest;
                hands[*hand].push(node);
                *load += self.weights[node as usize].ceil() as u64;
            }
        }
        hands
    }
}

impl Deal {
    pub fn block_sizes(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().map(Vec::len)
    }

    pub fn groups_of(&self, block: usize) -> Range<usize> {
        self.group_ranges[block].clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Purpose;

    #[test]
    fn nodes_seen_1_16_and_81_times_are_negatives_1_8_and_27_times_within_their_class() {
        let mut random = Random::new(1, Purpose::Deal, 0);
        let deck = Deck::new(&[1, 16, 81, 0, 500], NOISE_POWER, |node| u32::from(node == 4));
        let deal = deck.deal_fairly(4, &mut random);
        let mut draws = [0; 5];
        for _ in 0..36_000 {
            draws[deal.blocks[0][alias::draw(&deal.groups[0].noise, &mut random)] as usize] += 1;
        }
        for (found, expected) in draws.into_iter().zip([1000, 8000, 27_000, 0, 0]) {
            assert!(u32::abs_diff(found, expected) <= 4 * expected.isqrt(), "{draws:?}");
        }
    }
}
