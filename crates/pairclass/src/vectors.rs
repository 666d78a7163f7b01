//! Arithmetic on rows that are padded to whole vectors.

use fearless_simd::{f32x16, prelude::*};

pub(crate) const LANES: usize = 16;

pub(crate) type Line = [f32; LANES];

#[inline(always)]
pub(crate) fn dot<S: Simd>(simd: S, a: &[Line], b: &[Line]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (a, b) in a.iter().zip(b) {
        sum = f32x16::load_array_ref(simd, a).mul_add(f32x16::load_array_ref(simd, b), sum);
    }
    sum.reduce_sum()
}

/// `sums += Σ factor × row`, a line at a time so that each sum stays in a register.
#[inline(always)]
pub(crate) fn add_scaled_rows<S: Simd>(simd: S, sums: &mut [f64], rows: &[Line], factors: &[f32]) {
    let sums = sums.as_chunks_mut::<LANES>().0;
    let lines = sums.len();
    for (line, sums) in sums.iter_mut().enumerate() {
        let (mut sum, mut other_sum) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        for (row, &factor) in factors.iter().enumerate() {
            (sum, other_sum) = (
                other_sum,
                f32x16::load_array_ref(simd, &rows[row * lines + line]).mul_add(factor, sum),
            );
        }
        sums.iter_mut()
            .zip((sum + other_sum).to_array())
            .for_each(|(sum, term)| *sum += f64::from(term));
    }
}

/// e^−|x| to single precision, in a form that the compiler turns into vector instructions.
#[inline(always)]
pub(crate) fn decay(x: f32) -> f32 {
    // Adding this leaves the nearest integer in the low bits.
    const ROUND: f32 = 12_582_912.0;
    let x = -x.abs().clamp(0.0, 80.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUND;
    let twos = shifted - ROUND;
    // ln 2 in two parts, of which the first multiplies exactly.
    let rest = x - twos * (355.0 / 512.0) + twos * 2.121_944_4e-4;
    let series = [720.0, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0]
        .iter()
        .fold(0.0, |sum, factorial| sum * rest + 1.0 / factorial);
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// The probability that has these log-odds.
#[inline(always)]
pub fn sigmoid(log_odds: f32) -> f32 {
    let decay = decay(log_odds);
    (if log_odds >= 0.0 { 1.0 } else { decay }) / (1.0 + decay)
}
