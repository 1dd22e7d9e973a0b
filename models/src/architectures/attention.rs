//! `attention`, after Vaswani and others, "Attention Is All You Need" (2017).
//!
//! It is `deep-sets` with one more step: before anything is summed, each action attends to the
//! units, and adds what it finds to its own row. So an action can be scored by the very units that
//! it concerns, and not only by their sum.

use burn::module::Module;
use burn::nn::attention::{MhaInput, MultiHeadAttention, MultiHeadAttentionConfig};
use burn::nn::{LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};

use crate::architecture::{Architecture, Batch, Heads, Sizes, masked_sum};
use crate::shape::Layers;

const HEADS: usize = 2;
/// What scales the sums over units and over actions to about the size of their terms.
const POOL: f32 = 1.0 / 8.0;

#[derive(Module, Debug)]
pub(super) struct Attention {
    unit: Linear,
    action: Linear,
    /// From a unit's width to an action's.
    widen: Linear,
    attention: MultiHeadAttention,
    norm: LayerNorm,
    join: Linear,
    context: Linear,
    query: Linear,
    value: Linear,
}

impl Architecture for Attention {
    const NAME: &'static str = "attention";
    const LAYERS: Layers = Layers {
        global: &["join"],
        unit: &["unit"],
        action: &["action"],
        logits: "query",
        values: "value",
    };

    fn new(sizes: Sizes, device: &Device) -> Attention {
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        let width = sizes.action_width;
        Attention {
            unit: linear(sizes.unit, sizes.unit_width),
            action: linear(sizes.action, width),
            widen: linear(sizes.unit_width, width),
            attention: MultiHeadAttentionConfig::new(width, HEADS).with_dropout(0.0).init(device),
            norm: LayerNormConfig::new(width).init(device),
            join: linear(sizes.global + sizes.unit_width + width, sizes.context_width),
            context: linear(sizes.context_width, sizes.context_width),
            query: linear(sizes.context_width, width),
            value: linear(sizes.context_width, 2),
        }
    }

    fn forward(&self, batch: &Batch) -> Heads {
        let units = relu(self.unit.forward(batch.units.clone()));
        let actions = relu(self.action.forward(batch.actions.clone()));

        let keys = self.widen.forward(units.clone());
        let input = MhaInput::new(actions.clone(), keys.clone(), keys)
            .mask_pad(batch.unit_mask.clone().bool_not());
        // With no unit near there is only padding to attend to, and that must add nothing.
        let has_units = batch.unit_mask.clone().any_dim(1).float().unsqueeze_dim(2);
        let actions =
            self.norm.forward(actions + self.attention.forward(input).context * has_units);

        let joined = vec![
            batch.global.clone(),
            masked_sum(units, &batch.unit_mask) * POOL,
            masked_sum(actions.clone(), &batch.action_mask) * POOL,
        ];
        let context = relu(self.context.forward(relu(self.join.forward(Tensor::cat(joined, 1)))));
        let query = self.query.forward(context.clone()).unsqueeze_dim(1);
        Heads {
            logits: (actions * query).sum_dim(2).squeeze_dim(2),
            values: self.value.forward(context),
        }
    }
}
