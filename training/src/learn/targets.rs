//! A minibatch's samples as the tensors that the loss reads.

use burn::tensor::{Device, Int, Tensor, TensorData};

use super::objective::Objective;
use crate::rollout::buffer::{Advice, Buffer, Draw, Sample};

/// Each has a row for each sample.
pub(super) struct Targets {
    /// A column for each draw: the action taken, and then its alternatives.
    pub(super) actions: Tensor<2, Int>,
    pub(super) old_log_probabilities: Tensor<2>,
    /// Normalized, and 0 for a draw that is not in use.
    pub(super) advantages: Tensor<2>,
    /// A column for each action: the teacher's probability, or 0 if none was asked.
    pub(super) teacher: Tensor<2>,
    pub(super) regrets: Tensor<2>,
    /// This and the rest have one column.
    pub(super) advice_weights: Tensor<2>,
    pub(super) returns: Tensor<2>,
    pub(super) payoffs: Tensor<2>,
    /// 1 for the learner's own play, and 0 for a demonstration.
    pub(super) is_played: Tensor<2>,
    /// 1 if it has a return and a payoff.
    pub(super) is_valued: Tensor<2>,
}

impl Targets {
    /// Those of `samples` from `buffer`, which have at most so many `actions`.
    pub(super) fn of(
        samples: &[Sample],
        buffer: &Buffer,
        actions: usize,
        objective: Objective,
        device: &Device,
    ) -> Targets {
        let table = |columns: usize, cell: &dyn Fn(&Sample, usize) -> f32| {
            let cells = samples.iter().flat_map(|sample| (0..columns).map(|nth| cell(sample, nth)));
            let data = TensorData::new(Vec::from_iter(cells), [samples.len(), columns]);
            Tensor::<2>::from_data(data, device)
        };
        let draws = samples.iter().map(|sample| sample.drawn().len()).fold(1, usize::max);
        let by_draw = |cell: &dyn Fn(&Sample, &Draw) -> f32| {
            table(draws, &|sample, nth| sample.drawn().get(nth).map_or(0.0, |d| cell(sample, d)))
        };
        let by_action = |cell: fn(&Advice) -> f32| {
            table(actions, &|sample, nth| buffer.advice(sample).get(nth).map_or(0.0, cell))
        };
        let by_sample = |cell: &dyn Fn(&Sample) -> f32| table(1, &|sample, _| cell(sample));
        let policy = match objective {
            Objective::Policy(coefficients, moments) => Some((coefficients, moments)),
            Objective::Critic => None,
        };
        Targets {
            actions: by_draw(&|_, draw| draw.action as f32).int(),
            old_log_probabilities: by_draw(&|_, draw| draw.log_probability),
            advantages: by_draw(&|sample, draw| {
                policy.map_or(0.0, |(_, moments)| moments.normalize(sample, draw))
            }),
            teacher: by_action(|advice| advice.probability),
            regrets: by_action(|advice| advice.regret),
            advice_weights: by_sample(&|sample| policy.map_or(0.0, |(c, _)| c.of_advice(sample))),
            returns: by_sample(&|sample| sample.target),
            payoffs: by_sample(&|sample| sample.payoff),
            is_played: by_sample(&|sample| f32::from(!sample.is_demonstration)),
            is_valued: by_sample(&|sample| f32::from(!sample.is_unvalued)),
        }
    }
}
