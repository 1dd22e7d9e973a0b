//! One linear layer, with the vector instructions that the processor turns out to have.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use crate::shape::Layer;

pub(crate) const LANES: usize = 16;

/// Sets `outputs` to a row for each row of `inputs`, with no value below `floor`.
///
/// Most features, and most of what a ReLU gives, are zero, so only the others are multiplied.
/// `terms` is memory for listing them.
pub(crate) fn apply(
    (layer, weights): (Layer, &[f32]),
    inputs: &[f32],
    floor: f32,
    terms: &mut Vec<(u32, f32)>,
    outputs: &mut Vec<f32>,
) {
    outputs.resize(inputs.len() / layer.inputs * layer.outputs, 0.0);
    terms.resize(terms.len().max(layer.inputs), (0, 0.0));
    let (weight, bias) = (&weights[layer.weight()], &weights[layer.bias()]);
    let rows = inputs.chunks_exact(layer.inputs).zip(outputs.chunks_exact_mut(layer.outputs));
    dispatch!(Level::new(), simd => for (input, output) in rows {
        let mut count = 0;
        for (i, &value) in input.iter().enumerate() {
            terms[count] = ((i * layer.outputs) as u32, value);
            count += usize::from(value != 0.0);
        }
        let sum = Sum { weight, bias, terms: &terms[..count], floor };
        let done = sum.blocks::<_, 4>(simd, 0, output);
        let done = sum.blocks::<_, 2>(simd, done, output);
        let done = sum.blocks::<_, 1>(simd, done, output);
        sum.singly(done, output);
    });
}

/// One row's weighted sum. Each term is the start of a row of `weight`, and its factor.
struct Sum<'a> {
    weight: &'a [f32],
    bias: &'a [f32],
    terms: &'a [(u32, f32)],
    floor: f32,
}

impl Sum<'_> {
    /// Fills `output` from `column` on, `N` vectors at a time, and returns how far it got.
    #[inline(always)]
    fn blocks<S: Simd, const N: usize>(
        &self,
        simd: S,
        mut column: usize,
        output: &mut [f32],
    ) -> usize {
        while column + N * LANES <= output.len() {
            let mut sums = [f32x16::splat(simd, 0.0); N];
            add_scaled(simd, &mut sums, &self.bias[column..], 1.0);
            for &(row, factor) in self.terms {
                add_scaled(simd, &mut sums, &self.weight[row as usize + column..], factor);
            }
            for sum in sums {
                sum.max(f32x16::splat(simd, self.floor))
                    .store_slice(&mut output[column..column + LANES]);
                column += LANES;
            }
        }
        column
    }

    fn singly(&self, from: usize, output: &mut [f32]) {
        for (column, output) in output.iter_mut().enumerate().skip(from) {
            let terms =
                self.terms.iter().map(|&(row, factor)| self.weight[row as usize + column] * factor);
            *output = (self.bias[column] + terms.sum::<f32>()).max(self.floor);
        }
    }
}

#[inline(always)]
fn add_scaled<S: Simd, const N: usize>(
    simd: S,
    sums: &mut [f32x16<S>; N],
    values: &[f32],
    factor: f32,
) {
    for (sum, values) in sums.iter_mut().zip(values[..N * LANES].chunks_exact(LANES)) {
        *sum = f32x16::from_slice(simd, values).mul_add(f32x16::splat(simd, factor), *sum);
    }
}
