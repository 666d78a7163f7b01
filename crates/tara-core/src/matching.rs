//! The greedy one-to-one alignment, without holding all scores.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tara_context::Best;

use crate::alignment::SCORING;
use crate::scorer::Scorer;
use crate::{Aligner, ScoredPair, Side, TaraError};

/// The most candidates that are held at a time.
const CANDIDATES: usize = 1 << 25;

impl Aligner<'_> {
    pub(crate) fn match_greedily(&self, scorer: &Scorer) -> Result<Vec<ScoredPair>, TaraError> {
        self.match_in_rounds(scorer, CANDIDATES)
    }

    /// Each round lists the best free partners of every unmatched left protein, and matches from the
    /// best pair down until one of the lists runs out. The result is that of sorting all pairs.
    fn match_in_rounds(
        &self,
        scorer: &Scorer,
        candidates: usize,
    ) -> Result<Vec<ScoredPair>, TaraError> {
        let mut unmatched: Vec<u32> = self.study.species(Side::Left).network().nodes().collect();
        let (mut is_taken, mut pairs) = (vec![false; self.study.protein_counts()[1]], Vec::new());
        while !unmatched.is_empty() && pairs.len() < is_taken.len() {
            let (length, mut lists) = ((candidates / unmatched.len()).max(1), Vec::new());
            self.for_each_row(scorer, &unmatched, SCORING, |_, scores| {
                let free = (0..)
                    .zip(scores.iter().copied())
                    .filter(|&(right, _)| !is_taken[right as usize]);
                lists.push(Best::of(free, length));
            })?;

            // The bits of positive floats are ordered as the floats are.
            let entry = |list: usize, at: usize| {
                lists[list].get(at).map(|&(_, score)| (score.to_bits(), Reverse(list), at))
            };
            let mut queue: BinaryHeap<_> =
                (0..lists.len()).filter_map(|list| entry(list, 0)).collect();
            let mut waiting = Vec::new();
            while let Some((_, Reverse(list), at)) = queue.pop() {
                let (right, score) = lists[list][at];
                if !std::mem::replace(&mut is_taken[right as usize], true) {
                    pairs.push(ScoredPair { left: unmatched[list], right, score });
                    continue;
                }
                match (at..lists[list].len()).find(|&next| !is_taken[lists[list][next].0 as usize])
                {
                    Some(next) => queue.extend(entry(list, next)),
                    None if lists[list].len() < length => {}
                    None if at + 1 < length => queue.extend(entry(list, length - 1)),
                    None => waiting.extend(
                        queue
                            .drain()
                            .map(|entry| entry.1.0)
                            .chain([list])
                            .map(|list| unmatched[list]),
                    ),
                }
            }
            waiting.sort_unstable();
            unmatched = waiting;
        }
        Ok(pairs)
    }
}

#[cfg(test)]
mod tests {
    use pairclass::derive_seed;

    use super::*;
    use crate::{Graph, Species, Study};

    #[test]
    fn rounds_of_any_size_equal_sorting_all_pairs() {
        for (seed, [left_count, right_count]) in
            (0..).zip([[12, 20], [20, 12], [15, 15], [1, 4]].repeat(10))
        {
            let [left, right] = [left_count, right_count]
                .map(|count| Species::new(Graph::from_edges(count as usize, []).unwrap()));
            let study = Study::new(left, right, []).unwrap();
            let scored = |left: u32, right: u32| ScoredPair {
                left,
                right,
                score: (derive_seed(seed, &[left.into(), right.into()]) % 9) as f32,
            };
            let all: Vec<_> = (0..left_count)
                .flat_map(|left| (0..right_count).map(move |right| scored(left, right)))
                .collect();

            let (mut ranked, mut expected) = (all.clone(), Vec::<ScoredPair>::new());
            ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
            for pair in ranked.into_iter().filter(|pair| pair.score > 0.0) {
                if expected.iter().all(|kept| kept.left != pair.left && kept.right != pair.right) {
                    expected.push(pair);
                }
            }
            for candidates in [1, 50, 1000] {
                assert_eq!(
                    Aligner::new(&study)
                        .match_in_rounds(&Scorer::Listed(all.clone()), candidates)
                        .unwrap(),
                    expected
                );
            }
        }
    }
}
