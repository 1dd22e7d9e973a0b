//! Products of matrices, with the vector instructions that the processor turns out to have.
//!
//! Most features, and most of what a ReLU gives, are zero. So each product is a sum of the rows of
//! one matrix, scaled by those values of the other that are not zero.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use crate::shape::LANES;

/// How many factors one word of bits stands for.
const WORD: usize = 64;

/// Rows of `width`, end to end.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a> {
    pub(crate) values: &'a [f32],
    pub(crate) width: usize,
}

/// Sets `product` to `left × right + bias`, with no value below `floor`.
pub(crate) fn multiply(
    left: Matrix,
    right: Matrix,
    bias: &[f32],
    floor: f32,
    product: &mut Vec<f32>,
) {
    product.resize(left.values.len() / left.width * right.width, 0.0);
    let rows = left.values.chunks_exact(left.width).zip(product.chunks_exact_mut(right.width));
    dispatch!(Level::new(), simd => for (factors, row) in rows {
        for (nth, factors) in factors.chunks(WORD).enumerate() {
            let rows = Matrix { values: &right.values[nth * WORD * right.width..], ..right };
            let floor = if (nth + 1) * WORD >= left.width { floor } else { f32::NEG_INFINITY };
            let sum = Sum { rows, factors, stride: 1, present: nonzero(simd, factors), floor };
            sum.add(simd, (nth == 0).then_some(bias), row);
        }
    });
}

/// Adds the transpose of `left`, times `right`, to `product`.
pub(crate) fn add_transposed(left: Matrix, right: Matrix, product: &mut [f32]) {
    let bands = left.values.chunks(WORD * left.width).zip(right.values.chunks(WORD * right.width));
    dispatch!(Level::new(), simd => for (band, values) in bands {
        for (nth, product) in product.chunks_mut(WORD * right.width).enumerate() {
            let columns = nth * WORD..left.width.min((nth + 1) * WORD);
            let mut words = [0; WORD];
            for (word, row) in words.iter_mut().zip(band.chunks_exact(left.width)) {
                *word = nonzero(simd, &row[columns.clone()]);
            }
            transpose(&mut words);
            let rows = product.chunks_exact_mut(right.width).zip(columns.zip(words));
            for (row, (column, present)) in rows.filter(|(_, (_, present))| *present != 0) {
                let rows = Matrix { values, ..right };
                let factors = &band[column..];
                Sum { rows, factors, stride: left.width, present, floor: f32::NEG_INFINITY }
                    .add(simd, None, row);
            }
        }
    });
}

/// A bit for each of at most 64 `values` that is not zero.
#[inline(always)]
fn nonzero<S: Simd>(simd: S, values: &[f32]) -> u64 {
    let Some(last) = values.len().checked_sub(LANES) else {
        return values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value != 0.0));
    };
    let mut bits = 0;
    for start in (0..values.len()).step_by(LANES).map(|start| start.min(last)) {
        let lanes = f32x16::from_slice(simd, &values[start..start + LANES]);
        bits |= lanes.simd_ne(f32x16::splat(simd, 0.0)).to_bitmask() << start;
    }
    bits
}

/// Mirrors a square of bits, by swapping ever smaller blocks.
#[inline(always)]
fn transpose(words: &mut [u64; WORD]) {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for block in words.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> size ^ *lower) & mask;
                *upper ^= swapped << size;
                *lower ^= swapped;
            }
        }
    }
}

/// The sum of the `rows` that are `present`, the nth scaled by `factors[n × stride]`.
struct Sum<'a> {
    rows: Matrix<'a>,
    factors: &'a [f32],
    stride: usize,
    present: u64,
    floor: f32,
}

impl Sum<'_> {
    /// Sets `output` to the sum plus `start`, or plus itself.
    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, start: Option<&[f32]>, output: &mut [f32]) {
        let mut column = 0;
        while column < output.len() {
            column += match (output.len() - column) / LANES {
                0 => self.add_one(column, start, output),
                1 => self.add_vectors::<_, 1>(simd, column, start, output),
                2 => self.add_vectors::<_, 2>(simd, column, start, output),
                3 => self.add_vectors::<_, 3>(simd, column, start, output),
                6 => self.add_vectors::<_, 6>(simd, column, start, output),
                _ => self.add_vectors::<_, 4>(simd, column, start, output),
            };
        }
    }

    /// Does `N` vectors of columns, whose sums stay in registers, and says how many columns.
    #[inline(always)]
    fn add_vectors<S: Simd, const N: usize>(
        &self,
        simd: S,
        column: usize,
        start: Option<&[f32]>,
        output: &mut [f32],
    ) -> usize {
        let mut sums = [f32x16::splat(simd, 0.0); N];
        let start = &start.unwrap_or(output)[column..column + N * LANES];
        for (sum, values) in sums.iter_mut().zip(start.chunks_exact(LANES)) {
            *sum = f32x16::from_slice(simd, values);
        }
        for nth in ones(self.present) {
            let factor = f32x16::splat(simd, self.factors[nth * self.stride]);
            let row = &self.rows.values[nth * self.rows.width + column..][..N * LANES];
            for (sum, values) in sums.iter_mut().zip(row.chunks_exact(LANES)) {
                *sum = f32x16::from_slice(simd, values).mul_add(factor, *sum);
            }
        }
        let output = output[column..column + N * LANES].chunks_exact_mut(LANES);
        for (sum, output) in sums.into_iter().zip(output) {
            sum.max(f32x16::splat(simd, self.floor)).store_slice(output);
        }
        N * LANES
    }

    #[inline(always)]
    fn add_one(&self, column: usize, start: Option<&[f32]>, output: &mut [f32]) -> usize {
        let mut sum = start.unwrap_or(output)[column];
        for nth in ones(self.present) {
            sum +=
                self.factors[nth * self.stride] * self.rows.values[nth * self.rows.width + column];
        }
        output[column] = sum.max(self.floor);
        1
    }
}

/// The positions of the bits that are set.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// Runs `work`, whose loops the compiler may then turn into the processor's widest vectors.
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _simd => work())
}
