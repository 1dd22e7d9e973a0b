//! Telling totals from entries, and holding the entries to them.

use std::collections::BTreeMap;

use super::Sheet;
use super::cell::ungrouped;
use super::rows::{self, Row, text_at};
use crate::file::FileError;
use crate::name;

const TOTALS: [&str; 4] = ["total", "totals", "subtotal", "sum"];
/// What may stand beside "total" in place of a type.
const FILLERS: [&str; 5] = ["grand", "sub", "army", "force", "elements"];
/// The same, in a total of something else than elements.
const MEASURES: [&str; 4] = ["ts", "cost", "strength", "troops"];

/// The counts of some entries. A spreadsheet adds up an empty cell as 0, and a person as 1.
type Sum = [u64; 2];

fn has_word(text: &str, words: &[&str]) -> bool {
    let mut own = text.split(|c: char| !c.is_alphabetic());
    own.any(|own| words.iter().any(|word| name::same(word, own)))
}

impl Sheet<'_> {
    /// The `rows` that are entries, and not totals. A total says so, or is last and adds up.
    pub(super) fn entries<'r>(&self, rows: &'r [Row]) -> Result<Vec<&'r Row>, FileError> {
        self.check_totals(rows)?;
        let mut entries = Vec::from_iter(rows.iter().filter(|row| !self.is_total(row)));
        let above = entries.iter().rev().skip(1).map(|row| self.count(row)).sum::<Option<u64>>();
        let total = entries.pop_if(|row| {
            self.subject(row).is_empty() && above.is_some() && self.count(row) == above
        });
        if let Some(row) = total {
            let cause = "the last row has no type, and is taken for a total";
            self.source
                .error(rows::span(row), cause)
                .with_help("if it is none, give it its type")
                .note();
        }
        Ok(entries)
    }

    fn subject<'r>(&self, row: &'r Row) -> &'r str {
        text_at(row, self.layout.place("type"))
    }

    fn count(&self, row: &Row) -> Option<u64> {
        let digits = ungrouped(text_at(row, self.layout.place("count")), self.delimiter).ok()?;
        let count = digits.replace(',', ".").parse::<f64>().ok()?;
        (count.fract() == 0.0 && (0.0..1e12).contains(&count)).then_some(count as u64)
    }

    pub(super) fn is_total(&self, row: &Row) -> bool {
        let is_filler = |word: &str| {
            FILLERS.iter().chain(&MEASURES).any(|it| name::same(it, word.trim_end_matches(':')))
        };
        match self.subject(row) {
            "" => row.iter().any(|cell| has_word(&cell.1, &TOTALS)),
            // "Total War Golem" may be a type.
            subject => {
                has_word(subject, &TOTALS)
                    && subject
                        .split_whitespace()
                        .all(|word| has_word(word, &TOTALS) || is_filler(word))
            }
        }
    }

    /// Refuses a total of elements that is not that of the rows since an earlier total or the start,
    /// of those up to the next one or the end, or of a force.
    fn check_totals(&self, rows: &[Row]) -> Result<(), FileError> {
        let counts = self.layout.place("count");
        let mut sum = Sum::default();
        let mut by_force = BTreeMap::<String, Sum>::new();
        let mut force = String::new();
        let mut totals = Vec::new();
        for row in rows {
            let is_empty = text_at(row, counts).is_empty();
            match (self.is_total(row), self.count(row)) {
                (true, _) => totals.push((row, sum)),
                (false, _) if self.subject(row).is_empty() => {}
                // A count that is no number has an error of its own.
                (false, None) if !is_empty => return Ok(()),
                (false, count) => {
                    let owner = text_at(row, self.layout.place("force"));
                    force = if owner.is_empty() { force } else { name::plain(owner) };
                    for sum in [&mut sum, by_force.entry(force.clone()).or_default()] {
                        *sum = [sum[0] + count.unwrap_or(0), sum[1] + count.unwrap_or(1)];
                    }
                }
            }
        }
        let marks = [0, 1].map(|way| {
            let marks = totals.iter().map(|(_, sum)| sum[way]);
            Vec::from_iter([0].into_iter().chain(marks).chain([sum[way]]))
        });
        let mut wholes = Vec::from_iter(by_force.into_values().chain([sum]).flatten());
        wholes.sort_unstable();
        for (nth, &(row, before)) in totals.iter().enumerate() {
            let is_of_elements = !row.iter().any(|cell| has_word(&cell.1, &MEASURES));
            let Some((stated, place)) = self.count(row).zip(counts).filter(|_| is_of_elements)
            else {
                self.source
                    .error(rows::span(row), "this row is taken for a total, and ignored")
                    .note();
                continue;
            };
            let is_run = |way: usize| {
                let ends = [before[way].checked_sub(stated), Some(before[way] + stated)];
                ends.into_iter().flatten().any(|end| marks[way].binary_search(&end).is_ok())
            };
            if !is_run(0) && !is_run(1) && wholes.binary_search(&stated).is_err() {
                let since = before[1] - marks[1][nth];
                let found = if since > 0 { since } else { sum[1] };
                let cause = format!(
                    "the total does not add up: it is {stated}, and the counts come to {found}"
                );
                let help = "put quotes round a count such as \"1,200\", or correct the total";
                return Err(self.source.error(row[place].0.clone(), cause).with_help(help));
            }
        }
        Ok(())
    }
}
