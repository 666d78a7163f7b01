use std::ops::Range;

use ndarray::{Array2, ArrayBase, ArrayViewMut1, Data, Ix2};

use crate::PairRows;

/// Rows of features, which may be computed on demand. Any `ndarray` matrix of `f32` is one.
pub trait Rows: Sync {
    /// The number of rows.
    fn row_count(&self) -> usize;

    /// The number of features in a row.
    fn width(&self) -> usize;

    /// Writes the features of some rows, each to the start of its `stride` cells of `out`.
    fn write(&self, rows: Range<usize>, stride: usize, out: &mut [f32]);

    /// The pairs behind the rows, if there are any, for a learner that can use their structure.
    fn as_pairs(&self) -> Option<PairRows<'_>> {
        None
    }

    /// All rows as one matrix.
    fn to_matrix(&self) -> Array2<f32> {
        let mut matrix = Array2::zeros((self.row_count(), self.width()));
        if let Some(cells @ [_, ..]) = matrix.as_slice_mut() {
            self.write(0..self.row_count(), self.width(), cells);
        }
        matrix
    }
}

impl<S: Data<Elem = f32> + Sync> Rows for ArrayBase<S, Ix2> {
    fn row_count(&self) -> usize {
        self.nrows()
    }

    fn width(&self) -> usize {
        self.ncols()
    }

    fn write(&self, rows: Range<usize>, stride: usize, out: &mut [f32]) {
        let (width, cells) = (self.ncols(), self.as_slice());
        for (row, out) in rows.zip(out.chunks_mut(stride)) {
            match cells {
                Some(cells) => out[..width].copy_from_slice(&cells[row * width..][..width]),
                None => ArrayViewMut1::from(&mut out[..width]).assign(&self.row(row)),
            }
        }
    }
}
