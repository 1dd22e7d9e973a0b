//! What one shard has played. It keeps its samples, and hands out only a summary and gradients.

use serde::{Deserialize, Serialize};

use super::buffer::{Buffer, Sample};

pub(crate) struct Shard {
    pub(crate) decisions: Buffer,
    /// The critic's samples.
    pub(crate) states: Buffer,
    pub(crate) games: u64,
    /// Those of the games that were cut short.
    pub(crate) cut_games: u64,
    /// The opponent and the learner's score in each game that was not against itself.
    pub(crate) scores: Vec<(String, f32)>,
}

/// What the trainer needs to know of one shard's games, or of several in order.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// How many decisions there are, demonstrations included.
    pub(crate) decisions: usize,
    /// Those of them that have advice: from a teacher, a hint or a record.
    pub(crate) advised: usize,
    pub(crate) states: usize,
    pub(crate) games: u64,
    pub(crate) cut_games: u64,
    pub(crate) scores: Vec<(String, f32)>,
    /// The decisions of the learner's own play.
    pub(crate) played: Vec<Estimate>,
}

/// What a decision was expected to bring, and what it did.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub(crate) advantage: f32,
    pub(crate) baseline: f32,
    pub(crate) target: f32,
}

impl Shard {
    pub(crate) fn bytes(&self) -> usize {
        self.decisions.bytes + self.states.bytes
    }

    pub(crate) fn summary(&self) -> Summary {
        let played = self.decisions.samples.iter().filter(|sample| !sample.is_demonstration);
        let is_advised = |sample: &&Sample| !self.decisions.advice(sample).is_empty();
        Summary {
            decisions: self.decisions.samples.len(),
            advised: self.decisions.samples.iter().filter(is_advised).count(),
            states: self.states.samples.len(),
            games: self.games,
            cut_games: self.cut_games,
            scores: self.scores.clone(),
            played: Vec::from_iter(played.map(|sample| Estimate {
                advantage: sample.draws[0].advantage,
                baseline: sample.baseline,
                target: sample.target,
            })),
        }
    }
}

impl Summary {
    pub(crate) fn and(mut self, next: Summary) -> Summary {
        self.decisions += next.decisions;
        self.advised += next.advised;
        self.states += next.states;
        self.games += next.games;
        self.cut_games += next.cut_games;
        self.scores.extend(next.scores);
        self.played.extend(next.played);
        self
    }
}
