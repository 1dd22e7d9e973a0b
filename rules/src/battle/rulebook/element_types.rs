//! Reading and writing element types.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::sync::Arc;

use super::Rules;
use super::catalogue::amend;
use crate::battle::class::Classes;
use crate::battle::element::MAX_TL;
use crate::battle::{Class, Element, ElementType, Mobility, Transport};
use crate::file::{FileError, Table, Value, quoted};
use crate::{Ratio, name};

const KEYS: [&str; 13] = [
    "name",
    "like",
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
/// The most types, built-in ones included.
const MAX_TYPES: usize = 2_100;
/// How many of the built-in types, from the first, are in every record and are drawn by the generators.
const COMMON_TYPES: usize = 62;

impl Rules {
    /// Adds the types that `table` lists. Each replaces any of the same name.
    pub(crate) fn amend_types(&mut self, table: &Table) -> Result<(), FileError> {
        let entries = table.list("element_type", MAX_TYPES)?;
        amend(&mut self.element_types, entries, MAX_TYPES, element_type, |kind| &kind.name)
    }

    /// The types of which armies are generated.
    pub(crate) fn common_types(&self) -> &[Arc<ElementType>] {
        &self.element_types[..COMMON_TYPES]
    }

    /// The type that `text` names.
    pub(in crate::battle) fn type_named(&self, text: &str) -> Option<&Arc<ElementType>> {
        named(&self.element_types, text)
    }

    /// Writes the common types, those that are not as they are built in, and those of the `used` entries.
    pub(super) fn write_types<'a>(
        &self,
        used: impl Iterator<Item = &'a Element>,
        out: &mut String,
    ) -> fmt::Result {
        let used = BTreeSet::from_iter(used.map(|element| &element.kind.name));
        let built_in = Rules::built_in();
        writeln!(out, "element_type = [")?;
        for (nth, kind) in self.element_types.iter().enumerate() {
            if nth < COMMON_TYPES
                || used.contains(&kind.name)
                || built_in.element_types.get(nth) != Some(kind)
            {
                write_type(kind, out)?;
            }
        }
        writeln!(out, "]")
    }
}

/// The one of the `known` types that is called `text`, or else is so in the singular or the plural.
fn named<'a>(known: &'a [Arc<ElementType>], text: &str) -> Option<&'a Arc<ElementType>> {
    let is_alike = |kind: &&Arc<ElementType>| {
        name::is_plural(text, &kind.name) || name::is_plural(&kind.name, text)
    };
    known.iter().find(|kind| name::same(&kind.name, text)).or_else(|| known.iter().find(is_alike))
}

/// A type, which may be like one of those `known` so far.
fn element_type(entry: Value, known: &[Arc<ElementType>]) -> Result<ElementType, FileError> {
    let table = entry.table(&KEYS)?;
    let model = |like: Value| match named(known, like.text()?) {
        Some(model) => Ok(model),
        None => like.one_of("element type", known.iter().map(|kind| (kind.name.as_str(), kind))),
    };
    let model = table.get("like").map(model).transpose()?;
    let mut kind =
        model.map_or_else(|| unlike_any(&table), |model| Ok(ElementType::clone(model)))?;
    kind.name = table.require("name")?.text()?.into();
    let classes = |list: Value| -> Result<Classes, FileError> {
        list.list(Class::ALL.len())?
            .into_iter()
            .map(|it| it.one_of("class", Class::names()))
            .collect()
    };
    let cost = |value: Value| value.ratio(0.0..=1e9);
    table.update("troop_strength", &mut kind.troop_strength, |value| value.ratio(0.0..=1e6))?;
    table.update("classes", &mut kind.classes, classes)?;
    table.update("neutralizes", &mut kind.neutralizes, classes)?;
    table.update("support", &mut kind.support, Value::flag)?;
    table.update("doubles", &mut kind.doubles, Value::flag)?;
    table.update("raise", &mut kind.raise, cost)?;
    table.update("maintain", &mut kind.maintain, cost)?;
    table.update("tl", &mut kind.tl, |value| value.whole(0..=MAX_TL))?;
    let was_afloat = kind.mobility == Mobility::Water;
    table.update("mobility", &mut kind.mobility, |value| {
        value.one_of("mobility", Mobility::names())
    })?;
    if was_afloat != (kind.mobility == Mobility::Water) {
        kind.wt = was_afloat.then_some(Ratio::ONE);
    }
    table.update("wt", &mut kind.wt, |value| value.ratio(0.0..=1e5).map(Some))?;
    let ElementType { mobility, tl, .. } = kind;
    table.update("carries", &mut kind.carries, |value| {
        Transport::parse(value.text()?, mobility, tl).map(Some).ok_or_else(|| {
            let help = "\"T2x6\" carries 12 in all, and nothing heavier than 2";
            value.error("expected \"TXxY\" or \"TX\" for \"carries\"").with_help(help)
        })
    })?;
    Ok(kind)
}

/// What a type starts from when it is like no other.
fn unlike_any(table: &Table) -> Result<ElementType, FileError> {
    let help = "give a type its numbers, or a type that it is `like`";
    table.require("troop_strength").map_err(|error| error.with_help(help))?;
    Ok(ElementType {
        name: String::new(),
        troop_strength: Ratio::ZERO,
        support: false,
        doubles: false,
        tl: 0,
        wt: Some(Ratio::ONE),
        mobility: Mobility::Foot,
        carries: None,
        raise: Ratio::ZERO,
        maintain: Ratio::ZERO,
        classes: Classes::default(),
        neutralizes: Classes::default(),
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
