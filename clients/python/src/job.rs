//! A command's keyword arguments as the job that the command line would make of its flags.

use std::fmt::Display;
use std::num::NonZeroU16;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat};
use sandtable::embed::{
    Balance, BotArgs, Env, Job, Play, PlayMatch, PlayTournament, ScenarioArgs, ServeLent, Train,
    VenueArgs, options,
};
use sandtable_arena::Sprt;
use sandtable_rules::Side;
use sandtable_rules::name::Unknown;

/// `None` and `False` stand for an argument that is left out.
pub(crate) struct Keywords<'a, 'py>(pub(crate) &'a Bound<'py, PyDict>);

impl<'py> Keywords<'_, 'py> {
    pub(crate) fn job(&self, command: &str, agents: Vec<String>) -> PyResult<Job> {
        let scenarios =
            ScenarioArgs { spellings: self.list("scenario")?, game: self.text("game")? };
        let env = self.get("env")?.map(|env| env.extract()).transpose()?;
        let venue =
            VenueArgs { scenarios, env: env.map(|(spelling, pickle)| Env { spelling, pickle }) };
        let seed = self.parsed("seed", options::seed)?;
        let games = self.parsed("games", options::games)?;
        let bots =
            BotArgs { timeout: self.parsed("timeout", options::duration)?, log: self.path("log")? };
        Ok(match (command, &agents[..]) {
            ("train", []) => Job::Train(Box::new(Train {
                venue,
                minutes: self.parsed("minutes", options::duration)?,
                decisions: self.parsed("decisions", options::decisions)?,
                config: self.path("config")?,
                changes: self.settings()?,
                init: self.path("init")?,
                imitate: self.path("imitate")?,
                imitated: self.list("imitate_agent")?,
                opponent: self.path("opponent")?.map(|path| path.to_string_lossy().into()),
                seed,
                backend: Default::default(),
                out: self.path("out")?.unwrap_or(Train::OUT.into()),
                resume: self.is_on("resume")?,
                overwrite: self.is_on("overwrite")?,
                keep_every: self.parsed("keep_every", options::decisions)?,
                bots,
            })),
            ("match", [a, b]) => Job::Match(Box::new(PlayMatch {
                a: a.clone(),
                b: b.clone(),
                venue,
                games,
                sprt: self.sprt()?,
                only_game: self.parsed("only_game", options::game_number)?,
                seed,
                replays: self.path("replays")?,
                bots,
            })),
            ("tournament", _) => Job::Tournament(Box::new(PlayTournament {
                agents,
                venue,
                games,
                gauntlet: self.is_on("gauntlet")?,
                anchor: self.text("anchor")?,
                seed,
                out: self.path("out")?,
                resume: self.is_on("resume")?,
                bots,
            })),
            ("balance", _) => Job::Balance(Box::new(Balance {
                scenario: venue.scenarios.spellings.concat(),
                game: venue.scenarios.game,
                agents,
                games,
                train: self.parsed("train", options::duration)?,
                vary: self.list("vary")?,
                tune: self.list("tune")?,
                seed,
                out: self.path("out")?,
                overwrite: self.is_on("overwrite")?,
                bots,
            })),
            ("play", [against]) => Job::Play(Box::new(Play {
                scenarios: venue.scenarios,
                against: against.clone(),
                side: self
                    .parsed("side", |text| text.parse().map_err(|it: Unknown| it.help))?
                    .unwrap_or(Side::Blue),
                seed,
                port: self
                    .parsed("port", |text| text.parse().map_err(|_| "expected a port".into()))?,
                no_open: self.is_on("no_open")?,
                bots,
            })),
            ("serve", [agent]) => {
                Job::Serve(ServeLent { game: venue.scenarios.game, agent: agent.clone() })
            }
            _ => return Err(PyValueError::new_err(format!("{command} is not such a command"))),
        })
    }

    pub(crate) fn threads(&self) -> PyResult<Option<NonZeroU16>> {
        self.parsed("threads", options::threads)
    }

    pub(crate) fn get(&self, key: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let no = PyBool::new(self.0.py(), false);
        Ok(self.0.get_item(key)?.filter(|value| !value.is_none() && !value.is(&*no)))
    }

    fn text(&self, key: &str) -> PyResult<Option<String>> {
        self.get(key)?.as_ref().map(spelled).transpose()
    }

    fn list(&self, key: &str) -> PyResult<Vec<String>> {
        self.get(key)?.map_or(Ok(Vec::new()), |list| list.extract())
    }

    fn path(&self, key: &str) -> PyResult<Option<PathBuf>> {
        let path =
            |value: Bound<PyAny>| value.extract().or_else(|_| spelled(&value).map(Into::into));
        self.get(key)?.map(path).transpose()
    }

    fn is_on(&self, key: &str) -> PyResult<bool> {
        let on = |value: Bound<PyAny>| {
            value.extract().map_err(|_| invalid(key, &value, "expected True or False"))
        };
        self.get(key)?.map_or(Ok(false), on)
    }

    fn parsed<T>(&self, key: &str, parse: fn(&str) -> Result<T, String>) -> PyResult<Option<T>> {
        let parsed = |text: String| parse(&text).map_err(|cause| invalid(key, &text, cause));
        self.text(key)?.map(parsed).transpose()
    }

    fn sprt(&self) -> PyResult<Option<Sprt>> {
        let Some(value) = self.get("sprt")? else { return Ok(None) };
        let leads = match value.extract::<Vec<Bound<PyAny>>>() {
            Ok(leads) => leads.iter().map(spelled).collect::<PyResult<Vec<_>>>()?.join(","),
            Err(_) if value.is_instance_of::<PyBool>() => PlayMatch::SPRT.into(),
            Err(_) => spelled(&value)?,
        };
        leads.parse().map(Some).map_err(|cause| invalid("sprt", &leads, cause))
    }

    /// Each setting as a line of a config file.
    fn settings(&self) -> PyResult<Vec<String>> {
        let Some(settings) = self.get("settings")? else { return Ok(Vec::new()) };
        let line = |item: PyResult<Bound<PyAny>>| {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = item?.extract()?;
            let is_bool = value.is_instance_of::<PyBool>();
            let value = spelled(&value)?;
            Ok(format!("{key} = {}", if is_bool { value.to_lowercase() } else { value }))
        };
        settings.call_method0("items")?.try_iter()?.map(line).collect()
    }
}

/// Lets `1e6` stand for a whole number.
fn spelled(value: &Bound<PyAny>) -> PyResult<String> {
    match value.cast::<PyFloat>() {
        Ok(number) => Ok(number.value().to_string()),
        Err(_) => Ok(value.str()?.to_string()),
    }
}

fn invalid(key: &str, value: impl Display, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("invalid value '{value}' for `{key}`: {cause}"))
}
