//! The fast path of `loss.rs`: its derivatives at the network's outputs, worked out by hand, and the
//! diagnostics that fall out on the way.
//!
//! The derivative of `ln π(a)` at the logit of `b` is `[a = b] − π(b)`, and every term follows.

use super::objective::{
    Coefficients, Diagnostics, MOST_LOG_RATIO, Moments, Objective, PAYOFF_WEIGHT, REGRET_WEIGHT,
};
use crate::rollout::buffer::{Advice, Sample};

/// Differentiates sample after sample.
pub(super) struct Derivatives {
    objective: Objective,
    /// The softmax of the present sample's logits, and its logarithm.
    policy: Vec<f32>,
    log_policy: Vec<f32>,
    /// Over the samples so far.
    pub(super) sums: Diagnostics,
}

/// One sample's policy, and the gradient of the loss at its logits so far.
struct Logits<'a> {
    policy: &'a [f32],
    log_policy: &'a [f32],
    gradient: &'a mut [f32],
}

impl Derivatives {
    pub(super) fn new(objective: Objective) -> Derivatives {
        let sums = Diagnostics::default();
        Derivatives { objective, policy: Vec::new(), log_policy: Vec::new(), sums }
    }

    /// Replaces each of the `logits` and `values` of `sample` by the gradient of the loss there.
    pub(super) fn replace(
        &mut self,
        sample: &Sample,
        advice: &[Advice],
        logits: &mut [f32],
        values: &mut [f32; 2],
    ) {
        let Objective::Policy(c, advantages) = self.objective else {
            logits.fill(0.0);
            *values = [values[0].tanh() - sample.payoff, 2.0 * (values[1] - sample.target)];
            return;
        };
        self.take_softmax(logits);
        let policy = &self.policy;
        let log_policy = &self.log_policy;
        let sums = &mut self.sums;
        let mut logits = Logits { policy, log_policy, gradient: logits };
        if !sample.is_demonstration {
            logits.add_surrogate(sample, c, advantages, sums);
            sums.entropy += logits.add_entropy(-(c.reinforcement * c.entropy));
        }
        let agreement = logits.add_imitation(advice, c.of_advice(sample));
        if !sample.is_hinted || c.imitation > 0.0 {
            sums.agreement += agreement;
        }

        let errors = match sample.is_unvalued {
            true => [0.0; 2],
            false => [values[0] - sample.payoff, values[1] - sample.target],
        };
        *values = [c.value * PAYOFF_WEIGHT * errors[0], c.value * errors[1]];
        sums.value_loss += 0.5 * errors[1] * errors[1];
    }

    /// Leaves the `logits` at 0.
    fn take_softmax(&mut self, logits: &mut [f32]) {
        let greatest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        // The floor keeps the gradients of hopeless actions out of the slow subnormal numbers.
        let shifted = logits.iter_mut().map(|logit| (std::mem::take(logit) - greatest).max(-40.0));
        self.log_policy.clear();
        self.log_policy.extend(shifted);
        self.policy.clear();
        self.policy.extend(self.log_policy.iter().map(|log| log.exp()));
        let total: f32 = self.policy.iter().sum();
        let log_total = total.ln();
        self.policy.iter_mut().for_each(|probability| *probability /= total);
        self.log_policy.iter_mut().for_each(|log| *log -= log_total);
    }
}

impl Logits<'_> {
    /// Adds `−weight × ln π(action)` to the loss.
    fn add_negative_log_probability(&mut self, action: usize, weight: f32) {
        self.gradient.iter_mut().zip(self.policy).for_each(|(sum, p)| *sum += weight * p);
        self.gradient[action] -= weight;
    }

    /// Adds `weight ×` the mean of `costs` under the policy, and returns that mean.
    fn add_expected_cost(&mut self, costs: impl Iterator<Item = f32> + Clone, weight: f32) -> f32 {
        let mean: f32 = costs.clone().zip(self.policy).map(|(cost, p)| cost * p).sum();
        for ((sum, p), cost) in self.gradient.iter_mut().zip(self.policy).zip(costs) {
            *sum += weight * p * (cost - mean);
        }
        mean
    }

    /// Adds `weight ×` the entropy, and returns the entropy.
    fn add_entropy(&mut self, weight: f32) -> f32 {
        -self.add_expected_cost(self.log_policy.iter().copied(), -weight)
    }

    /// Takes away the clipped surrogate, which has no gradient where the clip is the lesser.
    fn add_surrogate(
        &mut self,
        sample: &Sample,
        c: Coefficients,
        advantages: Moments,
        sums: &mut Diagnostics,
    ) {
        for (nth, draw) in sample.drawn().iter().enumerate() {
            let log_ratio = self.log_policy[draw.action] - draw.log_probability;
            let ratio = log_ratio.clamp(-MOST_LOG_RATIO, MOST_LOG_RATIO).exp();
            let advantage = advantages.normalize(sample, draw);
            let surrogate = ratio * advantage;
            let clipped = ratio.clamp(1.0 - c.clip, 1.0 + c.clip) * advantage;
            if surrogate <= clipped {
                self.add_negative_log_probability(draw.action, c.reinforcement * surrogate);
            }
            sums.policy_loss -= surrogate.min(clipped);
            if nth == 0 {
                sums.approx_kl += ratio - 1.0 - log_ratio;
                sums.clipped_share += f32::from((ratio - 1.0).abs() > c.clip);
            }
        }
    }

    /// Adds the cross-entropy with a teacher, and the regret that it foresees. Returns the
    /// probability that the policy shares with the teacher.
    fn add_imitation(&mut self, advice: &[Advice], weight: f32) -> f32 {
        for (action, advice) in advice.iter().enumerate().filter(|(_, a)| a.probability > 0.0) {
            self.add_negative_log_probability(action, weight * advice.probability);
        }
        self.add_expected_cost(advice.iter().map(|advice| advice.regret), weight * REGRET_WEIGHT);
        advice.iter().zip(self.policy).map(|(advice, &p)| advice.probability.min(p)).sum()
    }
}
