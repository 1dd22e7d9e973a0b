//! Writing a view. The comments here are those of the protocol's schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Progress, Scene, Sighting};
use crate::tactical::{Contact, Map, Place, Stats, Tactical, Unit, UnitId, View};
use crate::{BySide, Game, Ratio, Side, json};

/// Everything that one side knows of a tactical game.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TacticalView", extend("required" = ["side", "turns", "map"]))]
pub(super) struct Written<'a> {
    #[serde(flatten)]
    scene: Scene,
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
    /// The share of all points with which it wins at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_percent: Option<Ratio>,
    /// The viewer's firepower at the start; by default, that of the units listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    starting_firepower: Option<Ratio>,
    /// Its firepower × damage taken; by default, that of the units listed.
    losses: Ratio,
    units: Vec<Piece<'a>>,
}

/// A unit. Its numbers are by default those of its type, and its condition is in percent.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Unit", extend("required" = ["type", "at"]))]
struct Piece<'a> {
    /// By default 0, 2, 4… down blue's list, and 1, 3, 5… down red's.
    id: UnitId,
    r#type: &'a str,
    at: Place,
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
        let force = |side: Side| Force {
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
