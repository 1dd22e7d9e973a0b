//! The coefficients of the loss, and what is measured beside it.

use serde::{Deserialize, Serialize};

use crate::rollout::buffer::{Draw, Sample};

/// The weight of learning the payoff, which only the exported value needs, beside the baseline.
pub(super) const PAYOFF_WEIGHT: f32 = 0.25;
/// What a payoff given up counts for beside a nat of cross-entropy.
pub(super) const REGRET_WEIGHT: f32 = 20.0;
/// The logarithm of a probability ratio is kept within this, so that the ratio stays finite.
pub(super) const MOST_LOG_RATIO: f32 = 20.0;

/// The coefficients of the policy's loss in one update.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Coefficients {
    /// Of the clipped surrogate and the entropy bonus together: 0 in imitation, and then 1.
    pub(crate) reinforcement: f32,
    /// PPO's ε.
    pub(crate) clip: f32,
    /// Of the entropy bonus, beside the surrogate.
    pub(crate) entropy: f32,
    /// Of the teacher's advice on the learner's own play.
    pub(crate) imitation: f32,
    /// Of the game's hints, unless that of imitation is greater.
    pub(crate) hint: f32,
    /// Of the teacher's advice in a demonstration.
    pub(crate) distillation: f32,
    pub(crate) value: f32,
}

/// What a network learns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Objective {
    /// To choose, from the shards' decisions, whose advantages have these moments over the batch.
    Policy(Coefficients, Moments),
    /// To forecast, from their states.
    Critic,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub(super) mean: f32,
    pub(super) deviation: f32,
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

impl Coefficients {
    /// That of the teacher's advice on `sample`.
    pub(super) fn of_advice(&self, sample: &Sample) -> f32 {
        if sample.is_demonstration {
            self.distillation
        } else if sample.is_hinted {
            self.imitation.max(self.hint)
        } else {
            self.imitation
        }
    }
}

impl Moments {
    pub(super) fn of(values: impl Iterator<Item = f32>) -> Moments {
        let (count, sum, squares) = values
            .map(f64::from)
            .fold((0.0, 0.0, 0.0), |(n, sum, squares), x| (n + 1.0, sum + x, squares + x * x));
        let mean = sum / f64::max(count, 1.0);
        let variance = squares / f64::max(count, 1.0) - mean.powi(2);
        Moments { mean: mean as f32, deviation: variance.max(1e-12).sqrt() as f32 }
    }

    /// The advantage of one `draw` of `sample`, normalized. A counterfactual one is centred already.
    pub(super) fn normalize(self, sample: &Sample, draw: &Draw) -> f32 {
        (draw.advantage - if sample.is_counterfactual { 0.0 } else { self.mean }) / self.deviation
    }
}
