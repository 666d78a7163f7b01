//! Aligning, on small studies whose answers are known and on simulated ones.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use tara_core::{
    Aligner, Anchor, Graph, Method, Pair, Relatedness, Selection, Simulation, Species, Study,
    Supervision, TaraError,
};

fn study(edges: [&[Pair]; 2], size: usize, anchors: &[(u32, u32, f32)]) -> Study {
    let [left, right] =
        edges.map(|edges| Species::new(Graph::from_edges(size, edges.iter().copied()).unwrap()));
    Study::new(left, right, anchors.iter().map(|&(left, right, bits)| Anchor { left, right, bits }))
        .unwrap()
}

fn pairs(aligner: &Aligner, method: Method, selection: &Selection) -> Vec<Pair> {
    aligner
        .align(method, selection)
        .unwrap()
        .pairs
        .iter()
        .map(|pair| (pair.left, pair.right))
        .collect()
}

#[test]
fn one_to_one_takes_the_best_free_partner() {
    let study = study([&[], &[]], 2, &[(0, 0, 0.9), (1, 0, 0.8), (1, 1, 0.1)]);
    assert_eq!(
        pairs(&Aligner::new(&study), Method::Sequence, &Selection::OneToOne),
        [(0, 0), (1, 1)]
    );
}

#[test]
fn the_best_partners_are_those_of_both_species() {
    let study = study([&[], &[]], 3, &[(0, 0, 9.0), (0, 1, 8.0), (1, 0, 7.0), (1, 1, 1.0)]);
    assert_eq!(
        pairs(&Aligner::new(&study), Method::Sequence, &Selection::Best(1)),
        [(0, 0), (0, 1), (1, 0)]
    );
}

#[test]
fn a_path_on_a_triangle_with_a_tail_conserves_two_edges() {
    let study = study(
        [&[(0, 1), (1, 2), (1, 3)], &[(0, 1), (1, 2), (2, 0), (2, 3)]],
        4,
        &[(0, 0, 1.0), (1, 1, 1.0), (2, 2, 1.0), (3, 3, 1.0)],
    );
    let kept = Aligner::new(&study)
        .align(Method::Sequence, &Selection::OneToOne)
        .unwrap()
        .conservation
        .unwrap();
    assert_eq!((kept.conserved_edges, kept.edge_correctness, kept.s3), (2, 2.0 / 3.0, 2.0 / 5.0));
    assert_eq!(study.evidence_for((1, 1)).conserved_interactors, 2);
}

/// By symmetry every protein is visited alike, and half of its steps cross its one anchor.
#[test]
fn primalign_scores_the_flow_in_both_directions() {
    let study = study([&[(0, 1)], &[(0, 1)]], 2, &[(0, 0, 50.0), (1, 1, 50.0)]);
    let alignment = Aligner::new(&study).align(Method::PrimAlign, &Selection::Best(5)).unwrap();
    assert_eq!(alignment.pairs.iter().map(|pair| pair.score).collect::<Vec<_>>(), [1.0, 1.0]);
}

#[test]
fn tara_plus_plus_takes_the_smaller_of_its_two_scores() {
    let study = Simulation::new(300, 1).unwrap().study;
    let (aligner, listed) =
        (Aligner::new(&study), Selection::Pairs((0..60).map(|at| (59 - at, 2 * at)).collect()));
    let [tara, ts, both] = [Method::Tara, Method::TsNode2vec, Method::TaraPlusPlus]
        .map(|method| aligner.align(method, &listed).unwrap().pairs);
    assert_eq!((both[1].left, both[1].right), (58, 2));
    assert!((0..60).all(|at| both[at].score == tara[at].score.min(ts[at].score)));
}

#[test]
fn the_context_model_finds_hidden_related_pairs_from_terms_or_from_a_list() {
    let whole = Simulation::new(600, 1).unwrap().study;
    let related: BTreeSet<Pair> = Relatedness::default().pairs(&whole).into_iter().collect();
    let study = whole.hiding(|_, protein| protein % 4 == 0);
    let [left, right] = whole
        .terms()
        .map(|terms| terms.annotated().filter(|protein| protein % 4 == 0).collect::<Vec<_>>());
    let hidden: Vec<Pair> = left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b))).collect();
    let labels: Vec<bool> = hidden.iter().map(|pair| related.contains(pair)).collect();
    let chance = labels.iter().filter(|&&label| label).count() as f64 / labels.len() as f64;

    for supervision in [
        Supervision::Terms(Relatedness::default()),
        Supervision::Pairs(Relatedness::default().pairs(&study)),
    ] {
        let alignment = Aligner::new(&study)
            .supervision(supervision)
            .align(Method::Context, &Selection::Pairs(hidden.clone()))
            .unwrap();
        let scores: Vec<f32> = alignment.pairs.iter().map(|pair| pair.score).collect();
        assert!(
            tara_core::pairclass::metrics::average_precision(&scores, &labels).unwrap()
                > 10.0 * chance
        );
        let mean_score = f64::from(scores.iter().sum::<f32>()) / scores.len() as f64;
        assert!((0.6..1.6).contains(&(mean_score / chance)), "{mean_score} against {chance}");
    }
}

#[test]
fn what_cannot_be_done_is_an_error() {
    let bare = study([&[(0, 1)], &[(0, 1)]], 2, &[]);
    let align = |method, selection| Aligner::new(&bare).align(method, &selection).unwrap_err();
    assert!(matches!(
        align(Method::Context, Selection::Best(1)),
        TaraError::TooFewRelated { found: 0, .. }
    ));
    assert!(matches!(align(Method::Sequence, Selection::Best(1)), TaraError::NoAnchors(_)));
    assert!(matches!(align(Method::Coin, Selection::Best(1)), TaraError::WrongMethod(..)));
    assert!(matches!(
        align(Method::Tara, Selection::Pairs(vec![(0, 2)])),
        TaraError::NoSuchPair((0, 2))
    ));
    assert!(matches!(Aligner::new(&bare).predict(Method::Context), Err(TaraError::NoOntology)));

    let simulated = Simulation::new(300, 1).unwrap().study;
    let cancelled = Aligner::new(&simulated)
        .progress(&|_, _| ControlFlow::Break(()))
        .align(Method::Tara, &Selection::OneToOne);
    assert!(cancelled.unwrap_err().to_string().contains("cancelled"));
}
