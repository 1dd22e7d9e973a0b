//! What the objectives are still worth, and who leads.
//!
//! Every kind of objective is measured by the points that it has yet to pay, so that one number
//! compares a town, a hill that pays by the turn, and an exit.

use sandtable_rules::tactical::{Objective, Tactical, Unit, View};
use sandtable_rules::{BySide, Ratio, Side};

/// The points that have been paid, and those that are still to be had.
#[derive(Clone, Copy)]
pub(super) struct Stakes<'a> {
    objectives: &'a [Objective],
    scored: BySide<Ratio>,
    turns_left: u32,
    /// The health of all the units that each side could still take off by an exit, for each exit.
    leavers: BySide<f64>,
    /// All the points of the game, paid or not.
    total: f32,
}

/// What one objective has yet to pay, as a side sees it.
#[derive(Clone, Copy)]
pub(super) struct Stake {
    /// The mean of what it could pay the side and what it could pay the enemy. Twice this is what
    /// the lead changes by if it changes hands.
    pub(super) weight: f64,
    /// 1 if it pays only the side, −1 if only the enemy, and 0 if either.
    pub(super) bias: f64,
}

impl<'a> Stakes<'a> {
    /// Those of a game in which every objective is an ordinary one.
    pub(super) fn ordinary(objectives: &'a [Objective]) -> Self {
        Stakes::new(objectives, BySide::default(), 0, |_| 0.0)
    }

    /// As they truly are.
    pub(super) fn of_game(game: &'a Tactical) -> Self {
        let units = || game.units().chain(game.arrivals().iter().map(|arrival| &arrival.unit));
        let army = |side| health(units().filter(|unit| unit.id.side() == side));
        Stakes::new(game.objectives(), game.scored(), game.turns_left(), army)
    }

    /// As a side knows them. It supposes the enemy to have at least as many units as itself.
    pub(super) fn of_view(view: &'a View) -> Self {
        let own = || health(view.units.iter().chain(view.to_come(view.side)));
        let army = |side| {
            let known = view.contacts.iter().map(|contact| &contact.unit).chain(view.to_come(side));
            if side == view.side { own() } else { health(known).max(own()) }
        };
        Stakes::new(&view.objectives, view.scored, (view.turns + 1).saturating_sub(view.turn), army)
    }

    /// `army` gives the health of a side's units, and is asked only of a side that has an exit.
    fn new(
        objectives: &'a [Objective],
        scored: BySide<Ratio>,
        turns_left: u32,
        army: impl Fn(Side) -> f64,
    ) -> Self {
        let leavers = BySide::new(|side| {
            let exits = objectives.iter().filter(|o| o.exit == Some(side)).count();
            if exits == 0 { 0.0 } else { army(side) / exits as f64 }
        });
        let stakes = Stakes { objectives, scored, turns_left, leavers, total: 0.0 };
        let unpaid: f64 = objectives.iter().map(|objective| stakes.unpaid(objective)).sum();
        let total = ((unpaid + (scored.blue + scored.red).to_f64()) as f32).max(f32::EPSILON);
        Stakes { total, ..stakes }
    }

    /// The most that `objective` can still pay.
    fn unpaid(&self, objective: &Objective) -> f64 {
        let times = match objective.exit {
            Some(side) => self.leavers[side],
            None if objective.per_turn => self.turns_left.into(),
            None => 1.0,
        };
        f64::from(objective.points) * times
    }

    pub(super) fn of(&self, objective: &Objective, side: Side) -> Stake {
        let [own, enemy] = [side, side.enemy()].map(|side| f64::from(objective.pays(side)));
        Stake { weight: self.unpaid(objective) * (own + enemy) / 2.0, bias: own - enemy }
    }

    /// What `side` would add to its [lead](Stakes::lead) by taking `objective`.
    pub(super) fn swing(&self, objective: &Objective, side: Side) -> f32 {
        let Stake { weight, bias } = self.of(objective, side);
        let times = match objective.held_by {
            _ if objective.exit.is_some() => 0.0,
            Some(holder) if holder == side => 0.0,
            Some(_) => 2.0,
            None => 1.0 + bias,
        };
        (weight * times) as f32 / self.total()
    }

    /// The weights of all the objectives.
    pub(super) fn weight(&self) -> f32 {
        let weights = self.objectives.iter().map(|objective| self.of(objective, Side::Blue).weight);
        (weights.sum::<f64>() as f32).max(f32::EPSILON)
    }

    /// All the points of the game, paid or not.
    pub(super) fn total(&self) -> f32 {
        self.total
    }

    /// The points of `side` less its enemy's if nothing more changes hands or leaves, as a share
    /// of all points.
    pub(super) fn lead(&self, side: Side) -> f32 {
        self.margin(side) / self.total()
    }

    /// The same share if the game were scored at the end of this turn.
    pub(super) fn lead_if_scored_now(&self, side: Side) -> f32 {
        Stakes { turns_left: 1, ..*self }.margin(side) / self.total()
    }

    fn margin(&self, side: Side) -> f32 {
        let points = |side: Side| {
            let held = self.objectives.iter().filter(|o| o.held_by == Some(side) && o.pays(side));
            (self.scored[side].to_f64() + held.map(|o| self.unpaid(o)).sum::<f64>()) as f32
        };
        points(side) - points(side.enemy())
    }

    /// The points that `side` has been paid, less the enemy's.
    pub(super) fn scored_lead(&self, side: Side) -> f32 {
        (self.scored[side].to_f64() - self.scored[side.enemy()].to_f64()) as f32
    }

    /// The points by which `side` would lead if each objective were an even bet.
    pub(super) fn head_start(&self, side: Side) -> f32 {
        let stakes = self.objectives.iter().map(|objective| self.of(objective, side));
        self.scored_lead(side) + stakes.map(|stake| stake.weight * stake.bias).sum::<f64>() as f32
    }

    /// The share of all points that the objectives of one kind have yet to pay.
    pub(super) fn share(&self, is_of_kind: impl Fn(&Objective) -> bool) -> f32 {
        let unpaid = self.objectives.iter().filter(|o| is_of_kind(o)).map(|o| self.unpaid(o));
        unpaid.fold(0.0, |sum, points| sum + points) as f32 / self.total()
    }
}

fn health<'a>(units: impl Iterator<Item = &'a Unit>) -> f64 {
    units.map(|unit| 1.0 - unit.damage.to_f64()).sum()
}
