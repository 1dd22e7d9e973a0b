//! Why an order came to nothing. Only the side that gave it is told, and no record holds it.

use schemars::JsonSchema;
use serde::Serialize;

use super::roster::Piece;
use super::{Tactical, Task};

/// Why an order was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Setback {
    /// A later order in the same submission was for the same unit.
    Replaced,
    /// The terrain lets the unit get no nearer.
    Unreachable,
    /// A friend stands on the destination.
    Occupied,
    /// The target is out of sight, so the unit moves to where it was last seen.
    TargetLost,
    /// The unit has no speed.
    Immobile,
    /// Another unit stands in the way.
    Blocked,
    /// A land unit stands on the bridge.
    BridgeInUse,
}

impl Piece {
    /// Gives up the standing order for `task`. Of several in a turn, the first is remembered, since
    /// that is the order which its side gave.
    pub(super) fn give_up(&mut self, setback: Setback, task: Task) {
        self.dropped.get_or_insert((self.unit.task, setback));
        self.assign(task);
    }
}

impl Tactical {
    /// What kept `piece` from getting on with its standing order in the step just played.
    pub(super) fn hindrance(&self, piece: &Piece) -> Option<Setback> {
        let Piece { unit, route, heading, step, .. } = piece;
        let goal = self.goal(unit).filter(|_| !step.moved && !step.attacked)?;
        if goal.gap(unit.at) == 0 {
            let is_held_up =
                matches!(unit.task, Task::Demolish { .. }) && self.worksite(piece).is_none();
            is_held_up.then_some(Setback::BridgeInUse)
        } else if self.gain_in_a_turn(unit) == 0 {
            Some(Setback::Immobile)
        } else if route.ends_at(unit.at) {
            Some(Setback::Unreachable)
        } else {
            heading.map(|_| Setback::Blocked)
        }
    }
}
