//! Which of a workbook's sheets is read.

use calamine::{Sheet, SheetType, SheetVisible};
use sandtable_rules::name;

use super::cells::Result;

pub(super) struct Choice<'a> {
    pub(super) wanted: Option<&'a str>,
    /// What to tell of the others.
    pub(super) note: Option<String>,
}

impl Choice<'_> {
    /// The name of the sheet that is wanted, or else of the first that is shown.
    pub(super) fn among(&mut self, sheets: &[Sheet]) -> Result<String> {
        let sheets =
            Vec::from_iter(sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet));
        let names = sheets.iter().map(|sheet| &*sheet.name);
        if let Some(wanted) = self.wanted {
            return Ok(name::find("sheet", wanted, names.map(|name| (name, name)))?.into());
        }
        let first = sheets.iter().find(|sheet| sheet.visible == SheetVisible::Visible);
        let first = &first.ok_or("it shows no sheet")?.name;
        let others = Vec::from_iter(names.filter(|name| name != first));
        self.note = others.first().map(|other| {
            format!(
                "the sheet \"{first}\" is read, and these are ignored: {} (to read another, end the file's name with #{other})",
                others.join(", ")
            )
        });
        Ok(first.clone())
    }
}
