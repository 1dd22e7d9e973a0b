//! Excel's workbooks.

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, Xlsx};

use super::cells::{Cells, Result};
use super::choice::Choice;

/// Reads cell by cell, since a whole range takes room for every cell between two that lie far apart.
pub(super) fn read(bytes: &[u8], choice: &mut Choice) -> Result<Cells> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let sheet = choice.among(workbook.sheets_metadata())?;
    let mut cells = Cells::default();
    let mut valued = BTreeSet::new();
    let mut reader = workbook.worksheet_cells_reader(&sheet)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let is_percent = format.is_some_and(|format| scales_by_100(&format.format_code));
        valued.extend((*cell.get_value() != DataRef::Empty).then(|| cell.get_position()));
        cells.set(cell.get_position(), &Data::from(cell.get_value().clone()), is_percent)?;
    }
    drop(reader);
    let mut reader = workbook.worksheet_cells_reader(&sheet)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        if cell.formula.is_some() && !valued.contains(&cell.pos) {
            cells.set_unworked(cell.pos)?;
        }
    }
    drop(reader);
    let merges = workbook.merge_cells_by_sheet_name(&sheet)?;
    cells.merge(merges.into_iter().map(|it| (it.start.0..=it.end.0, it.start.1)))?;
    Ok(cells)
}

/// Whether a number's `format` has a percent sign that is neither in quotes nor escaped.
fn scales_by_100(format: &str) -> bool {
    format.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}
