//! The counter against a naive twin that looks at every set of up to five nodes.

use std::collections::HashMap;
use std::sync::LazyLock;

use graphlet_orbits::tara_graph::random;
use graphlet_orbits::{Graph, Graphlet, Size};
use ndarray::{Array2, s};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn bit(a: usize, b: usize) -> u32 {
    1 << (5 * a.min(b) + a.max(b))
}

/// For each connected graph on numbered nodes: its graphlet, and where each graphlet node lies.
static LABELLINGS: LazyLock<HashMap<u32, (&Graphlet, Vec<usize>)>> = LazyLock::new(|| {
    let mut labellings = HashMap::new();
    for graphlet in Size::Five.graphlets() {
        let n = graphlet.node_count();
        for code in 0..n.pow(n as u32) {
            let at: Vec<usize> = (0..n as u32).map(|node| code / n.pow(node) % n).collect();
            if (0..n).all(|node| at.contains(&node)) {
                let edges = graphlet.edges().map(|(a, b)| bit(at[a], at[b])).sum();
                labellings.insert(edges, (graphlet, at));
            }
        }
    }
    labellings
});

struct Naive<'a> {
    graph: &'a Graph,
    edges: Vec<(u32, u32)>,
    by_node: Array2<u64>,
    by_edge: Array2<u64>,
}

impl Naive<'_> {
    fn extend(&mut self, set: &mut Vec<u32>, links: u32) {
        let labelling = LABELLINGS.get(&links).filter(|(_, at)| at.len() == set.len());
        if let Some((graphlet, at)) = labelling {
            for (node, &orbit) in graphlet.node_orbits().iter().enumerate() {
                self.by_node[[set[at[node]] as usize, orbit]] += 1;
            }
            for (a, b) in graphlet.edges() {
                let ends = (set[at[a].min(at[b])], set[at[a].max(at[b])]);
                if let Some(orbit) = graphlet.edge_orbit(a, b) {
                    self.by_edge[[self.edges.binary_search(&ends).unwrap(), orbit]] += 1;
                }
            }
        }
        if set.len() < 5 {
            for next in set.last().map_or(0, |last| last + 1)..self.graph.node_count() as u32 {
                let adjacent = (0..set.len()).filter(|&at| self.graph.has_edge(set[at], next));
                let links = links + adjacent.map(|at| bit(at, set.len())).sum::<u32>();
                set.push(next);
                self.extend(set, links);
                set.pop();
            }
        }
    }
}

fn assert_equals_brute_force(graph: &Graph) {
    let mut naive = Naive {
        graph,
        edges: graph.edges().collect(),
        by_node: Array2::zeros((graph.node_count(), 73)),
        by_edge: Array2::zeros((graph.edge_count(), 68)),
    };
    naive.extend(&mut Vec::new(), 0);
    for size in [Size::Three, Size::Four, Size::Five] {
        let nodes = graphlet_orbits::count(graph, size).unwrap();
        assert_eq!(nodes.matrix(), naive.by_node.slice(s![.., ..size.node_orbits()]));
        let edges = graphlet_orbits::count_edges(graph, size).unwrap();
        assert_eq!(edges.matrix(), naive.by_edge.slice(s![.., ..size.edge_orbits()]));
    }
}

#[test]
fn the_catalogue_has_every_connected_graph() {
    assert_eq!(LABELLINGS.len(), 1 + 4 + 38 + 728);
}

/// Rows of bits are then two words long.
#[test]
fn a_dense_graph_with_degrees_over_64() {
    let graph = random::uniform(72, 7000, 1).unwrap();
    assert!(graph.nodes().filter(|&node| graph.degree(node) > 64).count() > 40);
    assert_equals_brute_force(&graph);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, ..Default::default() })]

    #[test]
    fn uniform_graphs(nodes in 0..18u32, edges in 0..200usize, seed: u64) {
        assert_equals_brute_force(&random::uniform(nodes, edges, seed).unwrap());
    }

    #[test]
    fn graphs_with_hubs(nodes in 0..24u32, links in 1..6usize, seed: u64) {
        assert_equals_brute_force(&random::preferential(nodes, links, seed).unwrap());
    }
}
