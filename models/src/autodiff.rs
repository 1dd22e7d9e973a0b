//! The network on burn, which finds its gradient on any of burn's devices.

use burn::tensor::activation::relu;
use burn::tensor::module::linear;
use burn::tensor::{Device, IndexingUpdateOp, Int, Tensor, TensorData};

use crate::backward::Stack;
use crate::network::{SLOT_POOL, UNIT_POOL};
use crate::{Loss, Network, Rows};

/// What [`Network::gradient`] gives, worked out by burn on `device`.
///
/// Each call has tensors of its own, so threads that work on the same network share nothing.
pub fn gradient(network: &Network, batch: &[Rows], loss: &mut Loss, device: Device) -> Vec<f32> {
    let mut stack = Stack::default();
    stack.fill(network, batch);
    let graph = Graph::new(network, device.autodiff());
    let (logits, values) = graph.forward(&stack);

    // Any loss has the gradient of the outputs' sum, each weighted by the slope there.
    let (mut at_logits, mut at_values) = (floats(logits.clone()), floats(values.clone()));
    at_logits.pop();
    stack.take_slopes(0, (&mut at_logits, &mut at_values), loss);
    at_logits.push(0.0);
    let sum =
        (logits * graph.matrix(at_logits, 1)).sum() + (values * graph.matrix(at_values, 2)).sum();

    let (mut all, mut gradient) = (sum.backward(), Vec::new());
    for Linear { weight, bias } in graph.layers {
        gradient
            .extend(floats(weight.grad_remove(&mut all).unwrap_or_else(|| weight.zeros_like())));
        gradient.extend(floats(bias.grad_remove(&mut all).unwrap_or_else(|| bias.zeros_like())));
    }
    gradient
}

struct Graph {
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

impl Graph {
    fn new(network: &Network, device: Device) -> Graph {
        let layers = network.shape().layers().map(|layer| {
            let weight = network.weights()[layer.weight()].to_vec();
            let weight = TensorData::new(weight, [layer.inputs, layer.outputs]);
            Linear {
                weight: Tensor::from_data(weight, &device).require_grad(),
                bias: Tensor::from_data(&network.weights()[layer.bias()], &device).require_grad(),
            }
        });
        Graph { device, layers }
    }

    /// A column of logits, with that of the [padding](Graph::embed) last, and two of values.
    fn forward(&self, stack: &Stack) -> (Tensor<2>, Tensor<2>) {
        let [unit, slot, join, context, query, value] = &self.layers;
        let decisions = stack.counts.len();
        let (units, unit_owners) =
            self.embed(unit, &stack.units, stack.counts.iter().map(|n| n[0]));
        let (slots, slot_owners) =
            self.embed(slot, &stack.slots, stack.counts.iter().map(|n| n[1]));
        let pool = |rows: Tensor<2>, owners| {
            let sums = Tensor::zeros([decisions + 1, rows.dims()[1]], &self.device);
            sums.select_assign(0, owners, rows, IndexingUpdateOp::Add)
        };
        let mut joined = vec![
            pool(units, unit_owners) * UNIT_POOL,
            pool(slots.clone(), slot_owners.clone()) * SLOT_POOL,
        ];
        if let width @ 1.. = stack.global.len() / decisions {
            joined.insert(0, self.padded(&stack.global, width));
        }
        let context = relu(context.apply(relu(join.apply(Tensor::cat(joined, 1)))));
        let queries = query.apply(context.clone()).select(0, slot_owners);
        ((slots * queries).sum_dim(1), value.apply(context).narrow(0, 0, decisions))
    }

    /// Passes all `rows` through `layer`, and says which decision each belongs to. burn takes no
    /// empty matrix, so one more row is added, which belongs to one more decision.
    fn embed(
        &self,
        layer: &Linear,
        rows: &[f32],
        counts: impl Iterator<Item = usize>,
    ) -> (Tensor<2>, Tensor<1, Int>) {
        let owners = counts.chain([1]).zip(0..).flat_map(|(count, owner)| vec![owner; count]);
        let owners: Vec<i32> = owners.collect();
        let rows = self.padded(rows, layer.weight.dims()[0]);
        (relu(layer.apply(rows)), Tensor::from_data(&owners[..], &self.device))
    }

    fn padded(&self, rows: &[f32], width: usize) -> Tensor<2> {
        self.matrix([rows, &vec![0.0; width]].concat(), width)
    }

    fn matrix(&self, values: Vec<f32>, width: usize) -> Tensor<2> {
        let rows = values.len() / width;
        Tensor::from_data(TensorData::new(values, [rows, width]), &self.device)
    }
}

fn floats<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.try_into_vec_as().expect("a tensor can be read")
}
