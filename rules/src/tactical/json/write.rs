//! Writing a view. The comments here are those of the protocol's schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Progress, Scene, Sighting};
use crate::tactical::{Arrival, Contact, Map, Place, Stats, Tactical, Unit, UnitId, View};
use crate::{BySide, Game, Ratio, Side, json};

/// Everything that one side knows of a tactical game.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TacticalView", extend("required" = ["side", "turns", "map"]))]
pub(super) struct Written<'a> {
    #[serde(flatten)]
    scene: Scene,
    /// What the scenario tells both sides.
    #[serde(skip_serializing_if = "Option::is_none")]
    briefing: Option<&'a str>,
    /// Whether the game is played with supply; by default, if a unit listed is a supplier.
    uses_supply: bool,
    #[serde(flatten)]
    forces: BySide<Force<'a>>,
    /// The keys of a rules file. What is left out is as in the built-in rules.
    rules: serde_json::Value,
}

/// The viewer's own units, or the enemies that it sees or has seen.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TacticalSide", extend("required" = []))]
struct Force<'a> {
    /// What people call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// What the scenario tells the viewer alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    briefing: Option<&'a str>,
    /// The share of the ordinary objectives' points with which it wins at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_percent: Option<Ratio>,
    /// The viewer's firepower at the start; by default, that of the units listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    starting_firepower: Option<Ratio>,
    /// Its firepower × damage taken; by default, that of the units listed.
    losses: Ratio,
    /// The points that it has been paid so far, by the turn and for exits; 0 by default. It is
    /// written if any objective pays so.
    #[serde(skip_serializing_if = "Option::is_none")]
    scored: Option<Ratio>,
    /// Those on the map.
    units: Vec<Piece<'a>>,
    /// Those still to come, which both sides know. They take no orders.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arrivals: Vec<Piece<'a>>,
}

/// A unit. Its numbers are by default those of its type, and its condition is in percent.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Unit", extend("required" = ["type", "at"]))]
struct Piece<'a> {
    /// By default 0, 2, 4… down blue's lists, and 1, 3, 5… down red's.
    id: UnitId,
    r#type: &'a str,
    at: Place,
    /// For a unit still to come, the turn in which it is due. If that has begun, it awaits room.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrives: Option<u32>,
    firepower: Ratio,
    speed: Ratio,
    range: u32,
    sight: u32,
    supply_use: Ratio,
    damage: Ratio,
    fatigue: Ratio,
    fortification: Ratio,
    supply: Ratio,
    #[serde(flatten)]
    progress: Option<Progress>,
    #[serde(flatten)]
    sighting: Option<Sighting>,
}

impl Written<'_> {
    pub(super) fn of(view: &View) -> Written<'_> {
        let own = |unit| Piece { progress: Some(Progress::of(unit)), ..Piece::of(unit, &view.map) };
        let enemy = |contact: &Contact| Piece {
            sighting: Some(Sighting::of(contact)),
            ..Piece::of(&contact.unit, &view.map)
        };
        let late = |Arrival { unit, turn }: &Arrival| Piece {
            arrives: Some(*turn),
            ..Piece::of(unit, &view.map)
        };
        let briefing = view.briefing.as_deref();
        let pays_in_play = view.objectives.iter().any(|o| o.per_turn || o.exit.is_some());
        let force = |side: Side| Force {
            name: briefing.and_then(|told| told.side_names[side].as_deref()),
            briefing: briefing.and_then(|told| told.private[side].as_deref()),
            scored: Some(view.scored[side]).filter(|&scored| pays_in_play || scored > Ratio::ZERO),
            arrivals: view
                .arrivals
                .iter()
                .filter(|due| due.unit.id.side() == side)
                .map(late)
                .collect(),
            needs_percent: view.needs[side].map(Ratio::percent),
            starting_firepower: (side == view.side).then_some(view.starting_firepower),
            losses: view.losses[side],
            units: match side == view.side {
                true => view.units.iter().map(own).collect(),
                false => view.contacts.iter().map(enemy).collect(),
            },
        };
        Written {
            scene: Scene::of(Tactical::NAME, view, |_| None),
            briefing: briefing.and_then(|told| told.general.as_deref()),
            uses_supply: view.uses_supply,
            forces: BySide::new(force),
            rules: json::rules(|out| view.map.rules().write("rules", out)),
        }
    }
}

impl<'a> Piece<'a> {
    /// What both sides can see of `unit`.
    fn of(unit: &Unit, map: &'a Map) -> Piece<'a> {
        let Stats { firepower, speed, range, sight, supply_use } = unit.stats;
        Piece {
            id: unit.id,
            r#type: &map.rules()[unit.kind].name,
            at: map.frame().place(unit.at),
            arrives: None,
            firepower,
            speed,
            range,
            sight,
            supply_use,
            damage: unit.damage.percent(),
            fatigue: unit.fatigue.percent(),
            fortification: unit.fortification.percent(),
            supply: unit.supply.percent(),
            progress: None,
            sighting: None,
        }
    }
}
