//! Orders that were accepted and come to nothing, and the event that says why.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::Witness;
use super::{Army, Campaign, Event, View};
use crate::tactical::{Hex, Map, Task, UnitId};

/// Why an order came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lapse {
    /// A later order of the same day took its place.
    Replaced,
    /// The army merged into another, and follows that one's order.
    Merged,
    /// Another army stands on the hex that it was to enter.
    HexTaken,
    /// The army can get no nearer to its goal.
    OutOfReach,
    /// Its engineers left with a detachment, or are aboard ships.
    NoEngineers,
    /// Only one of the army and its target is a fleet.
    CannotFight,
    /// An enemy that it cannot fight held the army up today. Its order still stands.
    Barred,
    /// The army retreated from a battle.
    Retreated,
}

impl fmt::Display for Lapse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Lapse::Replaced => "a later order took its place",
            Lapse::Merged => "the army has merged, and follows the order of the one that it joined",
            Lapse::HexTaken => "another army stands on the hex",
            Lapse::OutOfReach => "the army can get no nearer",
            Lapse::NoEngineers => "the army has no engineers on land",
            Lapse::CannotFight => "fleets fight only fleets",
            Lapse::Barred => "an enemy bars the way for now, and fleets fight only fleets",
            Lapse::Retreated => "the army has retreated",
        })
    }
}

impl Army {
    /// Whether it could come to blows with whatever stands on `hex`, as far as the terrain tells.
    pub(super) fn could_fight_on(&self, hex: Hex, map: &Map) -> bool {
        self.pace.admitted_to(&map[hex])
    }
}

impl View {
    /// Whether an attack by the army `unit` on an enemy that is seen on `hex` is worth offering.
    #[doc(hidden)]
    pub fn could_fight(&self, unit: UnitId, hex: Hex) -> bool {
        self.rules.is_version_1()
            || self.camp.army(unit).is_some_and(|army| army.could_fight_on(hex, &self.board.map))
    }
}

impl Campaign {
    pub(super) fn task(&self, id: UnitId) -> Task {
        self.board.unit(id).map_or(Task::Defend, |unit| unit.task)
    }

    /// Says that an order of `unit` came to nothing.
    pub(super) fn report(&self, unit: UnitId, why: Lapse, witness: &mut Witness) {
        if !self.rules.is_version_1() {
            witness(Event::Lapsed { step: self.step, unit, why });
        }
    }

    /// Has `unit` defend in place of its standing order, and says why.
    pub(super) fn halt(&mut self, unit: UnitId, why: Lapse, witness: &mut Witness) {
        if self.task(unit) != Task::Defend {
            self.report(unit, why, witness);
        }
        self.board.command(unit, Task::Defend);
    }

    /// Each army that is under an order other than to defend, and that order.
    pub(super) fn standing_orders(&self) -> Vec<(UnitId, Task)> {
        let orders = self.board.units().map(|unit| (unit.id, unit.task));
        orders.filter(|&(_, task)| task != Task::Defend).collect()
    }

    /// Calls off each attack that cannot lead to a battle, as the armies stand at dawn.
    pub(super) fn call_off_futile_attacks(&mut self, witness: &mut Witness) {
        if self.rules.is_version_1() {
            return;
        }
        for (id, task) in self.standing_orders() {
            let Task::Attack { target } = task else { continue };
            let army = self.army(id);
            let at = self.post(target);
            let map = &self.board.map;
            if !army.could_fight_on(at, map) {
                let is_mixed = army.pace.is_fleet() || map[at].is_water();
                self.halt(
                    id,
                    if is_mixed { Lapse::CannotFight } else { Lapse::OutOfReach },
                    witness,
                );
            } else if army.pace.days_from(self.post(id), map, &self.rules)[at].is_none() {
                self.halt(id, Lapse::OutOfReach, witness);
            }
        }
    }

    /// Reports each of the orders that stood `before` this step which the board has ended unfulfilled.
    pub(super) fn report_marches_cut_short(
        &self,
        before: &[(UnitId, Task)],
        witness: &mut Witness,
    ) {
        let map = &self.board.map;
        for &(id, task) in before.iter().filter(|&&(id, _)| self.task(id) == Task::Defend) {
            let why = match task {
                Task::Move { to } => match self.board.occupant(map.frame().nearest_hex(to)) {
                    Some(occupant) if occupant == id => continue,
                    Some(friend) if friend.side() == id.side() => Lapse::HexTaken,
                    _ => Lapse::OutOfReach,
                },
                Task::Demolish { at } if map[map.frame().nearest_hex(at)].bridge => {
                    Lapse::OutOfReach
                }
                _ => continue,
            };
            self.report(id, why, witness);
        }
    }
}
