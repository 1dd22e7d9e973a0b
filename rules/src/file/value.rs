//! One value of a file, read as the type that its key calls for.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::DeValue;

use super::{FileError, Include, Source, Table};
use crate::{Ratio, name};

/// A value that knows where it stands in its file.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) source: &'a Source,
    pub(super) key: &'a str,
    /// Whether it is a cell, whose text may be a number.
    pub(super) in_sheet: bool,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    /// An error that points at this value.
    pub fn error(self, cause: impl Into<String>) -> FileError {
        self.source.error(self.value.span(), cause)
    }

    /// An error that points at the `nth` character of this text, not counting white space.
    pub(crate) fn error_at(self, nth: usize, cause: String) -> FileError {
        let span = self.value.span();
        let written = self.written();
        let quotes =
            if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
        let mut marks = written.char_indices().skip(quotes).filter(|(_, c)| !c.is_whitespace());
        match marks.nth(nth) {
            // After an escape the text no longer lines up with what was written.
            Some((at, c)) if self.text().is_ok() && !written[..at].contains('\\') => {
                self.source.error(span.start + at..span.start + at + c.len_utf8(), cause)
            }
            _ => self.error(cause),
        }
    }

    /// The value as it stands in its file.
    pub(crate) fn written(self) -> &'a str {
        &self.source.text()[self.value.span()]
    }

    /// The file that this text names.
    pub(crate) fn included(self, include: &mut Include) -> Result<Source, FileError> {
        let part = include(self.text()?).map_err(|cause| self.error(cause))?;
        Ok(self.source.adopt(part))
    }

    /// Refuses a whole file that says it is for another game than `name`.
    pub(crate) fn check_game(self, name: &str) -> Result<(), FileError> {
        self.any_table()?.get("game").map_or(Ok(()), |game| game.one_of("game", [(name, ())]))
    }

    fn expected(self, what: &str) -> FileError {
        self.error(format!("expected {what} for \"{}\"", self.key))
    }

    /// A text in quotes.
    pub fn text(self) -> Result<&'a str, FileError> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// `true` or `false`.
    pub fn flag(self) -> Result<bool, FileError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    fn any_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(n) => Some(i64::from_str_radix(n.as_str(), n.radix()).ok()? as f64),
            DeValue::Float(n) => n.as_str().parse().ok(),
            DeValue::String(text) if self.in_sheet => text.parse().ok(),
            _ => None,
        }
    }

    /// A number of `range`.
    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, FileError> {
        self.any_number().filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(&format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number of `range`, which may be spelled `3.0`.
    pub fn whole(self, range: RangeInclusive<u32>) -> Result<u32, FileError> {
        self.whole_within(f64::from(*range.start()), f64::from(*range.end())).map(|n| n as u32)
    }

    /// The same for a `range` that may reach below 0.
    pub(crate) fn signed(self, range: RangeInclusive<i32>) -> Result<i32, FileError> {
        self.whole_within(f64::from(*range.start()), f64::from(*range.end())).map(|n| n as i32)
    }

    fn whole_within(self, least: f64, most: f64) -> Result<f64, FileError> {
        self.any_number()
            .filter(|n| n.fract() == 0.0 && (least..=most).contains(n))
            .ok_or_else(|| self.expected(&format!("a whole number from {least} to {most}")))
    }

    /// A number of `range`, as a ratio.
    pub fn ratio(self, range: RangeInclusive<f64>) -> Result<Ratio, FileError> {
        self.number(range).map(Ratio::new)
    }

    /// A percentage from 0 to 100, as a ratio from 0 to 1.
    pub fn percent(self) -> Result<Ratio, FileError> {
        self.number(0.0..=100.0).map(|percent| Ratio::new(percent / 100.0))
    }

    /// The meaning of one of the `known` names; `what` is what an error calls it.
    pub fn one_of<'k, T>(
        self,
        what: &str,
        known: impl IntoIterator<Item = (&'k str, T)> + Clone,
    ) -> Result<T, FileError> {
        name::find(what, self.text()?, known)
            .map_err(|unknown| self.error(unknown.cause).with_help(unknown.help))
    }

    /// A list of at most `most` items.
    pub fn list(self, most: usize) -> Result<Vec<Value<'a>>, FileError> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        if items.len() > most {
            return Err(self.expected(&format!("at most {most} items")));
        }
        Ok(items.iter().map(|value| Value { value, ..self }).collect())
    }

    /// A list of two items; `shape` shows them in an error.
    pub fn pair(self, shape: &str) -> Result<[Value<'a>; 2], FileError> {
        let items = self.list(2).ok().and_then(|items| items.try_into().ok());
        items.ok_or_else(|| self.expected(shape))
    }

    /// A table that has no keys but `known` ones.
    pub fn table(self, known: &[&str]) -> Result<Table<'a>, FileError> {
        let table = self.any_table()?;
        table.among("key", known)?;
        Ok(table)
    }

    /// A table with any keys.
    pub fn any_table(self) -> Result<Table<'a>, FileError> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table::new(self, table))
    }
}
