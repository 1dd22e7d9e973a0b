//! The names of a game's features and slots.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use sandtable::embed::{Failure, ForGame, GameName};
use sandtable_agents::Wargame;
use sandtable_env::{GridObservation, Schema};

use crate::errors::raise;

#[pyfunction]
pub(crate) fn features<'py>(py: Python<'py>, game: &str) -> PyResult<Bound<'py, PyDict>> {
    struct Lookup;
    impl ForGame for Lookup {
        type Output = (Schema, Vec<String>);
        fn run<G: Wargame>(self) -> Result<Self::Output, Failure> {
            Ok((G::SCHEMA, G::TRUTH.map(|truth| truth.names()).unwrap_or_default()))
        }
    }
    let game = GameName::parse(game).map_err(|unknown| raise(unknown.into()))?;
    let (schema, state) = game.run(Lookup).map_err(raise)?;
    let rows = [("global", schema.global), ("units", schema.unit), ("slots", schema.slot)];
    let names = rows.into_py_dict(py)?;
    let menus = schema.kinds.iter().map(|kind| (kind.name, kind.slots));
    names.set_item("menus", menus.into_py_dict(py)?)?;
    names.set_item("state", state)?;
    Ok(names)
}

/// The names along the last axes of a grid's arrays.
#[pyfunction]
pub(crate) fn grid_features(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let names = [
        ("planes", GridObservation::PLANES),
        ("global", GridObservation::GLOBAL),
        ("units", GridObservation::UNIT),
        ("actions", GridObservation::ACTIONS),
    ];
    names.into_py_dict(py)
}
