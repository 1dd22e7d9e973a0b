//! One shard's part of a gradient step.

#[cfg(feature = "burn")]
use burn::tensor::{Device, Tensor};
use sandtable_models::Network;
#[cfg(feature = "burn")]
use sandtable_models::{Batch, Heads};
use serde::{Deserialize, Serialize};

use super::derivatives::Derivatives;
use super::objective::{Diagnostics, Objective};
#[cfg(feature = "burn")]
use super::{loss, targets::Targets};
use crate::backend::Backend;
use crate::rollout::buffer::{Buffer, Sample};
use crate::rollout::shard::Shard;

/// One gradient step, which takes the same slice of every shard's samples.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Minibatch {
    pub(crate) objective: Objective,
    pub(crate) epoch: usize,
    /// Its place among the epoch's, and how many they are.
    pub(crate) index: usize,
    pub(crate) count: usize,
}

/// Sums over one shard's slice.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Gradient {
    /// By weight. It is empty if the slice is.
    pub(crate) weights: Vec<f32>,
    pub(crate) sums: Diagnostics,
}

impl Minibatch {
    /// The same for a shard that has just been played again as for one that took every step.
    #[cfg_attr(not(feature = "burn"), expect(unused_variables, reason = "there is one backend"))]
    pub(crate) fn gradient(
        self,
        shard: &mut Shard,
        network: &Network,
        backend: Backend,
    ) -> Gradient {
        let buffer = match self.objective {
            Objective::Policy(..) => &mut shard.decisions,
            Objective::Critic => &mut shard.states,
        };
        buffer.shuffle_for(self.epoch);
        let bound = |index| buffer.samples.len() * index / self.count;
        let samples = &buffer.samples[bound(self.index)..bound(self.index + 1)];
        if samples.is_empty() {
            return Gradient::default();
        }
        #[cfg(feature = "burn")]
        if let Some(device) = backend.device(network) {
            return by_burn(self.objective, samples, buffer, network, device);
        }
        natively(self.objective, samples, buffer, network)
    }
}

pub(super) fn natively(
    objective: Objective,
    samples: &[Sample],
    buffer: &Buffer,
    network: &Network,
) -> Gradient {
    let batch = Vec::from_iter(samples.iter().map(|sample| buffer.rows(sample)));
    let mut derivatives = Derivatives::new(objective);
    let weights = network.native_gradient(&batch, &mut |nth, logits, values| {
        derivatives.replace(&samples[nth], buffer.advice(&samples[nth]), logits, values);
    });
    Gradient { weights, sums: derivatives.sums }
}

#[cfg(feature = "burn")]
pub(super) fn by_burn(
    objective: Objective,
    samples: &[Sample],
    buffer: &Buffer,
    network: &Network,
    device: Device,
) -> Gradient {
    let rows = Vec::from_iter(samples.iter().map(|sample| buffer.rows(sample)));
    let mut sums = Diagnostics::default();
    let weights = network.burn_gradient(&rows, device, |heads: Heads, batch: &Batch| {
        let [_, actions] = heads.logits.dims();
        let device = heads.logits.device();
        let targets = Targets::of(samples, buffer, actions, objective, &device);
        let Objective::Policy(coefficients, _) = objective else {
            return loss::critic_loss(heads, targets);
        };
        sums = diagnose(objective, samples, buffer, &heads, network.shape().inputs.slot);
        loss::policy_loss(heads, batch.action_mask.clone(), targets, coefficients)
    });
    Gradient { weights, sums }
}

/// The diagnostics of burn's outputs, as the fast path measures them. An action's row has `width`.
#[cfg(feature = "burn")]
fn diagnose(
    objective: Objective,
    samples: &[Sample],
    buffer: &Buffer,
    heads: &Heads,
    width: usize,
) -> Diagnostics {
    let floats = |tensor: &Tensor<2>| -> Vec<f32> {
        tensor.clone().try_into_vec_as().expect("a tensor can be read")
    };
    let mut logits = floats(&heads.logits);
    let mut values = floats(&heads.values);
    let outputs = logits.chunks_exact_mut(heads.logits.dims()[1]).zip(values.as_chunks_mut().0);
    let mut derivatives = Derivatives::new(objective);
    for (sample, (logits, values)) in samples.iter().zip(outputs) {
        let legal = buffer.rows(sample).actions.len() / width;
        derivatives.replace(sample, buffer.advice(sample), &mut logits[..legal], values);
    }
    derivatives.sums
}
