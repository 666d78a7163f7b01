//! What the proteins that have a term are like on average, to compare a protein with.

use ndarray::{Array2, ArrayView1};

use crate::Networks;
use crate::knowledge::Layer;
use crate::sparse::squash;

const TRAITS: usize = 2;

/// Sums over the carriers of each term, in row `2 × term + species`.
pub(crate) struct Centroids {
    vectors: Array2<f32>,
    squared_lengths: Vec<f32>,
    traits: Vec<[f32; TRAITS]>,
}

/// How connected a protein is, and how conserved.
fn traits(networks: &Networks, protein: u32) -> [f32; TRAITS] {
    [
        squash(networks.degree(protein), 1.0),
        squash(networks.anchor_totals[protein as usize].0, 100.0),
    ]
}

impl Centroids {
    pub const FEATURES: usize = 2 + TRAITS;

    pub fn new(networks: &Networks, layer: &Layer) -> Self {
        let rows = 2 * layer.carriers.len();
        let (mut vectors, mut sums) =
            (Array2::zeros((rows, networks.vectors.ncols())), vec![[0.0; TRAITS]; rows]);
        for (protein, vector) in (0..).zip(networks.vectors.outer_iter()) {
            for &term in layer.of(protein) {
                let row = 2 * term as usize + networks.species_of(protein);
                vectors.row_mut(row).scaled_add(1.0, &vector);
                sums[row]
                    .iter_mut()
                    .zip(traits(networks, protein))
                    .for_each(|(sum, value)| *sum += value);
            }
        }
        let squared_lengths =
            vectors.outer_iter().map(|sum: ArrayView1<f32>| sum.dot(&sum)).collect();
        Self { vectors, squared_lengths, traits: sums }
    }

    /// A protein against a term's other carriers in its species: its cosine to their centroid, how
    /// close together they are, and how its traits differ from theirs.
    pub fn features(
        &self,
        networks: &Networks,
        layer: &Layer,
        protein: u32,
        term: u32,
    ) -> [f32; Self::FEATURES] {
        let species = networks.species_of(protein);
        let (row, own) = (2 * term as usize + species, f32::from(layer.has(protein, term)));
        let others = layer.other_carriers(term, protein, species)[0];
        if others == 0.0 {
            return [0.0; Self::FEATURES];
        }
        let vector = networks.vectors.row(protein as usize);
        let own_length = own * f32::from(vector.iter().any(|&value| value != 0.0));
        let product = vector.dot(&self.vectors.row(row)) - own_length;
        let length =
            (self.squared_lengths[row] - own * 2.0 * product - own_length).max(0.01).sqrt();
        let own_traits = traits(networks, protein);
        let [degree, conservation] = [0, 1]
            .map(|at| (self.traits[row][at] - own * own_traits[at]) / others - own_traits[at]);
        [product / length, length / others, degree, conservation]
    }
}
