use std::collections::BinaryHeap;

use foldhash::HashSet;
use go_enrich::{TermId, TermSets};
use pairclass::Pair;
use rayon::prelude::*;

/// Makes up terms that explain a list of related pairs, for a study that has no annotations.
///
/// Pairs that are related by sharing a function form complete bipartite blocks. This covers the
/// pairs greedily with such blocks, each grown from one protein's partners, and gives every block a
/// term (after Belohlavek and Vychodil's Boolean factorisation, 2010). Two proteins then share a term
/// exactly if they are related. The result numbers the left proteins first.
///
/// ```
/// let terms = tara_context::latent_terms(&[(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)], [2, 3]);
/// assert_eq!(terms.by_term().into_values().collect::<Vec<_>>(), [vec![0, 1, 2, 3], vec![1, 2, 3, 4]]);
/// ```
pub fn latent_terms(related: &[Pair], [left_count, right_count]: [usize; 2]) -> TermSets {
    let mut partners = vec![Vec::new(); left_count + right_count];
    let mut uncovered: HashSet<Pair> = HashSet::default();
    for &(a, b) in
        related.iter().filter(|&&(a, b)| (a as usize) < left_count && (b as usize) < right_count)
    {
        let b = b + left_count as u32;
        if uncovered.insert((a, b)) {
            partners[a as usize].push(b);
            partners[b as usize].push(a);
        }
    }
    partners.iter_mut().for_each(|list| list.sort_unstable());

    let mut seeds: Vec<&Vec<u32>> = partners.iter().filter(|list| !list.is_empty()).collect();
    seeds.sort_unstable();
    seeds.dedup();
    let grow = |&seed: &&Vec<u32>| {
        let rarest =
            seed.iter().map(|&protein| &partners[protein as usize]).min_by_key(|list| list.len());
        let has_all = |&&other: &&u32| {
            seed.iter().all(|protein| partners[other as usize].binary_search(protein).is_ok())
        };
        let mut block =
            [rarest.into_iter().flatten().filter(has_all).copied().collect(), seed.clone()];
        block.sort_unstable();
        block
    };
    let blocks: Vec<[Vec<u32>; 2]> = seeds.par_iter().map(grow).collect();

    // A block's gain only falls, so a stale one needs a recount only when it comes to the top.
    let mut queue: BinaryHeap<_> =
        blocks.iter().map(|block| (block[0].len() * block[1].len(), block)).collect();
    let (mut terms, mut term_count) = (vec![Vec::new(); partners.len()], 0);
    while let Some((_, block @ [left, right])) = queue.pop() {
        let pairs = || left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b)));
        let gain = pairs().filter(|pair| uncovered.contains(pair)).count();
        if queue.peek().is_some_and(|next| gain > 0 && next.0 > gain) {
            queue.push((gain, block));
        } else if gain > 0 {
            pairs().for_each(|pair| _ = uncovered.remove(&pair));
            block
                .iter()
                .flatten()
                .for_each(|&protein| terms[protein as usize].push(TermId(term_count)));
            term_count += 1;
        }
    }
    terms.into()
}
