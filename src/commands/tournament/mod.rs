//! `sandtable tournament`.

mod folder;
mod setup;
mod summary;

use std::path::PathBuf;

use sandtable_agents::Wargame;
use sandtable_arena::{Standings, TournamentGame};
use sandtable_rules::Scenario;
use serde::Serialize;

pub(super) use folder::check;

use self::folder::Request;
use self::setup::Setup;
use super::play_match::MAX_GAMES;
use crate::agent_spec::BotArgs;
use crate::embed::Bundle;
use crate::embed::cluster::{Hired, Job, Task};
use crate::failure::{Failure, Result};
use crate::faults::Progress;
use crate::files;
use crate::game_set::Games;
use crate::games::{ForGame};
use crate::host::Host;
use crate::output::{self, Answer};
use crate::scenario_spec::{self, ScenarioArgs};

#[derive(clap::Args)]
pub(crate) struct PlayTournament {
    /// Two or more: names from `list`, PATH.safetensors or "cmd:COMMAND", each after an optional LABEL=
    #[arg(value_name = "AGENT", required_unless_present = "resume")]
    agents: Vec<String>,
    #[command(flatten)]
    scenarios: ScenarioArgs,
    /// How many games for each pairing: an even number; with --resume, more than before extends it [default: 200]
    #[arg(long, value_name = "N", value_parser = super::whole(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Play only the first agent against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// The agent that is rated 0 [default: the mean is]
    #[arg(long, value_name = "AGENT")]
    anchor: Option<String>,
    /// Decides the maps, the dice and the agents' choices [default: 0]
    #[arg(long, value_parser = options::seed_parser())]
    seed: Option<u64>,
    /// Keep each game's result in this folder as it ends, and write a page of the standings
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the tournament in that folder
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    bots: BotArgs,
}

impl PlayTournament {
    pub(super) fn run<S: Games>(self, host: &Host) -> Result<Answer> {
        let resumed = self.out.as_deref().filter(|_| self.resume);
        let earlier = resumed.map(Request::in_folder).transpose()?.flatten();
        if let Some(out) = resumed.filter(|_| earlier.is_none()) {
            let cause = format!("there is no tournament to resume in {}", out.display());
            if self.agents.is_empty() {
                return Err(Failure::advising(
                    cause,
                    "name its folder with --out, or name the agents of a new one",
                ));
            }
            // It may have been killed before it wrote anything.
            output::note(format!("note: {cause}, so it starts now"));
        }
        let game = match &earlier {
            Some(request) => S::named(&request.game)?,
            None => S::of(&self.scenarios)?,
        };
        game.run((self, earlier, host))
    }
}

impl ForGame for (PlayTournament, Option<Request>, &Host) {
    type Output = Answer;

    fn run<G: Wargame>(self) -> Result<Answer> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            standings: &'a Standings,
            page: Option<String>,
        }
        let (args, earlier, host) = self;
        let Setup { request, tournament, agents, scenarios, folder } =
            match args.out.clone().zip(earlier) {
                Some((out, request)) => args.resumed::<G>(&out, request, host)?,
                None => args.fresh::<G>(host)?,
            };
        let resume = folder.as_ref().map(|folder| host.resuming("tournament", folder.path()));
        if let Some(resume) = resume.clone() {
            // Every finished game is in the folder already, so Ctrl-C has nothing to wait for.
            host.on_ctrl_c(move || {
                Failure::Interrupted(Some(resume.clone())).report();
                std::process::exit(1);
            });
        }

        let (names, progress) =
            (request.names(), Progress::new(tournament.unplayed().count() as u64));
        let keep = |game: &TournamentGame| {
            host.go_on()?;
            progress.count(&game.played, game.pairing.map(|agent| names[agent]));
            folder.as_ref().map_or(Ok(()), |folder| folder.append(game))
        };
        let standings = match host.cluster.clone() {
            Some(cluster) => {
                let bundle =
                    Bundle::pack(&scenarios, &request.agents, request.timeout, |place, path| {
                        files::bytes(
                            &folder.as_ref().map_or(path.into(), |folder| folder.model(place)),
                        )
                    })?;
                let job = Job { bundle, task: Task::Tournament { seed: request.seed } };
                Hired { cluster, job }.play(tournament, keep)
            }
            None => {
                let agents = Vec::from_iter(agents.iter().map(|agent| &**agent));
                tournament.play(&agents, &scenarios, request.seed, keep)
            }
        };
        let standings = &standings.map_err(|failure| host.blame(failure, resume))?;
        drop(progress);

        let facts = [
            ("Game", G::NAME.into()),
            ("Scenarios", scenario_spec::describe(&scenarios, Scenario::summary).join("; ")),
            ("Games", format!("{}, or {} for each pairing", standings.games, request.games)),
            ("Seed", request.seed.to_string()),
        ];
        let page = folder.map(|folder| folder.write_page(&standings.page(&facts))).transpose()?;
        let page = page.map(|path| path.display().to_string());
        let text = summary::text(standings, page.as_deref());
        Ok(Answer::new(Fields { standings, page }, &text))
    }
}
