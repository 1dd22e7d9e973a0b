//! The names of a game's features and slots.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use sandtable::embed::{Failure, ForGame, GameName};
use sandtable_agents::Wargame;
use sandtable_env::Schema;

use crate::errors::raise;

#[pyfunction]
pub(crate) fn features<'py>(py: Python<'py>, game: &str) -> PyResult<Bound<'py, PyDict>> {
    struct Lookup;
    impl ForGame for Lookup {
        type Output = Schema;
        fn run<G: Wargame>(self) -> Result<Schema, Failure> {
            Ok(G::SCHEMA)
        }
    }
    let game = GameName::parse(game).map_err(|unknown| raise(unknown.into()))?;
    let schema = game.run(Lookup).map_err(raise)?;
    let rows = [("global", schema.global), ("units", schema.unit), ("slots", schema.slot)];
    let names = rows.into_py_dict(py)?;
    let menus = schema.kinds.iter().map(|kind| (kind.name, kind.slots));
    names.set_item("menus", menus.into_py_dict(py)?)?;
    Ok(names)
}
