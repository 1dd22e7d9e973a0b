//! The part of a scenario's file that says where and for how long it is played.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::objectives;
use crate::Ratio;
use crate::file::{FileError, Table, Value, quoted};
use crate::tactical::frame::Layout;
use crate::tactical::{Frame, Grid, Hex, Map, Objective, Place, Rules, TerrainId};

const MAX_TURNS: u32 = 10_000;

/// All of a scenario but its forces.
pub(crate) struct Theater {
    pub(crate) name: String,
    pub(crate) turns: u32,
    pub(crate) fog: bool,
    pub(crate) map: Arc<Map>,
    pub(crate) objectives: Vec<Objective>,
}

impl Theater {
    pub(crate) const KEYS: [&str; 8] =
        ["format", "game", "name", "turns", "fog", "layout", "map", "objectives"];

    /// An objective may have `more_keys`, which the caller reads.
    pub(crate) fn read(
        file: &Table,
        rules: Arc<Rules>,
        more_keys: &[&str],
    ) -> Result<Theater, FileError> {
        let mut name = "unnamed";
        let mut fog = true;
        let mut layout = Layout::OddR;
        file.update("name", &mut name, Value::text)?;
        file.update("fog", &mut fog, Value::flag)?;
        file.update("layout", &mut layout, |value| value.one_of("layout", Layout::NAMES))?;
        let turns = file.require("turns")?.whole(1..=MAX_TURNS)?;

        let (frame, terrain) = terrain(file.require("map")?, layout, &rules)?;
        let objectives = objectives::read(file, more_keys, frame, |hex| {
            rules.terrain(terrain[hex]).is_impassable()
        })?;
        let map = Map::new(frame, rules, terrain, objectives.iter().map(|o| o.at));
        Ok(Theater { name: name.into(), turns, fog, map: Arc::new(map), objectives })
    }

    /// Begins a file of `game`. `more` gives the further keys of the objective with each position.
    pub(crate) fn write(
        &self,
        game: &str,
        more: impl Fn(usize) -> String,
        out: &mut String,
    ) -> fmt::Result {
        let Theater { name, turns, fog, map, objectives } = self;
        let frame = self.map.frame();
        writeln!(out, "format = 1\ngame = \"{game}\"\nname = {}", quoted(name))?;
        writeln!(out, "turns = {turns}\nfog = {fog}")?;
        writeln!(out, "layout = \"{}\"", Layout::NAMES[frame.layout as usize].0)?;
        writeln!(out, "\nmap = {}\n\nobjectives = [", quoted(&map.to_string()))?;
        for (nth, objective) in objectives.iter().enumerate() {
            writeln!(out, "  {{ {}{} }},", objectives::write(objective, frame), more(nth))?;
        }
        writeln!(out, "]")
    }
}

/// The share of all points with which the `side` wins at once, if it has one.
pub(crate) fn read_needs(side: &Table, has_objectives: bool) -> Result<Option<Ratio>, FileError> {
    let Some(value) = side.get("needs_percent") else { return Ok(None) };
    if !has_objectives {
        return Err(
            value.error("\"needs_percent\" is a share of the points, but there are no objectives")
        );
    }
    value.number(0.01..=100.0).and(value.percent()).map(Some)
}

fn terrain(
    value: Value,
    layout: Layout,
    rules: &Rules,
) -> Result<(Frame, Grid<TerrainId>), FileError> {
    let symbols = |line: &str| line.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
    let lines = match value.list(usize::MAX) {
        Ok(rows) => rows.into_iter().map(Value::text).collect::<Result<_, _>>()?,
        Err(_) => Vec::from_iter(value.text()?.lines()),
    };
    let rows: Vec<_> = lines.into_iter().map(symbols).filter(|row| !row.is_empty()).collect();
    let columns = rows.first().ok_or_else(|| value.error("the map is empty"))?.len();
    if columns.max(rows.len()) > Frame::MAX_SIDE {
        let rows = rows.len();
        let most = Frame::MAX_SIDE;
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

pub(crate) fn read_hex(value: Value, frame: Frame) -> Result<Hex, FileError> {
    let [column, row] = value.pair("[column, row]")?.map(|n| n.whole(0..=i32::MAX as u32));
    let last = Place(frame.columns - 1, frame.rows - 1);
    let help = format!("a place is [column, row], from [0, 0] to {last}");
    let place = match (column, row) {
        (Ok(column), Ok(row)) => Place(column as i32, row as i32),
        _ => return Err(value.error("a place is two whole numbers, from 0").with_help(help)),
    };
    frame.hex(place).ok_or_else(|| value.error(format!("{place} is off the map")).with_help(help))
}
