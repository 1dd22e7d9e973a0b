//! Many observations as arrays of fixed shapes.

use ndarray::{Array, Array1, Array2, Array3, Dimension};
use sandtable_rules::Side;

use crate::{Mask, Observation, Schema};

/// The observations of a [`VecEnv`](crate::VecEnv), as [`observe`](crate::VecEnv::observe) leaves
/// them. The first axis is the environments, and the [`Schema`] names the last. Rows are 0 where
/// there is no unit or no open slot. Python's `VecEnv` gives the same arrays by the same names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// `[envs, global features]`
    pub global: Array2<f32>,
    /// `[envs, Schema::most_units, unit features]`
    pub units: Array3<f32>,
    /// `[envs, Schema::most_units]`: 1 for each row that holds a unit.
    pub unit_mask: Array2<i8>,
    /// `[envs, Mask::SLOTS, slot features]`: the row of each action, at its own number.
    pub slots: Array3<f32>,
    /// `[envs, Mask::SLOTS]`: 1 for each legal action.
    pub action_mask: Array2<i8>,
    /// `[envs]`: the position of each decision's kind in [`Schema::kinds`].
    pub kind: Array1<i64>,
    /// `[envs]`: whose decision each is, 0 for blue and 1 for red.
    pub seat: Array1<i64>,
    schema: Schema,
}

/// One observation's share of a [`Batch`], which a thread can fill apart from the others.
#[doc(hidden)]
pub struct BatchEntry<'a> {
    global: &'a mut [f32],
    units: &'a mut [f32],
    unit_mask: &'a mut [i8],
    slots: &'a mut [f32],
    action_mask: &'a mut [i8],
    kind: &'a mut i64,
    seat: &'a mut i64,
}

impl Batch {
    /// An empty batch for the game of this `schema`.
    pub fn new(schema: Schema) -> Batch {
        Batch::zeros(schema, 0)
    }

    /// A batch of `count` observations, all 0.
    #[doc(hidden)]
    pub fn zeros(schema: Schema, count: usize) -> Batch {
        Batch {
            global: Array::zeros((count, schema.global.len())),
            units: Array::zeros((count, schema.most_units, schema.unit.len())),
            unit_mask: Array::zeros((count, schema.most_units)),
            slots: Array::zeros((count, Mask::SLOTS, schema.slot.len())),
            action_mask: Array::zeros((count, Mask::SLOTS)),
            kind: Array::zeros(count),
            seat: Array::zeros(count),
            schema,
        }
    }

    /// Becomes [`Batch::zeros`], in the memory that it has wherever that fits.
    pub(crate) fn clear(&mut self, count: usize) {
        let Schema { global, unit, most_units, slot, .. } = self.schema;
        clear(&mut self.global, (count, global.len()));
        clear(&mut self.units, (count, most_units, unit.len()));
        clear(&mut self.unit_mask, (count, most_units));
        clear(&mut self.slots, (count, Mask::SLOTS, slot.len()));
        clear(&mut self.action_mask, (count, Mask::SLOTS));
        clear(&mut self.kind, count);
        clear(&mut self.seat, count);
    }

    /// Cuts a batch of [zeros](Batch::zeros) along its first axis.
    #[doc(hidden)]
    pub fn entries(&mut self) -> impl Iterator<Item = BatchEntry<'_>> {
        let mut global = shares(&mut self.global);
        let mut units = shares(&mut self.units);
        let mut unit_mask = shares(&mut self.unit_mask);
        let mut slots = shares(&mut self.slots);
        let mut action_mask = shares(&mut self.action_mask);
        self.kind.iter_mut().zip(&mut self.seat).map(move |(kind, seat)| BatchEntry {
            global: global(),
            units: units(),
            unit_mask: unit_mask(),
            slots: slots(),
            action_mask: action_mask(),
            kind,
            seat,
        })
    }
}

impl BatchEntry<'_> {
    /// An `observation` that is empty leaves the zeros.
    pub fn fill(&mut self, observation: &Observation, seat: Side) {
        *self.kind = observation.kind as i64;
        *self.seat = seat as i64;
        self.global[..observation.global.len()].copy_from_slice(&observation.global);
        self.units[..observation.units.len()].copy_from_slice(&observation.units);
        let units = observation.units.len() * self.unit_mask.len() / self.units.len().max(1);
        self.unit_mask[..units].fill(1);
        let width = self.slots.len() / Mask::SLOTS;
        for (row, slot) in observation.mask.slots().enumerate() {
            let features = &observation.slots[row * width..][..width];
            self.slots[slot * width..][..width].copy_from_slice(features);
            self.action_mask[slot] = 1;
        }
    }
}

/// The arrays are public, so a user may have taken one, or left another in its place.
fn clear<T: Clone + Default, D: Dimension>(array: &mut Array<T, D>, shape: D::Pattern) {
    if array.dim() == shape && array.is_standard_layout() {
        array.fill(T::default());
    } else {
        *array = Array::default(shape);
    }
}

/// Hands out one observation's part of `array` at each call.
fn shares<'a, T, D: Dimension>(array: &'a mut Array<T, D>) -> impl FnMut() -> &'a mut [T] {
    let size: usize = array.shape()[1..].iter().product();
    let values = array.as_slice_mut().expect("a batch of zeros has the standard layout");
    let mut shares = values.chunks_exact_mut(size.max(1));
    move || shares.next().unwrap_or_default()
}
