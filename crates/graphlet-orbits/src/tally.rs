//! Evaluates the catalogue's formulas, and sums them by node or by edge.
//!
//! Loops over the rules are unrolled with `seq!`, so each formula is inlined where it applies,
//! and a formula whose result no node orbit needs costs nothing when only nodes are counted.

use std::ops::AddAssign;

use seq_macro::seq;

use crate::rule::{Formula, RULE_COUNT, RULES};
use crate::sites::{Edge, Triangle, Wedge};
use crate::workers::add_into;

/// A place in the graph at which the formulas of one kind apply.
#[derive(Clone, Copy)]
pub(crate) enum Site<'a> {
    Edge(&'a Edge<'a>),
    Triangle(&'a Triangle<'a>),
    Wedge(&'a Wedge),
    Diamond(&'a Wedge),
    Clique(&'a Triangle<'a>),
}

impl Site<'_> {
    #[inline(always)]
    fn apply(self, formula: Formula) -> u64 {
        match (self, formula) {
            (Site::Edge(edge), Formula::Edge(count)) => count(edge),
            (Site::Triangle(triangle), Formula::Triangle(count))
            | (Site::Clique(triangle), Formula::Clique(count)) => count(triangle),
            (Site::Wedge(wedge), Formula::Wedge(count))
            | (Site::Diamond(wedge), Formula::Diamond(count)) => count(wedge),
            _ => 0,
        }
    }
}

/// A number for each rule. Those of the rules that do not apply are zeros that compile away.
#[derive(Clone, Copy)]
pub(crate) struct Counts(pub [u64; RULE_COUNT]);

impl Counts {
    pub const ZERO: Self = Self([0; RULE_COUNT]);
    /// The number of rules that sum over diamonds or cliques.
    pub const DEEP_RULES: usize = 3;

    #[inline(always)]
    pub fn of(site: Site) -> Self {
        Self::of_first::<RULE_COUNT>(site)
    }

    /// Leaves out the rules of larger graphlets, which could overflow where these do not.
    #[inline(always)]
    pub fn of_first<const USED: usize>(site: Site) -> Self {
        Self(seq!(R in 0..69 {
            [#(if USED > R { site.apply(const { RULES[R].rule.formula }) } else { 0 },)*]
        }))
    }

    /// The counts of the diamond and clique rules that `T` needs.
    #[inline(always)]
    pub fn pack_deep<T: Tally>(&self) -> [u64; Self::DEEP_RULES] {
        seq!(D in 0..3 { [#(if T::DEEP_RULES > D { self.0[DEEP[D]] } else { 0 },)*] })
    }

    #[inline(always)]
    pub fn unpack_deep<T: Tally>(packed: [u64; Self::DEEP_RULES]) -> Self {
        let mut counts = Self::ZERO;
        seq!(D in 0..3 { if T::DEEP_RULES > D { counts.0[DEEP[D]] = packed[D]; } });
        counts
    }
}

impl AddAssign for Counts {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        seq!(R in 0..69 { self.0[R] += other.0[R]; });
    }
}

/// The diamond and clique rules, from the last. Only that one is needed for node orbits.
const DEEP: [usize; Counts::DEEP_RULES] = {
    let (mut deep, mut found, mut rule) = ([0; Counts::DEEP_RULES], 0, RULE_COUNT);
    while rule > 0 {
        rule -= 1;
        if matches!(RULES[rule].rule.formula, Formula::Diamond(_) | Formula::Clique(_)) {
            deep[found] = rule;
            found += 1;
        }
    }
    deep
};

/// Where the summed formulas are kept, packed so that each pass touches few cache lines.
struct Slots {
    of_rule: [[Option<usize>; 2]; RULE_COUNT],
    count: usize,
}

impl Slots {
    const fn assign(by_edge: bool) -> Self {
        let mut slots = Self { of_rule: [[None; 2]; RULE_COUNT], count: 0 };
        let mut turn = 0;
        // Wedges are the most frequent sites, so their tails, then their heads, come first.
        while turn < 4 * RULE_COUNT {
            let (rule, end) = (turn % RULE_COUNT, turn / RULE_COUNT % 2);
            let is_due = match RULES[rule].rule.formula {
                Formula::Edge(_) => false,
                Formula::Wedge(_) => turn < 2 * RULE_COUNT,
                _ => turn >= 2 * RULE_COUNT,
            };
            if is_due && if by_edge { end == 0 } else { RULES[rule].node_orbits[end].is_some() } {
                slots.of_rule[rule][end] = Some(slots.count);
                slots.count += 1;
            }
            turn += 1;
        }
        slots
    }
}

/// Receives counts for an edge u–v, whose tail is u and whose head is v.
pub(crate) trait Tally: Send {
    const EDGES: bool;
    const DEEP_RULES: usize = if Self::EDGES { Counts::DEEP_RULES } else { 1 };

    fn credit_tail(&mut self, u: usize, edge: impl FnOnce() -> usize, counts: &Counts);

    /// Apart from `credit_tail`, so that edges with one head can be summed first.
    fn credit_head(&mut self, v: usize, counts: &Counts);

    #[inline(always)]
    fn credit(&mut self, u: usize, v: usize, edge: impl FnOnce() -> usize, counts: &Counts) {
        self.credit_tail(u, edge, counts);
        self.credit_head(v, counts);
    }

    fn absorb(&mut self, other: &Self);
}

/// A table with a row for each edge, or for each node.
pub(crate) struct Table<const EDGES: bool>(Vec<u64>);

impl<const EDGES: bool> Table<EDGES> {
    const SLOTS: Slots = Slots::assign(EDGES);
    const WIDTH: usize = Self::SLOTS.count;

    pub fn new(rows: usize) -> Self {
        Self(vec![0; rows * Self::WIDTH])
    }

    /// What a row has received as tail (`END` 0) or as head (1).
    #[inline(always)]
    pub fn received<const END: usize>(&self, row: usize) -> Counts {
        let row = &self.0[row * Self::WIDTH..][..Self::WIDTH];
        Counts(seq!(R in 0..69 {
            [#(match const { Self::SLOTS.of_rule[R][END] } { Some(slot) => row[slot], None => 0 },)*]
        }))
    }

    #[inline(always)]
    fn add<const END: usize>(&mut self, row: usize, counts: &Counts) {
        let row = &mut self.0[row * Self::WIDTH..][..Self::WIDTH];
        seq!(R in 0..69 {
            if let Some(slot) = const { Self::SLOTS.of_rule[R][END] } {
                row[slot] += counts.0[R];
            }
        });
    }
}

impl<const EDGES: bool> Tally for Table<EDGES> {
    const EDGES: bool = EDGES;

    #[inline(always)]
    fn credit_tail(&mut self, u: usize, edge: impl FnOnce() -> usize, counts: &Counts) {
        self.add::<0>(if EDGES { edge() } else { u }, counts);
    }

    #[inline(always)]
    fn credit_head(&mut self, v: usize, counts: &Counts) {
        if !EDGES {
            self.add::<1>(v, counts);
        }
    }

    fn absorb(&mut self, other: &Self) {
        add_into(&mut self.0, &other.0);
    }
}
