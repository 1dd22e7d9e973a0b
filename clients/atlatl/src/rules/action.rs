//! What a side can do, as the server spells it and as the rules take it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Field, Hex};

/// An action of Atlatl's protocol, which names units and hexes by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Action {
    Pass,
    Move { mover: String, destination: String },
    Fire { source: String, target: String },
    SetupMove { mover: String, destination: String },
    SetupExchange { mover: String, friendly: String },
}

/// The same, with units by their place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    /// Ends the side's phase.
    Pass,
    Move(usize, Hex),
    Fire(usize, usize),
    Deploy(usize, Hex),
    Exchange(usize, usize),
}

impl Action {
    pub(crate) fn of(deed: Deed, field: &Field) -> Action {
        let id = |unit: usize| field.ids[unit].clone();
        match deed {
            Deed::Pass => Action::Pass,
            Deed::Move(unit, to) => Action::Move { mover: id(unit), destination: to.to_string() },
            Deed::Fire(unit, target) => Action::Fire { source: id(unit), target: id(target) },
            Deed::Deploy(unit, to) => {
                Action::SetupMove { mover: id(unit), destination: to.to_string() }
            }
            Deed::Exchange(a, b) => Action::SetupExchange { mover: id(a), friendly: id(b) },
        }
    }

    pub(crate) fn deed(&self, field: &Field) -> Result<Deed, String> {
        Ok(match self {
            Action::Pass => Deed::Pass,
            Action::Move { mover, destination } => {
                Deed::Move(field.unit(mover)?, field.hex(destination)?)
            }
            Action::Fire { source, target } => Deed::Fire(field.unit(source)?, field.unit(target)?),
            Action::SetupMove { mover, destination } => {
                Deed::Deploy(field.unit(mover)?, field.hex(destination)?)
            }
            Action::SetupExchange { mover, friendly } => {
                Deed::Exchange(field.unit(mover)?, field.unit(friendly)?)
            }
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Pass => write!(f, "pass"),
            Action::Move { mover, destination } => write!(f, "move {mover} to {destination}"),
            Action::Fire { source, target } => write!(f, "fire {source} on {target}"),
            Action::SetupMove { mover, destination } => {
                write!(f, "set up {mover} in {destination}")
            }
            Action::SetupExchange { mover, friendly } => {
                write!(f, "exchange {mover} and {friendly}")
            }
        }
    }
}
