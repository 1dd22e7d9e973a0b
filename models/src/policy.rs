//! All that agents and the trainer ask of a network, whatever its architecture: a forward pass, and
//! the gradient of a loss. Each runs on burn or, where there is some, in native code.

#[cfg(feature = "burn")]
use std::panic::AssertUnwindSafe;

#[cfg(feature = "burn")]
use burn::tensor::{Device, Tensor};

#[cfg(feature = "burn")]
use crate::architecture::{Batch, Heads};
#[cfg(feature = "burn")]
use crate::module::{Loaded, floats};
use crate::native::{Activations, Derivative};
use crate::network::Network;
use crate::shape::Rows;

/// A network that is ready to act.
#[doc(hidden)]
pub struct Policy {
    network: Network,
    /// Its `Module`, unless the native code runs it. Nothing changes it once it is loaded.
    #[cfg(feature = "burn")]
    module: Option<AssertUnwindSafe<(Box<dyn Loaded>, Device)>>,
}

/// What a network makes of a decision.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Output<'a> {
    /// One for each action.
    pub logits: &'a [f32],
    /// Their softmax.
    pub probabilities: &'a [f32],
    /// The payoff that the side can expect.
    pub value: f32,
    /// The shaped return that it can expect, which only training uses.
    pub baseline: f32,
}

/// The outputs of the last forward pass, in memory that the next one reuses.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Scratch {
    activations: Activations,
    logits: Vec<f32>,
    probabilities: Vec<f32>,
    /// For each decision, where its logits end, and its values.
    decisions: Vec<(usize, [f32; 2])>,
}

impl Scratch {
    /// That of the `nth` decision of the batch.
    pub fn output(&self, nth: usize) -> Output<'_> {
        let start = nth.checked_sub(1).map_or(0, |before| self.decisions[before].0);
        let (end, [value, baseline]) = self.decisions[nth];
        let logits = &self.logits[start..end];
        let probabilities = &self.probabilities[start..end];
        Output { logits, probabilities, value, baseline }
    }

    /// Ends a decision, whose logits have been added.
    fn finish(&mut self, values: [f32; 2]) {
        let start = self.probabilities.len();
        self.probabilities.extend(&self.logits[start..]);
        softmax(&mut self.probabilities[start..]);
        self.decisions.push((self.logits.len(), values));
    }
}

impl Policy {
    /// Runs `network` in native code if it has some, and otherwise with burn on the processor.
    pub fn new(network: Network) -> Policy {
        #[cfg(feature = "burn")]
        if !network.has_native_code() {
            return Policy::on(network, Device::flex());
        }
        Policy {
            network,
            #[cfg(feature = "burn")]
            module: None,
        }
    }

    /// Runs `network` with burn on `device`.
    #[cfg(feature = "burn")]
    pub fn on(network: Network, device: Device) -> Policy {
        let module = (network.blueprint.load)(network.shape(), network.weights(), &device);
        Policy { network, module: Some(AssertUnwindSafe((module, device))) }
    }

    /// Its weights.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The forward pass for one decision.
    pub fn forward<'a>(&self, rows: Rows, scratch: &'a mut Scratch) -> Output<'a> {
        self.forward_batch(&[rows], scratch);
        scratch.output(0)
    }

    /// The forward pass for at least one decision. Their outputs are left in `scratch`.
    pub fn forward_batch(&self, batch: &[Rows], scratch: &mut Scratch) {
        scratch.logits.clear();
        scratch.probabilities.clear();
        scratch.decisions.clear();
        let inputs = self.network.shape().inputs;
        #[cfg(feature = "burn")]
        if let Some(AssertUnwindSafe((module, device))) = &self.module {
            let Heads { logits, values } = module.forward(&Batch::of(batch, inputs, device));
            let (logits, values) = (floats(logits), floats(values));
            let padded = logits.chunks_exact(logits.len() / batch.len());
            for ((&rows, logits), &values) in batch.iter().zip(padded).zip(values.as_chunks().0) {
                scratch.logits.extend(&logits[..inputs.count(rows).actions]);
                scratch.finish(values);
            }
            return;
        }
        for &rows in batch {
            let values = self.values(rows, scratch);
            if let Some(native) = self.network.native() {
                native.find_logits(&[inputs.count(rows)], &mut scratch.activations);
            }
            scratch.logits.extend(&scratch.activations.logits);
            scratch.finish(values);
        }
    }

    /// The [value](Output::value) and the [baseline](Output::baseline) alone.
    pub fn values(&self, rows: Rows, scratch: &mut Scratch) -> [f32; 2] {
        #[cfg(feature = "burn")]
        if self.module.is_some() {
            let Output { value, baseline, .. } = self.forward(rows, scratch);
            return [value, baseline];
        }
        let native = self.network.native().expect("a policy with no module has native code");
        native.find_values(rows, &[native.shape.inputs.count(rows)], &mut scratch.activations);
        [scratch.activations.values[0], scratch.activations.values[1]]
    }
}

impl Network {
    /// Whether its architecture has a fast path.
    pub fn has_native_code(&self) -> bool {
        self.native().is_some()
    }

    /// The gradient of a loss that is summed over `batch`, by the native code, which it must have.
    pub fn native_gradient(&self, batch: &[Rows], derivative: &mut Derivative) -> Vec<f32> {
        self.native().expect("the architecture has native code").gradient(batch, derivative)
    }

    /// The gradient of `loss` for `batch`, by burn's automatic differentiation on `device`.
    #[cfg(feature = "burn")]
    pub fn burn_gradient(
        &self,
        batch: &[Rows],
        device: Device,
        loss: impl FnOnce(Heads, &Batch) -> Tensor<1>,
    ) -> Vec<f32> {
        let device = device.autodiff();
        let module = (self.blueprint.load)(self.shape(), self.weights(), &device);
        let batch = Batch::of(batch, self.shape().inputs, &device);
        module.gradient(loss(module.forward(&batch), &batch).backward())
    }
}

/// The index on which `fraction`, from 0 to 1, falls among `probabilities`.
#[doc(hidden)]
pub fn sample(probabilities: &[f32], fraction: f32) -> usize {
    let mut left = fraction;
    let falls_on = |probability: &f32| {
        left -= probability;
        left < 0.0
    };
    // Rounding can leave a sliver beyond the last slot that has any chance.
    let last = || probabilities.iter().rposition(|&probability| probability > 0.0);
    probabilities.iter().position(falls_on).or_else(last).unwrap_or(0)
}

fn softmax(logits: &mut [f32]) {
    let greatest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - greatest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}
