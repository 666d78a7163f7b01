//! Embeds a weighted petgraph graph with node2vec, and lists a node's nearest neighbours.

use petgraph::graph::{NodeIndex, UnGraph};
use walk_embed::{EmbedError, Graph, Node2Vec, SkipGram};

fn main() -> Result<(), EmbedError> {
    // Everything is joined, so only the weights tell the three teams apart.
    let pairs = (0..30)
        .flat_map(|a| (0..a).map(move |b| (a, b, if a / 10 == b / 10 { 1.0 } else { 0.02 })));
    let scored = UnGraph::<(), f32>::from_edges(pairs);
    let graph = Graph::from_weighted_petgraph(&scored, |&score| score)?;

    let embedding =
        Node2Vec::new().q(2.0).skip_gram(SkipGram::new().dimensions(16).seed(7)).embed(&graph)?;
    for (node, cosine) in embedding.nearest(NodeIndex::<u32>::new(12), 5) {
        println!("node {node}: cosine {cosine:.3}");
    }
    Ok(())
}
