//! Fractions held as whole numbers.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const SCALE: u64 = 1_000_000;

/// A quantity of zero or more, in millionths. Products and quotients round down, and a difference
/// stops at zero.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Ratio(#[schemars(with = "f64")] u64);

impl Ratio {
    /// Nothing.
    pub const ZERO: Ratio = Ratio(0);
    /// The whole, or 100%.
    pub const ONE: Ratio = Ratio(SCALE);

    /// The nearest ratio to a decimal number, such as one read from a file.
    pub fn new(decimal: f64) -> Ratio {
        Ratio((decimal * SCALE as f64).round() as u64)
    }

    /// As a float, for features and reports.
    #[inline]
    pub fn to_f32(self) -> f32 {
        self.0 as i64 as f32 / SCALE as f32
    }

    /// As a float from which [`Ratio::new`] gives the same ratio back.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    pub(crate) fn percent(self) -> Ratio {
        Ratio(self.0 * 100)
    }

    pub(crate) const fn from_millionths(millionths: u64) -> Ratio {
        Ratio(millionths)
    }

    pub(crate) const fn millionths(self) -> u64 {
        self.0
    }

    /// This share of a whole number, rounded down.
    #[inline]
    pub(crate) fn of(self, whole: u64) -> u64 {
        scale(whole, self.0, SCALE)
    }

    /// This share of a whole number, rounded up.
    pub(crate) fn of_rounding_up(self, whole: u32) -> u32 {
        (self.0 * u64::from(whole)).div_ceil(SCALE) as u32
    }
}

/// `value × times / over`, exactly, saturating at the largest ratio.
#[inline]
fn scale(value: u64, times: u64, over: u64) -> u64 {
    match value.checked_mul(times) {
        Some(product) => product / over,
        None => (u128::from(value) * u128::from(times) / u128::from(over))
            .try_into()
            .unwrap_or(u64::MAX),
    }
}

impl Add for Ratio {
    type Output = Ratio;

    #[inline]
    fn add(self, other: Ratio) -> Ratio {
        Ratio(self.0 + other.0)
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Ratio) {
        *self = *self + other;
    }
}

impl Sub for Ratio {
    type Output = Ratio;

    #[inline]
    fn sub(self, other: Ratio) -> Ratio {
        Ratio(self.0.saturating_sub(other.0))
    }
}

impl Mul for Ratio {
    type Output = Ratio;

    #[inline]
    fn mul(self, other: Ratio) -> Ratio {
        Ratio(self.of(other.0))
    }
}

impl Div for Ratio {
    type Output = Ratio;

    fn div(self, other: Ratio) -> Ratio {
        Ratio(scale(self.0, SCALE, other.0))
    }
}

impl Div<u32> for Ratio {
    type Output = Ratio;

    fn div(self, parts: u32) -> Ratio {
        Ratio(self.0 / u64::from(parts))
    }
}

impl Sum for Ratio {
    fn sum<I: Iterator<Item = Ratio>>(ratios: I) -> Ratio {
        ratios.fold(Ratio::ZERO, Add::add)
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl fmt::Debug for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

impl<'de> Deserialize<'de> for Ratio {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ratio, D::Error> {
        f64::deserialize(deserializer).map(Ratio::new)
    }
}
