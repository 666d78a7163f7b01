//! The gradient steps, written once for vectors of any width.
//!
//! Four pairs from far apart in a bucket take their step together and share their negatives, so a
//! negative's row is loaded and stored once for four uses. Each pair still meets the full number of
//! negatives. Rows are slices of `Cell`s because the rows of one step may be the same.

use std::array::from_fn;
use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::blocks::Group;
use super::rows::LINE;
use crate::{Random, alias};

const PAIRS: usize = 4;
/// The most negatives in one step. More are taken in further steps.
const NEGATIVES: usize = 5;
/// For each pair, its output and then the negatives.
const TARGETS: usize = 1 + NEGATIVES;
/// Room for a number for each pair and target, in whole vectors.
const SCORES: usize = (PAIRS * TARGETS).next_multiple_of(LINE);

/// A node and a node near it in a walk, as rows of an input block and an output block.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub input: u32,
    pub output: u32,
}

/// The pairs between one input block and one output group.
#[derive(Clone, Copy)]
pub(super) struct Bucket<'a> {
    pub pairs: &'a [Pair],
    pub group: &'a Group,
    pub width: usize,
    pub negatives: usize,
    pub rate: f32,
}

impl Bucket<'_> {
    pub fn train(
        &self,
        level: Level,
        inputs: &mut [f32],
        outputs: &mut [f32],
        random: &mut Random,
    ) {
        let [inputs, outputs] =
            [inputs, outputs].map(|block| Cell::from_mut(block).as_slice_of_cells().as_chunks().0);
        let steps = self.pairs.len().div_ceil(PAIRS);
        // Positive and negative updates must alternate closely, so further negatives follow soon.
        let run = if self.negatives <= NEGATIVES { steps.max(1) } else { 8 };
        for first in (0..steps).step_by(run) {
            for taken in (0..self.negatives).step_by(NEGATIVES) {
                let run = Run {
                    bucket: self,
                    inputs,
                    outputs,
                    steps: first..steps.min(first + run),
                    has_positives: taken == 0,
                };
                match self.negatives - taken {
                    1 => dispatch!(level, simd => run.train::<_, 1>(simd, random)),
                    2 => dispatch!(level, simd => run.train::<_, 2>(simd, random)),
                    3 => dispatch!(level, simd => run.train::<_, 3>(simd, random)),
                    4 => dispatch!(level, simd => run.train::<_, 4>(simd, random)),
                    _ => dispatch!(level, simd => run.train::<_, NEGATIVES>(simd, random)),
                }
            }
        }
    }
}

type Row<'a> = &'a [[Cell<f32>; LINE]];

struct Run<'a> {
    bucket: &'a Bucket<'a>,
    inputs: Row<'a>,
    outputs: Row<'a>,
    steps: Range<usize>,
    has_positives: bool,
}

impl<'a> Run<'a> {
    #[inline(always)]
    fn train<S: Simd, const K: usize>(&self, simd: S, random: &mut Random) {
        let Bucket { pairs, rate, .. } = *self.bucket;
        let is_positive = |score: usize| score.is_multiple_of(TARGETS);
        let labels = from_fn(|score| f32::from(is_positive(score)));
        let mut rates =
            from_fn(|score| rate * f32::from(self.has_positives || !is_positive(score)));
        let mut pending: Option<(Step<K>, [f32; SCORES])> = None;
        for index in self.steps.clone() {
            if (index + 1) * PAIRS > pairs.len() {
                rates[pairs.len() % PAIRS * TARGETS..].fill(0.0);
            }
            let (step, may_clash) = self.step::<K>(index, random);
            let mut gradients = gradients(simd, &step.scores(simd), &labels, &rates);
            if may_clash {
                step.skip_clashes(&mut gradients);
            }
            // Updating one step late lets the processor work while the gradients are on their way.
            // `black_box` keeps them in memory, from where a broadcast needs no shuffle.
            if let Some((earlier, gradients)) = &pending {
                earlier.update(simd, std::hint::black_box(gradients));
            }
            pending = Some((step, gradients));
        }
        if let Some((last, gradients)) = &pending {
            last.update(simd, gradients);
        }
    }

    /// Pairs that follow each other come from one walk, so a step takes one from each quarter of
    /// the bucket. The last step takes what is left, and is padded with pairs that get no rate.
    #[inline(always)]
    fn step<const K: usize>(&self, index: usize, random: &mut Random) -> (Step<'a, K>, bool) {
        let (Bucket { pairs, group, .. }, lines) = (*self.bucket, self.bucket.width / LINE);
        let quarter = pairs.len() / PAIRS;
        let (first, stride) = if index < quarter { (index, quarter) } else { (quarter * PAIRS, 1) };
        let mut step = Step { inputs: [&[]; PAIRS], outputs: [&[]; PAIRS], negatives: [&[]; K] };
        let (mut output_rows, mut may_clash) = ([0; PAIRS], false);
        for at in 0..PAIRS {
            let pair = pairs[(first + at * stride).min(pairs.len() - 1)];
            output_rows[at] = pair.output;
            step.inputs[at] = &self.inputs[pair.input as usize * lines..][..lines];
            step.outputs[at] = &self.outputs[pair.output as usize * lines..][..lines];
        }
        for negative in &mut step.negatives {
            let row = group.first_row + alias::draw(&group.noise, random);
            *negative = &self.outputs[row * lines..][..lines];
            may_clash |=
                output_rows.iter().fold(false, |any, &output| any | (output == row as u32));
        }
        (step, may_clash)
    }
}

#[derive(Clone, Copy)]
struct Step<'a, const K: usize> {
    inputs: [Row<'a>; PAIRS],
    outputs: [Row<'a>; PAIRS],
    negatives: [Row<'a>; K],
}

impl<const K: usize> Step<'_, K> {
    /// Shows the compiler that all rows are equally long, which lifts bounds checks out of loops.
    #[inline(always)]
    fn trimmed(&self) -> (Self, usize) {
        let (mut step, lines) = (*self, self.inputs[0].len());
        for at in 0..PAIRS {
            step.inputs[at] = &self.inputs[at][..lines];
            step.outputs[at] = &self.outputs[at][..lines];
        }
        for at in 0..K {
            step.negatives[at] = &self.negatives[at][..lines];
        }
        (step, lines)
    }

    /// A pair's own output is no negative for it.
    #[inline(always)]
    fn skip_clashes(&self, gradients: &mut [f32; SCORES]) {
        for pair in 0..PAIRS {
            for negative in 0..K {
                let differs = self.outputs[pair].as_ptr() != self.negatives[negative].as_ptr();
                gradients[pair * TARGETS + 1 + negative] *= f32::from(differs);
            }
        }
    }

    /// The dot product of each input with each of its targets.
    #[inline(always)]
    fn scores<S: Simd>(&self, simd: S) -> [f32; SCORES] {
        let mut sums = [S::f32s::splat(simd, 0.0); SCORES];
        // Narrower instruction sets also have half as many registers.
        if S::f32s::LEN == LINE {
            self.multiply::<S, 0, PAIRS>(simd, &mut sums);
        } else {
            self.multiply::<S, 0, { PAIRS / 2 }>(simd, &mut sums);
            self.multiply::<S, { PAIRS / 2 }, PAIRS>(simd, &mut sums);
        }
        add_lanes::<S>(sums)
    }

    #[inline(always)]
    fn multiply<S: Simd, const FROM: usize, const TO: usize>(
        &self,
        simd: S,
        sums: &mut [S::f32s; SCORES],
    ) {
        let (step, lines) = self.trimmed();
        for line in 0..lines {
            for part in 0..LINE / S::f32s::LEN {
                for pair in FROM..TO {
                    let input = load(simd, step.inputs[pair], (line, part));
                    for target in 0..1 + K {
                        let row = if target == 0 {
                            step.outputs[pair]
                        } else {
                            step.negatives[target - 1]
                        };
                        let sum = &mut sums[pair * TARGETS + target];
                        *sum = input.mul_add(load(simd, row, (line, part)), *sum);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn update<S: Simd>(&self, simd: S, gradients: &[f32; SCORES]) {
        let (step, lines) = self.trimmed();
        for line in 0..lines {
            for part in 0..LINE / S::f32s::LEN {
                step.update_at(simd, gradients, (line, part));
            }
        }
    }

    /// Each row is read again just before it is written, in case it is also another row of the step.
    #[inline(always)]
    fn update_at<S: Simd>(&self, simd: S, gradients: &[f32; SCORES], at: (usize, usize)) {
        let [mut inputs, mut moves] = [[S::f32s::splat(simd, 0.0); PAIRS]; 2];
        for pair in 0..PAIRS {
            let (output, gradient) =
                (load(simd, self.outputs[pair], at), gradients[pair * TARGETS]);
            inputs[pair] = load(simd, self.inputs[pair], at);
            moves[pair] = output * gradient;
            store::<S>(inputs[pair].mul_add(gradient, output), self.outputs[pair], at);
        }
        for negative in 0..K {
            let before = load(simd, self.negatives[negative], at);
            let mut after = before;
            for pair in 0..PAIRS {
                let gradient = gradients[pair * TARGETS + 1 + negative];
                moves[pair] = before.mul_add(gradient, moves[pair]);
                after = inputs[pair].mul_add(gradient, after);
            }
            store::<S>(after, self.negatives[negative], at);
        }
        for (&row, change) in self.inputs.iter().zip(moves) {
            store::<S>(load(simd, row, at) + change, row, at);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: Row, (line, part): (usize, usize)) -> S::f32s {
    S::f32s::from_fn(
        simd,
        #[inline(always)]
        |lane| row[line][part * S::f32s::LEN + lane].get(),
    )
}

#[inline(always)]
fn store<S: Simd>(vector: S::f32s, row: Row, (line, part): (usize, usize)) {
    for (cell, &value) in row[line][part * S::f32s::LEN..].iter().zip(vector.as_slice()) {
        cell.set(value);
    }
}

/// The sum of each vector's lanes. Folding two vectors into one at a time keeps every lane busy.
#[inline(always)]
fn add_lanes<S: Simd>(mut sums: [S::f32s; SCORES]) -> [f32; SCORES] {
    fold::<S, { SCORES / 2 }>(&mut sums);
    fold::<S, { SCORES / 4 }>(&mut sums);
    fold::<S, { SCORES / 8 }>(&mut sums);
    fold::<S, { SCORES / 16 }>(&mut sums);
    let mut scores = [0.0; SCORES];
    for (part, sum) in scores.chunks_exact_mut(S::f32s::LEN).zip(sums) {
        sum.store_slice(part);
    }
    scores
}

#[inline(always)]
fn fold<S: Simd, const INTO: usize>(sums: &mut [S::f32s; SCORES]) {
    if INTO * S::f32s::LEN >= SCORES {
        for at in 0..INTO {
            let (even, odd) = sums[2 * at].deinterleave(sums[2 * at + 1]);
            sums[at] = even + odd;
        }
    }
}

/// `rate × (label − sigmoid(score))`
#[inline(always)]
fn gradients<S: Simd>(
    simd: S,
    scores: &[f32; SCORES],
    labels: &[f32; SCORES],
    rates: &[f32; SCORES],
) -> [f32; SCORES] {
    let mut gradients = [0.0; SCORES];
    for start in (0..PAIRS * TARGETS).step_by(S::f32s::LEN) {
        let lanes = start..start + S::f32s::LEN;
        let score = S::f32s::from_slice(simd, &scores[lanes.clone()]);
        let error = S::f32s::from_slice(simd, &labels[lanes.clone()]) - sigmoid(simd, score);
        (error * S::f32s::from_slice(simd, &rates[lanes.clone()]))
            .store_slice(&mut gradients[lanes]);
    }
    gradients
}

/// Right to 0.001, from e^y ≈ (1 + y/32 + (y/32)²/2)³².
#[inline(always)]
fn sigmoid<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let small = x.max(-12.0).min(12.0) * (-1.0 / 32.0);
    let mut power = small.mul_add(small.mul_add(0.5, 1.0), 1.0);
    for _ in 0..5 {
        power = power * power;
    }
    S::f32s::splat(simd, 1.0) / (power + 1.0)
}

#[cfg(test)]
mod tests;
