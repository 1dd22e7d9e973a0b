//! Turning `train`'s arguments into a run, new or resumed. Nothing is written until all of them
//! have been found good.

use std::path::Path;

use sandtable_agents::Wargame;
use sandtable_models::Model;
use sandtable_rules::{Scenario, name};
use sandtable_training::{Metrics, Recipe, Settings, Trainer};

use super::Train;
use super::run::Run;
use crate::agent_spec::{self, AgentSpec};
use crate::failure::{Failure, Result};
use crate::run_folder::{Budget, CHECKPOINT, MODEL, OPPONENT, REQUEST, Request, RunFolder};
use crate::{files, scenario_spec};

const DEFAULT_MINUTES: f64 = 5.0;

impl Train {
    pub(super) fn new_run<G: Wargame>(self) -> Result<Run<G>> {
        let mut recipe = Recipe::<G>::default();
        recipe.scenarios = self.scenarios.load()?;
        recipe.settings = self.settings()?.unwrap_or_default();
        recipe.seed = self.seed.unwrap_or(0);
        let opponent = self.opponent.as_deref().map(AgentSpec::new);
        if let Some(opponent) = &opponent {
            recipe.opponent = Some((opponent.label.into(), opponent.load()?));
        }
        let opponent_file =
            opponent.and_then(|opponent| opponent.path()).map(files::bytes).transpose()?;
        let init = self.init.as_deref().map(initial_model::<G>).transpose()?;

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

        let folder = RunFolder::lock(&self.out)?;
        // A run that was killed before it wrote its request has learnt nothing, and may start over.
        let never_began = self.resume && !folder.file(MODEL).exists();
        if !(self.overwrite || never_began || folder.earlier_files().is_empty()) {
            return Err(Failure::advising(
                format!("{} already holds a run", self.out.display()),
                "go on with --resume, choose another folder with --out, or replace it with --overwrite",
            ));
        }
        folder.clear()?;
        opponent_file.iter().try_for_each(|file| folder.write(OPPONENT, file))?;
        folder.write(CHECKPOINT, &trainer.checkpoint())?;
        Run::begin(trainer, request, folder)
    }

    pub(super) fn resumed_run<G: Wargame>(self, mut request: Request) -> Result<Run<G>> {
        let folder = RunFolder::lock(&self.out)?;
        let mut recipe = Recipe::<G>::default();
        recipe.scenarios = scenario_spec::restore(
            &folder.file(REQUEST).display().to_string(),
            &request.scenarios,
        )?;
        if let Some(opponent) = request.opponent.as_deref().map(AgentSpec::new) {
            let copy = opponent.path().map(|_| agent_spec::neural(&folder.file(OPPONENT)));
            recipe.opponent =
                Some((opponent.label.into(), copy.unwrap_or_else(|| opponent.load())?));
        }
        let path = folder.file(CHECKPOINT);
        let trainer = Trainer::resume(recipe, &files::bytes(&path)?)
            .map_err(|error| Failure::in_file(&path, error))?;

        if let Some(flag) = self.flag_that_differs(&request, trainer.recipe())? {
            let cause = format!("{flag} is not what the run in {} began with", self.out.display());
            return Err(Failure::advising(
                cause,
                format!("leave out {flag} to resume it, or start a new run with --init"),
            ));
        }
        request.budget = self.budget(trainer.history()).unwrap_or(request.budget);
        Run::begin(trainer, request, folder)
    }

    /// The first flag that was given and would make a resumed run a different one.
    fn flag_that_differs<G: Wargame>(
        &self,
        request: &Request,
        recipe: &Recipe<G>,
    ) -> Result<Option<&'static str>> {
        let scenarios = scenario_spec::describe(&self.scenarios.load::<G>()?, Scenario::write);
        let settings = self.settings()?.map(|settings| match request.init {
            Some(_) => settings.continuing(recipe.settings.widths()),
            None => settings,
        });
        let differences = [
            ("--seed", self.seed.is_some_and(|seed| seed != recipe.seed)),
            ("--scenario", !self.scenarios.spellings.is_empty() && scenarios != request.scenarios),
            ("--config", settings.is_some_and(|settings| settings != recipe.settings)),
            ("--opponent", self.opponent.is_some() && self.opponent != request.opponent),
            ("--init", self.init.is_some() && self.init != request.init),
        ];
        Ok(differences.into_iter().find(|&(_, differs)| differs).map(|(flag, _)| flag))
    }

    fn settings(&self) -> Result<Option<Settings>> {
        self.config.as_deref().map(|path| Ok(Settings::read(&files::text(path)?)?)).transpose()
    }

    /// The budget asked for, for a run that has come as far as `history`.
    fn budget(&self, history: &[Metrics]) -> Option<Budget> {
        let spent = history.last().map_or(0.0, |last| last.seconds);
        self.decisions
            .map(Budget::Decisions)
            .or(self.minutes.map(|minutes| Budget::Seconds(spent + 60.0 * minutes)))
    }
}

fn initial_model<G: Wargame>(path: &Path) -> Result<Model> {
    match G::SHIPPED_MODEL
        .filter(|_| name::same(&path.to_string_lossy(), "neural") && !path.is_file())
    {
        Some(shipped) => Model::from_bytes(shipped).map_err(|error| Failure::in_file(path, error)),
        None => files::model(path),
    }
}
