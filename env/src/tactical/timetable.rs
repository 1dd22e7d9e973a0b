//! The units still to come, as a planner sizes them up.

use sandtable_rules::Side;
use sandtable_rules::tactical::View;

use super::Fighter;

/// A unit that is not on the map yet, standing where it is due.
#[derive(Clone, Copy, Debug)]
pub(super) struct Latecomer {
    pub(super) fighter: Fighter,
    /// The turns until it can act.
    pub(super) wait: f32,
}

/// One side's units that are still to come.
#[derive(Clone, Debug)]
pub(super) struct Timetable(pub(super) Vec<Latecomer>);

impl Timetable {
    /// Those of `side`, with firepower measured in `scale`.
    pub(super) fn of(view: &View, side: Side, scale: f32) -> Timetable {
        let due = view.arrivals.iter().filter(|arrival| arrival.unit.id.side() == side);
        let latecomers = due.map(|arrival| Latecomer {
            fighter: Fighter::new(view, arrival.unit, scale, 1.0),
            wait: arrival.turn.saturating_sub(view.turn).max(1) as f32,
        });
        Timetable(latecomers.collect())
    }

    /// The one that is due first.
    pub(super) fn first(&self) -> Option<&Latecomer> {
        self.0.iter().min_by(|a, b| a.wait.total_cmp(&b.wait))
    }

    /// 1 if a unit is due in the next turn, less the later it is, and 0 if none is.
    pub(super) fn imminence(&self) -> f32 {
        self.first().map_or(0.0, |first| 2.0 / (1.0 + first.wait))
    }

    /// Their strength, each counting for the share of the `turns_left` that it will be there.
    pub(super) fn strength(&self, turns_left: f32) -> f32 {
        let share = |late: &Latecomer| (1.0 - late.wait / turns_left).max(0.0);
        self.0.iter().fold(0.0, |sum, late| sum + late.fighter.strength * share(late))
    }
}
