//! Going on with the run in a folder.

use std::num::NonZeroU64;
use std::path::Path;

use sandtable_rules::name;
use sandtable_training as training;

use super::run::Run;
use super::setup::subject;
use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::host::Host;
use crate::job::{Env, Train};
use crate::options::Dialect;
use crate::run_folder::{CHECKPOINT, OPPONENT, RECORDS, REQUEST, Request, RunFolder};
use crate::venue::Entrant;
use crate::{files, notes};

impl Train {
    pub(super) fn resumed_run<S: Games>(
        mut self,
        mut request: Request,
        host: &Host,
    ) -> Result<Run> {
        let dialect = host.dialect;
        let folder = RunFolder::lock(&self.out, dialect)?;
        request.timeout = self.bots.timeout.or(request.timeout);
        self.bots.timeout = request.timeout;
        let source = folder.file(REQUEST).display().to_string();
        let mut venue =
            self.venue.reopen::<S>("run", &source, &request.ground(), &self.bots, host)?;
        request.env = venue.ground().env;
        let records =
            request.imitate.as_ref().map(|_| files::text(&folder.file(RECORDS))).transpose()?;
        let records = records.map(|source| source.text().to_string()).unwrap_or_default();
        let copy = folder.file(OPPONENT);
        let opponent =
            request.opponent.as_deref().map(|it| Entrant::new(it, &self.bots).copied_to(&copy));
        let subject = subject(&mut *venue, opponent.transpose()?, &records, host)?;
        let path = folder.file(CHECKPOINT);
        let trainer = training::Run::resume(subject, &files::bytes(&path)?, self.backend)
            .map_err(|error| Failure::in_file(&path, error))?;
        let env = self.venue.env.clone().or(request.env.as_deref().map(Env::spelled));
        let mut run = Run { trainer, venue, env, request, records, folder };

        if let Some(flag) = self.flag_that_differs::<S>(&run, dialect)? {
            let [flag, init] = [flag, "init"].map(|flag| dialect.option(flag));
            let cause = format!("{flag} is not what the run in {} began with", self.out.display());
            return Err(Failure::advising(
                cause,
                format!("leave out {flag} to resume it, or start a new run with {init}"),
            ));
        }
        let Run { request, trainer, .. } = &mut run;
        request.keep_every = self.keep_every.and_then(NonZeroU64::new).or(request.keep_every);
        request.budget = self.budget(trainer.history()).unwrap_or(request.budget);
        if request.budget.spent(trainer.history()) >= 1.0 {
            let [minutes, decisions] = ["minutes", "decisions"].map(|flag| dialect.option(flag));
            notes::add(format!(
                "this run has spent its budget; extend it with {minutes} or {decisions}"
            ));
        }
        run.begin()
    }

    /// The first flag that was given and would make a resumed `run` a different one.
    fn flag_that_differs<S: Games>(
        &self,
        run: &Run,
        dialect: Dialect,
    ) -> Result<Option<&'static str>> {
        let Run { request, trainer, venue, .. } = run;
        let has_settings = self.config.is_some() || !self.changes.is_empty();
        let settings = self.settings(&**venue, dialect)?;
        let is_same_path =
            |a: &Path, b: &Path| std::path::absolute(a).ok() == std::path::absolute(b).ok();
        let differences = [
            ("seed", self.seed.is_some_and(|seed| seed != trainer.seed())),
            ("scenario", self.venue.depart_from::<S>(&request.ground())?),
            (
                if self.config.is_some() { "config" } else { "set" },
                has_settings && !trainer.follows(settings, request.init.is_some()),
            ),
            (
                "opponent",
                differs(self.opponent.as_deref(), request.opponent.as_deref(), name::same),
            ),
            ("init", differs(self.init.as_deref(), request.init.as_deref(), is_same_path)),
            ("imitate", differs(self.imitate.as_deref(), request.imitate.as_deref(), is_same_path)),
            ("imitate-agent", !self.imitated.is_empty() && self.imitated != request.imitated),
        ];
        Ok(differences.into_iter().find(|&(_, differs)| differs).map(|(flag, _)| flag))
    }
}

/// Whether a flag was `given`, and is not the `same` as the run's `own`.
fn differs<T>(given: Option<T>, own: Option<T>, same: fn(T, T) -> bool) -> bool {
    given.is_some_and(|given| own.is_none_or(|own| !same(given, own)))
}
