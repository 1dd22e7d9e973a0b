//! The sequential probability ratio test, generalized to the five scores that a pair can have.

use std::str::FromStr;

use serde::Serialize;

use super::elo;
use super::sample::Sample;

/// The share of wrong verdicts when either hypothesis is true.
const ERROR_RATE: f64 = 0.05;

/// A test of whether an agent leads by the lower of two Elo figures or by the higher, which stops
/// as soon as it can tell. It is parsed from `ELO0,ELO1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo: [f64; 2],
}

/// Why a text is not the hypotheses of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected two Elo figures from -1000 to 1000, the lower first, such as 0,10")]
#[non_exhaustive]
pub struct SprtError;

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtReport {
    /// The two leads that it tells apart.
    pub elo: [f64; 2],
    /// The log-likelihood ratio of the higher to the lower.
    pub llr: f64,
    /// The ratios at which it stops.
    pub bounds: [f64; 2],
    /// Which of them it has reached.
    pub verdict: Verdict,
}

/// What a sequential test has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The lead is more than the lower figure.
    Better,
    /// The lead is less than the higher figure.
    #[serde(rename = "not better")]
    NotBetter,
    /// The games ran out first.
    Undecided,
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let (low, high) = text.split_once(',').ok_or(SprtError)?;
        let figure = |text: &str| text.trim().parse().map_err(|_| SprtError);
        Sprt::new(figure(low)?, figure(high)?)
    }
}

impl Sprt {
    /// A test of a lead of `elo0` against one of `elo1`, which errs one time in 20 at either.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, SprtError> {
        let is_sound = -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0;
        is_sound.then_some(Sprt { elo: [elo0, elo1] }).ok_or(SprtError)
    }

    /// What the mean scores of the `pairs` so far say.
    pub(crate) fn report(self, pairs: &Sample) -> SprtReport {
        let [lower, higher] = self.elo.map(|lead| pairs.log_likelihood(elo::score(lead)));
        let llr = higher - lower;
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let verdict = if llr >= bound {
            Verdict::Better
        } else if llr <= -bound {
            Verdict::NotBetter
        } else {
            Verdict::Undecided
        };
        SprtReport { elo: self.elo, llr, bounds: [-bound, bound], verdict }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By hand: a won pair adds ln(0.5144 / 0.5), and any other takes ln(0.5 / 0.4856), of ln 19.
    #[test]
    fn a_sweep_or_a_run_of_draws_is_decided_in_about_a_hundred_pairs() {
        let test: Sprt = "0,10".parse().unwrap();
        let cases = [
            (1.0, 104, Verdict::Better),
            (0.5, 101, Verdict::NotBetter),
            (0.0, 101, Verdict::NotBetter),
        ];
        for (score, pairs, verdict) in cases {
            let after = |pairs| test.report(&Sample::from_iter(vec![score; pairs])).verdict;
            assert_eq!([after(pairs - 1), after(pairs)], [Verdict::Undecided, verdict]);
        }
    }

    #[test]
    fn hypotheses_must_be_two_numbers_in_order() {
        assert_eq!("-5, 2.5".parse(), Sprt::new(-5.0, 2.5));
        for text in ["5", "5,5", "10,0", "0,nan", "0,inf", "0,1,2"] {
            assert_eq!(text.parse::<Sprt>(), Err(SprtError), "{text}");
        }
    }
}
