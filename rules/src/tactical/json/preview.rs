//! What a side sees and where its units could go, worked out from its view alone.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Ratio;
use crate::tactical::route::Route;
use crate::tactical::turn::Sight;
use crate::tactical::{Domain, Hex, Order, Pathfinder, Place, Tactical, Unit, View};

/// One of the fastest ways by terrain. In play the dice pick among them, and units get in the way.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BoardRoute")]
pub(crate) struct Itinerary {
    /// Each hex that the unit enters.
    path: Vec<Leg>,
    /// Whether the way ends where the order wants the unit, or only as near as it can get.
    arrives: bool,
}

#[derive(Serialize, JsonSchema)]
struct Leg {
    at: Place,
    /// The turns that it takes to get there. Up to 1, it gets there in this one.
    turns: f64,
}

impl View {
    /// This view without the enemies that an imagined state would have to make up a place for.
    pub(crate) fn plain_sight(&self) -> View {
        let contacts = self.contacts.iter().filter(|contact| contact.in_sight).copied().collect();
        View { contacts, starting_firepower: Ratio::ZERO, ..self.clone() }
    }

    /// The map's rows, with `.` where the side would see a land unit and `?` elsewhere.
    pub(crate) fn sight(&self) -> Vec<String> {
        let mut sight = Sight::new(self.map.frame(), self.fog);
        self.units.iter().for_each(|unit| sight.open_eyes(&self.map, unit));
        let is_seen = |hex| sight.watches(self.side, &self.map, hex, Domain::Land);
        self.map.frame().rows_of(|hex| if is_seen(hex) { '.' } else { '?' })
    }
}

impl Tactical {
    /// The other hexes that `unit` can get to in this turn, round enemies and through friends.
    pub(crate) fn reach(&self, unit: &Unit, finder: &mut Pathfinder) -> Vec<Place> {
        let budget = self.gain_in_a_turn(unit) + unit.movement;
        let mut reach = Vec::new();
        let is_open = |hex| {
            let occupant = self.roster.occupant(hex, unit.domain());
            occupant.is_none_or(|other| other.side() == unit.id.side())
        };
        let costs = self.own_costs.of(&self.map, unit);
        let step = |at, to| {
            costs.of(to).filter(|_| is_open(to)).map(|cost| self.price(&Unit { at, ..*unit }, cost))
        };
        let visit = |hex, cost| {
            reach.extend((cost <= budget && hex != unit.at).then(|| self.map.frame().place(hex)));
            cost <= budget
        };
        finder.explore(unit.at, step, |_| 0, visit);
        reach.sort_unstable_by_key(|&Place(column, row)| (row, column));
        reach
    }

    /// The way of an `order` that has been checked.
    pub(crate) fn itinerary(&self, order: Order) -> Itinerary {
        let mut unit = Unit { task: order.task, ..self.roster[order.unit].unit };
        let Some(goal) = self.goal(&unit) else {
            return Itinerary { path: Vec::new(), arrives: true };
        };
        let costs = self.own_costs.of(&self.map, &unit);
        let gain = self.gain_in_a_turn(&unit);
        let mut route = Route::default();
        let mut path = Vec::new();
        let mut spent = 0u64;
        let finder = &mut Pathfinder::new(self.map.frame());
        route.plan(finder, costs, unit.at, goal);
        while gain > 0 && !route.ends_at(unit.at) {
            route.catch_up(finder, costs, unit.at);
            let nearest = |&hex: &Hex| goal.gap(hex);
            let Some(next) = route.next_hexes().min_by_key(nearest) else { break };
            spent += costs.of(next).map_or(0, |cost| self.price(&unit, cost));
            unit.at = next;
            let hundredths = (100 * spent.saturating_sub(unit.movement)).div_ceil(gain);
            path.push(Leg { at: self.map.frame().place(next), turns: hundredths as f64 / 100.0 });
        }
        Itinerary { path, arrives: goal.gap(unit.at) == 0 }
    }

    pub(in crate::tactical) fn gain_in_a_turn(&self, unit: &Unit) -> u64 {
        self.gain_in_a_step(unit) * u64::from(self.map.rules().steps_per_turn())
    }

    /// The place of each bridge.
    pub(crate) fn bridges(&self) -> Vec<Place> {
        let frame = self.map.frame();
        frame.hexes().filter(|&hex| self.map[hex].bridge).map(|hex| frame.place(hex)).collect()
    }
}
