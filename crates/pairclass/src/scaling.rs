use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::check_length;
use crate::vectors::{LANES, Line};
use crate::{ClassifyError, Rows};

/// Rows that are read together, and stay in the nearest cache.
pub(crate) const BLOCK: usize = 64;
/// Rows in one task. It is fixed, so that sums do not depend on the number of threads.
pub(crate) const TASK: usize = 128 * BLOCK;

/// Centres each column and scales it to variance 1. A constant column becomes zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scaling {
    pub width: usize,
    /// For each line of a padded row, its means and the reciprocals of its deviations.
    lines: Vec<(Line, Line)>,
}

/// Maps runs of rows to results, in parallel, and returns those in order.
pub(crate) fn map_tasks<T: Send>(rows: usize, task: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    match rows <= TASK {
        true => vec![task(0..rows)],
        false => (0..rows)
            .into_par_iter()
            .step_by(TASK)
            .map(|first| task(first..rows.min(first + TASK)))
            .collect(),
    }
}

pub(crate) fn blocks(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(BLOCK).map(move |first| first..rows.end.min(first + BLOCK))
}

impl Scaling {
    pub fn fit(rows: &dyn Rows) -> Result<Self, ClassifyError> {
        // One cell more than the features, where a learner can keep its constant.
        let stride = (rows.width() + 1).next_multiple_of(LANES);
        // Sums are taken from the first row, which keeps them exact enough when the mean is large.
        let mut origin = vec![0.0; stride];
        rows.write(0..1, stride, &mut origin);
        let sum_task = |task| dispatch!(Level::new(), _ => sum_powers(rows, task, &origin));
        let parts = map_tasks(rows.row_count(), sum_task);

        let mut lines = vec![([0.0; LANES], [0.0; LANES]); stride / LANES];
        for (column, &origin) in origin.iter().enumerate().take(rows.width()) {
            let [mean, square] = [0, 1].map(|power| {
                parts.iter().map(|part| part[power][column]).sum::<f64>() / rows.row_count() as f64
            });
            if !square.is_finite() {
                return Err(ClassifyError::NotFinite);
            }
            let scale = (square - mean * mean).sqrt().recip() as f32;
            let (means, scales) = &mut lines[column / LANES];
            means[column % LANES] = (mean + f64::from(origin)) as f32;
            scales[column % LANES] = if scale.is_finite() { scale } else { 0.0 };
        }
        Ok(Self { width: rows.width(), lines })
    }

    /// The lines in a padded row.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn stride(&self) -> usize {
        self.lines.len() * LANES
    }

    pub fn mean_and_scale(&self, column: usize) -> (f64, f64) {
        let (means, scales) = &self.lines[column / LANES];
        (means[column % LANES].into(), scales[column % LANES].into())
    }

    /// Checks rows that are to be scored, and a model that may have been read from text.
    pub fn check(&self, rows: &dyn Rows) -> Result<(), ClassifyError> {
        check_length("features", self.width, rows.width())?;
        check_length("lines of the model", (self.width + 1).div_ceil(LANES), self.lines.len())
    }

    /// Writes some rows, scaled and padded, to the start of `out`.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, rows: &dyn Rows, range: Range<usize>, out: &mut [Line]) {
        let out = &mut out[..range.len() * self.lines.len()];
        rows.write(range, self.stride(), out.as_flattened_mut());
        for row in out.chunks_exact_mut(self.lines.len()) {
            self.apply(simd, row);
        }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, row: &mut [Line]) {
        for (line, (means, scales)) in row.iter_mut().zip(&self.lines) {
            let centred = f32x16::load_array_ref(simd, line) - f32x16::load_array_ref(simd, means);
            (centred * f32x16::load_array_ref(simd, scales)).store_array(line);
        }
    }
}

#[inline(always)]
fn sum_powers(rows: &dyn Rows, task: Range<usize>, origin: &[f32]) -> [Vec<f64>; 2] {
    let stride = origin.len();
    let (mut sums, mut squares, mut block) =
        (vec![0.0; stride], vec![0.0; stride], vec![0.0; BLOCK * stride]);
    for range in blocks(task) {
        rows.write(range.clone(), stride, &mut block);
        for (line, origin) in origin.as_chunks::<LANES>().0.iter().enumerate() {
            let (mut sum, mut square) = ([0.0; LANES], [0.0; LANES]);
            for row in block.chunks_exact(stride).take(range.len()) {
                let values = &row.as_chunks::<LANES>().0[line];
                for lane in 0..LANES {
                    let value = f64::from(values[lane] - origin[lane]);
                    sum[lane] += value;
                    square[lane] += value * value;
                }
            }
            for lane in 0..LANES {
                sums[line * LANES + lane] += sum[lane];
                squares[line * LANES + lane] += square[lane];
            }
        }
    }
    [sums, squares]
}
