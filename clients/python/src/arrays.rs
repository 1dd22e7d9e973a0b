//! Decisions as NumPy arrays, which take over the memory of [`sandtable_env::Batch`].

use numpy::IntoPyArray;
use numpy::ndarray::Axis;
use pyo3::prelude::*;
use pyo3::types::PyDict;
pub(crate) use sandtable_env::BatchEntry as Place;
use sandtable_env::{Observation, Schema};
use sandtable_rules::Side;

/// The arrays of some decisions, before Python has them.
pub(crate) struct Batch(sandtable_env::Batch);

impl Batch {
    pub(crate) fn zeros(schema: Schema, count: usize) -> Batch {
        Batch(sandtable_env::Batch::zeros(schema, count))
    }

    pub(crate) fn places(&mut self) -> Vec<Place<'_>> {
        self.0.entries().collect()
    }

    /// Hands over the arrays, whose first axis is the decisions.
    pub(crate) fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let Batch(batch) = self;
        let dict = PyDict::new(py);
        dict.set_item("kind", batch.kind.into_pyarray(py))?;
        dict.set_item("seat", batch.seat.into_pyarray(py))?;
        dict.set_item("global", batch.global.into_pyarray(py))?;
        dict.set_item("units", batch.units.into_pyarray(py))?;
        dict.set_item("unit_mask", batch.unit_mask.into_pyarray(py))?;
        dict.set_item("slots", batch.slots.into_pyarray(py))?;
        dict.set_item("action_mask", batch.action_mask.into_pyarray(py))?;
        Ok(dict)
    }
}

/// One decision's arrays, with its kind and its seat as plain numbers.
pub(crate) fn single<'py>(
    py: Python<'py>,
    schema: Schema,
    decision: &Observation,
    seat: Side,
) -> PyResult<Bound<'py, PyDict>> {
    let mut batch = sandtable_env::Batch::zeros(schema, 1);
    batch.entries().for_each(|mut entry| entry.fill(decision, seat));
    let dict = PyDict::new(py);
    dict.set_item("kind", decision.kind)?;
    dict.set_item("seat", seat as usize)?;
    dict.set_item("global", batch.global.remove_axis(Axis(0)).into_pyarray(py))?;
    dict.set_item("units", batch.units.remove_axis(Axis(0)).into_pyarray(py))?;
    dict.set_item("unit_mask", batch.unit_mask.remove_axis(Axis(0)).into_pyarray(py))?;
    dict.set_item("slots", batch.slots.remove_axis(Axis(0)).into_pyarray(py))?;
    dict.set_item("action_mask", batch.action_mask.remove_axis(Axis(0)).into_pyarray(py))?;
    Ok(dict)
}
