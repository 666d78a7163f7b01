//! Turns the formulas' counts of placements into counts of induced graphlets.
//!
//! The nodes that a placement covers induce exactly one graphlet. So each formula is a sum of
//! orbit counts, each times the number of placements that cover that orbit's graphlet. Those
//! factors are found here by trying every placement. The system is triangular: a graphlet can
//! only cover itself, a smaller one, or one of its own size with more edges.

use std::cmp::Reverse;
use std::ops::{AddAssign, DivAssign, Mul, SubAssign};
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use crate::Size;
use crate::graphlet::{Graphlet, adjacency};
use crate::rule::{PlacedRule, RULES};

/// The number of rows that are solved side by side, in vector registers.
pub(crate) const LANES: usize = 16;

pub(crate) type Batch<W> = [W; LANES];

/// An integer wide enough for the placements.
pub(crate) trait Word:
    Copy + PartialEq + From<u64> + TryInto<u64> + AddAssign + SubAssign + DivAssign + Mul<Output = Self>
{
}

impl Word for u64 {}
impl Word for u128 {}

/// Where one orbit's count stands in the sums.
struct Unknown {
    column: usize,
    /// Its factor in its own formula.
    own_factor: u64,
    /// The other formulas that include it, with its factor in each.
    included_in: Vec<(usize, u64)>,
}

/// The unknowns, in an order in which each is left alone in its formula by the earlier ones.
pub(crate) struct Equations(Vec<Unknown>);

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
        let patterns: Vec<Pattern> = columns.iter().map(Pattern::new).collect();
        let unknown = |(turn, &column): (usize, &usize)| {
            let factor_in = |other: usize| patterns[other].covers(&patterns[column]);
            let later = order[turn + 1..].iter().map(|&other| (other, factor_in(other)));
            let included_in = later.filter(|&(_, factor)| factor > 0).collect();
            Unknown { column, own_factor: factor_in(column), included_in }
        };
        Self(order.iter().enumerate().map(unknown).collect())
    }

    /// Turns each column's placements into its counts.
    pub fn solve<W: Word>(&self, columns: &mut [Batch<W>]) {
        dispatch!(Level::new(), _ => self.eliminate(columns));
    }

    #[inline(always)]
    fn eliminate<W: Word>(&self, columns: &mut [Batch<W>]) {
        for Unknown { column, own_factor, included_in } in &self.0 {
            if columns[*column] == [W::from(0); LANES] {
                continue;
            }
            if *own_factor > 1 {
                columns[*column].iter_mut().for_each(|count| *count /= W::from(*own_factor));
            }
            let counts = columns[*column];
            for &(other, factor) in included_in {
                for (placements, count) in columns[other].iter_mut().zip(counts) {
                    *placements -= count * W::from(factor);
                }
            }
        }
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
    fn covers(&self, host: &Pattern) -> u64 {
        let (host, host_adjacency) = (host.column, host.adjacent);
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
