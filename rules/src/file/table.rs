//! A file's tables, and their keys.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{FileError, Source, Value, check_format, syntax};
use crate::name;

/// The newest `format` that a file may state.
const FORMAT: u32 = 1;

/// A file that is well-formed TOML.
pub struct Document<'a> {
    pub(super) source: &'a Source,
    pub(super) is_sheet: bool,
    pub(super) root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    /// Parses `source`, and refuses it if it states a newer `format` than this version reads.
    pub fn parse(source: &'a Source) -> Result<Document<'a>, FileError> {
        let root = Spanned::new(0..0, DeValue::Table(syntax::parse(source)?));
        let document = Document { source, is_sheet: false, root };
        document.check_format()?;
        Ok(document)
    }

    pub(super) fn check_format(&self) -> Result<(), FileError> {
        let Some(value) = self.root().any_table()?.get("format") else { return Ok(()) };
        check_format(value.whole(1..=u32::MAX)?, FORMAT)
            .map_err(|cause| value.error(cause).with_help("upgrade sandtable"))
    }

    /// The whole file, which is a table.
    pub fn root(&self) -> Value<'_> {
        Value { source: self.source, key: "the file", in_sheet: self.is_sheet, value: &self.root }
    }
}

/// A table, whose keys are matched as [names](crate::name).
pub struct Table<'a> {
    whole: Value<'a>,
    entries: Vec<(Range<usize>, Value<'a>)>,
}

impl<'a> Table<'a> {
    pub(super) fn new(whole: Value<'a>, table: &'a DeTable<'a>) -> Table<'a> {
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| (key.span(), Value { key: key.get_ref(), value, ..whole }))
            .collect();
        entries.sort_by_key(|(span, _)| span.start);
        Table { whole, entries }
    }

    /// Pairs each value with the position of its key in `known`, in the file's order. A key that
    /// is not known, or is given twice, is an error that calls it a `what`.
    pub(crate) fn among(
        &self,
        what: &str,
        known: &[&str],
    ) -> Result<Vec<(usize, Value<'a>)>, FileError> {
        let mut found: Vec<(usize, Value)> = Vec::new();
        for (span, value) in &self.entries {
            let key = value.key;
            let error = |cause: String| self.whole.source.error(span.clone(), cause);
            let exact = known.iter().position(|&known| known == key);
            let Some(index) = exact.or_else(|| known.iter().position(|k| name::same(k, key)))
            else {
                let help = name::suggest(key, known.iter().copied());
                return Err(error(format!("unknown {what} \"{key}\"")).with_help(help));
            };
            if found.iter().any(|&(earlier, _)| earlier == index) {
                return Err(error(format!("\"{key}\" is given twice")));
            }
            found.push((index, *value));
        }
        Ok(found)
    }

    /// The keys, as they were written.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().map(|(_, value)| value.key)
    }

    /// The value of `key`, if the table has one.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().map(|&(_, value)| value).find(|value| name::same(value.key, key))
    }

    /// The value of `key`, which the table must have.
    pub fn require(&self, key: &str) -> Result<Value<'a>, FileError> {
        self.get(key).ok_or_else(|| self.whole.error(format!("\"{key}\" is missing")))
    }

    /// Replaces `field` by what `read` makes of `key`, if the table has it.
    #[doc(hidden)]
    pub fn update<T>(
        &self,
        key: &str,
        field: &mut T,
        read: impl FnOnce(Value<'a>) -> Result<T, FileError>,
    ) -> Result<(), FileError> {
        if let Some(value) = self.get(key) {
            *field = read(value)?;
        }
        Ok(())
    }

    /// Where the type that this table names stands among the `known` ones, or will stand once
    /// added. `taken` holds the positions of the earlier entries of its file.
    pub(crate) fn position_of_name<'k>(
        &self,
        mut known: impl ExactSizeIterator<Item = &'k str>,
        taken: &[usize],
        most: usize,
    ) -> Result<usize, FileError> {
        let value = self.require("name")?;
        let text = value.text()?;
        let end = known.len();
        let position = known.position(|known| name::same(known, text)).unwrap_or(end);
        if text.trim().is_empty() {
            Err(value.error("a type needs a name"))
        } else if taken.contains(&position) {
            Err(value.error(format!("\"{text}\" is defined twice")))
        } else if position >= most {
            Err(value.error(format!("there are more than {most} types")))
        } else {
            Ok(position)
        }
    }

    /// An error that points at the value of `key`, or at the table if it has none.
    pub(crate) fn error(&self, key: &str, cause: impl Into<String>) -> FileError {
        self.get(key).unwrap_or(self.whole).error(cause)
    }

    /// The items of the list at `key`; none if the table does not have it.
    pub fn list(&self, key: &str, most: usize) -> Result<Vec<Value<'a>>, FileError> {
        self.get(key).map_or(Ok(Vec::new()), |value| value.list(most))
    }
}
