use serde::{Deserialize, Serialize};
use tara_context::Best;

use crate::scorer::Scorer;
use crate::truth::sorted_set;
use crate::{Aligner, Anchor, Method, Pair, Side, Study, TaraError};

pub(crate) const SCORING: &str = "scoring pairs";

/// Proteins with their scores, the best first.
pub(crate) type Partners = Vec<(u32, f32)>;

/// A left and a right protein, and how related they seem.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredPair {
    /// The left protein.
    pub left: u32,
    /// The right protein.
    pub right: u32,
    /// For `context`, the probability that the two are related. For the paper's classifiers, that
    /// probability if half of all pairs were. For `sequence`, bits; for `primalign`, a flow.
    pub score: f32,
}

impl From<Anchor> for ScoredPair {
    fn from(Anchor { left, right, bits }: Anchor) -> Self {
        Self { left, right, score: bits }
    }
}

/// Which pairs an alignment keeps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    /// This many best partners of every protein, of both species.
    Best(usize),
    /// At most one partner for each protein, taken greedily from the best pair down. If the left
    /// proteins all rank the right ones alike, as with means of vectors, the pairs are scored about
    /// once more for every 60 million of them.
    OneToOne,
    /// Just these pairs, in this order.
    Pairs(Vec<Pair>),
}

/// How well a one-to-one alignment keeps interactions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conservation {
    /// The interactions that both species have between aligned proteins.
    pub conserved_edges: usize,
    /// Their share of the edges of the network with fewer proteins.
    pub edge_correctness: f64,
    /// Their share of all interactions among aligned proteins (Saraph and Milenković, 2014).
    pub s3: f64,
}

/// Scored pairs of proteins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alignment {
    /// The best first, unless a list was asked for.
    pub pairs: Vec<ScoredPair>,
    /// For a one-to-one alignment.
    pub conservation: Option<Conservation>,
}

impl Aligner<'_> {
    /// Trains a method on all labelled pairs, and scores all pairs without holding them. A pair that
    /// scores zero is aligned only if it is listed.
    pub fn align(&self, method: Method, selection: &Selection) -> Result<Alignment, TaraError> {
        match selection {
            Selection::Best(count) => {
                TaraError::require(*count > 0, "a protein needs at least one partner")?
            }
            Selection::Pairs(pairs) => {
                pairs.iter().try_for_each(|&pair| self.study.check_pair(pair))?
            }
            Selection::OneToOne => {}
        }
        let mut networks = None;
        let scorer = self.scorer(self.study, method, &mut networks, "learning relatedness")?;
        let mut pairs = match selection {
            Selection::Pairs(pairs) => {
                return Ok(Alignment {
                    pairs: self.score_pairs(&scorer, pairs, SCORING)?,
                    conservation: None,
                });
            }
            Selection::OneToOne => self.match_greedily(&scorer)?,
            Selection::Best(count) => {
                let [left, right] = self.best_partners(&scorer, *count, |_, _| true, SCORING)?;
                let of_left = (0..).zip(left).flat_map(|(left, partners)| {
                    partners.into_iter().map(move |(right, score)| ScoredPair {
                        left,
                        right,
                        score,
                    })
                });
                let of_right = (0..).zip(right).flat_map(|(right, partners)| {
                    partners.into_iter().map(move |(left, score)| ScoredPair { left, right, score })
                });
                of_left.chain(of_right).collect()
            }
        };
        pairs.sort_unstable_by(|a, b| {
            b.score.total_cmp(&a.score).then((a.left, a.right).cmp(&(b.left, b.right)))
        });
        pairs.dedup();
        let conservation =
            (*selection == Selection::OneToOne).then(|| Conservation::new(self.study, &pairs));
        Ok(Alignment { pairs, conservation })
    }

    pub(crate) fn score_pairs(
        &self,
        scorer: &Scorer,
        pairs: &[Pair],
        stage: &str,
    ) -> Result<Vec<ScoredPair>, TaraError> {
        let mut scored: Vec<_> =
            pairs.iter().map(|&(left, right)| ScoredPair { left, right, score: 0.0 }).collect();
        let mut by_left: Vec<&mut ScoredPair> = scored.iter_mut().collect();
        by_left.sort_by_key(|pair| pair.left);
        let mut groups = by_left.chunk_by_mut(|a, b| a.left == b.left);
        self.for_each_row(
            scorer,
            &sorted_set(pairs.iter().map(|pair| pair.0).collect()),
            stage,
            |_, scores| {
                groups
                    .next()
                    .into_iter()
                    .flatten()
                    .for_each(|pair| pair.score = scores[pair.right as usize]);
            },
        )?;
        Ok(scored)
    }

    /// For each protein of each species, its best partners among the eligible ones.
    pub(crate) fn best_partners(
        &self,
        scorer: &Scorer,
        count: usize,
        is_eligible: impl Fn(Side, u32) -> bool,
        stage: &str,
    ) -> Result<[Vec<Partners>; 2], TaraError> {
        let [left, right] =
            Side::BOTH.map(|side| self.study.species(side).network().nodes().collect::<Vec<u32>>());
        let eligible_right: Vec<u32> =
            right.iter().copied().filter(|&protein| is_eligible(Side::Right, protein)).collect();
        let (mut of_left, mut of_right) = (Vec::new(), vec![Best::new(count); right.len()]);
        self.for_each_row(scorer, &left, stage, |protein, scores| {
            of_left.push(Best::of(
                eligible_right.iter().map(|&other| (other, scores[other as usize])),
                count,
            ));
            if is_eligible(Side::Left, protein) {
                of_right
                    .iter_mut()
                    .zip(scores)
                    .for_each(|(best, &score)| best.offer(protein, score));
            }
        })?;
        Ok([of_left, of_right.into_iter().map(Best::finish).collect()])
    }
}

impl Conservation {
    fn new(study: &Study, pairs: &[ScoredPair]) -> Self {
        let [left, right] = Side::BOTH.map(|side| study.species(side).network());
        let (mut partner, mut is_taken) =
            (vec![None; left.node_count()], vec![false; right.node_count()]);
        for pair in pairs {
            (partner[pair.left as usize], is_taken[pair.right as usize]) = (Some(pair.right), true);
        }
        let mapped: Vec<Pair> = left
            .edges()
            .filter_map(|(a, b)| partner[a as usize].zip(partner[b as usize]))
            .collect();
        let conserved_edges = mapped.iter().filter(|&&(a, b)| right.has_edge(a, b)).count();
        let induced =
            right.edges().filter(|&(a, b)| is_taken[a as usize] && is_taken[b as usize]).count();
        let share_of = |edges: usize| conserved_edges as f64 / edges.max(1) as f64;
        let smaller = if left.node_count() <= right.node_count() { left } else { right };
        Self {
            conserved_edges,
            edge_correctness: share_of(smaller.edge_count()),
            s3: share_of(mapped.len() + induced - conserved_edges),
        }
    }
}

/// The ties between a left and a right protein that a reader can check by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PairEvidence {
    /// The bit score of their anchor, if they have one.
    pub bits: Option<f32>,
    /// The left protein's interactors that have an anchor among the right one's.
    pub conserved_interactors: usize,
    /// The anchors of either that interact with the other.
    pub anchored_interactors: usize,
}

impl Study {
    /// The direct evidence for a pair. One that is not in the study has none.
    pub fn evidence_for(&self, pair @ (left, right): Pair) -> PairEvidence {
        if self.check_pair(pair).is_err() {
            return PairEvidence::default();
        }
        let (anchors, right_number) = (self.anchor_graph(), self.number(Side::Right, right));
        let mut is_beside = vec![false; self.protein_count()];
        for (side, protein) in [(Side::Left, left), (Side::Right, right)] {
            for &interactor in self.species(side).network().neighbours(protein) {
                is_beside[self.number(side, interactor) as usize] = true;
            }
        }
        let anchors_beside = |number: u32| {
            anchors.neighbours(number).iter().filter(|&&anchor| is_beside[anchor as usize]).count()
        };
        let interactors = self.species(Side::Left).network().neighbours(left).iter();
        PairEvidence {
            bits: anchors
                .neighbours(left)
                .binary_search(&right_number)
                .ok()
                .and_then(|at| Some(anchors.weights(left)?[at])),
            conserved_interactors: interactors
                .filter(|&&interactor| anchors_beside(interactor) > 0)
                .count(),
            anchored_interactors: anchors_beside(left) + anchors_beside(right_number),
        }
    }
}
