//! What a scenario tells its players in words. None of it bears on the rules.

use std::sync::Arc;

use super::Place;
use crate::file::{FileError, Table, Value};
use crate::{BySide, Side};

/// The most characters in the name of a side or an objective.
const MAX_NAME: usize = 200;
/// The most characters in a briefing.
const MAX_BRIEFING: usize = 10_000;

/// The briefings of a scenario, and the names of its sides and objectives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Briefing {
    /// What both sides are told.
    pub(super) general: Option<String>,
    /// What each side alone is told.
    pub(super) private: BySide<Option<String>>,
    pub(super) side_names: BySide<Option<String>>,
    /// By the objective's position, up to the last that has a name.
    objective_names: Vec<Option<String>>,
}

impl Briefing {
    /// Reads them from a scenario or a view, whose other keys have been checked.
    pub(super) fn read(file: &Table) -> Result<Briefing, FileError> {
        let general = text(file, "briefing", MAX_BRIEFING)?;
        let mut briefing = Briefing { general, ..Briefing::default() };
        for side in Side::BOTH {
            if let Some(table) = file.get(side.name()).map(Value::any_table).transpose()? {
                briefing.side_names[side] = text(&table, "name", MAX_NAME)?;
                briefing.private[side] = text(&table, "briefing", MAX_BRIEFING)?;
            }
        }
        for entry in file.list("objectives", usize::MAX)? {
            briefing.objective_names.push(text(&entry.any_table()?, "name", MAX_NAME)?);
        }
        while briefing.objective_names.pop_if(|name| name.is_none()).is_some() {}
        Ok(briefing)
    }

    /// The part that `side` may read, if there is any.
    pub(super) fn told_to(&self, side: Side) -> Option<Arc<Briefing>> {
        let mut told = self.clone();
        told.private[side.enemy()] = None;
        (told != Briefing::default()).then(|| Arc::new(told))
    }

    /// The name of the objective with this position in the scenario's list.
    pub(super) fn objective_name(&self, nth: usize) -> Option<&str> {
        self.objective_names.get(nth)?.as_deref()
    }

    /// What to call that objective, which is `at` this place.
    pub(super) fn site(&self, nth: usize, at: Place) -> String {
        self.objective_name(nth).map_or_else(|| at.to_string(), |name| format!("{at} ({name})"))
    }
}

/// The text at `key`, unless it is missing or blank.
fn text(table: &Table, key: &str, most: usize) -> Result<Option<String>, FileError> {
    let Some(value) = table.get(key) else { return Ok(None) };
    let lines = value.text()?.trim().lines().map(str::trim_end);
    let text = Vec::from_iter(lines).join("\n");
    match text.chars().count() {
        0 => Ok(None),
        length if length > most => {
            Err(value.error(format!("this {key} has {length} characters; the limit is {most}")))
        }
        _ => Ok(Some(text)),
    }
}

/// `text` with the codes that a terminal would obey spelled out. Lines and tabs stay.
pub(super) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}
