//! Each protein's panel: the annotated proteins that are tied to it most closely, and vote on it.

use serde::{Deserialize, Serialize};

use crate::Networks;
use crate::channels::{Tie, Ties};
use crate::sparse::Best;

/// A member of a panel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Voter {
    pub protein: u32,
    pub tie: Tie,
    /// Its cosine over the best among the voters of its species.
    pub relative_cosine: f32,
    /// The expected similarity of its terms to the protein's: from the tie alone, and then also from
    /// its agreement with the rest of the panel.
    pub trust: [f32; 2],
}

pub(crate) type Panel = Vec<Voter>;

/// Seats the best few of each channel. A protein never votes on itself, so that a training protein
/// looks like an unseen one.
pub(crate) fn seat(networks: &Networks, ties: &Ties, may_vote: impl Fn(u32) -> bool) -> Panel {
    let protein = ties.protein;
    let may_vote = |other: u32| other != protein && may_vote(other);
    let along_edges: Vec<(u32, &Tie)> =
        ties.along_edges.iter().filter(|&(other, _)| may_vote(other)).collect();
    let mut seated = Vec::new();

    let mut seat_best = |count: usize, weight: &dyn Fn(u32, &Tie) -> f32| {
        seated.extend(Best::of(
            along_edges.iter().map(|&(other, tie)| (other, weight(other, tie))),
            count,
        ));
    };
    seat_best(60, &|_, tie| tie.interactor * (1.0 + tie.shared_count));
    seat_best(45, &|other, tie| tie.overlap(networks, protein, other));
    seat_best(20, &|_, tie| tie.bits);
    seat_best(20, &|_, tie| tie.anchor_of_anchor);
    seat_best(16, &|_, tie| tie.anchor_of_interactor);
    seat_best(16, &|_, tie| tie.interactor_of_anchor);

    let mut best_cosines = [1.0; 2];
    for (species, best_cosine) in best_cosines.iter_mut().enumerate() {
        let count = if species == networks.species_of(protein) { 60 } else { 30 };
        let nearest = |cosines: &[f32]| {
            let proteins = networks.proteins_of(species);
            let candidates =
                proteins.clone().zip(cosines.get(proteins.start as usize..).unwrap_or_default());
            let mut best = Best::new(count);
            candidates
                .for_each(|(other, &cosine)| best.offer_if(other, cosine, || may_vote(other)));
            best.finish()
        };
        // Without anchors, the two species' vectors have nothing to do with each other.
        let is_comparable =
            species == networks.species_of(protein) || networks.anchors.edge_count() > 0;
        let by_vector = nearest(if is_comparable { ties.cosines } else { &[] });
        *best_cosine = by_vector.first().map_or(1.0, |best| best.1.max(0.01));
        seated.extend(by_vector.into_iter().chain(nearest(ties.feature_cosines)));
    }

    seated.sort_unstable_by_key(|&(other, _)| other);
    seated.dedup_by_key(|(other, _)| *other);
    let voter = |(other, _)| {
        let tie = ties.to(other);
        Voter {
            protein: other,
            tie,
            relative_cosine: tie.cosine / best_cosines[networks.species_of(other)],
            trust: [0.0; 2],
        }
    };
    seated.into_iter().map(voter).collect()
}

/// The plainest way in which a witness is tied to a protein.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// The two interact.
    Interactor,
    /// They have similar sequences, across the species.
    Anchor,
    /// Both have an anchor to one protein, so they are likely paralogs.
    SharedAnchor,
    /// They have interactors in common.
    SharedInteractors,
    /// The witness is an anchor of an interactor.
    AnchorOfInteractor,
    /// The witness interacts with an anchor.
    InteractorOfAnchor,
    /// Their vectors or features are close.
    NearVector,
    /// They are aligned.
    Partner,
}

impl Kind {
    pub(crate) fn of(tie: &Tie) -> Self {
        let kinds = [
            (tie.interactor, Self::Interactor),
            (tie.bits, Self::Anchor),
            (tie.anchor_of_anchor, Self::SharedAnchor),
            (tie.shared, Self::SharedInteractors),
            (tie.anchor_of_interactor, Self::AnchorOfInteractor),
            (tie.interactor_of_anchor, Self::InteractorOfAnchor),
        ];
        kinds
            .into_iter()
            .find(|&(weight, _)| weight > 0.0)
            .map_or(Self::NearVector, |(_, kind)| kind)
    }

    /// The kind in a word or two, such as `shared-interactors`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Interactor => "interactor",
            Self::Anchor => "anchor",
            Self::SharedAnchor => "shared-anchor",
            Self::SharedInteractors => "shared-interactors",
            Self::AnchorOfInteractor => "anchor-of-interactor",
            Self::InteractorOfAnchor => "interactor-of-anchor",
            Self::NearVector => "near-vector",
            Self::Partner => "partner",
        }
    }
}

/// A protein whose annotations speak for another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    /// Its number among the proteins of both species.
    pub protein: u32,
    /// How it is tied to the other.
    pub kind: Kind,
}
