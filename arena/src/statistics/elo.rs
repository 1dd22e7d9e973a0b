//! The Elo scale, on which a lead of 400 is odds of ten to one.

/// The score that a lead of `elo` predicts.
pub(crate) fn score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The lead that predicts `score`. There is none for 0 or 1.
pub(crate) fn lead(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// The interval of the lead for an interval of the score. An end that reaches a sweep is open; it
/// is given as 2,400, odds of a million to one, so that it stays a number.
pub(crate) fn interval(scores: [f64; 2]) -> [f64; 2] {
    const OPEN: f64 = 2400.0;
    scores.map(|score| lead(score).map_or(OPEN.copysign(score - 0.5), |elo| elo.clamp(-OPEN, OPEN)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_to_one_is_400_elo_and_a_sweep_has_none() {
        assert!((lead(10.0 / 11.0).unwrap() - 400.0).abs() < 1e-9);
        assert!((score(400.0) - 10.0 / 11.0).abs() < 1e-9);
        assert_eq!((lead(0.0), lead(1.0)), (None, None));
        assert_eq!(interval([0.5, 1.0]), [0.0, 2400.0]);
    }
}
