//! What one shard has played. It keeps its samples, and hands out only a summary and gradients.

use sandtable_models::Network;
use serde::{Deserialize, Serialize};

use crate::descent::{Goal, Slope, Step};
use crate::experience::Experience;
use crate::ppo::Diagnostics;
use crate::{Backend, Settings, critic};

pub(crate) struct Shard {
    pub(crate) decisions: Experience,
    /// The critic's samples.
    pub(crate) states: Experience,
    pub(crate) games: u64,
    /// The opponent and the learner's score in each game that was not against itself.
    pub(crate) scores: Vec<(String, f32)>,
}

/// What the trainer needs to know of one shard's games, or of several in order.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// How many decisions there are, lessons included.
    pub(crate) decisions: usize,
    pub(crate) states: usize,
    pub(crate) games: u64,
    pub(crate) scores: Vec<(String, f32)>,
    /// The decisions of the learner's own play.
    pub(crate) played: Vec<Credit>,
}

/// What a decision was expected to bring, and what it did.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Credit {
    pub(crate) advantage: f32,
    pub(crate) baseline: f32,
    pub(crate) target: f32,
}

impl Shard {
    pub(crate) fn summary(&self) -> Summary {
        let played = self.decisions.samples.iter().filter(|sample| !sample.is_lesson);
        Summary {
            decisions: self.decisions.samples.len(),
            states: self.states.samples.len(),
            games: self.games,
            scores: self.scores.clone(),
            played: Vec::from_iter(played.map(|sample| Credit {
                advantage: sample.tries[0].advantage,
                baseline: sample.baseline,
                target: sample.target,
            })),
        }
    }

    /// The same for a shard that has just been played again as for one that took every step.
    pub(crate) fn slope(
        &mut self,
        (step, network): (Step, &Network),
        settings: &Settings,
        backend: Backend,
    ) -> Slope {
        let part = match step.goal {
            Goal::Policy(_) => &mut self.decisions,
            Goal::Critic => &mut self.states,
        };
        part.shuffle_for(step.epoch);
        let bound = |nth| part.samples.len() * nth / settings.minibatches;
        let samples = &part.samples[bound(step.minibatch)..bound(step.minibatch + 1)];
        let batch = Vec::from_iter(samples.iter().map(|sample| part.rows(sample)));
        let mut sums = Diagnostics::default();
        let loss = &mut |nth: usize, logits: &mut [f32], values: &mut [f32; 2]| match step.goal {
            Goal::Policy(objective) => {
                let lesson = (&samples[nth], part.taught(&samples[nth]));
                objective.loss(settings, lesson, (logits, values), &mut sums);
            }
            Goal::Critic => critic::loss(&samples[nth], logits, values),
        };
        let gradient =
            if batch.is_empty() { Vec::new() } else { backend.gradient(network, &batch, loss) };
        Slope { gradient, sums }
    }
}

impl Summary {
    pub(crate) fn and(mut self, next: Summary) -> Summary {
        self.decisions += next.decisions;
        self.states += next.states;
        self.games += next.games;
        self.scores.extend(next.scores);
        self.played.extend(next.played);
        self
    }
}
