//! Reading a view, and refusing one that no game could reach.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Clock, Progress, Sighting, read_id, share_map};
use crate::file::{FileError, Table, Value, no_include, read_json};
use crate::json::JsonError;
use crate::tactical::roster::Roster;
use crate::tactical::rulebook::{STATS_KEYS, TYPE_KEYS};
use crate::tactical::scenario::read::{self as scenario, MAX_UNITS_A_SIDE, UNIT_KEYS};
use crate::tactical::{Contact, Map, Tactical, Theater, Unit, View, read_needs};
use crate::{BySide, Game, Ratio, Side};

/// More than the most units have together.
const MAX_FIREPOWER: f64 = 1e9;
/// A unit in play may be nearer to its end than a scenario can begin it.
const MAX_DAMAGE: Ratio = Ratio::from_millionths(999_999);

const SIDE_KEYS: [&str; 4] = ["needs_percent", "losses", "units", "starting_firepower"];

pub(super) fn view(text: &str, earlier: &[&View]) -> Result<View, JsonError> {
    read_json(text, |root| {
        root.check_game(Tactical::NAME)?;
        let keys =
            [&Theater::KEYS[..], &Clock::KEYS, &scenario::KEYS, &TYPE_KEYS, &["uses_supply"]];
        let file = root.table(&keys.concat())?;
        let rules = Arc::new(scenario::rules(&file, &mut no_include)?);
        let mut theater = Theater::read(&file, rules, &[])?;
        share_map(&mut theater, earlier.iter().copied());
        let clock = Clock::read(&file, &theater)?;
        forces(&file, theater, clock)
    })
}

fn forces(file: &Table, theater: Theater, Clock { side, turn }: Clock) -> Result<View, FileError> {
    let Theater { turns, fog, map, objectives, .. } = theater;
    let own = file.require(side.name())?.table(&SIDE_KEYS)?;
    let enemy = file.get(side.enemy().name()).map(|v| v.table(&SIDE_KEYS[..3])).transpose()?;
    let mut reader = Reader { map: &map, placed: Roster::new(map.frame()), ids: BTreeSet::new() };
    let contacts =
        enemy.as_ref().map_or(Ok(Vec::new()), |enemy| reader.contacts(enemy, side, turn))?;
    let units = reader.units(&own, side, &contacts)?;

    let listed = || units.iter().chain(contacts.iter().map(|contact| &contact.unit));
    let mut uses_supply = listed().any(|unit| map.rules()[unit.kind].supplier);
    file.update("uses_supply", &mut uses_supply, Value::flag)?;
    let mut starting_firepower = units.iter().map(|unit| unit.stats.firepower).sum();
    own.update("starting_firepower", &mut starting_firepower, |v| v.ratio(0.01..=MAX_FIREPOWER))?;
    let (mut needs, mut losses) = (BySide::default(), BySide::<Ratio>::default());
    listed().for_each(|unit| losses[unit.id.side()] += unit.stats.firepower - unit.worth());
    for (side, table) in [(side, Some(&own)), (side.enemy(), enemy.as_ref())] {
        let Some(table) = table else { continue };
        needs[side] = read_needs(table, !objectives.is_empty())?;
        table.update("losses", &mut losses[side], |value| value.ratio(0.0..=MAX_FIREPOWER))?;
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
    })
}

struct Reader<'a> {
    map: &'a Map,
    /// The units so far that are known to be where they are listed.
    placed: Roster,
    ids: BTreeSet<u16>,
}

impl Reader<'_> {
    fn contacts(
        &mut self,
        enemy: &Table,
        viewer: Side,
        turn: u32,
    ) -> Result<Vec<Contact>, FileError> {
        let mut contacts = Vec::new();
        for (nth, entry) in enemy.list("units", MAX_UNITS_A_SIDE)?.into_iter().enumerate() {
            let (table, unit) = self.unit(entry, (viewer.enemy(), nth), &Sighting::KEYS)?;
            let contact = Sighting::read(&table, unit, turn)?;
            if contact.in_sight {
                scenario::place(unit, &table, self.map, &mut self.placed)?;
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
        for (nth, entry) in own.list("units", MAX_UNITS_A_SIDE)?.into_iter().enumerate() {
            let (table, mut unit) = self.unit(entry, (side, nth), &Progress::KEYS)?;
            Progress::read(&table, &mut unit, self.map, contacts)?;
            scenario::place(unit, &table, self.map, &mut self.placed)?;
            units.push(unit);
        }
        if units.is_empty() {
            return Err(own.error("units", format!("{side} has no units, so nothing to order")));
        }
        units.sort_by_key(|unit| unit.id);
        Ok(units)
    }

    fn unit<'v>(
        &mut self,
        entry: Value<'v>,
        position: (Side, usize),
        more_keys: &[&str],
    ) -> Result<(Table<'v>, Unit), FileError> {
        let table = entry.table(&[&["id"][..], &UNIT_KEYS, &STATS_KEYS, more_keys].concat())?;
        let id = read_id(&table, position, MAX_UNITS_A_SIDE)?;
        if !self.ids.insert(id.0) {
            return Err(table.error("id", format!("two units have the id {id}")));
        }
        let unit = scenario::unit(&table, id, self.map, MAX_DAMAGE)?;
        Ok((table, unit))
    }
}
