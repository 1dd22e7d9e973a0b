//! Reading a scenario file, and refusing one that could not be played.

use std::sync::Arc;

use super::{Force, Objective, Scenario};
use crate::file::{Document, FileError, Include, Source, Table, Value};
use crate::tactical::frame::Layout;
use crate::tactical::roster::Roster;
use crate::tactical::rulebook::{STATS_KEYS, TYPE_KEYS, read_stats};
use crate::tactical::terrain::TerrainId;
use crate::tactical::{Domain, Frame, Grid, Hex, Map, Place, Rules, Tactical, Unit, UnitId};
use crate::{BySide, Game, Ratio, Side};

const MAX_TURNS: u32 = 10_000;
const MAX_UNITS_A_SIDE: usize = 4_000;
const MAX_OBJECTIVES: usize = 256;
const MAX_POINTS: u32 = 1_000_000;

const KEYS: [&str; 11] = [
    "format",
    "game",
    "name",
    "turns",
    "fog",
    "layout",
    "rules",
    "map",
    "objectives",
    "blue",
    "red",
];
const UNIT_KEYS: [&str; 7] = ["type", "at", "name", "damage", "fatigue", "fortification", "supply"];

pub(super) fn scenario(source: &Source, include: &mut Include) -> Result<Scenario, FileError> {
    let document = Document::parse(source)?;
    if let Some(game) = document.root().any_table()?.get("game") {
        game.one_of("game", [(Tactical::NAME, ())])?;
    }
    let file = document.root().table(&[&KEYS[..], &TYPE_KEYS].concat())?;
    let (mut name, mut fog, mut layout) = ("unnamed", true, Layout::OddR);
    file.update("name", &mut name, Value::text)?;
    file.update("fog", &mut fog, Value::flag)?;
    file.update("layout", &mut layout, |value| value.one_of("layout", Layout::NAMES))?;
    let turns = file.require("turns")?.whole(1..=MAX_TURNS)?;

    let rules = rules(&file, include)?;
    let (frame, terrain) = terrain(file.require("map")?, layout, &rules)?;
    let objectives = objectives(&file, frame, |hex| rules.terrain(terrain[hex]).is_impassable())?;
    let map = Map::new(frame, Arc::new(rules), terrain, objectives.iter().map(|o| o.at));

    let mut placed = Roster::new(frame);
    let mut force = |side: Side| force(file.require(side.name())?, side, &map, &mut placed);
    let forces = BySide { blue: force(Side::Blue)?, red: force(Side::Red)? };
    if let Some(side) = Side::BOTH.into_iter().find(|&side| forces[side].needs.is_some())
        && objectives.is_empty()
    {
        let needs = file.require(side.name())?.any_table()?.require("needs_percent")?;
        return Err(
            needs.error("\"needs_percent\" is a share of the points, but there are no objectives")
        );
    }
    Ok(Scenario { name: name.into(), turns, fog, map: Arc::new(map), objectives, forces })
}

/// The built-in rules, changed by `rules` (a file's name or a table) and then by the file's types.
fn rules(file: &Table, include: &mut Include) -> Result<Rules, FileError> {
    let mut rules = Rules::clone(&Rules::built_in());
    match file.get("rules").map(|value| (value, value.text())) {
        Some((value, Ok(path))) => {
            rules = rules.amended_by(&include(path).map_err(|cause| value.error(cause))?)?;
        }
        Some((table, Err(_))) => rules.amend(table)?,
        None => {}
    }
    rules.amend_types(file)?;
    Ok(rules)
}

fn terrain(
    value: Value,
    layout: Layout,
    rules: &Rules,
) -> Result<(Frame, Grid<TerrainId>), FileError> {
    let symbols = |line: &str| line.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
    let rows: Vec<_> = value.text()?.lines().map(symbols).filter(|row| !row.is_empty()).collect();
    let columns = rows.first().ok_or_else(|| value.error("the map is empty"))?.len();
    if columns.max(rows.len()) > Frame::MAX_SIDE {
        let (rows, most) = (rows.len(), Frame::MAX_SIDE);
        return Err(
            value.error_at(0, format!("the map is {columns}×{rows}; the limit is {most}×{most}"))
        );
    }
    if let Some(row) = rows.iter().position(|row| row.len() != columns) {
        let cause =
            format!("row {row} of the map has {} hexes, but row 0 has {columns}", rows[row].len());
        return Err(value.error_at(row * columns, cause));
    }
    let frame = Frame { layout, columns: columns as i32, rows: rows.len() as i32 };
    let drawn_as = |symbol| rules.terrains().find(|(_, terrain)| terrain.symbols.contains(symbol));
    let mut grid = frame.grid(TerrainId::IMPASSABLE);
    for (nth, (hex, &symbol)) in frame.hexes().zip(rows.iter().flatten()).enumerate() {
        let Some((id, _)) = drawn_as(symbol).or_else(|| drawn_as(symbol.to_ascii_lowercase()))
        else {
            let legend = rules.terrains().map(|(_, t)| format!("{} {}", t.symbol(), t.name));
            let cause = format!("unknown map symbol \"{symbol}\" at {}", frame.place(hex));
            let help = format!("the symbols are: {}", legend.collect::<Vec<_>>().join(", "));
            return Err(value.error_at(nth, cause).with_help(help));
        };
        grid[hex] = id;
    }
    Ok((frame, grid))
}

fn hex(value: Value, frame: Frame) -> Result<Hex, FileError> {
    let [column, row] = value.pair("[column, row]")?.map(|n| n.whole(0..=i32::MAX as u32));
    let last = Place(frame.columns - 1, frame.rows - 1);
    let help = format!("a place is [column, row], from [0, 0] to {last}");
    let place = match (column, row) {
        (Ok(column), Ok(row)) => Place(column as i32, row as i32),
        _ => return Err(value.error("a place is two whole numbers, from 0").with_help(help)),
    };
    frame.hex(place).ok_or_else(|| value.error(format!("{place} is off the map")).with_help(help))
}

fn objectives(
    file: &Table,
    frame: Frame,
    is_impassable: impl Fn(Hex) -> bool,
) -> Result<Vec<Objective>, FileError> {
    let mut objectives: Vec<Objective> = Vec::new();
    for entry in file.list("objectives", MAX_OBJECTIVES)? {
        let table = entry.table(&["at", "points", "held_by"])?;
        let at = table.require("at")?;
        let mut objective = Objective { at: hex(at, frame)?, points: 1, held_by: None };
        let place = frame.place(objective.at);
        if objectives.iter().any(|other| other.at == objective.at) {
            return Err(at.error(format!("there are two objectives at {place}")));
        }
        if is_impassable(objective.at) {
            return Err(
                at.error(format!("nobody could take this objective: {place} is impassable"))
            );
        }
        table.update("points", &mut objective.points, |value| value.whole(1..=MAX_POINTS))?;
        let holders = [("blue", Some(Side::Blue)), ("red", Some(Side::Red)), ("nobody", None)];
        table.update("held_by", &mut objective.held_by, |value| value.one_of("side", holders))?;
        objectives.push(objective);
    }
    Ok(objectives)
}

fn force(value: Value, side: Side, map: &Map, placed: &mut Roster) -> Result<Force, FileError> {
    let table = value.table(&["needs_percent", "units"])?;
    let mut force = Force::default();
    table.update("needs_percent", &mut force.needs, |value| {
        value.number(0.01..=100.0).and(value.percent()).map(Some)
    })?;
    let units = table.require("units")?;
    for (nth, entry) in units.list(MAX_UNITS_A_SIDE)?.into_iter().enumerate() {
        let entry = entry.table(&[&UNIT_KEYS[..], &STATS_KEYS].concat())?;
        let unit = unit(&entry, UnitId::new(side, nth), map)?;
        check_room(&unit, map, placed).map_err(|cause| match entry.require("at") {
            Ok(at) => at.error(cause),
            Err(missing) => missing,
        })?;
        placed.add(unit);
        force.units.push(unit);
        force.names.push(entry.get("name").map(Value::text).transpose()?.map(String::from));
    }
    if force.units.is_empty() {
        return Err(units.error(format!("{side} has no units")));
    }
    Ok(force)
}

fn unit(table: &Table, id: UnitId, map: &Map) -> Result<Unit, FileError> {
    let (rules, numbers) = (map.rules(), &map.rules().numbers);
    let kind = table.require("type")?.one_of("unit type", rules.kinds())?;
    let mut unit = Unit::new(rules, id, kind, hex(table.require("at")?, map.frame())?);
    let up_to = |most: Ratio| {
        move |value: Value| value.number(0.0..=most.percent().to_f64()).and(value.percent())
    };
    let digs_in = unit.domain() == Domain::Land;
    let max_fortification = if digs_in { numbers.max_fortification } else { Ratio::ZERO };
    read_stats(table, &mut unit.stats)?;
    table.update("damage", &mut unit.damage, up_to(Ratio::new(0.999)))?;
    table.update("fatigue", &mut unit.fatigue, up_to(numbers.max_fatigue))?;
    table.update("fortification", &mut unit.fortification, up_to(max_fortification))?;
    table.update("supply", &mut unit.supply, Value::percent)?;
    Ok(unit)
}

/// Says why `unit` cannot start where it is, if it cannot.
fn check_room(unit: &Unit, map: &Map, placed: &Roster) -> Result<(), String> {
    let (name, place) = (&map.rules()[unit.kind].name, map.frame().place(unit.at));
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
