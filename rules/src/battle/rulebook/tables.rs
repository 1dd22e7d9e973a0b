//! Reading and writing the tables of bonuses, results and modifiers.

use std::fmt::{self, Write};

use super::{ResultRow, Rules};
use crate::Ratio;
use crate::battle::Strategy;
use crate::file::{FileError, Table, Value};

pub(super) const KEYS: [&str; 4] =
    ["strength_bonuses", "superiority_bonuses", "results", "modifiers"];

const MAX_ROWS: usize = 100;

impl Rules {
    /// A table of bonuses or results is replaced whole; modifiers are replaced one by one.
    pub(super) fn amend_tables(&mut self, table: &Table) -> Result<(), FileError> {
        table.update("strength_bonuses", &mut self.strength_bonuses, bonuses)?;
        table.update("superiority_bonuses", &mut self.superiority_bonuses, bonuses)?;
        table.update("results", &mut self.results, results)?;
        if let Some(modifiers) = table.get("modifiers") {
            let names = Strategy::ALL.map(Strategy::name);
            for (strategy, value) in modifiers.any_table()?.among("strategy", &names)? {
                self.modifiers[strategy] = value.signed(-50..=50)?;
            }
        }
        Ok(())
    }

    pub(super) fn write_tables(&self, out: &mut String) -> fmt::Result {
        for (key, table) in KEYS.iter().zip([&self.strength_bonuses, &self.superiority_bonuses]) {
            let rows =
                Vec::from_iter(table.iter().map(|(ratio, bonus)| format!("[{ratio}, {bonus}]")));
            writeln!(out, "{key} = [{}]", rows.join(", "))?;
        }
        writeln!(out, "results = [")?;
        for ResultRow { margin, loser, winner, shift } in &self.results {
            writeln!(
                out,
                "  {{ margin = {margin}, loser = {loser}, winner = {winner}, shift = {shift} }},"
            )?;
        }
        writeln!(out, "]")?;
        let mut modifiers = Strategy::ALL.iter().zip(self.modifiers);
        modifiers
            .try_for_each(|(strategy, modifier)| writeln!(out, "modifiers.{strategy} = {modifier}"))
    }
}

fn bonuses(value: Value) -> Result<Vec<(Ratio, i32)>, FileError> {
    let mut table: Vec<(Ratio, i32)> = Vec::new();
    for row in value.list(MAX_ROWS)? {
        let [ratio, bonus] = row.pair("[ratio, bonus]")?;
        let least = ratio.ratio(1.001..=10_000.0)?;
        if table.last().is_some_and(|&(before, _)| least <= before) {
            return Err(ratio.error("each ratio must be above the one before"));
        }
        table.push((least, bonus.signed(0..=100)?));
    }
    Ok(table)
}

fn results(value: Value) -> Result<Vec<ResultRow>, FileError> {
    let mut table: Vec<ResultRow> = Vec::new();
    for entry in value.list(MAX_ROWS)? {
        let row = entry.table(&["margin", "loser", "winner", "shift"])?;
        let number = |key, most| row.require(key)?.signed(0..=most);
        let (margin, shift) = (number("margin", 100)?, number("shift", 10)?);
        if table.last().is_some_and(|before| margin <= before.margin) {
            return Err(entry.error("each margin must be above the one before"));
        }
        table.push(ResultRow {
            margin,
            loser: number("loser", 100)?,
            winner: number("winner", 100)?,
            shift,
        });
    }
    match table.first() {
        Some(ResultRow { margin: 0, loser, winner, .. }) if loser == winner => Ok(table),
        _ => Err(value.error(
            "the results must begin with a tie: margin 0, and the same casualties for both",
        )),
    }
}
