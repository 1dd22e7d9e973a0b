//! The samples that a shard has gathered.

use sandtable_agents::Decision;
use sandtable_env::Observation;
use sandtable_models::Rows;
use sandtable_rules::Dice;

/// The most slots that are tried for one decision, the one taken included.
pub(crate) const MOST_TRIES: usize = 5;

pub(crate) struct Experience {
    pub(crate) samples: Vec<Sample>,
    /// Every sample's rows, and then what it was taught, end to end.
    features: Vec<f32>,
    /// What shuffles the samples.
    dice: Dice,
    shuffles: usize,
}

/// One decision, or one state for the critic.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    /// The slot that was taken, and then its alternatives.
    pub(crate) tries: [Try; MOST_TRIES],
    /// Whether its tries were weighed against each other, and not against a baseline.
    pub(crate) is_weighed: bool,
    /// Whether it comes from a lesson, and not from the learner's own play.
    pub(crate) is_lesson: bool,
    /// Whether it has no target and no payoff, as a lesson with no value has not.
    pub(crate) is_unvalued: bool,
    pub(crate) baseline: f32,
    /// The shaped λ-return; for a state, the λ-return of the potential alone.
    pub(crate) target: f32,
    pub(crate) payoff: f32,
    /// Where its global, unit and slot rows and what it was taught begin, and where they end.
    pub(crate) bounds: [usize; 5],
}

/// A slot that was drawn for a decision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Try {
    pub(crate) row: usize,
    /// How many times. A try with none is not in use.
    pub(crate) draws: u8,
    pub(crate) log_probability: f32,
    pub(crate) advantage: f32,
}

impl Try {
    pub(crate) fn of(row: usize, probabilities: &[f32]) -> Try {
        let log_probability = probabilities[row].max(f32::MIN_POSITIVE).ln();
        Try { row, draws: 1, log_probability, advantage: 0.0 }
    }
}

impl Sample {
    pub(crate) fn lesson(value: Option<f32>) -> Sample {
        let (is_unvalued, value) = (value.is_none(), value.unwrap_or(0.0));
        Sample { is_lesson: true, is_unvalued, target: value, payoff: value, ..Sample::default() }
    }

    pub(crate) fn tried(&self) -> &[Try] {
        &self.tries[..self.tries.iter().take_while(|tried| tried.draws > 0).count()]
    }
}

impl Experience {
    pub(crate) fn new(seed: u64) -> Experience {
        Experience { samples: Vec::new(), features: Vec::new(), dice: Dice::new(seed), shuffles: 0 }
    }

    /// Puts the samples in the order of an `epoch`, from 0, which must not be one that is past.
    pub(crate) fn shuffle_for(&mut self, epoch: usize) {
        while self.shuffles <= epoch {
            self.dice.shuffle(&mut self.samples);
            self.shuffles += 1;
        }
    }

    /// Keeps a sample, and returns its number.
    pub(crate) fn push(
        &mut self,
        observation: &Observation,
        taught: Option<&Decision>,
        mut sample: Sample,
    ) -> usize {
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
        self.samples.len() - 1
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
}
