//! Reading a scenario file, and refusing one that could not be played.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Force, Scenario, Theater, doubts, objectives, read_hex};
use crate::file::{Document, FileError, Include, Source, Table, Value};
use crate::tactical::roster::Roster;
use crate::tactical::rulebook::{STATS_KEYS, TYPE_KEYS, read_stats};
use crate::tactical::{Briefing, Domain, Map, Rules, Tactical, Unit, UnitId};
use crate::{BySide, Game, Ratio, Side};

pub(in crate::tactical) const MAX_UNITS_A_SIDE: usize = 4_000;

pub(in crate::tactical) const KEYS: [&str; 4] = ["briefing", "rules", "blue", "red"];
pub(in crate::tactical) const SIDE_KEYS: [&str; 4] = ["name", "briefing", "needs_percent", "units"];
pub(in crate::tactical) const UNIT_KEYS: [&str; 8] =
    ["type", "at", "name", "arrives", "damage", "fatigue", "fortification", "supply"];

pub(super) fn scenario(source: &Source, include: &mut Include) -> Result<Scenario, FileError> {
    let document = Document::parse(source)?;
    document.root().check_game(Tactical::NAME)?;
    let file = document.root().table(&[&Theater::KEYS[..], &KEYS, &TYPE_KEYS].concat())?;
    let rules = Arc::new(rules(&file, include)?);
    let theater = Theater::read(&file, rules, &objectives::TACTICAL_KEYS)?;
    let mut placed = Roster::new(theater.map.frame());
    let mut timetable = BTreeMap::new();
    let mut force =
        |side: Side| force(file.require(side.name())?, side, &theater, &mut placed, &mut timetable);
    let forces = BySide { blue: force(Side::Blue)?, red: force(Side::Red)? };
    let scenario =
        Scenario { timetable, briefing: Briefing::read(&file)?, ..Scenario::new(theater, forces) };
    doubts::note(&scenario, &file).map(|()| scenario)
}

/// The built-in rules, changed by `rules` (a file's name or a table) and then by the file's types.
pub(in crate::tactical) fn rules(file: &Table, include: &mut Include) -> Result<Rules, FileError> {
    let mut rules = Rules::clone(&Rules::built_in());
    match file.get("rules").map(|value| (value, value.text())) {
        Some((path, Ok(_))) => rules = rules.amended_by(&path.included(include)?)?,
        Some((table, Err(_))) => rules.amend(table)?,
        None => {}
    }
    rules.amend_types(file)?;
    Ok(rules)
}

fn force(
    value: Value,
    side: Side,
    theater: &Theater,
    placed: &mut Roster,
    timetable: &mut BTreeMap<UnitId, u32>,
) -> Result<Force, FileError> {
    let table = value.table(&SIDE_KEYS)?;
    let map = &theater.map;
    let needs = objectives::needs(&table, &theater.objectives)?;
    let mut force = Force { needs, ..Force::default() };
    let units = table.require("units")?;
    let has_ground =
        Domain::NAMES.map(|(_, domain)| map.frame().hexes().any(|hex| map[hex].admits(domain)));
    for (nth, entry) in units.list(MAX_UNITS_A_SIDE)?.into_iter().enumerate() {
        let entry = entry.table(&[&UNIT_KEYS[..], &STATS_KEYS].concat())?;
        let unit = unit(&entry, UnitId::new(side, nth), map, Ratio::new(0.999))?;
        match arrives(&entry, theater.turns)? {
            None | Some(1) => place(unit, &entry, map, placed)?,
            Some(turn) if has_ground[unit.domain() as usize] => {
                timetable.insert(unit.id, turn);
            }
            Some(_) => {
                let kind = &map.rules()[unit.kind].name;
                let cause =
                    format!("this {kind} unit could never arrive: no hex of the map admits it");
                return Err(entry.error("at", cause));
            }
        }
        force.units.push(unit);
        force.names.push(entry.get("name").map(Value::text).transpose()?.map(String::from));
    }
    if force.units.is_empty() {
        return Err(units.error(format!("{side} has no units")));
    }
    Ok(force)
}

/// The turn in which the unit of this `entry` arrives, if it says, in a game of so many `turns`.
pub(in crate::tactical) fn arrives(entry: &Table, turns: u32) -> Result<Option<u32>, FileError> {
    let help = || format!("it is the turn in which the unit arrives, and the last is turn {turns}");
    let read = |value: Value| value.whole(1..=turns).map_err(|error| error.with_help(help()));
    entry.get("arrives").map(read).transpose()
}

pub(in crate::tactical) fn unit(
    table: &Table,
    id: UnitId,
    map: &Map,
    max_damage: Ratio,
) -> Result<Unit, FileError> {
    let rules = map.rules();
    let numbers = &map.rules().numbers;
    let kind = table.require("type")?.one_of("unit type", rules.kinds())?;
    let mut unit = Unit::new(rules, id, kind, read_hex(table.require("at")?, map.frame())?);
    let up_to = |most: Ratio| {
        move |value: Value| value.number(0.0..=most.percent().to_f64()).and(value.percent())
    };
    let digs_in = unit.domain() == Domain::Land;
    let max_fortification = if digs_in { numbers.max_fortification } else { Ratio::ZERO };
    read_stats(table, &mut unit.stats)?;
    table.update("damage", &mut unit.damage, up_to(max_damage))?;
    table.update("fatigue", &mut unit.fatigue, up_to(numbers.max_fatigue))?;
    table.update("fortification", &mut unit.fortification, up_to(max_fortification))?;
    table.update("supply", &mut unit.supply, Value::percent)?;
    Ok(unit)
}

/// Adds the `unit` of this `entry` to those `placed`, if there is room for it.
pub(in crate::tactical) fn place(
    unit: Unit,
    entry: &Table,
    map: &Map,
    placed: &mut Roster,
) -> Result<(), FileError> {
    check_room(&unit, map, placed).map_err(|cause| entry.error("at", cause))?;
    placed.add(unit);
    Ok(())
}

/// Says why `unit` cannot start where it is, if it cannot.
fn check_room(unit: &Unit, map: &Map, placed: &Roster) -> Result<(), String> {
    let name = &map.rules()[unit.kind].name;
    let place = map.frame().place(unit.at);
    if !map[unit.at].admits(unit.domain()) {
        return Err(format!(
            "this {name} unit cannot stand at {place}, which is {}",
            map[unit.at].name
        ));
    }
    placed.occupant(unit.at, unit.domain()).map_or(Ok(()), |id| {
        let other = &map.rules()[placed[id].unit.kind].name;
        Err(format!("two units on one hex: {}'s {other} already stands at {place}", id.side()))
    })
}
