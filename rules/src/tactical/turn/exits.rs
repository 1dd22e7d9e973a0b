//! Units that leave the map.

use super::Turn;
use crate::tactical::setback::Setback;
use crate::tactical::{Event, Hex, Objective, Tactical, Task, UnitId};
use crate::{Ratio, Side};

impl Turn<'_> {
    /// Takes off the units whose moves have ended on an exit, and pays for them.
    pub(super) fn leave(&mut self) {
        let game = &mut *self.game;
        for (id, points) in std::mem::take(&mut game.leaving) {
            let unit = game.roster[id].unit;
            let points = Ratio::new(points.into()) * (Ratio::ONE - unit.damage);
            game.take_off(id);
            game.scored[id.side()] += points;
            game.withdrawn[id.side()] += unit.worth();
            game.last_withdrew[id.side()] |= !game.map.rules()[unit.kind].supplier;
            let at = game.map.frame().place(unit.at);
            (self.witness)(Event::Exited { step: self.step, unit: id, at, points });
        }
    }
}

impl Tactical {
    /// The exit of `side` on `hex`, if there is one.
    pub(super) fn exit_at(&self, hex: Hex, side: Side) -> Option<&Objective> {
        self.objectives.iter().find(|objective| objective.exit == Some(side) && objective.at == hex)
    }

    /// Ends a unit's move on `hex`, from where it leaves the map if that is an exit. `setback` says
    /// why, if the move was to somewhere else.
    pub(super) fn end_move(&mut self, id: UnitId, hex: Hex, setback: Setback) {
        let points = self.exit_at(hex, id.side()).map(|exit| exit.points);
        self.leaving.extend(points.map(|points| (id, points)));
        let piece = &mut self.roster[id];
        match piece.unit.task == (Task::Move { to: self.map.frame().place(hex) }) {
            true => piece.assign(Task::Defend),
            false => piece.give_up(setback, Task::Defend),
        }
    }
}
