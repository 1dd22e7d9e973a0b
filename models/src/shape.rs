//! What a network reads, how large it is, and where its parameters lie.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Widths come in whole vectors of the native code.
pub(crate) const LANES: usize = 16;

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

/// One decision. `units` and `actions` hold whole rows, end to end.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Rows<'a> {
    /// The global row.
    pub global: &'a [f32],
    /// Any number of units.
    pub units: &'a [f32],
    /// Any number of legal actions.
    pub actions: &'a [f32],
}

/// How many rows of each kind a decision has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts {
    pub(crate) units: usize,
    pub(crate) actions: usize,
}

impl Inputs {
    pub(crate) fn count(self, rows: Rows) -> Counts {
        Counts { units: rows.units.len() / self.unit, actions: rows.actions.len() / self.slot }
    }
}

/// The linear layers of an architecture that have a part to play outside it, each by the path of
/// its field, such as `query` or `encoder.0`.
///
/// A game may gain features. A model then goes on playing as it did, because each layer that reads
/// them gets a row of zeros for each new one.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "burn"), doc(hidden))]
pub struct Layers {
    /// Those whose first inputs are the global row.
    pub global: &'static [&'static str],
    /// Those whose first inputs are a unit's row.
    pub unit: &'static [&'static str],
    /// Those whose first inputs are an action's row.
    pub action: &'static [&'static str],
    /// The one to whose output the logits are proportional. It starts small, so that play starts
    /// even-handed, and the export's temperature scales it.
    pub logits: &'static str,
    /// The one that gives the values. It starts small too.
    pub values: &'static str,
}

/// One tensor of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    /// Such as `unit.weight`.
    pub(crate) name: String,
    pub(crate) dimensions: Vec<usize>,
    /// Where it lies among the network's weights.
    pub(crate) range: Range<usize>,
}

impl Parameter {
    /// Adds one with this `name` and these `dimensions` after those `listed`.
    pub(crate) fn append(listed: &mut Vec<Parameter>, name: String, dimensions: Vec<usize>) {
        let start = listed.last().map_or(0, |last| last.range.end);
        let range = start..start + dimensions.iter().product::<usize>();
        listed.push(Parameter { name, dimensions, range });
    }

    /// The path of the module that it belongs to.
    pub(crate) fn layer(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(layer, _)| layer)
    }
}
