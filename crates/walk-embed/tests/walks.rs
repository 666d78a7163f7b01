//! What the walks do, and how often.

use std::collections::HashMap;

use walk_embed::tara_graph::random;
use walk_embed::{Corpus, Graph, Node2Vec};

fn walks(settings: Node2Vec, graph: &Graph) -> Corpus {
    Corpus::generate(&settings.walks(&graph).unwrap(), 1)
}

#[test]
fn a_walk_on_one_edge_goes_to_and_fro_and_an_isolated_node_stays() {
    let graph = Graph::from_edges(3, [(0, 1)]).unwrap();
    let mut text = Vec::new();
    let graph = &graph.with_names(["a", "b", "c"]).unwrap();
    let settings = Node2Vec::new().walk_length(4).walks_per_node(1).p(7.0);
    walk_embed::write_walks(&settings.walks(&graph).unwrap(), 0, &mut text).unwrap();
    assert_eq!(String::from_utf8(text).unwrap(), "a b a b\nb a b a\nc\n");
}

#[test]
fn an_edge_of_no_weight_is_never_taken() {
    let graph = Graph::from_weighted_edges(4, [(0, 1, 2.0), (1, 2, 0.0), (2, 3, 0.0)]).unwrap();
    for q in [1.0, 0.01, 100.0] {
        for walk in walks(Node2Vec::new().q(q), &graph).iter() {
            assert!(
                walk.len() == 1 && walk[0] >= 2
                    || walk.len() == 80 && walk.iter().all(|&node| node < 2)
            );
        }
    }
}

/// Pearson's test of every second-order transition against node2vec's definition.
#[test]
fn steps_have_node2vecs_probabilities() {
    let plain = random::preferential(25, 3, 1).unwrap();
    let weigh = |(a, b): (u32, u32)| (a, b, 0.5 + ((7 * a + 3 * b) % 5) as f32);
    let weighted = Graph::from_weighted_edges(25, plain.edges().map(weigh)).unwrap();
    for graph in [&plain, &weighted] {
        for (p, q) in [(1.0, 1.0), (0.5, 2.0), (2.0, 0.5), (0.1, 1.0), (20.0, 20.0), (8.0, 0.05)] {
            let corpus = walks(Node2Vec::new().walks_per_node(500).p(p).q(q), graph);
            let mut seen: HashMap<(u32, u32), HashMap<u32, f64>> = HashMap::new();
            for steps in corpus.iter().flat_map(|walk| walk.windows(3)) {
                assert!(graph.has_edge(steps[1], steps[2]));
                *seen.entry((steps[0], steps[1])).or_default().entry(steps[2]).or_default() += 1.0;
            }
            let (mut chi_squared, mut freedom) = (0.0, 0.0);
            for (&(previous, node), counts) in &seen {
                let weight = |(at, &next): (usize, &u32)| {
                    let bias = match next {
                        _ if next == previous => 1.0 / p,
                        _ if graph.has_edge(previous, next) => 1.0,
                        _ => 1.0 / q,
                    };
                    bias * graph.weights(node).map_or(1.0, |weights| f64::from(weights[at]))
                };
                let weights: Vec<f64> =
                    graph.neighbours(node).iter().enumerate().map(weight).collect();
                let scale = counts.values().sum::<f64>() / weights.iter().sum::<f64>();
                for (next, weight) in graph.neighbours(node).iter().zip(&weights) {
                    chi_squared += (counts.get(next).unwrap_or(&0.0) - scale * weight).powi(2)
                        / (scale * weight);
                }
                freedom += weights.len() as f64 - 1.0;
            }
            let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
            assert!(deviations.abs() < 4.0, "p = {p}, q = {q}: {deviations}");
        }
    }
}

#[test]
fn extreme_biases_on_a_huge_star_return_as_often_as_they_should() {
    let leaves = 50_000;
    let star = Graph::from_edges(leaves as usize + 1, (1..=leaves).map(|leaf| (0, leaf))).unwrap();
    for (p, q) in [(1.0, 0.5), (0.001, 1.0), (1.0, 1000.0)] {
        let corpus = walks(Node2Vec::new().walk_length(3).walks_per_node(4).p(p).q(q), &star);
        let returns =
            corpus.iter().filter(|walk| walk[0] != 0 && walk[0] == walk[2]).count() as f64;
        let expected = 4.0 * f64::from(leaves) / p / (1.0 / p + f64::from(leaves - 1) / q);
        assert!((returns - expected).abs() < 4.0 * expected.sqrt(), "{returns} for {expected}");
    }
}
