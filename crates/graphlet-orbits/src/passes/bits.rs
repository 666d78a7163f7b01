//! Small sets of a node's neighbours, as rows of bits.

/// A table of equally long rows of bits.
#[derive(Default)]
pub(super) struct BitRows {
    words: Vec<u64>,
    width: usize,
}

impl BitRows {
    /// Changes the shape of a table that has no bit set.
    #[inline(always)]
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        self.width = columns.div_ceil(64);
        if self.words.len() < rows * self.width {
            self.words.resize(rows * self.width, 0);
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize) {
        self.set_if(true, row, column);
    }

    #[inline(always)]
    pub fn set_if(&mut self, condition: bool, row: usize, column: usize) {
        self.words[row * self.width + column / 64] |= u64::from(condition) << (column % 64);
    }

    /// Clears a bit, and any of the bits that share its word.
    #[inline(always)]
    pub fn clear_around(&mut self, row: usize, column: usize) {
        self.words[row * self.width + column / 64] = 0;
    }

    #[inline(always)]
    pub fn clear_first_rows(&mut self, rows: usize) {
        self.words[..rows * self.width].fill(0);
    }
}

#[inline(always)]
pub(super) fn count_common(a: &[u64], b: &[u64]) -> u32 {
    match (a, b) {
        ([a], [b]) => (a & b).count_ones(),
        ([a0, a1], [b0, b1]) => (a0 & b0).count_ones() + (a1 & b1).count_ones(),
        _ => a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum(),
    }
}

#[inline(always)]
pub(super) fn for_each_bit(mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

#[inline(always)]
pub(super) fn for_each_common(a: &[u64], b: &[u64], mut visit: impl FnMut(usize)) {
    for (index, (a, b)) in a.iter().zip(b).enumerate() {
        for_each_bit(
            a & b,
            #[inline(always)]
            |bit| visit(64 * index + bit),
        );
    }
}
