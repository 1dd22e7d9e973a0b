//! Reading a view, and refusing one that no game could reach.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Clock, Progress, Sighting, read_id, share_map};
use crate::file::{FileError, Table, Value, no_include, read_json};
use crate::json::JsonError;
use crate::tactical::objective::MAX_SCORE;
use crate::tactical::roster::Roster;
use crate::tactical::rulebook::{STATS_KEYS, TYPE_KEYS};
use crate::tactical::scenario::objectives;
use crate::tactical::scenario::read::{self as scenario, MAX_UNITS_A_SIDE, UNIT_KEYS};
use crate::tactical::{Arrival, Briefing, Contact, Tactical, Theater, Unit, View};
use crate::{BySide, Game, Ratio, Side};

/// More than the most units have together.
const MAX_FIREPOWER: f64 = 1e9;
/// A unit in play may be nearer to its end than a scenario can begin it.
const MAX_DAMAGE: Ratio = Ratio::from_millionths(999_999);

/// The keys that a view adds to a side's in a scenario.
const SIDE_KEYS: [&str; 3] = ["losses", "scored", "arrivals"];

pub(super) fn view(text: &str, earlier: &[&View]) -> Result<View, JsonError> {
    read_json(text, |root| {
        root.check_game(Tactical::NAME)?;
        let keys =
            [&Theater::KEYS[..], &Clock::KEYS, &scenario::KEYS, &TYPE_KEYS, &["uses_supply"]];
        let file = root.table(&keys.concat())?;
        let rules = Arc::new(scenario::rules(&file, &mut no_include)?);
        let mut theater = Theater::read(&file, rules, &objectives::TACTICAL_KEYS)?;
        share_map(&mut theater, earlier.iter().copied());
        let clock = Clock::read(&file, &theater)?;
        forces(&file, theater, clock)
    })
}

fn forces(file: &Table, theater: Theater, Clock { side, turn }: Clock) -> Result<View, FileError> {
    let keys = [&scenario::SIDE_KEYS[..], &SIDE_KEYS].concat();
    let own = file.require(side.name())?.table(&[&keys[..], &["starting_firepower"]].concat())?;
    let enemy = file.get(side.enemy().name()).map(|value| value.table(&keys)).transpose()?;
    let mut reader = Reader {
        theater: &theater,
        turn,
        placed: Roster::new(theater.map.frame()),
        ids: BTreeSet::new(),
        arrivals: Vec::new(),
    };
    let contacts = enemy.as_ref().map_or(Ok(Vec::new()), |enemy| reader.contacts(enemy, side))?;
    let units = reader.units(&own, side, &contacts)?;
    let mut arrivals = reader.arrivals;
    arrivals.sort_by_key(|arrival| arrival.unit.id);

    let Theater { turns, fog, map, objectives, .. } = theater;
    let listed = || units.iter().chain(contacts.iter().map(|contact| &contact.unit));
    let all = || listed().chain(arrivals.iter().map(|arrival| &arrival.unit));
    let mut uses_supply = all().any(|unit| map.rules()[unit.kind].supplier);
    file.update("uses_supply", &mut uses_supply, Value::flag)?;
    let army = || all().filter(|unit| unit.id.side() == side);
    if army().next().is_none() {
        return Err(own.error("units", format!("{side} has no units, so nothing to order")));
    }
    let mut starting_firepower = army().map(|unit| unit.stats.firepower).sum();
    own.update("starting_firepower", &mut starting_firepower, |v| v.ratio(0.01..=MAX_FIREPOWER))?;
    let mut needs = BySide::default();
    let [mut losses, mut scored] = [BySide::<Ratio>::default(); 2];
    listed().for_each(|unit| losses[unit.id.side()] += unit.stats.firepower - unit.worth());
    for (side, table) in [(side, Some(&own)), (side.enemy(), enemy.as_ref())] {
        let Some(table) = table else { continue };
        needs[side] = objectives::needs(table, &objectives)?;
        table.update("losses", &mut losses[side], |value| value.ratio(0.0..=MAX_FIREPOWER))?;
        table.update("scored", &mut scored[side], |value| value.ratio(0.0..=MAX_SCORE.to_f64()))?;
    }
    Ok(View {
        side,
        turn,
        turns,
        fog,
        uses_supply,
        map,
        objectives,
        needs,
        units,
        contacts,
        starting_firepower,
        losses,
        arrivals,
        scored,
        briefing: Briefing::read(file)?.told_to(side),
    })
}

struct Reader<'a> {
    theater: &'a Theater,
    turn: u32,
    /// The units so far that are known to be where they are listed.
    placed: Roster,
    ids: BTreeSet<u16>,
    arrivals: Vec<Arrival>,
}

impl Reader<'_> {
    fn contacts(&mut self, enemy: &Table, viewer: Side) -> Result<Vec<Contact>, FileError> {
        let mut contacts = Vec::new();
        for (table, unit) in self.on_the_map(enemy, viewer.enemy(), &Sighting::KEYS)? {
            let contact = Sighting::read(&table, unit, self.turn)?;
            if contact.in_sight {
                scenario::place(unit, &table, &self.theater.map, &mut self.placed)?;
            }
            contacts.push(contact);
        }
        contacts.sort_by_key(|contact| contact.unit.id);
        Ok(contacts)
    }

    fn units(
        &mut self,
        own: &Table,
        side: Side,
        contacts: &[Contact],
    ) -> Result<Vec<Unit>, FileError> {
        let mut units = Vec::new();
        for (table, mut unit) in self.on_the_map(own, side, &Progress::KEYS)? {
            Progress::read(&table, &mut unit, &self.theater.map, contacts)?;
            scenario::place(unit, &table, &self.theater.map, &mut self.placed)?;
            units.push(unit);
        }
        units.sort_by_key(|unit| unit.id);
        Ok(units)
    }

    /// Reads a side's two lists, and returns the units on the map, which may have `more_keys`. As
    /// in a scenario, one of its `units` is still to come if it `arrives` in a later turn.
    fn on_the_map<'v>(
        &mut self,
        force: &Table<'v>,
        side: Side,
        more_keys: &[&str],
    ) -> Result<Vec<(Table<'v>, Unit)>, FileError> {
        let units = force.list("units", MAX_UNITS_A_SIDE)?;
        let arrivals = force.list("arrivals", MAX_UNITS_A_SIDE - units.len())?;
        let keys = [&["id"][..], &UNIT_KEYS, &STATS_KEYS].concat();
        let all_keys = [&keys, more_keys].concat();
        let mut present = Vec::new();
        for (nth, entry) in units.iter().chain(&arrivals).enumerate() {
            let table = entry.table(&all_keys)?;
            let id = read_id(&table, side, nth, MAX_UNITS_A_SIDE)?;
            if !self.ids.insert(id.0) {
                return Err(table.error("id", format!("two units have the id {id}")));
            }
            let unit = scenario::unit(&table, id, &self.theater.map, MAX_DAMAGE)?;
            let turn = scenario::arrives(&table, self.theater.turns)?.unwrap_or(1);
            if nth < units.len() && turn <= self.turn {
                present.push((table, unit));
                continue;
            }
            table.require("arrives")?;
            if let Some(key) = more_keys.iter().find(|key| table.get(key).is_some()) {
                return Err(table.error(key, format!("a unit still to come has no \"{key}\"")));
            }
            self.arrivals.push(Arrival { unit, turn });
        }
        Ok(present)
    }
}
