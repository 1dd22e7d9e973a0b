//! A force's entries, each a table of a battle's file or a row of a sheet.

use std::sync::Arc;

use crate::battle::element::{MAX_COUNT, MAX_TL, Quality};
use crate::battle::rulebook::TlPhase;
use crate::battle::{Element, Force, Rules};
use crate::file::{Cell, Column, FileError, Table, Value};
use crate::name;

/// In a whole battle or campaign, so that it can be written as one file and read again.
pub(super) const MAX_ENTRIES: usize = 10_000;
/// The most unknown names that one message lists.
const MAX_UNKNOWN: usize = 50;

/// The keys of an entry, with the other headings that a sheet may give them. Only a sheet has the
/// last, which says whose each row is.
pub(super) const COLUMNS: [Column; 11] = [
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

/// The entries of a `list` in a file.
pub(crate) fn read_entries(
    list: Option<Value>,
    force: &Force,
    rules: &Rules,
) -> Result<Vec<Element>, FileError> {
    read_all(&tables(list)?, force, rules)
}

pub(super) fn tables(list: Option<Value>) -> Result<Vec<Table>, FileError> {
    let [keys @ .., _] = COLUMNS.map(|column| column.headings[0]);
    let list = list.map_or(Ok(Vec::new()), |list| list.list(MAX_ENTRIES))?;
    list.into_iter().map(|value| value.table(&keys)).collect()
}

pub(super) fn read_all(
    tables: &[Table],
    force: &Force,
    rules: &Rules,
) -> Result<Vec<Element>, FileError> {
    let entries = tables.iter().map(|table| entry(table, force, rules));
    entries.collect::<Result<_, _>>().map_err(|error| unknown_names(tables, rules).unwrap_or(error))
}

/// One error for all the types and grades in `tables` that the `rules` do not have, if there are any.
pub(super) fn unknown_names<'a>(
    tables: impl IntoIterator<Item = &'a Table<'a>>,
    rules: &Rules,
) -> Option<FileError> {
    let grades = |grades: &[Arc<Quality>]| Vec::from_iter(grades.iter().map(|it| it.name.clone()));
    let kinds = [
        (
            "type",
            "element type",
            Vec::from_iter(rules.element_types().iter().map(|it| it.name.clone())),
        ),
        ("gear", "gear", grades(&rules.gear)),
        ("training", "training", grades(&rules.training)),
    ];
    let mut unknown = Vec::<(Value, String, String)>::new();
    for (table, (key, what, known)) in
        tables.into_iter().flat_map(|it| kinds.iter().map(move |kind| (it, kind)))
    {
        let Some((value, Ok(text))) = table.get(key).map(|value| (value, value.text())) else {
            continue;
        };
        let is_known = match *key {
            "type" => rules.type_named(text).is_some(),
            _ => known.iter().any(|known| name::same(known, text)),
        };
        let cause = format!("unknown {what} \"{text}\"");
        if !is_known && unknown.len() < MAX_UNKNOWN && unknown.iter().all(|other| other.1 != cause)
        {
            let known = Vec::from_iter(known.iter().map(String::as_str));
            let help = if *key == "type" {
                type_help(text, &known, rules)
            } else {
                name::suggest(text, known)
            };
            unknown.push((value, cause, help));
        }
    }
    match &unknown[..] {
        [] => None,
        [(value, cause, help)] => Some(value.error(cause).with_help(help)),
        [(first, ..), ..] => {
            let list =
                Vec::from_iter(unknown.iter().map(|(_, cause, help)| format!("{cause} ({help})")));
            Some(first.error(format!("{} names are unknown:\n{}", list.len(), list.join("\n"))))
        }
    }
}

/// What to do about `text`, which is none of the `known` types.
fn type_help(text: &str, known: &[&str], rules: &Rules) -> String {
    const MOST_WORDS: usize = 8;
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.take(MOST_WORDS));
    let runs = (1..words.len()).rev().flat_map(|length| words.windows(length));
    let within = runs.into_iter().find_map(|run| rules.type_named(&run.join(" ")));
    let is_count = |word: &&str| word.trim_matches(['x', 'X']).parse::<u32>().is_ok();
    match (within, words.iter().copied().find(is_count), name::nearest(text, known)) {
        (Some(kind), Some(count), _) => format!(
            "leave only \"{}\" here, and give {} as the entry's \"count\", in a column of its own",
            kind.name,
            count.trim_matches(['x', 'X'])
        ),
        (.., Some(nearest)) => format!("did you mean \"{nearest}\"?"),
        (Some(kind), ..) => format!(
            "leave only \"{}\" here, and give the rest as the entry's \"gear\", \"training\" or \"name\"",
            kind.name
        ),
        _ => "`sandtable list` shows the types, and an [[element_type]] adds one".into(),
    }
}

fn entry(table: &Table, force: &Force, rules: &Rules) -> Result<Element, FileError> {
    let named = table.require("type")?;
    let kind =
        rules.type_named(named.text()?).ok_or_else(|| named.error("unknown element type"))?;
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
