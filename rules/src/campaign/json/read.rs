//! Reading a view, and refusing one that no campaign could reach.

use std::sync::Arc;

use crate::battle::{self, Amount, Force};
use crate::campaign::command::Commands;
use crate::campaign::scenario::read::{self as scenario, MAX_COMMANDERS, Reader};
use crate::campaign::state::firepower;
use crate::campaign::view::glimpse;
use crate::campaign::{Army, Camp, Campaign, Engagement, Levy, Rules, View};
use crate::file::{FileError, Table, Value, no_include, read_json};
use crate::json::JsonError;
use crate::tactical::{
    self, Clock, Contact, Map, Progress, Sighting, Theater, Unit, UnitId, read_hex, read_id,
    read_needs, share_map,
};
use crate::{BySide, Game, Ratio, Side};

/// As much TS as the board can add up.
const MAX_STRENGTH: f64 = 1e13;
/// The largest that an army is ever seen to be.
const MAX_SIZE: f64 = 1e10;
/// More than the richest objectives can pay in the longest campaign.
const MAX_TREASURY: f64 = 1e19;
const MAX_LEVIES: usize = 100_000;

const OWN_KEYS: [&str; 3] = ["starting_strength", "losses", "levies"];
const ARMY_KEYS: [&str; 6] =
    ["id", "has_attacked", "admiral", "general", "troop_strength", "speed"];
const FOUGHT_KEYS: [&str; 7] =
    ["id", "name", "strategy", "leadership", "tl", "tl_phase", "elements"];

pub(super) fn view(text: &str, earlier: &[&View]) -> Result<View, JsonError> {
    read_json(text, |root| {
        root.check_game(Campaign::NAME)?;
        let keys = [&Theater::KEYS[..], &Clock::KEYS, &scenario::KEYS, &["battle"]];
        let file = root.table(&keys.concat())?;
        let rules = scenario::rules(&file, &mut no_include)?;
        let known = earlier.iter().map(|view| &view.rules).find(|known| ***known == rules);
        let rules = known.map_or_else(|| Arc::new(rules), Arc::clone);
        let (mut theater, incomes) = scenario::theater(&file, &rules)?;
        share_map(&mut theater, earlier.iter().map(|view| &view.board));
        let clock = Clock::read(&file, &theater)?;
        let mut view = sides(&file, (theater, clock), incomes, rules)?;
        view.battle = file.get("battle").map(|value| engagement(value, &view)).transpose()?;
        Ok(view)
    })
}

fn sides(
    file: &Table,
    (theater, Clock { side, turn }): (Theater, Clock),
    incomes: Arc<[Amount]>,
    rules: Arc<Rules>,
) -> Result<View, FileError> {
    let Theater { turns, fog, map, objectives, .. } = theater;
    let mut needs = BySide::default();
    let mut contacts = Vec::new();
    let mut fought = Vec::new();
    if let Some(enemy) = file.get(side.enemy().name()) {
        let enemy = enemy.table(&["needs_percent", "armies", "fought"])?;
        needs[side.enemy()] = read_needs(&enemy, !objectives.is_empty())?;
        contacts = read_contacts(&enemy, side.enemy(), &map, turn)?;
        fought = read_fought(&enemy, side.enemy(), &rules)?;
    }
    let own = file.require(side.name())?.table(&[&scenario::SIDE_KEYS[..], &OWN_KEYS].concat())?;
    needs[side] = read_needs(&own, !objectives.is_empty())?;
    let (camp, units) = read_camp(&own, side, &map, &rules, &contacts)?;

    let strength = |value: Value| value.ratio(0.0..=MAX_STRENGTH);
    let mut starting_firepower = firepower(camp.armies.iter().map(Army::troop_strength).sum());
    own.update("starting_strength", &mut starting_firepower, strength)?;
    let mut losses = BySide::<Ratio>::default();
    own.update("losses", &mut losses[side], strength)?;
    let board = tactical::View {
        side,
        turn,
        turns,
        fog,
        uses_supply: false,
        map,
        objectives,
        needs,
        units,
        contacts,
        starting_firepower,
        losses,
        arrivals: Vec::new(),
        scored: BySide::default(),
        briefing: None,
    };
    Ok(View { board, camp, incomes, fought, battle: None, rules })
}

fn read_contacts(
    enemy: &Table,
    side: Side,
    map: &Map,
    turn: u32,
) -> Result<Vec<Contact>, FileError> {
    let mut contacts: Vec<Contact> = Vec::new();
    for (nth, entry) in enemy.list("armies", MAX_COMMANDERS)?.into_iter().enumerate() {
        let table = entry.table(&[&["id", "at", "size"][..], &Sighting::KEYS].concat())?;
        let id = read_id(&table, side, nth, MAX_COMMANDERS)?;
        let at = read_hex(table.require("at")?, map.frame())?;
        let size = table.require("size")?.ratio(1.0..=MAX_SIZE)?;
        let contact = Sighting::read(&table, glimpse(map, id, at, size), turn)?;
        if contacts.iter().any(|other| other.unit.id == id) {
            return Err(table.error("id", format!("two armies have the id {id}")));
        }
        if contact.in_sight && contacts.iter().any(|other| other.in_sight && other.unit.at == at) {
            return Err(table.error("at", format!("two armies stand at {}", map.frame().place(at))));
        }
        contacts.push(contact);
    }
    contacts.sort_by_key(|contact| contact.unit.id);
    Ok(contacts)
}

fn read_fought(
    enemy: &Table,
    side: Side,
    rules: &Rules,
) -> Result<Vec<(UnitId, Force)>, FileError> {
    let fought = |entry: Value| {
        let table = entry.table(&FOUGHT_KEYS)?;
        let id = table.require("id").and(read_id(&table, side, 0, MAX_COMMANDERS))?;
        let mut force = Force::new(table.require("name")?.text()?, side);
        battle::read_skills(&table, &mut force)?;
        battle::read_tl(&table, &mut force)?;
        let elements = battle::read_entries(table.get("elements"), &force, &rules.battle)?;
        if elements.is_empty() {
            return Err(table.error("elements", format!("{} has no elements", force.name)));
        }
        force.set_elements(elements, &rules.battle);
        Ok((id, force))
    };
    enemy.list("fought", MAX_COMMANDERS)?.into_iter().map(fought).collect()
}

/// All that the viewer has, and the unit that each of its armies is on the board.
fn read_camp(
    own: &Table,
    side: Side,
    map: &Map,
    rules: &Rules,
    contacts: &[Contact],
) -> Result<(Camp, Vec<Unit>), FileError> {
    let seen = contacts.iter().filter(|contact| contact.in_sight).map(|contact| contact.unit.at);
    let include = &mut no_include;
    let mut reader = Reader {
        rosters: battle::Rosters::default(),
        rules,
        map,
        include,
        names: Vec::new(),
        posts: seen.collect(),
    };
    let mut camp = reader.camp(own, side, &["lost"])?;
    own.update("treasury", &mut camp.treasury, |value| Amount::read(value, MAX_TREASURY))?;

    // A battle can leave an army where no file may begin it, so its footing is not checked.
    let posts = reader.armies(own, &mut camp, &[&ARMY_KEYS[..], &Progress::KEYS].concat())?;
    let mut units = Vec::new();
    for (army, (at, table)) in camp.armies.iter_mut().zip(posts) {
        if read_id(&table, side, army.id.nth(), MAX_COMMANDERS)? != army.id {
            let cause = format!("the army of {} has the id {}", army.force.name, army.id);
            return Err(table.error("id", cause).with_help("it follows the list of commanders"));
        }
        table.update("has_attacked", &mut army.has_attacked, Value::flag)?;
        read_commands(&table, army, camp.commanders.len())?;
        let mut unit = Unit::marker(map, army.id, at);
        unit.equip(army.outfit(rules));
        Progress::read(&table, &mut unit, map, contacts)?;
        units.push(unit);
    }

    for (nth, entry) in own.list("commanders", MAX_COMMANDERS)?.into_iter().enumerate() {
        if entry.any_table()?.get("lost").map_or(Ok(false), Value::flag)? {
            camp.free.retain(|free| free.nth() != nth);
        }
    }
    for entry in own.list("levies", MAX_LEVIES)? {
        let table = entry.table(&["at", "recruit", "ready"])?;
        let recruit = table.require("recruit")?.whole(0..=u32::MAX)? as usize;
        if recruit >= camp.recruits.len() {
            return Err(table.error("recruit", format!("{side} has no recruit {recruit}")));
        }
        let at = read_hex(table.require("at")?, map.frame())?;
        camp.levies.push(Levy {
            at,
            recruit,
            ready: table.require("ready")?.whole(1..=1_000_000)?,
        });
    }
    Ok((camp, units))
}

/// Only a fleet with troops aboard has two commands. Its side has this many `commanders`.
fn read_commands(table: &Table, army: &mut Army, commanders: usize) -> Result<(), FileError> {
    let side = army.id.side();
    let commander = |value: Value| {
        let id = UnitId(value.whole(0..=u16::MAX.into())? as u16);
        let is_own = id.side() == side && id.nth() < commanders;
        is_own.then_some(id).ok_or_else(|| value.error(format!("{side} has no commander {id}")))
    };
    let [admiral, general] = ["admiral", "general"].map(|key| table.get(key).map(commander));
    let admiral = admiral.transpose()?;
    let general = general.transpose()?;
    if !army.is_laden() || admiral.or(general).is_none() {
        return Ok(());
    }
    if (admiral == Some(army.id)) == (general == Some(army.id)) {
        let cause =
            format!("{} is either the admiral or the general of this fleet", army.force.name);
        return Err(table.error("commander", cause));
    }
    army.commands = Commands { admiral, general };
    Ok(())
}

fn engagement(value: Value, view: &View) -> Result<Engagement<battle::View>, FileError> {
    let board = &view.board;
    let table = value.any_table()?;
    let keys = ["armies", "at", "step"];
    let battle = battle::read_battle(value, &keys, &view.rules.battle, board.side)?;
    let situation = &battle.situation;
    let listed = table.require("armies")?;
    let entries = listed.list(situation.count())?;
    if entries.len() < situation.count() || situation[0].side == situation[1].side {
        let cause = "expected an id for each force: the attacker, its target, and then the allies";
        return Err(listed.error(cause));
    }
    let seen = board.contacts.iter().filter(|c| c.in_sight).map(|contact| &contact.unit);
    let present = board.units.iter().chain(seen);
    let (mut armies, mut posts) = (Vec::new(), Vec::new());
    for (force, entry) in entries.into_iter().enumerate() {
        let id = UnitId(entry.whole(0..=u16::MAX.into())? as u16);
        let side = situation[force].side;
        let unit = present.clone().find(|unit| unit.id == id && id.side() == side);
        let Some(unit) = unit.filter(|_| !armies.contains(&id)) else {
            return Err(entry.error(format!("{id} is not another army of {side}'s in sight")));
        };
        armies.push(id);
        posts.push(unit.at);
    }
    let mut at = posts[1];
    let mut step = 1;
    table.update("at", &mut at, |value| read_hex(value, board.map.frame()))?;
    table.update("step", &mut step, |v| v.whole(1..=view.rules.tactical.steps_per_turn()))?;
    Ok(Engagement { battle, armies, at, step })
}
