//! Intervals, the sequential test and ratings. All of them count pairs of games, since the two
//! games of a pair share their map and dice.

pub(crate) mod elo;
pub(crate) mod ratings;
pub(crate) mod sample;
#[cfg(test)]
mod simulation;
pub(crate) mod sprt;

/// The 95% interval of the mean of some `values`, as a match's are worked out. There must be at least
/// one, and none beyond the `bounds` of what is possible.
pub fn interval(values: &[f64], bounds: std::ops::RangeInclusive<f64>) -> [f64; 2] {
    let least = bounds.start();
    let span = bounds.end() - bounds.start();
    let shares = sample::Sample::from_iter(values.iter().map(|value| (value - least) / span));
    shares.interval().map(|share| least + share * span)
}

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// What stands for [`Z`] in Student's distribution, by the first terms of Fisher's expansion.
fn student(freedom: f64) -> f64 {
    let first = (Z.powi(3) + Z) / 4.0;
    let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
    Z + first / freedom + second / freedom.powi(2)
}
