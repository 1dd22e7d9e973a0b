//! The network, for acting.
//!
//! Each unit's row and each slot's row passes through a layer of its own, and the results are
//! summed. Two layers join those sums with the global row into a context. The context gives the
//! value, and a query whose dot product with a slot's layer is that slot's logit.

use crate::{Shape, dense};

/// What scales the sums over units and over slots to about the size of their terms.
pub(crate) const UNIT_POOL: f32 = 1.0 / 4.0;
pub(crate) const SLOT_POOL: f32 = 1.0 / 8.0;

/// A network's weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    shape: Shape,
    weights: Vec<f32>,
}

/// One decision. `units` and `slots` hold whole rows, end to end.
#[derive(Clone, Copy, Debug)]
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
pub struct Scratch {
    terms: Vec<(u32, f32)>,
    slots: Vec<f32>,
    even: Vec<f32>,
    odd: Vec<f32>,
    probabilities: Vec<f32>,
}

impl Network {
    /// An untrained network, whose weights are drawn by `fraction`, from 0 to 1.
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
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    /// This network with every logit divided by `temperature`. Below 1 it is more decided.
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
        const RELU: f32 = 0.0;
        const LINEAR: f32 = f32::NEG_INFINITY;
        let Scratch { terms, slots, even, odd, probabilities } = scratch;
        let [unit, slot, join, context, query, value] = self.shape.layers();
        let mut apply = |layer, inputs: &[f32], floor, outputs: &mut Vec<f32>| {
            dense::apply((layer, &self.weights), inputs, floor, terms, outputs);
        };

        apply(unit, rows.units, RELU, odd);
        apply(slot, rows.slots, RELU, slots);
        even.clear();
        even.extend(rows.global);
        pool(odd, unit.outputs, UNIT_POOL, even);
        pool(slots, slot.outputs, SLOT_POOL, even);
        apply(join, even, RELU, odd);
        apply(context, odd, RELU, even);

        apply(query, even, LINEAR, odd);
        probabilities.clear();
        probabilities.extend(slots.chunks_exact(slot.outputs).map(|slot| dot(slot, odd)));
        softmax(probabilities);
        apply(value, even, LINEAR, odd);
        Verdict { probabilities, value: odd[0], baseline: odd[1] }
    }
}

/// The index on which `fraction`, from 0 to 1, falls among `probabilities`.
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
fn pool(rows: &[f32], width: usize, scale: f32, out: &mut Vec<f32>) {
    let start = out.len();
    out.resize(start + width, 0.0);
    for row in rows.chunks_exact(width) {
        out[start..].iter_mut().zip(row).for_each(|(sum, value)| *sum += value * scale);
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums for each lane let the compiler use vectors.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum()
}

fn softmax(logits: &mut [f32]) {
    let greatest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - greatest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}
