//! Turning `train`'s arguments into a new run. Nothing is written until all of them have been found good.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use sandtable_agents::Manner;
use sandtable_arena::game_of_replay;
use sandtable_models::Model;
use sandtable_rules::name;
use sandtable_training::{self as training, Metrics, Settings, Subject, model_of_checkpoint};

use super::run::Run;
use crate::agent_spec::AgentSpec;
use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::host::Host;
use crate::job::Train;
use crate::options::Dialect;
use crate::run_folder::{
    Budget, CHECKPOINT, MODELS, OPPONENT, RECORDS, REQUEST, Request, RunFolder, UNTRAINED,
};
use crate::venue::{Entrant, Venue};
use crate::{files, notes, records};

const DEFAULT_MINUTES: f64 = 5.0;

impl Train {
    pub(super) fn new_run<S: Games>(mut self, host: &Host) -> Result<Run> {
        let dialect = host.dialect;
        let replays =
            self.imitate.as_deref().map(records::replays_in).transpose()?.unwrap_or_default();
        self.take_game_from(&replays)?;
        let mut venue = self.venue.open::<S>(&self.bots, host)?;
        let settings = self.settings(&*venue, dialect)?;
        let opponent = self.opponent.as_deref().map(AgentSpec::new);
        let opponent_file = opponent.and_then(|it| it.path()).map(files::bytes).transpose()?;
        let init = self.init.as_deref().map(|path| initial_model(path, &*venue)).transpose()?;
        check_settings(&settings, init.as_ref(), &*venue, dialect)?;
        let records = match &replays[..] {
            [] => String::new(),
            replays => records::read(&*venue, replays, &self.imitated, dialect)?,
        };
        let opponent = self.opponent.as_deref().map(|spelling| Entrant::new(spelling, &self.bots));
        let subject = subject(&mut *venue, opponent, &records, host)?;
        rehearse(&subject, &records)?;

        let budget = self.budget(&[]).unwrap_or(Budget::Seconds(60.0 * DEFAULT_MINUTES));
        let mut request = Request::new(venue.ground(), budget);
        request.opponent = self.opponent.clone();
        request.init = self.init.clone();
        request.imitate = self.imitate.clone();
        request.imitated = self.imitated.clone();
        request.keep_every = self.keep_every.and_then(NonZeroU64::new);
        request.timeout = self.bots.timeout;
        let trainer = training::Run::new(
            subject,
            self.seed.unwrap_or(0),
            settings,
            init.as_ref(),
            self.backend,
        );
        let trainer = trainer
            .map_err(|error| Failure::in_file(&self.init.clone().unwrap_or_default(), error))?;

        let folder = RunFolder::lock(&self.out, dialect)?;
        self.check_vacant(&folder, dialect)?;
        if self.resume {
            notes::add(format!(
                "the run in {} had learnt nothing, so it starts anew",
                self.out.display()
            ));
        }
        folder.clear()?;
        // This comes first, since it is what tells `--resume` that a run was begun here.
        folder.write(CHECKPOINT, &trainer.checkpoint())?;
        opponent_file.iter().try_for_each(|file| folder.write(OPPONENT, file))?;
        if !records.is_empty() {
            folder.write(RECORDS, records.as_bytes())?;
        }
        folder.write(UNTRAINED, &trainer.model().to_bytes())?;
        Run { trainer, venue, env: self.venue.env, request, records, folder }.begin()
    }

    /// Has the first of the `replays` say which game it is, if nothing else does.
    fn take_game_from(&mut self, replays: &[PathBuf]) -> Result<()> {
        let scenarios = &mut self.venue.scenarios;
        let is_open =
            self.venue.env.is_none() && scenarios.game.is_none() && scenarios.spellings.is_empty();
        if let Some(first) = replays.first().filter(|_| is_open) {
            let text = files::text(first)?;
            if sandtable_outside::Replay::is_one(text.text()) {
                return Err(Failure::in_file(
                    first,
                    "this is of an outside game, which --env must name",
                ));
            }
            scenarios.game =
                Some(game_of_replay(text.text()).map_err(|error| Failure::in_file(first, error))?);
        }
        Ok(())
    }

    /// Refuses a folder that holds an earlier run, unless told to replace it.
    fn check_vacant(&self, folder: &RunFolder, dialect: Dialect) -> Result<()> {
        // A run that was killed as it started has at most these files, and has learnt nothing.
        let is_blank = |name: &&str| match *name {
            CHECKPOINT => files::bytes(&folder.file(name)).is_ok_and(|bytes| {
                model_of_checkpoint(&bytes).is_ok_and(|model| model.card().decisions == 0)
            }),
            other => [OPPONENT, RECORDS, UNTRAINED].contains(&other),
        };
        let mut earlier = folder.earlier_files();
        earlier.extend(folder.kept_models().next().map(|_| MODELS));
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

    /// The venue's settings, with the changes asked for.
    pub(super) fn settings(&self, venue: &dyn Venue, dialect: Dialect) -> Result<Settings> {
        let file = self.config.as_deref().map(files::text).transpose()?;
        let option = dialect.option("set");
        let changes = self.changes.iter().map(|change| Settings::assignment(&option, change));
        Ok(file
            .into_iter()
            .chain(changes)
            .try_fold(venue.settings()?, |all, one| all.amended_by(&one))?)
    }

    /// The budget asked for, for a run that has come as far as `history`.
    pub(super) fn budget(&self, history: &[Metrics]) -> Option<Budget> {
        let spent = history.last().map_or(0.0, |last| last.seconds);
        self.decisions
            .map(Budget::Decisions)
            .or(self.minutes.map(|minutes| Budget::Seconds(spent + 60.0 * minutes)))
    }
}

/// What a run learns at the `venue`, which any `opponent` enters.
pub(super) fn subject(
    venue: &mut dyn Venue,
    opponent: Option<Entrant>,
    records: &str,
    host: &Host,
) -> Result<Subject> {
    // An update that has begun is finished, so the opponent must not stop with the command.
    let enter = |entrant: Entrant<'_>| venue.enter(entrant, &Host::speaking(host.dialect));
    let name = opponent.as_ref().map(|entrant| entrant.spec.label);
    let place = opponent.map(enter).transpose()?;
    venue.subject(name.zip(place), records::parse(records)?)
}

/// Plays the `records` once, so that a bad one is refused before anything is learnt.
fn rehearse(subject: &Subject, records: &str) -> Result<()> {
    match subject.rehearse().map_err(Failure::input)? {
        [0, _] if !records.is_empty() => {
            return Err(Failure::input("the replays hold no decision to imitate"));
        }
        [_, 0] => {}
        [learnt, passed_over] => notes::add(format!(
            "{passed_over} of {} decisions in the replays are like nothing that a model can order, and are passed over",
            learnt + passed_over
        )),
    }
    Ok(())
}

/// Refuses `settings` that an `init` model cannot have, and notes those that come to nothing.
fn check_settings(
    settings: &Settings,
    init: Option<&Model>,
    venue: &dyn Venue,
    dialect: Dialect,
) -> Result<()> {
    let usual = venue.settings()?;
    let init_option = dialect.option("init");
    if let Some(model) = init
        && settings.widths() != usual.widths()
        && settings.widths() != model.network().shape().widths
    {
        let cause = format!("the widths asked for are not those of the {init_option} model");
        return Err(Failure::advising(cause, "leave them out: a model keeps its widths"));
    }
    if let Some(model) = init
        && settings.architecture != usual.architecture
        && settings.architecture != model.architecture()
    {
        let cause =
            format!("the architecture of the {init_option} model is {}", model.architecture());
        return Err(Failure::advising(cause, "leave it out: a model keeps its architecture"));
    }

    let Settings { export_critic, alternatives, .. } = *settings;
    let is_asked_for = export_critic && !usual.export_critic;
    if is_asked_for && !venue.has_critic() {
        notes::add(format!("export_critic is ignored: the {} game has no critic", venue.game()));
    } else if export_critic && alternatives == 0 {
        notes::add("with alternatives = 0 no critic is trained, so the model carries none");
    }

    Ok(())
}

fn initial_model(path: &Path, venue: &dyn Venue) -> Result<Model> {
    let spelling = path.to_string_lossy();
    let manner = spelling.split_once(':').filter(|(first, _)| name::same(first, "neural"));
    let is_manner = Manner::parse(manner.map_or(&spelling, |(_, manner)| manner)).is_ok();
    match venue.shipped_model().filter(|_| !path.is_file()) {
        Some(model) if name::same(&spelling, "neural") => Ok(model),
        Some(_) if is_manner => Err(Failure::advising(
            format!("{spelling} is a way to play a model, and no model to start from"),
            "start from neural, or from a model's file",
        )),
        _ => files::model(path),
    }
}
