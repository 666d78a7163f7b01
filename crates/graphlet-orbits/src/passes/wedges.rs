//! The pass that evaluates every formula that is a sum over wedges, triangles, diamonds or cliques.
//!
//! From a `near` node it follows each wedge near–middle–far that ends above `near`, and gives each
//! far node the set of its middles as a row of bits. The rows are short, because `near` is the end
//! of lower degree. Intersecting two rows finds the nodes adjacent to three others at once.

use std::ops::Range;

use super::Facts;
use super::bits::{BitRows, count_common, for_each_common};
use super::rims::Rims;
use crate::ranked::Ranked;
use crate::sites::{Triangle, Wedge};
use crate::tally::{Counts, Site, Tally};
use crate::workers::{Worker, add_into};

/// Marks a neighbour of `near` in its count of middles, so that it is never taken for a lone wedge.
pub(super) const ADJACENT: u32 = 1 << 31;
const NOWHERE: u32 = u32::MAX;

/// Sums over the middles of one far node.
#[derive(Clone, Copy, Default)]
struct Sums {
    triangles_on_near_sides: u32,
    triangles_on_far_sides: u32,
    links: u32,
}

/// The second step of a wedge.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    arc: u32,
    pub far: u32,
    pub adjacent_middles: u32,
}

/// A neighbour of `near`, with the wedges through it.
struct Middle {
    /// Its place among the neighbours, and so its bit in a row.
    place: usize,
    node: usize,
    edge: usize,
    triangles: u32,
    steps: Range<usize>,
}

pub(crate) struct WedgePass<'a, T> {
    facts: &'a Facts<'a>,
    graph: &'a Ranked,
    near: usize,
    place_of: Vec<u32>,
    middle_counts: Vec<u32>,
    sums: Vec<Sums>,
    /// The middles of `far` are row `far - near`. Row 0 is lent to one middle below `near` at a time.
    rows: BitRows,
    steps: Vec<Step>,
    /// For each place, what the edge from the current middle to that neighbour has earned.
    earned: Vec<[u64; Counts::DEEP_RULES]>,
    rims: Rims,
    pub tally: T,
}

impl<'a, T: Tally> WedgePass<'a, T> {
    pub fn new(facts: &'a Facts<'a>, tally: T) -> Self {
        let node_count = facts.graph.node_count();
        Self {
            facts,
            graph: facts.graph,
            near: 0,
            place_of: vec![NOWHERE; node_count],
            middle_counts: vec![0; node_count],
            sums: vec![Sums::default(); node_count],
            rows: BitRows::default(),
            steps: Vec::new(),
            earned: vec![[0; Counts::DEEP_RULES]; facts.graph.max_degree()],
            rims: Rims::new(if T::EDGES { node_count } else { 0 }),
            tally,
        }
    }

    /// Lists the wedges that lie in a square or a triangle. The others add nothing to any formula.
    #[inline(always)]
    fn find_wedges(&mut self) -> Vec<Middle> {
        let (graph, middle_counts) = (self.graph, &mut self.middle_counts[..]);
        let mut wedge_count = 0;
        for arc in graph.arcs(self.near) {
            middle_counts[graph.head(arc)] |= ADJACENT;
            wedge_count += graph.onward_above(arc).len();
            for &far in &graph.heads[graph.onward_above(arc)] {
                middle_counts[far as usize] += 1;
            }
        }
        if self.steps.len() <= wedge_count {
            self.steps.resize(wedge_count + 1, Step::default());
        }

        let (steps, mut kept) = (&mut self.steps[..], 0);
        let mut middles = Vec::with_capacity(graph.degree(self.near));
        for (place, arc) in graph.arcs(self.near).enumerate() {
            let (onward, first) = (graph.onward_above(arc), kept);
            for (arc, &far) in (onward.start as u32..).zip(&graph.heads[onward]) {
                let count = &mut middle_counts[far as usize];
                let keep = *count > 1;
                (steps[kept].arc, steps[kept].far) = (arc, far);
                kept += usize::from(keep);
                *count = std::hint::select_unpredictable(keep, *count, 0);
            }
            if kept > first {
                let (node, edge) = (graph.head(arc), graph.edge(arc));
                middles.push(Middle {
                    place,
                    node,
                    edge,
                    triangles: self.facts.triangles[arc],
                    steps: first..kept,
                });
            }
        }
        middles
    }

    #[inline(always)]
    fn enter_middle(&mut self, middle: &Middle) {
        let triangles = &self.facts.triangles[..];

        for step in &self.steps[middle.steps.clone()] {
            self.rows.set(step.far as usize - self.near, middle.place);
            let sums = &mut self.sums[step.far as usize];
            sums.triangles_on_near_sides += middle.triangles;
            sums.triangles_on_far_sides += triangles[step.arc as usize];
        }
    }

    /// The row that holds the common neighbours of `near` and a middle.
    #[inline(always)]
    fn row_of(&mut self, middle: &Middle) -> usize {
        if middle.node > self.near {
            return middle.node - self.near;
        }
        self.rows.clear_first_rows(1);
        for &neighbour in &self.graph.heads[self.graph.arcs(middle.node)] {
            let place = self.place_of[neighbour as usize];
            let is_common = place != NOWHERE;
            self.rows.set_if(is_common, 0, if is_common { place as usize } else { 0 });
        }
        0
    }

    /// Finds the middles that are adjacent to this one, for each of its far nodes.
    #[inline(always)]
    fn link_middle(&mut self, middle: &Middle) {
        if middle.triangles == 0 {
            self.steps[middle.steps.clone()].iter_mut().for_each(|step| step.adjacent_middles = 0);
            return;
        }
        let row = self.row_of(middle);
        let own_row = self.rows.row(row);
        for step in &mut self.steps[middle.steps.clone()] {
            let far_row = self.rows.row(step.far as usize - self.near);
            step.adjacent_middles = count_common(own_row, far_row);
            self.sums[step.far as usize].links += step.adjacent_middles;
        }
        self.credit_triangles_and_deeper(middle, row);
    }

    /// Credits the triangles near–far–middle, and the diamonds and cliques that have an edge from
    /// the middle to another.
    #[inline(always)]
    fn credit_triangles_and_deeper(&mut self, middle: &Middle, row: usize) {
        let (facts, graph, near) = (self.facts, self.graph, self.near);
        let (own_row, first_arc) = (self.rows.row(row), graph.arcs(near).start);
        for step in &self.steps[middle.steps.clone()] {
            let (far, far_place) = (step.far as usize, self.place_of[step.far as usize]);
            if far_place == NOWHERE && !(T::EDGES && step.adjacent_middles > 0) {
                continue;
            }
            // Near and far could change places, so each diamond and clique counts twice.
            let middles = (self.middle_counts[far] & !ADJACENT).into();
            let mut deep = Counts::of(Site::Diamond(&Wedge { middles, ..Wedge::default() }));
            if far_place != NOWHERE {
                let edge = graph.edge(first_arc + far_place as usize);
                let triangle = Triangle {
                    uv: facts.edge(near, far, edge),
                    uw: facts.edge(near, middle.node, middle.edge),
                    vw: facts.edge(far, middle.node, graph.edge(step.arc as usize)),
                    w: facts.node(middle.node),
                    four_cliques: step.adjacent_middles.into(),
                };
                self.tally.credit(near, far, || edge, &Counts::of(Site::Triangle(&triangle)));
                self.tally.credit(
                    far,
                    near,
                    || edge,
                    &Counts::of(Site::Triangle(&triangle.reversed())),
                );
                deep += Counts::of(Site::Clique(&triangle));
            }
            let (deep, earned) = (deep.pack_deep::<T>(), &mut self.earned[..]);
            for_each_common(
                own_row,
                self.rows.row(far - near),
                #[inline(always)]
                |place| {
                    add_into(&mut earned[place][..T::DEEP_RULES], &deep.map(|count| 2 * count));
                },
            );
        }
        for_each_common(
            own_row,
            own_row,
            #[inline(always)]
            |place| {
                let earned = Counts::unpack_deep::<T>(std::mem::take(&mut self.earned[place]));
                let other = graph.head(first_arc + place);
                self.tally.credit(
                    middle.node,
                    other,
                    || graph.edge_between(middle.node, other),
                    &earned,
                );
            },
        );
    }

    #[inline(always)]
    fn credit_wedges(&mut self, middle: &Middle) {
        let (graph, near, triangles) = (self.graph, self.near, &self.facts.triangles[..]);
        let has_rims = T::EDGES && middle.triangles > 0;
        let row = if has_rims { self.row_of(middle) } else { 0 };

        let (mut from_near, mut from_far) = (Counts::ZERO, Counts::ZERO);
        for step in &self.steps[middle.steps.clone()] {
            let (far, arc) = (step.far as usize, step.arc as usize);
            let (middles, sums) = (u64::from(self.middle_counts[far] & !ADJACENT), self.sums[far]);
            let wedge = Wedge {
                middles,
                other_middles: middles - 1,
                far_degree: graph.degree(far) as u64,
                triangles_on_near_sides: (sums.triangles_on_near_sides - middle.triangles).into(),
                triangles_on_far_sides: (sums.triangles_on_far_sides - triangles[arc]).into(),
                adjacent_middles: step.adjacent_middles.into(),
                links_among_middles: sums.links.into(),
                two_step_walks_among_middles: match has_rims && step.adjacent_middles > 0 {
                    true => self.rims.walks(far, self.rows.row(far - near), self.rows.row(row)),
                    false => 0,
                },
            };
            let reversed = Wedge {
                far_degree: graph.degree(near) as u64,
                triangles_on_near_sides: wedge.triangles_on_far_sides,
                triangles_on_far_sides: wedge.triangles_on_near_sides,
                ..wedge
            };
            from_near += Counts::of(Site::Wedge(&wedge));
            let counts = Counts::of(Site::Wedge(&reversed));
            self.tally.credit_tail(far, || graph.edge(arc), &counts);
            from_far += counts;
        }
        self.tally.credit(near, middle.node, || middle.edge, &from_near);
        self.tally.credit_head(middle.node, &from_far);
    }
}

impl<T: Tally> Worker for WedgePass<'_, T> {
    #[inline(always)]
    fn visit(&mut self, near: usize) {
        let graph = self.graph;
        let neighbours = &graph.heads[graph.arcs(near)];
        if neighbours.len() < 2 {
            return;
        }
        self.near = near;
        self.rows.reshape(graph.node_count() - near, neighbours.len());
        for (place, &neighbour) in (0..).zip(neighbours) {
            self.place_of[neighbour as usize] = place;
        }

        let middles = self.find_wedges();
        let step_count = middles.last().map_or(0, |middle| middle.steps.end);
        for middle in &middles {
            self.enter_middle(middle);
        }
        for middle in &middles {
            self.link_middle(middle);
        }
        if T::EDGES {
            self.rims.group(&self.steps[..step_count], &self.middle_counts);
        }
        for middle in &middles {
            self.credit_wedges(middle);
        }

        self.rows.clear_first_rows(1);
        for middle in &middles {
            for step in &self.steps[middle.steps.clone()] {
                let far = step.far as usize;
                self.rows.clear_around(far - near, middle.place);
                (self.middle_counts[far], self.sums[far]) = (0, Sums::default());
                if T::EDGES {
                    self.rims.starts[far] = 0;
                }
            }
        }
        for &neighbour in neighbours {
            self.place_of[neighbour as usize] = NOWHERE;
            self.middle_counts[neighbour as usize] = 0;
        }
    }

    fn absorb(&mut self, other: Self) {
        self.tally.absorb(&other.tally);
    }
}
