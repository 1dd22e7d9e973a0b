//! What one army can be told to do today, and what would come of it.

use sandtable_rules::campaign::{Order, Part, View};
use sandtable_rules::tactical::{self, Hex, Task};

use super::{Analysis, Friend};
use crate::plan::Prize;

const OBJECTIVES: usize = 6;
const FOES: usize = 6;
const FRIENDS: usize = 4;

#[rustfmt::skip]
pub(super) const SLOT_NAMES: &[&str] = &[
    "defend",
    "step_0", "step_1", "step_2", "step_3", "step_4", "step_5",
    "objective_0", "objective_1", "objective_2", "objective_3", "objective_4", "objective_5",
    "attack_0", "attack_1", "attack_2", "attack_3", "attack_4", "attack_5",
    "join_0", "join_1", "join_2", "join_3",
    "detach", "land", "demolish", "cover", "withdraw",
];
const FIRST_STEP: usize = 1;
const FIRST_OBJECTIVE: usize = FIRST_STEP + 6;
const FIRST_FOE: usize = FIRST_OBJECTIVE + OBJECTIVES;
const FIRST_FRIEND: usize = FIRST_FOE + FOES;
const DETACH: usize = FIRST_FRIEND + FRIENDS;

/// What a march is for. A number is a place in the [`Analysis`]'s list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// To stay and defend.
    Defend,
    /// To enter a neighbouring hex.
    Step,
    /// To get to this objective, or as near as it can.
    Objective(usize),
    /// To attack this foe, or to look for it if it is out of sight.
    Attack(usize),
    /// To come next to this friend.
    Approach(usize),
    /// To merge into this friend now.
    Merge(usize),
    /// To send its fast elements toward the nearest objective to take.
    Detach,
    /// To land its troops on the way to that objective.
    Land,
    /// To demolish the nearest bridge.
    Demolish,
    /// To take the best ground in a day's reach.
    Cover,
    /// To get as far from the enemy as a day allows.
    Withdraw,
    /// To go round a foe that blocks the way to an objective. Only a wide menu has this and the rest.
    Round,
    /// To take its troops to the beach where they should land.
    Sail,
    /// To go to where it meets this fleet or army.
    Meet(usize),
    /// To board this fleet, or take this army aboard, and sail.
    Board(usize),
    /// To bridge a river for a friend that it holds up.
    Span,
}

/// An open slot for an army, and a forecast that supposes that the enemy stays where it was seen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct March {
    /// The slot.
    pub slot: usize,
    /// What it is for.
    pub aim: Aim,
    /// The order that it gives.
    pub order: Order,
    /// Where it leads.
    pub goal: Hex,
    /// The days to there, or to as near as the army can get.
    pub days: f32,
    /// The hexes by which the army falls short of it.
    pub gap: u32,
    /// About where the army would be tonight.
    pub tonight: Hex,
    /// The DB of that hex.
    pub defense_bonus: f32,
    /// The objective at the goal.
    pub site: Option<usize>,
    /// The foe at the goal.
    pub foe: Option<usize>,
    /// The TS of the friends that would be near enough to the goal to join a battle there.
    pub support: f32,
    /// The same for the foes, but for the one at the goal.
    pub enemy_support: f32,
    /// The TS of the friends that have been sent to the same goal, or have yet to leave it.
    pub company: f32,
    /// The fewest days in which a friend that is not yet decided could be there.
    pub rival_days: Option<f32>,
    /// A second order that goes with the first.
    pub(super) then: Option<Order>,
    /// What it would win, if it is an extra slot.
    pub(super) prize: Prize,
}

/// Lists one army's marches.
pub(super) struct Offer<'a> {
    pub(super) view: &'a View,
    pub(super) analysis: &'a Analysis,
    /// The side's orders so far today.
    pub(super) orders: &'a [Order],
    pub(super) me: &'a Friend,
    /// The hexes that it can get to today.
    reach: Vec<Hex>,
    pub(super) marches: Vec<March>,
}

impl<'a> Offer<'a> {
    /// An empty one, for the friend with this place in the analysis.
    pub(super) fn new(
        view: &'a View,
        analysis: &'a Analysis,
        orders: &'a [Order],
        friend: usize,
    ) -> Self {
        let me = &analysis.friends[friend];
        let reach = view
            .board
            .map
            .frame()
            .hexes()
            .filter(|&hex| me.days[hex].is_some_and(|days| days <= 1.001));
        Offer { view, analysis, orders, me, reach: reach.collect(), marches: Vec::new() }
    }

    /// The usual marches, from the lowest slot.
    pub(super) fn usual(mut self) -> Vec<March> {
        self.add(0, Aim::Defend, self.task(Task::Defend), self.me.at);
        self.steps();
        self.objectives();
        self.attacks();
        self.joins();
        self.detachments();
        self.ground();
        self.marches
    }

    fn steps(&mut self) {
        for (direction, hex) in self.me.at.neighbors().into_iter().enumerate() {
            if self.me.days[hex].is_some() && !self.view.is_occupied(hex) {
                self.add_move(FIRST_STEP + direction, Aim::Step, hex);
            }
        }
    }

    fn objectives(&mut self) {
        for (nth, (site, at)) in
            self.nearest(self.analysis.sites.iter().map(|site| site.at), OBJECTIVES)
        {
            self.add_move(FIRST_OBJECTIVE + nth, Aim::Objective(site), at);
        }
    }

    fn attacks(&mut self) {
        for (nth, (index, at)) in self.nearest(self.analysis.foes.iter().map(|foe| foe.at), FOES) {
            let foe = &self.analysis.foes[index];
            let slot = FIRST_FOE + nth;
            match self.me.days[at].filter(|_| self.view.could_fight(self.me.id, at)) {
                Some(_) if foe.freshness == 1.0 => {
                    self.add(
                        slot,
                        Aim::Attack(index),
                        self.task(Task::Attack { target: foe.id }),
                        at,
                    );
                }
                Some(_) => self.add_move(slot, Aim::Attack(index), at),
                None => {}
            }
        }
    }

    fn joins(&mut self) {
        for (nth, (index, at)) in
            self.nearest(self.analysis.friends.iter().map(|friend| friend.at), FRIENDS)
        {
            let friend = &self.analysis.friends[index];
            let slot = FIRST_FRIEND + nth;
            let merge = Order::Merge { unit: self.me.id, into: friend.id };
            if at.distance(self.me.at) == 1 && self.view.check(self.orders, merge).is_ok() {
                self.add(slot, Aim::Merge(index), merge, at);
            } else if friend.tonight().distance(self.me.at) > 1 {
                self.add_move(slot, Aim::Approach(index), friend.tonight());
            }
        }
    }

    fn detachments(&mut self) {
        let wanted = self.analysis.sites.iter().filter(|site| !site.ours);
        let remoteness = |hex: Hex| wanted.clone().map(|site| site.at.distance(hex)).min();
        let frame = self.view.board.map.frame();
        let is_fleet = self.me.is_fleet();
        let (slot, aim, part) = if is_fleet {
            (DETACH + 1, Aim::Land, Part::Ships)
        } else {
            (DETACH, Aim::Detach, Part::Fast)
        };
        let has_part = || {
            self.view
                .camp
                .army(self.me.id)
                .and_then(|army| army.split(part, &self.view.rules))
                .is_some()
        };
        if self.view.camp.free.is_empty() || !has_part() {
            return;
        }
        let mut hexes = self.me.at.neighbors();
        hexes.sort_by_key(|&hex| remoteness(hex));
        let order = |hex| Order::Detach { unit: self.me.id, part, to: frame.place(hex) };
        if let Some(hex) =
            hexes.into_iter().find(|&hex| self.view.check(self.orders, order(hex)).is_ok())
        {
            self.add(slot, aim, order(hex), hex);
        }
    }

    fn ground(&mut self) {
        let map = &self.view.board.map;
        let me = self.me;
        let free = || self.reach.iter().copied().filter(|&hex| !self.view.is_occupied(hex));
        let bridge = free()
            .filter(|&hex| me.pace.engineers && map[hex].bridge)
            .min_by_key(|hex| hex.distance(me.at));
        let cover = |hex: Hex| self.view.rules.ground(map, hex).defense_bonus;
        let better = free()
            .filter(|&hex| cover(hex) > cover(me.at))
            .max_by_key(|&hex| (cover(hex), u32::MAX - hex.distance(me.at)));
        let safety = |hex: Hex| {
            self.analysis
                .foes
                .iter()
                .filter(|foe| foe.freshness == 1.0)
                .map(|foe| foe.at.distance(hex))
                .min()
        };
        let safer = free()
            .filter(|&hex| safety(hex) > safety(me.at))
            .max_by_key(|&hex| (safety(hex), cover(hex)));

        if let Some(hex) = bridge {
            self.add(
                DETACH + 2,
                Aim::Demolish,
                self.task(Task::Demolish { at: map.frame().place(hex) }),
                hex,
            );
        }
        better.into_iter().for_each(|hex| self.add_move(DETACH + 3, Aim::Cover, hex));
        safer.into_iter().for_each(|hex| self.add_move(DETACH + 4, Aim::Withdraw, hex));
    }

    /// The places in their list of the `count` nearest of `hexes` but for the army's own, by rank.
    fn nearest<I: Iterator<Item = Hex>>(
        &self,
        hexes: I,
        count: usize,
    ) -> impl Iterator<Item = (usize, (usize, Hex))> + use<I> {
        let mut others = Vec::from_iter(hexes.enumerate().filter(|&(_, hex)| hex != self.me.at));
        let remoteness =
            |hex: Hex| self.me.days[hex].unwrap_or(1e4 + hex.distance(self.me.at) as f32);
        others.sort_by(|a, b| remoteness(a.1).total_cmp(&remoteness(b.1)));
        others.into_iter().take(count).enumerate()
    }

    pub(super) fn task(&self, task: Task) -> Order {
        Order::March(tactical::Order { unit: self.me.id, task })
    }

    /// Adds a move, unless the army can get no nearer to `goal` than it is.
    fn add_move(&mut self, slot: usize, aim: Aim, goal: Hex) {
        if self.nearest_reachable(goal) != self.me.at {
            self.add(
                slot,
                aim,
                self.task(Task::Move { to: self.view.board.map.frame().place(goal) }),
                goal,
            );
        }
    }

    fn nearest_reachable(&self, goal: Hex) -> Hex {
        if self.me.days[goal].is_some() {
            return goal;
        }
        let reachable =
            self.view.board.map.frame().hexes().filter_map(|hex| Some((hex, self.me.days[hex]?)));
        reachable
            .min_by_key(|&(hex, days)| (hex.distance(goal), days.to_bits()))
            .map_or(self.me.at, |(hex, _)| hex)
    }

    pub(super) fn add(&mut self, slot: usize, aim: Aim, order: Order, goal: Hex) -> &mut March {
        let analysis = self.analysis;
        let me = self.me;
        let range = self.view.rules.ally_hexes();
        let is_at_once = matches!(aim, Aim::Merge(_) | Aim::Board(_) | Aim::Detach | Aim::Land);
        let end = if is_at_once { goal } else { self.nearest_reachable(goal) };
        let on_the_way = || {
            self.reach.iter().copied().min_by_key(|hex| (hex.distance(end), hex.distance(me.at)))
        };
        let tonight = if is_at_once { goal } else { on_the_way().unwrap_or(me.at) };
        let others = || {
            analysis
                .friends
                .iter()
                .filter(|friend| friend.id != me.id && friend.is_fleet() == me.is_fleet())
        };
        let goal_of = |friend: &Friend| friend.bound.map_or(friend.at, |(goal, _)| goal);
        let near = analysis.foes.iter().filter(|foe| (1..=range).contains(&foe.at.distance(goal)));
        self.marches.push_mut(March {
            then: None,
            prize: Prize::default(),
            slot,
            aim,
            order,
            goal,
            days: if is_at_once { 0.0 } else { me.days[end].unwrap_or(0.0) },
            gap: end.distance(goal),
            tonight,
            defense_bonus: self.view.rules.ground(&self.view.board.map, tonight).defense_bonus
                as f32,
            site: analysis.sites.iter().position(|site| site.at == goal),
            foe: analysis.foes.iter().position(|foe| foe.at == goal),
            support: others()
                .filter(|friend| friend.tonight().distance(goal) <= range)
                .map(|friend| friend.strength)
                .sum(),
            enemy_support: near.map(|foe| foe.strength * foe.freshness).sum(),
            company: others()
                .filter(|friend| goal_of(friend) == goal)
                .map(|friend| friend.strength)
                .sum(),
            rival_days: others()
                .filter(|friend| friend.bound.is_none())
                .filter_map(|friend| friend.days[goal])
                .reduce(f32::min),
        })
    }
}
