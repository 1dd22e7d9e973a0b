//! A sheet's cells, as a person sees them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use calamine::Data;

pub(super) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// In the smallest rectangle from the first cell that holds all that are filled.
pub(super) const MAX_CELLS: u64 = 2_000_000;
const MAX_TEXT: usize = 8 << 20;

/// A row and a column, from 0.
pub(super) type Place = (u32, u32);

#[derive(Default)]
pub(super) struct Cells {
    texts: BTreeMap<Place, String>,
    bytes: usize,
    /// The rows and the columns up to the last that is filled.
    size: [u64; 2],
    pub(super) notes: Vec<String>,
}

/// Refuses a sheet of so many rows and columns, if that is too many.
pub(super) fn check_size([rows, columns]: [u64; 2]) -> Result<()> {
    match rows.saturating_mul(columns) {
        ..=MAX_CELLS => Ok(()),
        _ => Err(format!(
            "it reaches to row {rows} and column {columns}, and may have {MAX_CELLS} cells"
        )
        .into()),
    }
}

impl Cells {
    /// Fills a cell. A number that `is_percent` is shown as a hundred times what it is.
    pub(super) fn set(&mut self, place: Place, value: &Data, is_percent: bool) -> Result<()> {
        let text = match *value {
            // A spreadsheet shows fifteen digits, which hides the rounding of its sums.
            Data::Float(number) => {
                let shown = format!("{:.14e}", if is_percent { 100.0 * number } else { number });
                format!("{}{}", shown.parse().unwrap_or(number), if is_percent { "%" } else { "" })
            }
            // It must not be taken for the number of its days.
            Data::DateTime(_) => "a date".into(),
            _ => value.to_string(),
        };
        self.put(place, text)
    }

    /// Fills a cell that holds a formula, but no value for it, with what no reader will take for one.
    pub(super) fn set_unworked(&mut self, place: Place) -> Result<()> {
        self.put(place, "a formula that was never worked out".into())
    }

    /// Gives what is in each cell that is merged down a column to each of its rows, but for a row
    /// with nothing of its own, which is only the lower part of the one above.
    pub(super) fn merge(
        &mut self,
        merges: impl IntoIterator<Item = (RangeInclusive<u32>, u32)>,
    ) -> Result<()> {
        let filled = BTreeSet::from_iter(self.texts.keys().map(|&(row, _)| row));
        for (rows, column) in merges.into_iter().filter(|(rows, _)| !rows.is_empty()) {
            let first = *rows.start();
            let Some(text) = self.texts.get(&(first, column)).cloned() else { continue };
            let below = Vec::from_iter(filled.range(rows).skip(1));
            if let Some(&last) = below.last().filter(|_| text.starts_with(char::is_numeric)) {
                let (first, last) = (first + 1, last + 1);
                self.notes.push(format!(
                    "\"{text}\" is merged over rows {first} to {last}, and is taken for each of them"
                ));
            }
            below.into_iter().try_for_each(|&row| self.put((row, column), text.clone()))?;
        }
        Ok(())
    }

    fn put(&mut self, place @ (row, column): Place, text: String) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        self.size = [self.size[0].max(u64::from(row) + 1), self.size[1].max(u64::from(column) + 1)];
        self.bytes += text.len() + 1;
        if self.bytes > MAX_TEXT {
            return Err(format!("a sheet may hold {} MB of text", MAX_TEXT >> 20).into());
        }
        // So that a row of the sheet is the line of that number.
        self.texts.insert(place, text.replace(['\n', '\r', '\t'], " "));
        check_size(self.size)
    }

    /// A line for each row, with tabs between its cells.
    pub(super) fn text(&self) -> Result<String> {
        let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        let [rows, columns] = self.size.map(|count| count as u32);
        for row in 0..rows {
            writer.write_record(
                (0..columns)
                    .map(|column| self.texts.get(&(row, column)).map_or("", String::as_str)),
            )?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}
