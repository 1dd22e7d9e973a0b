//! A roster on its own.

use sandtable_rules::battle::{Battle, Force, Rules};
use sandtable_rules::{Game, name};
use serde_json::json;

use super::{Checker, battle};
use crate::failure::{Failure, Result};
use crate::{files, notes};

impl Checker<'_> {
    /// Each of `columns` is `KEY=HEADING`.
    pub(super) fn roster(self, tl: Option<u32>, columns: &[String]) -> Result<()> {
        let columns = named_columns(columns)?;
        let source = files::text_or_sheet(self.path).map_err(Failure::input)?;
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let rules = Rules::built_in();
        let forces = notes::after(&source, Force::of_roster(&name, tl, &columns, &source, &rules))?;
        let mut fields = json!({});
        let mut text = String::new();
        for force in &forces {
            let (totals, table) = battle::roster(force, &rules);
            (fields[&*force.name], text) = (totals, format!("{text}\n{}\n{table}", force.name));
        }
        let summary = Vec::from_iter(
            forces.iter().map(|force| format!("{} has TS {}", force.name, force.troop_strength())),
        );
        self.valid_with("roster", Some(Battle::NAME), &summary.join("; "), Some((fields, text)))
    }
}

fn named_columns(arguments: &[String]) -> Result<Vec<(&'static str, &str)>> {
    let mut columns = Vec::new();
    for argument in arguments {
        let (key, heading) = argument.split_once('=').ok_or_else(|| {
            Failure::advising(
                format!("--column {argument} has no \"=\""),
                "write --column count=Elements",
            )
        })?;
        let key = name::find("key", key, Force::roster_keys().map(|key| (key, key)))?;
        if columns.iter().any(|&(earlier, _)| earlier == key) {
            return Err(Failure::input(format!("--column is given twice for {key}")));
        }
        columns.push((key, heading));
    }
    Ok(columns)
}
