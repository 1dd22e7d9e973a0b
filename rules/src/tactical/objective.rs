//! Objectives, and what each pays.

use super::Hex;
use crate::{Ratio, Side};

/// More than the richest objectives pay in the longest game.
pub(super) const MAX_SCORE: Ratio = Ratio::from_millionths(3_000_000_000_000_000_000);

/// A hex worth points. An ordinary one pays whoever holds it at the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objective {
    /// Where it is.
    pub at: Hex,
    /// What it is worth.
    pub points: u32,
    /// The side whose surface unit last stood on it. An exit is never held.
    pub held_by: Option<Side>,
    /// Whether it pays at the end of every turn, and not once more at the end of the game.
    pub per_turn: bool,
    /// The one side that it pays, if the other can only deny it.
    pub only: Option<Side>,
    /// The side whose units leave the map here, each for the points times its health.
    pub exit: Option<Side>,
}

impl Objective {
    pub(crate) fn ordinary(at: Hex, points: u32, held_by: Option<Side>) -> Objective {
        Objective { at, points, held_by, per_turn: false, only: None, exit: None }
    }

    /// Whether it counts toward the share of the points that wins at once.
    #[inline]
    #[doc(hidden)]
    pub fn is_ordinary(&self) -> bool {
        !self.per_turn && self.only.is_none() && self.exit.is_none()
    }

    /// Whether `side` can score by it.
    #[inline]
    #[doc(hidden)]
    pub fn pays(&self, side: Side) -> bool {
        self.exit.or(self.only) != Some(side.enemy())
    }

    /// The points of all `objectives`.
    #[doc(hidden)]
    pub fn total_points<'a>(objectives: impl IntoIterator<Item = &'a Objective>) -> u32 {
        objectives.into_iter().map(|objective| objective.points).sum()
    }

    /// The points of those `objectives` that `side` holds and can score by.
    #[doc(hidden)]
    pub fn points_of<'a>(side: Side, objectives: impl IntoIterator<Item = &'a Objective>) -> u32 {
        let held = objectives.into_iter().filter(|o| o.held_by == Some(side) && o.pays(side));
        Objective::total_points(held)
    }

    /// What `objectives` pay `side` at the end of a turn.
    pub(super) fn turn_points(side: Side, objectives: &[Objective]) -> Ratio {
        Ratio::new(Objective::points_of(side, objectives.iter().filter(|o| o.per_turn)).into())
    }

    /// What they pay it at the end of the game.
    pub(super) fn final_points(side: Side, objectives: &[Objective]) -> Ratio {
        Ratio::new(Objective::points_of(side, objectives.iter().filter(|o| !o.per_turn)).into())
    }
}
