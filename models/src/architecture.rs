//! What a network's architecture is: a burn `Module` that turns a batch of decisions into logits
//! and values.

use burn::module::Module;
use burn::tensor::{Bool, Device, Tensor, TensorData};

use crate::shape::{Inputs, Layers, Rows, Shape};

/// A network that scores the actions of any game. Once it is [registered](crate::register), the
/// setting `architecture` trains it, and its models load and play as any other's do.
///
/// sandtable draws its first weights from the run's seed, and keeps them: `new` only says how large
/// they are. So it must learn nothing but its parameters, and have no chance of its own, as batch
/// normalization and dropout do.
pub trait Architecture: Module + Sync + 'static {
    /// Its name in settings and in model files.
    const NAME: &'static str;
    /// The layers that read the features, and those that give the outputs.
    const LAYERS: Layers;

    /// One of these `sizes`.
    fn new(sizes: Sizes, device: &Device) -> Self;

    /// What it makes of each decision. That must not depend on the others, or on their padding.
    fn forward(&self, batch: &Batch) -> Heads;
}

/// How many features a network reads, and the widths that the run's settings ask of its layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// The features of the global row.
    pub global: usize,
    /// The features of a unit.
    pub unit: usize,
    /// The features of an action.
    pub action: usize,
    /// The setting `unit_width`.
    pub unit_width: usize,
    /// The setting `slot_width`.
    pub action_width: usize,
    /// The setting `context_width`.
    pub context_width: usize,
}

impl Sizes {
    pub(crate) fn of(Shape { inputs, widths }: Shape) -> Sizes {
        Sizes {
            global: inputs.global,
            unit: inputs.unit,
            action: inputs.slot,
            unit_width: widths.unit,
            action_width: widths.slot,
            context_width: widths.context,
        }
    }
}

/// Decisions, padded with zeros to the same number of rows, which is at least one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// `[decision, feature]`.
    pub global: Tensor<2>,
    /// `[decision, unit, feature]`.
    pub units: Tensor<3>,
    /// `[decision, unit]`: true for a unit, and false for padding.
    pub unit_mask: Tensor<2, Bool>,
    /// `[decision, action, feature]`.
    pub actions: Tensor<3>,
    /// `[decision, action]`: true for a legal action, and false for padding.
    pub action_mask: Tensor<2, Bool>,
}

/// What a network gives for a [`Batch`].
#[derive(Clone, Debug)]
pub struct Heads {
    /// `[decision, action]`. Those of the padding are ignored.
    pub logits: Tensor<2>,
    /// `[decision, 2]`: the expected payoff, and the expected return, which is PPO's baseline.
    pub values: Tensor<2>,
}

/// For each decision, the sum of those of its `rows` that are no padding.
pub fn masked_sum(rows: Tensor<3>, mask: &Tensor<2, Bool>) -> Tensor<2> {
    (rows * mask.clone().float().unsqueeze_dim(2)).sum_dim(1).squeeze_dim(1)
}

impl Batch {
    pub(crate) fn of(decisions: &[Rows], inputs: Inputs, device: &Device) -> Batch {
        let global = Vec::from_iter(decisions.iter().flat_map(|rows| rows.global).copied());
        let global = TensorData::new(global, [decisions.len(), inputs.global]);
        let (units, unit_mask) = padded(decisions.iter().map(|d| d.units), inputs.unit, device);
        let (actions, action_mask) =
            padded(decisions.iter().map(|d| d.actions), inputs.slot, device);
        Batch { global: Tensor::from_data(global, device), units, unit_mask, actions, action_mask }
    }
}

/// Tables of rows of this `width` as one tensor, and its mask.
fn padded<'a>(
    tables: impl ExactSizeIterator<Item = &'a [f32]> + Clone,
    width: usize,
    device: &Device,
) -> (Tensor<3>, Tensor<2, Bool>) {
    let count = tables.len();
    let most = tables.clone().map(|table| table.len() / width).fold(1, usize::max);
    let (mut values, mut mask) = (vec![0.0; count * most * width], vec![false; count * most]);
    for (nth, table) in tables.enumerate() {
        values[nth * most * width..][..table.len()].copy_from_slice(table);
        mask[nth * most..][..table.len() / width].fill(true);
    }
    (
        Tensor::from_data(TensorData::new(values, [count, most, width]), device),
        Tensor::from_data(TensorData::new(mask, [count, most]), device),
    )
}
