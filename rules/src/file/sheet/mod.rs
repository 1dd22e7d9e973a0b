//! A CSV file as spreadsheets save it, read as a list of tables.
//!
//! Cells become the values that TOML would hold, and keep their places in the CSV text. So one
//! reader takes an entry from either kind of file, and its errors point at the right cell.

mod cell;
mod layout;
mod rows;
mod totals;
mod unread;

use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

pub(crate) use self::cell::Cell;
use self::layout::Layout;
pub(crate) use self::layout::{Column, Columns};
use self::rows::Row;
use super::{Document, FileError, Source};

/// In bytes. The reader keeps many bytes for each cell of a row, even an empty one.
const MAX_LINE: usize = 500_000;

/// A sheet whose header has been understood.
struct Sheet<'a> {
    source: &'a Source,
    delimiter: u8,
    header: &'a Row,
    layout: Layout<'a>,
}

impl<'a> Document<'a> {
    /// Parses a sheet whose header is the first row that names the first of `columns`. The root
    /// is a list with a table for each row below it, but for empty rows and totals.
    pub(crate) fn parse_sheet(
        source: &'a Source,
        columns: Columns,
        most: usize,
    ) -> Result<Self, FileError> {
        source.check_text()?;
        if source.text().split(['\n', '\r']).any(|line| line.len() > MAX_LINE) {
            return Err(source.refusal("the sheet has a line of more than 500 kB"));
        }
        let (delimiter, header) = columns.find_header(source)?;
        let rows = rows::from_header(source, delimiter, header)?;
        let sheet = Sheet {
            source,
            delimiter,
            header: &rows[0],
            layout: columns.layout(source, &rows[0])?,
        };
        sheet.note_title(header);
        rows[1..]
            .iter()
            .filter(|row| !sheet.is_total(row))
            .try_for_each(|row| sheet.check_length(row))?;
        let entries = sheet.entries(&rows[1..])?;
        if entries.len() > most {
            return Err(source.refusal(&format!("the sheet has more than {most} entries")));
        }
        sheet.check_columns(&entries)?;
        sheet.note_counts(&entries);
        let mut list = DeArray::new();
        for row in entries {
            let table = sheet.table(row)?;
            if !table.is_empty() {
                list.push(Spanned::new(rows::span(row), DeValue::Table(table)));
            }
        }
        Ok(Document { source, is_sheet: true, root: Spanned::new(0..0, DeValue::Array(list)) })
    }
}

impl Sheet<'_> {
    fn check_length(&self, row: &Row) -> Result<(), FileError> {
        row.iter().skip(self.header.len()).find(|cell| !cell.1.is_empty()).map_or(
            Ok(()),
            |(span, _)| {
                let error =
                    self.source.error(span.clone(), "this row has more cells than the header");
                Err(error.with_help(format!(
                    "put quotes round a cell with {:?}",
                    char::from(self.delimiter)
                )))
            },
        )
    }

    fn table(&self, row: &Row) -> Result<DeTable<'static>, FileError> {
        let mut table = DeTable::new();
        for ((span, text), column) in row.iter().zip(&self.layout.0) {
            let Some(column) = column.filter(|_| !text.is_empty()) else { continue };
            let value = cell::value(text, column.cell, self.delimiter)
                .map_err(|cause| self.source.error(span.clone(), cause))?;
            table.insert(
                Spanned::new(span.clone(), column.key().into()),
                Spanned::new(span.clone(), value),
            );
        }
        Ok(table)
    }
}
