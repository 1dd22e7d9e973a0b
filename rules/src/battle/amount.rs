//! Troop strength and money, held exactly.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::Ratio;
use crate::file::{FileError, Value};

/// Enough places that quality, support and several losses in a row round nothing away.
const PLACES: usize = 12;
const SCALE: u128 = 10u128.pow(PLACES as u32);
const MILLION: u128 = 1_000_000;

/// A troop strength, or a cost in $1,000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(u128);

impl Amount {
    pub(super) const ZERO: Amount = Amount(0);

    /// `each` × `times` / `over`.
    pub(super) fn new(each: Ratio, times: u128, over: u128) -> Amount {
        Amount(u128::from(each.millionths()) * (SCALE / MILLION) * times / over)
    }

    /// This amount × `times` / `over`, for a share that is at most the whole.
    pub(crate) fn share(self, times: u64, over: u64) -> Amount {
        let (times, over) = (u128::from(times), u128::from(over));
        Amount(self.0 / over * times + self.0 % over * times / over)
    }

    pub(crate) fn percent(self, percent: i32) -> Amount {
        self.share(percent.unsigned_abs().into(), 100)
    }

    /// What is left of this after paying `other`, which stops at 0.
    pub(crate) fn less(self, other: Amount) -> Amount {
        Amount(self.0.saturating_sub(other.0))
    }

    /// Whether this is at least `ratio` times `other`, with no rounding.
    pub(super) fn reaches(self, ratio: Ratio, other: Amount) -> bool {
        let ratio = u128::from(ratio.millionths());
        let rest = (other.0 % MILLION * ratio).div_ceil(MILLION);
        self.0 >= (other.0 / MILLION).saturating_mul(ratio).saturating_add(rest)
    }

    /// As a decimal with all its digits, which are more than a float holds.
    pub(super) fn digits(self) -> String {
        let digits = format!("{}.{:0PLACES$}", self.0 / SCALE, self.0 % SCALE);
        digits.trim_end_matches('0').trim_end_matches('.').into()
    }

    /// The same as a JSON number.
    pub(crate) fn to_json(self) -> Box<RawValue> {
        RawValue::from_string(self.digits()).expect("digits are JSON")
    }

    /// Reads an amount of at `most` this much, and keeps all its [digits](Amount::digits).
    pub(crate) fn read(value: Value, most: f64) -> Result<Amount, FileError> {
        let nearest = (value.number(0.0..=most)? * SCALE as f64).round() as u128;
        let (whole, places) = value.written().split_once('.').unwrap_or((value.written(), ""));
        let exact = format!("{whole}{places:0<PLACES$}").parse().ok();
        Ok(Amount(exact.filter(|_| places.len() <= PLACES).unwrap_or(nearest)))
    }

    /// As a float, for features and reports.
    pub fn to_f64(self) -> f64 {
        // Tens cancel first, so that a short decimal becomes the float nearest to it.
        let mut digits = self.0;
        let mut scale = SCALE;
        while digits >> f64::MANTISSA_DIGITS > 0 && scale > 1 && digits.is_multiple_of(10) {
            (digits, scale) = (digits / 10, scale / 10);
        }
        digits as f64 / scale as f64
    }
}

impl From<Ratio> for Amount {
    fn from(ratio: Ratio) -> Amount {
        Amount::new(ratio, 1, 1)
    }
}

impl Add for Amount {
    type Output = Amount;

    fn add(self, other: Amount) -> Amount {
        Amount(self.0 + other.0)
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Amount>>(amounts: I) -> Amount {
        amounts.fold(Amount::ZERO, Add::add)
    }
}

/// To two places at most.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&((self.to_f64() * 100.0).round() / 100.0), f)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}
