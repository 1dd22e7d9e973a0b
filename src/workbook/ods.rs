//! OpenDocument's workbooks.

use std::collections::BTreeSet;
use std::io::{BufReader, Cursor};
use std::ops::RangeInclusive;

use calamine::{Ods, Reader};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cells::{self, Cells, Place, Result};
use super::choice::Choice;

/// What calamine does not tell of a sheet, or tells only once it has made room for all of it.
#[derive(Default)]
struct Survey {
    /// The rows and the columns up to the last that is filled.
    size: [u64; 2],
    percentages: BTreeSet<Place>,
    /// Formulas with no value.
    unworked: Vec<Place>,
    /// The rows and the column of each cell that is merged down.
    merges: Vec<(RangeInclusive<u32>, u32)>,
}

pub(super) fn read(bytes: &[u8], choice: &mut Choice) -> Result<Cells> {
    let surveys = survey(bytes)?;
    let mut workbook = Ods::new(Cursor::new(bytes))?;
    let sheet = choice.among(workbook.sheets_metadata())?;
    let mut surveys = workbook.sheet_names().into_iter().zip(surveys);
    let (_, survey) = surveys.find(|(name, _)| *name == sheet).ok_or("it is damaged")?;
    let range = workbook.worksheet_range(&sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut cells = Cells::default();
    for (row, column, value) in range.used_cells() {
        let place = (top + row as u32, left + column as u32);
        cells.set(place, value, survey.percentages.contains(&place))?;
    }
    survey.unworked.into_iter().try_for_each(|place| cells.set_unworked(place))?;
    cells.merge(survey.merges)?;
    Ok(cells)
}

/// One for each sheet. Together they may have as many cells as one, since calamine reads them all.
fn survey(bytes: &[u8]) -> Result<Vec<Survey>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    xml.config_mut().expand_empty_elements = true;
    let (mut surveys, mut buffer) = (Vec::<Survey>::new(), Vec::new());
    let (mut rows, mut columns) = (0..0, 0..0);
    let mut earlier_cells = 0;
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer)? {
            Event::Start(element) => element,
            Event::Eof => return Ok(surveys),
            _ => continue,
        };
        let times = |key| {
            Ok::<u64, Box<dyn std::error::Error>>(
                attribute(&element, key)?.map_or(Ok(1), |it| it.parse::<u32>())?.into(),
            )
        };
        match (element.name().as_ref(), surveys.last_mut()) {
            ("table:table", last) => {
                earlier_cells += last.map_or(0, |last| last.size[0] * last.size[1]);
                rows = 0..0;
                surveys.push(Survey::default());
            }
            ("table:table-row", _) => {
                (rows, columns) = (rows.end..rows.end + times("table:number-rows-repeated")?, 0..0);
            }
            ("table:table-cell" | "table:covered-table-cell", Some(survey)) => {
                columns = columns.end..columns.end + times("table:number-columns-repeated")?;
                let kind = attribute(&element, "office:value-type")?;
                let has_value = kind.is_some() || attribute(&element, "office:value")?.is_some();
                if !has_value && attribute(&element, "table:formula")?.is_none() {
                    continue;
                }
                survey.size = [rows.end, survey.size[1].max(columns.end)];
                cells::check_size(survey.size)?;
                if earlier_cells + survey.size[0] * survey.size[1] > cells::MAX_CELLS {
                    return Err(
                        format!("its sheets may have {} cells in all", cells::MAX_CELLS).into()
                    );
                }
                let places = rows
                    .clone()
                    .flat_map(|row| columns.clone().map(move |it| (row as u32, it as u32)));
                match kind.as_deref() {
                    Some("percentage") => survey.percentages.extend(places),
                    _ if !has_value => survey.unworked.extend(places),
                    _ => {}
                }
                if let span @ 2.. = times("table:number-rows-spanned")? {
                    let first = rows.start as u32;
                    survey.merges.push((
                        first..=first.saturating_add(span as u32 - 1),
                        columns.start as u32,
                    ));
                }
            }
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, key: &str) -> Result<Option<String>> {
    Ok(element.try_get_attribute(key)?.map(|attribute| attribute.value.into_owned()))
}
