//! A force's entries, in a battle's file or in a spreadsheet.

use std::sync::Arc;

use crate::Side;
use crate::battle::element::{MAX_COUNT, MAX_TL, Quality};
use crate::battle::rulebook::TlPhase;
use crate::battle::{Element, Force, Rules};
use crate::file::{Cell, Column, Document, FileError, Include, Source, Table, Value};

const MAX_ENTRIES: usize = 100_000;

/// The keys of an entry, with the other headings that a sheet may give them.
const COLUMNS: [Column; 10] = [
    Column { headings: &["type", "element", "element type", "unit type"], cell: Cell::Text },
    Column { headings: &["count", "quantity", "qty", "number", "amount"], cell: Cell::Count },
    Column { headings: &["name"], cell: Cell::Text },
    Column { headings: &["gear", "equipment"], cell: Cell::Text },
    Column { headings: &["training", "troops"], cell: Cell::Text },
    Column { headings: &["tl", "tech level"], cell: Cell::Number },
    Column { headings: &["tl_phase"], cell: Cell::Text },
    Column { headings: &["fanatic"], cell: Cell::Flag },
    Column { headings: &["cargo"], cell: Cell::Flag },
    Column { headings: &["lost"], cell: Cell::Number },
];

impl Force {
    /// A force with only the elements of a CSV roster, of this `tl` or else each at its first.
    pub fn of_roster(
        name: &str,
        tl: Option<u32>,
        source: &Source,
        rules: &Rules,
    ) -> Result<Force, FileError> {
        let mut force = Force::new(name, Side::Blue);
        force.tl = tl.map(|tl| tl.min(MAX_TL));
        force.set_elements(sheet(source, &force, rules)?, rules);
        Ok(force)
    }
}

/// The entries of `elements`, and then those of the `roster`.
pub(crate) fn read_elements(
    table: &Table,
    force: &Force,
    rules: &Rules,
    include: &mut Include,
) -> Result<Vec<Element>, FileError> {
    let mut elements = read_entries(table.get("elements"), force, rules)?;
    if let Some(path) = table.get("roster") {
        let source = include(path.text()?).map_err(|cause| path.error(cause))?;
        elements.extend(sheet(&source, force, rules)?);
    }
    Ok(elements)
}

fn sheet(source: &Source, force: &Force, rules: &Rules) -> Result<Vec<Element>, FileError> {
    let document = Document::parse_sheet(source, &COLUMNS)?;
    match read_entries(Some(document.root()), force, rules)? {
        none if none.is_empty() => {
            Err(document.root().error("the roster has no row below its header"))
        }
        elements => Ok(elements),
    }
}

pub(crate) fn read_entries(
    list: Option<Value>,
    force: &Force,
    rules: &Rules,
) -> Result<Vec<Element>, FileError> {
    let keys = COLUMNS.map(|column| column.headings[0]);
    let list = list.map_or(Ok(Vec::new()), |list| list.list(MAX_ENTRIES))?;
    list.into_iter().map(|value| entry(&value.table(&keys)?, force, rules)).collect()
}

fn entry(table: &Table, force: &Force, rules: &Rules) -> Result<Element, FileError> {
    let kinds = rules.element_types().iter().map(|kind| (kind.name.as_str(), kind));
    let kind = table.require("type")?.one_of("element type", kinds)?;
    let mut phase = force.tl_phase;
    let phases = TlPhase::names().map(|(name, phase)| (name, Some(phase))).chain([("none", None)]);
    table.update("tl_phase", &mut phase, |value| value.one_of("phase", phases))?;

    let (gear, training) = (rules.default_gear(phase), rules.default_training());
    let mut element = Element::new(kind.clone(), gear.clone(), training.clone());
    element.tl = force.tl.unwrap_or(kind.tl);
    table.update("tl", &mut element.tl, |value| value.whole(0..=MAX_TL))?;
    table.update("name", &mut element.name, |value| value.text().map(|name| Some(name.into())))?;
    table.update("count", &mut element.count, |value| value.whole(0..=MAX_COUNT))?;
    table.update("fanatic", &mut element.fanatic, Value::flag)?;
    table.update("cargo", &mut element.cargo, Value::flag)?;
    table.update("gear", &mut element.gear, |value| grade(value, "gear", &rules.gear))?;
    table.update("training", &mut element.training, |value| {
        grade(value, "training", &rules.training)
    })?;
    element.set_lost(table.get("lost").map_or(Ok(0.0), |value| value.number(0.0..=100.0))?);

    if element.tl < kind.tl {
        let cause = format!(
            "the first TL of {} is {}, and this entry is TL{}",
            kind.name, kind.tl, element.tl
        );
        return Err(table
            .error("type", cause)
            .with_help(format!("give the entry a \"tl\" of {}", kind.tl)));
    }
    if let Some((phase, best)) = phase.zip(rules.gear_limit(phase, &element.gear)) {
        let cause = format!("{} gear is too good for the {phase} phase of a TL", element.gear.name);
        return Err(table
            .error("gear", cause)
            .with_help(format!("the best it has is {}", best.name)));
    }
    Ok(element)
}

fn grade(value: Value, what: &str, grades: &[Arc<Quality>]) -> Result<Arc<Quality>, FileError> {
    value.one_of(what, grades.iter().map(|grade| (grade.name.as_str(), grade))).cloned()
}
