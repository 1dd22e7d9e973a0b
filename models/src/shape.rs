//! The network's layers, and where each one's weights lie.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::dense::LANES;

/// The length of each kind of row that a network reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Inputs {
    /// The global row.
    pub global: usize,
    /// A unit's row.
    pub unit: usize,
    /// A slot's row.
    pub slot: usize,
}

/// The widths of the hidden layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Widths {
    /// What a unit's row becomes.
    pub unit: usize,
    /// What a slot's row becomes.
    pub slot: usize,
    /// The two layers that join everything.
    pub context: usize,
}

impl Widths {
    /// Says what is wrong with a `width`, unless a layer may have it.
    #[doc(hidden)]
    pub fn check(width: usize) -> Result<(), String> {
        const MOST: usize = 1024;
        let fits = (LANES..=MOST).contains(&width) && width.is_multiple_of(LANES);
        fits.then_some(()).ok_or(format!(
            "a width of {width} is not a multiple of {LANES} from {LANES} to {MOST}"
        ))
    }
}

/// The size of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Shape {
    /// What it reads.
    pub inputs: Inputs,
    /// Its hidden layers.
    pub widths: Widths,
}

/// One linear layer. Its weights are `inputs` rows of `outputs` each, and its bias follows them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub(crate) name: &'static str,
    pub(crate) inputs: usize,
    pub(crate) outputs: usize,
    start: usize,
}

impl Layer {
    pub(crate) fn weight(self) -> Range<usize> {
        self.start..self.start + self.inputs * self.outputs
    }

    pub(crate) fn bias(self) -> Range<usize> {
        self.weight().end..self.weight().end + self.outputs
    }
}

impl Shape {
    /// The layers, in the order in which their weights are stored and used.
    pub(crate) fn layers(self) -> [Layer; 6] {
        let Shape { inputs, widths } = self;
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

    /// How many weights there are, biases included.
    pub fn weights(self) -> usize {
        let [.., last] = self.layers();
        last.bias().end
    }
}
