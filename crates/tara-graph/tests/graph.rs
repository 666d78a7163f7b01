//! Building graphs from edges, names, petgraph and stored text.

use tara_graph::{Graph, GraphBuilder, GraphError, random};

#[test]
fn names_are_kept_as_written_and_numbered_in_sorted_order() {
    let graph = Graph::from_named_edges([("NA", "7"), ("1e3", "007")]).unwrap();
    assert_eq!(graph.names().unwrap().as_slice(), ["007", "1e3", "7", "NA"]);
    assert_eq!(graph, Graph::from_named_edges([("007", "1e3"), ("7", "NA")]).unwrap());
    assert_eq!((graph.node("7"), graph.node("0")), (Some(2), None));
}

#[test]
fn a_repeated_edge_keeps_its_largest_weight() {
    let graph = Graph::from_weighted_edges(2, [(0, 1, 2.0), (1, 0, 5.0), (0, 1, 3.0)]).unwrap();
    assert_eq!(graph.weighted_edges().collect::<Vec<_>>(), [(0, 1, 5.0)]);
}

#[test]
fn bad_input_is_an_error() {
    for weight in [-1.0, f32::NAN, f32::INFINITY] {
        let refused = GraphBuilder::new().add_weighted_edge("a", "b", weight);
        assert!(matches!(refused, Err(GraphError::BadWeight(_))));
    }
    let past_the_end = GraphError::NoSuchNode { node: 2, node_count: 2 };
    assert_eq!(Graph::from_edges(2, [(0, 2)]), Err(past_the_end));
    assert_eq!(Graph::from_edges(usize::MAX, []), Err(GraphError::TooLarge(usize::MAX)));
    let twins = Graph::from_edges(2, []).unwrap().with_names(["a", "a"]);
    assert_eq!(twins, Err(GraphError::RepeatedName("a".into())));
}

#[test]
fn stored_graphs_come_back_whole_and_are_checked() {
    let graph = Graph::from_weighted_edges(3, [(0, 1, 0.5)]).unwrap();
    let graph = graph.with_names(["z", "y", "alone"]).unwrap();
    let text = serde_json::to_string(&graph).unwrap();
    assert_eq!(serde_json::from_str::<Graph>(&text).unwrap(), graph);
    assert!(serde_json::from_str::<Graph>(&text.replace("0.5", "-0.5")).is_err());
}

#[test]
fn unmixed_communities_have_no_edge_between_them() {
    let graph = random::communities(50, 7, 300, 0.0, 1).unwrap();
    assert!(graph.edge_count() > 50);
    assert!(graph.edges().all(|(a, b)| a % 7 == b % 7));
}

#[cfg(feature = "petgraph")]
#[test]
fn petgraph_indices_survive_holes_and_doubled_edges() {
    use petgraph::{Undirected, csr::Csr, stable_graph::StableUnGraph};
    use tara_graph::ToGraph;

    let mut stable = StableUnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3)]);
    stable.remove_node(1.into());
    let mut csr = Csr::<(), (), Undirected>::with_nodes(4);
    csr.add_edge(2, 3, ());
    let expected = Graph::from_edges(4, [(2, 3)]).unwrap();
    assert_eq!(*(&stable).to_graph().unwrap(), expected);
    assert_eq!(*(&csr).to_graph().unwrap(), expected);
}
