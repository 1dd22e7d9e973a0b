//! One seat's turn, for a function that plays on the grid in a match.

use pyo3::prelude::*;
use sandtable_env::{GridShape, GridView};
use sandtable_rules::tactical::{Order, View};

use super::arrays::Arrays;
use crate::errors::MaskedActionError;

#[pyclass(module = "sandtable._native", frozen)]
pub(crate) struct GridTurn(GridView);

#[pymethods]
impl GridTurn {
    /// The rows, the columns and the units.
    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        let GridShape { rows, columns, units, .. } = self.0.shape();
        (rows, columns, units)
    }

    fn observe(&self, mut out: Arrays) -> PyResult<()> {
        out.split(1, self.0.shape())?.into_iter().flatten().for_each(|place| self.0.observe(place));
        Ok(())
    }
}

/// The orders that a Python `GridAgent` gives for a `view`.
pub(crate) fn command(agent: &Bound<PyAny>, view: View) -> PyResult<Vec<Order>> {
    let shape = GridShape::from_sizes(agent.getattr("shape")?.extract()?);
    let turn = Bound::new(agent.py(), GridTurn(GridView::new(view, shape)))?;
    let actions: Vec<i64> = agent.call_method1("command", (&turn,))?.extract()?;
    let actions =
        Vec::from_iter(actions.into_iter().map(|action| u8::try_from(action).unwrap_or(u8::MAX)));
    turn.get().0.orders(&actions).map_err(|error| MaskedActionError::new_err(error.to_string()))
}
