//! The parts of a view that every game on this board has, each written and read.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Side;
use crate::file::{FileError, Table, Value};
use crate::tactical::frame::Layout;
use crate::tactical::map::HEX;
use crate::tactical::{
    Contact, Frame, Map, Objective, Place, Task, Theater, Unit, UnitId, View, read_hex,
};

/// More open hexes than the dearest hex can cost.
const MAX_MOVEMENT: f64 = 1e7;

/// Whose view it is, when and where.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Scene {
    /// The game's name.
    game: &'static str,
    /// Whose view it is.
    side: Side,
    /// The turn to be played; 1 by default.
    turn: u32,
    /// The last turn.
    turns: u32,
    /// Whether enemies can be out of sight; true by default.
    fog: bool,
    /// `odd-r` (the default), `even-r`, `odd-q` or `even-q`.
    layout: &'static str,
    /// The terrain as it is now, one symbol a hex: a list of rows, or one text with a row a line.
    #[schemars(extend("type" = ["array", "string"]))]
    map: Vec<String>,
    objectives: Vec<Site>,
}

/// A hex worth points.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Objective", extend("required" = ["at"]))]
struct Site {
    at: Place,
    /// 1 by default.
    points: u32,
    /// `blue`, `red` or `nobody`, the default.
    held_by: &'static str,
    /// In a campaign, what it pays its holder a day.
    #[serde(skip_serializing_if = "Option::is_none")]
    income: Option<f64>,
    /// What people call it. A campaign's objectives have none of the keys from here on.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Whether it pays at the end of every turn, and not at the end of the game; false by default.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    per_turn: bool,
    /// The one side that it pays; by default it pays either.
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<Side>,
    /// The side whose units leave the map when a move ends here, for `points` times their health.
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<Side>,
}

impl Scene {
    /// `income` gives that of the objective with each position.
    pub(crate) fn of(
        game: &'static str,
        view: &View,
        income: impl Fn(usize) -> Option<f64>,
    ) -> Self {
        let &View { side, turn, turns, fog, .. } = view;
        let frame = view.map.frame();
        let site = |(nth, objective): (usize, &Objective)| Site {
            at: frame.place(objective.at),
            points: objective.points,
            held_by: objective.held_by.map_or("nobody", Side::name),
            income: income(nth),
            name: view
                .briefing
                .as_ref()
                .and_then(|told| told.objective_name(nth))
                .map(String::from),
            per_turn: objective.per_turn,
            only: objective.only,
            exit: objective.exit,
        };
        Scene {
            game,
            side,
            turn,
            turns,
            fog,
            layout: Layout::NAMES[frame.layout as usize].0,
            map: frame.rows_of(|hex| view.map[hex].symbol()),
            objectives: view.objectives.iter().enumerate().map(site).collect(),
        }
    }
}

/// What a view adds to a [`Theater`].
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) side: Side,
    pub(crate) turn: u32,
}

impl Clock {
    pub(crate) const KEYS: [&str; 2] = ["side", "turn"];

    pub(crate) fn read(file: &Table, theater: &Theater) -> Result<Clock, FileError> {
        let mut clock = Clock { side: Side::read(file.require("side")?)?, turn: 1 };
        file.update("turn", &mut clock.turn, |value| value.whole(1..=theater.turns))?;
        Ok(clock)
    }
}

/// Swaps the map of `theater` for an equal one that has its journeys worked out, if there is one.
pub(crate) fn share_map<'a>(theater: &mut Theater, earlier: impl IntoIterator<Item = &'a View>) {
    let sites = |objectives: &[Objective]| Vec::from_iter(objectives.iter().map(|o| o.at));
    let is_alike = |view: &&View| {
        view.map == theater.map && sites(&view.objectives) == sites(&theater.objectives)
    };
    if let Some(view) = earlier.into_iter().find(is_alike) {
        theater.map = Arc::clone(&view.map);
    }
}

/// The `id` of one of the `most` units of `side`, which by default is that of its `nth`.
pub(crate) fn read_id(
    table: &Table,
    side: Side,
    nth: usize,
    most: usize,
) -> Result<UnitId, FileError> {
    let Some(value) = table.get("id") else { return Ok(UnitId::new(side, nth)) };
    let id = UnitId(value.whole(0..=2 * most as u32 - 1)? as u16);
    if id.side() != side {
        let error = value.error(format!("{id} is not an id of {side}'s"));
        return Err(error.with_help("blue's are even, and red's odd"));
    }
    Ok(id)
}

/// What only its own side knows of a unit.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Progress {
    /// Its standing order; to defend by default.
    order: Task,
    /// The movement that it has gained and not yet spent, in open hexes.
    movement: f64,
    /// The steps that it has spent on the demolition that it is ordered to.
    demolition: u32,
}

impl Progress {
    pub(crate) const KEYS: [&str; 3] = ["order", "movement", "demolition"];

    pub(crate) fn of(unit: &Unit) -> Progress {
        let movement = unit.movement as f64 / HEX as f64;
        Progress { order: unit.task, movement, demolition: unit.demolition }
    }

    pub(crate) fn read(
        table: &Table,
        unit: &mut Unit,
        map: &Map,
        contacts: &[Contact],
    ) -> Result<(), FileError> {
        table.update("order", &mut unit.task, |value| task(value, map.frame(), contacts))?;
        table.update("movement", &mut unit.movement, |value| {
            value.number(0.0..=MAX_MOVEMENT).map(|hexes| (hexes * HEX as f64).round() as u64)
        })?;
        table.update("demolition", &mut unit.demolition, |value| value.whole(0..=1_000_000))
    }
}

fn task(value: Value, frame: Frame, contacts: &[Contact]) -> Result<Task, FileError> {
    let orders = [("defend", "order"), ("move", "to"), ("attack", "target"), ("demolish", "at")];
    let key = value.any_table()?.require("order")?.one_of("order", orders)?;
    let object = value.table(&["order", key])?.require(key)?;
    let place = || read_hex(object, frame).map(|hex| frame.place(hex));
    match key {
        "to" => Ok(Task::Move { to: place()? }),
        "at" => Ok(Task::Demolish { at: place()? }),
        "target" => {
            let target = UnitId(object.whole(0..=u16::MAX.into())? as u16);
            match contacts.iter().any(|contact| contact.in_sight && contact.unit.id == target) {
                true => Ok(Task::Attack { target }),
                false => Err(object.error(format!("{target} is not the id of an enemy in sight"))),
            }
        }
        _ => Ok(Task::Defend),
    }
}

/// When an enemy was seen.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Sighting {
    /// Whether it is seen now; true by default. If not, all else is as it was last seen.
    in_sight: bool,
    /// The turn in which it was last seen; by default this one, or the last if it is out of sight.
    last_seen: u32,
}

impl Sighting {
    pub(crate) const KEYS: [&str; 2] = ["in_sight", "last_seen"];

    pub(crate) fn of(contact: &Contact) -> Sighting {
        Sighting { in_sight: contact.in_sight, last_seen: contact.turn }
    }

    pub(crate) fn read(table: &Table, unit: Unit, now: u32) -> Result<Contact, FileError> {
        let in_sight = table.get("in_sight").map_or(Ok(true), Value::flag)?;
        let mut turn = if in_sight { now } else { (now - 1).max(1) };
        table.update("last_seen", &mut turn, |value| value.whole(1..=now))?;
        Ok(Contact { unit, in_sight, turn })
    }
}
