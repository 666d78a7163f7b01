//! Sums over a few of many indices, and the best few of many values.

/// A dense table that remembers which cells were touched, so that clearing it is cheap.
pub(crate) struct Accumulator<T> {
    cells: Vec<T>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    count: usize,
}

impl<T: Copy + Default> Accumulator<T> {
    pub fn new(size: usize) -> Self {
        Self {
            cells: vec![T::default(); size],
            is_touched: vec![false; size],
            touched: vec![0; size + 1],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn at(&mut self, index: u32) -> &mut T {
        self.touched[self.count] = index;
        self.count += usize::from(!std::mem::replace(&mut self.is_touched[index as usize], true));
        &mut self.cells[index as usize]
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &T {
        &self.cells[index as usize]
    }

    /// The touched cells, in the order of their first touch.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.touched[..self.count].iter().map(|&index| (index, self.get(index)))
    }

    pub fn clear(&mut self) {
        for &index in &self.touched[..self.count] {
            (self.cells[index as usize], self.is_touched[index as usize]) = (T::default(), false);
        }
        self.count = 0;
    }
}

/// Keeps the `count` entries with the largest values, best first. Ties go to the smaller key.
pub fn keep_best<K: Ord>(entries: &mut Vec<(K, f32)>, count: usize) {
    if count < entries.len() {
        entries.select_nth_unstable_by(count, best_first);
        entries.truncate(count);
    }
    entries.sort_unstable_by(best_first);
}

/// Gathers the entries with the largest positive values, without holding the others.
#[derive(Clone, Debug)]
pub struct Best {
    kept: Vec<(u32, f32)>,
    count: usize,
    floor: f32,
}

impl Best {
    /// To keep `count` entries.
    pub fn new(count: usize) -> Self {
        Self { kept: Vec::with_capacity(2 * count.min(200) + 2), count, floor: 0.0 }
    }

    /// The best of some entries, best first.
    pub fn of(entries: impl Iterator<Item = (u32, f32)>, count: usize) -> Vec<(u32, f32)> {
        let mut best = Self::new(count);
        entries.for_each(|(key, value)| best.offer(key, value));
        best.finish()
    }

    /// Offers an entry. If keys come in ascending order, ties go to the smaller.
    #[inline]
    pub fn offer(&mut self, key: u32, value: f32) {
        self.offer_if(key, value, || true);
    }

    /// The test is made only for an entry that is good enough.
    #[inline]
    pub(crate) fn offer_if(&mut self, key: u32, value: f32, is_eligible: impl FnOnce() -> bool) {
        if value > self.floor && is_eligible() {
            self.kept.push((key, value));
            if self.kept.len() / 2 > self.count {
                self.floor = self.kept.select_nth_unstable_by(self.count, best_first).1.1;
                self.kept.truncate(self.count);
            }
        }
    }

    /// The entries kept, best first.
    pub fn finish(mut self) -> Vec<(u32, f32)> {
        keep_best(&mut self.kept, self.count);
        self.kept.shrink_to_fit();
        self.kept
    }
}

fn best_first<K: Ord>(a: &(K, f32), b: &(K, f32)) -> std::cmp::Ordering {
    b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
}

/// A logarithm for weights that are mostly zero: it is zero there, and rises from `floor`.
#[inline(always)]
pub(crate) fn squash(weight: f32, floor: f32) -> f32 {
    // The bits of a float are its logarithm to within 0.09, which is plenty for a feature.
    (1.0 + weight / floor).to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}
