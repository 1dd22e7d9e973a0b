//! What an update reports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How the network is learning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// It copies `scripted`, or replays.
    Imitation,
    /// It plays as it is, while a new critic learns to judge that play.
    WarmUp,
    /// It plays, and PPO improves it.
    SelfPlay,
}

/// One update: a line of `metrics.jsonl`. Whatever does not apply to its stage is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// Its number, from 1.
    pub update: u64,
    /// How it learnt.
    pub stage: Stage,
    /// The decisions learnt from so far.
    pub decisions: u64,
    /// The games played so far.
    pub games: u64,
    /// The games of this update that were cut short, since they would have taken too much memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut_games: Option<u64>,
    /// The time that updates have taken so far. Nothing else here depends on the clock.
    pub seconds: f64,
    /// The learner's score against each opponent that it met, and over how many games.
    pub scores: BTreeMap<String, Score>,
    /// The learning rate.
    pub learning_rate: f32,
    /// The policy's mean entropy, in nats.
    pub entropy: f32,
    /// The clipped surrogate loss.
    pub policy_loss: Option<f32>,
    /// Half the baseline's mean squared error.
    pub value_loss: f32,
    /// The approximate KL divergence from the policy that played.
    pub approx_kl: Option<f32>,
    /// The share of samples whose ratio lay beyond the clip.
    pub clipped_share: Option<f32>,
    /// The share of the returns' variance that the baseline foresaw.
    pub explained_variance: f32,
    /// The mean probability that it shares with those it imitates: `scripted`, and the game's teacher.
    pub agreement: Option<f32>,
}

/// The learner's results against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// From 0 to 1, a draw counting half.
    pub score: f32,
    /// How many games it rests on.
    pub games: u32,
}

impl Score {
    /// The results of both together.
    pub(crate) fn and(self, other: Score) -> Score {
        let games = self.games + other.games;
        let points = self.score * self.games as f32 + other.score * other.games as f32;
        Score { score: points / games.max(1) as f32, games }
    }

    /// The results against `opponent` over all of `updates`, if it was met.
    #[doc(hidden)]
    pub fn over(updates: &[Metrics], opponent: &str) -> Option<Score> {
        updates
            .iter()
            .filter_map(|metrics| metrics.scores.get(opponent))
            .copied()
            .reduce(Score::and)
    }
}
