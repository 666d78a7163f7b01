//! The kernel against its naive twin, on each instruction set.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::alias::AliasSlot;
use crate::random::Purpose;

/// Plain gradient descent, one pair and one target at a time, on the same negatives.
fn train_naively(bucket: &Bucket, inputs: &mut [f32], outputs: &mut [f32], random: &mut Random) {
    let (width, quarter) = (bucket.width, bucket.pairs.len() / PAIRS);
    let steps = bucket.pairs.len().div_ceil(PAIRS);
    let mut negatives = vec![Vec::new(); steps];
    for taken in (0..bucket.negatives).step_by(NEGATIVES) {
        for drawn in &mut negatives {
            let count = NEGATIVES.min(bucket.negatives - taken);
            drawn.extend((0..count).map(|_| alias::draw(&bucket.group.noise, random)));
        }
    }
    for (index, pair) in bucket.pairs.iter().enumerate() {
        let drawn = &negatives[if index < quarter * PAIRS { index % quarter } else { quarter }];
        let others =
            drawn.iter().filter(|&&row| row != pair.output as usize).map(|&row| (row, 0.0));
        for (row, label) in others.chain([(pair.output as usize, 1.0)]) {
            let input = &mut inputs[pair.input as usize * width..][..width];
            let output = &mut outputs[row * width..][..width];
            let score: f32 = input.iter().zip(&*output).map(|(a, b)| a * b).sum();
            let gradient = bucket.rate * (label - 1.0 / (1.0 + (-score).exp()));
            for (a, b) in input.iter_mut().zip(output) {
                (*a, *b) = (*a + gradient * *b, *b + gradient * *a);
            }
        }
    }
}

fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// At a tiny rate the order of the updates does not matter, so the two must agree.
    #[test]
    fn steps_equal_plain_gradient_descent(
        rows in 1..12usize, lines in 1..4usize, pairs in 0..32usize, negatives in 1..13usize, seed: u64,
    ) {
        let (mut random, width) = (Random::new(seed, Purpose::Start, 0), lines * LINE);
        let start = [(); 2].map(|_| (0..rows * width).map(|_| 2.0 * random.unit() as f32 - 1.0).collect::<Vec<_>>());
        let mut row = || random.below(rows) as u32;
        let pairs: Vec<Pair> = (0..pairs).map(|_| Pair { input: row(), output: row() }).collect();
        let mut group = Group { first_row: 0, noise: vec![AliasSlot::default(); rows] };
        alias::fill(&mut group.noise, &vec![1.0; rows]);
        let bucket = Bucket { pairs: &pairs, group: &group, width, negatives, rate: 2e-5 };

        let [mut inputs, mut outputs] = start.clone();
        train_naively(&bucket, &mut inputs, &mut outputs, &mut random.clone());
        let expected = [inputs, outputs].concat();
        for level in levels() {
            let [mut inputs, mut outputs] = start.clone();
            bucket.train(level, &mut inputs, &mut outputs, &mut random.clone());
            for (found, expected) in [inputs, outputs].concat().iter().zip(&expected) {
                prop_assert!((found - expected).abs() < bucket.rate / 4.0, "{found} {expected}");
            }
        }
    }
}
