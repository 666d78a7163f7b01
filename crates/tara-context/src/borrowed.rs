//! Scores for a species that has too few annotations to learn from.
//!
//! Its proteins borrow the terms of their anchors, and then vote on each other with those. No label
//! of the species can set the weights of the parts, so they are fixed: chosen on yeast and human,
//! where halving or doubling any of them moves Fmax by about 0.01 or less.

use go_enrich::{Ontology, TermId};

use crate::Networks;
use crate::knowledge::Labels;
use crate::panel::{Panel, Voter};
use crate::sparse::{Accumulator, Best};

const PRIOR_WEIGHT: f32 = 1.0;
/// How far the prior rests on the ontology, and not on the annotated species.
const ONTOLOGY_SHARE: f32 = 0.8;
/// About how many direct terms a protein has.
const TERMS_PER_PROTEIN: i32 = 4;
/// The part of a lender's weight that its target terms get. Its broad terms get the rest.
const TARGET_SHARE: f32 = 0.35;

/// How likely each term is for a protein about which nothing else is known. A term's frequency in
/// one species says little about a distant one, but a term with many descendants is common in any.
pub(crate) fn prior(labels: &Labels, ontology: Option<&Ontology>) -> Vec<f32> {
    let target = labels.target();
    let frequencies = target
        .carriers
        .iter()
        .map(|[left, right]| (left + right) / (target.annotated[0] + target.annotated[1]));
    let Some((ontology, &first)) = ontology.zip(labels.vocabulary.first()) else {
        return frequencies.collect();
    };

    let terms: Vec<TermId> =
        ontology.terms().filter(|&term| ontology.aspect(term) == ontology.aspect(first)).collect();
    let mut descendants = vec![0.0; labels.vocabulary.len()];
    for ancestor in terms.iter().flat_map(|&term| ontology.ancestors(term)) {
        if let Ok(at) = labels.vocabulary.binary_search(&ancestor) {
            descendants[at] += 1.0;
        }
    }
    let mix = |(frequency, descendants): (f32, f32)| {
        let by_ontology =
            1.0 - (1.0 - descendants / terms.len().max(1) as f32).powi(TERMS_PER_PROTEIN);
        ONTOLOGY_SHARE * by_ontology + (1.0 - ONTOLOGY_SHARE) * frequency
    };
    frequencies.zip(descendants).map(mix).collect()
}

pub(crate) struct Borrower<'a> {
    networks: &'a Networks,
    labels: &'a Labels,
    /// The weight that each lender has gathered.
    lenders: Accumulator<f32>,
}

impl<'a> Borrower<'a> {
    pub fn new(networks: &'a Networks, labels: &'a Labels) -> Self {
        Self { networks, labels, lenders: Accumulator::new(networks.protein_count()) }
    }

    pub fn scores(
        &mut self,
        protein: u32,
        panel: &Panel,
        prior: &[f32],
        count: usize,
    ) -> Vec<(u32, f32)> {
        let networks = self.networks;
        let is_own =
            |voter: &Voter| networks.species_of(voter.protein) == networks.species_of(protein);
        let ways: [&dyn Fn(&Voter) -> f32; 4] = [
            &|voter| voter.tie.bits.powi(2),
            &|voter| f32::from(is_own(voter)) * voter.trust[0].powi(2),
            &|voter| f32::from(!is_own(voter)) * voter.tie.cosine.max(0.0).powi(4),
            &|voter| voter.tie.anchor_of_interactor,
        ];
        self.lenders.clear();
        let mut whole = PRIOR_WEIGHT;
        for (weight, share) in ways.into_iter().zip([1.0, 1.5, 1.0, 0.5]) {
            let total: f32 = panel.iter().map(weight).sum();
            whole += if total > 0.0 { share } else { 0.0 };
            for voter in panel.iter().filter(|voter| weight(voter) > 0.0) {
                self.lend(voter.protein, share * weight(voter) / total, protein);
            }
        }

        let mut scores: Vec<f32> = prior.iter().map(|prior| PRIOR_WEIGHT * prior).collect();
        for (lender, &weight) in self.lenders.iter() {
            let target_share =
                if self.labels.target().of(lender).is_empty() { 0.0 } else { TARGET_SHARE };
            for (layer, share) in self.labels.layers.iter().zip([target_share, 1.0 - target_share])
            {
                layer.of(lender).iter().for_each(|&term| scores[term as usize] += weight * share);
            }
        }
        Best::of((0..).zip(scores.into_iter().map(|score| (score / whole).min(1.0))), count)
    }

    /// A voter without terms of its own passes its weight on to its anchors.
    fn lend(&mut self, voter: u32, weight: f32, protein: u32) {
        if self.labels.can_vote(voter) {
            *self.lenders.at(voter) += weight;
            return;
        }
        let anchors = || {
            self.networks
                .anchor_shares(voter)
                .filter(|&(anchor, _)| anchor != protein && self.labels.can_vote(anchor))
        };
        let total: f32 = anchors().map(|(_, share)| share).sum();
        anchors().for_each(|(anchor, share)| *self.lenders.at(anchor) += weight * share / total);
    }
}
