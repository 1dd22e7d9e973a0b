//! A decision as rows of numbers, and the names of those numbers.

use crate::{Mask, WideMask};

/// One decision, as a network reads it. The game's [`Schema`] names the columns.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The position of the decision's kind in [`Schema::kinds`].
    pub kind: usize,
    /// The legal actions, or open slots.
    pub mask: Mask,
    /// One row about the game and whoever is choosing.
    pub global: Vec<f32>,
    /// A row for each nearby unit, end to end.
    pub units: Vec<f32>,
    /// A row for each open slot, end to end, from the lowest.
    #[doc(alias("action_features"))]
    pub slots: Vec<f32>,
    /// The further open slots of a wide menu, whose rows follow the others.
    #[doc(hidden)]
    pub extras: Mask,
}

impl Observation {
    /// Empties the rows for a new decision, and keeps their memory.
    pub fn begin(&mut self, kind: usize, mask: Mask) {
        self.begin_wide(kind, WideMask::new(mask, Mask::default()));
    }

    /// All the open slots, extras included.
    #[doc(hidden)]
    pub fn wide_mask(&self) -> WideMask {
        WideMask::new(self.mask, self.extras)
    }

    pub(crate) fn begin_wide(&mut self, kind: usize, mask: WideMask) {
        self.kind = kind;
        [self.mask, self.extras] = mask.split();
        self.global.clear();
        self.units.clear();
        self.slots.clear();
    }
}

/// The names of a game's features and slots.
///
/// A model finds its features by name. So a name keeps its meaning for good, and new ones may be
/// added anywhere. Slots are only added at the end.
#[derive(Clone, Copy, Debug)]
#[doc(alias("observation_space"))]
pub struct Schema {
    /// The columns of [`Observation::global`].
    pub global: &'static [&'static str],
    /// The columns of [`Observation::units`].
    pub unit: &'static [&'static str],
    /// The most rows that it has.
    pub most_units: usize,
    /// The columns of [`Observation::slots`].
    pub slot: &'static [&'static str],
    /// The kinds of decision.
    pub kinds: &'static [DecisionKind],
}

/// One kind of decision. Within it, a slot always means the same.
#[derive(Clone, Copy, Debug)]
pub struct DecisionKind {
    /// What is being decided.
    pub name: &'static str,
    /// The name of each slot.
    pub slots: &'static [&'static str],
}

/// The names of two rows that are written end to end. `N` is the sum of their lengths.
pub const fn joined<const N: usize>(
    first: &[&'static str],
    second: &[&'static str],
) -> [&'static str; N] {
    let mut names = [""; N];
    let (head, tail) = names.split_at_mut(first.len());
    head.copy_from_slice(first);
    tail.copy_from_slice(second);
    names
}

/// Declares a row of features: a struct of `f32` fields, all 0 by default, with their `NAMES` and
/// their `values()` in the same order.
///
/// ```
/// sandtable_env::features! {
///     struct Weather { wind, rain }
/// }
/// assert_eq!(Weather::NAMES, ["wind", "rain"]);
/// assert_eq!(Weather { rain: 1.0, ..Weather::default() }.values(), [0.0, 1.0]);
/// ```
#[macro_export]
macro_rules! features {
    ($(#[$about:meta])* $vis:vis struct $row:ident { $($(#[$doc:meta])* $feature:ident),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        $vis struct $row {
            $($(#[$doc])* $vis $feature: f32,)*
        }

        impl $row {
            $vis const NAMES: &'static [&'static str] = &[$(stringify!($feature)),*];

            #[inline]
            $vis fn values(&self) -> [f32; $row::NAMES.len()] {
                [$(self.$feature),*]
            }
        }
    };
}
