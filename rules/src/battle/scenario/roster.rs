//! A force's entries, in a battle's file or in a spreadsheet.

use std::sync::Arc;

use crate::battle::element::{MAX_COUNT, MAX_TL, Quality};
use crate::battle::rulebook::TlPhase;
use crate::battle::{Element, Force, Rules};
use crate::file::{Cell, Column, Document, FileError, Include, Source, Table, Value};
use crate::{Side, name};

/// In a whole battle or campaign, so that it can be written as one file and read again.
const MAX_ENTRIES: usize = 10_000;
/// In one sheet: as many as a campaign has armies.
const MAX_OWNERS: usize = 400;

/// The keys of an entry, with the other headings that a sheet may give them. Only a sheet has the
/// last, which says whose each row is.
const COLUMNS: [Column; 11] = [
    Column {
        headings: &["type", "element", "element type", "unit type", "unit"],
        cell: Cell::Text,
    },
    Column {
        headings: &["count", "quantity", "qty", "number", "amount", "number of elements"],
        cell: Cell::Count,
    },
    Column { headings: &["name"], cell: Cell::Text },
    Column {
        headings: &["gear", "equipment", "gear quality", "equipment quality"],
        cell: Cell::Text,
    },
    Column {
        headings: &["training", "troops", "troop quality", "training quality", "training level"],
        cell: Cell::Text,
    },
    Column { headings: &["tl", "tech level"], cell: Cell::Number },
    Column { headings: &["tl_phase"], cell: Cell::Text },
    Column { headings: &["fanatic"], cell: Cell::Flag },
    Column { headings: &["cargo"], cell: Cell::Flag },
    Column { headings: &["lost", "losses"], cell: Cell::Percent },
    Column { headings: &["force"], cell: Cell::Text },
];

impl Force {
    /// Each force of a CSV roster, with only its elements, of this `tl` or else each at its first.
    /// Rows that name no force are those of one called `name`.
    #[doc(hidden)]
    pub fn of_roster(
        name: &str,
        tl: Option<u32>,
        source: &Source,
        rules: &Rules,
    ) -> Result<Vec<Force>, FileError> {
        let document = Document::parse_sheet(source, &COLUMNS, MAX_ENTRIES)?;
        let force = |(owner, rows): (Option<&str>, Vec<Table>)| {
            let mut force = Force::new(owner.unwrap_or(name), Side::Blue);
            force.tl = tl.map(|tl| tl.min(MAX_TL));
            force.set_elements(
                rows.iter().map(|row| entry(row, &force, rules)).collect::<Result<_, _>>()?,
                rules,
            );
            Ok(force)
        };
        by_force(&document)?.into_iter().map(force).collect()
    }
}

/// The entries of `elements`, and then those of the `roster`. They are added to the `total` of their
/// file.
pub(crate) fn read_elements(
    table: &Table,
    force: &Force,
    rules: &Rules,
    include: &mut Include,
    total: &mut usize,
) -> Result<Vec<Element>, FileError> {
    let mut elements = read_entries(table.get("elements"), force, rules)?;
    if let Some(path) = table.get("roster") {
        let source = include(path.text()?).map_err(|cause| path.error(cause))?;
        elements.extend(sheet(&source, force, rules)?);
    }
    *total += elements.len();
    if *total > MAX_ENTRIES {
        let error =
            table.error("roster", format!("there are more than {MAX_ENTRIES} entries in all"));
        return Err(error.with_help("give like elements as one entry, with a \"count\""));
    }
    Ok(elements)
}

/// All of a sheet's rows, unless it holds several forces: then those of `force`.
fn sheet(source: &Source, force: &Force, rules: &Rules) -> Result<Vec<Element>, FileError> {
    let document = Document::parse_sheet(source, &COLUMNS, MAX_ENTRIES)?;
    let forces = by_force(&document)?;
    let is_own = |(owner, _): &&(Option<&str>, _)| {
        forces.len() == 1 || owner.is_some_and(|owner| name::same(owner, &force.name))
    };
    let (_, rows) = forces.iter().find(is_own).ok_or_else(|| {
        let cause =
            format!("this roster holds several forces, and none is called \"{}\"", force.name);
        forces[0].1[0].error("force", cause).with_help("correct its \"force\" column, or remove it")
    })?;
    rows.iter().map(|row| entry(row, force, rules)).collect()
}

type Rows<'a> = (Option<&'a str>, Vec<Table<'a>>);

/// A sheet's rows by their force. An empty cell goes on with the force above it.
fn by_force<'a>(sheet: &'a Document) -> Result<Vec<Rows<'a>>, FileError> {
    let mut forces = Vec::<Rows>::new();
    let mut current = 0;
    for row in sheet.root().list(MAX_ENTRIES)? {
        let row = row.any_table()?;
        if let Some(owner) = row.get("force").map(Value::text).transpose()? {
            let is_it = |(known, _): &Rows| known.is_some_and(|known| name::same(known, owner));
            if !forces.get(current).is_some_and(is_it) {
                current = forces.iter().position(is_it).unwrap_or(forces.len());
            }
        }
        if current >= MAX_OWNERS {
            return Err(row.error("force", format!("the sheet has more than {MAX_OWNERS} forces")));
        } else if current == forces.len() {
            forces.push((row.get("force").map(Value::text).transpose()?, Vec::new()));
        }
        forces[current].1.push(row);
    }
    if forces.is_empty() {
        Err(sheet.root().error("the roster has no row below its header"))
    } else {
        Ok(forces)
    }
}

pub(crate) fn read_entries(
    list: Option<Value>,
    force: &Force,
    rules: &Rules,
) -> Result<Vec<Element>, FileError> {
    let [keys @ .., _] = COLUMNS.map(|column| column.headings[0]);
    let list = list.map_or(Ok(Vec::new()), |list| list.list(MAX_ENTRIES))?;
    list.into_iter().map(|value| entry(&value.table(&keys)?, force, rules)).collect()
}

fn entry(table: &Table, force: &Force, rules: &Rules) -> Result<Element, FileError> {
    let kinds = rules.element_types().iter().map(|kind| (kind.name.as_str(), kind));
    let kind = table.require("type")?.one_of("element type", kinds)?;
    let mut phase = force.tl_phase;
    let phases = TlPhase::names().map(|(name, phase)| (name, Some(phase))).chain([("none", None)]);
    table.update("tl_phase", &mut phase, |value| value.one_of("phase", phases))?;

    let gear = rules.default_gear(phase);
    let training = rules.default_training();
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
