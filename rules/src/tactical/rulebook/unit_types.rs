//! `[[unit_type]]` in a file.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::MAX_TYPES;
use crate::Ratio;
use crate::file::quoted;
use crate::file::{FileError, Table, Value};
use crate::tactical::{Domain, Matchup, Stats, UnitType, UnitTypeId};

pub(crate) const STATS_KEYS: [&str; 5] = ["firepower", "speed", "range", "sight", "supply_use"];
const KEYS: [&str; 7] =
    ["name", "like", "domain", "engineer", "supplier", "urban_attack", "against"];

pub(super) fn amend(types: &mut Vec<UnitType>, entries: &[Value]) -> Result<(), FileError> {
    let (mut tables, mut positions) = (Vec::new(), Vec::new());
    for entry in entries {
        let table = entry.table(&[&KEYS[..], &STATS_KEYS].concat())?;
        let position =
            table.position_of_name(types.iter().map(|t| t.name.as_str()), &positions, MAX_TYPES)?;
        let unit_type = read(&table, &types[..position], types.get(position))?;
        types.splice(position..types.len().min(position + 1), [unit_type]);
        tables.push(table);
        positions.push(position);
    }
    // Matchups come second, since they may name a type that the file defines further down.
    let names: Vec<String> = types.iter().map(|t| t.name.clone()).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    for (table, position) in tables.iter().zip(positions) {
        let Some(against) = table.get("against") else { continue };
        for (other, cell) in against.any_table()?.among("unit type", &names)? {
            types[position].against.insert(UnitTypeId(other as u8), read_matchup(cell)?);
        }
    }
    Ok(())
}

/// Reads all but the matchups of a type, which may be like an `earlier` one or change an `old` one.
fn read(
    table: &Table,
    earlier: &[UnitType],
    old: Option<&UnitType>,
) -> Result<UnitType, FileError> {
    let mut new = match (table.get("like"), old) {
        (Some(like), _) => {
            let known = earlier.iter().enumerate().map(|(i, t)| (t.name.as_str(), i));
            let model = like.one_of("unit type", known)?;
            let like = Some(UnitTypeId(model as u8));
            UnitType { like, against: BTreeMap::new(), ..earlier[model].clone() }
        }
        (None, Some(old)) => old.clone(),
        (None, None) => unlike_any(table)?,
    };
    new.name = table.require("name")?.text()?.trim().into();
    read_stats(table, &mut new.stats)?;
    table.update("domain", &mut new.domain, |value| value.one_of("domain", Domain::NAMES))?;
    table.update("engineer", &mut new.engineer, Value::flag)?;
    table.update("supplier", &mut new.supplier, Value::flag)?;
    table.update("urban_attack", &mut new.urban_attack, multiplier)?;
    Ok(new)
}

/// What a new type starts from when it is like no other.
fn unlike_any(table: &Table) -> Result<UnitType, FileError> {
    for key in ["firepower", "speed"] {
        table.require(key).map_err(|error| {
            error.with_help("give a new type its numbers, or a type that it is `like`")
        })?;
    }
    let one = Ratio::ONE;
    Ok(UnitType {
        name: String::new(),
        supplier: false,
        domain: Domain::Land,
        engineer: false,
        stats: Stats { firepower: one, speed: one, range: 1, sight: 3, supply_use: one },
        urban_attack: one,
        like: None,
        against: BTreeMap::new(),
    })
}

pub(crate) fn read_stats(table: &Table, stats: &mut Stats) -> Result<(), FileError> {
    table.update("firepower", &mut stats.firepower, |value| value.ratio(0.01..=10_000.0))?;
    table.update("speed", &mut stats.speed, |value| value.ratio(0.0..=100.0))?;
    table.update("range", &mut stats.range, |value| value.whole(1..=100))?;
    table.update("sight", &mut stats.sight, |value| value.whole(1..=100))?;
    table.update("supply_use", &mut stats.supply_use, multiplier)
}

/// Each of `stats` as `key = value`.
pub(crate) fn write_stats(stats: &Stats) -> [String; 5] {
    let Stats { firepower, speed, range, sight, supply_use } = stats;
    let values: [&dyn fmt::Display; 5] = [firepower, speed, range, sight, supply_use];
    std::array::from_fn(|i| format!("{} = {}", STATS_KEYS[i], values[i]))
}

fn multiplier(value: Value) -> Result<Ratio, FileError> {
    value.ratio(0.0..=100.0)
}

fn read_matchup(cell: Value) -> Result<Matchup, FileError> {
    let [attack, defense] = cell.pair("[when it attacks, when it is the target]")?;
    let attack = match attack.text() {
        Ok("X" | "x") => None,
        _ => Some(multiplier(attack).map_err(|e| e.with_help("write \"X\" if it cannot attack"))?),
    };
    Ok(Matchup { attack, defense: multiplier(defense)? })
}

pub(super) fn write(types: &[UnitType], key: &str, out: &mut String) -> fmt::Result {
    let name = |kind: UnitTypeId| quoted(&types[usize::from(kind.0)].name);
    for unit_type in types {
        writeln!(out, "\n[[{key}.unit_type]]\nname = {}", quoted(&unit_type.name))?;
        if let Some(like) = unit_type.like {
            writeln!(out, "like = {}", name(like))?;
        }
        writeln!(out, "domain = \"{}\"", Domain::NAMES[unit_type.domain as usize].0)?;
        writeln!(out, "{}", write_stats(&unit_type.stats).join("\n"))?;
        writeln!(out, "engineer = {}\nsupplier = {}", unit_type.engineer, unit_type.supplier)?;
        writeln!(out, "urban_attack = {}", unit_type.urban_attack)?;
        for (&other, Matchup { attack, defense }) in &unit_type.against {
            let attack = attack.map_or("\"X\"".into(), |attack| attack.to_string());
            let other = quoted_key(&types[usize::from(other.0)].name);
            writeln!(out, "against.{other} = [{attack}, {defense}]")?;
        }
    }
    Ok(())
}

/// `text` as a TOML key. Unlike a value, a key cannot be put in triple quotes.
fn quoted_key(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
