//! Proximal policy optimization (Schulman and others, 2017), with a term for imitation.
//!
//! The loss is given by its slopes at the network's outputs. The slope of `ln p(a)` at the logit of
//! `b` is `[a = b] − p(b)`, and every term follows from that.

use sandtable_env::Mask;
use serde::{Deserialize, Serialize};

use crate::crew::Crew;
use crate::descent::{Descent, Goal, Learner};
use crate::experience::Sample;
use crate::shard::{Credit, Summary};
use crate::{Settings, TrainingError};

/// The weight of learning the payoff, which only the exported value needs, beside the baseline.
const PAYOFF_WEIGHT: f32 = 0.25;
/// What a payoff given up counts for beside a nat of cross-entropy.
const REGRET_WEIGHT: f32 = 20.0;

/// One update of the policy.
#[derive(Clone, Copy)]
pub(crate) struct Update {
    pub(crate) descent: Descent,
    pub(crate) terms: Terms,
}

/// The weights of the loss that follow a schedule.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The weight of the clipped surrogate and the entropy bonus: 0 in imitation, and then 1.
    pub(crate) reinforcement: f32,
    /// The weight of the entropy bonus beside the surrogate.
    pub(crate) entropy: f32,
    /// The weight of the cross-entropy with the choices of `scripted`.
    pub(crate) pull: f32,
}

/// All that a sample's loss depends on, beside the settings.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Objective {
    terms: Terms,
    /// Over the whole batch.
    advantages: Spread,
}

/// Sums over samples, or means over those of an update to which each applies.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Diagnostics {
    pub(crate) policy_loss: f32,
    pub(crate) value_loss: f32,
    pub(crate) entropy: f32,
    pub(crate) approx_kl: f32,
    pub(crate) clipped_share: f32,
    /// The probability shared with the teacher, where there was one.
    pub(crate) agreement: f32,
}

/// One decision's policy, and the slopes of the loss at its logits.
struct Policy<'a> {
    probabilities: [f32; Mask::SLOTS],
    logs: [f32; Mask::SLOTS],
    slopes: &'a mut [f32],
}

impl Update {
    /// Learns from the `batch` that the `crew` has played.
    pub(crate) fn run(
        self,
        policy: &mut Learner,
        batch: &Summary,
        crew: &mut dyn Crew,
    ) -> Result<Diagnostics, TrainingError> {
        let (all, played) = (batch.decisions, batch.played.len());
        let taught = if self.terms.pull > 0.0 { all } else { all - played };
        let advantages = Spread::of(batch.played.iter().map(|credit| credit.advantage));
        let goal = Goal::Policy(Objective { terms: self.terms, advantages });
        let sums = self.descent.run(policy, (goal, all), crew)?;
        Ok(Diagnostics::mean(&sums, [all, played, taught].map(|count| count * self.descent.epochs)))
    }
}

impl Objective {
    /// The [loss](sandtable_models::Loss) of a `sample`, which comes with what it was `taught`.
    pub(crate) fn loss(
        &self,
        settings: &Settings,
        (sample, taught): (&Sample, &[[f32; 2]]),
        (logits, values): (&mut [f32], &mut [f32; 2]),
        sums: &mut Diagnostics,
    ) {
        let mut policy = Policy::of(logits);
        if !sample.is_lesson {
            self.reinforce(&mut policy, sample, settings.clip as f32, sums);
        }
        let weight = if sample.is_lesson { settings.lesson_weight as f32 } else { self.terms.pull };
        sums.agreement += policy.imitate(taught, weight);
        sums.value_loss += regress(values, sample, settings.value_weight as f32);
    }

    /// The clipped surrogate and the entropy bonus.
    fn reinforce(&self, policy: &mut Policy, sample: &Sample, clip: f32, sums: &mut Diagnostics) {
        let Objective { terms, advantages } = *self;
        for (nth, tried) in sample.tried().iter().enumerate() {
            let log_ratio = policy.logs[tried.row] - tried.log_probability;
            let ratio = log_ratio.clamp(-20.0, 20.0).exp();
            let centered = tried.advantage - if sample.is_weighed { 0.0 } else { advantages.mean };
            let advantage = centered / advantages.deviation;
            let (surrogate, clipped) =
                (ratio * advantage, ratio.clamp(1.0 - clip, 1.0 + clip) * advantage);
            if surrogate <= clipped {
                policy.favour(tried.row, terms.reinforcement * surrogate);
            }
            sums.policy_loss -= surrogate.min(clipped);
            if nth == 0 {
                sums.approx_kl += ratio - 1.0 - log_ratio;
                sums.clipped_share += f32::from((ratio - 1.0).abs() > clip);
            }
        }
        sums.entropy += policy.spread(terms.reinforcement * terms.entropy);
    }
}

/// The squared errors of the value and the baseline. Returns half the baseline's.
fn regress(values: &mut [f32; 2], sample: &Sample, weight: f32) -> f32 {
    let errors = if sample.is_unvalued {
        [0.0; 2]
    } else {
        [values[0] - sample.payoff, values[1] - sample.target]
    };
    *values = [weight * PAYOFF_WEIGHT * errors[0], weight * errors[1]];
    0.5 * errors[1] * errors[1]
}

impl<'a> Policy<'a> {
    /// The softmax of `logits`, whose place the slopes take.
    fn of(logits: &'a mut [f32]) -> Self {
        let (mut probabilities, mut logs) = ([0.0; Mask::SLOTS], [0.0; Mask::SLOTS]);
        let greatest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        for (row, logit) in logits.iter_mut().enumerate() {
            // The floor keeps the slopes of hopeless slots out of the slow subnormal numbers.
            logs[row] = (std::mem::take(logit) - greatest).max(-40.0);
            probabilities[row] = logs[row].exp();
        }
        let total: f32 = probabilities.iter().sum();
        let log_total = total.ln();
        Policy {
            probabilities: probabilities.map(|p| p / total),
            logs: logs.map(|log| log - log_total),
            slopes: logits,
        }
    }

    /// Adds `−weight × ln p(row)` to the loss.
    fn favour(&mut self, row: usize, weight: f32) {
        self.slopes.iter_mut().zip(self.probabilities).for_each(|(slope, p)| *slope += weight * p);
        self.slopes[row] -= weight;
    }

    /// Adds `weight ×` the mean of `costs` under the policy to the loss, and returns that mean.
    fn shun(&mut self, costs: impl Iterator<Item = f32> + Clone, weight: f32) -> f32 {
        let mean: f32 = costs.clone().zip(self.probabilities).map(|(cost, p)| cost * p).sum();
        for ((slope, p), cost) in self.slopes.iter_mut().zip(self.probabilities).zip(costs) {
            *slope += weight * p * (cost - mean);
        }
        mean
    }

    /// Adds `−weight ×` the entropy to the loss, and returns the entropy.
    fn spread(&mut self, weight: f32) -> f32 {
        -self.shun(self.logs.into_iter(), weight)
    }

    /// Adds the cross-entropy with a teacher, and the regret that it foresees, which makes a
    /// mistake count by what it costs. Returns the probability shared with the teacher.
    fn imitate(&mut self, taught: &[[f32; 2]], weight: f32) -> f32 {
        for (row, &[chance, _]) in taught.iter().enumerate().filter(|(_, cell)| cell[0] > 0.0) {
            self.favour(row, weight * chance);
        }
        self.shun(taught.iter().map(|&[_, regret]| regret), weight * REGRET_WEIGHT);
        taught.iter().zip(self.probabilities).map(|(&[chance, _], p)| chance.min(p)).sum()
    }
}

impl Diagnostics {
    /// The means of `sums` over all samples, over those played, or over those taught.
    fn mean(sums: &[Diagnostics], [all, played, taught]: [usize; 3]) -> Diagnostics {
        let over = |count: usize, part: fn(&Diagnostics) -> f32| {
            sums.iter().map(part).sum::<f32>() / count.max(1) as f32
        };
        Diagnostics {
            policy_loss: over(played, |sums| sums.policy_loss),
            value_loss: over(all, |sums| sums.value_loss),
            entropy: over(played, |sums| sums.entropy),
            approx_kl: over(played, |sums| sums.approx_kl),
            clipped_share: over(played, |sums| sums.clipped_share),
            agreement: over(taught, |sums| sums.agreement),
        }
    }
}

/// The share of the returns' variance that the baseline foresaw.
pub(crate) fn explained_variance(played: &[Credit]) -> f32 {
    let deviation = |of: fn(&Credit) -> f32| Spread::of(played.iter().map(of)).deviation;
    let unexplained = deviation(|credit| credit.target - credit.baseline);
    1.0 - (unexplained / deviation(|credit| credit.target)).powi(2)
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Spread {
    mean: f32,
    deviation: f32,
}

impl Spread {
    fn of(values: impl Iterator<Item = f32>) -> Spread {
        let (count, sum, squares) = values
            .map(f64::from)
            .fold((0.0, 0.0, 0.0), |(n, sum, squares), x| (n + 1.0, sum + x, squares + x * x));
        let (mean, variance) = (sum / count, squares / count - (sum / count).powi(2));
        Spread { mean: mean as f32, deviation: variance.max(1e-12).sqrt() as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_terms_slopes_are_those_of_its_formula() {
        let (logits, taught) = ([0.3_f32, -1.0, 0.8], [[0.25, 0.1], [0.75, 0.0], [0.0, 0.02]]);
        let loss = |logits: [f32; 3]| {
            let total: f32 = logits.iter().map(|logit| logit.exp()).sum();
            let p = logits.map(|logit| logit.exp() / total);
            let entropy: f32 = p.iter().map(|p| -p * p.ln()).sum();
            let lesson =
                (0..3).map(|i| REGRET_WEIGHT * taught[i][1] * p[i] - taught[i][0] * p[i].ln());
            -0.7 * p[2].ln() - 0.4 * entropy + 0.5 * lesson.sum::<f32>()
        };
        let mut slopes = logits;
        let mut policy = Policy::of(&mut slopes);
        policy.favour(2, 0.7);
        policy.spread(0.4);
        policy.imitate(&taught, 0.5);
        for (row, slope) in slopes.into_iter().enumerate() {
            let after =
                |step: f32| loss(std::array::from_fn(|i| logits[i] + step * f32::from(i == row)));
            assert!(((after(0.01) - after(-0.01)) / 0.02 - slope).abs() < 1e-3, "{row}: {slope}");
        }
    }
}
