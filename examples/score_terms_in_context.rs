//! Uses the context model alone, on one species whose communities are its functions.

use std::ops::ControlFlow;

use go_enrich::{TermId, TermSets};
use tara_context::{Knowledge, Networks, TermModel, Voters};
use tara_graph::{Graph, random};

fn main() -> anyhow::Result<()> {
    let interactions = random::communities(400, 10, 2400, 0.3, 1)?;
    let vectors = walk_embed::node2vec(&interactions)?;
    let networks = Networks::new(interactions, Graph::from_edges(400, [])?, 400, vectors.matrix())?;

    // The first five proteins have no annotation.
    let terms: TermSets = (0..400)
        .map(|protein| Vec::from_iter((protein >= 5).then_some(TermId(protein % 10))))
        .collect();
    let model = TermModel::fit(&networks, &Knowledge::new(terms), Voters::Both, 0, &|_| {
        ControlFlow::Continue(())
    })?;
    for (protein, scores) in model.scores(&[0, 1, 2, 3, 4])?.iter().enumerate() {
        println!("protein {protein}: {} with probability {:.2}", scores[0].0, scores[0].1);
    }
    Ok(())
}
