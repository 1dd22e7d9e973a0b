//! Reading a campaign's file, and refusing one that could not be played.

use std::sync::Arc;

use super::{Deployment, Scenario};
use crate::battle::{self, Amount, Force, Mobility};
use crate::campaign::{Army, Camp, Campaign, Rules};
use crate::file::{Document, FileError, Include, Source, Table, Value};
use crate::tactical::{self, Hex, Map, Theater, UnitId};
use crate::{BySide, Game, Side, name};

pub(in crate::campaign) const MAX_COMMANDERS: usize = 200;
/// With raising nothing, they fill a menu.
const MAX_RECRUITS: usize = 31;
const MAX_MONEY: f64 = 1e12;

pub(in crate::campaign) const KEYS: [&str; 5] =
    ["rules", "blue", "red", "element_type", "terrain_type"];
pub(in crate::campaign) const SIDE_KEYS: [&str; 7] =
    ["needs_percent", "treasury", "tl", "tl_phase", "commanders", "armies", "recruits"];
const ARMY_KEYS: [&str; 5] = ["commander", "at", "elements", "roster", "columns"];

pub(super) fn scenario(source: &Source, include: &mut Include) -> Result<Scenario, FileError> {
    let document = Document::parse(source)?;
    document.root().check_game(Campaign::NAME)?;
    let file = document.root().table(&[&Theater::KEYS[..], &KEYS].concat())?;
    let rules = Arc::new(rules(&file, include)?);
    let (Theater { name, turns, fog, map, objectives }, incomes) = theater(&file, &rules)?;

    let mut reader = Reader {
        rules: &rules,
        map: &map,
        include,
        names: Vec::new(),
        posts: Vec::new(),
        rosters: battle::Rosters::default(),
    };
    let mut deployment =
        |side: Side| reader.deployment(file.require(side.name())?, side, !objectives.is_empty());
    let sides = BySide { blue: deployment(Side::Blue)?, red: deployment(Side::Red)? };
    reader.rosters.note_strays();
    Ok(Scenario { name, turns, fog, rules, map, objectives, incomes, sides })
}

/// The map and the objectives, and what each of them pays.
pub(in crate::campaign) fn theater(
    file: &Table,
    rules: &Rules,
) -> Result<(Theater, Arc<[Amount]>), FileError> {
    let theater = Theater::read(file, Arc::clone(&rules.tactical), &["income"])?;
    let income = |entry: Value| money(entry.any_table()?.get("income"));
    let incomes = file.list("objectives", theater.objectives.len())?.into_iter().map(income);
    Ok((theater, incomes.collect::<Result<_, _>>()?))
}

pub(in crate::campaign) fn rules(file: &Table, include: &mut Include) -> Result<Rules, FileError> {
    let mut rules = Rules::clone(&Rules::built_in());
    match file.get("rules").map(|value| (value, value.text())) {
        Some((path, Ok(_))) => {
            let source = path.included(include)?;
            rules.amend(Some(Document::parse(&source)?.root()), Some(file))?;
        }
        table => rules.amend(table.map(|(table, _)| table), Some(file))?,
    }
    Ok(rules)
}

fn money(value: Option<Value>) -> Result<Amount, FileError> {
    value.map_or(Ok(Amount::default()), |value| value.ratio(0.0..=MAX_MONEY).map(Amount::from))
}

/// Reads what the sides have.
pub(in crate::campaign) struct Reader<'a, 'i> {
    pub(in crate::campaign) rules: &'a Rules,
    pub(in crate::campaign) map: &'a Map,
    pub(in crate::campaign) include: &'a mut Include<'i>,
    /// Those of both sides so far.
    pub(in crate::campaign) names: Vec<Arc<str>>,
    pub(in crate::campaign) posts: Vec<Hex>,
    pub(in crate::campaign) rosters: battle::Rosters,
}

impl Reader<'_, '_> {
    fn deployment(
        &mut self,
        value: Value,
        side: Side,
        has_objectives: bool,
    ) -> Result<Deployment, FileError> {
        let table = value.table(&SIDE_KEYS)?;
        let mut camp = self.camp(&table, side, &[])?;
        camp.treasury = money(table.get("treasury"))?;
        let posts = self.armies(&table, &mut camp, &[])?;
        for (army, (at, table)) in camp.armies.iter().zip(&posts) {
            self.check_footing(army, *at, table)?;
        }
        let posts = posts.into_iter().map(|(at, _)| at).collect();
        Ok(Deployment { camp, posts, needs: tactical::read_needs(&table, has_objectives)? })
    }

    /// A side's commanders, who may have `more_keys`, and what it can raise.
    pub(in crate::campaign) fn camp(
        &mut self,
        table: &Table,
        side: Side,
        more_keys: &[&str],
    ) -> Result<Camp, FileError> {
        let mut nation = Force::new(side.name(), side);
        battle::read_tl(table, &mut nation)?;
        let entries = table.require("commanders")?.list(MAX_COMMANDERS)?;
        let commanders = entries
            .into_iter()
            .map(|entry| self.commander(entry, &nation, more_keys))
            .collect::<Result<Arc<[Force]>, _>>()?;
        if commanders.is_empty() {
            return Err(table.error("commanders", format!("{side} has no commanders")));
        }
        let recruits = battle::read_entries(table.get("recruits"), &nation, &self.rules.battle)?;
        for (entry, recruit) in table.list("recruits", MAX_RECRUITS)?.into_iter().zip(&recruits) {
            if recruit.kind.mobility == Mobility::Water || recruit.count == 0 {
                return Err(entry.error("a town raises at least one element, and no ships"));
            }
        }
        Ok(Camp {
            armies: Vec::new(),
            free: Vec::new(),
            treasury: Amount::default(),
            recruits: recruits.into(),
            levies: Vec::new(),
            commanders,
        })
    }

    /// Gives `camp` its armies, which may have `more_keys`, and returns the post and table of each.
    pub(in crate::campaign) fn armies<'v>(
        &mut self,
        table: &Table<'v>,
        camp: &mut Camp,
        more_keys: &[&str],
    ) -> Result<Vec<(Hex, Table<'v>)>, FileError> {
        let side = camp.commanders[0].side;
        let mut armies = Vec::<(Army, _)>::new();
        for entry in table.require("armies")?.list(MAX_COMMANDERS)? {
            let table = entry.table(&[&ARMY_KEYS, more_keys].concat())?;
            let (army, at) = self.army(&table, camp, side)?;
            if armies.iter().any(|(other, _)| other.id == army.id) {
                return Err(entry.error(format!("{} commands two armies", army.force.name)));
            }
            armies.push((army, (at, table)));
        }
        if armies.is_empty() {
            return Err(table.error("armies", format!("{side} has no armies")));
        }
        armies.sort_by_key(|(army, _)| army.id);
        let posts;
        (camp.armies, posts) = armies.into_iter().unzip();
        camp.release_the_rest(side);
        Ok(posts)
    }

    fn commander(
        &mut self,
        entry: Value,
        nation: &Force,
        more_keys: &[&str],
    ) -> Result<Force, FileError> {
        let table = entry.table(&[&["name", "strategy", "leadership"], more_keys].concat())?;
        let text = table.require("name")?.text()?.trim();
        let mut commander = nation.clone();
        if text.is_empty() || self.names.iter().any(|other| name::same(other, text)) {
            return Err(table.error("name", "each commander needs a name that no other has"));
        }
        commander.name = text.into();
        battle::read_skills(&table, &mut commander)?;
        self.names.push(Arc::clone(&commander.name));
        Ok(commander)
    }

    fn army(&mut self, table: &Table, camp: &Camp, side: Side) -> Result<(Army, Hex), FileError> {
        let commanders = camp.commanders.iter().map(|commander| &*commander.name).zip(0..);
        let nth = table.require("commander")?.one_of("commander", commanders)?;
        let elements =
            self.rosters.read(table, &camp.commanders[nth], &self.rules.battle, self.include)?;
        let army = camp.muster(UnitId::new(side, nth), elements, self.rules);
        let at = tactical::read_hex(table.require("at")?, self.map.frame())?;
        if army.force.elements().iter().all(|element| element.count == 0) {
            Err(table.error("commander", format!("{} has no elements", army.force.name)))
        } else if self.posts.contains(&at) {
            Err(table.error("at", format!("two armies stand at {}", self.map.frame().place(at))))
        } else {
            self.posts.push(at);
            Ok((army, at))
        }
    }

    fn check_footing(&self, army: &Army, at: Hex, table: &Table) -> Result<(), FileError> {
        let name = &army.force.name;
        let place = self.map.frame().place(at);
        let terrain = &self.map[at];
        if army.is_overloaded() {
            Err(table.error(
                "commander",
                format!("the ships of {name} cannot carry all its other elements"),
            ))
        } else if !army.pace.admitted_to(terrain) {
            Err(table.error(
                "at",
                format!("the army of {name} cannot stand at {place}, which is {}", terrain.name),
            ))
        } else {
            Ok(())
        }
    }
}
