//! Telling of all that is in a sheet and is not read, or is missing from it and assumed.

use super::Sheet;
use super::layout::naming;
use super::rows::{self, Row, text_at};
use crate::file::FileError;
use crate::name;

/// Headings of what an entry has from its type.
const DERIVED: [&str; 8] =
    ["ts", "troop strength", "wt", "cost", "raise", "maintain", "class", "classes"];
/// Further headings of whole numbers that are surely no counts.
const NO_COUNTS: [&str; 3] = ["id", "year", "page"];
/// In characters.
const LONGEST_EXAMPLE: usize = 40;

fn is_among(headings: &[&str], heading: &str) -> bool {
    headings.iter().any(|known| name::same(known, heading))
}

fn is_figure(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || ",.'’ \u{a0}".contains(c))
}

/// The cells at this `place` that are not empty.
fn filled<'r>(entries: &'r [&Row], place: usize) -> impl Iterator<Item = &'r str> {
    entries.iter().map(move |row| text_at(row, Some(place))).filter(|text| !text.is_empty())
}

impl Sheet<'_> {
    /// Notes the rows before the one with the number `header`.
    pub(super) fn note_title(&self, header: usize) {
        let above = rows::rows(self.source.text(), self.delimiter).take(header);
        let above =
            Vec::from_iter(above.filter(|row| !row[0].1.to_lowercase().starts_with("sep=")));
        let cause = match above.len() {
            0 => return,
            1 => "the row above the header is ignored".into(),
            count => format!("the {count} rows above the header are ignored"),
        };
        self.source.error(rows::span(&above[0]), cause).note();
    }

    /// Notes each column that is not read. One of whole numbers is refused if there are no counts.
    pub(super) fn check_columns(&self, entries: &[&Row]) -> Result<(), FileError> {
        let counts = self.layout.place("count");
        for (place, (span, heading)) in self.header.iter().enumerate() {
            let first = filled(entries, place).next().filter(|_| self.layout.0[place].is_none());
            let Some(first) = first else { continue };
            let could_count = filled(entries, place).all(is_figure)
                && !is_among(&DERIVED, heading)
                && !is_among(&NO_COUNTS, heading);
            if could_count && counts.is_none() {
                let cause = format!("the column \"{heading}\" may or may not be the counts");
                let help = format!(
                    "name it, with {}; or add a column \"count\"",
                    naming("count", heading)
                );
                return Err(self.source.error(span.clone(), cause).with_help(help));
            }
            let column = match heading.is_empty() {
                true => format!("column {}, which has no heading,", place + 1),
                false => format!("the column \"{heading}\""),
            };
            let example = String::from_iter(first.chars().take(LONGEST_EXAMPLE));
            let mut cause = format!("{column} is ignored, with its \"{example}\"");
            let rival = counts.map(|counts| &self.header[counts].1);
            let rival = rival.filter(|rival| could_count && !name::same(rival, "count"));
            cause.extend(rival.map(|rival| format!(", and the counts are those of \"{rival}\"")));
            let help = if is_among(&DERIVED, heading) {
                "this follows from the type; for other numbers, add an [[element_type]] that is `like` it".into()
            } else if heading.is_empty() {
                "give it a heading".into()
            } else {
                let key = if rival.is_some() { "count" } else { "KEY" };
                format!("to have it read, name it: {}", naming(key, heading))
            };
            self.source.error(span.clone(), cause).with_help(help).note();
        }
        Ok(())
    }

    /// Notes counts that are missing, and those that may be something else.
    pub(super) fn note_counts(&self, entries: &[&Row]) {
        let types = self.layout.place("type");
        let entries =
            Vec::from_iter(entries.iter().copied().filter(|row| !text_at(row, types).is_empty()));
        let Some(place) = self.layout.place("count") else {
            let error = self.source.error(
                rows::span(self.header),
                "no column gives counts, so each row is one element",
            );
            return error
                .with_help(format!("if one does, name it: {}", naming("count", "HEADING")))
                .note();
        };
        let count = |row| text_at(row, Some(place));
        let mut empty = entries.iter().filter(|row| count(row).is_empty());
        if let Some(row) = empty.next() {
            let others = match empty.count() {
                0 => String::new(),
                more => format!(", as are {more} more"),
            };
            let cause = format!("this row has no count, and is taken for one element{others}");
            self.source.error(rows::span(row), cause).note();
        }
        let (span, heading) = &self.header[place];
        let first = entries.first().and_then(|row| count(row).parse::<u32>().ok()).unwrap_or(1);
        let are_row_numbers = entries.len() > if first == 1 { 1 } else { 2 }
            && entries
                .iter()
                .zip(u64::from(first)..)
                .all(|(row, nth)| count(row).parse() == Ok(nth));
        if are_row_numbers && !name::same(heading, "count") {
            let cause = format!(
                "the column \"{heading}\" gives the counts, though it looks like row numbers"
            );
            let help = format!("if another gives them, name it: {}", naming("count", "HEADING"));
            self.source.error(span.clone(), cause).with_help(help).note();
        }
        self.note_spills(&entries, place);
    }

    /// Notes each count at `place` that may have lost its thousands to the next column.
    fn note_spills(&self, entries: &[&Row], place: usize) {
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_of_numbers = entries.iter().all(|row| is_digits(text_at(row, Some(place + 1))));
        for row in entries.iter().filter(|_| self.delimiter == b',') {
            let Some([(before, count), (after, rest)]) = row.get(place..place + 2) else {
                continue;
            };
            let could_be_one =
                is_digits(count) && count.len() <= 3 && is_digits(rest) && rest.len() == 3;
            if could_be_one
                && before.end + 1 == after.start
                && (!is_of_numbers || rest.starts_with('0'))
            {
                let error = self
                    .source
                    .error(before.start..after.end, format!("the count is read as {count}"));
                error.with_help(format!("if it is {count},{rest}, put quotes round it")).note();
            }
        }
    }
}
