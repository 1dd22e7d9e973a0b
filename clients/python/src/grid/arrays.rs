//! The caller's arrays, cut into one observation for each seat of each game.

use numpy::{Element, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sandtable_env::{GridObservation, GridShape};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Arrays<'py> {
    planes: PyReadwriteArrayDyn<'py, u8>,
    global: PyReadwriteArrayDyn<'py, i16>,
    units: PyReadwriteArrayDyn<'py, i16>,
    unit_mask: PyReadwriteArrayDyn<'py, i8>,
    action_mask: PyReadwriteArrayDyn<'py, i8>,
    targets: PyReadwriteArrayDyn<'py, i32>,
}

impl Arrays<'_> {
    /// Those of `count` seats in all. Each is taken as it is filled.
    pub(super) fn split(
        &mut self,
        count: usize,
        shape: GridShape,
    ) -> PyResult<Vec<Option<GridObservation<'_>>>> {
        let actions = shape.units * GridObservation::ACTIONS.len();
        let mut planes = shares(
            "planes",
            &mut self.planes,
            count,
            GridObservation::PLANES.len() * shape.cells(),
        )?;
        let mut global = shares("global", &mut self.global, count, GridObservation::GLOBAL.len())?;
        let mut units =
            shares("units", &mut self.units, count, shape.units * GridObservation::UNIT.len())?;
        let mut unit_mask = shares("unit_mask", &mut self.unit_mask, count, shape.units)?;
        let mut action_mask = shares("action_mask", &mut self.action_mask, count, actions)?;
        let mut targets = shares("targets", &mut self.targets, count, actions)?;
        let next = |_| {
            Some(GridObservation {
                planes: planes.next()?,
                global: global.next()?,
                units: units.next()?,
                unit_mask: unit_mask.next()?,
                action_mask: action_mask.next()?,
                targets: targets.next()?,
            })
        };
        Ok((0..count).map(next).collect())
    }
}

/// The `array` of this `name` as `count` parts of this `length`.
fn shares<'a, T: Element>(
    name: &str,
    array: &'a mut PyReadwriteArrayDyn<T>,
    count: usize,
    length: usize,
) -> PyResult<impl Iterator<Item = &'a mut [T]> + use<'a, T>> {
    let is_in_order = array.is_c_contiguous();
    match array.as_slice_mut() {
        Ok(numbers) if is_in_order && numbers.len() == count * length => {
            Ok(numbers.chunks_exact_mut(length))
        }
        _ => Err(PyValueError::new_err(format!(
            "`{name}` must be a C-contiguous array of the shape that reset() gives"
        ))),
    }
}
