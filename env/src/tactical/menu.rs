//! One side's decisions in one turn.

use std::sync::OnceLock;

use sandtable_rules::tactical::{Domain, Order, Pathfinder, Tactical, Task, Unit, View};

use super::analysis::Room;
use super::choice::Surroundings;
use super::offer::Offer;
use super::plans::{Groundwork, Plans};
use super::reach::Reach;
use super::{Analysis, Choice, Fighter, Slot, features};
use crate::{Mask, Menu, Observation, WideMask};

/// How many units a decision takes into account, which bounds its cost.
const NEAR_ENEMIES: usize = 10;
const NEAR_FRIENDS: usize = 6;

/// The tactical game's [`Menu`].
#[derive(Clone, Debug)]
pub struct TacticalMenu {
    analysis: Analysis,
    /// How many friends have been decided.
    decided: usize,
    /// One for each of those that is on the map.
    orders: Vec<Order>,
    choices: Vec<Choice>,
    mask: WideMask,
    is_wide: bool,
    near_enemies: Vec<usize>,
    near_friends: Vec<usize>,
    objectives: Vec<usize>,
    reach: Reach,
    /// Memory for sorting.
    keys: Vec<u64>,
    /// The features that stay the same all turn, once they have been asked for.
    pub(super) outlook: OnceLock<features::Outlook>,
    groundwork: OnceLock<Groundwork>,
    /// Those of the present decision.
    plans: OnceLock<Plans>,
    pathfinder: Pathfinder,
}

impl TacticalMenu {
    fn new(view: View, is_wide: bool) -> TacticalMenu {
        let mut menu = TacticalMenu {
            pathfinder: Pathfinder::new(view.map.frame()),
            decided: 0,
            orders: Vec::with_capacity(view.units.len()),
            analysis: Analysis::new(view),
            choices: Vec::with_capacity(Mask::SLOTS),
            mask: WideMask::default(),
            is_wide,
            near_enemies: Vec::with_capacity(2 * NEAR_ENEMIES),
            near_friends: Vec::with_capacity(2 * NEAR_FRIENDS),
            objectives: Vec::with_capacity(2 * Slot::OBJECTIVES),
            reach: Reach::new(),
            keys: Vec::with_capacity(Mask::SLOTS),
            outlook: OnceLock::new(),
            groundwork: OnceLock::new(),
            plans: OnceLock::new(),
        };
        menu.next_decision();
        menu
    }

    /// The side's analysis of the game.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The unit whose decision it is. There is none once the menu [is done](Menu::is_done).
    pub fn unit(&self) -> &Fighter {
        &self.analysis.friends[self.decided]
    }

    /// The open slots, from the lowest, without the extras.
    pub fn choices(&self) -> &[Choice] {
        &self.choices[..self.mask().len()]
    }

    pub(super) fn all_choices(&self) -> &[Choice] {
        &self.choices
    }

    pub(super) fn plans(&self) -> &Plans {
        self.plans.get_or_init(|| {
            let groundwork = self.groundwork.get_or_init(|| Groundwork::of(&self.analysis));
            Plans::of(self.surroundings(), groundwork, &self.objectives)
        })
    }

    fn choice(&self, slot: usize) -> &Choice {
        &self.choices[self.mask.row_of(slot)]
    }

    /// The objective of each [`Slot::Objective`]: the unit's errand, the main effort, its nearest
    /// exit and the nearest others, all from the nearest.
    pub fn objectives(&self) -> &[usize] {
        &self.objectives
    }

    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings {
            analysis: &self.analysis,
            me: self.unit(),
            enemies: &self.near_enemies,
            friends: &self.near_friends,
        }
    }

    /// Whether the side has nobody on the map, and so one decision that gives no order.
    fn is_waiting(&self) -> bool {
        self.analysis.view.units.is_empty()
    }

    fn name(&self, unit: &Unit) -> String {
        let map = &self.analysis.view.map;
        format!("{} {} at {}", map.rules()[unit.kind].name, unit.id, map.frame().place(unit.at))
    }

    fn next_decision(&mut self) {
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        self.plans.take();
        if self.decided < self.analysis.friends.len() {
            self.analysis.count_undecided(self.decided, -1.0);
            self.look_around();
            self.analysis.size_up(&self.near_enemies, &self.near_friends);
            self.find_reach();
            let (reach, objectives) = (&self.reach, &self.objectives);
            let mut offer =
                Offer { around: self.surroundings(), reach, objectives, choices: &mut choices };
            offer.make();
            if self.is_wide && !self.is_waiting() {
                offer.widen(self.plans());
            }
        }
        self.mask = choices.iter().map(|choice| choice.slot.number()).collect();
        self.choices = choices;
    }

    fn look_around(&mut self) {
        let analysis = &self.analysis;
        let own = self.decided;
        let me = &analysis.friends[own];
        let distance = |other: &Fighter| other.post.distance(me.unit.at);
        let enemies = analysis.enemies.iter().map(distance).enumerate();
        keep_least(&mut self.near_enemies, NEAR_ENEMIES, enemies, &mut self.keys);
        let friends = analysis.friends.iter().map(distance).enumerate().filter(|&(i, _)| i != own);
        keep_least(&mut self.near_friends, NEAR_FRIENDS, friends, &mut self.keys);

        let turns = |objective| analysis.turns_to(objective, me, me.unit.at).to_bits();
        let exits =
            (0..analysis.fronts.len()).filter(|&objective| analysis.fronts[objective].is_exit());
        let way = |exit| analysis.view.map.journeys(exit, me.unit.mobility)[me.unit.at].rank();
        let exit = exits.min_by_key(|&exit| way(exit));
        let special =
            |objective| [me.errand, analysis.main_effort, exit].contains(&Some(objective));
        let objectives =
            (0..analysis.fronts.len()).map(|i| (i, if special(i) { 0 } else { turns(i) }));
        keep_least(&mut self.objectives, Slot::OBJECTIVES, objectives, &mut self.keys);
        let mut chosen = [0; Slot::OBJECTIVES];
        chosen[..self.objectives.len()].copy_from_slice(&self.objectives);
        let by_turns = chosen.into_iter().take(self.objectives.len()).map(turns).enumerate();
        keep_least(&mut self.objectives, Slot::OBJECTIVES, by_turns, &mut self.keys);
        self.objectives.iter_mut().for_each(|nth| *nth = chosen[*nth]);
    }

    fn find_reach(&mut self) {
        // A hex that the unit misses by a step or two is as good as reached.
        const LEEWAY: f32 = 1.1;
        let analysis = &self.analysis;
        let Fighter { unit, speed, .. } = &analysis.friends[self.decided];
        let map = &analysis.view.map;
        let domain = unit.domain();
        let engaged = domain.is_surface()
            && unit
                .at
                .neighbors()
                .into_iter()
                .any(|hex| analysis.room(hex, Domain::Land) == Room::Enemy);
        let toll = if engaged { map.rules().disengage_cost().to_f32() - 1.0 } else { 0.0 };
        let head_start = unit.movement_saved().min(*speed) - toll;
        let budget = (speed * LEEWAY + head_start).clamp(0.0, MAX_REACH);
        let barred = |hex| analysis.room(hex, domain) == Room::Enemy;
        let hexes = self.pathfinder.reach(map, unit.at, unit.mobility, budget, barred);
        let unclaimed =
            hexes.skip(1).filter(|&(hex, _)| analysis.room(hex, domain) != Room::Claimed);
        self.reach.fill(
            unit.at,
            unclaimed.map(|(hex, cost)| (hex, ((cost - head_start) / speed).clamp(0.05, 1.0))),
        );
    }
}

/// The farthest that a menu looks for a hex to end the turn on, in open hexes.
const MAX_REACH: f32 = 9.0;

/// Fills `least` with the indexes of the `count` least keys, from the least.
#[inline]
fn keep_least(
    least: &mut Vec<usize>,
    count: usize,
    keyed: impl Iterator<Item = (usize, u32)>,
    keys: &mut Vec<u64>,
) {
    keys.clear();
    keys.extend(keyed.map(|(index, key)| u64::from(key) << 32 | index as u64));
    if keys.len() > 2 * count {
        keys.select_nth_unstable(count);
        keys.truncate(count);
    }
    // Counting the keys below each takes no branch, and so beats sorting so few.
    least.resize(keys.len(), 0);
    for &key in keys.iter() {
        least[keys.iter().filter(|&&other| other < key).count()] = key as u32 as usize;
    }
    least.truncate(count);
}

impl Menu<Tactical> for TacticalMenu {
    fn open(view: View) -> TacticalMenu {
        TacticalMenu::new(view, false)
    }

    fn open_wide(view: View) -> TacticalMenu {
        TacticalMenu::new(view, true)
    }

    fn mask(&self) -> Mask {
        self.mask.split()[0]
    }

    fn wide_mask(&self) -> WideMask {
        self.mask
    }

    /// A unit with no order keeps its task. A person may move to any hex, and the move that ends the turn
    /// nearest to it stands for that.
    fn slots_like(&self, orders: &[Order]) -> WideMask {
        let unit = &self.unit().unit;
        let task = orders.iter().rfind(|it| it.unit == unit.id).map_or(unit.task, |it| it.task);
        let hex = |place| self.analysis.view.map.frame().hex(place);
        let gap = |choice: &Choice| match (choice.task, task) {
            _ if choice.task == task => Some(None),
            (Task::Move { to: offered }, Task::Move { to }) => {
                Some(Some([choice.end, hex(offered)?].map(|it| hex(to).map(|to| it.distance(to)))))
            }
            _ => None,
        };
        let least = self.choices.iter().filter_map(gap).min();
        let nearest = self.choices.iter().filter(|choice| least.is_some() && gap(choice) == least);
        nearest.map(|choice| choice.slot.number()).collect()
    }

    fn hints(&self) -> WideMask {
        let hinted = self.choices.iter().filter(|it| self.plans().is_hinted(&self.analysis, it));
        hinted.map(|choice| choice.slot.number()).collect()
    }

    /// A new move has an aim if it is to take an objective or to leave the map.
    fn is_aimless(&self, slot: usize) -> bool {
        let Choice { task, goal, holds, leaves, .. } = *self.choice(slot);
        let is_to_take = |objective: usize| !self.analysis.fronts[objective].ours;
        let has_aim = [goal, holds, leaves].into_iter().flatten().any(is_to_take);
        matches!(task, Task::Move { .. }) && task != self.unit().unit.task && !has_aim
    }

    fn boldness(&self, slot: usize) -> f32 {
        self.choice(slot).boldness()
    }

    fn observe(&self, observation: &mut Observation) {
        observation.begin_wide(0, self.mask);
        features::describe(self, observation);
    }

    fn choose(&mut self, slot: usize) {
        assert!(self.mask.contains(slot), "slot {slot} is masked");
        let choice = *self.choice(slot);
        self.orders.extend(self.order(slot));
        self.analysis.commit(self.decided, &choice);
        self.decided += 1;
        self.next_decision();
    }

    fn orders(&self) -> &[Order] {
        &self.orders
    }

    fn order(&self, slot: usize) -> Option<Order> {
        let task = self.choice(slot).task;
        (!self.is_waiting()).then(|| Order { unit: self.unit().unit.id, task })
    }

    fn subject(&self) -> String {
        self.name(&self.unit().unit)
    }

    fn label(&self, slot: usize) -> String {
        let choice = self.choice(slot);
        match choice.task {
            _ if self.is_waiting() => "wait to arrive".into(),
            Task::Move { to } if choice.leaves.is_some() => format!("leave by the exit at {to}"),
            Task::Move { to } => format!("move to {to}"),
            Task::Demolish { at } => format!("demolish the bridge at {at}"),
            Task::Attack { target } => {
                let contact =
                    self.analysis.view.contacts.iter().find(|contact| contact.unit.id == target);
                format!(
                    "attack {}",
                    contact.map_or(target.to_string(), |contact| self.name(&contact.unit))
                )
            }
            _ => "defend".into(),
        }
    }
}
