//! The layers of `deep-sets`, and where each one's weights lie.

use std::ops::Range;

use crate::shape::{Layers, Parameter, Shape};

pub(crate) const NAME: &str = "deep-sets";
pub(crate) const LAYERS: Layers = Layers {
    global: &["join"],
    unit: &["unit"],
    action: &["slot"],
    logits: "query",
    values: "value",
};

/// What scales the sums over units and over actions to about the size of their terms.
pub(crate) const UNIT_POOL: f32 = 1.0 / 4.0;
pub(crate) const ACTION_POOL: f32 = 1.0 / 8.0;

/// One linear layer. Its weights are `inputs` rows of `outputs` each, and its bias follows them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    name: &'static str,
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    start: usize,
}

impl Layer {
    pub(super) fn weight(self) -> Range<usize> {
        self.start..self.start + self.inputs * self.outputs
    }

    pub(super) fn bias(self) -> Range<usize> {
        self.weight().end..self.weight().end + self.outputs
    }
}

/// The layers, in the order in which their weights are stored and used.
pub(super) fn layers(Shape { inputs, widths }: Shape) -> [Layer; 6] {
    let mut start = 0;
    [
        ("unit", inputs.unit, widths.unit),
        ("slot", inputs.slot, widths.slot),
        ("join", inputs.global + widths.unit + widths.slot, widths.context),
        ("context", widths.context, widths.context),
        ("query", widths.context, widths.slot),
        ("value", widths.context, 2),
    ]
    .map(|(name, inputs, outputs)| {
        let layer = Layer { name, inputs, outputs, start };
        start = layer.bias().end;
        layer
    })
}

pub(crate) fn parameters(shape: Shape) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for Layer { name, inputs, outputs, .. } in layers(shape) {
        Parameter::append(&mut parameters, format!("{name}.weight"), vec![inputs, outputs]);
        Parameter::append(&mut parameters, format!("{name}.bias"), vec![outputs]);
    }
    parameters
}
