//! Which row is the header, and what each of its columns holds.

use std::cmp::Reverse;
use std::ops::Range;

use super::cell::Cell;
use super::rows::{self, Row};
use crate::file::{FileError, Source};
use crate::name;

/// The header is among so many of the first rows that are not empty.
const HEADER_ROWS: usize = 100;
/// Headings that are one letter from a key, and yet no slip for it.
const NO_SLIPS: [&str; 7] = ["cost", "last", "list", "post", "host", "year", "mount"];

const BRACKETS: [char; 4] = ['(', '[', '（', '［'];

/// A column that is read.
pub(crate) struct Column {
    /// Its key, and then its other headings.
    pub(crate) headings: &'static [&'static str],
    pub(crate) cell: Cell,
}

/// The columns of a kind of sheet. Every row needs the first.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub(crate) known: &'a [Column],
    /// Keys, each with the heading that the user has given it in place of its usual ones.
    pub(crate) named: &'a [(&'a str, &'a str)],
}

/// The column that each cell of the header stands for, if any.
pub(super) struct Layout<'a>(pub(super) Vec<Option<&'a Column>>);

/// How well a heading fits a column, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Plural,
    Alias,
    Key,
}

/// How the user says that the column with this `heading` holds `key`.
pub(super) fn naming(key: &str, heading: &str) -> String {
    format!(
        "columns = {{ {key} = \"{heading}\" }} beside the roster, or --column \"{key}={heading}\""
    )
}

impl Column {
    pub(super) fn key(&self) -> &'static str {
        self.headings[0]
    }
}

impl<'a> Columns<'a> {
    fn heading_named(self, column: &Column) -> Option<&'a str> {
        self.named.iter().find(|(key, _)| *key == column.key()).map(|&(_, heading)| heading)
    }

    fn is_named(self, text: &str) -> bool {
        self.named.iter().any(|(_, heading)| name::same(heading, text))
    }

    fn fit(self, column: &Column, text: &str) -> Option<Fit> {
        // A heading may give its unit: "Lost (%)", "% lost".
        let bare = text.split(BRACKETS).next().unwrap_or(text);
        let bare = bare.trim_matches(['%', ' ', '.', ':']);
        match self.heading_named(column) {
            Some(heading) => name::same(heading, text).then_some(Fit::Key),
            None if self.is_named(text) => None,
            None if name::same(column.key(), text) => Some(Fit::Key),
            None if column.headings.iter().any(|it| name::same(it, bare)) => Some(Fit::Alias),
            None => {
                column.headings.iter().any(|it| name::is_plural(bare, it)).then_some(Fit::Plural)
            }
        }
    }

    /// The delimiter and the number of the row that names the first column, and most of the rest.
    pub(super) fn find_header(self, source: &Source) -> Result<(u8, usize), FileError> {
        let fit = move |row: &Row, column: &Column| {
            row.iter().filter_map(|cell| self.fit(column, &cell.1)).max()
        };
        let delimiters: &[u8] = if source.is_workbook { b"\t" } else { b"\t;," };
        let headers = delimiters.iter().flat_map(|&delimiter| {
            let rows = rows::rows(source.text(), delimiter).take(HEADER_ROWS).enumerate();
            rows.filter_map(move |(nth, row)| {
                let is_exact = fit(&row, &self.known[0])? > Fit::Plural;
                let named = self.known.iter().filter_map(|column| fit(&row, column)).count();
                Some(((named, is_exact, Reverse(nth), row.len()), (delimiter, nth)))
            })
        });
        headers.max().map(|(_, header)| header).ok_or_else(|| {
            let key = self.known[0].key();
            let heading = self.heading_named(&self.known[0]).unwrap_or(key);
            let first_line = source.text().lines().next().map_or(0, str::len);
            let error =
                source.error(0..first_line, format!("no row has a column headed \"{heading}\""));
            error.with_help(format!(
                "begin the sheet with a header row, or name its column: {}",
                naming(key, "HEADING")
            ))
        })
    }

    pub(super) fn layout(self, source: &Source, header: &Row) -> Result<Layout<'a>, FileError> {
        let mut layout = vec![None; header.len()];
        for column in self.known {
            if let Some(place) = self.place_of(column, source, header)?
                && let Some(other) = layout[place].replace(column)
            {
                let (span, heading) = &header[place];
                let keys = [other.key(), column.key()].join(" and ");
                return Err(
                    source.error(span.clone(), format!("\"{heading}\" is named for both {keys}"))
                );
            }
        }
        let is_unclear = |text: &str| name::same(text, "quality") && !self.is_named(text);
        if let Some((span, text)) = header.iter().find(|cell| is_unclear(&cell.1)) {
            let error =
                source.error(span.clone(), format!("\"{text}\" could be the gear or the training"));
            return Err(error.with_help(format!("say which, as in {}", naming("training", text))));
        }
        for (cell, column) in header.iter().zip(&layout) {
            column.iter().for_each(|column| self.note_unit(source, cell, column));
        }
        Ok(Layout(layout))
    }

    /// Notes a unit in a heading, such as "Number (men)", unless it is the column's own.
    fn note_unit(self, source: &Source, (span, text): &(Range<usize>, String), column: &Column) {
        let unit = text.split_once(BRACKETS).map_or("", |(_, unit)| unit);
        let unit = unit.trim_matches(|c: char| !c.is_alphanumeric());
        let own = match column.cell {
            Cell::Count => "elements",
            Cell::Percent => "percent",
            _ => return,
        };
        if !unit.is_empty() && !name::same(unit, own) && !self.is_named(text) {
            let cause = format!("the column \"{text}\" is read as {own}, and not as {unit}");
            source.error(span.clone(), cause).note();
        }
    }

    /// The one cell of the `header` that fits `column` best, if any does.
    fn place_of(
        self,
        column: &Column,
        source: &Source,
        header: &Row,
    ) -> Result<Option<usize>, FileError> {
        let key = column.key();
        let fits = Vec::from_iter(header.iter().map(|cell| self.fit(column, &cell.1)));
        let best = fits.iter().copied().max().flatten();
        let mut places = (0..header.len()).filter(|&place| best.is_some() && fits[place] == best);
        let is_slip = |text: &str| {
            let lower = text.to_lowercase();
            key.len() > 3
                && lower.len() <= key.len() + 4
                && strsim::damerau_levenshtein(&lower, key) == 1
                && !NO_SLIPS.contains(&&*lower)
                && !self.is_named(text)
        };
        match (places.next(), places.next(), self.heading_named(column)) {
            (Some(place), None, _) => Ok(Some(place)),
            (Some(first), Some(second), _) => {
                let (span, heading) = &header[second];
                let cause = format!(
                    "two columns give \"{key}\": \"{}\" and \"{heading}\"",
                    header[first].1
                );
                let help = match name::same(&header[first].1, heading) {
                    true => {
                        "give one of them another heading, or move its rows under the first".into()
                    }
                    false => format!("say which it is, as in {}", naming(key, heading)),
                };
                Err(source.error(span.clone(), cause).with_help(help))
            }
            (None, _, Some(heading)) => {
                let error =
                    source.error(rows::span(header), format!("no column is headed \"{heading}\""));
                Err(error.with_help(name::suggest(heading, header.iter().map(|cell| &*cell.1))))
            }
            (None, _, None) => {
                header.iter().find(|cell| is_slip(&cell.1)).map_or(Ok(None), |(span, text)| {
                    let error = source.error(span.clone(), format!("unknown column \"{text}\""));
                    Err(error.with_help(format!("did you mean \"{key}\"?")))
                })
            }
        }
    }
}

impl Layout<'_> {
    /// Where the column with this `key` is.
    pub(super) fn place(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|column| column.is_some_and(|column| column.key() == key))
    }
}
