//! All that `balance` has found, as its JSON gives it.

use sandtable_rules::BySide;
use serde::Serialize;

use super::share::Share;
use super::tally::Figures;
use super::tune::{Point, Tuning};
use super::vary::Variant;

#[derive(Serialize)]
pub(super) struct Study {
    pub(super) game: &'static str,
    pub(super) scenario: String,
    pub(super) seed: u64,
    pub(super) agents: Vec<Level>,
    /// The place among them of the one by which the scenario is judged.
    #[serde(skip)]
    pub(super) strongest: usize,
    /// What the game calls a turn.
    #[serde(skip)]
    pub(super) turn: &'static str,
    /// Over the games of all agents.
    #[serde(flatten)]
    pub(super) figures: Figures,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) variants: Vec<Variant>,
    pub(super) tuning: Option<Tuning>,
    pub(super) tuned: Option<Tuned>,
}

/// One agent's games against itself.
#[derive(Serialize)]
pub(super) struct Level {
    pub(super) agent: String,
    #[serde(flatten)]
    pub(super) share: Share,
    #[serde(flatten)]
    pub(super) figures: Figures,
    pub(super) chances: Vec<BySide<Option<f64>>>,
}

#[derive(Serialize)]
pub(super) struct Tuned {
    pub(super) key: String,
    #[serde(flatten)]
    pub(super) point: Point,
}

impl Study {
    pub(super) fn judge(&self) -> &Level {
        &self.agents[self.strongest]
    }

    /// The agents under which blue does worst and best, if they really differ.
    pub(super) fn extremes(&self) -> Option<[&Level; 2]> {
        let by_score = |a: &&Level, b: &&Level| a.share.blue_score.total_cmp(&b.share.blue_score);
        let worst = self.agents.iter().min_by(by_score)?;
        let best = self.agents.iter().max_by(by_score)?;
        best.share.exceeds(worst.share).then_some([worst, best])
    }
}
