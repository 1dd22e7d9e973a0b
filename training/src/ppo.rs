//! Proximal policy optimization (Schulman and others, 2017), with a term for imitation.
//!
//! The loss is given by its slopes at the network's outputs. The slope of `ln p(a)` at the logit of
//! `b` is `[a = b] − p(b)`, and every term follows from that.

use sandtable_env::Mask;

use crate::descent::{Descent, Learner};
use crate::experience::{Experience, Sample};
use crate::rollout::Shard;
use crate::{Settings, TrainingError};

/// The weight of learning the payoff, which only the exported value needs, beside the baseline.
const PAYOFF_WEIGHT: f32 = 0.25;
/// What a payoff given up counts for beside a nat of cross-entropy.
const REGRET_WEIGHT: f32 = 20.0;

/// One update of the policy.
pub(crate) struct Update<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) descent: Descent,
    /// The weight of the clipped surrogate and the entropy bonus: 0 in imitation, and then 1.
    pub(crate) reinforcement: f32,
    /// The weight of the entropy bonus beside the surrogate.
    pub(crate) entropy: f32,
    /// The weight of the cross-entropy with the choices of `scripted`.
    pub(crate) pull: f32,
}

/// Means over the samples of an update to which each applies.
#[derive(Clone, Copy, Default)]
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

impl Update<'_> {
    pub(crate) fn run(
        &self,
        policy: &mut Learner,
        shards: &mut [Shard],
    ) -> Result<Diagnostics, TrainingError> {
        let samples = || shards.iter().flat_map(|shard| &shard.decisions.samples);
        let is_taught = |sample: &&Sample| sample.is_lesson || self.pull > 0.0;
        let counts =
            [samples().count(), played(shards).count(), samples().filter(is_taught).count()];
        let advantages = Spread::of(played(shards).map(|sample| sample.tries[0].advantage));
        let loss = |decisions: &Experience,
                    sample: &Sample,
                    logits: &mut [f32],
                    values: &mut [f32; 2],
                    sums: &mut Diagnostics| {
            let mut policy = Policy::of(logits);
            if !sample.is_lesson {
                self.reinforce(&mut policy, sample, advantages, sums);
            }
            let weight =
                if sample.is_lesson { self.settings.lesson_weight as f32 } else { self.pull };
            sums.agreement += policy.imitate(decisions.taught(sample), weight);
            sums.value_loss += self.regress(values, sample);
        };
        let parts = Vec::from_iter(shards.iter_mut().map(|shard| &mut shard.decisions));
        let sums = self.descent.run(policy, parts, &loss)?;
        Ok(Diagnostics::mean(&sums, counts.map(|count| count * self.descent.epochs)))
    }

    /// The clipped surrogate and the entropy bonus.
    fn reinforce(
        &self,
        policy: &mut Policy,
        sample: &Sample,
        advantages: Spread,
        sums: &mut Diagnostics,
    ) {
        let clip = self.settings.clip as f32;
        for (nth, tried) in sample.tried().iter().enumerate() {
            let log_ratio = policy.logs[tried.row] - tried.log_probability;
            let ratio = log_ratio.clamp(-20.0, 20.0).exp();
            let centered = tried.advantage - if sample.is_weighed { 0.0 } else { advantages.mean };
            let advantage = centered / advantages.deviation;
            let (surrogate, clipped) =
                (ratio * advantage, ratio.clamp(1.0 - clip, 1.0 + clip) * advantage);
            if surrogate <= clipped {
                policy.favour(tried.row, self.reinforcement * surrogate);
            }
            sums.policy_loss -= surrogate.min(clipped);
            if nth == 0 {
                sums.approx_kl += ratio - 1.0 - log_ratio;
                sums.clipped_share += f32::from((ratio - 1.0).abs() > clip);
            }
        }
        sums.entropy += policy.spread(self.reinforcement * self.entropy);
    }

    /// The squared errors of the value and the baseline. Returns half the baseline's.
    fn regress(&self, values: &mut [f32; 2], sample: &Sample) -> f32 {
        let errors = if sample.is_unvalued {
            [0.0; 2]
        } else {
            [values[0] - sample.payoff, values[1] - sample.target]
        };
        let weight = self.settings.value_weight as f32;
        *values = [weight * PAYOFF_WEIGHT * errors[0], weight * errors[1]];
        0.5 * errors[1] * errors[1]
    }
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

/// The samples of the learner's own play.
fn played(shards: &[Shard]) -> impl Iterator<Item = &Sample> {
    shards.iter().flat_map(|shard| &shard.decisions.samples).filter(|sample| !sample.is_lesson)
}

/// The share of the returns' variance that the baseline foresaw.
pub(crate) fn explained_variance(shards: &[Shard]) -> f32 {
    let unexplained =
        Spread::of(played(shards).map(|sample| sample.target - sample.baseline)).deviation;
    1.0 - (unexplained / Spread::of(played(shards).map(|sample| sample.target)).deviation).powi(2)
}

#[derive(Clone, Copy)]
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
