//! The network on burn, for training: many decisions at once, with gradients.

use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::module::linear;
use burn::tensor::{Device, IndexingUpdateOp, Int, Tensor, TensorData};

use crate::network::{SLOT_POOL, UNIT_POOL};
use crate::{Network, Rows};

/// The logit of a slot that a decision does not have. Its probability is exactly 0.
const ABSENT: f32 = -1e4;

/// A network's weights as burn tensors, for one forward and one backward pass.
///
/// Each graph has tensors of its own, so threads that work on the same network share nothing.
pub struct Graph {
    device: Device,
    layers: [Linear; 6],
}

struct Linear {
    weight: Tensor<2>,
    bias: Tensor<1>,
}

impl Linear {
    fn apply(&self, rows: Tensor<2>) -> Tensor<2> {
        linear(rows, self.weight.clone(), Some(self.bias.clone()))
    }
}

/// What the network makes of a batch, with a row for each decision.
#[non_exhaustive]
pub struct Output {
    /// A column for each row of slots, padded with slots that have no chance.
    pub log_probabilities: Tensor<2>,
    /// One column: [`Verdict::value`](crate::Verdict::value).
    pub values: Tensor<2>,
    /// One column: [`Verdict::baseline`](crate::Verdict::baseline).
    pub baselines: Tensor<2>,
}

impl Graph {
    /// Copies the weights of `network`.
    pub fn new(network: &Network) -> Graph {
        let device = Device::flex().autodiff();
        let layers = network.shape().layers().map(|layer| {
            let (weight, bias) =
                (&network.weights()[layer.weight()], &network.weights()[layer.bias()]);
            Linear {
                weight: matrix(weight.to_vec(), layer.outputs, &device).require_grad(),
                bias: Tensor::from_data(bias, &device).require_grad(),
            }
        });
        Graph { device, layers }
    }

    /// Where the tensors of a loss must be.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Scores a batch of at least one decision.
    pub fn forward(&self, batch: &[Rows]) -> Output {
        let [unit, slot, join, context, query, value] = &self.layers;
        let (units, unit_owners) = self.embed(unit, batch.iter().map(|rows| rows.units));
        let (slots, slot_owners) = self.embed(slot, batch.iter().map(|rows| rows.slots));
        let pool = |rows: Tensor<2>, owners: &[i32]| {
            // The last row takes the padding that `embed` adds.
            let sums = Tensor::zeros([batch.len() + 1, rows.dims()[1]], &self.device);
            sums.select_assign(0, self.indexes(owners), rows, IndexingUpdateOp::Add).narrow(
                0,
                0,
                batch.len(),
            )
        };
        let mut joined = vec![
            pool(units, &unit_owners) * UNIT_POOL,
            pool(slots.clone(), &slot_owners) * SLOT_POOL,
        ];
        if let width @ 1.. = batch[0].global.len() {
            let globals: Vec<&[f32]> = batch.iter().map(|rows| rows.global).collect();
            joined.insert(0, matrix(globals.concat(), width, &self.device));
        }
        let context = relu(context.apply(relu(join.apply(Tensor::cat(joined, 1)))));

        let queries = query.apply(context.clone()).select(0, self.indexes(&slot_owners));
        let logits = (slots * queries).sum_dim(1);
        let values = value.apply(context);
        Output {
            log_probabilities: log_softmax(self.lay_out(logits, &slot_owners), 1),
            values: values.clone().narrow(1, 0, 1),
            baselines: values.narrow(1, 1, 1),
        }
    }

    /// The gradient of `loss`, in the order of [`Network::weights`].
    pub fn gradient(self, loss: Tensor<1>) -> Vec<f32> {
        let mut all = loss.backward();
        let mut gradient = Vec::new();
        for Linear { weight, bias } in self.layers {
            let weight = weight.grad_remove(&mut all).unwrap_or_else(|| weight.zeros_like());
            let bias = bias.grad_remove(&mut all).unwrap_or_else(|| bias.zeros_like());
            gradient.extend(floats(weight));
            gradient.extend(floats(bias));
        }
        gradient
    }

    /// Passes every decision's rows through `layer` as one matrix, with no padding between them,
    /// and says which decision each row belongs to.
    fn embed<'a>(
        &self,
        layer: &Linear,
        decisions: impl Iterator<Item = &'a [f32]>,
    ) -> (Tensor<2>, Vec<i32>) {
        let [width, _] = layer.weight.dims();
        let decisions: Vec<&[f32]> = decisions.collect();
        let owner_of_rows =
            |(owner, rows): (usize, &&[f32])| std::iter::repeat_n(owner as i32, rows.len() / width);
        let mut owners: Vec<i32> = decisions.iter().enumerate().flat_map(owner_of_rows).collect();
        let mut rows = decisions.concat();
        // burn takes no empty matrix, so a batch with no rows gets one that belongs to nobody.
        if owners.is_empty() {
            owners.push(decisions.len() as i32);
            rows.resize(width, 0.0);
        }
        (relu(layer.apply(matrix(rows, width, &self.device))), owners)
    }

    /// Turns a column of logits into a row for each decision.
    fn lay_out(&self, logits: Tensor<2>, owners: &[i32]) -> Tensor<2> {
        let counts: Vec<usize> = owners.chunk_by(|a, b| a == b).map(<[i32]>::len).collect();
        let width = counts.iter().copied().max().unwrap_or(1);
        let cells =
            counts.iter().enumerate().flat_map(|(row, &count)| row * width..row * width + count);
        let cells: Vec<i32> = cells.map(|cell| cell as i32).collect();
        let mut table = vec![ABSENT; counts.len() * width];
        cells.iter().for_each(|&cell| table[cell as usize] = 0.0);
        matrix(table, 1, &self.device)
            .select_assign(0, self.indexes(&cells), logits, IndexingUpdateOp::Add)
            .reshape([counts.len(), width])
    }

    fn indexes(&self, indexes: &[i32]) -> Tensor<1, Int> {
        Tensor::from_data(indexes, &self.device)
    }
}

/// `values` as rows of `width`.
pub fn matrix(values: Vec<f32>, width: usize, device: &Device) -> Tensor<2> {
    let rows = values.len() / width;
    Tensor::from_data(TensorData::new(values, [rows, width]), device)
}

/// The values of `tensor`, row after row.
pub fn floats<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.try_into_vec_as().expect("the processor's tensors can be read")
}
