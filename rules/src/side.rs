//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::file::{FileError, Value};
use crate::name::{self, Unknown};

/// One of the two seats of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[doc(alias("player"))]
pub enum Side {
    /// The side whose payoff an [`Outcome`](crate::Outcome) states.
    Blue,
    /// The other side.
    Red,
}

impl Side {
    /// Blue, then red.
    pub const BOTH: [Side; 2] = [Side::Blue, Side::Red];

    /// The other side.
    pub fn enemy(self) -> Side {
        match self {
            Side::Blue => Side::Red,
            Side::Red => Side::Blue,
        }
    }

    /// Turns a zero-sum quantity of blue's into this side's: 1 for blue, −1 for red.
    pub fn sign(self) -> f32 {
        match self {
            Side::Blue => 1.0,
            Side::Red => -1.0,
        }
    }

    pub(crate) fn read(value: Value) -> Result<Side, FileError> {
        value.one_of("side", Side::BOTH.map(|side| (side.name(), side)))
    }

    /// `blue` or `red`.
    pub fn name(self) -> &'static str {
        match self {
            Side::Blue => "blue",
            Side::Red => "red",
        }
    }
}

impl FromStr for Side {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Side, Unknown> {
        name::find("side", text, Side::BOTH.map(|side| (side.name(), side)))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct BySide<T> {
    /// Blue's value.
    pub blue: T,
    /// Red's value.
    pub red: T,
}

impl<T> BySide<T> {
    /// Asks `value` for blue's, then for red's.
    pub fn new(mut value: impl FnMut(Side) -> T) -> Self {
        BySide { blue: value(Side::Blue), red: value(Side::Red) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Blue => &self.blue,
            Side::Red => &self.red,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Blue => &mut self.blue,
            Side::Red => &mut self.red,
        }
    }
}
