//! Reading a view, and refusing one that no battle could reach.

use std::sync::Arc;

use crate::battle::scenario::read as scenario;
use crate::battle::{Battle, Rosters, Rules, Setting, Situation, View};
use crate::file::{FileError, Table, Value, no_include, read_json};
use crate::json::JsonError;
use crate::{Game, Side};

const FORCE_KEYS: [&str; 5] = ["merged_into", "pick", "shown", "troop_strength", "legal"];

pub(super) fn view(text: &str, earlier: &[&View]) -> Result<View, JsonError> {
    read_json(text, |root| {
        root.check_game(Battle::NAME)?;
        let file = root.table(&[&scenario::KEYS[..], &scenario::FIELD_KEYS, &["side"]].concat())?;
        let mut setting = scenario::setting(&file, Rules::built_in(), &mut no_include)?;
        let mut known = earlier.iter().map(|view| &view.situation.setting.rules);
        if let Some(rules) = known.find(|rules| **rules == setting.rules) {
            setting.rules = Arc::clone(rules);
        }
        field(&file, setting, Side::read(file.require("side")?)?)
    })
}

/// The view of a battle within another game, whose table may have `more_keys`.
pub(crate) fn read_battle(
    value: Value,
    more_keys: &[&str],
    rules: &Arc<Rules>,
    side: Side,
) -> Result<View, FileError> {
    let table = value.table(&[&scenario::FIELD_KEYS, more_keys].concat())?;
    field(&table, scenario::setting(&table, Arc::clone(rules), &mut no_include)?, side)
}

fn field(file: &Table, setting: Setting, side: Side) -> Result<View, FileError> {
    let rosters = &mut Rosters::default();
    let (situation, tables) =
        scenario::field(file, setting, &FORCE_KEYS, &mut no_include, rosters)?;
    check_secrets(file, &situation, side)?;
    let mut view = View::new(situation, side);
    for (force, table) in tables.iter().enumerate() {
        let forces = &view.situation.forces;
        let own = &view.situation[force];
        let is_ally =
            |ally: usize| ally != force && forces.get(ally).is_some_and(|f| f.side == own.side);
        if !own.merged_into().is_none_or(is_ally) {
            return Err(table.error("merged_into", "this is not the number of an ally"));
        }
        read_pick(&mut view, force, table)?;
    }
    let situation = &view.situation;
    let pursues = situation.pursuer().is_some_and(|force| situation[force].side == side);
    if view.due().next().is_none() && !pursues {
        let cause =
            if situation.over { "the battle is over" } else { "all its forces have picked" };
        return Err(file.error("side", format!("{side} has nothing to order: {cause}")));
    }
    Ok(view)
}

/// Orders name a force by its place in a view, so reading one may neither drop nor move any.
fn check_secrets(file: &Table, situation: &Situation, side: Side) -> Result<(), FileError> {
    for (place, entry) in file.list("force", situation.count())?.into_iter().enumerate() {
        let table = entry.any_table()?;
        let name = &situation[place].name;
        if table.require("name")?.text()?.trim() != &**name {
            let cause = "a view lists secret forces last, in the order in which they arrive";
            return Err(entry.error(cause).with_help(format!("{name} belongs here")));
        }
        if situation.is_hidden(place, side) {
            let error = table.error("secret", format!("{side} cannot know of {name} yet"));
            return Err(error.with_help("leave it out until it arrives"));
        }
    }
    Ok(())
}

fn read_pick(view: &mut View, force: usize, table: &Table) -> Result<(), FileError> {
    if let Some(value) = table.get("pick") {
        view.learn(force, scenario::pick(value)?).map_err(|illegal| value.error(illegal.0))?;
    }
    if table.get("shown").map_or(Ok(false), Value::flag)? && !view.shown.contains(&force) {
        if !view.picks[force].is_some_and(|pick| pick.strategy.is_slow()) {
            return Err(table.error("shown", "only a slow \"pick\" is shown"));
        }
        view.shown.push(force);
    }
    Ok(())
}
