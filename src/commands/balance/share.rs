//! Blue's share of some games.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Share {
    pub(super) games: usize,
    /// A draw counts half.
    pub(super) blue_score: f64,
    pub(super) blue_interval: [f64; 2],
}

impl Share {
    /// That of blue's `scores`, of which there is at least one.
    pub(super) fn of(scores: impl Iterator<Item = f64>) -> Share {
        let scores = Vec::from_iter(scores);
        Share {
            games: scores.len(),
            blue_score: scores.iter().sum::<f64>() / scores.len() as f64,
            blue_interval: sandtable_arena::interval(&scores, 0.0..=1.0),
        }
    }

    /// How far it is above a half.
    pub(super) fn lead(self) -> f64 {
        self.blue_score - 0.5
    }

    /// Whether it is above `other` by more than both intervals can explain, and by enough to matter.
    pub(super) fn exceeds(self, other: Share) -> bool {
        let doubt = (self.blue_score - self.blue_interval[0])
            .hypot(other.blue_interval[1] - other.blue_score);
        self.blue_score - other.blue_score > doubt.max(0.1)
    }
}

/// Halves go up, as they do in the page.
pub(super) fn whole_percent(share: f64) -> u32 {
    (100.0 * share).round() as u32
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.blue_interval.map(whole_percent);
        write!(f, "{}% ({low} to {high})", whole_percent(self.blue_score))
    }
}
