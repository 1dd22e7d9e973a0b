//! A run from its first update to its closing matches.

use std::time::{Duration, Instant};

use sandtable_agents::Wargame;
use sandtable_arena::{Match, Report};
use sandtable_rules::Scenario;
use sandtable_training::{Score, Stage, Trainer, report};
use serde_json::json;

use crate::agent_spec::AgentSpec;
use crate::bundle::Bundle;
use crate::cluster::{Assignment, Remote, Task};
use crate::commands::play_match;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::output::{self, Answer};
use crate::run_folder::{CHECKPOINT, MODEL, OPPONENT, REPORT, Request, RunFolder};
use crate::terminal;
use crate::{files, notes, scenario_spec};

/// The most work that a kill can cost.
const SAVE_EVERY: Duration = Duration::from_secs(3);
/// How often progress is logged where there is no terminal for a bar.
const LOG_EVERY: Duration = Duration::from_secs(30);
/// A closing match has a game for this many decisions of training, within the bounds below, so
/// that it never takes long beside the run.
const DECISIONS_A_GAME: u64 = 2_000;
const CLOSING_GAMES: (u64, u64) = (40, 2_000);

const TOO_LONG: &str = "some games are too long to keep in memory, so they are cut short and their ends are not learnt; \
                        train on fewer turns or units, since a model plays any";

pub(super) struct Run<G: Wargame> {
    trainer: Trainer<G>,
    request: Request,
    folder: RunFolder,
}

impl<G: Wargame> Run<G> {
    pub(super) fn begin(trainer: Trainer<G>, request: Request, folder: RunFolder) -> Result<Self> {
        folder.write_request(&request)?;
        folder.rewrite_metrics(trainer.history())?;
        folder.write(MODEL, &trainer.model().to_bytes())?;
        Ok(Run { trainer, request, folder })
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
        self.save(&[])?;
        let resume = Some(host.resuming("train", self.folder.path()));
        let results = trained.and_then(|()| self.closing_matches(host));
        let results = results.map_err(|failure| host.blame(failure, resume))?;
        self.save(&results)?;
        let model = self.folder.file(MODEL);
        let report = self.folder.file(REPORT);
        let mut facts = self.facts(&results);
        facts.extend([
            ("Model", model.display().to_string()),
            ("Report", report.display().to_string()),
        ]);
        let last = self.trainer.history().last();
        let fields = json!({
            "game": G::NAME,
            "seed": self.trainer.recipe().seed,
            "decisions": self.trainer.decisions(),
            "updates": self.trainer.history().len(),
            "seconds": last.map(|last| last.seconds),
            "model": model.display().to_string(),
            "report": report.display().to_string(),
            "match": results[0],
            "match_against_neural": results.get(1),
        });
        let text = format!("Trained a model for the {} game\n{}", G::NAME, output::columns(&facts));
        Ok(Answer::new(fields, &text))
    }

    /// What a cluster needs to play this run's shards.
    fn assignment(&self) -> Result<Assignment> {
        let recipe = self.trainer.recipe();
        let copy = self.folder.file(OPPONENT);
        let agents = self.request.opponent.as_slice();
        let bundle = Bundle::pack(&recipe.scenarios, agents, None, |_, _| files::bytes(&copy))?;
        let opponent = recipe.opponent.as_ref().map(|(name, _)| name.clone());
        Ok(Assignment { bundle, task: Task::Train { opponent } })
    }

    fn train(&mut self, host: &Host) -> Result<()> {
        let connect = |cluster| self.assignment().map(|assignment| Remote { cluster, assignment });
        let remote = host.cluster.clone().map(connect).transpose()?;
        let bar = output::progress_bar(1000).with_finish(indicatif::ProgressFinish::AndClear);
        let [began, mut saved, mut logged] = [Instant::now(); 3];
        while let spent @ ..1.0 = self.request.budget.spent(self.trainer.history()) {
            if host.time_slice.is_some_and(|slice| began.elapsed() >= slice) {
                host.stop();
            }
            host.go_on()?;
            bar.set_position((1000.0 * spent) as u64);
            let metrics = match &remote {
                Some(cluster) => self.trainer.update_on(cluster),
                None => self.trainer.update(),
            };
            let metrics = metrics.map_err(Failure::other)?;
            if metrics.cut_games.is_some() {
                bar.suspend(|| notes::add(TOO_LONG));
            }
            self.folder.append_metrics(metrics)?;
            bar.set_message(self.status());
            if bar.is_hidden() && logged.elapsed() >= LOG_EVERY {
                terminal::tell(format!("{:3.0}%  {}", 100.0 * spent, self.status()));
                logged = Instant::now();
            }
            if saved.elapsed() >= SAVE_EVERY {
                self.save(&[])?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    /// One line on how the run is going.
    fn status(&self) -> String {
        let history = self.trainer.history();
        let Some(last) = history.last() else { return String::new() };
        let opponent =
            self.trainer.recipe().opponent.as_ref().map_or(G::SCRIPTED.name, |(name, _)| name);
        let doing = match Score::over(&history[history.len().saturating_sub(30)..], opponent) {
            _ if last.stage == Stage::Imitation => format!("imitating {}", G::SCRIPTED.name),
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

    fn save(&self, results: &[Report]) -> Result<()> {
        self.folder.write(CHECKPOINT, &self.trainer.checkpoint())?;
        self.folder.write(MODEL, &self.trainer.model().to_bytes())?;
        self.folder.write(REPORT, report(self.trainer.history(), &self.facts(results)).as_bytes())
    }

    /// Plays the file that was written, and not the trainer's weights, so that what is measured is
    /// what a client loads. The second match, against any built-in model, tells apart two that both
    /// beat `scripted` as often as it can be beaten.
    fn closing_matches(&self, host: &Host) -> Result<Vec<Report>> {
        let model = AgentSpec::new(MODEL).with_file::<G>(&self.folder.file(MODEL))?;
        let recipe = self.trainer.recipe();
        let games = match self.trainer.history().last().and_then(|last| last.cut_games) {
            Some(_) => 2,
            None => (self.trainer.decisions() / DECISIONS_A_GAME)
                .clamp(CLOSING_GAMES.0, CLOSING_GAMES.1),
        };
        let play = |name: &str| {
            let rival = AgentSpec::new(name).load::<G>()?;
            let contest =
                Match::new([("model", &*model), (name, &*rival)], &recipe.scenarios, recipe.seed);
            play_match::play(&contest, games / 2 * 2, None, host)
        };
        [G::SCRIPTED.name].into_iter().chain(G::SHIPPED_MODEL.map(|_| "neural")).map(play).collect()
    }

    fn facts(&self, results: &[Report]) -> Vec<(&'static str, String)> {
        let recipe = self.trainer.recipe();
        let decisions = self.trainer.decisions();
        let mut facts = Vec::new();
        for (result, label) in results.iter().zip(["Against scripted", "Against neural"]) {
            let payoff = output::payoff(result.payoff, result.payoff_interval);
            facts.push((label, format!("{}; payoff {payoff}", output::score(result))));
        }
        facts.push((
            "Scenarios",
            scenario_spec::describe(&recipe.scenarios, Scenario::summary).join("; "),
        ));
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
            facts.extend([("Seed", recipe.seed.to_string()), ("To repeat it", repeat)]);
        }
        facts
    }
}
