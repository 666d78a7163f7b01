use super::bits::for_each_bit;
use super::wedges::{ADJACENT, Step};

/// The `adjacent_middles` of all steps, regrouped by far node. Only a wheel's rim edges need it.
pub(super) struct Rims {
    /// For each far node, where its group starts. Zero must be restored after each use.
    pub starts: Vec<usize>,
    adjacent_middles: Vec<u32>,
}

impl Rims {
    pub fn new(node_count: usize) -> Self {
        Self { starts: vec![0; node_count], adjacent_middles: Vec::new() }
    }

    /// Fills each group from its end, so that it is left in the order of the row's bits.
    #[inline(always)]
    pub fn group(&mut self, steps: &[Step], middle_counts: &[u32]) {
        self.adjacent_middles.resize(steps.len() + 1, 0);
        let mut used = 1;
        for step in steps.iter().rev() {
            let start = &mut self.starts[step.far as usize];
            if *start == 0 {
                used += (middle_counts[step.far as usize] & !ADJACENT) as usize;
                *start = used;
            }
            *start -= 1;
            self.adjacent_middles[*start] = step.adjacent_middles;
        }
    }

    #[inline(always)]
    pub fn walks(&self, far: usize, far_row: &[u64], own_row: &[u64]) -> u64 {
        let (mut group, mut walks) = (&self.adjacent_middles[self.starts[far]..], 0);
        for (&middles, &adjacent) in far_row.iter().zip(own_row) {
            for_each_bit(
                middles & adjacent,
                #[inline(always)]
                |bit| {
                    walks += u64::from(group[(middles & ((1 << bit) - 1)).count_ones() as usize]);
                },
            );
            group = &group[middles.count_ones() as usize..];
        }
        walks
    }
}
