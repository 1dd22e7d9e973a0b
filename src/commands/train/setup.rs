//! Turning `train`'s arguments into a run, new or resumed. Nothing is written until all of them
//! have been found good.

use std::path::Path;

use sandtable_agents::{Wargame, manner_of_shipped};
use sandtable_models::Model;
use sandtable_rules::{Scenario, name};
use sandtable_training::{Metrics, Recipe, Settings, Trainer};

use super::run::Run;
use crate::agent_spec::AgentSpec;
use crate::failure::{Failure, Result};
use crate::job::Train;
use crate::notes;
use crate::options::Dialect;
use crate::run_folder::{Budget, CHECKPOINT, OPPONENT, REQUEST, Request, RunFolder};
use crate::{files, scenario_spec};

const DEFAULT_MINUTES: f64 = 5.0;

impl Train {
    pub(super) fn new_run<G: Wargame>(self, dialect: Dialect) -> Result<Run<G>> {
        let mut recipe = Recipe::<G>::default();
        recipe.backend = self.backend;
        recipe.scenarios = self.scenarios.load()?;
        recipe.settings = self.settings::<G>(dialect)?.unwrap_or(recipe.settings);
        recipe.seed = self.seed.unwrap_or(0);
        let opponent = self.opponent.as_deref().map(AgentSpec::new);
        if let Some(opponent) = &opponent {
            recipe.opponent = Some((opponent.label.into(), opponent.load()?));
        }
        let opponent_file =
            opponent.and_then(|opponent| opponent.path()).map(files::bytes).transpose()?;
        let init = self.init.as_deref().map(initial_model::<G>).transpose()?;

        let init_option = dialect.option("init");
        if let Some(model) = &init
            && recipe.settings.widths() != Settings::of::<G>().widths()
            && recipe.settings.widths() != model.network().shape().widths
        {
            let cause = format!("the widths asked for are not those of the {init_option} model");
            return Err(Failure::advising(cause, "leave them out: a model keeps its widths"));
        }
        if let Some(model) = &init
            && recipe.settings.architecture != Settings::of::<G>().architecture
            && recipe.settings.architecture != model.architecture()
        {
            let cause =
                format!("the architecture of the {init_option} model is {}", model.architecture());
            return Err(Failure::advising(cause, "leave it out: a model keeps its architecture"));
        }

        let Settings { export_critic, alternatives, .. } = recipe.settings;
        let is_asked_for = export_critic && !Settings::of::<G>().export_critic;
        if is_asked_for && G::OVERSIGHT.is_none() {
            notes::add(format!("export_critic is ignored: the {} game has no critic", G::NAME));
        } else if export_critic && alternatives == 0 {
            notes::add("with alternatives = 0 no critic is trained, so the model carries none");
        }

        let budget = self.budget(&[]).unwrap_or(Budget::Seconds(60.0 * DEFAULT_MINUTES));
        let mut request = Request::new(
            G::NAME,
            budget,
            scenario_spec::describe(&recipe.scenarios, Scenario::write),
        );
        (request.opponent, request.init) = (self.opponent.clone(), self.init.clone());
        let trainer = Trainer::new(recipe, init.as_ref());
        let trainer = trainer
            .map_err(|error| Failure::in_file(&self.init.clone().unwrap_or_default(), error))?;

        let folder = RunFolder::lock(&self.out, dialect)?;
        self.check_vacant::<G>(&folder, dialect)?;
        if self.resume {
            notes::add(format!(
                "the run in {} had learnt nothing, so it starts anew",
                self.out.display()
            ));
        }
        folder.clear()?;
        opponent_file.iter().try_for_each(|file| folder.write(OPPONENT, file))?;
        folder.write(CHECKPOINT, &trainer.checkpoint())?;
        Run::begin(trainer, request, folder)
    }

    /// Refuses a folder that holds an earlier run, unless told to replace it.
    fn check_vacant<G: Wargame>(&self, folder: &RunFolder, dialect: Dialect) -> Result<()> {
        // A run that was killed as it started has at most these files, and has learnt nothing.
        let is_blank = |name: &&str| match *name {
            CHECKPOINT => files::bytes(&folder.file(name)).is_ok_and(|bytes| {
                Trainer::<G>::resume(Recipe::default(), &bytes)
                    .is_ok_and(|run| run.decisions() == 0)
            }),
            other => other == OPPONENT,
        };
        let earlier = folder.earlier_files();
        let path = self.out.display();
        let [resume, out, overwrite] =
            ["resume", "out", "overwrite"].map(|flag| dialect.option(flag));
        if self.overwrite || earlier.iter().all(|name| self.resume && is_blank(name)) {
            Ok(())
        } else if earlier.contains(&REQUEST) {
            Err(Failure::advising(
                format!("{path} already holds a run"),
                format!(
                    "go on with {resume}, choose another folder with {out}, or replace it with {overwrite}"
                ),
            ))
        } else {
            Err(Failure::advising(
                format!("{path} holds {}, and no {REQUEST} to resume by", earlier.join(", ")),
                format!("choose another folder with {out}, or replace these with {overwrite}"),
            ))
        }
    }

    pub(super) fn resumed_run<G: Wargame>(
        self,
        mut request: Request,
        dialect: Dialect,
    ) -> Result<Run<G>> {
        let folder = RunFolder::lock(&self.out, dialect)?;
        let mut recipe = Recipe::<G>::default();
        recipe.backend = self.backend;
        recipe.scenarios = scenario_spec::restore(
            &folder.file(REQUEST).display().to_string(),
            &request.scenarios,
            request.rules_version,
        )?;
        scenario_spec::note_earlier_rules("run", &recipe.scenarios);
        if let Some(opponent) = request.opponent.as_deref().map(AgentSpec::new) {
            let copy = opponent.path().map(|_| opponent.with_file(&folder.file(OPPONENT)));
            recipe.opponent =
                Some((opponent.label.into(), copy.unwrap_or_else(|| opponent.load())?));
        }
        let path = folder.file(CHECKPOINT);
        let trainer = Trainer::resume(recipe, &files::bytes(&path)?)
            .map_err(|error| Failure::in_file(&path, error))?;

        if let Some(flag) = self.flag_that_differs(&request, trainer.recipe(), dialect)? {
            let [flag, init] = [flag, "init"].map(|flag| dialect.option(flag));
            let cause = format!("{flag} is not what the run in {} began with", self.out.display());
            return Err(Failure::advising(
                cause,
                format!("leave out {flag} to resume it, or start a new run with {init}"),
            ));
        }
        request.budget = self.budget(trainer.history()).unwrap_or(request.budget);
        if request.budget.spent(trainer.history()) >= 1.0 {
            let [minutes, decisions] = ["minutes", "decisions"].map(|flag| dialect.option(flag));
            notes::add(format!(
                "this run has spent its budget; extend it with {minutes} or {decisions}"
            ));
        }
        Run::begin(trainer, request, folder)
    }

    /// The first flag that was given and would make a resumed run a different one.
    fn flag_that_differs<G: Wargame>(
        &self,
        request: &Request,
        recipe: &Recipe<G>,
        dialect: Dialect,
    ) -> Result<Option<&'static str>> {
        let scenarios = scenario_spec::describe(&self.scenarios.load::<G>()?, Scenario::write);
        let settings = self.settings::<G>(dialect)?.map(|settings| match request.init {
            Some(_) => settings.continuing(&recipe.settings.architecture, recipe.settings.widths()),
            None => settings,
        });
        let differences = [
            ("seed", self.seed.is_some_and(|seed| seed != recipe.seed)),
            ("scenario", !self.scenarios.spellings.is_empty() && scenarios != request.scenarios),
            (
                if self.config.is_some() { "config" } else { "set" },
                settings.is_some_and(|settings| settings != recipe.settings),
            ),
            (
                "opponent",
                differs(self.opponent.as_deref(), request.opponent.as_deref(), name::same),
            ),
            (
                "init",
                differs(self.init.as_deref(), request.init.as_deref(), |a, b| {
                    std::path::absolute(a).ok() == std::path::absolute(b).ok()
                }),
            ),
        ];
        Ok(differences.into_iter().find(|&(_, differs)| differs).map(|(flag, _)| flag))
    }

    fn settings<G: Wargame>(&self, dialect: Dialect) -> Result<Option<Settings>> {
        let file = self.config.as_deref().map(files::text).transpose()?;
        let option = dialect.option("set");
        let changes = self.changes.iter().map(|change| Settings::assignment(&option, change));
        let mut sources = file.into_iter().chain(changes).peekable();
        let usual = sources.peek().map(|_| Settings::of::<G>());
        let amended = |usual| sources.try_fold(usual, |all: Settings, one| all.amended_by(&one));
        Ok(usual.map(amended).transpose()?)
    }

    /// The budget asked for, for a run that has come as far as `history`.
    fn budget(&self, history: &[Metrics]) -> Option<Budget> {
        let spent = history.last().map_or(0.0, |last| last.seconds);
        self.decisions
            .map(Budget::Decisions)
            .or(self.minutes.map(|minutes| Budget::Seconds(spent + 60.0 * minutes)))
    }
}

/// Whether a flag was `given`, and is not the `same` as the run's `own`.
fn differs<T>(given: Option<T>, own: Option<T>, same: fn(T, T) -> bool) -> bool {
    given.is_some_and(|given| own.is_none_or(|own| !same(given, own)))
}

fn initial_model<G: Wargame>(path: &Path) -> Result<Model> {
    let spelling = path.to_string_lossy();
    match (manner_of_shipped::<G>(&spelling).filter(|_| !path.is_file()), G::shipped_model()) {
        (Some(Ok(_)), Some(model)) if name::same(&spelling, "neural") => Ok(model),
        (Some(Ok(_)), _) => Err(Failure::advising(
            format!("{spelling} is a way to play a model, and no model to start from"),
            "start from neural, or from a model's file",
        )),
        _ => files::model(path),
    }
}
