//! Elements: their types, their quality, and an entry of a roster.

use std::sync::Arc;

use super::class::Classes;
use super::named::named;
use super::{Amount, Class, Rules, Transport};
use crate::Ratio;

/// The highest tech level.
pub(super) const MAX_TL: u32 = 12;
/// The most elements in an entry.
pub(super) const MAX_COUNT: u32 = 10_000_000;

/// An entry that has lost nothing, in the parts in which losses are counted.
const WHOLE: u64 = 1_000_000_000_000;

named! {
    /// How an element moves.
    #[non_exhaustive]
    pub enum Mobility {
        Foot = "foot",
        Mounted = "mounted",
        Wheeled = "wheeled",
        Motorized = "motorized",
        Mechanized = "mechanized",
        Water = "water",
        Air = "air",
        /// It moves only when carried.
        None = "none",
    }
}

/// A row of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ElementType {
    /// What it is called.
    pub name: String,
    /// Its TS at its first TL.
    pub troop_strength: Ratio,
    /// Whether it counts in full only toward its classes.
    pub support: bool,
    /// Whether its TS doubles for each TL above its first.
    pub doubles: bool,
    /// Its first TL.
    pub tl: u32,
    /// Its weight. A ship has none, and cannot be carried.
    pub wt: Option<Ratio>,
    /// How it moves.
    pub mobility: Mobility,
    /// What it can carry.
    #[doc(hidden)]
    pub carries: Option<Transport>,
    /// The cost to raise one, in $1,000.
    pub raise: Ratio,
    /// The cost to maintain one for a month, in $1,000.
    pub maintain: Ratio,
    pub(super) classes: Classes,
    pub(super) neutralizes: Classes,
}

impl ElementType {
    /// The classes that it has.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.classes.iter()
    }

    /// The classes that it counts against.
    pub fn neutralizes(&self) -> impl Iterator<Item = Class> {
        self.neutralizes.iter()
    }
}

/// A grade of gear or training: the percentages that it adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Quality {
    pub(super) name: String,
    pub(super) troop_strength: i32,
    pub(super) raise: i32,
    pub(super) maintain: i32,
}

/// An entry of a roster: any number of elements that are all alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element {
    /// Their type.
    pub kind: Arc<ElementType>,
    /// The entry's own name, if it has one.
    pub name: Option<String>,
    /// How many there are.
    pub count: u32,
    /// Their TL, which is at least their type's first.
    pub tl: u32,
    /// Whether their training costs less to raise.
    pub fanatic: bool,
    /// Whether they are only carried: they then add no TS, and share their force's losses.
    pub cargo: bool,
    pub(super) gear: Arc<Quality>,
    pub(super) training: Arc<Quality>,
    /// What is not gone for good, out of [`WHOLE`].
    left: u64,
}

impl Element {
    /// One element at its first TL, with nothing lost.
    pub(super) fn new(kind: Arc<ElementType>, gear: Arc<Quality>, training: Arc<Quality>) -> Self {
        let tl = kind.tl;
        Element {
            kind,
            name: None,
            count: 1,
            tl,
            fanatic: false,
            cargo: false,
            gear,
            training,
            left: WHOLE,
        }
    }

    /// The name of their gear's grade.
    pub fn gear(&self) -> &str {
        &self.gear.name
    }

    /// The name of their training's grade.
    pub fn training(&self) -> &str {
        &self.training.name
    }

    /// The percentage that is gone for good.
    pub fn lost(&self) -> f64 {
        (WHOLE - self.left) as f64 / (WHOLE / 100) as f64
    }

    pub(super) fn set_lost(&mut self, percent: f64) {
        self.left = WHOLE - (percent * (WHOLE / 100) as f64).round() as u64;
    }

    /// The entry after it has lost `casualties` percent more for good.
    pub(super) fn shrunk(&self, casualties: i32) -> Element {
        Element { left: self.left * (100 - casualties) as u64 / 100, ..self.clone() }
    }

    pub(crate) fn as_cargo(&self, cargo: bool) -> Element {
        Element { cargo, ..self.clone() }
    }

    /// The entry with `factor` times its count, and at least one.
    pub(crate) fn times(&self, factor: f64) -> Element {
        Element {
            count: ((f64::from(self.count) * factor).round() as u32).clamp(1, MAX_COUNT),
            ..self.clone()
        }
    }

    /// One element of `kind`, with this entry's TL and quality.
    pub(crate) fn of_kind(&self, kind: &Arc<ElementType>) -> Element {
        Element { kind: Arc::clone(kind), count: 1, ..self.clone() }
    }

    /// `entries`, with those that differ only in their counts made one.
    pub(crate) fn gathered(entries: impl IntoIterator<Item = Element>) -> Vec<Element> {
        // Looking no farther back keeps a long roster from costing the square of its length.
        const LOOK_BACK: usize = 64;
        let mut gathered: Vec<Element> = Vec::new();
        for mut entry in entries {
            let count = entry.count;
            let like = gathered.iter_mut().rev().take(LOOK_BACK).find(|other| {
                entry.count = other.count;
                entry == **other && other.count + count <= MAX_COUNT
            });
            match like {
                Some(like) => like.count += count,
                None => gathered.push(Element { count, ..entry }),
            }
        }
        gathered
    }

    /// The part of `amount` that falls on what is not gone for good.
    pub(crate) fn of_what_is_left(&self, amount: Amount) -> Amount {
        amount.share(self.left, WHOLE)
    }

    /// How many elements are left of these `entries`. A fraction is an element that is worn down.
    pub(super) fn count_left(entries: &[Element]) -> Amount {
        entries.iter().map(|e| e.of_what_is_left(Amount::new(Ratio::ONE, e.count.into(), 1))).sum()
    }

    /// The entry as it was raised.
    pub(super) fn restored(&self) -> Element {
        Element { left: WHOLE, ..self.clone() }
    }

    /// The TS of the whole entry, as it counts toward its classes.
    pub fn troop_strength(&self) -> Amount {
        self.of_what_is_left(self.raised_strength())
    }

    /// The same with nothing lost.
    pub(super) fn raised_strength(&self) -> Amount {
        if self.cargo {
            return Amount::ZERO;
        }
        let doublings = if self.kind.doubles { self.tl - self.kind.tl } else { 0 };
        let percent = (100 + self.gear.troop_strength + self.training.troop_strength).max(0);
        Amount::new(
            self.kind.troop_strength,
            (u128::from(self.count) * percent as u128) << doublings,
            100,
        )
    }

    /// The percentage of its TS that counts toward its force's total.
    #[doc(hidden)]
    pub fn percent_of_total(&self, rules: &Rules) -> i32 {
        match self.kind.support {
            false => 100,
            true if self.kind.classes().eq([Class::C3i]) => 0,
            true => rules.numbers.support_percent,
        }
    }

    /// The cost to raise the whole entry.
    pub fn raise(&self, rules: &Rules) -> Amount {
        let eased = self.fanatic && self.training.raise > 0;
        let paid = if eased { rules.numbers.fanatic_percent } else { 100 };
        self.cost(self.kind.raise, 100 * self.gear.raise + paid * self.training.raise)
    }

    /// The cost to maintain the whole entry for a month.
    pub fn maintain(&self) -> Amount {
        self.cost(self.kind.maintain, 100 * (self.gear.maintain + self.training.maintain))
    }

    /// The same for what is not gone for good.
    #[doc(hidden)]
    pub fn maintain_left(&self) -> Amount {
        self.of_what_is_left(self.maintain())
    }

    /// `surcharge` is in hundredths of a percent.
    fn cost(&self, each: Ratio, surcharge: i32) -> Amount {
        Amount::new(each, u128::from(self.count) * (10_000 + surcharge).max(0) as u128, 10_000)
    }
}
