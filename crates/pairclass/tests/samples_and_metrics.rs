//! Sampling, splitting and the metrics.

use pairclass::{ClassifyError, LabelledPairs, metrics, sample_pairs};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_balanced_set_splits_into_balanced_parts_that_share_no_pair() {
    let items: Vec<u32> = (0..50).collect();
    let related: Vec<_> = items.iter().map(|&item| (item, item)).collect();
    let set = LabelledPairs::balanced(&related, &items, &items, |(a, b)| a != b, 1).unwrap();
    assert!(set.pairs().iter().zip(set.labels()).all(|(&(a, b), &label)| label == (a == b)));

    let (train, test) = set.split(0.9, 1).unwrap();
    let classes = |part: &LabelledPairs| {
        [true, false].map(|class| part.labels().iter().filter(|&&label| label == class).count())
    };
    assert_eq!((classes(&train), classes(&test)), ([45, 45], [5, 5]));
    assert!(test.pairs().iter().all(|pair| !train.pairs().contains(pair)));
    assert_ne!(set.split(0.9, 2).unwrap().1, test);
}

#[test]
fn scarce_negatives_are_all_found_or_reported() {
    let items: Vec<u32> = (0..30).collect();
    assert_eq!(sample_pairs(&items, &items, 2, |(a, b)| a + b == 1, 1), [(0, 1), (1, 0)]);
    let refused =
        LabelledPairs::balanced(&[(5, 5), (6, 6), (7, 7)], &items, &items, |(a, b)| a + b == 1, 1);
    assert_eq!(refused, Err(ClassifyError::TooFewPairs { wanted: 3, available: 2 }));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn rankings_equal_their_definitions(mut rows in prop::collection::vec((-4..4i8, any::<bool>()), 0..40)) {
        rows.extend([(0, true), (1, false)]);
        let (scores, labels): (Vec<f32>, Vec<bool>) = rows.iter().map(|&(score, label)| (f32::from(score), label)).unzip();
        let count = |wanted: &dyn Fn(i8, bool) -> bool| rows.iter().filter(|row| wanted(row.0, row.1)).count() as f64;
        let (mut wins, mut precisions) = (0.0, 0.0);
        for &(own, _) in rows.iter().filter(|row| row.1) {
            wins += count(&|score, label| !label && score < own) + count(&|score, label| !label && score == own) / 2.0;
            precisions += count(&|score, label| label && score >= own) / count(&|score, _| score >= own);
        }
        let (positives, negatives) = (count(&|_, label| label), count(&|_, label| !label));
        prop_assert!((metrics::auroc(&scores, &labels).unwrap() - wins / positives / negatives).abs() < 1e-12);
        prop_assert!((metrics::average_precision(&scores, &labels).unwrap() - precisions / positives).abs() < 1e-12);
    }
}
