//! The gradient of a loss, worked back through the network by hand. It skips the zeros that burn
//! must multiply, and is several times as fast on a processor.

use crate::dense::{Matrix, add_transposed, multiply, vectorized};
use crate::network::{Activations, LINEAR, SLOT_POOL, UNIT_POOL};
use crate::shape::Layer;
use crate::{Network, Rows};

/// How many decisions go through the network together. Their activations stay in the cache.
const CHUNK: usize = 32;

/// A loss, given by its slopes. It gets the number of a decision in its batch, and that decision's
/// logits and values, and replaces each by the slope of the loss with respect to it.
#[doc(hidden)]
pub type Loss<'a> = dyn FnMut(usize, &mut [f32], &mut [f32; 2]) + 'a;

/// Several decisions' rows, end to end.
#[derive(Default)]
pub(crate) struct Stack {
    pub(crate) global: Vec<f32>,
    pub(crate) units: Vec<f32>,
    pub(crate) slots: Vec<f32>,
    /// How many units and how many slots each decision has.
    pub(crate) counts: Vec<[usize; 2]>,
}

impl Stack {
    pub(crate) fn fill(&mut self, network: &Network, batch: &[Rows]) {
        let Stack { global, units, slots, counts } = self;
        [&mut *global, units, slots].into_iter().for_each(Vec::clear);
        counts.clear();
        for &rows in batch {
            global.extend(rows.global);
            units.extend(rows.units);
            slots.extend(rows.slots);
            counts.push(network.count(rows));
        }
    }

    fn rows(&self) -> Rows<'_> {
        Rows { global: &self.global, units: &self.units, slots: &self.slots }
    }

    /// Turns the `logits` and `values` of decisions that are numbered from `first` into slopes.
    pub(crate) fn take_slopes(
        &self,
        first: usize,
        (mut logits, values): (&mut [f32], &mut [f32]),
        loss: &mut Loss,
    ) {
        for (nth, (&[_, slots], values)) in
            self.counts.iter().zip(values.as_chunks_mut().0).enumerate()
        {
            loss(first + nth, logits.split_off_mut(..slots).unwrap_or_default(), values);
        }
    }
}

impl Network {
    /// The gradient of `loss` summed over `batch`, in the order of [`Network::weights`].
    #[doc(hidden)]
    pub fn gradient(&self, batch: &[Rows], loss: &mut Loss) -> Vec<f32> {
        let (mut stack, mut forward) = (Stack::default(), Activations::default());
        let mut backward = Backward::new(self);
        for (nth, chunk) in batch.chunks(CHUNK).enumerate() {
            stack.fill(self, chunk);
            self.find_values(stack.rows(), &stack.counts, &mut forward);
            self.find_logits(&stack.counts, &mut forward);
            stack.take_slopes(nth * CHUNK, (&mut forward.logits, &mut forward.values), loss);
            backward.add(&stack, &mut forward);
        }
        backward.gradient
    }
}

struct Backward {
    layers: [Layer; 6],
    /// The weights of `join` (less those of the global row), `context`, `query` and `value`.
    transposed: [Vec<f32>; 4],
    gradient: Vec<f32>,
    zeros: Vec<f32>,
    /// The slopes at the layers' outputs.
    slopes: [Vec<f32>; 3],
}

impl Backward {
    fn new(network: &Network) -> Backward {
        let (layers, global) = (network.shape().layers(), network.shape().inputs.global);
        let transpose = |(layer, skipped): (Layer, usize)| {
            let weights = &network.weights()[layer.weight()][skipped * layer.outputs..];
            let mut transposed = Vec::with_capacity(weights.len());
            for output in 0..layer.outputs {
                transposed.extend(weights.chunks_exact(layer.outputs).map(|row| row[output]));
            }
            transposed
        };
        let [_, _, join, context, query, value] = layers;
        Backward {
            layers,
            transposed: [(join, global), (context, 0), (query, 0), (value, 0)].map(transpose),
            gradient: vec![0.0; network.weights().len()],
            zeros: vec![0.0; join.inputs.max(context.inputs)],
            slopes: Default::default(),
        }
    }

    /// Adds the gradient of one stack, whose logits and values have been turned into slopes.
    fn add(&mut self, stack: &Stack, forward: &mut Activations) {
        let Backward { layers, transposed, gradient, zeros, slopes: [queries, even, odd] } = self;
        let [unit, slot, join, context, query, value] = *layers;
        let [to_pools, to_hidden, from_query, from_value] = transposed;
        let mut learn = |layer: Layer, inputs: &[f32], slopes: &[f32]| {
            let slopes = Matrix { values: slopes, width: layer.outputs };
            let inputs = Matrix { values: inputs, width: layer.inputs };
            add_transposed(inputs, slopes, &mut gradient[layer.weight()]);
            let bias = &mut gradient[layer.bias()];
            vectorized(
                #[inline(always)]
                || {
                    slopes
                        .values
                        .chunks_exact(slopes.width)
                        .for_each(|row| add_scaled(bias, row, 1.0));
                },
            );
        };
        let pass_back = |layer: Layer, slopes: &[f32], weights: &[f32], into: &mut Vec<f32>| {
            let slopes = Matrix { values: slopes, width: layer.outputs };
            let weights = Matrix { values: weights, width: weights.len() / layer.outputs };
            multiply(slopes, weights, (zeros, LINEAR), into);
        };

        query_slopes(&stack.counts, forward, slot.outputs, queries);
        learn(query, &forward.context, queries);
        learn(value, &forward.context, &forward.values);
        pass_back(query, queries, from_query, even);
        pass_back(value, &forward.values, from_value, odd);
        add_scaled(even, odd, 1.0);
        gate(even, &forward.context);
        learn(context, &forward.hidden, even);
        pass_back(context, even, to_hidden, odd);
        gate(odd, &forward.hidden);
        learn(join, &forward.joined, odd);
        pass_back(join, odd, to_pools, even);
        row_slopes(&stack.counts, even, [unit.outputs, slot.outputs], forward);
        learn(unit, &stack.units, &forward.units);
        learn(slot, &stack.slots, &forward.slots);
    }
}

/// The slope at each decision's query: its slots' rows, each scaled by the slope at its logit.
fn query_slopes(counts: &[[usize; 2]], forward: &Activations, width: usize, slopes: &mut Vec<f32>) {
    slopes.clear();
    slopes.resize(counts.len() * width, 0.0);
    let mut slots = forward.slots.chunks_exact(width).zip(&forward.logits);
    vectorized(
        #[inline(always)]
        || {
            for (slopes, &[_, count]) in slopes.chunks_exact_mut(width).zip(counts) {
                for (row, &slope) in slots.by_ref().take(count) {
                    add_scaled(slopes, row, slope);
                }
            }
        },
    );
}

/// Replaces the rows of units and slots by their slopes, given those at their `pools`.
fn row_slopes(counts: &[[usize; 2]], pools: &[f32], widths: [usize; 2], forward: &mut Activations) {
    let mut units = forward.units.chunks_exact_mut(widths[0]);
    let mut slots = forward.slots.chunks_exact_mut(widths[1]).zip(&forward.logits);
    let decisions =
        pools.chunks_exact(widths[0] + widths[1]).zip(forward.queries.chunks_exact(widths[1]));
    vectorized(
        #[inline(always)]
        || {
            for ((pools, query), &[unit_count, slot_count]) in decisions.zip(counts) {
                let (unit_pool, slot_pool) = pools.split_at(widths[0]);
                for row in units.by_ref().take(unit_count) {
                    for (cell, pooled) in row.iter_mut().zip(unit_pool) {
                        *cell = gated(pooled * UNIT_POOL, *cell);
                    }
                }
                for (row, logit) in slots.by_ref().take(slot_count) {
                    for ((cell, pooled), query) in row.iter_mut().zip(slot_pool).zip(query) {
                        *cell = gated(pooled * SLOT_POOL + logit * query, *cell);
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * factor);
}

/// Passes `slopes` back through the ReLU that gave `outputs`.
fn gate(slopes: &mut [f32], outputs: &[f32]) {
    slopes.iter_mut().zip(outputs).for_each(|(slope, &output)| *slope = gated(*slope, output));
}

#[inline(always)]
fn gated(slope: f32, output: f32) -> f32 {
    if output > 0.0 { slope } else { 0.0 }
}
