//! Atlatl's observations, and our views, which are made of its messages.

use std::collections::BTreeMap;

use sandtable_rules::Side;
use serde::{Deserialize, Serialize};

use super::unit::Kind;
use super::{Field, Place, Position, Scn, Unit, View};

/// The `hex` of a unit that is not seen.
const FOG: &str = "fog";
/// Far more than a fresh unit has.
const MOST_STRENGTH: f64 = 1e6;

/// The last `parameters` that the server sent, and its last `observation`.
#[derive(Serialize, Deserialize)]
pub(super) struct ViewJson {
    parameters: Scn,
    observation: Observation,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Observation {
    units: Vec<UnitJson>,
    status: Status,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    city_owner: BTreeMap<String, Owner>,
    score: f64,
    phase_count: u32,
    is_terminal: bool,
    on_move: Side,
    setup_mode: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Owner {
    Blue,
    Red,
    #[default]
    Neutral,
}

impl Owner {
    pub(super) fn side(self) -> Option<Side> {
        Side::BOTH.get(self as usize).copied()
    }
}

impl From<Option<Side>> for Owner {
    fn from(side: Option<Side>) -> Owner {
        side.map_or(Owner::Neutral, |side| [Owner::Blue, Owner::Red][side as usize])
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct UnitJson {
    #[serde(rename = "type")]
    kind: Kind,
    faction: Side,
    long_name: String,
    current_strength: f64,
    hex: Option<String>,
    #[serde(default)]
    can_move: bool,
    #[serde(default)]
    ineffective: bool,
}

impl UnitJson {
    pub(super) fn all(position: &Position) -> Vec<UnitJson> {
        let write = |(unit, id): (&Unit, &String)| UnitJson {
            kind: unit.kind,
            faction: unit.side,
            long_name: id.split_once(' ').map_or("", |(_, name)| name).into(),
            current_strength: unit.strength,
            hex: match unit.place {
                Place::At(hex) => Some(hex.to_string()),
                Place::Hidden => Some(FOG.into()),
                Place::Broken => None,
            },
            can_move: unit.is_ready,
            ineffective: unit.place == Place::Broken,
        };
        position.units.iter().zip(&position.field.ids).map(write).collect()
    }

    pub(super) fn id(&self) -> String {
        format!("{} {}", self.faction, self.long_name)
    }

    pub(super) fn read(&self, field: &Field) -> Result<Unit, String> {
        let place = match self.hex.as_deref() {
            _ if self.ineffective => Place::Broken,
            None | Some(FOG) => Place::Hidden,
            Some(id) => Place::At(field.hex(id)?),
        };
        let least = if self.ineffective { -MOST_STRENGTH * 2.0 } else { 0.0 };
        if !(least..=MOST_STRENGTH).contains(&self.current_strength) {
            return Err(format!(
                "the \"currentStrength\" of {} is not from 0 to 1,000,000",
                self.id()
            ));
        }
        let kind = self.kind;
        let side = self.faction;
        let strength = self.current_strength;
        Ok(Unit { kind, side, strength, place, is_ready: self.can_move && !self.ineffective })
    }
}

impl Observation {
    pub(crate) fn of(position: &Position) -> Observation {
        let owners = position.field.cities.iter().zip(&position.owners);
        let status = Status {
            city_owner: owners.map(|(city, &owner)| (city.to_string(), owner.into())).collect(),
            score: position.score,
            phase_count: position.phase,
            is_terminal: position.is_over(),
            on_move: position.on_move,
            setup_mode: position.is_setup,
        };
        Observation { units: UnitJson::all(position), status }
    }

    /// What it shows of the game that began with `opening`.
    pub(crate) fn read(&self, opening: &Position) -> Result<Position, String> {
        let Observation { units, status } = self;
        let field = &opening.field;
        if !units.iter().map(UnitJson::id).eq(field.ids.iter().cloned()) {
            return Err("its units are not those of the parameters".into());
        } else if status.is_terminal != (status.phase_count >= field.scoring.max_phases) {
            return Err("\"isTerminal\" does not fit \"phaseCount\"".into());
        }
        let owner = |city: &super::Hex| {
            let owner = status.city_owner.get(&city.to_string());
            owner.map(|owner| owner.side()).ok_or_else(|| format!("\"cityOwner\" lacks {city}"))
        };
        let position = Position {
            field: field.clone(),
            units: units.iter().map(|unit| unit.read(field)).collect::<Result<_, _>>()?,
            owners: field.cities.iter().map(owner).collect::<Result<_, _>>()?,
            score: status.score,
            phase: status.phase_count,
            on_move: status.on_move,
            is_setup: status.setup_mode,
        };
        let is_early = |unit: &Unit| unit.is_ready && unit.side != position.on_move;
        match position.units.iter().position(is_early).filter(|_| !position.is_over()) {
            Some(nth) => Err(format!("{} can move, and its side is not on move", field.ids[nth])),
            None => Ok(position),
        }
    }
}

impl From<View> for ViewJson {
    fn from(View { position, .. }: View) -> ViewJson {
        ViewJson { parameters: Scn::of(&position), observation: Observation::of(&position) }
    }
}

impl TryFrom<ViewJson> for View {
    type Error = String;

    fn try_from(ViewJson { parameters, observation }: ViewJson) -> Result<View, String> {
        let position = observation.read(&parameters.position().map_err(|flaw| flaw.cause)?)?;
        match position.is_over() {
            true => Err("the game is over".into()),
            false => Ok(View { side: position.on_move, position }),
        }
    }
}
