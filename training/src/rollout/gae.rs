//! Returns and advantages, by generalized advantage estimation (Schulman and others, 2016), with
//! rewards shaped by a potential (Ng, Harada and Russell, 1999).

use std::ops::Range;

use super::buffer::Sample;
use super::critic::Forecast;
use crate::settings::Settings;

/// One side's decisions in one phase, which share all that follows them.
pub(super) struct Step {
    pub(super) decisions: Range<usize>,
    pub(super) turn: u32,
    /// The side's potential as the phase began.
    pub(super) potential: f32,
    /// The number of the critic's sample of that moment, and what it expected.
    pub(super) state: Option<(usize, Forecast)>,
}

/// One side's whole game.
pub(super) struct Trajectory<'a> {
    pub(super) steps: &'a [Step],
    /// As the game ended.
    pub(super) potential: f32,
    pub(super) payoff: f32,
    pub(super) settings: &'a Settings,
}

impl Trajectory<'_> {
    /// Without a critic, a step's value is the mean of its decisions' baselines.
    pub(super) fn assign_returns(&self, decisions: &mut [Sample]) {
        let mean = |step: &Step| {
            let baselines = decisions[step.decisions.clone()].iter().map(|sample| sample.baseline);
            baselines.sum::<f32>() / step.decisions.len() as f32
        };
        let returns = self.lambda_returns(mean, self.payoff, self.settings.shaping as f32);
        for (step, target) in self.steps.iter().zip(returns) {
            for sample in &mut decisions[step.decisions.clone()] {
                sample.assign(target, self.payoff);
            }
        }
    }

    /// With one, it is the critic's forecast. The critic learns the payoff and the gain apart.
    pub(super) fn assign_returns_by_critic(&self, decisions: &mut [Sample], states: &mut [Sample]) {
        let forecast = |step: &Step| step.state.unwrap_or_default().1;
        let payoffs = self.lambda_returns(|step| forecast(step).payoff, self.payoff, 0.0);
        let gains = self.lambda_returns(|step| forecast(step).gain, 0.0, 1.0);
        let shaped = |payoff: f32, gain: f32| payoff + self.settings.shaping as f32 * gain;
        for (step, (payoff, gain)) in self.steps.iter().zip(payoffs.into_iter().zip(gains)) {
            let Some((state, forecast)) = step.state else { continue };
            (states[state].payoff, states[state].target) = (payoff, gain);
            for sample in &mut decisions[step.decisions.clone()] {
                sample.baseline = shaped(forecast.payoff, forecast.gain);
                sample.assign(shaped(payoff, gain), payoff);
            }
        }
    }

    /// The λ-return of each step, for a reward of `last` at the end and `shaping` times each change
    /// in potential. Discount and λ apply by turns, not by decisions, so that credit does not fade
    /// faster in a larger army.
    fn lambda_returns(&self, value: impl Fn(&Step) -> f32, last: f32, shaping: f32) -> Vec<f32> {
        let mut next_turn = None;
        let mut next_potential = self.potential;
        let (mut next_value, mut next_return) = (last, last);
        let mut returns = Vec::from_iter(self.steps.iter().rev().map(|step| {
            let turns = next_turn.map_or(0, |next: u32| next.saturating_sub(step.turn) as i32);
            let [discount, lambda] =
                [self.settings.discount, self.settings.lambda].map(|x| (x as f32).powi(turns));
            let one_step =
                shaping * (discount * next_potential - step.potential) + discount * next_value;
            let mixed = one_step + discount * lambda * (next_return - next_value);
            (next_turn, next_potential) = (Some(step.turn), step.potential);
            (next_value, next_return) = (value(step), mixed);
            mixed
        }));
        returns.reverse();
        returns
    }
}

impl Sample {
    /// Sets its targets and, unless its advantage is counterfactual, adds that over its baseline.
    fn assign(&mut self, target: f32, payoff: f32) {
        (self.target, self.payoff) = (target, payoff);
        if !self.is_counterfactual {
            self.draws[0].advantage += target - self.baseline;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps() -> [Step; 2] {
        let state = |nth, payoff, gain| Some((nth, Forecast { payoff, gain }));
        [
            Step { decisions: 0..2, turn: 1, potential: 0.0, state: state(0, 0.0, 0.0) },
            Step { decisions: 2..4, turn: 2, potential: 0.1, state: state(1, 0.2, 0.1) },
        ]
    }

    fn settings() -> Settings {
        Settings { discount: 1.0, lambda: 0.5, shaping: 2.0, ..Settings::default() }
    }

    fn assert_near(found: impl IntoIterator<Item = f32>, expected: &[f32]) {
        let found = Vec::from_iter(found);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }

    #[test]
    fn returns_mix_the_next_value_and_the_next_return_once_a_turn() {
        let mut decisions =
            [0.0, 0.0, 0.2, 0.6].map(|baseline| Sample { baseline, ..Sample::default() });
        Trajectory { steps: &steps(), potential: 0.4, payoff: 1.0, settings: &settings() }
            .assign_returns(&mut decisions);
        // Turn 2: 2 × (0.4 − 0.1) + 1. Turn 1: 2 × 0.1 + 0.5 × 0.4 + 0.5 × 1.6.
        assert_near(decisions.map(|sample| sample.target), &[1.2, 1.2, 1.6, 1.6]);
    }

    #[test]
    fn a_critic_learns_payoff_and_gain_apart() {
        let (mut decisions, mut states) = ([Sample::default(); 4], [Sample::default(); 2]);
        Trajectory { steps: &steps(), potential: 0.4, payoff: 1.0, settings: &settings() }
            .assign_returns_by_critic(&mut decisions, &mut states);
        assert_near(states.map(|state| state.payoff), &[0.6, 1.0]);
        assert_near(states.map(|state| state.target), &[0.3, 0.3]);
        assert_near(decisions.map(|sample| sample.target), &[1.2, 1.2, 1.6, 1.6]);
    }
}
