//! `act`: a model chooses among rows of numbers, whatever its game.

use sandtable_agents::{Act, Actor, Manner};
use sandtable_models::{Model, Names, Rows};

use crate::error::{Code, Error, Result};
use crate::limits::{MAX_ACTIONS, MAX_UNITS};
use crate::params::{ActParams, Feature};
use crate::results::ActResult;

/// A model that reads the columns of its own card.
pub(crate) struct RowModel {
    names: Names,
    actor: Actor,
}

impl RowModel {
    pub(crate) fn of(model: &Model) -> RowModel {
        RowModel { names: model.card().names.clone(), actor: Actor::new(model.network().clone()) }
    }

    pub(crate) fn act(&self, params: ActParams, manner: Manner) -> Result<ActResult> {
        let ActParams { global, units, actions, seed, .. } = params;
        let mut global = global.unwrap_or_default();
        let units = units.unwrap_or_default();
        if global.is_empty() && self.names.global == [Names::NONE] {
            global.push(Feature::Number(0.0));
        }
        if !(1..=MAX_ACTIONS).contains(&actions.len()) {
            return Err(Error::at("actions", format!("expected from 1 to {MAX_ACTIONS} rows")));
        } else if units.len() > MAX_UNITS {
            return Err(Code::OverLimit.because(format!("there may be {MAX_UNITS} units")));
        }
        let rows = Rows {
            global: &table("global", &[global], &self.names.global)?,
            units: &table("units", &units, &self.names.unit)?,
            actions: &table("actions", &actions, &self.names.slot)?,
        };
        let actor = self.actor.in_manner(manner).map_err(|error| Error::at("agent", error))?;
        let act = actor.act(rows, seed.unwrap_or(0)).map_err(|error| Error::at("params", error))?;
        let Act { action, probabilities, value } = act;
        Ok(ActResult { action, probabilities, value })
    }
}

/// The `rows` of the parameter `key` end to end, if each has a number for each of the `names`.
fn table(key: &str, rows: &[Vec<Feature>], names: &[String]) -> Result<Vec<f32>> {
    match rows.iter().find(|row| row.len() != names.len()) {
        None => Ok(rows.iter().flatten().map(|&feature| feature.into()).collect()),
        Some(row) => Err(Error::at(
            key,
            format!(
                "a row has {} numbers, and the model reads {}: {}",
                row.len(),
                names.len(),
                names.join(", ")
            ),
        )),
    }
}
