//! The ways in which one protein can be tied to another, none of which needs an annotation.

use ndarray::{Array2, Axis};
use rayon::prelude::*;

use crate::Networks;
use crate::sparse::{Accumulator, squash};

/// Proteins whose cosines are one matrix product.
const BLOCK: usize = 128;

/// The weight of each channel from a protein u to a protein v.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tie {
    /// 1 / √(d(u) d(v)) if they interact.
    pub interactor: f32,
    /// The number of common interactors w.
    pub shared_count: f32,
    /// Σ 1 / d(w) over those.
    pub shared: f32,
    /// The bit score of their anchor.
    pub bits: f32,
    pub anchor_of_interactor: f32,
    pub interactor_of_anchor: f32,
    /// Paralogs, mostly.
    pub anchor_of_anchor: f32,
    /// The highest bit score that both have with one protein.
    pub common_bits: f32,
    pub cosine: f32,
    pub feature_cosine: f32,
}

impl Tie {
    pub const FEATURES: usize = 20;

    /// Shared interactors, discounted for the degrees.
    #[inline]
    pub fn overlap(&self, networks: &Networks, u: u32, v: u32) -> f32 {
        self.shared / (networks.degree(u).sqrt() * networks.degree(v)).max(1.0).sqrt()
    }

    #[inline]
    pub fn features(&self, networks: &Networks, u: u32, v: u32) -> [f32; Self::FEATURES] {
        let [best_of_u, best_of_v] =
            [u, v].map(|protein| networks.anchor_totals[protein as usize].0.max(1.0));
        let (degree_u, degree_v, bits) =
            (networks.degree(u), networks.degree(v), self.bits.max(self.common_bits));
        [
            f32::from(self.interactor > 0.0),
            squash(self.shared_count, 1.0),
            squash(self.shared, 0.01),
            (self.shared_count / (degree_u + degree_v - self.shared_count).max(1.0)).sqrt(),
            squash(self.bits, 30.0),
            squash(self.common_bits, 30.0),
            bits / best_of_u,
            bits / best_of_v,
            squash(self.anchor_of_interactor, 0.001),
            squash(self.interactor_of_anchor, 0.001),
            squash(self.anchor_of_anchor, 0.001),
            self.cosine,
            self.feature_cosine,
            squash(degree_u, 1.0),
            squash(degree_v, 1.0),
            squash(networks.anchors.degree(u) as f32, 1.0),
            squash(networks.anchors.degree(v) as f32, 1.0),
            squash(best_of_u, 30.0),
            squash(best_of_v, 30.0),
            f32::from(networks.species_of(u) == networks.species_of(v)),
        ]
    }
}

/// The ties from one protein to all others.
pub(crate) struct Ties<'a> {
    pub protein: u32,
    /// Those along edges, which most proteins lack.
    pub along_edges: &'a Accumulator<Tie>,
    pub cosines: &'a [f32],
    pub feature_cosines: &'a [f32],
}

impl Ties<'_> {
    #[inline]
    pub fn to(&self, other: u32) -> Tie {
        let feature_cosine = self.feature_cosines.get(other as usize).copied().unwrap_or(0.0);
        Tie { cosine: self.cosines[other as usize], feature_cosine, ..*self.along_edges.get(other) }
    }
}

/// Maps each protein's ties to a result, in parallel. Only a block of ties exists at a time.
pub(crate) fn map_ties<T: Send>(
    networks: &Networks,
    proteins: &[u32],
    map: impl Fn(&Ties) -> T + Sync,
) -> Vec<T> {
    let map_block = |along_edges: &mut Accumulator<Tie>, block: &[u32]| {
        let rows: Vec<usize> = block.iter().map(|&protein| protein as usize).collect();
        let cosines_of = |all: &Array2<f32>| {
            let mut cosines = Array2::zeros((rows.len(), all.nrows()));
            ndarray::linalg::general_mat_mul(
                1.0,
                &all.select(Axis(0), &rows),
                &all.t(),
                0.0,
                &mut cosines,
            );
            cosines
        };
        let cosines =
            [Some(&networks.vectors), networks.features.as_ref()].map(|all| all.map(cosines_of));
        let map_one = |(at, &protein): (usize, &u32)| {
            along_edges.clear();
            follow_edges(networks, protein, along_edges);
            let [cosines, feature_cosines] = cosines.each_ref().map(|block| {
                block.as_ref().and_then(|block| block.row(at).to_slice()).unwrap_or_default()
            });
            map(&Ties { protein, along_edges, cosines, feature_cosines })
        };
        block.iter().enumerate().map(map_one).collect::<Vec<T>>()
    };
    let blocks = proteins
        .par_chunks(BLOCK)
        .map_init(|| Accumulator::new(networks.protein_count()), map_block);
    blocks.flatten_iter().collect()
}

fn follow_edges(networks: &Networks, protein: u32, ties: &mut Accumulator<Tie>) {
    let interactors = |protein: u32| {
        let weight =
            move |other: u32| (networks.degree(protein) * networks.degree(other)).sqrt().recip();
        networks.interactions.neighbours(protein).iter().map(move |&other| (other, weight(other)))
    };
    for (interactor, weight) in interactors(protein) {
        ties.at(interactor).interactor = weight;
        let share = networks.degree(interactor).recip();
        for &other in networks.interactions.neighbours(interactor) {
            let tie = ties.at(other);
            tie.shared_count += 1.0;
            tie.shared += share;
        }
        for (other, share) in networks.anchor_shares(interactor) {
            ties.at(other).anchor_of_interactor += weight * share;
        }
    }
    for ((anchor, bits), (_, share)) in networks.hits(protein).zip(networks.anchor_shares(protein))
    {
        ties.at(anchor).bits = bits;
        for (other, weight) in interactors(anchor) {
            ties.at(other).interactor_of_anchor += share * weight;
        }
        for ((other, other_bits), (_, other_share)) in
            networks.hits(anchor).zip(networks.anchor_shares(anchor))
        {
            let tie = ties.at(other);
            tie.anchor_of_anchor += share * other_share;
            tie.common_bits = tie.common_bits.max(bits.min(other_bits));
        }
    }
}
