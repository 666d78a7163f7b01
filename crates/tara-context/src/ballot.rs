//! Counts a panel's votes on each term, and turns them into the features of (protein, term).

use crate::Networks;
use crate::centroids::Centroids;
use crate::knowledge::Labels;
use crate::panel::{Panel, Voter};
use crate::sparse::{Accumulator, Best, squash};

/// The ways of weighing a voter. The first is the one that shortlists terms.
const WAYS: usize = 12;
pub(crate) const FEATURES: usize = 2 * (WAYS + 2 + Centroids::FEATURES) + WAYS + 15;

pub(crate) type Row = [f32; FEATURES];

fn weights(networks: &Networks, protein: u32, voter: &Voter) -> [f32; WAYS] {
    let (tie, trust) = (&voter.tie, voter.trust[1]);
    let same = f32::from(networks.species_of(protein) == networks.species_of(voter.protein));
    let nearness = tie.cosine.max(0.0).powi(6) + tie.feature_cosine.max(0.0).powi(6);
    [
        trust.powi(2),
        same * trust.powi(2),
        same * trust.powi(5),
        (1.0 - same) * trust.powi(3),
        same * voter.trust[0].powi(3),
        same,
        tie.interactor,
        tie.overlap(networks, protein, voter.protein).powi(2),
        same * nearness,
        (tie.bits / 300.0).powi(2),
        tie.anchor_of_anchor * tie.common_bits / 300.0,
        tie.anchor_of_interactor + tie.interactor_of_anchor,
    ]
}

/// The votes of one layer of annotations on one term.
#[derive(Clone, Copy, Default)]
struct Votes {
    /// In each way of weighing, the share of the voters that have the term.
    shares: [f32; WAYS],
    most_trusted: f32,
    trust: f32,
}

pub(crate) struct Ballot<'a> {
    networks: &'a Networks,
    labels: &'a Labels,
    votes: Accumulator<[Votes; 2]>,
    /// For each shortlisted term, the support of its best child.
    best_child: Accumulator<f32>,
}

impl<'a> Ballot<'a> {
    pub fn new(networks: &'a Networks, labels: &'a Labels) -> Self {
        let terms = labels.vocabulary.len();
        Self {
            networks,
            labels,
            votes: Accumulator::new(terms),
            best_child: Accumulator::new(terms),
        }
    }

    /// The terms worth scoring, with their features. Nothing here depends on the protein's own terms.
    pub fn count(&mut self, protein: u32, panel: &Panel, shortlist: usize) -> (Vec<u32>, Vec<Row>) {
        let (totals, species) = (self.tally(protein, panel), self.networks.species_of(protein));
        let support = |[target, broad]: &[Votes; 2]| {
            target.shares[0]
                + 0.5 * (broad.shares[0] + target.shares[2])
                + 0.05 * target.most_trusted
        };
        let shortlist = {
            let mut best = Best::new(shortlist);
            for (term, votes) in self.votes.iter() {
                best.offer_if(term, support(votes), || {
                    self.labels.is_known_without(term, protein, species)
                });
            }
            best.finish()
        };
        self.best_child.clear();
        for &(term, support) in &shortlist {
            for &parent in &self.labels.parents[term as usize] {
                let best = self.best_child.at(parent);
                *best = best.max(support);
            }
        }

        let (networks, [target, broad]) = (self.networks, &self.labels.layers);
        let of_protein = [
            species as f32,
            squash(networks.degree(protein), 1.0),
            squash(networks.anchors.degree(protein) as f32, 1.0),
            panel.iter().map(|voter| voter.trust[1]).fold(0.0, f32::max),
            shortlist.first().map_or(0.0, |best| best.1),
            squash(shortlist.iter().map(|entry| entry.1).sum(), 1.0),
            squash(
                panel
                    .iter()
                    .map(|voter| voter.trust[1].powi(2) * target.of(voter.protein).len() as f32)
                    .sum::<f32>()
                    / totals[0].max(1e-9),
                1.0,
            ),
        ];
        let row = |(rank, &(term, own_support)): (usize, &(u32, f32))| {
            let frequencies =
                [target, broad].map(|layer| layer.frequencies(term, protein, species));
            let parents = self.labels.parents[term as usize].iter();
            let weakest_parent =
                parents.map(|&parent| support(self.votes.get(parent))).fold(2.0, f32::min);
            let of_term = [
                squash(rank as f32, 2.0),
                squash(own_support, 0.01),
                squash(weakest_parent, 0.01),
                self.best_child.get(term) / own_support,
            ];
            let (mut row, mut filled) = ([0.0; FEATURES], 0);
            let mut push = |values: &[f32]| {
                row[filled..][..values.len()].copy_from_slice(values);
                filled += values.len();
            };
            for votes in self.votes.get(term) {
                push(&votes.shares.map(f32::sqrt));
                push(&[votes.most_trusted, squash(votes.trust, 0.1)]);
            }
            push(&totals.map(|total| squash(total, 1e-4)));
            for (centroids, layer) in
                self.labels.centroids.iter().flatten().zip(&self.labels.layers)
            {
                push(&centroids.features(networks, layer, protein, term));
            }
            push(&of_protein);
            frequencies.iter().for_each(|shares| push(&shares.map(|share| squash(share, 1e-4))));
            push(&of_term);
            row
        };
        (
            shortlist.iter().map(|entry| entry.0).collect(),
            shortlist.iter().enumerate().map(row).collect(),
        )
    }

    /// Returns the weight, in each way, of the voters that have target terms.
    fn tally(&mut self, protein: u32, panel: &Panel) -> [f32; WAYS] {
        self.votes.clear();
        let weights: Vec<[f32; WAYS]> =
            panel.iter().map(|voter| weights(self.networks, protein, voter)).collect();
        let totals = [0, 1].map(|index| {
            let layer = &self.labels.layers[index];
            let voters = || {
                panel.iter().zip(&weights).filter(|(voter, _)| !layer.of(voter.protein).is_empty())
            };
            let totals: [f32; WAYS] =
                std::array::from_fn(|way| voters().map(|(_, weights)| weights[way]).sum());
            for (voter, weights) in voters() {
                let shares: [f32; WAYS] =
                    std::array::from_fn(|way| weights[way] / totals[way].max(1e-20));
                for &term in layer.of(voter.protein) {
                    let votes = &mut self.votes.at(term)[index];
                    votes.shares.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
                    votes.most_trusted = votes.most_trusted.max(voter.trust[1]);
                    votes.trust += voter.trust[1];
                }
            }
            totals
        });
        totals[0]
    }
}
