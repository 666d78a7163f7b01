//! The tests and scores against exact fractions.

use go_enrich::{
    Assessment, Correction, Enrichment, Hypergeometric, InformationAccretion, Ontology, TermId,
    TermSets, Transfer,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn choose(n: u64, k: u64) -> u128 {
    if k > n {
        0
    } else {
        (0..k).fold(1, |ways, at| ways * u128::from(n - at) / u128::from(at + 1))
    }
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected, "{found} is not {expected}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn p_values_equal_exact_fractions(successes in 0..50u64, failures in 0..70u64, draws: u64, observed: u64) {
        let draws = draws % (successes + failures + 1);
        let observed = observed % (draws + 1);
        let ways = |outcome| choose(successes, outcome) * choose(failures, draws - outcome);
        let fraction = |ways: u128| ways as f64 / choose(successes + failures, draws) as f64;
        let chance = Hypergeometric::new(successes + failures, successes, draws).unwrap();
        assert_close(chance.at_least(observed), fraction((observed..=draws).map(ways).sum()));
        assert_close(chance.two_sided(observed), fraction((0..=draws).map(ways).filter(|&other| other <= ways(observed)).sum()));
    }
}

#[test]
fn p_values_hold_for_tens_of_millions_of_pairs() {
    assert_close(Hypergeometric::new(90, 6, 2).unwrap().at_least(2), 1.0 / 267.0);
    // With two successes, both are drawn with probability n(n − 1) / N(N − 1).
    let exact = 50_000.0 * 49_999.0 / (40_000_000.0 * 39_999_999.0);
    let found = Hypergeometric::new(40_000_000, 2, 50_000).unwrap().at_least(2);
    assert!((found / exact - 1.0).abs() < 1e-6);
    assert!(Hypergeometric::new(3, 4, 1).is_err());
}

fn sets(lists: &[&[u32]]) -> TermSets {
    lists.iter().map(|terms| terms.iter().copied().map(TermId).collect()).collect()
}

fn ontology() -> Ontology {
    let term = |id: u32, parent: &str| {
        format!("[Term]\nid: GO:{id:07}\nnamespace: biological_process\n{parent}\n")
    };
    Ontology::read_obo([term(1, ""), term(2, "is_a: GO:0000001"), term(3, "")].concat().as_bytes())
        .unwrap()
}

#[test]
fn corrections_and_backgrounds() {
    let terms = sets(&[&[1, 2], &[1, 2], &[1], &[3], &[3], &[3], &[3], &[1]]);
    let test = |enrichment: Enrichment| {
        enrichment.background(0..7).test(&ontology(), &terms, &[0, 1, 7]).unwrap()
    };
    let found = test(Enrichment::new());
    assert_eq!((found[0].term, found[0].list_size, found[1].background_count), (TermId(2), 2, 3));
    for (found, expected) in found.iter().zip([3.0 / 21.0, 4.5 / 21.0, 1.0]) {
        assert_close(found.adjusted_p, expected);
    }
    assert_close(
        test(Enrichment::new().correction(Correction::Bonferroni))[1].adjusted_p,
        9.0 / 21.0,
    );
}

#[test]
fn transfer_is_scored_over_every_usable_annotation() {
    let terms: TermSets = (0..10)
        .map(|protein| vec![TermId(1 + u32::from(protein >= 3)), TermId(100 + protein)])
        .collect();
    let transfer = Transfer::new([&terms, &terms], 1);
    let score = transfer.score(&transfer.predict(&[(0, 0), (1, 1), (2, 2), (9, 0)]).unwrap());
    assert_eq!((score.precision, score.recall), (Some(6.0 / 7.0), 6.0 / 20.0));
    assert!(
        Transfer::new([&terms, &terms], 2).predict(&[(0, 0), (1, 1), (2, 2)]).unwrap().is_empty()
    );
}

#[test]
fn smin_weighs_mistakes_by_the_bits_that_a_term_adds() {
    let known = sets(&[&[2], &[1], &[1], &[1], &[3], &[3], &[3], &[3]]).propagate(&ontology());
    let bits = InformationAccretion::new(&ontology(), &known);
    assert_eq!([1, 2, 3].map(|term| bits.of(TermId(term))), [1.0, 2.0, 1.0]);

    let mut assessment = Assessment::new();
    assessment.add(known.of(0), &[(TermId(1), 0.8), (TermId(3), 0.8)], &bits);
    assessment.add(known.of(4), &[], &bits);
    assert_close(assessment.smin(), 3f64.hypot(1.0) / 2.0);
    assert_close(assessment.fmax(), 1.0 / 3.0);
    assert_close(assessment.average_precision(), 1.0 / 6.0);
    assert!((assessment.calibration_error() - 0.3).abs() < 1e-6);
}
