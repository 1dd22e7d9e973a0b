//! Which slots are open to a unit, and where each would take it.

use std::cmp::Reverse;

use sandtable_rules::tactical::{Hex, Mobility, Place, Task, UnitId};

use super::choice::Surroundings;
use super::survey::Room;
use super::{Choice, Slot};

/// Draws up one unit's menu.
pub(super) struct Offer<'a> {
    pub(super) around: Surroundings<'a>,
    /// The unclaimed hexes that it can get to in this turn, its own first, each with the share of
    /// the turn that this takes.
    pub(super) reach: &'a [(Hex, f32)],
    /// Its objectives, nearest first.
    pub(super) objectives: &'a [usize],
    pub(super) choices: &'a mut Vec<Choice>,
}

impl Offer<'_> {
    /// Lists the choices, in the order of their slots.
    pub(super) fn make(mut self) {
        self.choices.clear();
        self.add(Slot::Defend, Task::Defend, self.reach[0]);
        self.steps();
        self.marches();
        self.attacks();
        self.objectives();
        self.resupply();
        self.cover();
        if self.around.me.unit.mobility == Mobility::Engineer {
            self.engineering();
        }
        self.seek();
        self.go_toward(Slot::Regroup, self.around.survey.middle, 2);
        self.keep();
    }

    fn add(&mut self, slot: Slot, task: Task, (end, travel): (Hex, f32)) {
        let Surroundings { survey, me, .. } = self.around;
        let known = self.choices.iter().find(|choice| choice.end == end);
        let exposure = known.map_or_else(|| self.around.exposure(end), |choice| choice.exposure);
        let holds = survey.cells[end].objective.filter(|_| me.unit.domain().is_surface());
        let strike = match task {
            Task::Attack { target } => {
                self.enemy(target).and_then(|i| self.around.strike(i, end, travel))
            }
            _ => None,
        };
        self.choices.push(Choice {
            slot,
            task,
            end,
            travel,
            holds: holds.map(usize::from),
            exposure,
            strike,
        });
    }

    fn enemy(&self, id: UnitId) -> Option<usize> {
        self.around.survey.enemies.binary_search_by_key(&id, |enemy| enemy.unit.id).ok()
    }

    fn place(&self, hex: Hex) -> Place {
        self.around.survey.view.map.frame().place(hex)
    }

    fn add_move(&mut self, slot: Slot, to: Hex, end: (Hex, f32)) {
        self.add(slot, Task::Move { to: self.place(to) }, end);
    }

    /// The hex in reach with the least `key`; of equals, the soonest reached.
    fn least<K: Ord>(&self, key: impl Fn(Hex) -> K) -> (Hex, f32) {
        let least = self.reach.iter().min_by_key(|&&(hex, travel)| (key(hex), travel.to_bits()));
        *least.unwrap_or(&self.reach[0])
    }

    /// Offers a move to `to`, if it is more than `near` hexes away and the unit can get nearer.
    fn go_toward(&mut self, slot: Slot, to: Hex, near: u32) {
        let at = self.around.me.unit.at;
        if at.distance(to) > near {
            let end = self.least(|hex| hex.distance(to));
            let stuck = end.0 == at
                && !self.around.survey.view.map[to].admits(self.around.me.unit.domain());
            if !stuck {
                self.add_move(slot, to, end);
            }
        }
    }

    fn steps(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        for (direction, hex) in me.unit.at.neighbors().into_iter().enumerate() {
            let open = survey.view.map.entry_cost(hex, me.unit.mobility).is_some()
                && matches!(survey.room(hex, me.unit.domain()), Room::Free | Room::Undecided);
            if open {
                let reached = self.reach.iter().take(7).find(|&&(reached, _)| reached == hex);
                self.add_move(Slot::Step(direction), hex, *reached.unwrap_or(&(hex, 1.0)));
            }
        }
    }

    /// Offers the hex that lies farthest within 30° of each direction, beyond the neighbours.
    fn marches(&mut self) {
        let at = self.around.me.unit.at;
        let mut farthest: [Option<(i32, (Hex, f32))>; 6] = [None; 6];
        for &end in self.reach {
            let distance = at.distance(end.0) as i32;
            for (best, bearing) in farthest.iter_mut().zip(at.bearings(end.0)) {
                let ahead = distance > 1 && 2 * bearing >= 3 * distance;
                if ahead
                    && best.is_none_or(|(known, (_, travel))| (bearing, travel) > (known, end.1))
                {
                    *best = Some((bearing, end));
                }
            }
        }
        for (direction, best) in farthest.into_iter().enumerate() {
            if let Some((_, end)) = best {
                self.add_move(Slot::March(direction), end.0, end);
            }
        }
    }

    /// Offers the enemies in sight that the unit could fire on within two turns.
    fn attacks(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        let rules = survey.view.map.rules();
        let mut slots = (0..Slot::ATTACKS).map(Slot::Attack);
        for enemy in self.around.enemies() {
            let may_attack = enemy.in_sight()
                && rules.matchup(me.unit.kind, enemy.unit.kind).attack.is_some()
                && me.turns_to_fire_on(enemy.unit.at) <= 2.0;
            if may_attack && let Some(slot) = slots.next() {
                self.add(
                    slot,
                    Task::Attack { target: enemy.unit.id },
                    self.firing_position(enemy.unit.at),
                );
            }
        }
    }

    fn firing_position(&self, target: Hex) -> (Hex, f32) {
        let range = self.around.me.unit.stats.range;
        if self.reach[0].0.distance(target) <= range {
            return self.reach[0];
        }
        self.least(|hex| hex.distance(target).max(range))
    }

    fn objectives(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        for (nth, &objective) in self.objectives.iter().enumerate() {
            let to = survey.fronts[objective].at;
            let journeys = survey.view.map.journeys(objective, me.unit.mobility);
            let end = self.least(|hex| (journeys[hex].gap(), journeys[hex].length().to_bits()));
            let taken =
                me.unit.at.distance(to) == 1 && survey.room(to, me.unit.domain()) == Room::Claimed;
            let stuck = end.0 == me.unit.at && journeys[end.0].gap() > 0;
            if me.unit.at != to && !taken && !stuck {
                self.add_move(Slot::Objective(nth), to, end);
            }
        }
    }

    fn resupply(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        if !survey.is_supplied(me.unit.at) {
            let depots =
                survey.friends.iter().filter(|friend| friend.supplier).map(|depot| depot.post);
            if let Some(depot) = depots.min_by_key(|depot| depot.distance(me.unit.at)) {
                self.go_toward(Slot::Resupply, depot, 1);
            }
        }
    }

    fn cover(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        let end = self.least(|hex| Reverse(survey.view.map[hex].cover_for(me.unit.domain())));
        if end.0.distance(me.unit.at) > 1 {
            self.add_move(Slot::Cover, end.0, end);
        }
    }

    /// Offers the water and the bridge whose banks the engineer can reach soonest.
    fn engineering(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        let (map, reach) = (&survey.view.map, self.reach);
        let soonest = |wanted: &dyn Fn(Hex) -> bool| {
            let sites = reach.iter().flat_map(|&bank| bank.0.neighbors().map(|site| (site, bank)));
            let sites = sites.filter(|&(site, _)| {
                map.entry_cost(site, me.unit.mobility).is_some() && wanted(site)
            });
            sites.min_by_key(|(_, bank)| bank.1.to_bits())
        };
        if let Some((water, bank)) = soonest(&|hex| map[hex].is_water()) {
            self.add_move(Slot::Bridge, water, bank);
        }
        if let Some((bridge, bank)) = soonest(&|hex| map[hex].bridge) {
            self.add(Slot::Demolish, Task::Demolish { at: self.place(bridge) }, bank);
        }
    }

    /// Offers the way to the nearest enemy that is out of reach. With none known and no objective
    /// to find one at, it offers a tour of the map instead.
    fn seek(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        let at = me.unit.at;
        let worth_a_look = |hex: &Hex| hex.distance(at) > me.unit.stats.range.max(2);
        let known =
            self.around.enemies().filter(|enemy| enemy.certainty > 0.3).map(|enemy| enemy.unit.at);
        let tour = survey.fronts.is_empty().then(|| {
            let frame = survey.view.map.frame();
            let (columns, rows) = frame.size();
            let turns_a_leg = (columns.max(rows) as u32 / 4).max(2);
            let stops = [(2, 2), (1, 1), (3, 1), (2, 2), (3, 3), (1, 3)];
            let (across, down) =
                stops[((survey.view.turn - 1) / turns_a_leg) as usize % stops.len()];
            frame.nearest_hex(Place(columns * across / 4, rows * down / 4))
        });
        if let Some(to) = known.filter(worth_a_look).chain(tour).next() {
            self.go_toward(Slot::Seek, to, 1);
        }
    }

    fn keep(&mut self) {
        let Surroundings { survey, me, .. } = self.around;
        let task = me.unit.task;
        if self.choices.iter().any(|choice| choice.task == task) {
            return;
        }
        let frame = survey.view.map.frame();
        let end = match task {
            Task::Move { to } => frame.hex(to).map(|to| self.least(|hex| hex.distance(to))),
            Task::Demolish { at } => {
                frame.hex(at).map(|at| self.least(|hex| hex.distance(at).abs_diff(1)))
            }
            Task::Attack { target } => {
                self.enemy(target).map(|i| self.firing_position(survey.enemies[i].unit.at))
            }
            _ => None,
        };
        if let Some(end) = end {
            self.add(Slot::Keep, task, end);
            self.choices.rotate_right(1);
        }
    }
}
