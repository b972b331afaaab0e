//! How long a message takes. Both kinds of delay have a mean of one unit of time.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// No uniform delay is as long as this.
pub(crate) const LONGEST_UNIFORM: f64 = 2.0;

/// Anything from 0 to 2 units.
pub(crate) fn uniform(random: &mut ChaCha8Rng) -> f64 {
    LONGEST_UNIFORM * random.random::<f64>()
}

/// A Pareto delay: three in four are under 1 unit, one in 100 is over 5, one in 10,000 over 50.
pub(crate) fn heavy_tail(random: &mut ChaCha8Rng) -> f64 {
    let above_zero = 1.0 - random.random::<f64>();
    0.5 / above_zero.sqrt()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn both_kinds_have_a_mean_of_one() {
        for delay in [uniform, heavy_tail] {
            let mut random = ChaCha8Rng::seed_from_u64(0);
            let total: f64 = (0..100_000).map(|_| delay(&mut random)).sum();
            assert!((98_000.0..102_000.0).contains(&total), "{total}");
        }
    }
}
