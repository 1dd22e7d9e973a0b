//! `sandtable tournament`.

mod folder;
mod request;
mod setup;
mod summary;

use sandtable_arena::{Standings, TournamentGame};
use serde::Serialize;

pub(super) use folder::count_games;
pub(super) use request::check_request;

use self::request::Request;
use self::setup::Setup;
use crate::bundle::Bundle;
use crate::cluster::{Assignment, Remote, Task};
use crate::failure::{Failure, Result};
use crate::faults::Progress;
use crate::files;
use crate::game_set::Games;
use crate::host::Host;
use crate::job::PlayTournament;
use crate::notes;
use crate::output::Answer;
use crate::venue::Fixture;

impl PlayTournament {
    pub(super) fn run<S: Games>(self, host: &Host) -> Result<Answer> {
        let [resume, out_option] = ["resume", "out"].map(|flag| host.dialect.option(flag));
        if self.resume && self.out.is_none() {
            let cause = format!("{resume} needs the tournament's folder");
            return Err(Failure::advising(cause, format!("name it with {out_option}")));
        } else if self.agents.is_empty() && !self.resume {
            return Err(Failure::advising("no agents are named", "name two or more"));
        }
        let resumed = self.out.as_deref().filter(|_| self.resume);
        let earlier = resumed.map(Request::in_folder).transpose()?.flatten();
        if let Some(out) = resumed.filter(|_| earlier.is_none()) {
            let cause = format!("there is no tournament to resume in {}", out.display());
            if self.agents.is_empty() {
                return Err(Failure::advising(
                    cause,
                    format!("name its folder with {out_option}, or name the agents of a new one"),
                ));
            }
            // It may have been killed before it wrote anything.
            notes::add(format!("{cause}, so it starts now"));
        }
        let setup = match self.out.clone().zip(earlier) {
            Some((out, request)) => self.resumed::<S>(&out, request, host)?,
            None => self.fresh::<S>(host)?,
        };
        setup.play(host)
    }
}

impl Setup {
    fn play(self, host: &Host) -> Result<Answer> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            standings: &'a Standings,
            page: Option<String>,
        }
        let Setup { request, tournament, venue, env, folder } = self;
        let resume = folder.as_ref().map(|folder| host.resuming("tournament", folder.path()));
        if let Some(resume) = resume.clone() {
            // Every finished game is in the folder already, so Ctrl-C has nothing to wait for.
            host.on_ctrl_c(move || {
                Failure::Interrupted(Some(resume.clone())).report();
                std::process::exit(1);
            });
        }

        let names = request.names();
        let progress = Progress::new(tournament.unplayed().count() as u64);
        let keep = |game: &TournamentGame| {
            host.go_on()?;
            progress.count(&game.played, game.pairing.map(|agent| names[agent]));
            folder.as_ref().map_or(Ok(()), |folder| folder.append(game))
        };
        let standings = match host.cluster.clone() {
            Some(cluster) => {
                let bundle = Bundle::pack(
                    venue.ground(),
                    &request.agents,
                    request.timeout,
                    |place, path| {
                        files::bytes(
                            &folder.as_ref().map_or(path.into(), |folder| folder.model(place)),
                        )
                    },
                )?;
                let assignment =
                    Assignment { bundle, env, task: Task::Tournament { seed: request.seed } };
                Remote { cluster, assignment }.play(tournament, keep)
            }
            None => tournament.play_with(|pairing, number| {
                let fixture = Fixture { pairing, names: [""; 2], seed: request.seed, number };
                let game = TournamentGame::new(pairing, venue.play(fixture, false)?.0);
                keep(&game).map(|()| game)
            }),
        };
        let standings = &standings.map_err(|failure| host.blame(failure, resume))?;
        drop(progress);
        venue.tell_notes();

        let facts = [
            ("Game", venue.game().into()),
            venue.fact(),
            ("Games", format!("{}, or {} for each pairing", standings.games, request.games)),
            ("Seed", request.seed.to_string()),
        ];
        let page = folder.map(|folder| folder.write_page(&standings.page(&facts))).transpose()?;
        let page = page.map(|path| path.display().to_string());
        let text = summary::text(standings, page.as_deref());
        Ok(Answer::new(Fields { standings, page }, &text))
    }
}
