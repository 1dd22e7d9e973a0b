//! Intervals and Elo.

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// The mean of `samples`, which lie from 0 to 1, and its 95% interval.
///
/// This is Agresti and Coull's interval, widened to any bounded sample: about two more samples are
/// imagined at each end of the scale. So a sweep or a run of draws still has a width.
pub(crate) fn estimate(samples: &[f64]) -> (f64, [f64; 2]) {
    let imagined = Z * Z / 2.0;
    let (sum, count) = (samples.iter().sum::<f64>(), samples.len() as f64);
    let weight = count + 2.0 * imagined;
    let center = (sum + imagined) / weight;
    let squares = samples.iter().map(|sample| sample * sample).sum::<f64>() + imagined;
    let margin = Z * ((squares / weight - center * center) / weight).sqrt();
    let mean = sum / count;
    (mean, [(center - margin).clamp(0.0, mean), (center + margin).clamp(mean, 1.0)])
}

/// The difference in Elo that predicts `score`. There is none for 0 or 1.
pub(crate) fn elo(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// The interval of Elo for an interval of the score. An end that reaches a sweep is open; it is
/// given as 2,400, odds of a million to one, so that it stays a number.
pub(crate) fn elo_interval(scores: [f64; 2]) -> [f64; 2] {
    const OPEN: f64 = 2400.0;
    scores.map(|score| elo(score).map_or(OPEN.copysign(score - 0.5), |elo| elo.clamp(-OPEN, OPEN)))
}

#[cfg(test)]
mod tests {
    use sandtable_rules::Dice;

    use super::*;

    #[test]
    fn intervals_cover_the_truth_19_times_in_20() {
        let mut dice = Dice::new(1);
        for percent in [50, 65, 85] {
            let covered = (0..4000).filter(|_| {
                let mut pair =
                    || (f64::from(dice.chance(percent)) + f64::from(dice.chance(percent))) / 2.0;
                let (_, [low, high]) = estimate(&Vec::from_iter((0..200).map(|_| pair())));
                (low..=high).contains(&(percent as f64 / 100.0))
            });
            let share = covered.count() as f64 / 4000.0;
            assert!((0.93..=0.97).contains(&share), "{share} at {percent}%");
        }
    }

    #[test]
    fn sweeps_and_draws_have_an_interval_around_their_mean() {
        for sample in [0.0, 0.5, 1.0] {
            let (mean, [low, high]) = estimate(&[sample; 50]);
            assert!(low <= mean && mean <= high && high - low > 0.01, "{low} {mean} {high}");
        }
    }

    #[test]
    fn ten_to_one_is_400_elo_and_a_sweep_has_none() {
        assert!((elo(10.0 / 11.0).unwrap() - 400.0).abs() < 1e-9);
        assert_eq!((elo(0.0), elo(1.0)), (None, None));
        assert_eq!(elo_interval([0.5, 1.0]), [0.0, 2400.0]);
    }
}
