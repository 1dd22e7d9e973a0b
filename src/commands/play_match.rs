//! `sandtable match`.

use std::fs::{self, File, TryLockError};
use std::ops::Range;
use std::path::{Path, PathBuf};

use sandtable_arena::{PlayedGame, Report, SeatScore, Series, SprtReport, Verdict};
use sandtable_rules::Side;
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::faults::{self, Progress};
use crate::files;
use crate::game_set::Games;
use crate::host::Host;
use crate::job::PlayMatch;
use crate::notes;
use crate::options::Dialect;
use crate::output::{self, Answer};
use crate::overwrite::holds_anything;
use crate::venue::{Entrant, Fixture, Venue};

pub(super) const DEFAULT_GAMES: u64 = 200;
/// Enough that the default hypotheses are all but never left undecided.
const DEFAULT_SPRT_GAMES: u64 = 100_000;

impl PlayMatch {
    pub(super) fn run<S: Games>(self, host: &Host) -> Result<Answer> {
        check_games(self.games(), self.venue.scenarios.spellings.len(), host.dialect)?;
        if let Some((number, games)) =
            self.only_game.zip(self.games).filter(|(k, games)| k >= games)
        {
            let cause = format!("a match of {games} games has no game {number}");
            return Err(Failure::advising(cause, "games are numbered from 0"));
        }
        let mut venue = self.venue.open::<S>(&self.bots, host)?;
        let [a, b] = [&self.a, &self.b].map(|spelling| Entrant::new(spelling, &self.bots));
        let series = Series {
            names: [a.spec.label, b.spec.label],
            pairs: self.games() / 2,
            sprt: self.sprt,
        };
        let pairing = [venue.enter(a, host)?, venue.enter(b, host)?];
        let contest = Contest { venue: &*venue, pairing, series, seed: self.seed.unwrap_or(0) };
        let replays = self.replays.as_deref();
        if let Some(number) = self.only_game {
            return play_only(contest, number, replays, host);
        }
        let report = contest.play(replays, host)?;
        Ok(Answer::new(&report, &summary(&report)))
    }

    fn games(&self) -> u64 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
    }
}

/// Refuses a number of `games` that is no number of pairs, and notes one that is too few for the
/// `scenarios`.
pub(super) fn check_games(games: u64, scenarios: usize, dialect: Dialect) -> Result<()> {
    let pairs = games / 2;
    if games % 2 == 1 {
        let option = dialect.option("games");
        let cause =
            format!("{option} must be even, since games are played in pairs, and {games} is not");
        return Err(Failure::advising(cause, format!("try {option} {}", games + 1)));
    } else if pairs < scenarios as u64 {
        notes::add(format!(
            "{games} games reach only the first {pairs} of the {scenarios} scenarios"
        ));
    }
    Ok(())
}

/// A match between two agents that have entered a venue.
#[derive(Clone, Copy)]
pub(super) struct Contest<'a> {
    pub(super) venue: &'a dyn Venue,
    pub(super) pairing: [usize; 2],
    pub(super) series: Series<'a>,
    pub(super) seed: u64,
}

impl Contest<'_> {
    /// Plays it under a progress bar, and saves its games if there is a folder for `replays`.
    pub(super) fn play(self, replays: Option<&Path>, host: &Host) -> Result<Report> {
        let games = 2 * self.series.pairs;
        let _lock = replays.map(|folder| make_room(folder, 0..games, host.dialect)).transpose()?;
        let progress = Progress::new(games);
        let report = self.series.play(|number| {
            self.play_one(number, replays, host)
                .inspect(|game| progress.count(game, self.series.names))
        })?;
        drop(progress);
        self.venue.tell_notes();
        // Which games were under way when a sequential test ended depends on the threads.
        if let Some(folder) = replays {
            for path in (report.games..games)
                .map(|number| replay_file(folder, number))
                .take_while(|path| path.exists())
            {
                fs::remove_file(&path).map_err(|error| Failure::cannot_write(&path, error))?;
            }
        }
        Ok(report)
    }

    fn play_one(self, number: u64, replays: Option<&Path>, host: &Host) -> Result<PlayedGame> {
        let Contest { venue, pairing, series, seed } = self;
        let fixture = Fixture { pairing, names: series.names, seed, number };
        let (played, replay) = venue.play(fixture, replays.is_some())?;
        host.go_on()?;
        if let Some((folder, replay)) = replays.zip(replay) {
            files::write(&replay_file(folder, number), replay.as_bytes())?;
        }
        Ok(played)
    }
}

fn play_only(contest: Contest, number: u64, replays: Option<&Path>, host: &Host) -> Result<Answer> {
    #[derive(Serialize)]
    struct Fields<'a> {
        only_game: u64,
        #[serde(flatten)]
        report: &'a Report,
    }
    let _lock =
        replays.map(|folder| make_room(folder, number..number + 1, host.dialect)).transpose()?;
    let report = &Report::of(&[contest.play_one(number, replays, host)?], contest.series.names);
    let result = if report.wins > 0 {
        "won"
    } else if report.draws > 0 {
        "drawn"
    } else {
        "lost"
    };
    let [a, b] = &report.agents;
    let [blue, red] = [0, 1].map(|nth| &report.agents[(number as usize + nth) % 2]);
    let rows = [
        ("result", format!("{result}, with a payoff of {:+.3}", report.payoff)),
        ("seats", format!("{blue} is blue, and {red} is red")),
        ("digest", report.digest.clone()),
    ];
    let rows = output::columns(&rows);
    let faults = faults::summary(&report.faults);
    Ok(Answer::new(
        Fields { only_game: number, report },
        &format!("{a} against {b}, game {number}\n{rows}{faults}"),
    ))
}

fn replay_file(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("game-{number:04}.json"))
}

/// Makes the folder for the replays with these `numbers`, unless one of them is there already. No other
/// match can use it while the result is held, but several single games can.
fn make_room(folder: &Path, numbers: Range<u64>, dialect: Dialect) -> Result<File> {
    files::create_folder(folder)?;
    let advice = format!("choose another folder for {}", dialect.option("replays"));
    // Windows locks no folder, and elsewhere the replays are spared a file among them.
    let lock =
        if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".replays.lock")) };
    let lock = lock.map_err(|error| Failure::cannot_write(folder, error))?;
    let is_single = numbers.end - numbers.start == 1;
    if let Err(TryLockError::WouldBlock) =
        if is_single { lock.try_lock_shared() } else { lock.try_lock() }
    {
        return Err(Failure::advising(
            format!("another match is saving its games in {}", folder.display()),
            advice,
        ));
    }
    let number = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix("game-")?.strip_suffix(".json")?.parse().ok()
    };
    let earlier = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number);
    let is_taken =
        |number: &u64| numbers.contains(number) && holds_anything(&replay_file(folder, *number));
    let taken = earlier.filter(is_taken).min();
    match taken.map(|number| replay_file(folder, number)) {
        Some(taken) => Err(Failure::advising(
            format!("{} is an earlier replay", taken.display()),
            format!("{advice}, or empty this one"),
        )),
        None => Ok(lock),
    }
}

fn summary(report: &Report) -> String {
    let Report { agents: [a, b], wins, draws, losses, .. } = report;
    let signed = |elo: f64| {
        if elo.abs() < 2400.0 { format!("{elo:+.0}") } else { format!("{:+}", elo * f64::INFINITY) }
    };
    let [elo_low, elo_high] = report.elo_interval.map(signed);
    let blue_payoff = output::payoff(report.blue_payoff, report.blue_payoff_interval);
    let seat = |side: Side| {
        let SeatScore { score, score_interval: [low, high], .. } = report.seats[side];
        let [score, low, high] = [score.unwrap_or(f64::NAN), low, high].map(|share| 100.0 * share);
        format!("{score:.1}% ({low:.1} to {high:.1}) as {side}")
    };
    let mut rows = vec![
        ("score", output::score(report)),
        ("seats", Side::BOTH.map(seat).join(", and ")),
        ("games", format!("{wins} won, {draws} drawn, {losses} lost")),
        (
            "elo",
            format!("{} ({elo_low} to {elo_high})", report.elo.map_or("a sweep".into(), signed)),
        ),
        ("payoff", output::payoff(report.payoff, report.payoff_interval)),
        ("blue", format!("{:.1}%, with a payoff of {blue_payoff}", 100.0 * report.blue_score)),
        ("digest", report.digest.clone()),
    ];
    rows.extend(report.sprt.map(|test| ("sprt", verdict(test))));
    format!("{a} against {b}\n{}{}", output::columns(&rows), faults::summary(&report.faults))
}

fn verdict(test: SprtReport) -> String {
    let SprtReport { elo: [elo0, elo1], llr, bounds: [low, high], .. } = test;
    let verdict = match test.verdict {
        Verdict::Better => format!("better: it leads by more than {elo0} Elo"),
        Verdict::NotBetter => format!("not better: it leads by less than {elo1} Elo"),
        Verdict::Undecided => {
            format!("undecided between {elo0} and {elo1} Elo: allow more --games")
        }
    };
    format!("{verdict} (LLR {llr:+.2}, bounds {low:+.2} and {high:+.2})")
}
