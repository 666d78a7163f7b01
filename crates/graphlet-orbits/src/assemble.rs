//! The last step: the row of each node or edge, from its facts and tallies.

use seq_macro::seq;

use crate::induce::Equations;
use crate::passes::Facts;
use crate::rule::{RULE_COUNT, RULES};
use crate::tally::{Counts, Site, Table};

/// Fails on overflow. `USED` is the number of rules of the graphlet size.
pub(crate) fn node_row<const USED: usize>(
    facts: &Facts,
    tallies: Option<&Table<false>>,
    equations: &Equations,
    node: usize,
    row: &mut [u64],
) -> Option<()> {
    let mut placements = [0; 73];
    let mut add = |as_tail: Counts, as_head: Counts| {
        seq!(R in 0..69 {
            if USED > R {
                if let Some(orbit) = const { RULES[R].node_orbits[0] } {
                    placements[orbit] += u128::from(as_tail.0[R]);
                }
                if let Some(orbit) = const { RULES[R].node_orbits[1] } {
                    placements[orbit] += u128::from(as_head.0[R]);
                }
            }
        });
    };
    let (mut as_tail, mut as_head) = (Counts::ZERO, Counts::ZERO);
    if let Some(tallies) = tallies {
        add(tallies.received::<0>(node), tallies.received::<1>(node));
    }
    // Only the stars at a huge hub can pass 64 bits, so the sums are widened just now and then.
    for (index, arc) in facts.graph.arcs(node).enumerate() {
        let edge = facts.edge_of_arc(node, arc);
        as_tail += Counts::of_first::<USED>(Site::Edge(&edge));
        as_head += Counts::of_first::<USED>(Site::Edge(&edge.reversed()));
        if edge.u.degree >= u64::from(u16::MAX) || index + 1 == edge.u.degree as usize {
            add(as_tail, as_head);
            (as_tail, as_head) = (Counts::ZERO, Counts::ZERO);
        }
    }
    equations.solve(&placements, row)
}

/// The same for the edge between two nodes.
pub(crate) fn edge_row<const USED: usize>(
    facts: &Facts,
    tallies: Option<&Table<true>>,
    equations: &Equations,
    (u, v): (usize, usize),
    row: &mut [u64],
) -> Option<()> {
    let number = facts.graph.edge_between(u, v);
    let edge = facts.edge(u, v, number);
    let mut placements = Counts::of_first::<USED>(Site::Edge(&edge));
    placements += Counts::of_first::<USED>(Site::Edge(&edge.reversed()));
    if let Some(tallies) = tallies {
        placements += tallies.received::<0>(number);
    }
    let mut counts = [0; RULE_COUNT];
    equations.solve(&placements.0.map(u128::from), &mut counts)?;
    row.copy_from_slice(&counts[1..=row.len()]);
    Some(())
}
