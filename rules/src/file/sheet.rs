//! A CSV file as spreadsheets save it, read as a list of tables.
//!
//! Cells become the values that TOML would hold, and keep their places in the CSV text. So one
//! reader takes an entry from either kind of file, and its errors point at the right cell.

use std::cmp::Reverse;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::{Document, FileError, Source};
use crate::name;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Text,
    /// A whole number, whose thousands may be set apart.
    Count,
    /// A number with a point or a comma, and perhaps a percent sign.
    Number,
    /// The same, but a spreadsheet may have saved 25% as 0.25.
    Percent,
    Flag,
}

/// A column that is read. Any other is left alone.
pub(crate) struct Column {
    /// Its key, and then its other headings.
    pub(crate) headings: &'static [&'static str],
    pub(crate) cell: Cell,
}

/// Headings that are one letter from a key, and yet no slip for it.
const NO_SLIPS: [&str; 7] = ["cost", "last", "list", "post", "host", "year", "mount"];
/// Headings of whole numbers that are surely no counts.
const NO_COUNTS: [&str; 9] =
    ["id", "ts", "troop strength", "wt", "cost", "raise", "maintain", "year", "page"];

/// What may stand beside "total" in place of a type.
const FILLERS: [&str; 9] =
    ["grand", "sub", "ts", "cost", "strength", "army", "force", "troops", "elements"];

/// Enough for the most entries, with many columns of notes.
const MAX_CELLS: usize = 500_000;
/// In bytes. The reader keeps many bytes for each cell of a row, even an empty one.
const MAX_LINE: usize = 500_000;
/// The header is among so many of the first rows that are not empty.
const HEADER_ROWS: usize = 100;

type Row = Vec<(Range<usize>, String)>;

impl<'a> Document<'a> {
    /// Parses a sheet whose header is the first row that names the first of `columns`. The root
    /// is a list with a table for each row below it, but for empty rows and totals.
    pub(crate) fn parse_sheet(
        source: &'a Source,
        columns: &[Column],
        most: usize,
    ) -> Result<Self, FileError> {
        source.check_text()?;
        if source.text().split(['\n', '\r']).any(|line| line.len() > MAX_LINE) {
            return Err(source.refusal("the sheet has a line of more than 500 kB"));
        }
        let (delimiter, header) = find_header(source, columns)?;
        let rows = read_rows(source, delimiter, header)?;
        let layout = layout(source, &rows[0], columns)?;
        let body = entries(&rows[1..], &layout, &columns[0]);
        if body.len() > most {
            return Err(source.refusal(&format!("the sheet has more than {most} entries")));
        }
        check_unread(source, &rows[0], &body, &layout, columns)?;
        let mut list = DeArray::new();
        for row in body {
            if let Some((span, _)) = row.iter().skip(layout.len()).find(|cell| !cell.1.is_empty()) {
                let error = source.error(span.clone(), "this row has more cells than the header");
                let delimiter = char::from(delimiter);
                return Err(error.with_help(format!("put quotes round a cell with {delimiter:?}")));
            }
            let mut table = DeTable::new();
            for ((span, text), column) in row.iter().zip(&layout) {
                let Some(column) = column.filter(|_| !text.is_empty()) else { continue };
                let value = value(text, column.cell, delimiter)
                    .map_err(|cause| source.error(span.clone(), cause))?;
                let key = Spanned::new(span.clone(), column.headings[0].into());
                table.insert(key, Spanned::new(span.clone(), value));
            }
            if !table.is_empty() {
                let span = row[0].0.start..row[row.len() - 1].0.end;
                list.push(Spanned::new(span, DeValue::Table(table)));
            }
        }
        Ok(Document { source, is_sheet: true, root: Spanned::new(0..0, DeValue::Array(list)) })
    }
}

impl Column {
    fn is_headed(&self, text: &str) -> bool {
        // A heading may give its unit: "Lost (%)", "% lost".
        let text = text
            .split(['(', '[', '（', '［'])
            .next()
            .unwrap_or(text)
            .trim_matches(['%', ' ', '.', ':']);
        self.headings.iter().any(|heading| name::same(heading, text))
    }
}

/// The delimiter and the number of the row that names the first of `columns`, and most of the rest.
fn find_header(source: &Source, columns: &[Column]) -> Result<(u8, usize), FileError> {
    let names = |row: &Row, column: &Column| row.iter().any(|cell| column.is_headed(&cell.1));
    let headers = [b'\t', b';', b','].into_iter().flat_map(|delimiter| {
        let rows = rows(source.text(), delimiter).take(HEADER_ROWS).enumerate();
        rows.filter(|(_, row)| names(row, &columns[0])).map(move |(nth, row)| {
            let named = columns.iter().filter(|column| names(&row, column)).count();
            ((named, Reverse(nth), row.len()), (delimiter, nth))
        })
    });
    headers.max().map(|(_, header)| header).ok_or_else(|| {
        let cause = format!("no row has a column headed \"{}\"", columns[0].headings[0]);
        let first_line = source.text().lines().next().map_or(0, str::len);
        source.error(0..first_line, cause).with_help("save the sheet as CSV, with a header row")
    })
}

/// The rows from the `header` on.
fn read_rows(source: &Source, delimiter: u8, header: usize) -> Result<Vec<Row>, FileError> {
    let mut all = Vec::new();
    let mut cells = 0;
    for row in rows(source.text(), delimiter).skip(header) {
        cells += row.len() + 4;
        if cells > MAX_CELLS {
            return Err(source.refusal("the sheet has more cells than the limits allow"));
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
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    const MAX_COLUMNS: usize = 1_000;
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

/// The column that each cell of the `header` stands for.
fn layout<'c>(
    source: &Source,
    header: &Row,
    columns: &'c [Column],
) -> Result<Vec<Option<&'c Column>>, FileError> {
    let mut layout = vec![None; header.len()];
    for column in columns {
        let key = column.headings[0];
        let cells = || header.iter().enumerate();
        let mut found: Vec<_> = cells().filter(|(_, cell)| column.is_headed(&cell.1)).collect();
        // Beside a column headed by the key itself, its other headings mean something else.
        if found.iter().any(|(_, cell)| name::same(&cell.1, key)) {
            found.retain(|(_, cell)| name::same(&cell.1, key));
        }
        let is_slip = |text: &str| {
            let text = text.to_lowercase();
            key.len() > 3
                && text.len() <= key.len() + 4
                && strsim::damerau_levenshtein(&text, key) == 1
                && !NO_SLIPS.contains(&&*text)
        };
        match (&found[..], header.iter().find(|cell| is_slip(&cell.1))) {
            ([(index, _)], _) => layout[*index] = Some(column),
            ([_, (_, (span, _)), ..], _) => {
                return Err(source.error(span.clone(), format!("two columns give \"{key}\"")));
            }
            ([], Some((span, text))) => {
                let error = source.error(span.clone(), format!("unknown column \"{text}\""));
                return Err(error.with_help(format!("did you mean \"{key}\"?")));
            }
            ([], None) => {}
        }
    }
    if let Some((span, text)) = header.iter().find(|cell| name::same(&cell.1, "quality")) {
        let error =
            source.error(span.clone(), format!("\"{text}\" could be the gear or the training"));
        return Err(error.with_help("head it \"gear\" or \"training\""));
    }
    Ok(layout)
}

/// The `rows` that are entries: not empty, and not a total, which says so, or is last and adds up.
fn entries<'r>(rows: &'r [Row], layout: &[Option<&Column>], main: &Column) -> Vec<&'r Row> {
    let place =
        layout.iter().position(|column| column.is_some_and(|c| c.headings == main.headings));
    let subject = |row: &'r Row| place.and_then(|place| row.get(place)).map_or("", |cell| &cell.1);
    let filled = |row: &'r Row| row.iter().map(|cell| &*cell.1).filter(|text| !text.is_empty());
    let says_total = |text: &str| {
        let mut words = text.split(|c: char| !c.is_alphabetic());
        words.any(|word| {
            ["total", "totals", "subtotal", "sum"].iter().any(|total| name::same(total, word))
        })
    };
    let is_filler =
        |word: &str| FILLERS.iter().any(|filler| name::same(filler, word.trim_end_matches(':')));
    let is_total = |row: &'r Row| match subject(row) {
        "" => filled(row).any(says_total),
        // "Total War Golem" may be a type.
        subject => {
            says_total(subject)
                && subject.split_whitespace().all(|word| says_total(word) || is_filler(word))
        }
    };
    let mut entries =
        Vec::from_iter(rows.iter().filter(|row| filled(row).next().is_some() && !is_total(row)));
    let counts = layout.iter().position(|column| column.is_some_and(|c| c.cell == Cell::Count));
    let count = |row: &Row| row.get(counts?)?.1.parse::<u32>().ok().map(u64::from);
    let above = entries.iter().rev().skip(1).map(|row| count(row)).sum::<Option<u64>>();
    entries.pop_if(|row| subject(row).is_empty() && above.is_some() && count(row) == above);
    entries
}

/// Refuses a sheet that has no column of counts, and one of whole numbers that could be meant as it.
fn check_unread(
    source: &Source,
    header: &Row,
    body: &[&Row],
    layout: &[Option<&Column>],
    columns: &[Column],
) -> Result<(), FileError> {
    let Some(count) = columns.iter().find(|column| column.cell == Cell::Count) else {
        return Ok(());
    };
    let has_count = layout.iter().flatten().any(|column| column.cell == Cell::Count);
    let could_count = |&(place, (_, heading)): &(usize, &(Range<usize>, String))| {
        let cells = body.iter().filter_map(|row| row.get(place)).filter(|cell| !cell.1.is_empty());
        let is_figure =
            |text: &str| text.chars().all(|c| c.is_ascii_digit() || ",.'’ \u{a0}".contains(c));
        let is_other = NO_COUNTS.iter().any(|other| name::same(other, heading));
        !has_count
            && layout[place].is_none()
            && !is_other
            && cells.clone().next().is_some()
            && cells.clone().all(|cell| is_figure(&cell.1))
    };
    header.iter().enumerate().find(could_count).map_or(Ok(()), |(_, (span, heading))| {
        let key = count.headings[0];
        let cause = format!("the column \"{heading}\" may or may not be the counts");
        Err(source
            .error(span.clone(), cause)
            .with_help(format!("head it \"{key}\", or add a column \"{key}\"")))
    })
}

/// The value of a cell. A number stays text, in its plainest spelling, for
/// [`Value`](super::Value) to read.
fn value(text: &str, cell: Cell, delimiter: u8) -> Result<DeValue<'static>, String> {
    let number = |digits: String| Some(DeValue::String(digits.trim().to_owned().into()));
    let value = match cell {
        Cell::Text => None,
        Cell::Count => number(ungrouped(text, delimiter)?.replace(',', ".")),
        Cell::Percent if text.replace(',', ".").parse().is_ok_and(|n: f64| 0.0 < n && n < 1.0) => {
            return Err(format!("\"{text}\" could be a percentage or a share; write it with %"));
        }
        Cell::Number | Cell::Percent => number(
            text.trim_start_matches(['T', 'L', 't', 'l']).trim_end_matches('%').replace(',', "."),
        ),
        Cell::Flag => match &*text.to_lowercase() {
            "true" | "yes" | "y" | "x" | "1" | "wahr" | "vrai" | "verdadero" => {
                Some(DeValue::Boolean(true))
            }
            "false" | "no" | "n" | "-" | "0" | "falsch" | "faux" | "falso" => {
                Some(DeValue::Boolean(false))
            }
            _ => None,
        },
    };
    // An apostrophe in front keeps a spreadsheet from taking text for a formula.
    let bare = |part| match str::strip_prefix(part, '\'') {
        Some(rest) if rest.trim_start().starts_with(['=', '+', '-', '@']) => rest,
        _ => part,
    };
    let text = || String::from_iter(text.split_inclusive(';').map(bare));
    Ok(value.unwrap_or_else(|| DeValue::String(text().into())))
}

/// A count without the marks between its thousands. A lone mark could be a decimal one; sheets
/// with decimal commas are saved with semicolons, so the delimiter decides.
fn ungrouped(text: &str, delimiter: u8) -> Result<String, String> {
    let groups = text.split(|c: char| c.is_whitespace() || c == '\'' || c == '’');
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    if groups.clone().skip(1).any(|group| digits(group) != 3) {
        return Err(format!("\"{text}\" is not one number"));
    }
    let text = String::from_iter(groups);
    let Some(mark) = text.chars().find(|c| matches!(c, ',' | '.')) else { return Ok(text) };
    let whole = text.split(if mark == ',' { '.' } else { ',' }).next().unwrap_or_default();
    let lengths = Vec::from_iter(whole.split(mark).map(str::len));
    let is_grouped = matches!(&lengths[..], [1..=3, rest @ ..] if rest.iter().all(|&n| n == 3));
    let is_lone = text.matches([',', '.']).count() == 1;
    if !is_grouped || text.starts_with('0') {
        Ok(text)
    } else if !is_lone || matches!((delimiter, mark), (b',', ',') | (b';', '.')) {
        Ok(text.replace(mark, ""))
    } else {
        Err(format!("\"{text}\" could be thousands or a fraction; write only its digits"))
    }
}
