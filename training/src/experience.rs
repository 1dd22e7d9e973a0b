//! The decisions that a shard has gathered, and what each turned out to be worth.

use std::ops::Range;

use sandtable_agents::Decision;
use sandtable_env::Observation;
use sandtable_models::Rows;

use crate::Settings;

#[derive(Default)]
pub(crate) struct Experience {
    pub(crate) samples: Vec<Sample>,
    /// Every sample's rows, and then what it was taught, end to end.
    features: Vec<f32>,
}

/// One decision. Slots are counted by their rows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) taken: usize,
    /// Whether it comes from a lesson, and not from the learner's own play.
    pub(crate) is_lesson: bool,
    /// Whether it has no target and no payoff, as a lesson with no value has not.
    pub(crate) is_unvalued: bool,
    pub(crate) log_probability: f32,
    pub(crate) baseline: f32,
    /// The shaped λ-return.
    pub(crate) target: f32,
    pub(crate) payoff: f32,
    /// Where its global, unit and slot rows and what it was taught begin, and where they end.
    pub(crate) bounds: [usize; 5],
}

/// One side's decisions in one phase, which share all that follows them.
pub(crate) struct Stint {
    pub(crate) samples: Range<usize>,
    pub(crate) turn: u32,
    /// The side's potential as the phase began.
    pub(crate) potential: f32,
}

/// How a game ended for one side.
pub(crate) struct Finish {
    pub(crate) potential: f32,
    pub(crate) payoff: f32,
}

impl Sample {
    pub(crate) fn lesson(value: Option<f32>) -> Sample {
        let (is_unvalued, value) = (value.is_none(), value.unwrap_or(0.0));
        Sample { is_lesson: true, is_unvalued, target: value, payoff: value, ..Sample::default() }
    }

    pub(crate) fn advantage(&self) -> f32 {
        self.target - self.baseline
    }
}

impl Experience {
    pub(crate) fn push(
        &mut self,
        observation: &Observation,
        taught: Option<&Decision>,
        mut sample: Sample,
    ) {
        sample.bounds[0] = self.features.len();
        for (i, rows) in
            [&observation.global, &observation.units, &observation.slots].into_iter().enumerate()
        {
            self.features.extend(rows);
            sample.bounds[i + 1] = self.features.len();
        }
        if let Some(taught) = taught {
            let chances =
                taught.chances.or(Decision::certain(taught.slot).chances).unwrap_or_default();
            let regrets = taught.regrets.unwrap_or_default();
            self.features
                .extend(observation.mask.slots().flat_map(|slot| [chances[slot], regrets[slot]]));
        }
        sample.bounds[4] = self.features.len();
        self.samples.push(sample);
    }

    /// The teacher's probability and regret for each of the sample's slots, if it was asked.
    pub(crate) fn taught(&self, sample: &Sample) -> &[[f32; 2]] {
        self.features[sample.bounds[3]..sample.bounds[4]].as_chunks().0
    }

    pub(crate) fn rows(&self, sample: &Sample) -> Rows<'_> {
        let [global, units, slots] =
            [0, 1, 2].map(|i| &self.features[sample.bounds[i]..sample.bounds[i + 1]]);
        Rows { global, units, slots }
    }

    /// Works out the returns of one side in one game, from the last phase back.
    ///
    /// Discount and λ apply by turns, not by decisions, so that credit does not fade faster in a
    /// larger army. A phase's value is the mean over its decisions.
    pub(crate) fn settle(&mut self, stints: &[Stint], finish: &Finish, settings: &Settings) {
        let [discount, lambda, shaping] =
            [settings.discount, settings.lambda, settings.shaping].map(|x| x as f32);
        let (mut next_turn, mut next_potential) = (None, finish.potential);
        let (mut next_value, mut next_target) = (finish.payoff, finish.payoff);
        for stint in stints.iter().rev() {
            let turns = next_turn.map_or(0, |next: u32| next.saturating_sub(stint.turn) as i32);
            let (discount, lambda) = (discount.powi(turns), lambda.powi(turns));
            let reward = shaping * (discount * next_potential - stint.potential);
            let target = reward + discount * ((1.0 - lambda) * next_value + lambda * next_target);

            let samples = &mut self.samples[stint.samples.clone()];
            for sample in samples.iter_mut() {
                (sample.target, sample.payoff) = (target, finish.payoff);
            }
            next_value =
                samples.iter().map(|sample| sample.baseline).sum::<f32>() / samples.len() as f32;
            (next_turn, next_potential, next_target) = (Some(stint.turn), stint.potential, target);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn returns_mix_the_next_value_and_the_next_return_once_a_turn() {
        let mut experience = Experience::default();
        for baseline in [0.0, 0.0, 0.2, 0.6] {
            experience.push(
                &Observation::default(),
                None,
                Sample { baseline, ..Sample::default() },
            );
        }
        let stints = [
            Stint { samples: 0..2, turn: 1, potential: 0.0 },
            Stint { samples: 2..4, turn: 2, potential: 0.1 },
        ];
        let settings = Settings { discount: 1.0, lambda: 0.5, shaping: 2.0, ..Settings::default() };
        experience.settle(&stints, &Finish { potential: 0.4, payoff: 1.0 }, &settings);
        // Turn 2: 2 × (0.4 − 0.1) + 1. Turn 1: 2 × 0.1 + 0.5 × 0.4 + 0.5 × 1.6.
        for (sample, expected) in experience.samples.iter().zip([1.2, 1.2, 1.6, 1.6]) {
            assert!((sample.target - expected).abs() < 1e-6, "{sample:?}");
        }
    }
}
