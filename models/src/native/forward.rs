//! The forward pass.

use super::dense::{Matrix, multiply, vectorized};
use super::layers::{ACTION_POOL, Layer, UNIT_POOL, layers};
use crate::shape::{Counts, Rows, Shape};

/// The least that a layer gives.
const RELU: f32 = 0.0;
pub(super) const LINEAR: f32 = f32::NEG_INFINITY;

/// The weights of a network of this architecture.
#[derive(Clone, Copy)]
pub(crate) struct DeepSets<'a> {
    pub(crate) shape: Shape,
    pub(crate) weights: &'a [f32],
}

/// What each layer gives for one or more decisions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Activations {
    pub(super) units: Vec<f32>,
    pub(super) actions: Vec<f32>,
    /// The global row and the two sums.
    pub(super) joined: Vec<f32>,
    pub(super) hidden: Vec<f32>,
    pub(super) context: Vec<f32>,
    pub(super) queries: Vec<f32>,
    pub(crate) values: Vec<f32>,
    pub(crate) logits: Vec<f32>,
}

impl DeepSets<'_> {
    /// Goes as far as the values, for decisions of these `counts` whose `rows` lie end to end.
    pub(crate) fn find_values(self, rows: Rows, counts: &[Counts], out: &mut Activations) {
        let [unit, action, join, context, _, value] = layers(self.shape);
        self.apply(unit, rows.units, RELU, &mut out.units);
        self.apply(action, rows.actions, RELU, &mut out.actions);
        let mut units = out.units.chunks_exact(unit.outputs);
        let mut actions = out.actions.chunks_exact(action.outputs);
        let width = self.shape.inputs.global;
        out.joined.clear();
        for (nth, count) in counts.iter().enumerate() {
            out.joined.extend(&rows.global[nth * width..][..width]);
            pool(units.by_ref().take(count.units), unit.outputs, UNIT_POOL, &mut out.joined);
            pool(
                actions.by_ref().take(count.actions),
                action.outputs,
                ACTION_POOL,
                &mut out.joined,
            );
        }
        self.apply(join, &out.joined, RELU, &mut out.hidden);
        self.apply(context, &out.hidden, RELU, &mut out.context);
        self.apply(value, &out.context, LINEAR, &mut out.values);
    }

    /// Goes on from there to the logits.
    pub(crate) fn find_logits(self, counts: &[Counts], out: &mut Activations) {
        let [.., query, _] = layers(self.shape);
        self.apply(query, &out.context, LINEAR, &mut out.queries);
        out.logits.resize(out.actions.len() / query.outputs, 0.0);
        let mut actions = out.actions.chunks_exact(query.outputs).zip(&mut out.logits);
        vectorized(
            #[inline(always)]
            || {
                for (query, count) in out.queries.chunks_exact(query.outputs).zip(counts) {
                    for (action, logit) in actions.by_ref().take(count.actions) {
                        *logit = dot(action, query);
                    }
                }
            },
        );
    }

    fn apply(self, layer: Layer, inputs: &[f32], floor: f32, outputs: &mut Vec<f32>) {
        let inputs = Matrix { values: inputs, width: layer.inputs };
        let weights = Matrix { values: &self.weights[layer.weight()], width: layer.outputs };
        multiply(inputs, weights, &self.weights[layer.bias()], floor, outputs);
    }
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
