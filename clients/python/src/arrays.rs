//! Decisions as NumPy arrays of fixed shapes, with zeros where there is no unit or no open slot.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sandtable_env::{Mask, Observation, Schema};
use sandtable_rules::Side;

/// The arrays of some decisions, before Python has them.
pub(crate) struct Batch {
    schema: Schema,
    global: Vec<f32>,
    units: Vec<f32>,
    slots: Vec<f32>,
    unit_mask: Vec<i8>,
    action_mask: Vec<i8>,
    kind: Vec<i64>,
    seat: Vec<i64>,
}

/// One decision's share of a [`Batch`].
pub(crate) struct Place<'a> {
    global: &'a mut [f32],
    units: &'a mut [f32],
    slots: &'a mut [f32],
    unit_mask: &'a mut [i8],
    action_mask: &'a mut [i8],
    kind: &'a mut i64,
    seat: &'a mut i64,
}

impl Batch {
    pub(crate) fn zeros(schema: Schema, count: usize) -> Batch {
        Batch {
            schema,
            global: vec![0.0; count * schema.global.len()],
            units: vec![0.0; count * schema.most_units * schema.unit.len()],
            slots: vec![0.0; count * Mask::SLOTS * schema.slot.len()],
            unit_mask: vec![0; count * schema.most_units],
            action_mask: vec![0; count * Mask::SLOTS],
            kind: vec![0; count],
            seat: vec![0; count],
        }
    }

    pub(crate) fn places(&mut self) -> Vec<Place<'_>> {
        fn shares<'a, T>(all: &'a mut [T], count: usize) -> impl FnMut() -> &'a mut [T] {
            let mut shares = all.chunks_exact_mut((all.len() / count).max(1));
            move || shares.next().unwrap_or_default()
        }
        let count = self.kind.len();
        let [mut global, mut units, mut slots] =
            [&mut self.global, &mut self.units, &mut self.slots].map(|all| shares(all, count));
        let [mut unit_mask, mut action_mask] =
            [&mut self.unit_mask, &mut self.action_mask].map(|all| shares(all, count));
        Vec::from_iter(self.kind.iter_mut().zip(&mut self.seat).map(|(kind, seat)| Place {
            global: global(),
            units: units(),
            slots: slots(),
            unit_mask: unit_mask(),
            action_mask: action_mask(),
            kind,
            seat,
        }))
    }

    /// Hands over the arrays, whose first axis is the decisions.
    pub(crate) fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let (count, dict) = ([self.kind.len()], PyDict::new(py));
        put(&dict, "kind", self.kind.clone(), &count, &[])?;
        put(&dict, "seat", self.seat.clone(), &count, &[])?;
        self.put_rows(&dict, &count)?;
        Ok(dict)
    }

    fn put_rows(self, dict: &Bound<PyDict>, outer: &[usize]) -> PyResult<()> {
        let Schema { global, unit, most_units, slot, .. } = self.schema;
        put(dict, "global", self.global, outer, &[global.len()])?;
        put(dict, "units", self.units, outer, &[most_units, unit.len()])?;
        put(dict, "unit_mask", self.unit_mask, outer, &[most_units])?;
        put(dict, "slots", self.slots, outer, &[Mask::SLOTS, slot.len()])?;
        put(dict, "action_mask", self.action_mask, outer, &[Mask::SLOTS])
    }
}

impl Place<'_> {
    /// A `decision` that is empty leaves the zeros.
    pub(crate) fn fill(&mut self, decision: &Observation, seat: Side) {
        (*self.kind, *self.seat) = (decision.kind as i64, seat as i64);
        self.global[..decision.global.len()].copy_from_slice(&decision.global);
        self.units[..decision.units.len()].copy_from_slice(&decision.units);
        let units = decision.units.len() * self.unit_mask.len() / self.units.len().max(1);
        self.unit_mask[..units].fill(1);
        let width = self.slots.len() / Mask::SLOTS;
        for (slot, row) in decision.mask.slots().zip(decision.slots.chunks_exact(width)) {
            self.slots[slot * width..][..width].copy_from_slice(row);
            self.action_mask[slot] = 1;
        }
    }
}

/// One decision's arrays, with its kind and its seat as plain numbers.
pub(crate) fn single<'py>(
    py: Python<'py>,
    schema: Schema,
    decision: &Observation,
    seat: Side,
) -> PyResult<Bound<'py, PyDict>> {
    let (mut batch, dict) = (Batch::zeros(schema, 1), PyDict::new(py));
    batch.places()[0].fill(decision, seat);
    dict.set_item("kind", decision.kind)?;
    dict.set_item("seat", seat as usize)?;
    batch.put_rows(&dict, &[])?;
    Ok(dict)
}

fn put<T: Element>(
    dict: &Bound<PyDict>,
    key: &str,
    values: Vec<T>,
    outer: &[usize],
    inner: &[usize],
) -> PyResult<()> {
    dict.set_item(key, PyArray1::from_vec(dict.py(), values).reshape([outer, inner].concat())?)
}
