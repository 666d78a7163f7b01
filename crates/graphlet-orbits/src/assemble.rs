//! The last step: the row of each node or edge, from its facts and tallies.

use ndarray::Array2;
use rayon::prelude::*;
use seq_macro::seq;

use crate::Size;
use crate::induce::{Batch, Equations, LANES, Word};
use crate::passes::Facts;
use crate::rule::{RULE_COUNT, RULES};
use crate::tally::{Counts, Site, Table};

const RULES_TO_SIZE_FOUR: usize = Size::Four.edge_orbits() + 1;
const ROWS_PER_TASK: usize = 4 * LANES;

/// What the passes found. Its methods fail if a count does not fit in 64 bits.
pub(crate) struct Findings<'a, const EDGES: bool> {
    pub facts: Facts<'a>,
    pub tallies: Option<Table<EDGES>>,
    pub size: Size,
    /// The number of threads that the graph can keep busy.
    pub threads: usize,
}

type Rows<'a, 'b> = &'a mut [&'b mut [u64]];

impl Findings<'_, false> {
    pub fn node_rows(&self) -> Option<Array2<u64>> {
        let graph = self.facts.graph;
        // A node of degree d is the hub of d⁴ placements of the star, the most of any graphlet.
        let fill_run = match (self.size, graph.max_degree() > usize::from(u16::MAX)) {
            (Size::Five, false) => Self::fill_nodes::<u64, RULE_COUNT>,
            (_, false) => Self::fill_nodes::<u64, RULES_TO_SIZE_FOUR>,
            (Size::Five, true) => Self::fill_nodes::<u128, RULE_COUNT>,
            (_, true) => Self::fill_nodes::<u128, RULES_TO_SIZE_FOUR>,
        };
        self.fill(&graph.order, self.size.node_orbits(), |first, rows| fill_run(self, first, rows))
    }

    fn fill_nodes<W: Word, const USED: usize>(&self, first: usize, rows: Rows) -> Option<()> {
        self.facts.prefetch(first..first + rows.len());
        solve_run(Equations::for_nodes(self.size), 0, rows, |at| {
            let (node, mut placements) = (first + at, [W::from(0); 73]);
            if let Some(tallies) = &self.tallies {
                add_to_node(
                    &mut placements,
                    tallies.received::<0>(node),
                    tallies.received::<1>(node),
                );
            }
            for arc in self.facts.graph.arcs(node) {
                let edge = self.facts.edge_of_arc(node, arc);
                let as_tail = Counts::of_first::<USED>(Site::Edge(&edge));
                let as_head = Counts::of_first::<USED>(Site::Edge(&edge.reversed()));
                add_to_node(&mut placements, as_tail, as_head);
            }
            placements
        })
    }
}

#[inline(always)]
fn add_to_node<W: Word>(placements: &mut [W; 73], as_tail: Counts, as_head: Counts) {
    seq!(R in 0..69 {
        if let Some(orbit) = const { RULES[R].node_orbits[0] } {
            placements[orbit] += W::from(as_tail.0[R]);
        }
        if let Some(orbit) = const { RULES[R].node_orbits[1] } {
            placements[orbit] += W::from(as_head.0[R]);
        }
    });
}

impl Findings<'_, true> {
    /// The edges are given in the caller's numbering.
    pub fn edge_rows(&self, edges: &[(u32, u32)]) -> Option<Array2<u64>> {
        let placements = match self.size {
            Size::Five => Self::placements::<RULE_COUNT>,
            _ => Self::placements::<RULES_TO_SIZE_FOUR>,
        };
        let order: Vec<u32> = (0..edges.len() as u32).collect();
        self.fill(&order, self.size.edge_orbits(), |first, rows| {
            solve_run(Equations::for_edges(self.size), 1, rows, |at| {
                placements(self, edges[first + at])
            })
        })
    }

    fn placements<const USED: usize>(&self, (a, b): (u32, u32)) -> [u64; RULE_COUNT] {
        let [u, v] = [a, b].map(|node| self.facts.graph.rank_of[node as usize] as usize);
        let number = self.facts.graph.edge_between(u, v);
        let edge = self.facts.edge(u, v, number);
        let mut placements = Counts::of_first::<USED>(Site::Edge(&edge));
        placements += Counts::of_first::<USED>(Site::Edge(&edge.reversed()));
        if let Some(tallies) = &self.tallies {
            placements += tallies.received::<0>(number);
        }
        placements.0
    }
}

impl<const EDGES: bool> Findings<'_, EDGES> {
    /// Hands out the rows in runs, in the given order, with the place of each run in that order.
    fn fill(
        &self,
        order: &[u32],
        width: usize,
        fill_run: impl Fn(usize, Rows) -> Option<()> + Sync,
    ) -> Option<Array2<u64>> {
        let mut counts = vec![0; order.len() * width];
        let mut unordered: Vec<_> = counts.chunks_exact_mut(width).collect();
        let mut rows: Vec<_> =
            order.iter().map(|&row| std::mem::take(&mut unordered[row as usize])).collect();
        let fill_task = |(task, run): (usize, Rows)| fill_run(task * ROWS_PER_TASK, run);
        match self.threads {
            1 => rows.chunks_mut(ROWS_PER_TASK).enumerate().try_for_each(fill_task)?,
            _ => rows.par_chunks_mut(ROWS_PER_TASK).enumerate().try_for_each(fill_task)?,
        }
        Array2::from_shape_vec((order.len(), width), counts).ok()
    }
}

/// Solves a run of rows, a batch at a time. The first `hidden` columns are not part of a row.
fn solve_run<W: Word, const COLUMNS: usize>(
    equations: &Equations,
    hidden: usize,
    rows: Rows,
    placements_of: impl Fn(usize) -> [W; COLUMNS],
) -> Option<()> {
    for (first, rows) in (0..).step_by(LANES).zip(rows.chunks_mut(LANES)) {
        let mut batch: [Batch<W>; COLUMNS] = [[W::from(0); LANES]; COLUMNS];
        for lane in 0..rows.len() {
            for (column, placements) in batch.iter_mut().zip(placements_of(first + lane)) {
                column[lane] = placements;
            }
        }
        equations.solve(&mut batch);
        for (lane, row) in rows.iter_mut().enumerate() {
            for (count, column) in row.iter_mut().zip(&batch[hidden..]) {
                *count = column[lane].try_into().ok()?;
            }
        }
    }
    Some(())
}
