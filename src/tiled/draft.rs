//! The scenario's text, which remembers the part of the map that each line came from.

use sandtable_rules::file::{FileError, Source};
use sandtable_rules::tactical::{Domain, Rules, Scenario, Terrain};
use sandtable_rules::{BySide, Scenario as _, Side, name};
use toml_edit::{DocumentMut, Value};

use super::element::Element;
use super::map::Map;
use super::properties::Properties;
use super::terrain::Ground;
use crate::failure::Result;

const DEFAULT_TURNS: &str = "20";
const OPPORTUNITY_FIRE: &str = "opportunity_fire";
const MAP_KEYS: [&str; 11] = [
    "name",
    "turns",
    "fog",
    "briefing",
    OPPORTUNITY_FIRE,
    "blue_name",
    "blue_briefing",
    "blue_needs_percent",
    "red_name",
    "red_briefing",
    "red_needs_percent",
];
/// The keys whose values are text even if they look like numbers.
const TEXT_KEYS: [&str; 4] = ["name", "briefing", "type", "held_by"];

pub(super) struct Draft<'a> {
    map: Element<'a>,
    /// The map's.
    properties: Properties,
    rules: &'a Rules,
    /// Each with the element that is at fault if the line is.
    lines: Vec<(String, Element<'a>)>,
    pub(super) objectives: Vec<Entry<'a>>,
    pub(super) units: BySide<Vec<Entry<'a>>>,
}

/// A unit or an objective.
pub(super) struct Entry<'a> {
    pub(super) origin: Element<'a>,
    pub(super) at: [usize; 2],
    pub(super) keys: Vec<(&'static str, String)>,
}

impl<'a> Draft<'a> {
    /// Begins with all but the objects. The map's own name comes before that of its `file`.
    pub(super) fn new(
        map: &Map<'a>,
        file: &str,
        turns: Option<u32>,
        rules: &'a Rules,
        ground: &Ground,
    ) -> Self {
        let properties = map.project.properties_of(map.element, "map");
        properties.note_others(&MAP_KEYS, "the map", map.element.source);
        let turns = turns.map(|turns| turns.to_string());
        let turns = turns.as_deref().or(properties.get("turns")).unwrap_or(DEFAULT_TURNS);
        let layout = map.grid.layout(ground.origin);
        let mut head = vec![
            "format = 1\ngame = \"tactical\"".into(),
            pair("name", properties.get("name").unwrap_or(file)),
            pair("turns", turns),
            pair("fog", properties.get("fog").unwrap_or("true")),
            pair("layout", layout),
        ];
        head.extend(properties.get("briefing").map(|text| pair("briefing", text)));
        let units = BySide::new(|_| Vec::new());
        let mut draft = Draft {
            map: map.element,
            properties,
            rules,
            lines: Vec::new(),
            objectives: Vec::new(),
            units,
        };
        head.into_iter().for_each(|line| draft.line(line));
        let row = |(nth, row): (usize, &Vec<&Terrain>)| {
            let is_shifted = layout == ["even-r", "odd-r"][nth % 2];
            let symbols = row.iter().map(|terrain| terrain.symbol().to_string());
            let symbols = Vec::from_iter(symbols).join(" ");
            format!("{}{symbols}\n", if is_shifted { " " } else { "" })
        };
        let rows: String = ground.rows.iter().enumerate().map(row).collect();
        draft.line(format!("\nmap = {}", Value::from(rows)));
        draft
    }

    pub(super) fn is_unit_type(&self, name: &str) -> bool {
        name::nearest(name, &Vec::from_iter(self.rules.unit_type_names())).is_some()
    }

    /// The scenario and its file. With `own_rules`, the file holds all their numbers.
    pub(super) fn finish(
        mut self,
        ground: &Ground,
        own_rules: Option<&Source>,
    ) -> Result<(Scenario, String)> {
        for side in Side::BOTH {
            if self.units[side].is_empty() {
                let stand_in = self.stand_in(side, ground)?;
                self.units[side].push(stand_in);
                self.map.source.note(format!(
                    "the map has no {side} unit, so one called \"stand-in\" is added"
                ));
            }
        }
        let opportunity_fire = self.opportunity_fire()?;
        if own_rules.is_some() {
            self.line(pair("rules", "own"));
        } else if let Some(flag) = opportunity_fire {
            self.line(format!("rules.{OPPORTUNITY_FIRE} = {flag}"));
        }
        let own_rules = own_rules.map(|source| overruled(source, opportunity_fire));
        let objectives = std::mem::take(&mut self.objectives);
        self.list("\nobjectives", objectives);
        for side in Side::BOTH {
            self.line(format!("\n[{side}]"));
            for key in ["name", "briefing", "needs_percent"] {
                let value = self.properties.get(&format!("{side}_{key}")).map(String::from);
                value.iter().for_each(|value| self.line(pair(key, value)));
            }
            let units = std::mem::take(&mut self.units[side]);
            self.list("units", units);
        }
        let text: String = self.lines.iter().map(|(line, _)| line.as_str()).collect();
        let include = &mut |_: &str| own_rules.clone().ok_or_else(String::new);
        let source = Source::new("scenario", &text);
        let scenario = Scenario::read_with(&source, include).map_err(|error| self.trace(error))?;
        // Their places are in a text that the user has not seen.
        source
            .notes()
            .iter()
            .filter_map(|it| it.split_once(": "))
            .for_each(|(_, note)| self.map.source.note(note));
        let text = if own_rules.is_some() { scenario.write() } else { text };
        Ok((scenario, text))
    }

    /// What the map's property says, if it has one.
    fn opportunity_fire(&self) -> Result<Option<bool>> {
        let cause = format!("expected true or false for \"{OPPORTUNITY_FIRE}\"");
        let flag = self.properties.get(OPPORTUNITY_FIRE).map(|text| text.to_lowercase().parse());
        flag.transpose().map_err(|_| self.map.error(cause).into())
    }

    /// A unit on the first free land from the west for blue, and from the east for red. A scenario
    /// needs one, and so the map can be looked at before its armies are typed in.
    fn stand_in(&self, side: Side, ground: &Ground) -> Result<Entry<'a>> {
        let columns = ground.rows[0].len();
        let rows = ground.rows.len();
        let places = (0..columns).flat_map(|x| (0..rows).map(move |y| [x, (y + rows / 2) % rows]));
        let mut free = places.filter(|&at @ [x, y]| {
            let entries = self.units[side.enemy()].iter().chain(&self.objectives);
            ground.rows[y][x].admits(Domain::Land)
                && entries.into_iter().all(|entry| entry.at != at)
        });
        let at = if side == Side::Blue { free.next() } else { free.next_back() };
        let at = at.ok_or_else(|| self.map.error(format!("the map has no {side} unit")))?;
        let keys = vec![("type", "infantry".into()), ("name", "stand-in".into())];
        Ok(Entry { origin: self.map, at, keys })
    }

    fn line(&mut self, text: String) {
        self.lines.push((text + "\n", self.map));
    }

    fn list(&mut self, key: &str, entries: Vec<Entry<'a>>) {
        self.line(format!("{key} = ["));
        for Entry { origin, at: [column, row], keys } in entries {
            let pairs: String =
                keys.iter().map(|(key, value)| format!(", {}", pair(key, value))).collect();
            self.lines.push((format!("  {{ at = [{column}, {row}]{pairs} }},\n"), origin));
        }
        self.line("]".into());
    }

    /// Moves an error in the scenario to the place in the map that it came from.
    fn trace(&self, error: FileError) -> FileError {
        let mut end = 0;
        let at_fault = self.lines.iter().find(|(line, _)| {
            end += line.len();
            end > error.span.start
        });
        let mut traced = at_fault.map_or(self.map, |&(_, origin)| origin).error(error.cause);
        traced.help = error.help;
        traced
    }
}

/// A valid rules file, with what the map says of `opportunity_fire` in place of its own word.
fn overruled(rules: &Source, opportunity_fire: Option<bool>) -> Source {
    let (Some(flag), Ok(mut file)) = (opportunity_fire, rules.text().parse::<DocumentMut>()) else {
        return rules.clone();
    };
    file.retain(|key, _| !name::same(key, OPPORTUNITY_FIRE));
    file[OPPORTUNITY_FIRE] = toml_edit::value(flag);
    Source::new(rules.name(), &file.to_string())
}

/// `key = value`. Tiled's properties are often all text, so a value's type is told from its looks.
fn pair(key: &str, value: &str) -> String {
    let typed = value.to_lowercase().parse::<Value>().ok().filter(|_| !TEXT_KEYS.contains(&key));
    let typed = typed.filter(|value| value.is_integer() || value.is_float() || value.is_bool());
    format!("{key} = {}", typed.unwrap_or_else(|| value.into()))
}
