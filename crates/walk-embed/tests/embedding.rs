//! Training, and the embedding that it gives.

use std::ops::ControlFlow;

use walk_embed::tara_graph::random;
use walk_embed::{Corpus, EmbedError, Embedding, Graph, Node2Vec, SkipGram, node2vec};

fn share_of_neighbours_in_own_community(embedding: &Embedding, communities: u32) -> f64 {
    let agreeing = |node: u32| {
        embedding
            .nearest(node, 5)
            .iter()
            .filter(|(other, _)| other % communities == node % communities)
            .count()
    };
    (0..200).map(agreeing).sum::<usize>() as f64 / 1000.0
}

#[test]
fn planted_communities_are_found_at_any_settings() {
    let graph = random::communities(1000, 20, 8000, 0.2, 1).unwrap();
    for (dimensions, negatives) in [(128, 5), (20, 1), (100, 12)] {
        let skip_gram = SkipGram::new().dimensions(dimensions).negatives(negatives);
        let embedding =
            Node2Vec::new().walks_per_node(4).skip_gram(skip_gram).embed(&graph).unwrap();
        assert_eq!(embedding.dimensions(), dimensions);
        assert!(share_of_neighbours_in_own_community(&embedding, 20) > 0.95);
    }
}

#[test]
fn leaves_are_told_apart_by_their_hubs_alone() {
    let edges = (10..3000).map(|leaf| (leaf, leaf % 10)).chain((1..10).map(|hub| (0, hub)));
    let graph = Graph::from_edges(3000, edges).unwrap();
    let embedding = Node2Vec::new().walks_per_node(2).embed(&graph).unwrap();
    assert!(share_of_neighbours_in_own_community(&embedding, 10) > 0.95);
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let graph = random::preferential(700, 3, 1).unwrap();
    let on = |threads, seed| {
        let settings =
            Node2Vec::new().walks_per_node(2).q(2.0).skip_gram(SkipGram::new().seed(seed));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| settings.embed(&graph).unwrap())
    };
    assert_eq!(on(1, 7), on(5, 7));
    assert_ne!(on(1, 7), on(1, 8));
}

#[test]
fn kept_walks_train_like_walks_made_on_demand() {
    let graph = &random::uniform(150, 500, 1).unwrap();
    let corpus = Corpus::generate(&Node2Vec::new().walks(&graph).unwrap(), 0);
    assert_eq!(SkipGram::new().train(&corpus).unwrap(), node2vec(graph).unwrap());
}

#[test]
fn isolated_nodes_get_a_vector_and_are_reported() {
    let embedding = node2vec(&Graph::from_edges(3, [(0, 2)]).unwrap()).unwrap();
    assert_eq!(embedding.untrained(), [1]);
    assert!(embedding[1].iter().any(|&value| value != 0.0));
    assert_eq!(embedding.nearest(0, 9).len(), 1);
    assert_eq!(node2vec(&Graph::from_edges(0, []).unwrap()).unwrap().node_count(), 0);
}

#[test]
fn bad_settings_stray_nodes_and_cancelling_are_errors() {
    let graph = random::uniform(20, 50, 1).unwrap();
    let message =
        Node2Vec::new().skip_gram(SkipGram::new().window(0)).embed(&graph).unwrap_err().to_string();
    assert_eq!(message, "the window must be from 1 to 1000, not 0");
    assert!(matches!(
        Node2Vec::new().p(f64::NAN).embed(&graph),
        Err(EmbedError::BadSetting { .. })
    ));
    assert!(matches!(
        SkipGram::new().train(&Corpus::new(2, [[0, 2]])),
        Err(EmbedError::StrayNode(2))
    ));
    let cancelled = Node2Vec::new().embed_with_progress(&graph, |_| ControlFlow::Break(()));
    assert!(matches!(cancelled, Err(EmbedError::Cancelled)));
}

#[test]
fn malformed_text_is_refused_with_its_line() {
    for (text, message) in [
        ("", "line 1: the text is empty"),
        ("a 1 2\n", "line 1: expected the number of vectors and their length"),
        ("1 2\n\na 1\n", "line 3: expected 2 numbers, found 1"),
        ("1 1\na nan\n", "line 2: \"nan\" is not a finite number"),
        ("99999999999 1\na 1\n", "line 1: 99999999999 vectors are announced, but 1 follow"),
    ] {
        assert_eq!(Embedding::read_word2vec(text.as_bytes()).unwrap_err().to_string(), message);
    }
}

#[test]
fn settings_and_results_round_trip() {
    let settings = Node2Vec::new().q(0.3).skip_gram(SkipGram::new().dimensions(4));
    assert_eq!(
        serde_json::from_str::<Node2Vec>(&serde_json::to_string(&settings).unwrap()).unwrap(),
        settings
    );
    let embedding = settings.embed(&Graph::from_edges(3, [(0, 2)]).unwrap()).unwrap();
    assert_eq!(
        serde_json::from_str::<Embedding>(&serde_json::to_string(&embedding).unwrap()).unwrap(),
        embedding
    );
}
