//! What each phase of a finished game turned out to be worth.

use std::ops::Range;

use crate::Settings;
use crate::critic::Forecast;
use crate::experience::Sample;

/// One side's decisions in one phase, which share all that follows them.
pub(crate) struct Stint {
    pub(crate) decisions: Range<usize>,
    pub(crate) turn: u32,
    /// The side's potential as the phase began.
    pub(crate) potential: f32,
    /// The number of the critic's sample of that moment, and what it expected.
    pub(crate) state: Option<(usize, Forecast)>,
}

/// One side's whole game.
pub(crate) struct Story<'a> {
    pub(crate) stints: &'a [Stint],
    /// As the game ended.
    pub(crate) potential: f32,
    pub(crate) payoff: f32,
    pub(crate) settings: &'a Settings,
}

impl Story<'_> {
    /// Without a critic, a phase's value is the mean of its decisions' baselines, and each decision
    /// is credited with all that follows.
    pub(crate) fn settle(&self, decisions: &mut [Sample]) {
        let mean = |stint: &Stint| {
            let baselines = decisions[stint.decisions.clone()].iter().map(|sample| sample.baseline);
            baselines.sum::<f32>() / stint.decisions.len() as f32
        };
        let returns = self.returns(mean, self.payoff, self.settings.shaping as f32);
        for (stint, mixed) in self.stints.iter().zip(returns) {
            for sample in &mut decisions[stint.decisions.clone()] {
                (sample.target, sample.payoff) = (mixed, self.payoff);
                sample.tries[0].advantage = mixed - sample.baseline;
            }
        }
    }

    /// With one, decisions have been weighed by their own phase already, and need only targets.
    pub(crate) fn settle_with_critic(&self, decisions: &mut [Sample], states: &mut [Sample]) {
        let forecast = |stint: &Stint| stint.state.unwrap_or_default().1;
        let payoffs = self.returns(|stint| forecast(stint).payoff, self.payoff, 0.0);
        let gains = self.returns(|stint| forecast(stint).gain, 0.0, 1.0);
        let shaped = |payoff: f32, gain: f32| payoff + self.settings.shaping as f32 * gain;
        for (stint, (payoff, gain)) in self.stints.iter().zip(payoffs.into_iter().zip(gains)) {
            let Some((state, forecast)) = stint.state else { continue };
            (states[state].payoff, states[state].target) = (payoff, gain);
            let target = shaped(payoff, gain);
            for sample in &mut decisions[stint.decisions.clone()] {
                (sample.target, sample.payoff) = (target, payoff);
                sample.baseline = shaped(forecast.payoff, forecast.gain);
            }
        }
    }

    /// The λ-returns of each phase, for a reward of `last` at the end and `shaping` times each change
    /// in potential. Discount and λ apply by turns, not by decisions, so that credit does not fade
    /// faster in a larger army.
    fn returns(&self, estimate: impl Fn(&Stint) -> f32, last: f32, shaping: f32) -> Vec<f32> {
        let (mut next_turn, mut next_potential) = (None, self.potential);
        let (mut next_value, mut next_return) = (last, last);
        let mut returns = Vec::from_iter(self.stints.iter().rev().map(|stint| {
            let turns = next_turn.map_or(0, |next: u32| next.saturating_sub(stint.turn) as i32);
            let [discount, lambda] =
                [self.settings.discount, self.settings.lambda].map(|x| (x as f32).powi(turns));
            let one_step =
                shaping * (discount * next_potential - stint.potential) + discount * next_value;
            let mixed = one_step + discount * lambda * (next_return - next_value);
            (next_turn, next_potential) = (Some(stint.turn), stint.potential);
            (next_value, next_return) = (estimate(stint), mixed);
            mixed
        }));
        returns.reverse();
        returns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stints() -> [Stint; 2] {
        let state = |nth, payoff, gain| Some((nth, Forecast { payoff, gain }));
        [
            Stint { decisions: 0..2, turn: 1, potential: 0.0, state: state(0, 0.0, 0.0) },
            Stint { decisions: 2..4, turn: 2, potential: 0.1, state: state(1, 0.2, 0.1) },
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
        Story { stints: &stints(), potential: 0.4, payoff: 1.0, settings: &settings() }
            .settle(&mut decisions);
        // Turn 2: 2 × (0.4 − 0.1) + 1. Turn 1: 2 × 0.1 + 0.5 × 0.4 + 0.5 × 1.6.
        assert_near(decisions.map(|sample| sample.target), &[1.2, 1.2, 1.6, 1.6]);
    }

    #[test]
    fn a_critic_learns_payoff_and_gain_apart() {
        let (mut decisions, mut states) = ([Sample::default(); 4], [Sample::default(); 2]);
        Story { stints: &stints(), potential: 0.4, payoff: 1.0, settings: &settings() }
            .settle_with_critic(&mut decisions, &mut states);
        assert_near(states.map(|state| state.payoff), &[0.6, 1.0]);
        assert_near(states.map(|state| state.target), &[0.3, 0.3]);
        assert_near(decisions.map(|sample| sample.target), &[1.2, 1.2, 1.6, 1.6]);
    }
}
