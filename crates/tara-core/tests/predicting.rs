//! Predicting and evaluating, on simulated species.

use tara_core::go_enrich::{Annotation, Annotations, TermId};
use tara_core::pairclass::derive_seed;
use tara_core::{
    Aligner, Anchor, Evaluation, Graph, Kind, Method, Predictions, Predictor, Side, Simulation,
    Species, Study, Validation, Voters,
};

fn simulated() -> Study {
    Simulation::new(600, 1).unwrap().study
}

fn rebuilt(
    study: &Study,
    anchors: Vec<Anchor>,
    species: impl Fn(Side, &Species) -> Species,
) -> Study {
    let [left, right] = Side::BOTH.map(|side| species(side, study.species(side)));
    Study::new(left, right, anchors).unwrap().with_ontology(study.ontology().unwrap().clone())
}

fn annotated(network: &Graph, rows: impl Iterator<Item = Annotation>) -> Species {
    Species::new(network.clone())
        .with_annotations(Annotations::new(network.node_count(), rows).unwrap())
        .unwrap()
}

/// The context model's Fmax less the naive baseline's, in one species.
fn gain(evaluation: &Evaluation, side: Side) -> f64 {
    let fmax = |predictor| {
        evaluation.scores.iter().find(|score| score.predictor == predictor).unwrap().terms
            [side as usize][0]
            .fmax()
    };
    fmax(Predictor::Method(Method::Context)) - fmax(Predictor::Naive)
}

#[test]
fn the_gain_over_the_naive_baseline_vanishes_when_annotations_are_shuffled() {
    let study = simulated();
    let shuffled = rebuilt(&study, study.anchors().collect(), |_, species| {
        let mut order: Vec<u32> = species.network().nodes().collect();
        order.sort_by_key(|&protein| derive_seed(1, &[protein.into()]));
        annotated(
            species.network(),
            species
                .annotations()
                .rows()
                .iter()
                .map(|row| Annotation { protein: order[row.protein as usize], ..*row }),
        )
    });
    let [real, shuffled] = [study, shuffled].map(|study| {
        Aligner::new(&study).evaluate(&[Method::Context], Validation::Folds(3)).unwrap()
    });
    for side in Side::BOTH {
        assert!(gain(&real, side) > 0.25, "{}", gain(&real, side));
        assert!(gain(&shuffled, side) < 0.02, "{}", gain(&shuffled, side));
        assert!(real.scores[0].terms[side as usize][0].calibration_error() < 0.1);
    }
    assert_eq!(
        serde_json::from_str::<Evaluation>(&serde_json::to_string(&real).unwrap()).unwrap(),
        real
    );
}

#[test]
fn a_wholly_unannotated_species_gets_uncalibrated_predictions() {
    let study = simulated();
    assert!(
        gain(
            &Aligner::new(&study)
                .evaluate(&[Method::Context], Validation::Species(Side::Right))
                .unwrap(),
            Side::Right
        ) > 0.2
    );
    let predictions = Aligner::new(&study.hiding(|side, _| side == Side::Right))
        .predict(Method::Context)
        .unwrap();
    assert_eq!(predictions.is_calibrated, [true, false]);
    assert!(
        predictions
            .rows
            .iter()
            .filter(|row| row.side == Side::Right)
            .flat_map(|row| &row.support)
            .all(|support| support.side == Side::Left)
    );
}

#[test]
fn predictions_are_new_specific_and_supported() {
    let study = simulated();
    let ontology = study.ontology().unwrap();
    let known = study.terms().map(|terms| terms.propagate(ontology));
    for method in [Method::Context, Method::Sequence] {
        let Predictions { rows, .. } = Aligner::new(&study).predict(method).unwrap();
        assert!(rows.len() > 300);
        for own in rows.chunk_by(|a, b| (a.side, a.protein) == (b.side, b.protein)) {
            for row in own {
                assert!(
                    (0.1..=1.0).contains(&row.score)
                        && row.information > 0.0
                        && !row.support.is_empty()
                );
                assert!(!known[row.side as usize].has(row.protein, row.term));
                assert_eq!(row.was_annotated, !known[row.side as usize].of(row.protein).is_empty());
                assert!(own.iter().all(|other| other.term == row.term
                    || other.score < row.score
                    || !ontology.ancestors(other.term).contains(&row.term)));
                assert!(
                    row.support
                        .iter()
                        .all(|support| known[support.side as usize].has(support.protein, row.term)
                            != support.by_other_evidence)
                );
            }
        }
    }
}

#[test]
fn a_term_that_a_protein_lacks_rules_out_its_descendants() {
    let study = simulated();
    let is_module = |term: TermId| term.0 >= 9_300_000;
    let rows = Aligner::new(&study).predict(Method::Context).unwrap().rows;
    let sure = rows
        .iter()
        .find(|row| row.side == Side::Left && row.score > 0.6 && is_module(row.term))
        .unwrap();
    let pathway = study.ontology().unwrap().parents(sure.term)[0];
    let denied = rebuilt(&study, study.anchors().collect(), |side, species| {
        let denial = (side == Side::Left)
            .then_some(Annotation { negated: true, ..Annotation::new(sure.protein, pathway) });
        annotated(species.network(), species.annotations().rows().iter().copied().chain(denial))
    });
    let rows =
        Aligner::new(&denied).predict_for(Method::Context, [&[sure.protein], &[]]).unwrap().rows;
    assert!(
        !rows.is_empty() && rows.iter().all(|row| row.term != sure.term && row.term != pathway)
    );
}

#[test]
fn a_protein_without_interactions_gets_the_terms_of_its_anchors() {
    let study = simulated();
    let (loner, [_, right_terms]) =
        (study.species(Side::Left).protein_count() as u32, study.terms());
    let partner =
        right_terms.annotated().find(|&protein| right_terms.of(protein).len() == 1).unwrap();
    let anchors =
        study.anchors().chain([Anchor { left: loner, right: partner, bits: 800.0 }]).collect();
    let study = rebuilt(&study, anchors, |side, species| {
        let network = Graph::from_edges(
            species.protein_count() + usize::from(side == Side::Left),
            species.network().edges(),
        )
        .unwrap();
        annotated(&network, species.annotations().rows().iter().copied())
    });
    let rows = Aligner::new(&study).predict_for(Method::Context, [&[loner], &[]]).unwrap().rows;
    let row = rows.iter().find(|row| row.term == right_terms.of(partner)[0]).unwrap();
    assert!(
        row.support
            .iter()
            .any(|support| (support.protein, support.kind) == (partner, Kind::Anchor))
    );
}

#[test]
fn the_evidence_can_be_one_species_or_the_other() {
    let study = simulated();
    let across =
        Aligner::new(&study).voters(Voters::OtherSpecies).predict(Method::Context).unwrap().rows;
    assert!(
        across.len() > 300
            && across.iter().all(|row| row.support.iter().all(|support| support.side != row.side))
    );

    let unanchored = rebuilt(&study, Vec::new(), |_, species| species.clone());
    assert!(
        gain(
            &Aligner::new(&unanchored).evaluate(&[Method::Context], Validation::Folds(2)).unwrap(),
            Side::Left
        ) > 0.15
    );
}

#[test]
fn threads_change_no_prediction() {
    let study = simulated();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| Aligner::new(&study).predict(Method::Context).unwrap())
    };
    assert_eq!(on(1), on(3));
}
