//! Scenarios as Atlatl keeps them in `.scn` files, and sends them as `parameters`.

use std::collections::BTreeSet;

use sandtable_rules::file::{FileError, Include, Source};
use sandtable_rules::{Scenario, Side, Size};
use serde::{Deserialize, Serialize};

use super::field::{Ground, Scoring};
use super::json::{Owner, UnitJson};
use super::{Field, Hex, Place, Position, Terrain, generator};

const MOST_SIDE: u16 = 256;
const MOST_UNITS: usize = 2_000;
const MOST_PHASES: u32 = 2_000;

/// Whatever else a file holds, such as edges and paths, has no part in the rules.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scn {
    map: MapJson,
    units: Vec<UnitJson>,
    #[serde(default)]
    score: Scoring,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct MapJson {
    hexes: Vec<HexJson>,
    /// Atlatl's server needs the key.
    #[serde(skip_deserializing)]
    edges: [(); 0],
    #[serde(default)]
    fog_of_war: bool,
    #[serde(default)]
    initial_city_ownership: Owner,
}

#[derive(Clone, Serialize, Deserialize)]
struct HexJson {
    x_offset: u16,
    y_offset: u16,
    terrain: Terrain,
    #[serde(default)]
    setup: Option<Zone>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Zone {
    #[serde(rename = "setup-type-blue")]
    Blue,
    #[serde(rename = "setup-type-red")]
    Red,
}

/// Why a scenario is refused.
pub(crate) struct Flaw {
    pub(crate) cause: String,
    /// The number of the unit at fault. Any other cause quotes the key that it is about.
    unit: Option<usize>,
}

impl Flaw {
    fn of_unit(nth: usize, cause: String) -> Flaw {
        Flaw { cause, unit: Some(nth) }
    }

    fn in_file(self, source: &Source) -> FileError {
        let key = self.unit.map_or_else(|| self.cause.split('"').nth(1), |_| Some("longName"));
        let quoted = format!("\"{}\"", key.unwrap_or_default());
        let found = source.text().match_indices(&quoted).nth(self.unit.unwrap_or(0));
        source.error(found.map_or(0..0, |(start, _)| start..start + quoted.len()), self.cause)
    }
}

impl From<String> for Flaw {
    fn from(cause: String) -> Flaw {
        Flaw { cause, unit: None }
    }
}

impl Scn {
    pub(super) fn of(position: &Position) -> Scn {
        let field = &position.field;
        let hex = |(hex, ground): (Hex, &Ground)| HexJson {
            x_offset: hex.column as u16,
            y_offset: hex.row as u16,
            terrain: ground.terrain,
            setup: ground.setup.map(|side| [Zone::Blue, Zone::Red][side as usize]),
        };
        let map = MapJson {
            hexes: field.hexes().zip(&field.grounds).map(hex).collect(),
            edges: [],
            fog_of_war: field.has_fog,
            initial_city_ownership: position.owners.first().copied().flatten().into(),
        };
        Scn { map, units: UnitJson::all(position), score: field.scoring }
    }

    /// The position before the first action.
    pub(crate) fn opening(&self) -> Result<Position, Flaw> {
        let position = self.position()?;
        match position.units.iter().position(|unit| unit.place == Place::Hidden) {
            Some(n) => Err(Flaw::of_unit(n, format!("\"{}\" has no hex", position.field.ids[n]))),
            None => Ok(position),
        }
    }

    /// The same, but units may be hidden.
    pub(super) fn position(&self) -> Result<Position, Flaw> {
        let Scn { map, units, score } = self;
        let points = [("lossPenalty", score.loss_penalty), ("cityScore", score.city_score)];
        if !(1..=MOST_PHASES).contains(&score.max_phases) {
            return Err(format!("\"maxPhases\" must be from 1 to {MOST_PHASES}").into());
        } else if let Some((key, _)) = points.iter().find(|(_, points)| points.abs() > 1e6) {
            return Err(format!("\"{key}\" must be within ±1,000,000").into());
        } else if units.len() > MOST_UNITS {
            return Err(format!("there are more than {MOST_UNITS} \"units\"").into());
        }
        let ids = Vec::from_iter(units.iter().map(UnitJson::id));
        let mut known = BTreeSet::new();
        if let Some(nth) = ids.iter().position(|id| !known.insert(id)) {
            return Err(Flaw::of_unit(nth, format!("two units are called \"{}\"", ids[nth])));
        }
        let field = Field { ids, has_fog: map.fog_of_war, scoring: *score, ..map.field()? };
        let read = |nth: usize| units[nth].read(&field).map_err(|cause| Flaw::of_unit(nth, cause));
        let units = (0..units.len()).map(read).collect::<Result<_, _>>()?;
        Ok(Position::opening(field, units, map.initial_city_ownership.side()))
    }
}

impl MapJson {
    fn field(&self) -> Result<Field, String> {
        let span = |offset: fn(&HexJson) -> u16| {
            let last = self.hexes.iter().map(offset).max().filter(|&last| last < MOST_SIDE);
            let limit = || format!("\"hexes\" must fill from 1×1 to {MOST_SIDE}×{MOST_SIDE}");
            last.map(|last| usize::from(last) + 1).ok_or_else(limit)
        };
        let columns = span(|hex| hex.x_offset)?;
        let rows = span(|hex| hex.y_offset)?;
        let mut grounds = vec![Ground::NONE; columns * rows];
        for hex in &self.hexes {
            grounds[usize::from(hex.y_offset) * columns + usize::from(hex.x_offset)] = Ground {
                terrain: hex.terrain,
                setup: hex.setup.map(|zone| Side::BOTH[zone as usize]),
            };
        }
        Ok(Field::new(columns, grounds))
    }
}

impl Scenario for Position {
    fn generate(size: Size, seed: u64) -> Position {
        generator::infantry(size, seed)
    }

    fn generate_varied(seed: u64) -> Position {
        generator::varied(seed)
    }

    fn read_with(source: &Source, _: &mut Include) -> Result<Position, FileError> {
        let scn: Scn = source.json().map_err(|error| {
            let is_naval = ["`ddg`", "`coast"].iter().any(|word| error.cause.contains(word));
            if is_naval { error.with_help("only Atlatl's land game is played here") } else { error }
        })?;
        scn.opening().map_err(|flaw| flaw.in_file(source))
    }

    fn write(&self) -> String {
        serde_json::to_string(&Scn::of(self)).expect("a scenario is JSON")
    }

    fn summary(&self) -> String {
        let field = &self.field;
        let [blue, red] =
            Side::BOTH.map(|side| self.units.iter().filter(|u| u.side == side).count());
        format!(
            "{}×{} hexes, {blue} units against {red}, {} {}, {} phases{}{}",
            field.columns,
            field.rows(),
            field.cities.len(),
            if field.cities.len() == 1 { "city" } else { "cities" },
            field.scoring.max_phases,
            if self.is_setup { ", a set-up" } else { "" },
            if field.has_fog { ", fog" } else { "" },
        )
    }
}
