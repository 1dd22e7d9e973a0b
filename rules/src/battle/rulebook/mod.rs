//! The numbers of the game.

mod catalogue;
mod element_types;
mod numbers;
mod odds;
mod tables;

use std::fmt::{self, Write};
use std::sync::{Arc, LazyLock};

use numbers::Numbers;
use odds::LazyOdds;
pub(super) use odds::{Leads, chance_of_at_most};

use super::element::Quality;
use super::named::named;
use super::{Element, ElementType, Strategy};
use crate::Ratio;
use crate::file::{Document, FileError, Source, Value};

named! {
    /// How far a force is through its TL.
    pub(super) enum TlPhase {
        Early = "early",
        Middle = "middle",
        Late = "late",
    }
}

/// The `broken_percent` at which no force is too worn to go on, as in rules version 1.
const UNBREAKABLE: i32 = 100;
const BROKEN_PERCENT: &str = "broken_percent";

/// Every number of the game: the built-in ones, and whatever a battle changed or added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(super) numbers: Numbers,
    /// Apart from the other numbers, since it is written only where it has been changed.
    broken_percent: i32,
    /// Each least ratio with its bonus, from the lowest.
    pub(super) strength_bonuses: Vec<(Ratio, i32)>,
    pub(super) superiority_bonuses: Vec<(Ratio, i32)>,
    /// By strategy.
    pub(super) modifiers: [i32; Strategy::ALL.len()],
    /// From the margin 0 up.
    results: Vec<ResultRow>,
    pub(super) gear: Vec<Arc<Quality>>,
    pub(super) training: Vec<Arc<Quality>>,
    /// For each phase, the places among `gear` of its best and its default.
    tl_phases: [[usize; 2]; TlPhase::ALL.len()],
    element_types: Vec<Arc<ElementType>>,
    odds: LazyOdds,
}

/// A column of the table of results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ResultRow {
    margin: i32,
    pub(super) loser: i32,
    pub(super) winner: i32,
    pub(super) shift: i32,
}

impl Rules {
    /// The rules of the built-in data file.
    pub fn built_in() -> Arc<Rules> {
        static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let source = Source::new("battle.toml", include_str!("../../../data/battle.toml"));
            Arc::new(Rules::default().amended_by(&source).expect("the data file is valid"))
        });
        Arc::clone(&RULES)
    }

    /// These rules with the changes of a rules file.
    pub fn amended_by(&self, source: &Source) -> Result<Rules, FileError> {
        let mut rules = self.clone();
        rules.amend(Document::parse(source)?.root())?;
        Ok(rules)
    }

    /// The keys of a rules file.
    #[doc(hidden)]
    pub fn keys() -> Vec<&'static str> {
        [Numbers::KEYS, &[BROKEN_PERCENT], &tables::KEYS, &catalogue::KEYS].concat()
    }

    pub(crate) fn amend(&mut self, changes: Value) -> Result<(), FileError> {
        let table = changes.table(&[&Rules::keys()[..], &["format"]].concat())?;
        self.numbers.amend(&table)?;
        table.update(BROKEN_PERCENT, &mut self.broken_percent, |value| value.signed(1..=100))?;
        self.amend_tables(&table)?;
        self.amend_quality(&table)?;
        self.amend_types(&table)
    }

    /// Writes them as the table `key` of a file that has the `used` entries.
    pub(crate) fn write<'a>(
        &self,
        key: &str,
        used: impl Iterator<Item = &'a Element>,
        out: &mut String,
    ) -> fmt::Result {
        writeln!(out, "\n[{key}]")?;
        self.numbers.write(out)?;
        if self.broken_percent != Rules::built_in().broken_percent {
            writeln!(out, "{BROKEN_PERCENT} = {}", self.broken_percent)?;
        }
        self.write_tables(out)?;
        self.write_grades(out)?;
        self.write_types(used, out)
    }

    /// Adds to the `written` rules of a view what a file may leave out.
    pub(crate) fn complete(&self, written: &mut serde_json::Value) {
        written[BROKEN_PERCENT] = self.broken_percent.into();
    }

    /// Makes them those of rules version 1.
    pub(crate) fn make_unbreakable(&mut self) {
        self.broken_percent = UNBREAKABLE;
    }

    /// The loss for good that breaks a force, in percent of what it brought, if any loss does.
    pub(crate) fn broken_percent(&self) -> Option<i32> {
        Some(self.broken_percent).filter(|&percent| percent < UNBREAKABLE)
    }

    /// The catalogue.
    pub fn element_types(&self) -> &[Arc<ElementType>] {
        &self.element_types
    }

    /// What `casualties` take from a commander's skill.
    pub(crate) fn casualty_penalty(&self, casualties: i32) -> i32 {
        casualties / self.numbers.casualties_per_penalty
    }

    /// What a victor's `casualties` come to after recovery, if it `holds` the field or not.
    pub(crate) fn recovered(&self, casualties: i32, holds: bool) -> i32 {
        let saving = if holds { self.numbers.hold_saving } else { 0 };
        self.cut(casualties - saving, self.numbers.recovery_percent)
    }

    /// `percent` of `casualties`, rounded down to a round number, and not below 0.
    pub(super) fn cut(&self, casualties: i32, percent: i32) -> i32 {
        casualties.max(0) * percent / 100 / self.numbers.rounding * self.numbers.rounding
    }

    /// The results of winning or losing by `margin`.
    pub(super) fn result(&self, margin: i32) -> ResultRow {
        self.results[self.results.partition_point(|row| row.margin <= margin.abs()) - 1]
    }
}
