//! Elo ratings fitted to all games at once, by Bradley and Terry's model.
//!
//! The intervals do not trust that model. They come from how much each round moves the ratings (a
//! sandwich estimate), where a round is the pairs that every pairing plays on one map.

use std::f64::consts::LN_10;

use super::{elo, student};

/// The Elo of odds of e to one. The fit works in that unit.
const ELO: f64 = 400.0 / LN_10;

/// The games between two agents.
pub(crate) struct Pairing {
    pub(crate) agents: [usize; 2],
    /// The first agent's mean score in each round.
    pub(crate) scores: Vec<f64>,
}

/// The rating of each of `count` agents, with its 95% interval. The `pairings` must link them all,
/// and have as many rounds each.
///
/// Ratings count from the `anchor`, or else from their mean. The anchor's own interval is that of
/// its lead over the mean.
pub(crate) fn fit(
    count: usize,
    pairings: &[Pairing],
    anchor: Option<usize>,
) -> Vec<(f64, [f64; 2])> {
    let mut fit = Fit { pairings, strengths: vec![0.0; count] };
    let inverse = fit.converge();
    let rating = |agent: usize| {
        let mut weights = vec![0.0; count];
        match anchor.filter(|&anchor| anchor != agent) {
            Some(anchor) => weights[anchor] = -1.0,
            None => weights.fill(-1.0 / count as f64),
        }
        weights[agent] += 1.0;
        let elo = ELO * (fit.strengths[agent] - anchor.map_or(0.0, |anchor| fit.strengths[anchor]));
        let margin = ELO * fit.margin(&product(&inverse, &weights));
        (elo, [elo - margin, elo + margin])
    };
    (0..count).map(rating).collect()
}

type Matrix = Vec<Vec<f64>>;

struct Fit<'a> {
    pairings: &'a [Pairing],
    /// Their mean is 0.
    strengths: Vec<f64>,
}

impl Fit<'_> {
    /// The drawn games that each pairing is imagined to have had, which keep a rating finite after
    /// a sweep. One for each free rating is what Firth's correction of bias comes to.
    fn imagined_draws(&self) -> f64 {
        (self.strengths.len() - 1) as f64 / self.pairings.len() as f64
    }

    /// Runs Newton's method, and gives the inverse of the curvature where it ends.
    fn converge(&mut self) -> Matrix {
        let mut steps_left = 200;
        loop {
            let (gradient, curvature) = self.derivatives();
            let inverse = invert(curvature);
            let step = product(&inverse, &gradient);
            let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
            if longest < 1e-9 || steps_left == 0 {
                return inverse;
            }
            // The curvature holds only nearby, so a long step could overshoot.
            for (strength, part) in self.strengths.iter_mut().zip(step) {
                *strength += part / longest.max(1.0);
            }
            steps_left -= 1;
        }
    }

    /// The gradient and the curvature of the log-likelihood. Games say nothing of the mean
    /// strength, so a curvature of 1 throughout holds that still.
    fn derivatives(&self) -> (Vec<f64>, Matrix) {
        let count = self.strengths.len();
        let imagined = self.imagined_draws();
        let (mut gradient, mut curvature) = (vec![0.0; count], vec![vec![1.0; count]; count]);
        for &Pairing { agents: [a, b], ref scores } in self.pairings {
            let games = 2.0 * scores.len() as f64 + imagined;
            let points = 2.0 * scores.iter().sum::<f64>() + imagined / 2.0;
            let expected = elo::score(ELO * (self.strengths[a] - self.strengths[b]));
            let surplus = points - games * expected;
            let weight = games * expected * (1.0 - expected);
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[own] += sign * surplus;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        (gradient, curvature)
    }

    /// Half the interval of a figure that a point scored by each agent moves by its `influence`.
    fn margin(&self, influence: &[f64]) -> f64 {
        let rounds = self.pairings[0].scores.len();
        let (mut moves, mut least_variance) = (vec![0.0; rounds], 0.0);
        for &Pairing { agents: [a, b], ref scores } in self.pairings {
            let point = influence[a] - influence[b];
            let mean = scores.iter().sum::<f64>() / rounds as f64;
            for (moved, score) in moves.iter_mut().zip(scores) {
                *moved += point * 2.0 * (score - mean);
            }
            // Rounds that all end alike show no spread, but a point could have gone the other way.
            least_variance += self.imagined_draws() * point * point;
        }
        let freedom = (rounds - 1).max(1) as f64;
        let variance =
            moves.iter().map(|moved| moved * moved).sum::<f64>() * rounds as f64 / freedom;
        student(freedom) * variance.max(least_variance).sqrt()
    }
}

fn product(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
}

/// Gauss–Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for nth in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[nth]);
        let pivot = std::mem::replace(&mut pivot_row[nth], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[nth]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[nth] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairing(agents: [usize; 2], score: f64) -> Pairing {
        Pairing { agents, scores: vec![score; 50] }
    }

    /// By hand: with its imagined draw, each sweep of 100 games is odds of 100.5 to 0.5.
    #[test]
    fn a_chain_of_sweeps_has_finite_ratings() {
        let ratings = fit(3, &[pairing([0, 1], 1.0), pairing([1, 2], 1.0)], Some(2));
        let lead = 400.0 * 201_f64.log10();
        for (&(elo, [low, high]), expected) in ratings.iter().zip([2.0 * lead, lead, 0.0]) {
            assert!((elo - expected).abs() < 1e-6 && low < elo && elo < high, "{ratings:?}");
        }
        assert!(ratings[1].1[0] > 200.0, "{ratings:?}");
    }

    #[test]
    fn a_run_of_draws_rates_all_alike_and_still_has_a_width() {
        let pairings = [[0, 1], [0, 2], [1, 2]].map(|agents| pairing(agents, 0.5));
        for (elo, [low, high]) in fit(3, &pairings, None) {
            assert!(elo == 0.0 && low == -high && (3.0..20.0).contains(&high), "{elo} {high}");
        }
    }
}
