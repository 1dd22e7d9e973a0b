//! The network, for acting.
//!
//! Each unit's row and each slot's row passes through a layer of its own, and the results are
//! summed. Two layers join those sums with the global row into a context. The context gives the
//! value, and a query whose dot product with a slot's layer is that slot's logit.

use crate::Shape;
use crate::dense::{Matrix, multiply, vectorized};
use crate::shape::Layer;

/// What scales the sums over units and over slots to about the size of their terms.
pub(crate) const UNIT_POOL: f32 = 1.0 / 4.0;
pub(crate) const SLOT_POOL: f32 = 1.0 / 8.0;

/// The least that a layer gives.
const RELU: f32 = 0.0;
pub(crate) const LINEAR: f32 = f32::NEG_INFINITY;

/// A network's weights.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Network {
    shape: Shape,
    weights: Vec<f32>,
}

/// One decision. `units` and `slots` hold whole rows, end to end.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Rows<'a> {
    /// The global row.
    pub global: &'a [f32],
    /// Any number of units.
    pub units: &'a [f32],
    /// At least one slot.
    pub slots: &'a [f32],
}

/// What a network makes of a decision.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Verdict<'a> {
    /// One for each slot's row; they add up to 1.
    pub probabilities: &'a [f32],
    /// The payoff that the side can expect.
    pub value: f32,
    /// The shaped return that it can expect, which only training uses.
    pub baseline: f32,
}

/// Memory that [`Network::judge`] reuses from call to call.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Scratch {
    layers: Activations,
    probabilities: Vec<f32>,
}

impl Scratch {
    /// The logits of the decision that was last judged, one for each slot's row.
    #[doc(hidden)]
    pub fn logits(&self) -> &[f32] {
        &self.layers.logits
    }
}

/// What each layer gives for one or more decisions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Activations {
    pub(crate) units: Vec<f32>,
    pub(crate) slots: Vec<f32>,
    /// The global row and the two sums.
    pub(crate) joined: Vec<f32>,
    pub(crate) hidden: Vec<f32>,
    pub(crate) context: Vec<f32>,
    pub(crate) values: Vec<f32>,
    pub(crate) queries: Vec<f32>,
    pub(crate) logits: Vec<f32>,
}

impl Network {
    /// An untrained network, whose weights are drawn by `fraction`, from 0 to 1.
    #[doc(hidden)]
    pub fn new(shape: Shape, mut fraction: impl FnMut() -> f32) -> Network {
        let mut weights = vec![0.0; shape.weights()];
        // He's initialization, made small in the two heads so that play starts out even-handed.
        for (layer, gain) in shape.layers().into_iter().zip([1.0, 1.0, 1.0, 1.0, 0.05, 0.05]) {
            let bound = gain * (6.0 / layer.inputs as f32).sqrt();
            weights[layer.weight()].fill_with(|| (2.0 * fraction() - 1.0) * bound);
        }
        Network { shape, weights }
    }

    /// A network with these weights, if they are as many as `shape` has.
    #[doc(hidden)]
    pub fn from_weights(shape: Shape, weights: Vec<f32>) -> Option<Network> {
        (weights.len() == shape.weights()).then_some(Network { shape, weights })
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// All its weights, layer after layer.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The same, for an optimizer.
    #[doc(hidden)]
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    /// This network with every logit divided by `temperature`. Below 1 it is more decided.
    #[doc(hidden)]
    pub fn at_temperature(&self, temperature: f32) -> Network {
        let [.., query, _] = self.shape.layers();
        let mut network = self.clone();
        network.weights[query.weight().start..query.bias().end]
            .iter_mut()
            .for_each(|weight| *weight /= temperature);
        network
    }

    /// Scores one decision.
    pub fn judge<'a>(&self, rows: Rows, scratch: &'a mut Scratch) -> Verdict<'a> {
        let [value, baseline] = self.values(rows, scratch);
        self.find_logits(&[self.count(rows)], &mut scratch.layers);
        scratch.probabilities.clone_from(&scratch.layers.logits);
        softmax(&mut scratch.probabilities);
        Verdict { probabilities: &scratch.probabilities, value, baseline }
    }

    /// The [value](Verdict::value) and the [baseline](Verdict::baseline) alone. They need no slots.
    #[doc(hidden)]
    pub fn values(&self, rows: Rows, scratch: &mut Scratch) -> [f32; 2] {
        self.find_values(rows, &[self.count(rows)], &mut scratch.layers);
        [scratch.layers.values[0], scratch.layers.values[1]]
    }

    /// How many units and how many slots a decision has.
    pub(crate) fn count(&self, rows: Rows) -> [usize; 2] {
        [rows.units.len() / self.shape.inputs.unit, rows.slots.len() / self.shape.inputs.slot]
    }

    /// Goes as far as the values, for decisions of these `counts` whose `rows` lie end to end.
    pub(crate) fn find_values(&self, rows: Rows, counts: &[[usize; 2]], out: &mut Activations) {
        let [unit, slot, join, context, _, value] = self.shape.layers();
        self.apply(unit, rows.units, RELU, &mut out.units);
        self.apply(slot, rows.slots, RELU, &mut out.slots);
        let mut units = out.units.chunks_exact(unit.outputs);
        let mut slots = out.slots.chunks_exact(slot.outputs);
        let width = self.shape.inputs.global;
        out.joined.clear();
        for (nth, &[unit_count, slot_count]) in counts.iter().enumerate() {
            out.joined.extend(&rows.global[nth * width..][..width]);
            pool(units.by_ref().take(unit_count), unit.outputs, UNIT_POOL, &mut out.joined);
            pool(slots.by_ref().take(slot_count), slot.outputs, SLOT_POOL, &mut out.joined);
        }
        self.apply(join, &out.joined, RELU, &mut out.hidden);
        self.apply(context, &out.hidden, RELU, &mut out.context);
        self.apply(value, &out.context, LINEAR, &mut out.values);
    }

    /// Goes on from there to the logits.
    pub(crate) fn find_logits(&self, counts: &[[usize; 2]], out: &mut Activations) {
        let [.., query, _] = self.shape.layers();
        self.apply(query, &out.context, LINEAR, &mut out.queries);
        out.logits.resize(out.slots.len() / query.outputs, 0.0);
        let mut slots = out.slots.chunks_exact(query.outputs).zip(&mut out.logits);
        vectorized(
            #[inline(always)]
            || {
                for (query, &[_, count]) in out.queries.chunks_exact(query.outputs).zip(counts) {
                    for (slot, logit) in slots.by_ref().take(count) {
                        *logit = dot(slot, query);
                    }
                }
            },
        );
    }

    fn apply(&self, layer: Layer, inputs: &[f32], floor: f32, outputs: &mut Vec<f32>) {
        let inputs = Matrix { values: inputs, width: layer.inputs };
        let weights = Matrix { values: &self.weights[layer.weight()], width: layer.outputs };
        multiply(inputs, weights, (&self.weights[layer.bias()], floor), outputs);
    }
}

/// The index on which `fraction`, from 0 to 1, falls among `probabilities`.
#[doc(hidden)]
pub fn sample(probabilities: &[f32], fraction: f32) -> usize {
    let mut left = fraction;
    let falls_on = |probability: &f32| {
        left -= probability;
        left < 0.0
    };
    // Rounding can leave a sliver beyond the last slot that has any chance.
    let last = || probabilities.iter().rposition(|&probability| probability > 0.0);
    probabilities.iter().position(falls_on).or_else(last).unwrap_or(0)
}

/// Appends the scaled sum of `rows` to `out`.
fn pool<'a>(rows: impl Iterator<Item = &'a [f32]>, width: usize, scale: f32, out: &mut Vec<f32>) {
    let start = out.len();
    out.resize(start + width, 0.0);
    vectorized(
        #[inline(always)]
        || {
            for row in rows {
                out[start..].iter_mut().zip(row).for_each(|(sum, value)| *sum += value * scale);
            }
        },
    );
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums for each lane let the compiler use vectors.
    let mut sums = [0.0_f32; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let [a, b, c, d] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
    (a + c) + (b + d)
}

fn softmax(logits: &mut [f32]) {
    let greatest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - greatest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}
