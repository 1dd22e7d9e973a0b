//! What each unit's order asks of it. That seldom changes from step to step, so it is kept until it may have.

use crate::Ratio;
use crate::tactical::roster::{Activity, Intent};
use crate::tactical::route::Goal;
use crate::tactical::setback::Setback;
use crate::tactical::{Hex, Tactical, Task, Unit, UnitId};

impl Tactical {
    /// Notes whether a unit marches or stands in this step.
    #[inline(always)]
    pub(super) fn begin_step(&mut self, id: UnitId) {
        let Some(piece) = self.roster.get(id) else { return };
        let target = match piece.unit.task {
            Task::Attack { target } => self.roster.get(target).map(|piece| piece.unit.at),
            _ => None,
        };
        let intent = match piece.intent {
            Some(intent) if intent.target == target => intent,
            _ => self.set_out(id, target),
        };
        let piece = &mut self.roster[id];
        let standing = intent.standing | piece.blocker.take().is_some();
        let has_changed = standing != piece.step.standing;
        piece.step = Activity { marching: intent.marching, standing, ..Activity::default() };
        self.roster.changes[id.side()] += u64::from(has_changed);
    }

    /// Works out a unit's intent, and ends an order that has none left.
    #[inline(never)]
    fn set_out(&mut self, id: UnitId, target: Option<Hex>) -> Intent {
        let piece = &self.roster[id];
        let at = piece.unit.at;
        let goal = self.goal(&piece.unit).filter(|goal| goal.gap(at) > 0);
        let piece = &mut self.roster[id];
        let costs = self.own_costs.of(&self.map, &piece.unit);
        if let Some(goal) = goal.filter(|&goal| piece.route.goal() != Some(goal)) {
            piece.route.plan(&mut self.pathfinder, costs, at, goal);
            (piece.heading, piece.stuck_at) = (None, None);
        }
        let marching = goal.is_some() && !piece.route.ends_at(at);
        let standing = !marching || piece.unit.stats.speed == Ratio::ZERO;
        let mut intent = Intent { target, marching, standing };
        piece.intent = Some(intent);
        match piece.unit.task {
            _ if marching => piece.route.catch_up(&mut self.pathfinder, costs, at),
            Task::Defend => piece.unit.movement = 0,
            Task::Move { .. } => {
                // A unit that is about to leave the map must not end the move of the friend behind it.
                intent.standing = self.exit_at(at, id.side()).is_none();
                self.end_move(id, at, Setback::Unreachable);
            }
            Task::Demolish { .. } if goal.is_some() => {
                piece.give_up(Setback::Unreachable, Task::Defend)
            }
            Task::Demolish { .. } | Task::Attack { .. } => {}
        }
        intent
    }

    /// Where the order of `unit` needs it to be.
    pub(in crate::tactical) fn goal(&self, unit: &Unit) -> Option<Goal> {
        let (center, nearest, farthest) = match unit.task {
            Task::Defend => return None,
            Task::Move { to } => (self.map.frame().hex(to)?, 0, 0),
            Task::Attack { target } => (self.roster.get(target)?.unit.at, 0, unit.stats.range),
            Task::Demolish { at } => (self.map.frame().hex(at)?, 1, 1),
        };
        Some(Goal { center, nearest, farthest })
    }
}
