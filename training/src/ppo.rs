//! Proximal policy optimization (Schulman and others, 2017), with a term for imitation.

use burn::tensor::{Int, Tensor, TensorData};
use rayon::prelude::*;
use sandtable_models::autodiff::{Graph, floats, matrix};
use sandtable_models::{Network, Rows};

use crate::adam::Adam;
use crate::experience::{Experience, Sample};
use crate::rollout::Shard;
use crate::{Settings, TrainingError};

/// The weight of learning the payoff, which only the exported value needs, beside the baseline.
const PAYOFF_WEIGHT: f32 = 0.25;
/// What a payoff given up counts for beside a nat of cross-entropy.
const REGRET_WEIGHT: f32 = 20.0;

/// One update.
pub(crate) struct Update<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) epochs: usize,
    pub(crate) learning_rate: f32,
    /// The weight of the clipped surrogate and the entropy bonus: 0 in imitation, and then 1.
    pub(crate) reinforcement: f32,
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

impl Update<'_> {
    pub(crate) fn run(
        &self,
        network: &mut Network,
        adam: &mut Adam,
        shards: &mut [Shard],
    ) -> Result<Diagnostics, TrainingError> {
        let samples = || shards.iter().flat_map(|shard| &shard.experience.samples);
        let (count, advantages) =
            (samples().count(), Spread::of(played(shards).map(Sample::advantage)));
        let is_taught = |sample: &&Sample| sample.is_lesson || self.pull > 0.0;
        let counts = [count, played(shards).count(), samples().filter(is_taught).count()];
        let minibatches = self.settings.minibatches;
        let mut diagnostics = Diagnostics::default();
        for _ in 0..self.epochs {
            shards.iter_mut().for_each(|shard| shard.dice.shuffle(&mut shard.experience.samples));
            for minibatch in 0..minibatches {
                let gradients: Vec<(Vec<f32>, Diagnostics)> = (shards.par_iter().with_max_len(1))
                    .filter_map(|Shard { experience, .. }| {
                        let bound = |nth| experience.samples.len() * nth / minibatches;
                        let samples = &experience.samples[bound(minibatch)..bound(minibatch + 1)];
                        (!samples.is_empty())
                            .then(|| self.gradient(network, experience, samples, advantages))
                    })
                    .collect();
                let mut total = vec![0.0; network.weights().len()];
                for (gradient, sums) in gradients {
                    total.iter_mut().zip(gradient).for_each(|(total, part)| *total += part);
                    diagnostics
                        .add(sums, counts.map(|count| 1.0 / (count * self.epochs).max(1) as f32));
                }
                self.scale_and_clip(&mut total, minibatches as f32 / count as f32)?;
                adam.step(network.weights_mut(), &total, self.learning_rate);
            }
        }
        Ok(diagnostics)
    }

    /// The gradient of the loss, and the diagnostics, both summed over `samples`.
    fn gradient(
        &self,
        network: &Network,
        experience: &Experience,
        samples: &[Sample],
        advantages: Spread,
    ) -> (Vec<f32>, Diagnostics) {
        let graph = Graph::new(network);
        let output = graph
            .forward(&samples.iter().map(|sample| experience.rows(sample)).collect::<Vec<Rows>>());
        let column = |of: &dyn Fn(&Sample) -> f32| {
            matrix(samples.iter().map(of).collect(), 1, graph.device())
        };
        let taken = samples.iter().map(|sample| sample.taken as i32).collect();
        let taken =
            Tensor::<2, Int>::from_data(TensorData::new(taken, [samples.len(), 1]), graph.device());
        let (log_probabilities, is_played) =
            (&output.log_probabilities, column(&|s| (!s.is_lesson).into()));
        let [clip, entropy_weight, value_weight] =
            [self.settings.clip, self.settings.entropy, self.settings.value_weight]
                .map(|x| x as f32);

        let log_ratio =
            log_probabilities.clone().gather(1, taken) - column(&|sample| sample.log_probability);
        let log_ratio = log_ratio * is_played.clone();
        let ratio = log_ratio.clone().clamp(-20.0, 20.0).exp();
        let advantage =
            column(&|s| if s.is_lesson { 0.0 } else { advantages.normalize(s.advantage()) });
        let clipped = ratio.clone().clamp(1.0 - clip, 1.0 + clip);
        let policy_loss = -(ratio * advantage.clone()).min_pair(clipped * advantage).sum();
        let entropy =
            -(log_probabilities.clone().exp() * log_probabilities.clone() * is_played).sum();

        let is_valued = column(&|sample| (!sample.is_unvalued).into());
        let squared = |error: Tensor<2>| (error.clone() * error * is_valued.clone()).sum() * 0.5;
        let value_loss = squared(output.baselines.clone() - column(&|sample| sample.target));
        let payoff_loss = squared(output.values.clone() - column(&|sample| sample.payoff));

        let (imitation_loss, agreement) =
            self.imitation(log_probabilities, experience, samples, &graph);

        let log_ratios = floats(log_ratio);
        let sums = Diagnostics {
            policy_loss: policy_loss.clone().into_scalar(),
            value_loss: value_loss.clone().into_scalar(),
            entropy: entropy.clone().into_scalar(),
            approx_kl: log_ratios.iter().map(|log| log.exp_m1() - log).sum(),
            clipped_share: log_ratios.iter().filter(|log| log.exp_m1().abs() > clip).count() as f32,
            agreement,
        };
        let loss = (policy_loss - entropy * entropy_weight) * self.reinforcement
            + (value_loss + payoff_loss * PAYOFF_WEIGHT) * value_weight
            + imitation_loss;
        (graph.gradient(loss), sums)
    }

    /// The cross-entropy with the teachers plus the regret that they foresee, and the probability
    /// shared with them. Regret makes a mistake count by what it costs.
    fn imitation(
        &self,
        log_probabilities: &Tensor<2>,
        experience: &Experience,
        samples: &[Sample],
        graph: &Graph,
    ) -> (Tensor<1>, f32) {
        let ([_, width], logs) = (log_probabilities.dims(), floats(log_probabilities.clone()));
        let (mut chances, mut regrets, mut agreement) =
            (vec![0.0; logs.len()], vec![0.0; logs.len()], 0.0);
        for (row, sample) in samples.iter().enumerate() {
            let weight =
                if sample.is_lesson { self.settings.lesson_weight as f32 } else { self.pull };
            for (cell, &[chance, regret]) in (row * width..).zip(experience.taught(sample)) {
                chances[cell] = weight * chance;
                regrets[cell] = weight * regret * REGRET_WEIGHT;
                agreement += chance.min(logs[cell].exp());
            }
        }
        let [chances, regrets] =
            [chances, regrets].map(|cells| matrix(cells, width, graph.device()));
        let loss = log_probabilities.clone().exp() * regrets - log_probabilities.clone() * chances;
        (loss.sum(), agreement)
    }

    /// Turns a summed gradient into a mean, no longer than the settings allow.
    fn scale_and_clip(&self, gradient: &mut [f32], scale: f32) -> Result<(), TrainingError> {
        let norm = scale * gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        if !norm.is_finite() {
            return Err(TrainingError("the loss is not finite; try a lower learning rate".into()));
        }
        let scale = scale * (self.settings.max_gradient_norm as f32 / norm.max(1e-12)).min(1.0);
        gradient.iter_mut().for_each(|slope| *slope *= scale);
        Ok(())
    }
}

impl Diagnostics {
    fn add(&mut self, sums: Diagnostics, [all, played, taught]: [f32; 3]) {
        self.policy_loss += played * sums.policy_loss;
        self.value_loss += all * sums.value_loss;
        self.entropy += played * sums.entropy;
        self.approx_kl += played * sums.approx_kl;
        self.clipped_share += played * sums.clipped_share;
        self.agreement += taught * sums.agreement;
    }
}

/// The samples of the learner's own play.
fn played(shards: &[Shard]) -> impl Iterator<Item = &Sample> {
    shards.iter().flat_map(|shard| &shard.experience.samples).filter(|sample| !sample.is_lesson)
}

/// The share of the returns' variance that the baseline foresaw.
pub(crate) fn explained_variance(shards: &[Shard]) -> f32 {
    let unexplained = Spread::of(played(shards).map(Sample::advantage)).deviation;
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

    fn normalize(self, value: f32) -> f32 {
        (value - self.mean) / self.deviation
    }
}
