//! Gradient descent over the shards' samples, whatever the loss.

use rayon::prelude::*;
use sandtable_models::{Network, Rows};

use crate::adam::Adam;
use crate::experience::{Experience, Sample};
use crate::{Backend, TrainingError};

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

/// A sample's [loss](sandtable_models::Loss), which may add to sums of its own.
pub(crate) type Loss<'a, S> =
    dyn Fn(&Experience, &Sample, &mut [f32], &mut [f32; 2], &mut S) + Sync + 'a;

/// The passes over one batch.
#[derive(Clone, Copy)]
pub(crate) struct Descent {
    pub(crate) backend: Backend,
    pub(crate) epochs: usize,
    pub(crate) minibatches: usize,
    pub(crate) learning_rate: f32,
    pub(crate) max_gradient_norm: f32,
}

impl Descent {
    /// Each step takes a slice of every one of `parts`, and adds their gradients in order. Returns
    /// the sums of each slice.
    pub(crate) fn run<S: Default + Send>(
        self,
        learner: &mut Learner,
        mut parts: Vec<&mut Experience>,
        loss: &Loss<S>,
    ) -> Result<Vec<S>, TrainingError> {
        let count: usize = parts.iter().map(|part| part.samples.len()).sum();
        let mut all_sums = Vec::new();
        for _ in 0..self.epochs {
            parts.iter_mut().for_each(|part| part.shuffle());
            for minibatch in 0..self.minibatches {
                let slices = parts.par_iter().with_max_len(1).filter_map(|part| {
                    let bound = |nth| part.samples.len() * nth / self.minibatches;
                    let samples = &part.samples[bound(minibatch)..bound(minibatch + 1)];
                    (!samples.is_empty())
                        .then(|| self.gradient(&learner.network, part, samples, loss))
                });
                let mut total = vec![0.0; learner.network.weights().len()];
                for (gradient, sums) in slices.collect::<Vec<_>>() {
                    total.iter_mut().zip(gradient).for_each(|(total, part)| *total += part);
                    all_sums.push(sums);
                }
                self.scale_and_clip(&mut total, self.minibatches as f32 / count.max(1) as f32)?;
                learner.adam.step(learner.network.weights_mut(), &total, self.learning_rate);
            }
        }
        Ok(all_sums)
    }

    fn gradient<S: Default>(
        self,
        network: &Network,
        part: &Experience,
        samples: &[Sample],
        loss: &Loss<S>,
    ) -> (Vec<f32>, S) {
        let batch: Vec<Rows> = samples.iter().map(|sample| part.rows(sample)).collect();
        let mut sums = S::default();
        let gradient = self.backend.gradient(network, &batch, &mut |nth, logits, values| {
            loss(part, &samples[nth], logits, values, &mut sums);
        });
        (gradient, sums)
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
