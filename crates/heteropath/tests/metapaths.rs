//! Metapath walks, and the embeddings that they train.

use heteropath::walk_embed::Corpus;
use heteropath::{Graph, Metapath, Metapath2Vec, MetapathError, Negatives, TypedGraph};

fn settings(metapath: &str) -> Metapath2Vec {
    Metapath2Vec::new([metapath.parse().unwrap()])
}

fn walks(settings: Metapath2Vec, graph: &TypedGraph) -> Vec<Vec<u32>> {
    Corpus::generate(&settings.walks(graph).unwrap(), 0).iter().map(<[u32]>::to_vec).collect()
}

/// y2 – y1 – h1 – h2, numbered 1, 0, 2, 3.
fn two_species() -> TypedGraph {
    TypedGraph::new(&Graph::from_edges(4, [(0, 1), (2, 3), (0, 2)]).unwrap(), ["y", "y", "h", "h"])
        .unwrap()
}

#[test]
fn a_walk_ends_where_no_neighbour_has_the_next_type() {
    assert_eq!(
        walks(settings("y,y,h,h").walks_per_node(1), &two_species()),
        [vec![0, 1], vec![1, 0, 2, 3]]
    );
}

#[test]
fn a_metapath_repeats_whole_and_at_least_once() {
    let first =
        |metapath, length| walks(settings(metapath).walk_length(length), &two_species()).remove(0);
    assert_eq!(first("y,h", 5), [0, 2, 0, 2]);
    assert_eq!(first("y,h,y", 6), [0, 2, 0, 2, 0]);
    assert_eq!(first("y,h,h,h", 2), [0, 2, 3, 2]);
}

#[test]
fn steps_follow_the_weights_within_a_type() {
    let graph = Graph::from_weighted_edges(4, [(0, 1, 1.0), (0, 2, 50.0), (0, 3, 3.0)]).unwrap();
    let typed = TypedGraph::new(&graph, ["a", "b", "c", "b"]).unwrap();
    let walks = walks(settings("a,b").walk_length(2).walks_per_node(10_000), &typed);
    let to_heavier = walks.iter().filter(|walk| walk[1] == 3).count();
    assert!(to_heavier.abs_diff(7500) < 175, "{to_heavier}");
}

/// The six venues are far fewer than the trainer's blocks, and are all that links the authors.
#[test]
fn a_type_of_few_nodes_still_separates_the_others() {
    let (venues, authors) = (6, 1800);
    let paper = |author: u32| venues + authors + author;
    let edges = (0..authors)
        .flat_map(|author| [(venues + author, paper(author)), (paper(author), author % venues)]);
    let types = [("venue", venues), ("author", authors), ("paper", authors)];
    let types =
        types.into_iter().flat_map(|(name, count)| std::iter::repeat_n(name, count as usize));
    let typed = TypedGraph::new(&Graph::from_edges(paper(authors) as usize, edges).unwrap(), types)
        .unwrap();

    let embed = |negatives| {
        settings("author,paper,venue,paper,author")
            .walks_per_node(3)
            .negatives(negatives)
            .embed(&typed)
            .unwrap()
    };
    let embeddings = [Negatives::SameType, Negatives::AnyType].map(embed);
    assert_ne!(embeddings[0], embeddings[1]);
    for embedding in embeddings {
        for author in venues..venues + 50 {
            assert!(
                embedding
                    .nearest(author, 10)
                    .iter()
                    .all(|(other, _)| other % venues == author % venues)
            );
        }
    }
}

#[test]
fn mistakes_are_named() {
    let message = settings("y,mouse").embed(&two_species()).unwrap_err().to_string();
    assert_eq!(message, "no node has the type \"mouse\"; the types are h, y");
    assert!(matches!("y".parse::<Metapath>(), Err(MetapathError::BadMetapath(_))));
    assert!(matches!(Metapath2Vec::new([]).embed(&two_species()), Err(MetapathError::NoWalks)));
    assert!(TypedGraph::new(&Graph::from_edges(2, []).unwrap(), ["a"]).is_err());
}

#[test]
fn settings_round_trip() {
    let settings = settings("a,b").negatives(Negatives::AnyType);
    assert_eq!(
        serde_json::from_str::<Metapath2Vec>(&serde_json::to_string(&settings).unwrap()).unwrap(),
        settings
    );
}
