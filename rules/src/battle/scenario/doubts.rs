//! What the rules allow in a battle's file, and its author is unlikely to mean.

use super::Rosters;
use crate::battle::{Class, Element, Force, Mobility, Situation, Terrain, Transport};
use crate::file::Table;

/// The most types that a note names.
const LISTED: usize = 5;

/// Notes the doubts about each force of `situation`, at its one of `tables`.
pub(super) fn note(situation: &Situation, tables: &[Table], rosters: &Rosters) {
    let setting = situation.setting();
    for (number, table) in tables.iter().enumerate() {
        let force = &situation[number];
        if force.arrives > setting.rounds {
            let cause =
                format!("{} never fights, since the last round is {}", force.name, setting.rounds);
            table.error("arrives", cause).note();
        }
        note_ground(force, setting.terrain, table);
        note_cargo(force, table);
        for enemy in situation.forces().filter(|&enemy| situation[enemy].side != force.side) {
            note_assumed_tls(situation, [number, enemy], tables, rosters);
        }
    }
}

/// The types of those of the force's entries that `are_meant`, if there are any.
fn types(force: &Force, are_meant: impl Fn(&Element) -> bool) -> Option<String> {
    let mut names = Vec::new();
    for element in force.elements().iter().filter(|element| element.count > 0 && are_meant(element))
    {
        if names.len() < LISTED && !names.contains(&element.kind.name) {
            names.push(element.kind.name.clone());
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
}

fn note_ground(force: &Force, terrain: Terrain, table: &Table) {
    let is_stranded = |Element { kind, cargo, .. }: &Element| match terrain {
        _ if *cargo => false,
        Terrain::Coast => false,
        Terrain::Sea => {
            !matches!(kind.mobility, Mobility::Water | Mobility::Air)
                && !kind.classes.has(Class::Naval)
        }
        _ => kind.mobility == Mobility::Water,
    };
    let Some(types) = types(force, is_stranded) else { return };
    let (place, help) = match terrain {
        Terrain::Sea => ("at sea", "give what is only carried cargo = true"),
        _ => ("on land", "ships belong in terrain = \"coast\" or \"sea\""),
    };
    let cause = format!(
        "these elements of {} count in full {place}, with their classes: {types}",
        force.name
    );
    table.error("name", cause).with_help(help).note();
}

fn note_cargo(force: &Force, table: &Table) {
    let Some(types) = types(force, |element| element.cargo) else { return };
    let (cargo, others): (Vec<&Element>, _) = force.elements().iter().partition(|it| it.cargo);
    let carriers = others.iter().filter_map(|it| Some((it.kind.carries?, it.count)));
    let weights = cargo.iter().filter(|it| it.count > 0).map(|it| Some((it.kind.wt?, it.count)));
    if !weights.collect::<Option<_>>().is_some_and(|weights| Transport::load(carriers, weights)) {
        let cause = format!(
            "{} has no room for all its cargo, which is taken as carried: {types}",
            force.name
        );
        table
            .error("name", cause)
            .with_help("`sandtable list` shows each type's WT, and what it carries")
            .note();
    }
}

/// Notes a TL that nobody gave, if it lets the fire of `enemy` neutralize a class of `own`.
fn note_assumed_tls(
    situation: &Situation,
    [own, enemy]: [usize; 2],
    tables: &[Table],
    rosters: &Rosters,
) {
    let is_assumed = |force: usize, element: &Element| {
        let is_it = |(name, kind): &(_, String)| {
            *name == situation[force].name && *kind == element.kind.name
        };
        element.tl == element.kind.tl && rosters.assumed_tls.iter().any(is_it)
    };
    if situation[own].tl.is_some() && situation[enemy].tl.is_some() {
        return;
    }
    for outgunning in situation.outgunnings(own, enemy) {
        for (force, element) in [(own, outgunning.target), (enemy, outgunning.fire)] {
            if is_assumed(force, element) {
                let cause = format!(
                    "{} has no TL, so its {} is taken for TL{}; by a house rule, the fire of {} then neutralizes the {} of {}",
                    situation[force].name,
                    element.kind.name,
                    element.tl,
                    situation[enemy].name,
                    outgunning.class,
                    situation[own].name
                );
                tables[force].error("name", cause).with_help("give the force a \"tl\"").note();
            }
        }
    }
}
