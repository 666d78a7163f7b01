use std::borrow::Cow;

use tara_graph::{Graph, Names};

use super::biased::Bias;
use super::{NeighbourSampler, Walker, Walks};
use crate::Random;

/// The uniform, weighted or p/q walks of a graph, from [`Node2Vec::walks`](crate::Node2Vec::walks).
///
/// Walk `i` starts at node `i % node_count`. It ends early only at a node that has no edge of any
/// weight. Memory is linear in the edges, whatever p and q are.
#[derive(Clone, Debug)]
pub struct GraphWalks<'a> {
    graph: Cow<'a, Graph>,
    sampler: NeighbourSampler,
    bias: Option<Bias>,
    length: usize,
    per_node: usize,
}

impl<'a> GraphWalks<'a> {
    pub(crate) fn new(
        graph: Cow<'a, Graph>,
        length: usize,
        per_node: usize,
        p: f64,
        q: f64,
    ) -> Self {
        let mut sampler = NeighbourSampler::new();
        for weights in graph.nodes().filter_map(|node| graph.weights(node)) {
            sampler.push_list(weights);
        }
        let bias = (p != 1.0 || q != 1.0).then(|| Bias::new(&graph, p, q));
        Self { graph, sampler, bias, length, per_node }
    }
}

impl Walks for GraphWalks<'_> {
    fn node_count(&self) -> usize {
        self.graph.node_count()
    }

    fn walk_count(&self) -> usize {
        self.graph.node_count() * self.per_node
    }

    fn walk(&self, index: usize, random: &mut Random, nodes: &mut Vec<u32>) {
        let mut walker = [Walker { index, random: random.clone(), nodes: std::mem::take(nodes) }];
        self.walk_together(&mut walker);
        let [walker] = walker;
        (*random, *nodes) = (walker.random, walker.nodes);
    }

    fn walk_together(&self, walkers: &mut [Walker]) {
        let graph = &*self.graph;
        if graph.node_count() == 0 {
            return;
        }
        let start = |walker: &mut Walker| {
            let node = (walker.index % graph.node_count()) as u32;
            walker.nodes.reserve(self.length);
            walker.nodes.push(node);
            (node, (node, 0))
        };
        let mut places: Vec<_> = walkers.iter_mut().map(start).collect();
        for _ in 1..self.length {
            for (Walker { random, nodes, .. }, (node, previous)) in
                walkers.iter_mut().zip(&mut places)
            {
                let arc = match &self.bias {
                    Some(bias) if previous.0 != *node => {
                        Some(bias.step(graph, &self.sampler, *previous, *node, random))
                    }
                    _ => self.sampler.draw(graph.arcs(*node), random),
                };
                if let Some(arc) = arc {
                    (*previous, *node) = ((*node, arc), graph.arc_heads()[arc]);
                    nodes.push(*node);
                }
            }
        }
    }

    fn names(&self) -> Option<&Names> {
        self.graph.names()
    }
}
