//! A sheet's text as rows of cells, each with its place.

use std::ops::Range;

use crate::file::{FileError, Source};

/// Enough for the most entries, with many columns of notes.
const MAX_CELLS: usize = 500_000;
const MAX_COLUMNS: usize = 1_000;

pub(super) type Row = Vec<(Range<usize>, String)>;

/// The text of the cell at `place`, which is empty if the row has none there.
pub(super) fn text_at(row: &Row, place: Option<usize>) -> &str {
    place.and_then(|place| row.get(place)).map_or("", |cell| &cell.1)
}

/// From the start of its first cell to the end of its last.
pub(super) fn span(row: &Row) -> Range<usize> {
    row[0].0.start..row[row.len() - 1].0.end
}

/// The rows from the `header` on.
pub(super) fn from_header(
    source: &Source,
    delimiter: u8,
    header: usize,
) -> Result<Vec<Row>, FileError> {
    let mut all = Vec::new();
    let mut cells = 0;
    for row in rows(source.text(), delimiter).skip(header) {
        cells += row.len() + 4;
        if cells > MAX_CELLS {
            return Err(source.refusal("the sheet has more cells than the limits allow"));
        }
        if row.len() == MAX_COLUMNS {
            source.note(format!("any columns after the first {MAX_COLUMNS} are ignored"));
        }
        // A quote that is never closed takes the rows below it into its cell.
        let is_open = |(span, text): &&(Range<usize>, String)| {
            let after = &source.text()[span.end..];
            text.contains('\n') && !span.is_empty() && !after.trim_start().starts_with('"')
        };
        if let Some((span, _)) = row.iter().find(is_open) {
            return Err(source.error(span.start..span.start, "this cell's quote is never closed"));
        }
        all.push(row);
    }
    Ok(all)
}

/// The rows that are not empty.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        // Text in memory, with rows of any length, leaves the reader nothing to fail at.
        while reader.read_record(&mut record).ok()?.then_some(&record)?.as_slice().trim().is_empty()
        {
        }
        let end = reader.position().byte() as usize;
        let mut at = record.position().map_or(end, |position| position.byte() as usize);
        // A record's position comes before the line breaks that the reader skips to reach it.
        at += text.bytes().skip(at).take_while(|byte| b"\r\n".contains(byte)).count();
        let locate = |cell: &str| {
            let found = text.get(at..end).and_then(|rest| rest.find(cell));
            let span = found.map_or(at..at, |offset| at + offset..at + offset + cell.len());
            at = span.end;
            (span, cell.to_owned())
        };
        Some(record.iter().take(MAX_COLUMNS).map(str::trim).map(locate).collect())
    })
}
