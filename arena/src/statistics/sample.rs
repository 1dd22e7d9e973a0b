//! What a sample of numbers from 0 to 1 says about their true mean.
//!
//! A supposed mean is judged by the likeliest distribution that has it. That distribution divides
//! the share of each value seen by `1 + tilt × (value − mean)`, and puts whatever is left over on
//! 0 or 1. So results that were never seen stay possible, and a sweep or a run of draws needs no
//! special case.

use super::{Z, student};

/// How many scores a pair of games can have.
const PAIR_SCORES: usize = 5;

/// Each value that was seen, and how often.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample(Vec<(f64, f64)>);

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Sample {
        let mut values = Vec::from_iter(values);
        values.sort_unstable_by(f64::total_cmp);
        Sample(values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64)).collect())
    }
}

impl Sample {
    pub(crate) fn add(&mut self, value: f64) {
        match self.0.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1.0,
            None => self.0.push((value, 1.0)),
        }
    }

    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|&(value, count)| count * of(value)).sum()
    }

    pub(crate) fn mean(&self) -> f64 {
        self.sum(|value| value) / self.sum(|_| 1.0)
    }

    /// The 95% interval of the mean. Graded payoffs seldom come near the ends of the scale, so
    /// leaving room for those would make theirs too wide.
    pub(crate) fn interval(&self) -> [f64; 2] {
        if self.0.len() > PAIR_SCORES { self.students_interval() } else { self.score_interval() }
    }

    fn students_interval(&self) -> [f64; 2] {
        let count = self.sum(|_| 1.0);
        let mean = self.mean();
        let variance = self.sum(|value| (value - mean).powi(2)) / (count - 1.0);
        let margin = student(count - 1.0) * (variance / count).sqrt();
        [(mean - margin).max(0.0), (mean + margin).min(1.0)]
    }

    /// The means that the sample's own is within [`Z`] standard errors of, each by the variance of
    /// its likeliest distribution. For wins and losses this is Wilson's interval.
    fn score_interval(&self) -> [f64; 2] {
        let count = self.sum(|_| 1.0);
        let seen = self.mean();
        // That variance is `(seen − mean) / tilt`, so the test is whether the tilt passes a limit.
        let is_refuted = |mean: f64| {
            let limit = Z * Z / (count * (seen - mean));
            let [least, most] = tilts(mean);
            least < limit && limit < most && self.gradient(mean, limit) * limit > 0.0
        };
        [0.0, 1.0].map(|end| bisect(end, seen, is_refuted))
    }

    /// The log-likelihood of `mean`, counted from that of the sample's own.
    pub(crate) fn log_likelihood(&self, mean: f64) -> f64 {
        let [least, most] = tilts(mean);
        let tilt = bisect(least, most, |tilt| self.gradient(mean, tilt) > 0.0);
        -self.sum(|value| (tilt * (value - mean)).ln_1p())
    }

    /// Falls as the tilt rises, and passes 0 at that of the likeliest distribution.
    fn gradient(&self, mean: f64, tilt: f64) -> f64 {
        self.sum(|value| (value - mean) / (1.0 + tilt * (value - mean)))
    }
}

/// The tilts between which no value from 0 to 1 has a negative share.
fn tilts(mean: f64) -> [f64; 2] {
    [-1.0 / (1.0 - mean), 1.0 / mean]
}

/// The point on the way `from` one number `to` another at which `holds` stops holding.
fn bisect(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = from.midpoint(to);
        *(if holds(middle) { &mut from } else { &mut to }) = middle;
    }
    from.midpoint(to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_and_losses_get_wilsons_interval() {
        let [low, high] = Sample(vec![(0.0, 182.0), (1.0, 81.0)]).interval();
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} {high}");
    }

    #[test]
    fn a_sweep_or_a_run_of_draws_leaves_room_for_what_was_not_seen() {
        let unseen = Z * Z / (50.0 + Z * Z);
        for value in [0.0, 0.5, 1.0] {
            let [low, high] = Sample::from_iter([value; 50]).interval();
            assert!((low - value * (1.0 - unseen)).abs() < 1e-9, "{low}");
            assert!((high - value - (1.0 - value) * unseen).abs() < 1e-9, "{high}");
        }
    }
}
