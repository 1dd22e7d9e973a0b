//! One sheet of a workbook, as the text that a roster is read from.

mod cells;
mod choice;
mod ods;
mod xlsx;

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use sandtable_rules::file::Source;
use zip::ZipArchive;

use self::cells::{Cells, Result};
use self::choice::Choice;

/// Of all the parts of a workbook.
const MAX_UNPACKED: u64 = 32 << 20;

/// A workbook as a user names it: `army.xlsx`, or `army.xlsx#Spring` for one of its sheets.
pub(crate) struct Workbook {
    pub(crate) path: PathBuf,
    sheet: Option<String>,
    format: fn(&[u8], &mut Choice) -> Result<Cells>,
}

impl Workbook {
    /// The one that `spelling` names, if it names one.
    pub(crate) fn named(spelling: &Path) -> Option<Workbook> {
        let with = |path: &Path, sheet: Option<&str>| {
            let format = match &*path.extension()?.to_str()?.to_ascii_lowercase() {
                "xlsx" | "xlsm" => xlsx::read,
                "ods" => ods::read,
                _ => return None,
            };
            Some(Workbook { path: path.into(), sheet: sheet.map(String::from), format })
        };
        with(spelling, None).or_else(|| {
            let text = spelling.to_str().filter(|_| !spelling.exists())?;
            text.match_indices('#')
                .find_map(|(at, _)| with(Path::new(&text[..at]), Some(&text[at + 1..])))
        })
    }

    /// Whether `bytes` begin as a workbook does, encrypted or not.
    pub(crate) fn is_packed(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0\xcf")
    }

    /// Its sheet, from the `bytes` of its file.
    pub(crate) fn read(&self, bytes: &[u8]) -> std::result::Result<Source, String> {
        let mut choice = Choice { wanted: self.sheet.as_deref(), note: None };
        let cells = check_size(bytes).and_then(|()| (self.format)(bytes, &mut choice));
        let path = self.path.display();
        let (text, notes) = cells
            .and_then(|cells| Ok((cells.text()?, cells.notes)))
            .map_err(|cause| format!("cannot read {path}: {cause}"))?;
        let name = self.sheet.as_ref().map_or(path.to_string(), |sheet| format!("{path}#{sheet}"));
        let source = Source::of_workbook(&name, &text);
        choice.note.iter().chain(&notes).for_each(|note| source.note(note));
        Ok(source)
    }
}

/// Unpacks each part once and drops it, since a small file can hold a huge one, whatever it says.
fn check_size(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| format!("the workbook is damaged or encrypted: {error}"))?;
    let mut room = MAX_UNPACKED;
    for nth in 0..archive.len() {
        let length = io::copy(&mut archive.by_index(nth)?.take(room + 1), &mut io::sink())?;
        room = room
            .checked_sub(length)
            .ok_or(format!("a workbook may unpack to at most {} MB", MAX_UNPACKED >> 20))?;
    }
    Ok(())
}
