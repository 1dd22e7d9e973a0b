//! Carrying out the day's orders, which have been checked, before the first step.

use std::collections::BTreeMap;

use super::state::Witness;
use super::{Campaign, Event, Lapse, Levy, Order, Part};
use crate::tactical::{self, Hex, Task, UnitId};
use crate::{BySide, Game, Side};

impl Campaign {
    pub(super) fn dawn(&mut self, witness: &mut Witness) {
        // Both sides may have sent a detachment to one hex, so the dice say whose orders come first.
        let mut sides = Side::BOTH;
        self.board.dice.shuffle(&mut sides);
        let orders = sides.map(|side| (side, self.pending[side].take().unwrap_or_default()));
        let all =
            || orders.iter().flat_map(|(side, orders)| orders.iter().map(|&order| (*side, order)));
        let mut marches = BTreeMap::new();
        for (_, order) in all() {
            if let Order::March(tactical::Order { unit, task }) = order {
                if marches.insert(unit, task).is_some_and(|earlier| earlier != task) {
                    self.report(unit, Lapse::Replaced, witness);
                }
                self.board.command(unit, task);
            }
        }
        let frame = self.board.map.frame();
        for (side, order) in all() {
            match order {
                Order::Merge { unit, into } => {
                    self.merge(unit, into, marches.contains_key(&unit), witness)
                }
                Order::Detach { unit, part, to } => {
                    let is_marching = marches.contains_key(&unit);
                    self.detach(unit, part, frame.nearest_hex(to), is_marching, witness)
                }
                Order::Raise { at, recruit } => self.raise(side, frame.nearest_hex(at), recruit),
                Order::March(_) | Order::Battle(_) => {}
            }
        }
        let before = BySide::new(|side| self.strength(side));
        for side in Side::BOTH {
            self.disband_spent_armies(side, witness);
            self.count_losses(side, before[side]);
        }
        self.board.look_around();
        self.call_off_futile_attacks(witness);
    }

    /// `is_marching` says whether `unit` has been given a standing order today as well.
    fn merge(&mut self, unit: UnitId, into: UnitId, is_marching: bool, witness: &mut Witness) {
        let merged = self.camps[unit.side()].merged(self.army(unit), self.army(into), &self.rules);
        let id = merged.id;
        let at = self.post(into);
        let task = self.task(into);
        if is_marching && self.task(unit) != task {
            self.report(unit, Lapse::Merged, witness);
        }
        self.dissolve(if id == into { unit } else { into }, id, witness);
        if id != into {
            self.put(id, at, witness);
            self.board.command(id, task);
        }
        self.enrol(merged);
        self.drop_lapsed_demolition(id, witness);
    }

    /// `is_marching` says whether `unit` has been given a standing order today as well.
    fn detach(
        &mut self,
        unit: UnitId,
        part: Part,
        to: Hex,
        is_marching: bool,
        witness: &mut Witness,
    ) {
        let camp = &self.camps[unit.side()];
        let army = self.army(unit);
        let rules = &self.rules;
        let ready = (army.split(part, rules), camp.second_to(army, rules), self.board.occupant(to));
        let (Some([detached, rest]), Some(second), None) = ready else {
            return self.report(unit, Lapse::HexTaken, witness);
        };
        witness(Event::Detached { unit: second, from: unit });
        if part == Part::Fast {
            let fast = camp.muster(second, detached, rules);
            let rest = camp.muster(unit, rest, rules);
            self.enrol(rest);
            self.field(fast, to, witness);
            return self.drop_lapsed_demolition(unit, witness);
        }

        let stays_aboard = army.commands.admiral == Some(unit) && !rules.is_version_1();
        let [admiral, general] = if stays_aboard { [unit, second] } else { [second, unit] };
        let march = Some(self.task(unit)).filter(|_| is_marching && !rules.is_version_1());
        let ships = camp.muster(admiral, detached, rules);
        let troops = camp.muster(general, rest, rules);
        self.board.command(unit, Task::Defend);
        if stays_aboard {
            self.enrol(ships);
            self.field(troops, to, witness);
        } else {
            let anchorage = self.post(unit);
            self.put(unit, to, witness);
            self.enrol(troops);
            self.field(ships, anchorage, witness);
        }
        if let Some(task) = march {
            let is_for_ships = self.goal_of(task).is_some_and(|goal| {
                let admits = |id| self.army(id).pace.admitted_to(&self.board.map[goal]);
                admits(admiral) && !admits(general)
            });
            self.board.command(if is_for_ships { admiral } else { general }, task);
        }
    }

    /// The hex that a move or an attack leads to.
    fn goal_of(&self, task: Task) -> Option<Hex> {
        match task {
            Task::Move { to } => self.board.map.frame().hex(to),
            Task::Attack { target } => self.board.unit(target).map(|target| target.at),
            _ => None,
        }
    }

    fn drop_lapsed_demolition(&mut self, id: UnitId, witness: &mut Witness) {
        if matches!(self.task(id), Task::Demolish { .. }) && !self.army(id).pace.engineers {
            self.halt(id, Lapse::NoEngineers, witness);
        }
    }

    fn raise(&mut self, side: Side, at: Hex, recruit: usize) {
        let ready = self.turn() + self.rules.numbers.raising_days;
        let camp = &mut self.camps[side];
        camp.treasury = camp.treasury.less(camp.recruits[recruit].raise(&self.rules.battle));
        camp.levies.push(Levy { at, recruit, ready });
    }
}
