//! Embeds drugs, proteins and diseases with metapath2vec++.

use heteropath::{GraphBuilder, Metapath2Vec, SkipGram, TypedGraph};

fn main() -> anyhow::Result<()> {
    let mut builder = GraphBuilder::new();
    for protein in 0..60 {
        builder.add_edge(&format!("protein:{protein}"), &format!("disease:{}", protein / 15));
        builder.add_edge(&format!("protein:{protein}"), &format!("drug:{}", protein / 3));
    }
    let (graph, _) = builder.build()?;
    let types = graph.nodes().map(|node| graph.name(node).split(':').take(1).collect::<String>());
    let typed = TypedGraph::new(&graph, types)?;

    let settings = Metapath2Vec::new(["drug,protein,disease,protein,drug".parse()?])
        .skip_gram(SkipGram::new().dimensions(16));
    let embedding = settings.embed(&typed)?;
    if let Some(drug) = graph.node("drug:0") {
        let others = embedding
            .nearest(drug, 30)
            .into_iter()
            .filter(|&(node, _)| typed.type_of(node) == Some("drug"));
        others.take(4).for_each(|(node, cosine)| {
            println!("{} is like drug:0, by {cosine:.3}", graph.name(node))
        });
    }
    Ok(())
}
