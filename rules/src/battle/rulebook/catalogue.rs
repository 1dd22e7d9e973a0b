//! Reading and writing the grades of gear and training.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::{Rules, TlPhase};
use crate::battle::element::Quality;
use crate::file::{FileError, Table, Value, quoted};
use crate::name;

pub(super) const KEYS: [&str; 4] = ["gear", "training", "tl_phases", "element_type"];

/// The most grades of gear, or of training, built-in ones included.
const MAX_GRADES: usize = 2_000;

impl Rules {
    pub(super) fn amend_quality(&mut self, table: &Table) -> Result<(), FileError> {
        for (key, grades) in [("gear", &mut self.gear), ("training", &mut self.training)] {
            amend(
                grades,
                table.list(key, MAX_GRADES)?,
                MAX_GRADES,
                |it, _| quality(it),
                |it| &it.name,
            )?;
        }
        let Some(phases) = table.get("tl_phases") else { return Ok(()) };
        let grades = self.gear.iter().map(|grade| grade.name.as_str()).zip(0..);
        for (phase, value) in
            phases.any_table()?.among("phase", &TlPhase::ALL.map(TlPhase::name))?
        {
            let keys = ["best", "default"];
            for (which, grade) in value.any_table()?.among("key", &keys)? {
                self.tl_phases[phase][which] = grade.one_of("gear", grades.clone())?;
            }
        }
        Ok(())
    }

    /// The best gear of `phase`, if that is below `gear`.
    pub(in crate::battle) fn gear_limit(
        &self,
        phase: Option<TlPhase>,
        gear: &Quality,
    ) -> Option<&Quality> {
        let best = &self.gear[self.tl_phases[phase? as usize][0]];
        (gear.troop_strength > best.troop_strength).then_some(best)
    }

    pub(in crate::battle) fn default_gear(&self, phase: Option<TlPhase>) -> &Arc<Quality> {
        phase.map_or_else(
            || grade(&self.gear, "basic"),
            |phase| &self.gear[self.tl_phases[phase as usize][1]],
        )
    }

    pub(in crate::battle) fn default_training(&self) -> &Arc<Quality> {
        grade(&self.training, "average")
    }

    pub(super) fn write_grades(&self, out: &mut String) -> fmt::Result {
        for (key, grades) in [("gear", &self.gear), ("training", &self.training)] {
            writeln!(out, "{key} = [")?;
            for Quality { name, troop_strength, raise, maintain } in
                grades.iter().map(|grade| &**grade)
            {
                let name = quoted(name);
                write!(out, "  {{ name = {name}, troop_strength = {troop_strength}, ")?;
                writeln!(out, "raise = {raise}, maintain = {maintain} }},")?;
            }
            writeln!(out, "]")?;
        }
        for (phase, grades) in TlPhase::ALL.iter().zip(self.tl_phases) {
            let [best, default] = grades.map(|grade| quoted(&self.gear[grade].name));
            writeln!(out, "tl_phases.{phase} = {{ best = {best}, default = {default} }}")?;
        }
        Ok(())
    }
}

fn grade<'a>(grades: &'a [Arc<Quality>], name: &str) -> &'a Arc<Quality> {
    let found = grades.iter().find(|grade| name::same(&grade.name, name));
    found.expect("a built-in grade can be replaced, but not removed")
}

/// Adds what `read` makes of each of `entries`, in the place of any `known` one of its name.
pub(super) fn amend<T>(
    known: &mut Vec<Arc<T>>,
    entries: Vec<Value>,
    most: usize,
    read: fn(Value, &[Arc<T>]) -> Result<T, FileError>,
    name_of: fn(&T) -> &String,
) -> Result<(), FileError> {
    let mut taken = Vec::new();
    for entry in entries {
        let new = Arc::new(read(entry, known)?);
        let names = known.iter().map(|known| name_of(known).as_str());
        let position = entry.any_table()?.position_of_name(names, &taken, most)?;
        known.splice(position..known.len().min(position + 1), [new]);
        taken.push(position);
    }
    Ok(())
}

fn quality(entry: Value) -> Result<Quality, FileError> {
    let table = entry.table(&["name", "troop_strength", "raise", "maintain"])?;
    let percent = |key| table.get(key).map_or(Ok(0), |value| value.signed(-100..=500));
    Ok(Quality {
        name: table.require("name")?.text()?.into(),
        troop_strength: percent("troop_strength")?,
        raise: percent("raise")?,
        maintain: percent("maintain")?,
    })
}
