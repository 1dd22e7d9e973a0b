//! `deep-sets`, after Zaheer and others, "Deep Sets" (2017).
//!
//! Each unit's row and each action's row passes through a layer of its own, and the results are
//! summed. Two layers join those sums with the global row into a context. The context gives the
//! values, and a query whose dot product with an action's layer is that action's logit.

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};

use crate::architecture::{Architecture, Batch, Heads, Sizes, masked_sum};
use crate::native::{self, ACTION_POOL, UNIT_POOL};
use crate::shape::Layers;

/// Stored models name its fields, and the native code computes the same function. So it stays as it
/// is, and a changed copy gets a name of its own.
#[derive(Module, Debug)]
pub(super) struct DeepSets {
    unit: Linear,
    slot: Linear,
    join: Linear,
    context: Linear,
    query: Linear,
    value: Linear,
}

impl Architecture for DeepSets {
    const NAME: &'static str = native::NAME;
    const LAYERS: Layers = native::LAYERS;

    fn new(sizes: Sizes, device: &Device) -> DeepSets {
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        DeepSets {
            unit: linear(sizes.unit, sizes.unit_width),
            slot: linear(sizes.action, sizes.action_width),
            join: linear(sizes.global + sizes.unit_width + sizes.action_width, sizes.context_width),
            context: linear(sizes.context_width, sizes.context_width),
            query: linear(sizes.context_width, sizes.action_width),
            value: linear(sizes.context_width, 2),
        }
    }

    fn forward(&self, batch: &Batch) -> Heads {
        let units = relu(self.unit.forward(batch.units.clone()));
        let actions = relu(self.slot.forward(batch.actions.clone()));
        let joined = vec![
            batch.global.clone(),
            masked_sum(units, &batch.unit_mask) * UNIT_POOL,
            masked_sum(actions.clone(), &batch.action_mask) * ACTION_POOL,
        ];
        let context = relu(self.context.forward(relu(self.join.forward(Tensor::cat(joined, 1)))));
        let query = self.query.forward(context.clone()).unsqueeze_dim(1);
        Heads {
            logits: (actions * query).sum_dim(2).squeeze_dim(2),
            values: self.value.forward(context),
        }
    }
}
