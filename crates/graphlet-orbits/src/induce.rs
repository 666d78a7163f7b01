//! Turns the formulas' counts of placements into counts of induced graphlets.
//!
//! The nodes that a placement covers induce exactly one graphlet. So each formula is a sum of
//! orbit counts, each times the number of placements that cover that orbit's graphlet. Those
//! factors are found here by trying every placement. The system is triangular: a graphlet can
//! only cover itself, a smaller one, or one of its own size with more edges.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::Size;
use crate::graphlet::{Graphlet, adjacency};
use crate::rule::{PlacedRule, RULES};

/// `placements[column] = own_factor × count[column] + Σ factor × count[other]`
struct Equation {
    column: usize,
    own_factor: u64,
    others: Vec<(usize, u64)>,
}

/// Equations in an order in which each needs only the earlier ones.
pub(crate) struct Equations(Vec<Equation>);

/// A column of the result: a rule, read from one end for a node orbit, or whole for an edge orbit.
struct Column {
    rule: &'static PlacedRule,
    graphlet: &'static Graphlet,
    roots: Vec<usize>,
}

impl Equations {
    pub fn for_nodes(size: Size) -> &'static Self {
        static DERIVED: [OnceLock<Equations>; 3] = [const { OnceLock::new() }; 3];
        DERIVED[size as usize - 3].get_or_init(|| {
            let column = |orbit| {
                let counts_it = |rule: &'static PlacedRule| {
                    let end = rule.node_orbits.iter().position(|&found| found == Some(orbit))?;
                    Some(Column::new(rule, vec![<[usize; 2]>::from(rule.rule.ends)[end]]))
                };
                RULES.iter().find_map(counts_it)
            };
            Self::derive(&(0..size.node_orbits()).filter_map(column).collect::<Vec<_>>())
        })
    }

    /// Column 0 is the edge itself.
    pub fn for_edges(size: Size) -> &'static Self {
        static DERIVED: [OnceLock<Equations>; 3] = [const { OnceLock::new() }; 3];
        DERIVED[size as usize - 3].get_or_init(|| {
            let column = |rule: &'static PlacedRule| {
                Column::new(rule, vec![rule.rule.ends.0, rule.rule.ends.1])
            };
            Self::derive(&RULES[..=size.edge_orbits()].iter().map(column).collect::<Vec<_>>())
        })
    }

    fn derive(columns: &[Column]) -> Self {
        let mut order: Vec<usize> = (0..columns.len()).collect();
        order.sort_by_cached_key(|&column| {
            let graphlet = columns[column].graphlet;
            (graphlet.node_count(), Reverse(graphlet.edges().count()))
        });
        let hosts: Vec<_> = columns.iter().map(|column| column.graphlet.adjacency()).collect();
        let equation = |(solved, &column): (usize, &usize)| {
            let pattern = Pattern::new(&columns[column]);
            let factor = |other: usize| pattern.covers(&columns[other], hosts[other]);
            let others = order[..solved].iter().map(|&other| (other, factor(other)));
            let others = others.filter(|&(_, factor)| factor > 0).collect();
            Equation { column, own_factor: factor(column), others }
        };
        Self(order.iter().enumerate().map(equation).collect())
    }

    /// Fails if a count does not fit in 64 bits.
    #[inline(always)]
    pub fn solve(&self, placements: &[u128], counts: &mut [u64]) -> Option<()> {
        for Equation { column, own_factor, others } in &self.0 {
            let mut rest = placements[*column];
            if rest > 0 {
                for &(other, factor) in others {
                    rest -= u128::from(factor) * u128::from(counts[other]);
                }
            }
            counts[*column] = match u64::try_from(rest) {
                Ok(rest) => rest / own_factor,
                Err(_) => u64::try_from(rest / u128::from(*own_factor)).ok()?,
            };
        }
        Some(())
    }
}

impl Column {
    fn new(rule: &'static PlacedRule, roots: Vec<usize>) -> Self {
        Self { rule, graphlet: &Size::Five.graphlets()[rule.graphlet], roots }
    }
}

/// What a formula counts the placements of.
struct Pattern<'a> {
    column: &'a Column,
    adjacent: [u8; 5],
    apart: [u8; 5],
}

impl<'a> Pattern<'a> {
    fn new(column: &'a Column) -> Self {
        let apart = adjacency(column.rule.rule.apart);
        Self { column, adjacent: column.graphlet.adjacency(), apart }
    }

    /// The placements on a host graphlet that cover it, with roots on roots: an edge both ways round.
    fn covers(&self, host: &Column, host_adjacency: [u8; 5]) -> u64 {
        let whole = (1 << host.graphlet.node_count()) - 1;
        let from_turn = |turn: usize| {
            let mut allowed = [whole; 5];
            for (index, &root) in self.column.roots.iter().enumerate() {
                allowed[root] = 1 << host.roots[(index + turn) % host.roots.len()];
            }
            self.place(0, allowed, whole, host_adjacency)
        };
        (0..host.roots.len()).map(from_turn).sum()
    }

    fn place(&self, node: usize, allowed: [u8; 5], uncovered: u8, host: [u8; 5]) -> u64 {
        let unplaced = self.column.graphlet.node_count() - node;
        if uncovered.count_ones() as usize > unplaced || unplaced == 0 {
            return u64::from(uncovered == 0);
        }
        let on = |target: usize| {
            let narrowed = std::array::from_fn(|other| {
                let adjacent =
                    if self.adjacent[node] >> other & 1 == 1 { host[target] } else { !0 };
                allowed[other] & adjacent & !((self.apart[node] >> other & 1) << target)
            });
            self.place(node + 1, narrowed, uncovered & !(1 << target), host)
        };
        (0..5).filter(|target| allowed[node] >> target & 1 == 1).map(on).sum()
    }
}
