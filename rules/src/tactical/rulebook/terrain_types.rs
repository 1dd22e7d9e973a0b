//! `[[terrain_type]]` in a file.

use std::fmt::{self, Write};

use super::MAX_TYPES;
use crate::Ratio;
use crate::file::quoted;
use crate::file::{FileError, Table, Value};
use crate::tactical::{Domain, Terrain};

const KEYS: [&str; 11] = [
    "name",
    "like",
    "symbol",
    "speed",
    "cover",
    "enter",
    "sight",
    "covers_air",
    "conceals",
    "urban",
    "bridge",
];

pub(super) fn amend(terrains: &mut Vec<Terrain>, entries: &[Value]) -> Result<(), FileError> {
    let (mut tables, mut positions) = (Vec::new(), Vec::new());
    for entry in entries {
        let table = entry.table(&KEYS)?;
        let position = table.position_of_name(
            terrains.iter().map(|t| t.name.as_str()),
            &positions,
            MAX_TYPES,
        )?;
        let terrain = read(&table, terrains, terrains.get(position))?;
        terrains.splice(position..terrains.len().min(position + 1), [terrain]);
        tables.push(table);
        positions.push(position);
    }
    // Clashes are sought last, so that one file may hand a symbol from one terrain to another.
    for (table, &position) in tables.iter().zip(&positions).rev() {
        let Some(value) = table.get("symbol") else { continue };
        let own = &terrains[position];
        for other in terrains.iter().filter(|other| other.name != own.name) {
            if let Some(symbol) = own.symbols.chars().find(|&c| other.symbols.contains(c)) {
                let cause = format!("the symbol \"{symbol}\" already stands for {}", other.name);
                return Err(value.error(cause));
            }
        }
    }
    Ok(())
}

/// Reads a terrain, which may be like a `known` one or change an `old` one.
fn read(table: &Table, known: &[Terrain], old: Option<&Terrain>) -> Result<Terrain, FileError> {
    let like = table.get("like").map(|like| {
        like.one_of("terrain", known.iter().map(|terrain| (terrain.name.as_str(), terrain)))
    });
    let mut new = like.transpose()?.or(old).cloned().unwrap_or_else(open_ground);
    new.name = table.require("name")?.text()?.trim().into();
    new.symbols = match (table.get("symbol"), old) {
        (None, Some(old)) => old.symbols.clone(),
        _ => read_symbols(table.require("symbol")?)?,
    };
    table.update("speed", &mut new.speed, |value| value.ratio(0.01..=100.0))?;
    table.update("cover", &mut new.cover, |value| value.ratio(0.01..=100.0))?;
    table.update("enter", &mut new.admits, read_domains)?;
    table.update("sight", &mut new.sight, |value| value.whole(0..=100))?;
    table.update("covers_air", &mut new.covers_air, Value::flag)?;
    table.update("conceals", &mut new.conceals, Value::flag)?;
    table.update("urban", &mut new.urban, Value::flag)?;
    table.update("bridge", &mut new.bridge, Value::flag)?;
    Ok(new)
}

fn open_ground() -> Terrain {
    Terrain {
        name: String::new(),
        symbols: String::new(),
        speed: Ratio::ONE,
        cover: Ratio::ONE,
        admits: [true, false, true],
        sight: 0,
        covers_air: false,
        conceals: false,
        urban: false,
        bridge: false,
    }
}

fn read_symbols(value: Value) -> Result<String, FileError> {
    let symbols: String = value.text()?.split_whitespace().collect();
    if symbols.is_empty() {
        return Err(value.error("a symbol cannot be blank, since spaces in a map mean nothing"));
    }
    Ok(symbols)
}

fn read_domains(value: Value) -> Result<[bool; 3], FileError> {
    let mut admits = [false; 3];
    for domain in value.list(admits.len())? {
        admits[domain.one_of("domain", Domain::NAMES)? as usize] = true;
    }
    Ok(admits)
}

pub(super) fn write(terrains: &[Terrain], key: &str, out: &mut String) -> fmt::Result {
    for terrain in terrains {
        let Terrain {
            name, symbols, speed, cover, sight, covers_air, conceals, urban, bridge, ..
        } = terrain;
        let admitted = Domain::NAMES.iter().filter(|&&(_, domain)| terrain.admits(domain));
        let enter: Vec<&str> = admitted.map(|&(name, _)| name).collect();
        writeln!(out, "\n[[{key}.terrain_type]]\nname = {}", quoted(name))?;
        writeln!(out, "symbol = {}\nspeed = {speed}\ncover = {cover}", quoted(symbols))?;
        writeln!(out, "enter = {enter:?}\nsight = {sight}\ncovers_air = {covers_air}")?;
        writeln!(out, "conceals = {conceals}\nurban = {urban}\nbridge = {bridge}")?;
    }
    Ok(())
}
