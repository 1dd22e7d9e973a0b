//! The tactical game without its fire, as a board for another game: that game says how each unit
//! moves and sees, plays the steps one by one, and settles what happens when enemies meet.

use std::sync::Arc;

use super::costs::Costs;
use super::roster::Roster;
use super::turn::{Sight, Turn};
use super::{
    Domain, Ending, Event, Hex, Map, Mobility, Objective, Pathfinder, Stats, Tactical, Task, Unit,
    UnitId, UnitTypeId,
};
use crate::{BySide, Dice, Ratio, Side};

/// The costs of the units that have their own, by number.
#[derive(Clone, Debug, Default)]
pub(super) struct OwnCosts(Vec<Option<Arc<Costs>>>);

impl OwnCosts {
    /// What each hex costs `unit` to enter.
    #[inline]
    pub(super) fn of<'a>(&'a self, map: &'a Map, unit: &Unit) -> &'a Costs {
        let own = self.0.get(usize::from(unit.id.0)).and_then(Option::as_deref);
        own.unwrap_or_else(|| map.costs(unit.mobility))
    }
}

/// How a unit moves and sees, and what it shows of itself.
pub(crate) struct Outfit {
    pub(crate) mobility: Mobility,
    pub(crate) firepower: Ratio,
    pub(crate) speed: Ratio,
    pub(crate) sight: u32,
}

impl Unit {
    /// A unit that is only a place on the board, until it is [equipped](Tactical::equip).
    pub(crate) fn marker(map: &Map, id: UnitId, at: Hex) -> Unit {
        Unit::new(map.rules(), id, UnitTypeId::INFANTRY, at)
    }

    pub(crate) fn equip(&mut self, Outfit { mobility, firepower, speed, sight }: Outfit) {
        self.mobility = mobility;
        self.stats = Stats { firepower, speed, sight, range: 0, supply_use: Ratio::ZERO };
    }
}

impl Tactical {
    /// The first turn, with no units.
    pub(crate) fn empty(
        map: Arc<Map>,
        objectives: Vec<Objective>,
        turns: u32,
        fog: bool,
        seed: u64,
    ) -> Tactical {
        let frame = map.frame();
        Tactical {
            map,
            objectives,
            needs: BySide::default(),
            uses_supply: false,
            turn: 1,
            turns,
            roster: Roster::new(frame),
            sight: Sight::new(frame, fog),
            own_costs: OwnCosts::default(),
            starting_firepower: BySide::default(),
            losses: BySide::default(),
            arrivals: Vec::new(),
            leaving: Vec::new(),
            scored: BySide::default(),
            withdrawn: BySide::default(),
            last_withdrew: BySide::default(),
            briefings: BySide::default(),
            pending: BySide::default(),
            outcome: None,
            dice: Dice::new(seed),
            pathfinder: Pathfinder::new(frame),
        }
    }

    pub(crate) fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.roster.get(id).map(|piece| &piece.unit)
    }

    pub(crate) fn occupant(&self, hex: Hex) -> Option<UnitId> {
        self.roster.occupant(hex, Domain::Land)
    }

    pub(crate) fn equip(&mut self, id: UnitId, outfit: Outfit) {
        let piece = &mut self.roster[id];
        piece.unit.equip(outfit);
        piece.intent = None;
        self.sight.open_eyes(&self.map, &piece.unit);
    }

    /// Gives a unit costs of its own, which it shares with any that has the same. Its route is planned anew.
    pub(crate) fn set_costs(&mut self, id: UnitId, costs: Costs) {
        let all = &mut self.own_costs.0;
        let index = usize::from(id.0);
        all.resize(all.len().max(index + 1), None);
        let same = all.iter().flatten().find(|known| known.grid == costs.grid).cloned();
        all[index] = Some(same.unwrap_or_else(|| Arc::new(costs)));
        self.roster[id].forget_route();
    }

    /// Whether a unit could enter `hex` as the ground is now.
    pub(crate) fn can_stand(&self, id: UnitId, hex: Hex) -> bool {
        let unit = &self.roster[id].unit;
        let would_bridge = || unit.mobility == Mobility::Engineer && self.map[hex].is_water();
        self.own_costs.of(&self.map, unit).of(hex).is_some() && !would_bridge()
    }

    pub(crate) fn command(&mut self, id: UnitId, task: Task) {
        self.roster[id].assign(task);
    }

    /// Puts a unit on an empty hex, outside any march.
    pub(crate) fn put(&mut self, id: UnitId, to: Hex, step: u32, witness: &mut dyn FnMut(Event)) {
        if self.roster.get(id).is_none() {
            self.roster.add(Unit::marker(&self.map, id, to));
        }
        let piece = &mut self.roster[id];
        piece.forget_route();
        (piece.unit.movement, piece.step.paid) = (0, None);
        self.arrive(id, to, step, witness);
    }

    /// Takes off a unit that has joined `into`. An enemy that does not see this remembers it still,
    /// and one that was attacking it goes after `into`, or to where it stood if that is unseen.
    pub(crate) fn lift(&mut self, id: UnitId, into: UnitId) {
        let chase = if self.sight.sees(into) {
            Task::Attack { target: into }
        } else {
            Task::Move { to: self.map.frame().place(self.roster[id].unit.at) }
        };
        let attack = Task::Attack { target: id };
        let attackers = self.roster.iter_mut().filter(|piece| piece.unit.task == attack);
        attackers.for_each(|piece| piece.assign(chase));
        self.take_off(id);
    }

    /// Shows a unit to the enemy, as one that has fired is shown.
    pub(crate) fn reveal(&mut self, id: UnitId) {
        self.roster[id].revealed_until = self.turn + self.map.rules().numbers.revealed_turns;
    }

    /// Plays one step with no fire.
    pub(crate) fn march(&mut self, step: u32, witness: &mut dyn FnMut(Event)) {
        Turn::march_only(self, step, witness);
    }

    /// Each unit that has just paid for a hex on which an enemy stands, and that enemy.
    pub(crate) fn collisions(&self) -> impl Iterator<Item = (UnitId, UnitId)> {
        self.roster.iter().filter(|piece| piece.step.paid.is_some()).filter_map(|piece| {
            let enemy = self.occupant(piece.heading?)?;
            (enemy.side() != piece.unit.id.side()).then_some((piece.unit.id, enemy))
        })
    }

    /// Goes on to the next turn, unless this one ends the game.
    pub(crate) fn end_turn(&mut self) -> Option<(Option<Side>, Ending)> {
        let ending = self.advance();
        self.look_around();
        ending
    }

    /// The same, but nobody looks around yet.
    pub(super) fn advance(&mut self) -> Option<(Option<Side>, Ending)> {
        let ending = self.check_victory();
        match ending {
            Some((winner, _)) => self.outcome = Some(crate::Outcome::won_by(winner)),
            None => self.turn += 1,
        }
        ending
    }
}
