//! The update of proximal policy optimization (Schulman and others, 2017): a few epochs of minibatch
//! steps on one batch. The loss is in `loss.rs`.

use sandtable_models::Network;

use super::adam::Adam;
use super::gradient::{Gradient, Minibatch};
use super::objective::{Coefficients, Diagnostics, Moments, Objective};
use crate::error::{Result, TrainingError};
use crate::rollout::shard::{Estimate, Summary};

/// A network that learns.
#[derive(Clone)]
pub(crate) struct Learner {
    pub(crate) network: Network,
    pub(crate) adam: Adam,
}

/// The passes over one batch.
#[derive(Clone, Copy)]
pub(crate) struct Epochs {
    pub(crate) count: usize,
    pub(crate) minibatches: usize,
    pub(crate) learning_rate: f32,
    pub(crate) max_gradient_norm: f32,
}

/// The hyperparameters of one update.
#[derive(Clone, Copy)]
pub(crate) struct Ppo {
    pub(crate) policy: Epochs,
    pub(crate) critic: Epochs,
    pub(crate) coefficients: Coefficients,
}

/// Gives each shard's gradient of a network for a minibatch, in the shards' order.
pub(crate) type Gradients<'a> = dyn FnMut(Minibatch, &Network) -> Result<Vec<Gradient>> + 'a;

impl Ppo {
    /// Learns from a `batch` that has been played.
    pub(crate) fn update(
        self,
        policy: &mut Learner,
        critic: Option<&mut Learner>,
        batch: &Summary,
        gradients: &mut Gradients,
    ) -> Result<Diagnostics> {
        if let Some(critic) = critic {
            critic.optimize(Objective::Critic, batch.states, self.critic, gradients)?;
        }
        let advantages = Moments::of(batch.played.iter().map(|estimate| estimate.advantage));
        let objective = Objective::Policy(self.coefficients, advantages);
        let sums = policy.optimize(objective, batch.decisions, self.policy, gradients)?;

        let all = batch.decisions;
        let played = batch.played.len();
        let mean = |samples: usize, part: fn(&Diagnostics) -> f32| {
            sums.iter().map(part).sum::<f32>() / (samples * self.policy.count).max(1) as f32
        };
        Ok(Diagnostics {
            policy_loss: mean(played, |sums| sums.policy_loss),
            value_loss: mean(all, |sums| sums.value_loss),
            entropy: mean(played, |sums| sums.entropy),
            approx_kl: mean(played, |sums| sums.approx_kl),
            clipped_share: mean(played, |sums| sums.clipped_share),
            agreement: mean(batch.advised, |sums| sums.agreement),
        })
    }
}

impl Learner {
    pub(crate) fn new(network: Network) -> Learner {
        Learner { adam: Adam::new(network.weights().len()), network }
    }

    /// Descends on a batch of so many `samples`. Returns the sums of each shard's each minibatch.
    fn optimize(
        &mut self,
        objective: Objective,
        samples: usize,
        epochs: Epochs,
        gradients: &mut Gradients,
    ) -> Result<Vec<Diagnostics>> {
        let count = epochs.minibatches;
        let mut all_sums = Vec::new();
        for epoch in 0..epochs.count {
            for index in 0..count {
                let minibatch = Minibatch { objective, epoch, index, count };
                // The shards' gradients are added in order, so that no number of threads changes them.
                let mut total = vec![0.0; self.network.weights().len()];
                for Gradient { weights, sums } in gradients(minibatch, &self.network)? {
                    total.iter_mut().zip(weights).for_each(|(total, part)| *total += part);
                    all_sums.push(sums);
                }
                let to_mean = count as f32 / samples.max(1) as f32;
                scale_and_clip(&mut total, to_mean, epochs.max_gradient_norm)?;
                self.adam.step(self.network.weights_mut(), &total, epochs.learning_rate);
            }
        }
        Ok(all_sums)
    }
}

/// Multiplies `gradient` by `scale`, or by less if it would then be longer than `max_norm`.
fn scale_and_clip(gradient: &mut [f32], scale: f32, max_norm: f32) -> Result<()> {
    let norm = scale * gradient.iter().map(|part| part * part).sum::<f32>().sqrt();
    if !norm.is_finite() {
        return Err(TrainingError(
            "the loss is not finite; try a lower learning rate, or features nearer to 1".into(),
        ));
    }
    let scale = scale * (max_norm / norm.max(1e-12)).min(1.0);
    gradient.iter_mut().for_each(|part| *part *= scale);
    Ok(())
}

/// The share of the returns' variance that the baseline foresaw.
pub(crate) fn explained_variance(played: &[Estimate]) -> f32 {
    let deviation = |of: fn(&Estimate) -> f32| Moments::of(played.iter().map(of)).deviation;
    let unexplained = deviation(|estimate| estimate.target - estimate.baseline);
    1.0 - (unexplained / deviation(|estimate| estimate.target)).powi(2)
}
