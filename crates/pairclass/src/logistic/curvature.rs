//! An approximate Hessian, factored.

use fearless_simd::{Level, dispatch};
use ndarray::{Array1, Array2, ArrayView2, s};

use super::design::Design;
use crate::vectors::LANES;

/// The rows sampled for each weight.
const ROWS_PER_WEIGHT: usize = 24;

/// The lower Cholesky factor of the penalised Hessian of a sample of the rows.
pub(super) struct Curvature(Array2<f64>);

impl Curvature {
    /// Roughly the cost of [`Curvature::new`], in the units of [`Design::pass_cost`].
    pub fn cost(design: &Design) -> usize {
        let size = design.scaling.width + 1;
        (design.rows.row_count().min(ROWS_PER_WEIGHT * size) + size) * size * size / (8 * LANES)
    }

    /// Samples rows evenly along their running importance, so the few far-out rows that decide the
    /// Hessian of heavy-tailed columns are always taken.
    pub fn new(design: &Design, lengths: &[f32], residuals: &[f32], penalty: f64) -> Self {
        let (size, lines) = (design.scaling.width + 1, design.scaling.line_count());
        let variances = || {
            residuals
                .iter()
                .map(|residual| f64::from((residual.abs() * (1.0 - residual.abs())).max(1e-9)))
        };
        let importances = || {
            variances()
                .zip(lengths)
                .map(|(variance, &length)| variance * f64::from(1.0 + length).sqrt())
        };
        let step = match residuals.len() <= ROWS_PER_WEIGHT * size {
            true => 0.0,
            false => importances().sum::<f64>() / (ROWS_PER_WEIGHT * size) as f64,
        };

        let (mut sample, mut owed) = (Vec::new(), 0.0);
        for (row, (variance, importance)) in variances().zip(importances()).enumerate() {
            owed += importance.min(step);
            if owed >= step {
                owed -= step;
                let start = sample.len();
                sample.resize(start + lines, [0.0; LANES]);
                let weight = (variance * (step / importance).max(1.0)).sqrt() as f32;
                dispatch!(Level::new(), simd => {
                    design.scaling.read(simd, design.rows, row..row + 1, &mut sample[start..]);
                    let cells = sample[start..].as_flattened_mut();
                    cells.iter_mut().for_each(|cell| *cell *= weight);
                    cells[size - 1] = weight;
                });
            }
        }
        let sample =
            ArrayView2::from_shape((sample.len() / lines, lines * LANES), sample.as_flattened());
        let sample = sample.expect("the sample is whole rows").slice_move(s![.., ..size]);
        let mut hessian = sample.t().dot(&sample).mapv(f64::from);
        for at in 0..size {
            // The last term covers the rounding of the single-precision product.
            hessian[[at, at]] +=
                if at + 1 < size { penalty } else { 0.0 } + 1e-6 * hessian[[at, at]] + 1e-9;
        }
        Self::factor(hessian)
    }

    fn factor(mut matrix: Array2<f64>) -> Self {
        for row in 0..matrix.nrows() {
            let (done, mut rest) = matrix.view_mut().split_at(ndarray::Axis(0), row);
            let mut current = rest.row_mut(0);
            for (column, earlier) in done.outer_iter().enumerate() {
                let known = current.slice(s![..column]).dot(&earlier.slice(s![..column]));
                current[column] = (current[column] - known) / earlier[column];
            }
            let known = current.slice(s![..row]).dot(&current.slice(s![..row]));
            current[row] = (current[row] - known).max(1e-7 * current[row]).sqrt();
        }
        Self(matrix)
    }

    /// The inverse Hessian times a vector.
    pub fn solve(&self, mut vector: Array1<f64>) -> Array1<f64> {
        for (at, row) in self.0.outer_iter().enumerate() {
            vector[at] = (vector[at] - row.slice(s![..at]).dot(&vector.slice(s![..at]))) / row[at];
        }
        for (at, row) in self.0.outer_iter().enumerate().rev() {
            vector[at] /= row[at];
            let found = vector[at];
            vector.slice_mut(s![..at]).scaled_add(-found, &row.slice(s![..at]));
        }
        vector
    }
}
