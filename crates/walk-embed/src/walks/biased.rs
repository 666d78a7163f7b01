//! The second-order step of node2vec, by rejection sampling.
//!
//! From `node`, having come from `previous`, an edge's weight is multiplied by 1/p if it leads
//! back, by 1 if it leads to a neighbour of `previous`, and by 1/q otherwise. That is split into
//! three parts, so that an extreme p or q does not make most draws fail: the way back, a floor that
//! all other edges have, and the surplus of the favoured kind.

use tara_graph::Graph;

use super::NeighbourSampler;
use crate::Random;

#[derive(Clone, Debug)]
pub(super) struct Bias {
    back: f64,
    outward: f64,
    /// The sum and the largest of each node's edge weights.
    totals: Vec<(f64, f64)>,
}

impl Bias {
    pub fn new(graph: &Graph, p: f64, q: f64) -> Self {
        let totals = |node| {
            let weights = graph.arcs(node).map(|arc| weight(graph, node, arc));
            weights.fold((0.0, 0.0), |(sum, largest), weight| (sum + weight, weight.max(largest)))
        };
        Self { back: 1.0 / p, outward: 1.0 / q, totals: graph.nodes().map(totals).collect() }
    }

    /// The next arc of a walk that came to `node` by the arc `came_by` of `previous`.
    #[inline]
    pub fn step(
        &self,
        graph: &Graph,
        sampler: &NeighbourSampler,
        (previous, came_by): (u32, usize),
        node: u32,
        random: &mut Random,
    ) -> usize {
        let (arcs, (total, largest)) = (graph.arcs(node), self.totals[node as usize]);
        let arc_to = |to| graph.neighbours(node).binary_search(&to).map(|at| arcs.start + at);
        let favours_common = self.outward < 1.0;
        // Common neighbours are found sooner in the shorter of the two lists.
        let by_previous = graph.degree(previous) as f64 * largest;
        let asks_previous = favours_common && by_previous < total;
        let back = self.back * weight(graph, previous, came_by);
        let floor = self.outward.min(1.0) * total;
        let surplus = (1.0 - self.outward).abs() * if asks_previous { by_previous } else { total };

        // After as many failures as there are edges, weighing them all is no slower.
        for _ in 1..arcs.len() {
            let part = random.unit() * (back + floor + surplus);
            if part < back {
                return arc_to(previous).unwrap_or(arcs.start);
            }
            let is_floor = part < back + floor;
            if asks_previous && !is_floor {
                let candidates = graph.neighbours(previous);
                match arc_to(candidates[random.below(candidates.len())]) {
                    Ok(arc) if random.unit() * largest < weight(graph, node, arc) => return arc,
                    _ => continue,
                }
            }
            let arc = sampler.draw(arcs.clone(), random).unwrap_or(arcs.start);
            let next = graph.arc_heads()[arc];
            if next != previous && (is_floor || graph.has_edge(previous, next) == favours_common) {
                return arc;
            }
        }
        self.step_by_weighing(graph, previous, node, random)
    }

    fn step_by_weighing(
        &self,
        graph: &Graph,
        previous: u32,
        node: u32,
        random: &mut Random,
    ) -> usize {
        let (mut chosen, mut total) = (graph.arcs(node).start, 0.0);
        for (arc, &next) in graph.arcs(node).zip(graph.neighbours(node)) {
            let bias = match next {
                _ if next == previous => self.back,
                _ if graph.has_edge(previous, next) => 1.0,
                _ => self.outward,
            };
            let weight = bias * weight(graph, node, arc);
            total += weight;
            if random.unit() * total < weight {
                chosen = arc;
            }
        }
        chosen
    }
}

#[inline]
fn weight(graph: &Graph, tail: u32, arc: usize) -> f64 {
    graph.weights(tail).map_or(1.0, |weights| weights[arc - graph.arcs(tail).start].into())
}
