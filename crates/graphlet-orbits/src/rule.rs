//! What a rule of the catalogue is, and the flat table of them that the passes read.

use crate::catalogue::GRAPHLETS;
use crate::graphlet::node_pair;
use crate::sites::{Edge, Triangle, Wedge};

/// How to count the placements of a graphlet on an edge u–v.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Formula {
    /// From what is known of the edge and its ends.
    Edge(fn(&Edge) -> u64),
    /// A sum over the triangles u–v–w.
    Triangle(fn(&Triangle) -> u64),
    /// A sum over the wedges u–v–x.
    Wedge(fn(&Wedge) -> u64),
    /// A sum over the wedges x–u–y whose ends are both neighbours of v too.
    Diamond(fn(&Wedge) -> u64),
    /// A sum over the triangles x–y–u whose corners are all neighbours of v.
    Clique(fn(&Triangle) -> u64),
}

/// The count of one edge orbit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    /// The edge orbit plus one. Column 0 is the edge itself, which ORCA does not number.
    pub edge_column: usize,
    /// The graphlet's nodes that lie on u and v.
    pub ends: (usize, usize),
    /// The pairs of nodes that the formula never lays on each other.
    pub apart: &'static str,
    pub formula: Formula,
}

pub(crate) const fn rule(edge_orbit: usize, ends: &str, formula: Formula) -> Rule {
    Rule { edge_column: edge_orbit + 1, ends: node_pair(ends), apart: "", formula }
}

pub(crate) const fn edge_itself(formula: Formula) -> Rule {
    Rule { edge_column: 0, ..rule(0, "ab", formula) }
}

impl Rule {
    pub const fn apart(self, pairs: &'static str) -> Self {
        Self { apart: pairs, ..self }
    }
}

pub(crate) const RULE_COUNT: usize = 69;

/// A rule with its place in the catalogue.
#[derive(Clone, Copy)]
pub(crate) struct PlacedRule {
    pub rule: Rule,
    pub graphlet: usize,
    /// The node orbits that this rule counts, at u and at v.
    pub node_orbits: [Option<usize>; 2],
}

/// All rules, by edge column.
pub(crate) const RULES: [PlacedRule; RULE_COUNT] = {
    let blank = PlacedRule { rule: GRAPHLETS[0].rules[0], graphlet: 0, node_orbits: [None; 2] };
    let mut table = [blank; RULE_COUNT];
    let mut counted = [false; 73];
    let mut graphlet = 0;
    while graphlet < GRAPHLETS.len() {
        let (orbits, mut rules) = (GRAPHLETS[graphlet].orbits, GRAPHLETS[graphlet].rules);
        while let [rule, later @ ..] = rules {
            let node_orbits = [
                claim(orbits[rule.ends.0], &mut counted),
                claim(orbits[rule.ends.1], &mut counted),
            ];
            table[rule.edge_column] = PlacedRule { rule: *rule, graphlet, node_orbits };
            rules = later;
        }
        graphlet += 1;
    }
    table
};

const fn claim(orbit: usize, counted: &mut [bool]) -> Option<usize> {
    if std::mem::replace(&mut counted[orbit], true) { None } else { Some(orbit) }
}
