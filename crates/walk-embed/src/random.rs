use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The uses of one seed, each with streams of its own.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Walk,
    Start,
    Deal,
    Window,
    Negatives,
}

/// The random numbers of one walk. They depend on the seed and the walk's index alone.
#[derive(Clone, Debug)]
pub struct Random(pub(crate) Xoshiro256PlusPlus);

impl Random {
    #[inline]
    pub(crate) fn new(seed: u64, purpose: Purpose, index: usize) -> Self {
        let stream = rand_xoshiro::SplitMix64::seed_from_u64(seed).next_u64();
        let task = (purpose as u64) << 56 | index as u64;
        Self(Xoshiro256PlusPlus::seed_from_u64(stream ^ task.wrapping_mul(0xd134_2543_de82_ef95)))
    }

    /// A uniform number in `0..bound`, or 0 if `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_with_rest(bound).0
    }

    /// A uniform number in `[0, 1)`.
    #[inline(always)]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// Also returns 32 bits of the draw that the number leaves unused.
    #[inline(always)]
    pub(crate) fn below_with_rest(&mut self, bound: usize) -> (usize, u32) {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        ((scaled >> 64) as usize, (scaled >> 32) as u32)
    }
}
