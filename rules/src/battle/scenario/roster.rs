//! Rosters: which rows of a sheet each force takes, and which no force does.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::{self, COLUMNS, MAX_ENTRIES};
use crate::battle::element::MAX_TL;
use crate::battle::{Element, Force, Rules};
use crate::file::{Columns, Document, FileError, Include, Source, Table, Value};
use crate::{Side, name};

/// In one sheet: as many as a campaign has armies.
const MAX_OWNERS: usize = 400;

impl Force {
    /// Each force of a roster, with only its elements, of this `tl` or else each at its first. Rows
    /// that name no force are those of one called `name`. `columns` are keys, each with its heading.
    #[doc(hidden)]
    pub fn of_roster(
        name: &str,
        tl: Option<u32>,
        columns: &[(&str, &str)],
        source: &Source,
        rules: &Rules,
    ) -> Result<Vec<Force>, FileError> {
        let document = parse(source, columns)?;
        let forces = by_force(&document)?;
        entry::unknown_names(forces.iter().flat_map(|(_, rows)| rows), rules)
            .map_or(Ok(()), Err)?;
        let owners = Vec::from_iter(forces.iter().filter_map(|&(owner, _)| owner));
        let force = |(nth, (owner, rows)): (usize, &Rows)| {
            let mut force = Force::new(owner.unwrap_or(name), Side::Blue);
            force.tl = tl.map(|tl| tl.min(MAX_TL));
            force.set_elements(entry::read_all(rows, &force, rules)?, rules);
            note_first_tls(&force, rows, force.elements(), "--tl");
            let earlier =
                Vec::from_iter(owners.iter().take(nth).copied().filter(|it| Some(*it) != *owner));
            if let Some((owner, near)) =
                owner.and_then(|it| Some((it, name::nearest(it, &earlier)?)))
            {
                let cause =
                    format!("\"{owner}\" is taken for a force of its own, and not for \"{near}\"");
                rows[0].error("force", cause).note();
            }
            Ok(force)
        };
        forces.iter().enumerate().map(force).collect()
    }

    /// The keys that a roster's columns can give.
    #[doc(hidden)]
    pub fn roster_keys() -> [&'static str; COLUMNS.len()] {
        COLUMNS.map(|column| column.headings[0])
    }
}

/// Reads the elements of one file's forces, and remembers who has taken which rows of its rosters.
#[derive(Default)]
pub(crate) struct Rosters {
    entries: usize,
    forces: Vec<Arc<str>>,
    /// By a sheet's name, and the force that it gives them.
    groups: BTreeMap<(String, Option<String>), Group>,
    /// Each force with an entry that is at its type's first TL for want of any other, and that type.
    pub(super) assumed_tls: Vec<(Arc<str>, String)>,
}

/// The rows of a sheet that have one force.
struct Group {
    /// At the first of them, and with a few words on what they hold as its cause.
    place: FileError,
    takers: Vec<Arc<str>>,
}

impl Rosters {
    /// The entries of a `table`'s `elements`, and then those of its `roster`.
    pub(crate) fn read(
        &mut self,
        table: &Table,
        force: &Force,
        rules: &Rules,
        include: &mut Include,
    ) -> Result<Vec<Element>, FileError> {
        self.forces.push(Arc::clone(&force.name));
        let source = table.get("roster").map(|path| path.included(include)).transpose()?;
        if source.is_none() && table.get("columns").is_some() {
            return Err(
                table.error("columns", "\"columns\" are those of a \"roster\", and there is none")
            );
        }
        let columns = table.get("columns").map_or(Ok(Vec::new()), columns)?;
        let sheet = source.as_ref().map(|source| parse(source, &columns)).transpose()?;
        let mut rows = entry::tables(table.get("elements"))?;
        if let Some(sheet) = &sheet {
            rows.extend(self.take(sheet, force)?);
        }
        let elements = entry::read_all(&rows, force, rules)?;
        self.entries += elements.len();
        if self.entries > MAX_ENTRIES {
            let error =
                table.error("roster", format!("there are more than {MAX_ENTRIES} entries in all"));
            return Err(error.with_help("give like elements as one entry, with a \"count\""));
        }
        note_first_tls(force, &rows, &elements, "a \"tl\"");
        let assumed = without_tl(force, &rows, &elements);
        self.assumed_tls
            .extend(assumed.map(|(_, it)| (Arc::clone(&force.name), it.kind.name.clone())));
        Ok(elements)
    }

    /// All of a sheet's rows, unless it holds several forces: then those of `force`, or else of its side.
    fn take<'a>(
        &mut self,
        sheet: &'a Document,
        force: &Force,
    ) -> Result<Vec<Table<'a>>, FileError> {
        let mut forces = by_force(sheet)?;
        let called = |name: &str| {
            forces.iter().position(|(it, _)| it.is_some_and(|it| name::same(it, name)))
        };
        let own = called(&force.name).or_else(|| called(force.side.name()));
        let Some(taken) = own.or((forces.len() == 1).then_some(0)) else {
            let cause =
                format!("this roster holds several forces, and none is called \"{}\"", force.name);
            let help = name::suggest(&force.name, forces.iter().filter_map(|&(owner, _)| owner));
            return Err(forces[0].1[0].error("force", cause).with_help(help));
        };
        if let (None, (Some(owner), rows)) = (own, &forces[taken]) {
            let cause = format!("{} takes these rows, though they name \"{owner}\"", force.name);
            rows[0].error("force", cause).note();
        }
        for (nth, (owner, rows)) in forces.iter().enumerate() {
            let place = rows[0].error("force", describe(rows));
            let key = (place.file.name().into(), owner.map(String::from));
            let group = self.groups.entry(key).or_insert(Group { place, takers: Vec::new() });
            group.takers.extend((nth == taken).then(|| Arc::clone(&force.name)));
        }
        Ok(forces.swap_remove(taken).1)
    }

    /// Once every force is read, notes the rows that none has taken, and those that several have.
    pub(crate) fn note_strays(&self) {
        let forces = Vec::from_iter(self.forces.iter().map(|name| &**name));
        for ((_, owner), Group { place, takers }) in &self.groups {
            let rows = &place.cause;
            let (cause, help) = match (takers.len(), owner) {
                (1, _) => continue,
                (0, None) => (format!("no force takes {rows}"), "fill in the force".into()),
                (0, Some(owner)) => {
                    let help = match name::nearest(owner, &forces) {
                        Some(near) if name::same(near, owner) => format!("give {near} this roster too"),
                        _ => name::suggest(owner, forces.iter().copied()),
                    };
                    (format!("no force takes what is listed for \"{owner}\": {rows}"), help)
                }
                _ => (
                    format!("{} each take {rows}", takers.join(" and ")),
                    "if a column says whose each row is, name it: columns = { force = \"HEADING\" }".into(),
                ),
            };
            place.file.error(place.span.clone(), cause).with_help(help).note();
        }
    }
}

fn parse<'a>(source: &'a Source, named: &[(&str, &str)]) -> Result<Document<'a>, FileError> {
    Document::parse_sheet(source, Columns { known: &COLUMNS, named }, MAX_ENTRIES)
}

/// Each key of a `columns` table, with its heading.
fn columns(table: Value<'_>) -> Result<Vec<(&'static str, &str)>, FileError> {
    let keys = Force::roster_keys();
    let named = table.any_table()?.among("key", &keys)?;
    named.into_iter().map(|(nth, heading)| Ok((keys[nth], heading.text()?))).collect()
}

/// The first of some `rows`, and how many follow it.
fn describe(rows: &[Table]) -> String {
    let cell = |key| rows[0].get(key).and_then(|value| value.text().ok());
    let first =
        format!("the row of {} {}", cell("count").unwrap_or("1"), cell("type").unwrap_or_default());
    if rows.len() == 1 { first } else { format!("{first}, and {} more", rows.len() - 1) }
}

/// Those of the `elements`, with their `rows`, to which neither the row nor the `force` gives a TL.
fn without_tl<'a, 't>(
    force: &Force,
    rows: &'a [Table<'t>],
    elements: &'a [Element],
) -> impl Iterator<Item = (&'a Table<'t>, &'a Element)> {
    let has_tl = force.tl.is_some();
    rows.iter().zip(elements).filter(move |(row, _)| !has_tl && row.get("tl").is_none())
}

/// Notes each entry that would be stronger at the TL of its fellows. `remedy` is what gives them one.
fn note_first_tls(force: &Force, rows: &[Table], elements: &[Element], remedy: &str) {
    let highest = elements.iter().map(|element| element.tl).max().unwrap_or(0);
    for (row, Element { kind, tl, .. }) in without_tl(force, rows, elements) {
        if kind.doubles && *tl < highest {
            let cause = format!(
                "{} is taken for TL{tl}, its first, in a force with troops of TL{highest}",
                kind.name
            );
            row.error("type", cause)
                .with_help(format!("its TS doubles with each TL, so give {remedy}"))
                .note();
        }
    }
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
