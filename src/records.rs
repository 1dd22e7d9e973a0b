//! The replays that `train --imitate` learns from, as the lines that a run keeps of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sandtable_rules::{BySide, Side, name};
use sandtable_training::Record;

use crate::failure::{Failure, Result};
use crate::options::Dialect;
use crate::run_folder::line;
use crate::venue::Venue;
use crate::{files, notes};

/// What the page calls the person who plays.
const PERSON: &str = "you";
/// Of all the lines, which are sent to each of a cluster's workers.
const MAX_BYTES: usize = 256 << 20;

/// The replays in `folder`, in the order of their names.
pub fn replays_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable =
        |error| Failure::input(format!("cannot read the folder {}: {error}", folder.display()));
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(unreadable)?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    let is_json =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let (replays, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_json);
    if replays.is_empty() {
        let cause = format!("{} holds no replay", folder.display());
        return Err(Failure::advising(
            cause,
            "save some with `match --replays`, or from the page when a game ends",
        ));
    } else if let Some(first) = others.first() {
        let more = if others.len() > 1 {
            format!(", with {} more", others.len() - 1)
        } else {
            String::new()
        };
        notes::add(format!("{} is no .json file, and is ignored{more}", first.display()));
    }
    Ok(replays)
}

/// A line for each of the `replays` in which one of the `imitated` agents plays. With none named,
/// they are of the agent that plays in the most.
pub(crate) fn read(
    venue: &dyn Venue,
    replays: &[PathBuf],
    imitated: &[String],
    dialect: Dialect,
) -> Result<String> {
    let mut all = Vec::new();
    let mut bytes = 0;
    for path in replays {
        let read = venue.record(files::text(path)?.text());
        let (agents, mut record) = read.map_err(|cause| Failure::in_file(path, cause))?;
        record.name = path.file_name().unwrap_or_default().to_string_lossy().into();
        bytes += line(&record).len();
        if bytes > MAX_BYTES {
            let cause =
                format!("the replays' scenarios and orders may have {} MB in all", MAX_BYTES >> 20);
            return Err(Failure::input(cause));
        }
        all.push((agents, record));
    }
    let chosen = choose(&Vec::from_iter(all.iter().map(|(agents, _)| agents)), imitated, dialect)?;
    let lines = all.into_iter().map(|(agents, record)| {
        let sides = Side::BOTH.into_iter().filter(|&side| chosen.contains(&agents[side]));
        Record { sides: sides.collect(), ..record }
    });
    Ok(lines.filter(|record| !record.sides.is_empty()).map(|record| line(&record)).collect())
}

/// The names of those who are imitated, of the players of these `games`.
fn choose(games: &[&BySide<String>], imitated: &[String], dialect: Dialect) -> Result<Vec<String>> {
    let mut seats = BTreeMap::<&str, usize>::new();
    for agents in games {
        Side::BOTH.into_iter().for_each(|side| *seats.entry(&agents[side]).or_default() += 1);
    }
    if !imitated.is_empty() {
        let find = |name: &String| {
            name::find("agent of the replays", name, seats.keys().map(|&it| (it, it)))
        };
        return imitated.iter().map(|name| Ok(find(name)?.into())).collect();
    }
    // The first agent of a match is blue in its first game.
    let rank = |&(&name, &count): &(&&str, &usize)| (count, name == PERSON, name == games[0].blue);
    let (&chosen, _) = seats.iter().max_by_key(rank).expect("there is a replay");
    if seats.len() > 1 {
        let others = Vec::from_iter(seats.keys().copied().filter(|&name| name != chosen).take(8));
        notes::add(format!(
            "\"{chosen}\" is imitated, and not: {}. To choose, name each with {}",
            others.join(", "),
            dialect.option("imitate-agent")
        ));
    }
    Ok(vec![chosen.into()])
}

/// The records in the `lines` that [`read`] gave.
pub(crate) fn parse(lines: &str) -> Result<Vec<Record>> {
    let records = lines.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>();
    records.map_err(|error| {
        Failure::input(format!("the run's copy of the replays is damaged: {error}"))
    })
}
