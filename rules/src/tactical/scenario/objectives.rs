//! The objectives of a scenario's file.

use super::{read_hex, read_needs};
use crate::file::{FileError, Table, Value};
use crate::tactical::{Frame, Hex, Objective};
use crate::{Ratio, Side};

const MAX_OBJECTIVES: usize = 256;
const MAX_POINTS: u32 = 1_000_000;

/// The keys that an objective has in the tactical game, and not in one that uses it as a board.
pub(in crate::tactical) const TACTICAL_KEYS: [&str; 4] = ["name", "per_turn", "only", "exit"];

pub(super) fn read(
    file: &Table,
    more_keys: &[&str],
    frame: Frame,
    is_impassable: impl Fn(Hex) -> bool,
) -> Result<Vec<Objective>, FileError> {
    let mut objectives: Vec<Objective> = Vec::new();
    for entry in file.list("objectives", MAX_OBJECTIVES)? {
        let table = entry.table(&[&["at", "points", "held_by"], more_keys].concat())?;
        let at = table.require("at")?;
        let mut objective = Objective::ordinary(read_hex(at, frame)?, 1, None);
        let place = frame.place(objective.at);
        if objectives.iter().any(|other| other.at == objective.at) {
            return Err(at.error(format!("there are two objectives at {place}")));
        }
        if is_impassable(objective.at) {
            return Err(
                at.error(format!("nobody could take this objective: {place} is impassable"))
            );
        }
        table.update("points", &mut objective.points, |value| value.whole(1..=MAX_POINTS))?;
        let holders = [("blue", Some(Side::Blue)), ("red", Some(Side::Red)), ("nobody", None)];
        table.update("held_by", &mut objective.held_by, |value| value.one_of("side", holders))?;
        table.update("per_turn", &mut objective.per_turn, Value::flag)?;
        table.update("only", &mut objective.only, side)?;
        table.update("exit", &mut objective.exit, side)?;
        check_exit(&objective, &table)?;
        objectives.push(objective);
    }
    Ok(objectives)
}

fn side(value: Value) -> Result<Option<Side>, FileError> {
    value.text().map_err(|error| error.with_help("name a side: \"blue\" or \"red\""))?;
    Side::read(value).map(Some)
}

/// Refuses the keys that contradict an exit.
fn check_exit(objective: &Objective, table: &Table) -> Result<(), FileError> {
    let Some(side) = objective.exit else { return Ok(()) };
    let (key, cause) = if objective.held_by.is_some() {
        ("held_by", "an exit is never held".into())
    } else if objective.per_turn {
        ("per_turn", "an exit pays for each unit that leaves, and not by the turn".into())
    } else if objective.only == Some(side.enemy()) {
        ("only", format!("an exit for {side} cannot pay only {}", side.enemy()))
    } else {
        return Ok(());
    };
    Err(table.error(key, cause).with_help(format!("leave out \"{key}\" or \"exit\"")))
}

/// Its keys, each as `key = value`, between commas.
pub(super) fn write(objective: &Objective, frame: Frame) -> String {
    let Objective { at, points, held_by, per_turn, only, exit } = *objective;
    let held_by = held_by.map_or("nobody", Side::name);
    let mut keys = format!("at = {}, points = {points}, held_by = \"{held_by}\"", frame.place(at));
    keys.extend(per_turn.then_some(", per_turn = true"));
    keys.extend(only.map(|side| format!(", only = \"{side}\"")));
    keys.extend(exit.map(|side| format!(", exit = \"{side}\"")));
    keys
}

/// The share of the ordinary `objectives` with which the `side` wins at once, if it has one.
pub(in crate::tactical) fn needs(
    side: &Table,
    objectives: &[Objective],
) -> Result<Option<Ratio>, FileError> {
    let needs = read_needs(side, !objectives.is_empty())?;
    if needs.is_some() && !objectives.iter().any(Objective::is_ordinary) {
        let cause = "\"needs_percent\" counts only ordinary objectives, and there are none";
        let help = "an ordinary objective has none of \"per_turn\", \"only\" and \"exit\"";
        return Err(side.error("needs_percent", cause).with_help(help));
    }
    Ok(needs)
}
