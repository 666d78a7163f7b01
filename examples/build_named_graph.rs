//! Builds a graph from named, weighted edges, and walks over its neighbours.

use tara_graph::{GraphBuilder, GraphError};

fn main() -> Result<(), GraphError> {
    let mut builder = GraphBuilder::new();
    for (a, b, score) in [("TP53", "MDM2", 0.99), ("MDM2", "MDM4", 0.9), ("MDM2", "TP53", 0.7)] {
        builder.add_weighted_edge(a, b, score)?;
    }
    let (graph, dropped) = builder.build()?;
    println!("{} edges, after dropping {} repeat", graph.edge_count(), dropped.repeats);
    for (a, b, score) in graph.weighted_edges() {
        println!("{} – {}: {score}", graph.name(a), graph.name(b));
    }
    Ok(())
}
