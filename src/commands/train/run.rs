//! A run from its first update to its closing matches.

use std::time::{Duration, Instant};

use sandtable_arena::{Report, Series};
use sandtable_training::{self as training, Score, Stage, report};
use serde_json::json;

use crate::agent_spec::{AgentSpec, BotArgs};
use crate::bundle::Bundle;
use crate::cluster::{Assignment, Remote, Task};
use crate::commands::play_match::Contest;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::job::Env;
use crate::output::{self, Answer};
use crate::run_folder::{CHECKPOINT, MODEL, OPPONENT, REPORT, Request, RunFolder, UNTRAINED};
use crate::venue::{Entrant, Venue};
use crate::{files, notes, terminal};

/// The most work that a kill can cost.
const SAVE_EVERY: Duration = Duration::from_secs(3);
/// How often progress is logged where there is no terminal for a bar.
const LOG_EVERY: Duration = Duration::from_secs(30);
/// A closing match has a game for this many decisions of training, within the bounds below, so
/// that it never takes long beside the run.
const DECISIONS_A_GAME: u64 = 2_000;
const CLOSING_GAMES: (u64, u64) = (40, 2_000);
const MOST_UNTRAINED_GAMES: u64 = 200;
/// How often the save at the end of training is tried, and the wait between two tries.
const LAST_SAVES: (usize, Duration) = (10, Duration::from_millis(300));

const TOO_LONG: &str = "some games are too long to keep in memory, so they are cut short and their ends are not learnt; \
                        train on fewer turns or units, since a model plays any";

pub(super) struct Run {
    pub(super) trainer: training::Run,
    pub(super) venue: Box<dyn Venue>,
    pub(super) env: Option<Env>,
    pub(super) request: Request,
    /// The games that it imitates, a line each.
    pub(super) records: String,
    pub(super) folder: RunFolder,
}

/// The closing matches.
#[derive(Default)]
struct Results {
    /// The model's, against each rival.
    trained: Vec<Report>,
    /// That of the model that it began as, against the first.
    untrained: Option<Report>,
}

impl Run {
    pub(super) fn begin(self) -> Result<Run> {
        self.folder.write_request(&self.request)?;
        self.folder.rewrite_metrics(self.trainer.history())?;
        self.folder.write(MODEL, &self.trainer.model().to_bytes())?;
        Ok(self)
    }

    pub(super) fn finish(mut self, host: &Host) -> Result<Answer> {
        // A second Ctrl-C ends the program at once, and the run resumes from its last save.
        let stopper = host.clone();
        host.on_ctrl_c(move || {
            if stopper.stop() {
                std::process::exit(1);
            }
        });
        let trained = self.train(host);
        self.save_patiently(&Results::default())?;
        let resume = Some(host.resuming("train", self.folder.path()));
        let results = trained.and_then(|()| self.closing_matches(host));
        self.venue.tell_notes();
        let model = self.folder.file(MODEL);
        let results = results.map_err(|failure| match host.blame(failure, resume) {
            Failure::Other(cause) => Failure::Other(format!(
                "{cause}\nThe last good model is kept as {}",
                model.display()
            )),
            other => other,
        })?;
        self.save_patiently(&results)?;
        let report = self.folder.file(REPORT);
        let mut facts = self.facts(&results);
        facts.extend([
            ("Model", model.display().to_string()),
            ("Report", report.display().to_string()),
        ]);
        let last = self.trainer.history().last();
        let fields = json!({
            "game": self.venue.game(),
            "seed": self.trainer.seed(),
            "decisions": self.trainer.decisions(),
            "updates": self.trainer.history().len(),
            "seconds": last.map(|last| last.seconds),
            "model": model.display().to_string(),
            "report": report.display().to_string(),
            "match": results.trained[0],
            "match_against_neural": results.trained.get(1),
            "match_untrained": results.untrained,
        });
        let text = format!(
            "Trained a model for the {} game\n{}",
            self.venue.game(),
            output::columns(&facts)
        );
        Ok(Answer::new(fields, &text))
    }

    /// What a cluster needs to play this run's shards.
    fn assignment(&self) -> Result<Assignment> {
        let Request { opponent, timeout, .. } = &self.request;
        let copy = |_, _: &_| files::bytes(&self.folder.file(OPPONENT));
        Ok(Assignment {
            bundle: Bundle::pack(self.venue.ground(), opponent.as_slice(), *timeout, copy)?,
            env: self.env.clone(),
            task: Task::Train {
                opponent: self.opponent().map(String::from),
                records: self.records.clone(),
            },
        })
    }

    /// What the metrics call its only opponent.
    fn opponent(&self) -> Option<&str> {
        self.request.opponent.as_deref().map(|spelling| AgentSpec::new(spelling).label)
    }

    fn train(&mut self, host: &Host) -> Result<()> {
        let connect = |cluster| self.assignment().map(|assignment| Remote { cluster, assignment });
        let remote = host.cluster.clone().map(connect).transpose()?;
        let bar = output::progress_bar(1000).with_finish(indicatif::ProgressFinish::AndClear);
        let [began, mut saved, mut logged] = [Instant::now(); 3];
        let (mut is_logged, mut unkept) = (true, Vec::new());
        while let spent @ ..1.0 = self.request.budget.spent(self.trainer.history()) {
            if host.time_slice.is_some_and(|slice| began.elapsed() >= slice) {
                host.stop();
            }
            host.go_on()?;
            bar.set_position((1000.0 * spent) as u64);
            let before = self.trainer.decisions();
            let metrics = self.trainer.update(remote.as_ref().map(|remote| remote as _));
            let metrics = metrics.map_err(Failure::other)?.clone();
            if metrics.cut_games.is_some() {
                bar.suspend(|| notes::add(TOO_LONG));
            }
            // Another program, such as a virus scanner, may hold a file for a moment.
            let warn = |failure| {
                bar.suspend(|| {
                    terminal::tell(format!(
                        "warning: {failure}; training goes on, and it is tried again"
                    ))
                })
            };
            let every =
                self.request.keep_every.filter(|&every| metrics.decisions / every > before / every);
            unkept.extend(every.map(|_| (metrics.decisions, self.trainer.model().to_bytes())));
            unkept.retain(|(decisions, model)| {
                self.folder.keep_model(*decisions, model).map_err(warn).is_err()
            });
            is_logged = match is_logged {
                true => self.folder.append_metrics(&metrics),
                false => self.folder.rewrite_metrics(self.trainer.history()),
            }
            .map_err(warn)
            .is_ok();
            if host.watcher.as_ref().is_some_and(|watcher| !watcher(json!(metrics).to_string())) {
                host.stop();
            }
            bar.set_message(self.status());
            if bar.is_hidden() && logged.elapsed() >= LOG_EVERY {
                terminal::tell(format!("{:3.0}%  {}", 100.0 * spent, self.status()));
                logged = Instant::now();
            }
            if saved.elapsed() >= SAVE_EVERY {
                self.save(&Results::default()).unwrap_or_else(warn);
                saved = Instant::now();
            }
        }
        unkept.iter().try_for_each(|(decisions, model)| self.folder.keep_model(*decisions, model))
    }

    /// One line on how the run is going.
    fn status(&self) -> String {
        let history = self.trainer.history();
        let Some(last) = history.last() else { return String::new() };
        let opponent = self.opponent().unwrap_or("scripted");
        let imitated = if self.records.is_empty() { "scripted" } else { "the replays" };
        let doing = match Score::over(&history[history.len().saturating_sub(30)..], opponent) {
            _ if last.stage == Stage::Imitation => format!("imitating {imitated}"),
            _ if last.stage == Stage::WarmUp => "warming up the critic".into(),
            Some(recent) => format!("{:.0}% against {opponent}", 100.0 * recent.score),
            None => "self-play".into(),
        };
        let millions = last.decisions as f64 / 1e6;
        format!(
            "{millions:.2}M decisions, {:.0} a second, {doing}",
            last.decisions as f64 / last.seconds
        )
    }

    fn save(&self, results: &Results) -> Result<()> {
        self.folder.write(CHECKPOINT, &self.trainer.checkpoint())?;
        self.folder.write(MODEL, &self.trainer.model().to_bytes())?;
        let start = results.untrained.as_ref().map(|it| (&*it.agents[1], it.score as f32));
        self.folder
            .write(REPORT, report(self.trainer.history(), &self.facts(results), start).as_bytes())
    }

    /// A save that has no later one to make up for it.
    fn save_patiently(&self, results: &Results) -> Result<()> {
        let (tries, pause) = LAST_SAVES;
        let save = || {
            self.save(results).and_then(|()| self.folder.rewrite_metrics(self.trainer.history()))
        };
        (1..tries).fold(save(), |saved, _| {
            saved.or_else(|_| {
                std::thread::sleep(pause);
                save()
            })
        })
    }

    /// Plays the file that was written, and not the trainer's weights, so that what is measured is
    /// what a client loads.
    fn closing_matches(&mut self, host: &Host) -> Result<Results> {
        let games = match self.trainer.history().last().and_then(|last| last.cut_games) {
            Some(_) => 2,
            None => (self.trainer.decisions() / DECISIONS_A_GAME)
                .clamp(CLOSING_GAMES.0, CLOSING_GAMES.1),
        };
        let rivals = self.venue.rivals();
        let mut play = |file: &str, name, games: u64| {
            let bots = &BotArgs::default();
            let path = self.folder.file(file);
            let model = self.venue.enter(Entrant::new(file, bots).copied_to(&path)?, host)?;
            let pairing = [model, self.venue.enter(Entrant::new(name, bots), host)?];
            let series = Series { names: ["model", name], pairs: games / 2, sprt: None };
            Contest { venue: &*self.venue, pairing, series, seed: self.trainer.seed() }
                .play(None, host)
        };
        let trained = rivals.iter().map(|name| play(MODEL, name, games)).collect::<Result<_>>()?;
        // A run that an earlier release began has not kept it.
        let first = rivals.first().filter(|_| self.folder.file(UNTRAINED).exists());
        let untrained = first.map(|name| play(UNTRAINED, name, games.min(MOST_UNTRAINED_GAMES)));
        Ok(Results { trained, untrained: untrained.transpose()? })
    }

    fn facts(&self, results: &Results) -> Vec<(&'static str, String)> {
        let decisions = self.trainer.decisions();
        let mut facts = Vec::new();
        for result in &results.trained {
            let label = match &*result.agents[1] {
                "neural" => "Against neural",
                "random" => "Against random",
                _ => "Against scripted",
            };
            let payoff = output::payoff(result.payoff, result.payoff_interval);
            facts.push((label, format!("{}; payoff {payoff}", output::score(result))));
        }
        facts.extend(
            results
                .untrained
                .iter()
                .map(|it| ("Untrained", format!("{} against {}", output::score(it), it.agents[1]))),
        );
        facts.push(self.venue.fact());
        facts.extend(self.request.imitate.as_ref().map(|folder| {
            (
                "Imitated",
                format!("{} replays of {}", self.records.lines().count(), folder.display()),
            )
        }));
        facts.extend(
            self.request.init.as_ref().map(|init| ("Started from", init.display().to_string())),
        );
        facts.extend(self.request.opponent.clone().map(|opponent| ("Opponent", opponent)));
        if let Some(last) = self.trainer.history().last() {
            let (games, seconds) = (last.games, last.seconds);
            facts.push((
                "Learnt from",
                format!("{decisions} decisions in {games} games, in {seconds:.0} seconds"),
            ));
            let repeat = format!("the same command with --decisions {decisions} and no --minutes");
            facts.extend([("Seed", self.trainer.seed().to_string()), ("To repeat it", repeat)]);
        }
        facts
    }
}
