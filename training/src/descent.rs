//! Gradient descent over the shards' samples, whatever the loss and wherever the shards are.

use sandtable_models::Network;
use serde::{Deserialize, Serialize};

use crate::TrainingError;
use crate::adam::Adam;
use crate::crew::Crew;
use crate::ppo::{Diagnostics, Objective};

/// A network that learns.
#[derive(Clone)]
pub(crate) struct Learner {
    pub(crate) network: Network,
    pub(crate) adam: Adam,
}

impl Learner {
    pub(crate) fn new(network: Network) -> Learner {
        Learner { adam: Adam::new(network.weights().len()), network }
    }
}

/// What a network learns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// To choose, from the shards' decisions.
    Policy(Objective),
    /// To forecast, from their states.
    Critic,
}

/// One step of a descent, which takes a slice of every shard's samples.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Step {
    pub(crate) goal: Goal,
    pub(crate) epoch: usize,
    pub(crate) minibatch: usize,
}

/// What one shard gives for a step: sums over its slice.
#[derive(Serialize, Deserialize)]
pub(crate) struct Slope {
    /// Empty if the slice is.
    pub(crate) gradient: Vec<f32>,
    pub(crate) sums: Diagnostics,
}

/// The passes over one batch.
#[derive(Clone, Copy)]
pub(crate) struct Descent {
    pub(crate) epochs: usize,
    pub(crate) minibatches: usize,
    pub(crate) learning_rate: f32,
    pub(crate) max_gradient_norm: f32,
}

impl Descent {
    /// Each step adds the shards' gradients in order. They hold `count` samples in all. Returns
    /// the sums of each slice.
    pub(crate) fn run(
        self,
        learner: &mut Learner,
        (goal, count): (Goal, usize),
        crew: &mut dyn Crew,
    ) -> Result<Vec<Diagnostics>, TrainingError> {
        let mut all_sums = Vec::new();
        for epoch in 0..self.epochs {
            for minibatch in 0..self.minibatches {
                let slopes = crew.slopes(Step { goal, epoch, minibatch }, &learner.network)?;
                let mut total = vec![0.0; learner.network.weights().len()];
                for Slope { gradient, sums } in slopes {
                    total.iter_mut().zip(gradient).for_each(|(total, part)| *total += part);
                    all_sums.push(sums);
                }
                self.scale_and_clip(&mut total, self.minibatches as f32 / count.max(1) as f32)?;
                learner.adam.step(learner.network.weights_mut(), &total, self.learning_rate);
            }
        }
        Ok(all_sums)
    }

    /// Turns a summed gradient into a mean, no longer than is allowed.
    fn scale_and_clip(self, gradient: &mut [f32], scale: f32) -> Result<(), TrainingError> {
        let norm = scale * gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        if !norm.is_finite() {
            return Err(TrainingError("the loss is not finite; try a lower learning rate".into()));
        }
        let scale = scale * (self.max_gradient_norm / norm.max(1e-12)).min(1.0);
        gradient.iter_mut().for_each(|slope| *slope *= scale);
        Ok(())
    }
}
