//! What a front end is told of a tactical game.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

use super::report::Report;
use super::write::Written;
use super::{Itinerary, Seen, watch};
use crate::interactive::{Display, to_value};
use crate::tactical::{Mobility, Order, Pathfinder, Place, Scenario, Tactical, Unit, UnitId, View};
use crate::{Game, IllegalOrder, Interactive, Ratio, Scope, Shape, Side};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TacticalLegal")]
struct Legal {
    units: Vec<Options>,
}

/// What a unit may do beside defending. It may also be sent to any place that is out of reach.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "UnitOptions")]
struct Options {
    unit: UnitId,
    /// The other places that it can get to in this turn, if nobody gets in its way.
    reach: Vec<Place>,
    targets: Vec<Target>,
    /// The bridges that it may be ordered to demolish.
    demolish: Vec<Place>,
}

/// An enemy that it may attack, weighed as both now stand.
#[derive(Serialize, JsonSchema)]
struct Target {
    target: UnitId,
    /// Whether it can fire without moving.
    in_range: bool,
    /// The firepower that it would bring to bear.
    attack: Ratio,
    /// The firepower that the target would. The odds are the one over the other.
    defense: Ratio,
}

impl Interactive for Tactical {
    fn legal(view: &View, chosen: &[Order]) -> Value {
        Self::legal_within(view, chosen, Scope::WHOLE).unwrap_or_default()
    }

    fn legal_within(view: &View, _: &[Order], scope: Scope) -> Option<Value> {
        let board = Tactical::imagine(&view.plain_sight(), 0);
        let bridges = board.bridges();
        let mut finder = Pathfinder::new(view.map.frame());
        let options = |unit: &Unit| {
            let target = |enemy: &Unit| {
                let mut closing = *unit;
                closing.stats.range = u32::MAX;
                let fire = board.plan_attack(&closing, enemy)?;
                let in_range = unit.at.distance(enemy.at) <= unit.stats.range;
                Some(Target {
                    target: enemy.id,
                    in_range,
                    attack: fire.attack,
                    defense: fire.defense,
                })
            };
            let is_engineer = unit.mobility == Mobility::Engineer;
            Options {
                unit: unit.id,
                reach: board.reach(unit, &mut finder),
                targets: board.roster.units_of(view.side.enemy()).filter_map(target).collect(),
                demolish: if is_engineer { bridges.clone() } else { Vec::new() },
            }
        };
        let size = |it: &Options| it.reach.len() + it.targets.len() + it.demolish.len();
        Some(to_value(Legal { units: scope.list(&view.units, options, size)? }))
    }

    fn display(scenario: &Scenario, view: &View) -> Value {
        let known = view.units.iter().chain(view.contacts.iter().map(|contact| &contact.unit));
        let known = known.chain(view.arrivals.iter().map(|arrival| &arrival.unit));
        let named = |&Unit { id, .. }: &Unit| {
            let name = scenario.forces[id.side()].names.get(id.nth())?.as_deref()?;
            Some((id.to_string(), name))
        };
        let names = known.filter_map(named).collect();
        to_value(Display {
            title: &scenario.name,
            names,
            sight: view.sight(),
            ..Display::default()
        })
    }

    fn route(view: &View, order: &Order) -> Result<Value, IllegalOrder> {
        let board = Tactical::imagine(&view.plain_sight(), 0);
        board.check(view.side, order).map_err(IllegalOrder)?;
        Ok(to_value(board.itinerary(*order)))
    }

    fn submit_watched(
        &mut self,
        side: Side,
        orders: &[Order],
        tell: &mut dyn FnMut(Side, Value),
    ) -> Result<(), IllegalOrder> {
        let plays = !self.awaits(side.enemy());
        let intervals = watch(self, |game| game, side, orders)?;
        Report::overruled(orders).for_each(|report| tell(side, to_value(report)));
        let sighted = |step, unit: &Unit| Seen::Sighted {
            step,
            unit: unit.id,
            at: self.map.frame().place(unit.at),
            r#type: Some(self.map.rules()[unit.kind].name.clone()),
            size: None,
        };
        for (nth, interval) in (1..).zip(&intervals) {
            // The last interval holds nothing but the end of the game, which is told last.
            if plays && nth == intervals.len() {
                let events = intervals.iter().flat_map(|interval| &interval.events);
                Report::setbacks(self, events).for_each(|(side, told)| tell(side, to_value(told)));
            }
            for side in Side::BOTH {
                let seen = interval.seen_by::<Seen>(side, |&event| Some(event), sighted, |_| None);
                seen.into_iter().for_each(|seen| tell(side, to_value(Report::of(seen, self))));
            }
        }
        Ok(())
    }

    fn shapes(generator: &mut SchemaGenerator) -> Vec<(Shape, Schema)> {
        vec![
            Shape::View.of::<Written>(generator),
            Shape::Order.of::<Order>(generator),
            Shape::Event.of::<Report>(generator),
            Shape::Legal.of::<Legal>(generator),
            Shape::Display.of::<Display>(generator),
            Shape::Route.of::<Itinerary>(generator),
        ]
    }
}
