use std::ops::Range;

/// Rows are padded to whole cache lines, which are also the widest vectors.
pub(super) const LINE: usize = 16;

/// A matrix whose rows start on cache lines. The padding is zero, and training keeps it so.
pub(super) struct Rows {
    values: Vec<f32>,
    used: Range<usize>,
    pub width: usize,
}

impl Rows {
    pub fn zeros(rows: usize, dimensions: usize) -> Self {
        let width = dimensions.next_multiple_of(LINE);
        let values = vec![0.0; rows * width + LINE];
        let start = values.as_ptr().align_offset(LINE * size_of::<f32>()).min(LINE);
        Self { values, used: start..start + rows * width, width }
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[self.used.start + row * self.width..][..self.width]
    }

    pub fn as_mut_slice(&mut self) -> &mut [f32] {
        &mut self.values[self.used.clone()]
    }

    /// Cuts the matrix into consecutive blocks with these numbers of rows.
    pub fn split(&mut self, sizes: impl Iterator<Item = usize>) -> Vec<&mut [f32]> {
        let (width, mut rest) = (self.width, self.as_mut_slice());
        sizes.filter_map(|rows| rest.split_off_mut(..rows * width)).collect()
    }
}
