//! What a front end is told of a campaign.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

use super::write::Written;
use crate::battle::{self, Kind};
use crate::campaign::{Army, Campaign, Event, Order, Part, Scenario, View};
use crate::interactive::{Display, to_value};
use crate::tactical::{self, Itinerary, Pathfinder, Place, Tactical, Unit, UnitId, watch};
use crate::{Game, IllegalOrder, Interactive, Scope, Shape, Side};

/// At dawn, each order that could be added to those chosen; some rule out others. In a battle, the battle's.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "CampaignLegal")]
enum Legal {
    Dawn { armies: Vec<Options>, raise: Vec<Raising> },
    Battle(battle::Legal),
}

/// What an army may do beside defending. It may also be sent to any place that is out of reach.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ArmyOptions")]
struct Options {
    unit: UnitId,
    /// The other places that it can get to today, if nobody gets in its way.
    reach: Vec<Place>,
    /// The enemies that it may attack, but for those that it plainly cannot fight.
    targets: Vec<UnitId>,
    /// The bridges that it may be ordered to demolish.
    demolish: Vec<Place>,
    /// The armies that it may merge into.
    merge: Vec<UnitId>,
    detach: Vec<Detachment>,
}

#[derive(Serialize, JsonSchema)]
struct Detachment {
    part: Part,
    to: Place,
}

#[derive(Serialize, JsonSchema)]
struct Raising {
    at: Place,
    recruit: usize,
    /// In $1,000.
    cost: f64,
}

/// One thing that a side sees. Of its enemy's money, recruits and commanders it learns nothing.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[schemars(rename = "CampaignSeenEvent")]
enum Seen {
    /// A battle of this `kind` began `at` the target's place. Its dice and its allies are secret.
    Met { step: u32, at: Place, kind: Kind, attacker: UnitId, target: UnitId },
    #[serde(untagged)]
    Board(tactical::Seen),
    #[serde(untagged)]
    Whole(Event),
}

impl From<tactical::Seen> for Seen {
    fn from(seen: tactical::Seen) -> Seen {
        Seen::Board(seen)
    }
}

/// What `side` sees of an `event` that is not one of the board's.
fn censor(event: &Event, side: Side) -> Option<Seen> {
    let owner = match *event {
        Event::Met { step, at, kind, ref armies, .. } => {
            return Some(Seen::Met { step, at, kind, attacker: armies[0], target: armies[1] });
        }
        Event::Fought { .. } | Event::Disbanded { .. } | Event::Board(_) => side,
        Event::Merged { unit, .. }
        | Event::Lapsed { unit, .. }
        | Event::Detached { unit, .. }
        | Event::Mustered { unit, .. } => unit.side(),
        Event::Dispersed { side, .. } | Event::Paid { side, .. } => side,
    };
    (owner == side).then(|| Seen::Whole(event.clone()))
}

/// An enemy that disbands is seen to do so, in place of going out of sight, or is not seen at all.
fn censor_disbandings(seen: &mut Vec<Seen>, side: Side) {
    let lost = |seen: &Seen| match *seen {
        Seen::Board(tactical::Seen::Lost { unit, .. }) => Some(unit),
        _ => None,
    };
    let disbanded = |seen: &Seen| match *seen {
        Seen::Whole(Event::Disbanded { unit, .. }) => Some(unit),
        _ => None,
    };
    let vanished = Vec::from_iter(seen.iter().filter_map(lost));
    let gone = Vec::from_iter(seen.iter().filter_map(disbanded));
    seen.retain(|seen| {
        disbanded(seen).is_none_or(|unit| unit.side() == side || vanished.contains(&unit))
            && lost(seen).is_none_or(|unit| !gone.contains(&unit))
    });
}

/// A board with the side's armies and those that it sees.
fn known_board(view: &View) -> Tactical {
    Campaign::imagine(&View { board: view.board.plain_sight(), ..view.clone() }, 0).board
}

fn at_dawn(view: &View, chosen: &[Order], scope: Scope) -> Option<Legal> {
    let board = known_board(view);
    let frame = view.board.map.frame();
    let bridges = board.bridges();
    let mut finder = Pathfinder::new(frame);
    let allows = |order| view.check(chosen, order).is_ok();
    let seen = view.board.contacts.iter().filter(|contact| contact.in_sight);
    let options = |own: &Unit| {
        let (unit, ids) = (own.id, view.board.units.iter().map(|unit| unit.id));
        let around = own.at.neighbors().map(|hex| frame.place(hex));
        let parts = [Part::Fast, Part::Ships].into_iter().flat_map(|p| around.map(|to| (p, to)));
        let has_engineers = view.camp.army(unit).is_some_and(|army| army.pace.engineers);
        Options {
            unit,
            reach: board.reach(own, &mut finder),
            targets: (seen.clone().filter(|contact| view.could_fight(unit, contact.unit.at)))
                .map(|contact| contact.unit.id)
                .collect(),
            demolish: if has_engineers { bridges.clone() } else { Vec::new() },
            merge: ids.filter(|&into| allows(Order::Merge { unit, into })).collect(),
            detach: (parts.filter(|&(part, to)| allows(Order::Detach { unit, part, to })))
                .map(|(part, to)| Detachment { part, to })
                .collect(),
        }
    };
    let raising = |(at, recruit)| {
        let cost = view.cost(recruit).filter(|_| allows(Order::Raise { at, recruit }))?;
        Some(Raising { at, recruit, cost: cost.to_f64() })
    };
    let entries = |town| (0..view.camp.recruits.len()).map(move |nth| (frame.place(town), nth));
    let size =
        |it: &Options| it.reach.len() + it.targets.len() + it.demolish.len() + it.merge.len();
    Some(Legal::Dawn {
        armies: scope.list(&view.board.units, options, size)?,
        raise: view.towns().flat_map(entries).filter_map(raising).collect(),
    })
}

impl Interactive for Campaign {
    fn legal(view: &View, chosen: &[Order]) -> Value {
        Self::legal_within(view, chosen, Scope::WHOLE).unwrap_or_default()
    }

    fn legal_within(view: &View, chosen: &[Order], scope: Scope) -> Option<Value> {
        Some(to_value(match &view.battle {
            Some(engagement) => Legal::Battle(battle::Legal::of(&engagement.battle)),
            None => at_dawn(view, chosen, scope)?,
        }))
    }

    fn display(scenario: &Scenario, view: &View) -> Value {
        let fleets = view.camp.armies.iter().filter(|army| army.pace.is_fleet());
        let strength = |army: &Army| army.arrayed(&view.rules.battle).troop_strength().to_f64();
        let fleets = fleets.map(|army| (army.id.to_string(), strength(army))).collect();
        to_value(Display {
            title: &scenario.name,
            sight: view.board.sight(),
            fleets,
            ..Display::default()
        })
    }

    fn route(view: &View, order: &Order) -> Result<Value, IllegalOrder> {
        let (&Order::March(march), None) = (order, &view.battle) else {
            return Err(IllegalOrder("only an army's march, at dawn, has a route".into()));
        };
        view.check(&[], *order)?;
        Ok(to_value(known_board(view).itinerary(march)))
    }

    fn submit_watched(
        &mut self,
        side: Side,
        orders: &[Order],
        tell: &mut dyn FnMut(Side, Value),
    ) -> Result<(), IllegalOrder> {
        let intervals = watch(self, |game| &mut game.board, side, orders)?;
        let on_board = |event: &Event| if let Event::Board(e) = *event { Some(e) } else { None };
        let sighted = |step, unit: &Unit| tactical::Seen::Sighted {
            step,
            unit: unit.id,
            at: self.board.map.frame().place(unit.at),
            r#type: None,
            size: Some(unit.stats.firepower),
        };
        for (interval, side) in
            intervals.iter().flat_map(|interval| Side::BOTH.map(|s| (interval, s)))
        {
            let mut seen = interval.seen_by(side, on_board, sighted, |event| censor(event, side));
            censor_disbandings(&mut seen, side);
            seen.into_iter().for_each(|seen| tell(side, to_value(seen)));
        }
        Ok(())
    }

    fn shapes(generator: &mut SchemaGenerator) -> Vec<(Shape, Schema)> {
        vec![
            Shape::View.of::<Written>(generator),
            Shape::Order.of::<Order>(generator),
            Shape::Event.of::<Seen>(generator),
            Shape::Legal.of::<Legal>(generator),
            Shape::Display.of::<Display>(generator),
            Shape::Route.of::<Itinerary>(generator),
        ]
    }
}
