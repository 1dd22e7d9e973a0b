//! The rollout buffer: the samples that a shard has gathered.

use sandtable_env::Observation;
use sandtable_models::Rows;
use sandtable_rules::Dice;

use crate::settings::MOST_ALTERNATIVES;

pub(crate) struct Buffer {
    pub(crate) samples: Vec<Sample>,
    /// Each sample's rows, end to end. One list for all would be copied whenever it grew.
    features: Vec<Vec<f32>>,
    /// What the samples take, those to come included.
    pub(crate) bytes: usize,
    advice: Vec<Advice>,
    /// What shuffles the samples.
    dice: Dice,
    shuffles: usize,
}

/// One decision, or one state for the critic.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    /// The action that was taken, and then its alternatives.
    pub(crate) draws: [Draw; 1 + MOST_ALTERNATIVES],
    /// Whether their advantages are over each other, and not over a baseline.
    pub(crate) is_counterfactual: bool,
    /// Whether it is a teacher's demonstration, and not the learner's own play.
    pub(crate) is_demonstration: bool,
    /// Whether its advice is the game's hint, and not a teacher's.
    pub(crate) is_hinted: bool,
    /// Whether it has no target and no payoff, as a demonstration with no value has not.
    pub(crate) is_unvalued: bool,
    pub(crate) baseline: f32,
    /// The shaped λ-return; for a state, the λ-return of the potential alone.
    pub(crate) target: f32,
    pub(crate) payoff: f32,
    pub(crate) stored: Stored,
}

/// Where a sample's rows and advice lie in its buffer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stored {
    features: usize,
    /// Where its unit rows and its action rows begin.
    parts: [usize; 2],
    advice: [usize; 2],
}

/// An action that was drawn for a decision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Draw {
    pub(crate) action: usize,
    /// How many times. With none, this is not in use.
    pub(crate) count: u8,
    pub(crate) log_probability: f32,
    pub(crate) advantage: f32,
}

/// What a teacher makes of one action.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Advice {
    pub(crate) probability: f32,
    /// The payoff that it would give up, or 0 if the teacher does not know.
    pub(crate) regret: f32,
}

impl Draw {
    pub(crate) fn of(action: usize, probabilities: &[f32]) -> Draw {
        let log_probability = probabilities[action].max(f32::MIN_POSITIVE).ln();
        Draw { action, count: 1, log_probability, advantage: 0.0 }
    }
}

impl Sample {
    pub(crate) fn demonstration(stored: Stored, value: Option<f32>) -> Sample {
        let payoff = value.unwrap_or(0.0);
        Sample {
            is_demonstration: true,
            is_unvalued: value.is_none(),
            target: payoff,
            payoff,
            stored,
            ..Sample::default()
        }
    }

    /// The draws that are in use.
    pub(crate) fn drawn(&self) -> &[Draw] {
        &self.draws[..self.draws.iter().take_while(|draw| draw.count > 0).count()]
    }
}

impl Buffer {
    pub(crate) fn new(seed: u64) -> Buffer {
        let dice = Dice::new(seed);
        Buffer {
            samples: Vec::new(),
            features: Vec::new(),
            bytes: 0,
            advice: Vec::new(),
            dice,
            shuffles: 0,
        }
    }

    /// Keeps the rows of a sample that is to come, and any `advice` on each of its actions.
    pub(crate) fn store(&mut self, observation: &Observation, advice: &[Advice]) -> Stored {
        let Observation { global, units, slots, .. } = observation;
        let stored = Stored {
            features: self.features.len(),
            parts: [global.len(), global.len() + units.len()],
            advice: [self.advice.len(), self.advice.len() + advice.len()],
        };
        self.features.push([&global[..], units, slots].concat());
        self.bytes +=
            size_of::<Sample>() + size_of::<f32>() * (global.len() + units.len() + slots.len());
        self.advice.extend(advice);
        stored
    }

    /// Puts the samples in the order of an `epoch`, from 0, which must not be one that is past.
    pub(crate) fn shuffle_for(&mut self, epoch: usize) {
        while self.shuffles <= epoch {
            self.dice.shuffle(&mut self.samples);
            self.shuffles += 1;
        }
    }

    /// That on each of the sample's actions, or none if no teacher was asked.
    pub(crate) fn advice(&self, sample: &Sample) -> &[Advice] {
        let [start, end] = sample.stored.advice;
        &self.advice[start..end]
    }

    pub(crate) fn rows(&self, sample: &Sample) -> Rows<'_> {
        let rows = &self.features[sample.stored.features];
        let [units, actions] = sample.stored.parts;
        Rows { global: &rows[..units], units: &rows[units..actions], actions: &rows[actions..] }
    }
}
