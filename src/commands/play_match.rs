//! `sandtable match`.

use std::path::{Path, PathBuf};

use sandtable_agents::Wargame;
use sandtable_arena::{Match, Report};

use crate::agent_spec::AgentSpec;
use crate::failure::{Failure, Result};
use crate::files;
use crate::games::ForGame;
use crate::output::{self, Output};
use crate::scenario_spec::ScenarioArgs;

#[derive(clap::Args)]
pub(crate) struct PlayMatch {
    /// The agent that is scored: a name from `list`, or PATH.safetensors, after an optional LABEL=
    a: String,
    /// Its opponent
    b: String,
    #[command(flatten)]
    scenarios: ScenarioArgs,
    /// How many games: an even number, since each map is played from both seats
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// Decides the maps, the dice and the agents' choices
    #[arg(long, default_value_t = 0, value_parser = super::seed_parser())]
    seed: u64,
    /// Save each game in this folder, as game-NUMBER.json
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
}

impl PlayMatch {
    pub(super) fn run(self, output: Output) -> Result<()> {
        if self.games % 2 == 1 {
            let cause = format!(
                "--games must be even, since games are played in pairs, and {} is not",
                self.games
            );
            return Err(Failure::advising(cause, format!("try --games {}", self.games + 1)));
        }
        let (pairs, scenarios) = (self.games / 2, self.scenarios.spellings.len() as u64);
        if pairs < scenarios {
            output::note(format!(
                "note: {} games reach only the first {pairs} of the {scenarios} scenarios",
                self.games
            ));
        }
        self.scenarios.game()?.run((self, output))
    }
}

impl ForGame for (PlayMatch, Output) {
    fn run<G: Wargame>(self) -> Result<()> {
        let (args, output) = self;
        let (a, b) = (AgentSpec::new(&args.a), AgentSpec::new(&args.b));
        let (first, second, scenarios) = (a.load::<G>()?, b.load::<G>()?, args.scenarios.load()?);
        let contest = Match::new([(a.label, &*first), (b.label, &*second)], &scenarios, args.seed);
        let report = play(&contest, args.games, args.replays.as_deref())?;
        output.give(&report, &summary(&report))
    }
}

/// Plays a match under a progress bar, and saves its games if there is a folder for `replays`.
pub(super) fn play<G: Wargame>(
    contest: &Match<G>,
    games: u64,
    replays: Option<&Path>,
) -> Result<Report> {
    let path = |folder: &Path, number: u64| folder.join(format!("game-{number:04}.json"));
    if let Some(folder) = replays {
        files::create_folder(folder)?;
        if let Some(taken) =
            (0..games).map(|number| path(folder, number)).find(|path| path.exists())
        {
            let cause = format!("{} is an earlier replay", taken.display());
            return Err(Failure::advising(
                cause,
                "choose another folder for --replays, or empty this one",
            ));
        }
    }
    let bar = output::progress_bar(games);
    let report = contest.play_with(games / 2, |number| {
        bar.inc(1);
        let Some(folder) = replays else { return Ok(contest.game(number)) };
        let (played, replay) = contest.recorded_game(number);
        files::write(&path(folder, number), replay.to_json().as_bytes()).map(|()| played)
    });
    bar.finish_and_clear();
    report
}

fn summary(report: &Report) -> String {
    let Report { agents: [a, b], wins, draws, losses, .. } = report;
    let signed = |elo: f64| {
        if elo.abs() < 2400.0 { format!("{elo:+.0}") } else { format!("{:+}", elo * f64::INFINITY) }
    };
    let [elo_low, elo_high] = report.elo_interval.map(signed);
    let blue_payoff = output::payoff(report.blue_payoff, report.blue_payoff_interval);
    let mut rows = vec![
        ("score", output::score(report)),
        ("games", format!("{wins} won, {draws} drawn, {losses} lost")),
        (
            "elo",
            format!("{} ({elo_low} to {elo_high})", report.elo.map_or("a sweep".into(), signed)),
        ),
        ("payoff", output::payoff(report.payoff, report.payoff_interval)),
        ("blue", format!("{:.1}%, with a payoff of {blue_payoff}", 100.0 * report.blue_score)),
        ("digest", report.digest.clone()),
    ];
    rows.extend(
        report
            .faults
            .iter()
            .map(|f| ("fault", format!("{} in game {}: {}", f.agent, f.game, f.cause))),
    );
    format!("{a} against {b}\n{}", output::columns(&rows))
}
