use statrs::distribution::{self, Discrete};

use crate::GoError;

/// The number of successes among draws without replacement.
///
/// A tail starts from the logarithm of its first term and sums ratios of terms, so it takes
/// microseconds and stays right to about 10⁻⁶ for populations of a hundred million.
///
/// ```
/// let p = go_enrich::Hypergeometric::new(16, 4, 4)?.at_least(2);
/// assert!((p - 89.0 / 364.0).abs() < 1e-12);
/// # Ok::<(), go_enrich::GoError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hypergeometric(distribution::Hypergeometric);

impl Hypergeometric {
    /// Fails if there are more successes or draws than members of the population.
    pub fn new(population: u64, successes: u64, draws: u64) -> Result<Self, GoError> {
        let distribution = distribution::Hypergeometric::new(population, successes, draws);
        distribution.map(Self).map_err(|_| GoError::BadCounts(population, successes, draws))
    }

    /// P(X ≥ observed): the p-value of an enrichment.
    pub fn at_least(&self, observed: u64) -> f64 {
        let (lowest, mode, highest) = self.landmarks();
        match observed {
            _ if observed <= lowest => 1.0,
            _ if observed > highest => 0.0,
            _ if observed > mode => self.upper_tail(observed),
            _ => 1.0 - self.lower_tail(observed - 1),
        }
    }

    /// The p-value of Fisher's exact test: the chance of an outcome no likelier than this one.
    pub fn two_sided(&self, observed: u64) -> f64 {
        let (lowest, mode, highest) = self.landmarks();
        if !(lowest..=highest).contains(&observed) {
            return 0.0;
        }
        let limit = self.0.ln_pmf(observed) + 1e-7;
        let is_likelier = |outcome: u64| self.0.ln_pmf(outcome) > limit;
        if !is_likelier(mode) {
            return 1.0;
        }
        let likelier_from = first_where(lowest, mode, is_likelier);
        let unlikely_from = first_where(mode, highest + 1, |outcome| !is_likelier(outcome));
        let below = if likelier_from > lowest { self.lower_tail(likelier_from - 1) } else { 0.0 };
        (below + self.at_least(unlikely_from)).min(1.0)
    }

    /// The lowest outcome, the likeliest and the highest.
    fn landmarks(&self) -> (u64, u64, u64) {
        let (population, successes, draws) =
            (self.0.population(), self.0.successes(), self.0.draws());
        let mode = (u128::from(draws) + 1).saturating_mul(u128::from(successes) + 1)
            / (u128::from(population) + 2);
        (draws.saturating_sub(population - successes), mode as u64, draws.min(successes))
    }

    /// P(X = outcome + 1) / P(X = outcome)
    fn rise(&self, outcome: u64) -> f64 {
        let [population, successes, draws, outcome] =
            [self.0.population(), self.0.successes(), self.0.draws(), outcome]
                .map(|count| count as f64);
        (successes - outcome) * (draws - outcome)
            / ((outcome + 1.0) * (population - successes - draws + outcome + 1.0))
    }

    fn upper_tail(&self, from: u64) -> f64 {
        self.tail(from, (from..self.landmarks().2).map(|outcome| self.rise(outcome)))
    }

    fn lower_tail(&self, from: u64) -> f64 {
        self.tail(from, (self.landmarks().0..from).rev().map(|outcome| self.rise(outcome).recip()))
    }

    fn tail(&self, from: u64, ratios: impl Iterator<Item = f64>) -> f64 {
        let terms = ratios.scan(1.0, |term, ratio| {
            *term *= ratio;
            (*term > 1e-17).then_some(*term)
        });
        (self.0.ln_pmf(from) + terms.sum::<f64>().ln_1p()).exp().min(1.0)
    }
}

/// The first number in `low..high` that passes a test which stays true from there on, or `high`.
fn first_where(mut low: u64, mut high: u64, test: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if test(middle) { (low, middle) } else { (middle + 1, high) };
    }
    low
}
