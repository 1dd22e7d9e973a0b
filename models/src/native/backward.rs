//! Backpropagation, written out by hand. It skips the zeros that burn must multiply, and is several
//! times as fast on a processor. A `delta` is the gradient of the loss at a layer's output.

use super::dense::{Matrix, add_transposed, multiply, vectorized};
use super::forward::{Activations, DeepSets, LINEAR};
use super::layers::{ACTION_POOL, Layer, UNIT_POOL, layers};
use crate::shape::{Counts, Inputs, Rows};

/// How many decisions go through the network together. Their activations stay in the cache.
const CHUNK: usize = 32;

/// The derivative of a loss. It gets the number of a decision in its batch, and that decision's
/// logits and values, and replaces each by the gradient of the loss with respect to it.
#[doc(hidden)]
pub type Derivative<'a> = dyn FnMut(usize, &mut [f32], &mut [f32; 2]) + 'a;

/// Several decisions' rows, end to end.
#[derive(Default)]
struct Stack {
    global: Vec<f32>,
    units: Vec<f32>,
    actions: Vec<f32>,
    counts: Vec<Counts>,
}

impl Stack {
    fn fill(&mut self, inputs: Inputs, batch: &[Rows]) {
        let Stack { global, units, actions, counts } = self;
        [&mut *global, units, actions].into_iter().for_each(Vec::clear);
        counts.clear();
        for &rows in batch {
            global.extend(rows.global);
            units.extend(rows.units);
            actions.extend(rows.actions);
            counts.push(inputs.count(rows));
        }
    }

    fn rows(&self) -> Rows<'_> {
        Rows { global: &self.global, units: &self.units, actions: &self.actions }
    }
}

impl DeepSets<'_> {
    /// The gradient of a loss that is summed over `batch`, in the order of the weights.
    pub(crate) fn gradient(self, batch: &[Rows], derivative: &mut Derivative) -> Vec<f32> {
        let mut stack = Stack::default();
        let mut forward = Activations::default();
        let mut backward = Backward::new(self);
        for (first, chunk) in (0..).step_by(CHUNK).zip(batch.chunks(CHUNK)) {
            stack.fill(self.shape.inputs, chunk);
            self.find_values(stack.rows(), &stack.counts, &mut forward);
            self.find_logits(&stack.counts, &mut forward);
            let mut logits = &mut forward.logits[..];
            let decisions = stack.counts.iter().zip(forward.values.as_chunks_mut().0);
            for (number, (count, values)) in (first..).zip(decisions) {
                derivative(
                    number,
                    logits.split_off_mut(..count.actions).unwrap_or_default(),
                    values,
                );
            }
            backward.add(&stack, &mut forward);
        }
        backward.gradient
    }
}

struct Backward {
    layers: [Layer; 6],
    /// The weights of `join` (less those of the global row), `context`, `query` and `value`.
    transposed: [Vec<f32>; 4],
    /// Of the weights.
    gradient: Vec<f32>,
    zeros: Vec<f32>,
    /// The gradients at the layers' outputs.
    upstream: [Vec<f32>; 3],
}

impl Backward {
    fn new(network: DeepSets) -> Backward {
        let layers = layers(network.shape);
        let transpose = |(layer, skipped): (Layer, usize)| {
            let weights = &network.weights[layer.weight()][skipped * layer.outputs..];
            let mut transposed = Vec::with_capacity(weights.len());
            for output in 0..layer.outputs {
                transposed.extend(weights.chunks_exact(layer.outputs).map(|row| row[output]));
            }
            transposed
        };
        let [_, _, join, context, query, value] = layers;
        Backward {
            layers,
            transposed: [(join, network.shape.inputs.global), (context, 0), (query, 0), (value, 0)]
                .map(transpose),
            gradient: vec![0.0; network.weights.len()],
            zeros: vec![0.0; join.inputs.max(context.inputs)],
            upstream: Default::default(),
        }
    }

    /// Adds the gradient of one stack, whose logits and values have been replaced by their gradients.
    fn add(&mut self, stack: &Stack, forward: &mut Activations) {
        let Backward { layers, transposed, gradient, zeros, upstream: [queries, even, odd] } = self;
        let [unit, action, join, context, query, value] = *layers;
        let [to_pools, to_hidden, from_query, from_value] = transposed;
        let mut learn = |layer: Layer, inputs: &[f32], deltas: &[f32]| {
            let deltas = Matrix { values: deltas, width: layer.outputs };
            let inputs = Matrix { values: inputs, width: layer.inputs };
            add_transposed(inputs, deltas, &mut gradient[layer.weight()]);
            let bias = &mut gradient[layer.bias()];
            vectorized(
                #[inline(always)]
                || {
                    deltas
                        .values
                        .chunks_exact(deltas.width)
                        .for_each(|row| add_scaled(bias, row, 1.0));
                },
            );
        };
        let pass_back = |layer: Layer, deltas: &[f32], weights: &[f32], into: &mut Vec<f32>| {
            let deltas = Matrix { values: deltas, width: layer.outputs };
            let weights = Matrix { values: weights, width: weights.len() / layer.outputs };
            multiply(deltas, weights, zeros, LINEAR, into);
        };

        query_gradients(&stack.counts, forward, action.outputs, queries);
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
        row_gradients(&stack.counts, even, [unit.outputs, action.outputs], forward);
        learn(unit, &stack.units, &forward.units);
        learn(action, &stack.actions, &forward.actions);
    }
}

/// The gradient at each decision's query: its actions' rows, each scaled by the gradient at its logit.
fn query_gradients(counts: &[Counts], forward: &Activations, width: usize, deltas: &mut Vec<f32>) {
    deltas.clear();
    deltas.resize(counts.len() * width, 0.0);
    let mut actions = forward.actions.chunks_exact(width).zip(&forward.logits);
    vectorized(
        #[inline(always)]
        || {
            for (deltas, count) in deltas.chunks_exact_mut(width).zip(counts) {
                for (row, &delta) in actions.by_ref().take(count.actions) {
                    add_scaled(deltas, row, delta);
                }
            }
        },
    );
}

/// Replaces the rows of units and actions by their gradients, given those at their `pools`.
fn row_gradients(counts: &[Counts], pools: &[f32], widths: [usize; 2], forward: &mut Activations) {
    let mut units = forward.units.chunks_exact_mut(widths[0]);
    let mut actions = forward.actions.chunks_exact_mut(widths[1]).zip(&forward.logits);
    let decisions =
        pools.chunks_exact(widths[0] + widths[1]).zip(forward.queries.chunks_exact(widths[1]));
    vectorized(
        #[inline(always)]
        || {
            for ((pools, query), count) in decisions.zip(counts) {
                let (unit_pool, action_pool) = pools.split_at(widths[0]);
                for row in units.by_ref().take(count.units) {
                    for (cell, pooled) in row.iter_mut().zip(unit_pool) {
                        *cell = gated(pooled * UNIT_POOL, *cell);
                    }
                }
                for (row, logit) in actions.by_ref().take(count.actions) {
                    for ((cell, pooled), query) in row.iter_mut().zip(action_pool).zip(query) {
                        *cell = gated(pooled * ACTION_POOL + logit * query, *cell);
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

/// Passes `deltas` back through the ReLU that gave `outputs`.
fn gate(deltas: &mut [f32], outputs: &[f32]) {
    deltas.iter_mut().zip(outputs).for_each(|(delta, &output)| *delta = gated(*delta, output));
}

#[inline(always)]
fn gated(delta: f32, output: f32) -> f32 {
    if output > 0.0 { delta } else { 0.0 }
}
