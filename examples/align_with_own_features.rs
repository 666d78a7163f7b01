//! Evaluates TARA++ and the context model on simulated species, with a source of features of our own.

use ndarray::Array2;
use tara_core::{
    Aligner, Features, Method, NodeFeatures, Side, Simulation, StageProgress, Study, TaraError,
    Validation,
};

/// A protein's degree, and that of its neighbours together.
struct Degrees;

impl NodeFeatures for Degrees {
    fn compute(&self, study: &Study, _: StageProgress) -> Result<Features, TaraError> {
        let [left, right] = Side::BOTH.map(|side| {
            let network = study.species(side).network();
            let degree = |&protein: &u32| network.degree(protein) as f32;
            let row = |protein: u32| {
                [degree(&protein), network.neighbours(protein).iter().map(degree).sum()]
            };
            Array2::from(network.nodes().map(row).collect::<Vec<_>>())
        });
        Ok(Features { left, right })
    }
}

fn main() -> Result<(), TaraError> {
    let study = Simulation::new(500, 0)?.study;
    // They replace the orbit counts within TARA++, and add to the context model's evidence.
    let aligner =
        Aligner::new(&study).features(Method::Tara, Degrees).features(Method::Context, Degrees);
    for score in
        aligner.evaluate(&[Method::TaraPlusPlus, Method::Context], Validation::Folds(3))?.scores
    {
        let [left, right] = score.terms.map(|by_degree| by_degree[0].fmax());
        println!("{:<16} Fmax {left:.2} and {right:.2}", score.predictor);
    }
    Ok(())
}
