//! Movement. Every unit chooses and pays against the same snapshot; only then does any unit move.

use super::Turn;
use crate::Ratio;
use crate::tactical::map::HEX;
use crate::tactical::roster::{Piece, Roster};
use crate::tactical::setback::Setback;
use crate::tactical::{Event, Hex, Tactical, Task, Unit, UnitId};

/// What a unit finds on a hex that it wants to enter, from the most welcome to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Clear,
    MovingFriend,
    Enemy,
    StandingFriend,
}

impl Turn<'_> {
    pub(super) fn march(&mut self) {
        let mut marchers = std::mem::take(&mut self.marchers);
        marchers.clear();
        self.game.roster.ids().for_each(|id| self.game.begin_step(id));
        marchers.extend(self.game.roster.ids().filter(|&id| self.game.press_on(id)));
        marchers.retain(|&id| self.game.may_enter(id));
        self.game.settle_rivalries(&mut marchers);
        for &id in &marchers {
            self.enter(id);
        }
        for &id in &marchers {
            self.bridge(id);
        }
        self.marchers = marchers;
        self.leave();
    }

    fn enter(&mut self, id: UnitId) {
        let game = &mut *self.game;
        let piece = &mut game.roster[id];
        let (Some(to), Some(price)) = (piece.heading.take(), piece.step.paid) else { return };
        piece.unit.movement -= price;
        piece.unit.fortification = Ratio::ZERO;
        piece.step.moved = true;
        if matches!(piece.unit.task, Task::Move { .. }) && piece.route.ends_at(to) {
            game.end_move(id, to, Setback::Unreachable);
        }
        game.arrive(id, to, self.step, self.witness);
    }
}

impl Tactical {
    /// Stands a unit on `to`, from where it now sees, and which it may capture.
    pub(crate) fn arrive(
        &mut self,
        id: UnitId,
        to: Hex,
        step: u32,
        witness: &mut dyn FnMut(Event),
    ) {
        self.roster.relocate(id, to);
        let unit = self.roster[id].unit;
        self.sight.open_eyes(&self.map, &unit);

        let at = self.map.frame().place(to);
        witness(Event::Moved { step, unit: id, to: at });
        if self.capture(&unit) {
            witness(Event::Captured { step, unit: id, at });
        }
    }

    /// Takes a unit that marches toward its next hex, and says whether it has paid for that.
    #[inline(always)]
    fn press_on(&mut self, id: UnitId) -> bool {
        let marcher = self.roster.get(id).filter(|piece| piece.step.marching);
        let Some(Piece { unit, route, heading, .. }) = marcher else { return false };
        match heading.map(|hex| self.roster.way(unit, hex)) {
            // As in most steps, there is nothing to choose.
            Some(Way::Clear) => {}
            Some(Way::MovingFriend) if !route.forks() => {}
            _ => self.steer(id),
        }
        self.pay(id)
    }

    /// Chooses the unit's next hex, and deals with whoever stands on it.
    #[inline(never)]
    fn steer(&mut self, id: UnitId) {
        let mut way = self.choose_heading(id);
        if way == Some(Way::StandingFriend) && self.detour(id) {
            way = self.choose_heading(id);
        }
        let Piece { unit, route, heading: Some(heading), .. } = &self.roster[id] else { return };
        let is_destination = || matches!(unit.task, Task::Move { .. }) && route.ends_at(*heading);
        match way {
            Some(Way::Enemy) => {
                self.roster[id].blocker = self.roster.occupant(*heading, unit.domain())
            }
            Some(Way::StandingFriend) if is_destination() => {
                self.end_move(id, unit.at, Setback::Occupied)
            }
            _ => {}
        }
    }

    /// Heads for the most welcome of the route's next hexes, and keeps a heading that is as good.
    fn choose_heading(&mut self, id: UnitId) -> Option<Way> {
        let Piece { unit, route, heading, .. } = &self.roster[id];
        let current = heading.map(|hex| self.roster.way(unit, hex));
        if current.is_some() && !route.forks() {
            return current;
        }
        let best = route.next_hexes().map(|hex| self.roster.way(unit, hex)).min();
        if best != current {
            let equals = route.next_hexes().filter(|&hex| Some(self.roster.way(unit, hex)) == best);
            let heading = self.dice.pick(equals);
            let cost = heading.and_then(|hex| self.own_costs.of(&self.map, unit).of(hex));
            let piece = &mut self.roster[id];
            (piece.heading, piece.cost) = (heading, cost.unwrap_or(0));
        }
        best
    }

    /// Routes the unit round standing friends, if that is not too far.
    fn detour(&mut self, id: UnitId) -> bool {
        let changes = Some(self.roster.changes[id.side()]);
        if self.roster[id].stuck_at == changes {
            return false;
        }
        let mut route = std::mem::take(&mut self.roster[id].route);
        let unit = &self.roster[id].unit;
        let held = |hex| self.roster.way(unit, hex) == Way::StandingFriend;
        let allowance = self.map.rules().numbers.detour.of(HEX);
        let finder = &mut self.pathfinder;
        let costs = self.own_costs.of(&self.map, unit);
        let mut found = route.detour(finder, costs, unit.at, allowance, held);
        if !found && matches!(unit.task, Task::Move { .. }) {
            // A friend on the destination of a move ends the move; it does not bar the way there.
            let held_ends: Vec<Hex> = route.ends().filter(|&hex| held(hex)).collect();
            let blocked = |hex| held(hex) && !held_ends.contains(&hex);
            found =
                !held_ends.is_empty() && route.detour(finder, costs, unit.at, allowance, blocked);
        }
        let piece = &mut self.roster[id];
        piece.route = route;
        if found {
            piece.heading = None;
        } else {
            piece.stuck_at = changes;
        }
        found
    }

    /// Gains a step's movement, and notes and says whether it has paid for the next hex.
    #[inline(always)]
    fn pay(&mut self, id: UnitId) -> bool {
        let &Piece { ref unit, heading: Some(heading), cost, .. } = &self.roster[id] else {
            return false;
        };
        let gain = self.gain_in_a_step(unit);
        // The price is never below the cost, and matters only once that much has been gained.
        let price = if unit.movement + gain < cost { cost } else { self.price(unit, cost) };
        let is_held_up = || self.roster.occupant(heading, unit.domain()).is_some();
        let moved = gain > 0 && (unit.movement < price || !is_held_up());
        let piece = &mut self.roster[id];
        piece.unit.movement += gain;
        (piece.step.moved, piece.step.paid) =
            (moved, (piece.unit.movement >= price).then_some(price));
        piece.step.paid.is_some()
    }

    #[inline(always)]
    pub(in crate::tactical) fn gain_in_a_step(&self, unit: &Unit) -> u64 {
        let rules = self.map.rules();
        rules.speed(unit).of(HEX) / u64::from(rules.numbers.steps_per_turn)
    }

    /// What `unit` pays to step from where it stands onto a hex of this `cost`.
    #[inline(always)]
    pub(in crate::tactical) fn price(&self, unit: &Unit, cost: u64) -> u64 {
        let enemy = unit.id.side().enemy();
        let engaged =
            unit.domain().is_surface() && self.roster.has_surface_unit_around(unit.at, enemy);
        if engaged { self.map.rules().numbers.disengage_cost.of(cost) } else { cost }
    }

    /// Whether the unit has paid for a hex that is empty, or whose occupant is a friend that has
    /// paid for the unit's own.
    fn may_enter(&mut self, id: UnitId) -> bool {
        let piece = &self.roster[id];
        let (Some(heading), Some(_)) = (piece.heading, piece.step.paid) else { return false };
        let free = self.roster.occupant(heading, piece.unit.domain()).is_none_or(|other| {
            let Piece { heading, step, .. } = &self.roster[other];
            other.side() == id.side() && step.paid.is_some() && *heading == Some(piece.unit.at)
        });
        if !free {
            self.roster[id].wait();
        }
        free
    }

    /// Lets the dice choose among units that want the same hex.
    fn settle_rivalries(&mut self, movers: &mut Vec<UnitId>) {
        let wants = |piece: &Piece| (piece.heading, piece.unit.domain().is_surface());
        movers.sort_unstable_by_key(|&id| (wants(&self.roster[id]), id));
        let mut first = 0;
        while let Some(&id) = movers.get(first) {
            let wanted = wants(&self.roster[id]);
            let rivals =
                movers[first..].iter().take_while(|&&id| wants(&self.roster[id]) == wanted);
            let end = first + rivals.count();
            self.dice.shuffle(&mut movers[first..end]);
            movers.drain(first + 1..end).for_each(|loser| self.roster[loser].wait());
            first += 1;
        }
    }
}

impl Roster {
    #[inline]
    fn way(&self, unit: &Unit, hex: Hex) -> Way {
        match self.occupant(hex, unit.domain()) {
            None => Way::Clear,
            Some(other) if other.side() != unit.id.side() => Way::Enemy,
            Some(friend) if self[friend].step.standing => Way::StandingFriend,
            Some(_) => Way::MovingFriend,
        }
    }
}

impl Piece {
    /// A waiting unit saves no more than the next hex costs.
    fn wait(&mut self) {
        self.unit.movement = self.step.paid.unwrap_or(self.unit.movement);
    }
}
