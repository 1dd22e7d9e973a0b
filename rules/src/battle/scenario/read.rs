//! Reading a battle's file, and refusing one that could not be played.

use std::sync::Arc;

use super::{Rosters, doubts};
use crate::battle::clash::MAX_POSITION;
use crate::battle::element::MAX_TL;
use crate::battle::force::{MAX_INDIRECT_ATTACKS, Presence};
use crate::battle::rulebook::TlPhase;
use crate::battle::{
    Amount, Battle, Force, Kind, Pick, Posture, Rules, Setting, Situation, Strategy, Terrain,
};
use crate::file::{Document, FileError, Include, Source, Table, Value, quoted};
use crate::{Game, Side, name};

const MAX_ROUNDS: u32 = 1_000;
const MAX_FORCES: usize = 32;
/// The most for a skill, a modifier or a DB.
const MAX_SKILL: i32 = 100;
/// More than any roster adds up to.
const MAX_BROUGHT: f64 = 1e24;

pub(in crate::battle) const KEYS: [&str; 4] = ["format", "game", "rules", "element_type"];
/// The keys that a battle has within a campaign too.
pub(in crate::battle) const FIELD_KEYS: [&str; 9] =
    ["name", "kind", "terrain", "round", "rounds", "stakes", "reorganize", "over", "force"];
const FORCE_KEYS: [&str; 24] = [
    "name",
    "side",
    "commander",
    "tl",
    "tl_phase",
    "modifier",
    "defense_bonus",
    "arrives",
    "secret",
    "brought",
    "besieged",
    "assaulting",
    "confused",
    "began_confused",
    "casualties",
    "logistics_lost",
    "position_bonus",
    "indirect_attacks",
    "last_strategy",
    "left",
    "pursuable",
    "elements",
    "roster",
    "columns",
];

pub(super) fn situation(source: &Source, include: &mut Include) -> Result<Situation, FileError> {
    let document = Document::parse(source)?;
    document.root().check_game(Battle::NAME)?;
    let file = document.root().table(&[&KEYS[..], &FIELD_KEYS].concat())?;
    let setting = setting(&file, Rules::built_in(), include)?;
    let mut rosters = Rosters::default();
    let (situation, tables) = field(&file, setting, &[], include, &mut rosters)?;
    rosters.note_strays();
    doubts::note(&situation, &tables, &rosters);
    Ok(situation)
}

/// The battle, and by number the table of each force, which may have `more_keys`.
pub(in crate::battle) fn field<'a>(
    file: &Table<'a>,
    setting: Setting,
    more_keys: &[&str],
    include: &mut Include,
    rosters: &mut Rosters,
) -> Result<(Situation, Vec<Table<'a>>), FileError> {
    let (mut round, mut over) = (1, false);
    file.update("round", &mut round, |value| value.whole(1..=MAX_ROUNDS + 1))?;
    file.update("over", &mut over, Value::flag)?;

    let entries = file.require("force")?.list(MAX_FORCES)?;
    let keys = [&FORCE_KEYS, more_keys].concat();
    let tables = entries.iter().map(|entry| entry.table(&keys)).collect::<Result<Vec<_>, _>>()?;
    let mut forces = Vec::<Force>::new();
    for table in &tables {
        let force = force(table, &setting.rules, include, rosters)?;
        if forces.iter().any(|other| name::same(&other.name, &force.name)) {
            return Err(table.error("name", format!("two forces are called \"{}\"", force.name)));
        }
        forces.push(force);
    }
    if let Some(side) = Side::BOTH.into_iter().find(|&side| forces.iter().all(|f| f.side != side)) {
        return Err(file.error("force", format!("no force has side = \"{side}\"")));
    }

    let mut listed = Vec::from_iter(forces.into_iter().zip(tables));
    listed.sort_by_key(|(force, _)| force.rank());
    let (forces, tables): (Vec<Force>, Vec<Table>) = listed.into_iter().unzip();

    let mut situation = Situation::new(setting, round, forces);
    situation.over |= over;
    for (force, table) in tables.iter().enumerate() {
        read_positions(&mut situation, force, table)?;
        read_flight(&mut situation, force, table)?;
    }
    Ok((situation, tables))
}

pub(in crate::battle) fn setting(
    file: &Table,
    rules: Arc<Rules>,
    include: &mut Include,
) -> Result<Setting, FileError> {
    let mut setting = Setting { rules, ..Setting::default() };
    file.update("name", &mut setting.name, |value| value.text().map(String::from))?;
    file.update("kind", &mut setting.kind, |value| value.one_of("kind of battle", Kind::names()))?;
    file.update("terrain", &mut setting.terrain, |value| {
        value.one_of("terrain", Terrain::names())
    })?;
    file.update("stakes", &mut setting.stakes, |value| value.ratio(0.0..=1.0))?;
    file.update("rounds", &mut setting.rounds, |value| value.whole(1..=MAX_ROUNDS))?;
    file.update("reorganize", &mut setting.reorganize, Value::flag)?;
    match file.get("rules").map(|value| (value, value.text())) {
        Some((path, Ok(_))) => {
            setting.rules = Arc::new(setting.rules.amended_by(&path.included(include)?)?);
        }
        Some((table, Err(_))) => Arc::make_mut(&mut setting.rules).amend(table)?,
        None => {}
    }
    if file.get("element_type").is_some() {
        Arc::make_mut(&mut setting.rules).amend_types(file)?;
    }
    Ok(setting)
}

fn force(
    table: &Table,
    rules: &Rules,
    include: &mut Include,
    rosters: &mut Rosters,
) -> Result<Force, FileError> {
    let name = table.require("name")?.text()?.trim();
    if name.is_empty() {
        return Err(table.error("name", "a force needs a name"));
    }
    let mut force = Force::new(name, Side::read(table.require("side")?)?);
    if let Some(commander) = table.get("commander") {
        read_skills(&commander.table(&["strategy", "leadership"])?, &mut force)?;
    }
    table.update("modifier", &mut force.modifier, |value| value.signed(-MAX_SKILL..=MAX_SKILL))?;
    table.update("defense_bonus", &mut force.defense_bonus, skill)?;
    table.update("arrives", &mut force.arrives, |value| value.whole(1..=MAX_ROUNDS))?;
    table.update("secret", &mut force.secret, Value::flag)?;
    if force.secret && table.get("arrives").is_none() {
        let error = table.error("secret", format!("{name} is on the field, where it is seen"));
        return Err(
            error.with_help("a force is secret until it arrives: add \"arrives = 2\" or later")
        );
    }
    table.update("besieged", &mut force.besieged, Value::flag)?;
    table.update("assaulting", &mut force.assaulting, Value::flag)?;
    if force.besieged && force.assaulting {
        return Err(table.error("assaulting", "a force cannot be both besieged and assaulting"));
    }
    read_progress(table, &mut force)?;

    read_tl(table, &mut force)?;
    let elements = rosters.read(table, &force, rules, include)?;
    if elements.is_empty() && !force.is_absorbed() {
        let error = table.error("name", format!("{name} has no elements"));
        return Err(error.with_help("list them in \"elements\", or name a sheet in \"roster\""));
    }
    force.set_elements(elements, rules);
    table.update("brought", &mut force.brought, |value| Amount::read(value, MAX_BROUGHT))?;
    Ok(force)
}

fn skill(value: Value) -> Result<i32, FileError> {
    value.signed(0..=MAX_SKILL)
}

pub(crate) fn read_skills(commander: &Table, force: &mut Force) -> Result<(), FileError> {
    commander.update("strategy", &mut force.strategy, skill)?;
    commander.update("leadership", &mut force.leadership, skill)
}

pub(crate) fn read_tl(table: &Table, force: &mut Force) -> Result<(), FileError> {
    table.update("tl", &mut force.tl, |value| value.whole(0..=MAX_TL).map(Some))?;
    table.update("tl_phase", &mut force.tl_phase, |v| v.one_of("phase", TlPhase::names()).map(Some))
}

/// Reads what the rounds so far have done to `force`.
fn read_progress(table: &Table, force: &mut Force) -> Result<(), FileError> {
    let percent = |key| table.get(key).map_or(Ok(0), |value| value.signed(0..=100));
    force.suffer(percent("casualties")?, percent("logistics_lost")?);
    table.update("confused", &mut force.confused, Value::flag)?;
    force.began_confused = force.confused;
    table.update("began_confused", &mut force.began_confused, Value::flag)?;
    table.update("last_strategy", &mut force.last_strategy, |value| {
        Ok(Some(pick(value)?.strategy))
    })?;
    table.update("indirect_attacks", &mut force.indirect_attacks, |value| {
        value.whole(0..=MAX_INDIRECT_ATTACKS)
    })?;
    if force.last_strategy == Some(Strategy::IndirectAttack) {
        force.indirect_attacks = force.indirect_attacks.max(1);
    }
    if table.get("left").map(Value::flag).transpose()? == Some(true) && force.casualties < 100 {
        force.presence = Presence::Fleeing;
    }
    // Only a view lists a force that has merged, so that the others keep their numbers.
    table.update("merged_into", &mut force.presence, |value| {
        value.whole(0..=MAX_FORCES as u32).map(|ally| Presence::MergedInto(ally as usize))
    })
}

pub(in crate::battle) fn pick(value: Value) -> Result<Pick, FileError> {
    let pick = value.text()?.parse::<Pick>();
    pick.map_err(|unknown| value.error(unknown.cause).with_help(unknown.help))
}

/// Unless the file says, a force that has left can be pursued if an enemy may have attacked it.
fn read_flight(situation: &mut Situation, force: usize, table: &Table) -> Result<(), FileError> {
    let attacked = |enemy: usize| {
        situation[enemy].last_strategy.is_none_or(|s| s.posture() == Posture::Attack)
    };
    let mut pursuable = situation.on_field(situation[force].side.enemy()).any(attacked);
    table.update("pursuable", &mut pursuable, Value::flag)?;
    if situation[force].has_left() && !pursuable {
        situation.forces[force].presence = Presence::Gone;
    }
    Ok(())
}

fn read_positions(situation: &mut Situation, force: usize, table: &Table) -> Result<(), FileError> {
    let Some(value) = table.get("position_bonus") else { return Ok(()) };
    let is_enemy = |&other: &usize| situation[other].side != situation[force].side;
    let enemies: Vec<usize> = situation.forces().filter(is_enemy).collect();
    let stated: Vec<(usize, Value)> = match value.any_table() {
        Ok(table) => {
            let names = Vec::from_iter(enemies.iter().map(|&enemy| &*situation[enemy].name));
            table
                .among("enemy", &names)?
                .into_iter()
                .map(|(nth, value)| (enemies[nth], value))
                .collect()
        }
        Err(_) => {
            let opposed = opposed(situation, force, enemies, value)?;
            opposed.into_iter().map(|enemy| (enemy, value)).collect()
        }
    };
    for (enemy, value) in stated {
        let bonus @ 1.. = value.signed(0..=MAX_POSITION)? else { continue };
        if let Some(absent) =
            [force, enemy].into_iter().find(|&force| !situation.has_arrived(force))
        {
            let name = &situation[absent].name;
            return Err(
                value.error(format!("{name} has not arrived, and arrives with no PB either way"))
            );
        }
        if situation.position(force, enemy) < 0 {
            let (own, other) = (&situation[force].name, &situation[enemy].name);
            let error = value.error(format!("{own} and {other} each have a PB against the other"));
            return Err(error.with_help("only one of a pair can: give it the difference"));
        }
        situation.set_position(force, enemy, bonus);
    }
    Ok(())
}

/// The `enemies` against which one number, the `bonus` of `force`, holds. It was won in earlier
/// rounds, so not against an ally of theirs that has only just come.
fn opposed(
    situation: &Situation,
    force: usize,
    mut enemies: Vec<usize>,
    bonus: Value,
) -> Result<Vec<usize>, FileError> {
    enemies.retain(|&enemy| situation.has_arrived(enemy));
    let arrived = enemies.len();
    let was_there = |&enemy: &usize| situation[enemy].arrives < situation.round;
    if enemies.iter().any(was_there) {
        enemies.retain(was_there);
    }
    if let (points @ 1.., 2..) = (bonus.signed(0..=MAX_POSITION)?, arrived) {
        let names = Vec::from_iter(enemies.iter().map(|&enemy| &*situation[enemy].name));
        let only = if names.len() < arrived {
            ", and not against a force that has just arrived"
        } else {
            ""
        };
        let cause = format!(
            "the PB of {} holds against {}{only}",
            situation[force].name,
            names.join(" and ")
        );
        let help = format!("to say against whom, write {{ {} = {points} }}", quoted(names[0]));
        bonus.error(cause).with_help(help).note();
    }
    Ok(enemies)
}
