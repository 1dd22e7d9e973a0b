//! The true state of a game, and how it keeps the [`Game`] contract.

use std::sync::Arc;

use super::board::OwnCosts;
use super::roster::Roster;
use super::turn::{Sight, Turn};
use super::{
    Arrival, Briefing, Event, Map, Mobility, Objective, Order, Pathfinder, Scenario, Task, Unit,
    UnitId, View,
};
use super::{imagine, narrate};
use crate::json::ViewForm;
use crate::{BySide, Dice, Game, IllegalOrder, Outcome, Phase, Ratio, Side};

/// A tactical game in progress.
#[derive(Clone, Debug)]
pub struct Tactical {
    pub(crate) map: Arc<Map>,
    pub(super) objectives: Vec<Objective>,
    pub(crate) needs: BySide<Option<Ratio>>,
    pub(super) uses_supply: bool,
    pub(super) turn: u32,
    pub(super) turns: u32,
    pub(super) roster: Roster,
    pub(super) sight: Sight,
    pub(super) own_costs: OwnCosts,
    pub(crate) starting_firepower: BySide<Ratio>,
    pub(crate) losses: BySide<Ratio>,
    /// The units still to come, by number.
    pub(super) arrivals: Vec<Arrival>,
    /// The units whose moves have ended on an exit in this step, and that exit's points.
    pub(super) leaving: Vec<(UnitId, u32)>,
    /// The points paid so far, by the turn and for exits.
    pub(super) scored: BySide<Ratio>,
    pub(super) withdrawn: BySide<Ratio>,
    /// Whether the fighting unit that went most recently went by an exit.
    pub(super) last_withdrew: BySide<bool>,
    /// As each side may read it.
    pub(super) briefings: BySide<Option<Arc<Briefing>>>,
    pub(super) pending: BySide<Option<Vec<Order>>>,
    pub(super) outcome: Option<Outcome>,
    pub(crate) dice: Dice,
    pub(super) pathfinder: Pathfinder,
}

impl Tactical {
    /// Every unit of both sides that is on the map.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.roster.iter().map(|piece| &piece.unit)
    }

    /// The objectives, and who holds them.
    pub fn objectives(&self) -> &[Objective] {
        &self.objectives
    }

    /// The units of both sides that are still to come, by number.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// The points that each side has been paid so far, by the turn and for exits.
    pub fn scored(&self) -> BySide<Ratio> {
        self.scored
    }

    /// The [worth](Unit::worth) of the units that each side has taken off by an exit.
    #[doc(hidden)]
    pub fn withdrawn(&self) -> BySide<Ratio> {
        self.withdrawn
    }

    /// The turns whose end is still to come.
    #[doc(hidden)]
    pub fn turns_left(&self) -> u32 {
        if self.outcome.is_some() { 0 } else { self.turns + 1 - self.turn }
    }

    pub(super) fn place(&mut self, unit: Unit) {
        self.roster.add(unit);
        self.sight.open_eyes(&self.map, &unit);
    }

    pub(super) fn check(
        &self,
        side: Side,
        &Order { unit: id, task }: &Order,
    ) -> Result<(), String> {
        let unit = match self.roster.get(id) {
            Some(piece) if id.side() == side => &piece.unit,
            _ => return Err(self.absence(side, id)),
        };
        let rules = self.map.rules();
        let on_map =
            |place| self.map.frame().hex(place).ok_or_else(|| format!("{place} is off the map"));
        match task {
            Task::Defend => Ok(()),
            Task::Move { to } => on_map(to).map(drop),
            Task::Attack { target } if target.side() == side || !self.sight.sees(target) => Err(
                format!("unit {id} cannot attack unit {target}, which is not an enemy in sight"),
            ),
            Task::Attack { target } => {
                let own = unit.kind;
                let other = self.roster[target].unit.kind;
                rules.matchup(own, other).attack.map(drop).ok_or_else(|| {
                    format!(
                        "unit {id} is {}, which cannot attack {}",
                        rules[own].name, rules[other].name
                    )
                })
            }
            Task::Demolish { .. } if unit.mobility != Mobility::Engineer => {
                Err(format!("unit {id} is not an engineer, and cannot demolish"))
            }
            Task::Demolish { at } if self.map[on_map(at)?].bridge => Ok(()),
            Task::Demolish { at } => Err(format!("there is no bridge at {at}")),
        }
    }

    /// Why `side` cannot order the unit with this number.
    fn absence(&self, side: Side, id: UnitId) -> String {
        match self.arrivals.iter().find(|arrival| arrival.unit.id == id && id.side() == side) {
            Some(Arrival { turn, .. }) if *turn > self.turn => {
                format!("unit {id} is not on the map yet: it arrives in turn {turn}")
            }
            Some(_) => format!("unit {id} is not on the map yet: it is waiting for room to arrive"),
            None => format!("{side} has no unit {id}"),
        }
    }
}

impl Game for Tactical {
    const NAME: &'static str = "tactical";
    const VIEW_FORM: Option<ViewForm<View>> = Some(super::json::FORM);

    type Scenario = Scenario;
    type View = View;
    type Order = Order;
    type Event = Event;

    fn start(scenario: &Scenario, seed: u64) -> Tactical {
        let (map, forces) = (&scenario.map, &scenario.forces);
        let mut game = Tactical {
            needs: BySide::new(|side| forces[side].needs),
            uses_supply: scenario.units().any(|unit| map.rules()[unit.kind].supplier),
            starting_firepower: BySide::new(|side| {
                forces[side].units.iter().map(|unit| unit.stats.firepower).sum()
            }),
            briefings: BySide::new(|side| scenario.briefing.told_to(side)),
            ..Tactical::empty(
                Arc::clone(map),
                scenario.objectives.clone(),
                scenario.turns,
                scenario.fog,
                seed,
            )
        };
        for &unit in scenario.units() {
            let supply = if game.uses_supply { unit.supply } else { Ratio::ONE };
            let unit = Unit { supply, ..unit };
            if let Some(&turn) = scenario.timetable.get(&unit.id) {
                game.arrivals.push(Arrival { unit, turn });
            } else {
                game.place(unit);
                game.capture(&unit);
            }
        }
        game.arrivals.sort_by_key(|arrival| arrival.unit.id);
        game.look_around();
        game
    }

    fn footprint(view: &View) -> usize {
        const A_UNIT: usize = 500;
        view.map.footprint()
            + A_UNIT * (view.units.len() + view.contacts.len() + view.arrivals.len())
    }

    fn side_of(view: &View) -> Side {
        view.side
    }

    fn imagine(view: &View, seed: u64) -> Tactical {
        imagine::state(view, seed)
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn awaits(&self, side: Side) -> bool {
        self.outcome.is_none() && self.pending[side].is_none()
    }

    fn view(&self, side: Side) -> View {
        let room = self.roster.capacity().div_ceil(2);
        let mut units = Vec::with_capacity(room);
        units.extend(self.roster.units_of(side));
        let mut contacts = Vec::with_capacity(room);
        contacts.extend(self.sight.contacts_of(side));
        View {
            side,
            turn: self.turn,
            turns: self.turns,
            fog: self.sight.fog,
            uses_supply: self.uses_supply,
            map: Arc::clone(&self.map),
            objectives: self.objectives.clone(),
            needs: self.needs,
            units,
            contacts,
            starting_firepower: self.starting_firepower[side],
            losses: self.losses,
            arrivals: self.arrivals.clone(),
            scored: self.scored,
            briefing: self.briefings[side].clone(),
        }
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[Order],
        witness: &mut dyn FnMut(Event),
    ) -> Result<(), IllegalOrder> {
        if !self.awaits(side) {
            return Err(IllegalOrder(format!("it is not {side}'s turn to order")));
        }
        orders.iter().try_for_each(|order| self.check(side, order)).map_err(IllegalOrder)?;
        self.pending[side] = Some(orders.to_vec());
        if !self.awaits(side.enemy()) {
            Turn::play(self, witness);
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn narrate(scenario: &Scenario, phases: &[Phase<Tactical>]) -> String {
        narrate::story(scenario, phases)
    }
}
