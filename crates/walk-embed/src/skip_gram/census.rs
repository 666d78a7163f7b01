use rayon::prelude::*;

use crate::walks::for_each_walk;
use crate::{EmbedError, Walks};

/// How often each node occurs in the walks that have a second node.
pub(super) fn count_visits(walks: &dyn Walks, seed: u64) -> Result<Vec<u64>, EmbedError> {
    let (threads, walk_count) = (rayon::current_num_threads(), walks.walk_count());
    let count_share = |thread: usize| {
        let (mut visits, mut stray) = (vec![0; walks.node_count()], None);
        for_each_walk(walks, seed, (thread..walk_count).step_by(threads), |walk| {
            for &node in walk {
                match visits.get_mut(node as usize) {
                    Some(count) => *count += u64::from(walk.len() > 1),
                    None => stray = Some(node),
                }
            }
        });
        stray.map_or(Ok(visits), |node| Err(EmbedError::StrayNode(node)))
    };
    let add = |mut sums: Vec<u64>, visits: Vec<u64>| {
        sums.iter_mut().zip(visits).for_each(|(sum, count)| *sum += count);
        Ok(sums)
    };
    (0..threads).into_par_iter().map(count_share).try_reduce(|| vec![0; walks.node_count()], add)
}
