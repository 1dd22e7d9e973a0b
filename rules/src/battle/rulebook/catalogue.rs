//! Reading and writing element types and the grades of gear and training.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::{Rules, TlPhase};
use crate::battle::class::Classes;
use crate::battle::element::{MAX_TL, Quality};
use crate::battle::{Class, ElementType, Mobility, Transport};
use crate::file::{FileError, Table, Value, quoted};
use crate::{Ratio, name};

pub(super) const KEYS: [&str; 4] = ["gear", "training", "tl_phases", "element_type"];

const TYPE_KEYS: [&str; 12] = [
    "name",
    "troop_strength",
    "classes",
    "neutralizes",
    "support",
    "doubles",
    "tl",
    "wt",
    "mobility",
    "carries",
    "raise",
    "maintain",
];
/// The most types, or grades, built-in ones included.
const MAX_ENTRIES: usize = 2_000;

impl Rules {
    /// Adds the types that `table` lists. Each replaces any of the same name.
    pub(crate) fn amend_types(&mut self, table: &Table) -> Result<(), FileError> {
        amend(
            &mut self.element_types,
            table.list("element_type", MAX_ENTRIES)?,
            element_type,
            |t| &t.name,
        )
    }

    pub(super) fn amend_quality(&mut self, table: &Table) -> Result<(), FileError> {
        amend(&mut self.gear, table.list("gear", MAX_ENTRIES)?, quality, |q| &q.name)?;
        amend(&mut self.training, table.list("training", MAX_ENTRIES)?, quality, |q| &q.name)?;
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

    pub(super) fn write_catalogue(&self, out: &mut String) -> fmt::Result {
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
        writeln!(out, "element_type = [")?;
        self.element_types.iter().try_for_each(|kind| write_type(kind, out))?;
        writeln!(out, "]")
    }
}

fn grade<'a>(grades: &'a [Arc<Quality>], name: &str) -> &'a Arc<Quality> {
    let found = grades.iter().find(|grade| name::same(&grade.name, name));
    found.expect("a built-in grade can be replaced, but not removed")
}

/// Adds what `read` makes of each of `entries`, in the place of any `known` one of its name.
fn amend<T>(
    known: &mut Vec<Arc<T>>,
    entries: Vec<Value>,
    read: fn(Value) -> Result<T, FileError>,
    name_of: fn(&T) -> &String,
) -> Result<(), FileError> {
    let mut taken = Vec::new();
    for entry in entries {
        let new = Arc::new(read(entry)?);
        let names = known.iter().map(|known| name_of(known).as_str());
        let position = entry.any_table()?.position_of_name(names, &taken, MAX_ENTRIES)?;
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

fn element_type(entry: Value) -> Result<ElementType, FileError> {
    let table = entry.table(&TYPE_KEYS)?;
    let flag = |key| table.get(key).map_or(Ok(false), Value::flag);
    let cost = |key| table.get(key).map_or(Ok(Ratio::ZERO), |value| value.ratio(0.0..=1e9));
    let classes = |key| -> Result<Classes, FileError> {
        let list = table.list(key, Class::ALL.len())?;
        list.into_iter().map(|class| class.one_of("class", Class::names())).collect()
    };
    let mut tl = 0;
    let mut mobility = Mobility::Foot;
    table.update("tl", &mut tl, |value| value.whole(0..=MAX_TL))?;
    table.update("mobility", &mut mobility, |value| value.one_of("mobility", Mobility::names()))?;
    let mut wt = (mobility != Mobility::Water).then_some(Ratio::ONE);
    table.update("wt", &mut wt, |value| value.ratio(0.0..=1e5).map(Some))?;
    let carries = |value: Value| {
        Transport::parse(value.text()?, mobility, tl).ok_or_else(|| {
            let help = "\"T2x6\" carries 12 in all, and nothing heavier than 2";
            value.error("expected \"TXxY\" or \"TX\" for \"carries\"").with_help(help)
        })
    };
    Ok(ElementType {
        name: table.require("name")?.text()?.into(),
        troop_strength: table.require("troop_strength")?.ratio(0.0..=1e6)?,
        classes: classes("classes")?,
        neutralizes: classes("neutralizes")?,
        support: flag("support")?,
        doubles: flag("doubles")?,
        carries: table.get("carries").map(carries).transpose()?,
        raise: cost("raise")?,
        maintain: cost("maintain")?,
        tl,
        wt,
        mobility,
    })
}

fn write_type(kind: &ElementType, out: &mut String) -> fmt::Result {
    let ElementType { troop_strength, tl, mobility, raise, maintain, .. } = kind;
    write!(
        out,
        "  {{ name = {}, troop_strength = {troop_strength}, tl = {tl}",
        quoted(&kind.name)
    )?;
    for (key, classes) in [("classes", kind.classes), ("neutralizes", kind.neutralizes)] {
        let names = Vec::from_iter(classes.iter().map(Class::name));
        names.first().iter().try_for_each(|_| write!(out, ", {key} = {names:?}"))?;
    }
    let flags = [("support", kind.support), ("doubles", kind.doubles)];
    flags.iter().filter(|flag| flag.1).try_for_each(|(key, _)| write!(out, ", {key} = true"))?;
    kind.wt.iter().try_for_each(|wt| write!(out, ", wt = {wt}"))?;
    kind.carries.iter().try_for_each(|carries| write!(out, ", carries = \"{carries}\""))?;
    writeln!(out, ", mobility = \"{mobility}\", raise = {raise}, maintain = {maintain} }},")
}
