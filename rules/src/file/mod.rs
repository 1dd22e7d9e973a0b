//! Reading the TOML and CSV files that people write, with errors that point at the place.

mod json;
mod notes;
mod numbers;
mod sheet;
mod syntax;
mod table;
mod value;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use json::read_json;
use notes::Notes;
pub(crate) use numbers::numbers;
pub(crate) use sheet::{Cell, Column, Columns};
pub(crate) use syntax::with_small_flags;
pub use table::{Document, Table};
pub use value::Value;

/// The text of a file, and the name by which messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
    /// Whether the text stands for a workbook's cells, which are then set apart by tabs.
    is_workbook: bool,
    notes: Notes,
}

/// Fetches a file that another file names, or says why it cannot.
pub type Include<'a> = dyn FnMut(&str) -> Result<Source, String> + 'a;

/// The [`Include`] of a text that has to be complete in itself.
pub(crate) fn no_include(_: &str) -> Result<Source, String> {
    Err("no other file can be read from here".into())
}

impl Source {
    /// A file called `name` that holds `text`.
    pub fn new(name: &str, text: &str) -> Source {
        let text = text.trim_start_matches('\u{feff}').into();
        Source { name: name.into(), text, is_workbook: false, notes: Notes::default() }
    }

    /// A workbook's sheet, as a `text` with a line for each row and tabs between the cells.
    #[doc(hidden)]
    pub fn of_workbook(name: &str, text: &str) -> Source {
        Source { is_workbook: true, ..Source::new(name, text) }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its text as JSON, for a game whose files are not TOML.
    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T, FileError> {
        serde_json::from_str(&self.text).map_err(|error| {
            let lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let end = (lines.map(str::len).sum::<usize>() + error.column()).min(self.text.len());
            self.error(end.saturating_sub(1)..end, crate::json::JsonError::from(error).cause)
        })
    }

    /// An error about the whole file, none of which is worth showing.
    fn refusal(&self, cause: &str) -> FileError {
        Source::new(&self.name, "").error(0..0, cause)
    }

    /// Refuses what is no text.
    fn check_text(&self) -> Result<(), FileError> {
        if self.text.starts_with("PK\u{3}\u{4}") {
            let error = self.refusal("this is a workbook, and not text");
            Err(error.with_help("a roster may be one, if its name ends in .xlsx or .ods"))
        } else if self.text.contains('\0') {
            let error = self.refusal("this is no text, or is UTF-16 with no byte-order mark");
            Err(error.with_help("save it as UTF-8"))
        } else {
            Ok(())
        }
    }

    /// An error at these bytes of its text.
    pub fn error(&self, span: Range<usize>, cause: impl Into<String>) -> FileError {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end);
        FileError { file: self.clone(), span: start..end, cause: cause.into(), help: None }
    }
}

/// Refuses a file whose `format` is later than the `newest` that its reader knows.
#[doc(hidden)]
pub fn check_format(format: u32, newest: u32) -> Result<(), String> {
    if format > newest {
        return Err(format!("format {format} is newer than this version reads ({newest})"));
    }
    Ok(())
}

/// `text` as TOML writes it.
pub(crate) fn quoted(text: &str) -> toml::Value {
    toml::Value::from(text)
}

/// What is wrong with a file, where, and what to do about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileError {
    /// The file at fault.
    pub file: Source,
    /// The bytes of its text that are at fault.
    pub span: Range<usize>,
    /// What is wrong.
    pub cause: String,
    /// What to do.
    pub help: Option<String>,
}

impl FileError {
    /// Adds what to do.
    pub fn with_help(self, help: impl Into<String>) -> FileError {
        FileError { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before = &self.file.text[..self.span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        write!(f, "{}:{line}:{column}: {}", self.file.name, self.cause)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for FileError {}
