//! Which slots are open to a unit, and where each would take it.

use sandtable_rules::tactical::{Hex, Mobility, Place, Task, UnitId};

use super::analysis::Room;
use super::choice::Surroundings;
use super::reach::{LANES, Reach, Stop};
use super::{Choice, Exposure, Slot};
use crate::Mask;

/// Draws up one unit's menu.
pub(super) struct Offer<'a> {
    pub(super) around: Surroundings<'a>,
    /// The unclaimed hexes that it can get to in this turn.
    pub(super) reach: &'a Reach,
    /// Its objectives, nearest first.
    pub(super) objectives: &'a [usize],
    pub(super) choices: &'a mut Vec<Choice>,
}

impl Offer<'_> {
    /// Lists the choices, in the order of their slots.
    pub(super) fn make(&mut self) {
        self.choices.clear();
        self.add(Slot::Defend, Task::Defend, self.reach.stops()[0]);
        if self.around.analysis.view.units.is_empty() {
            return self.expose(0);
        }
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
        self.go_toward(Slot::Regroup, self.around.analysis.middle, 2);
        self.keep();
        self.expose(0);
    }

    /// Works out the exposure of each hex on which a choice from the `first` on ends, once.
    pub(super) fn expose(&mut self, first: usize) {
        let (mut ends, mut count) = ([self.around.me.unit.at; Mask::SLOTS], 0);
        let mut which = [0; Mask::SLOTS];
        for (which, choice) in which.iter_mut().zip(&self.choices[first..]) {
            ends[count] = choice.end;
            *which = ends.iter().position(|&end| end == choice.end).unwrap_or(count);
            count += usize::from(*which == count);
        }
        let mut exposures = [Exposure::default(); Mask::SLOTS];
        for (ends, exposures) in ends[..count].chunks(LANES).zip(exposures.chunks_mut(LANES)) {
            self.around.expose(ends, exposures);
        }
        for (choice, which) in self.choices[first..].iter_mut().zip(which) {
            choice.expose(exposures[which]);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, slot: Slot, task: Task, (end, travel): Stop) {
        let Surroundings { analysis, me, .. } = self.around;
        let (holds, leaves) = match analysis.cells[end].objective.map(usize::from) {
            Some(exit) if analysis.fronts[exit].is_exit() => {
                (None, (task == Task::Move { to: self.place(end) }).then_some(exit))
            }
            objective => (objective.filter(|_| me.unit.domain().is_surface()), None),
        };
        let exposure = Exposure::default();
        self.choices.push(Choice {
            slot,
            task,
            end,
            travel,
            holds,
            leaves,
            exposure,
            strike: None,
            goal: None,
        });
    }

    /// Offers an attack on the enemy with this position in the analysis.
    fn add_attack(&mut self, slot: Slot, enemy: usize) {
        let target = &self.around.analysis.enemies[enemy].unit;
        let here = self.reach.stops()[0];
        let range = self.around.me.unit.stats.range;
        let stop = if here.0.distance(target.at) <= range {
            here
        } else {
            self.reach.nearest(target.at, range)
        };
        self.add(slot, Task::Attack { target: target.id }, stop);
        if let Some(choice) = self.choices.last_mut() {
            choice.strike = self.around.strike(enemy, stop.0, stop.1);
        }
    }

    fn enemy(&self, id: UnitId) -> Option<usize> {
        self.around.analysis.enemies.binary_search_by_key(&id, |enemy| enemy.unit.id).ok()
    }

    pub(super) fn place(&self, hex: Hex) -> Place {
        self.around.analysis.view.map.frame().place(hex)
    }

    #[inline]
    pub(super) fn add_move(&mut self, slot: Slot, to: Hex, end: Stop) {
        self.add(slot, Task::Move { to: self.place(to) }, end);
    }

    /// Offers a move to `to`, if it is more than `near` hexes away and the unit can get nearer.
    fn go_toward(&mut self, slot: Slot, to: Hex, near: u32) {
        let at = self.around.me.unit.at;
        if at.distance(to) > near {
            let end = self.reach.nearest(to, 0);
            let stuck = end.0 == at
                && !self.around.analysis.view.map[to].admits(self.around.me.unit.domain());
            if !stuck {
                self.add_move(slot, to, end);
            }
        }
    }

    fn steps(&mut self) {
        let Surroundings { analysis, me, .. } = self.around;
        for (direction, hex) in me.unit.at.neighbors().into_iter().enumerate() {
            let open = analysis.view.map.entry_cost(hex, me.unit.mobility).is_some()
                && matches!(analysis.room(hex, me.unit.domain()), Room::Free | Room::Undecided);
            if open {
                let reached =
                    self.reach.stops().iter().take(7).find(|&&(reached, _)| reached == hex);
                self.add_move(Slot::Step(direction), hex, *reached.unwrap_or(&(hex, 1.0)));
            }
        }
    }

    fn marches(&mut self) {
        for (direction, end) in self.reach.farthest().enumerate() {
            if let Some(end) = end {
                self.add_move(Slot::March(direction), end.0, end);
            }
        }
    }

    /// Offers the enemies in sight that the unit could fire on within two turns.
    fn attacks(&mut self) {
        let Surroundings { analysis, me, .. } = self.around;
        let rules = analysis.view.map.rules();
        let mut slots = (0..Slot::ATTACKS).map(Slot::Attack);
        for (&index, enemy) in self.around.enemies.iter().zip(self.around.enemies()) {
            let may_attack = enemy.in_sight()
                && rules.matchup(me.unit.kind, enemy.unit.kind).attack.is_some()
                && me.turns_to_fire_on(enemy.unit.at) <= 2.0;
            if may_attack && let Some(slot) = slots.next() {
                self.add_attack(slot, index);
            }
        }
    }

    fn objectives(&mut self) {
        for (nth, &objective) in self.objectives.iter().enumerate() {
            self.add_objective(Slot::Objective(nth), objective);
        }
    }

    pub(super) fn add_objective(&mut self, slot: Slot, objective: usize) {
        let Surroundings { analysis, me, .. } = self.around;
        let to = analysis.fronts[objective].at;
        let journeys = analysis.view.map.journeys(objective, me.unit.mobility);
        let end = self.reach.least(|hex| journeys[hex].rank());
        let taken =
            me.unit.at.distance(to) == 1 && analysis.room(to, me.unit.domain()) == Room::Claimed;
        let stuck = end.0 == me.unit.at && journeys[end.0].gap() > 0;
        // A unit that stands on its exit still needs a move to leave by it.
        let is_there = me.unit.at == to && !analysis.fronts[objective].is_exit();
        if !is_there && !taken && !stuck {
            self.add_move(slot, to, end);
            self.aim_last_at(objective);
        }
    }

    pub(super) fn aim_last_at(&mut self, objective: usize) {
        self.choices.last_mut().into_iter().for_each(|choice| choice.goal = Some(objective));
    }

    fn resupply(&mut self) {
        let Surroundings { analysis, me, .. } = self.around;
        if !analysis.is_supplied(me.unit.at) {
            let depots = analysis.depots.iter().map(|&depot| analysis.friends[depot].post);
            if let Some(depot) = depots.min_by_key(|depot| depot.distance(me.unit.at)) {
                self.go_toward(Slot::Resupply, depot, 1);
            }
        }
    }

    fn cover(&mut self) {
        let Surroundings { analysis, me, .. } = self.around;
        let cover = |hex| analysis.view.map[hex].cover_for(me.unit.domain()).to_f32();
        let end = self.reach.least(|hex| !cover(hex).to_bits());
        if end.0.distance(me.unit.at) > 1 {
            self.add_move(Slot::Cover, end.0, end);
        }
    }

    /// Offers the water and the bridge whose banks the engineer can reach soonest.
    fn engineering(&mut self) {
        let Surroundings { analysis, me, .. } = self.around;
        let map = &analysis.view.map;
        let reach = self.reach.stops();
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
        let Surroundings { analysis, me, .. } = self.around;
        let at = me.unit.at;
        let worth_a_look = |hex: &Hex| hex.distance(at) > me.unit.stats.range.max(2);
        let known =
            self.around.enemies().filter(|enemy| enemy.certainty > 0.3).map(|enemy| enemy.unit.at);
        let tour = analysis.fronts.is_empty().then(|| {
            let frame = analysis.view.map.frame();
            let (columns, rows) = frame.size();
            let turns_a_leg = (columns.max(rows) as u32 / 4).max(2);
            let stops = [(2, 2), (1, 1), (3, 1), (2, 2), (3, 3), (1, 3)];
            let (across, down) =
                stops[((analysis.view.turn - 1) / turns_a_leg) as usize % stops.len()];
            frame.nearest_hex(Place(columns * across / 4, rows * down / 4))
        });
        if let Some(to) = known.filter(worth_a_look).chain(tour).next() {
            self.go_toward(Slot::Seek, to, 1);
        }
    }

    fn keep(&mut self) {
        let Surroundings { analysis, me, .. } = self.around;
        let task = me.unit.task;
        if self.choices.iter().any(|choice| choice.task == task) {
            return;
        }
        let frame = analysis.view.map.frame();
        let others = self.choices.len();
        match task {
            Task::Move { to } => {
                self.add(Slot::Keep, task, self.reach.nearest(frame.nearest_hex(to), 0))
            }
            Task::Demolish { at } => {
                let bank = self.reach.least(|hex| hex.distance(frame.nearest_hex(at)).abs_diff(1));
                self.add(Slot::Keep, task, bank);
            }
            Task::Attack { target } => {
                self.enemy(target).into_iter().for_each(|enemy| self.add_attack(Slot::Keep, enemy))
            }
            _ => {}
        }
        let added = self.choices.len() - others;
        self.choices.rotate_right(added);
    }
}
