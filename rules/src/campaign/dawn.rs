//! Carrying out the day's orders, which have been checked, before the first step.

use super::state::Witness;
use super::{Campaign, Event, Levy, Order, Part};
use crate::tactical::{Hex, Task, UnitId};
use crate::{Game, Side};

impl Campaign {
    pub(super) fn dawn(&mut self, witness: &mut Witness) {
        // Both sides may have sent a detachment to one hex, so the dice say whose orders come first.
        let mut sides = Side::BOTH;
        self.board.dice.shuffle(&mut sides);
        let orders = sides.map(|side| (side, self.pending[side].take().unwrap_or_default()));
        let all =
            || orders.iter().flat_map(|(side, orders)| orders.iter().map(|&order| (*side, order)));
        for (_, order) in all() {
            if let Order::March(order) = order {
                self.board.command(order.unit, order.task);
            }
        }
        let frame = self.board.map.frame();
        for (side, order) in all() {
            match order {
                Order::Merge { unit, into } => self.merge(unit, into, witness),
                Order::Detach { unit, part, to } => {
                    self.detach(unit, part, frame.nearest_hex(to), witness)
                }
                Order::Raise { at, recruit } => self.raise(side, frame.nearest_hex(at), recruit),
                Order::March(_) | Order::Battle(_) => {}
            }
        }
        self.board.look_around();
    }

    fn merge(&mut self, unit: UnitId, into: UnitId, witness: &mut Witness) {
        let merged = self.camps[unit.side()].merged(self.army(unit), self.army(into), &self.rules);
        let (id, at, task) = (
            merged.id,
            self.post(into),
            self.board.unit(into).map_or(Task::Defend, |unit| unit.task),
        );
        self.dissolve(if id == into { unit } else { into }, id, witness);
        if id != into {
            self.put(id, at, witness);
            self.board.command(id, task);
        }
        self.enrol(merged);
        self.drop_lapsed_demolition(id);
    }

    /// The order lapses if the enemy has just taken the hex.
    fn detach(&mut self, unit: UnitId, part: Part, to: Hex, witness: &mut Witness) {
        let (camp, from) = (&self.camps[unit.side()], self.post(unit));
        let ready =
            (self.army(unit).split(part, &self.rules), camp.free.first(), self.board.occupant(to));
        let (Some([detached, rest]), Some(&leader), None) = ready else { return };
        let (detached, rest) =
            (camp.muster(leader, detached, &self.rules), camp.muster(unit, rest, &self.rules));
        witness(Event::Detached { unit: leader, from: unit });
        if part == Part::Ships {
            self.put(unit, to, witness);
            self.board.command(unit, Task::Defend);
        }
        self.enrol(rest);
        self.field(detached, if part == Part::Ships { from } else { to }, witness);
        self.drop_lapsed_demolition(unit);
    }

    fn drop_lapsed_demolition(&mut self, id: UnitId) {
        let is_demolishing =
            self.board.unit(id).is_some_and(|unit| matches!(unit.task, Task::Demolish { .. }));
        if is_demolishing && !self.army(id).pace.engineers {
            self.board.command(id, Task::Defend);
        }
    }

    fn raise(&mut self, side: Side, at: Hex, recruit: usize) {
        let (ready, camp) = (self.turn() + self.rules.numbers.raising_days, &mut self.camps[side]);
        camp.treasury = camp.treasury.less(camp.recruits[recruit].raise(&self.rules.battle));
        camp.levies.push(Levy { at, recruit, ready });
    }
}
