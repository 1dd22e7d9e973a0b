//! An agent as it is spelled on the command line: a name, `PATH.safetensors` or `cmd:COMMAND`,
//! after an optional `LABEL=`. A level and a style may follow a model, as in `PATH.safetensors:cautious:easy`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sandtable_agents::{Agent, Manner, Neural, Wargame, built_in, manner_of_shipped};
use sandtable_arena::{Bot, BotOptions};
use sandtable_models::Model;

use crate::failure::{Failure, Result};
use crate::notes;
use crate::{files, options};

/// The seconds that a `cmd:` agent has for an answer, unless the user says.
const TIMEOUT: f64 = 10.0;

/// How `cmd:` programs are run.
#[derive(Default, clap::Args)]
pub struct BotArgs {
    /// How long a cmd: program has for each answer; an agent then loses its game [default: 10 for an agent, 30 for a game]
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    pub timeout: Option<f64>,
    /// Keep the messages and the standard error of each cmd: program in this folder
    #[arg(long, value_name = "DIR")]
    pub log: Option<PathBuf>,
}

impl BotArgs {
    pub(crate) fn with_timeout(timeout: Option<f64>) -> BotArgs {
        BotArgs { timeout, log: None }
    }

    /// Those of a program whose logs have this `name`, and which usually has so many `seconds`.
    pub(crate) fn options(&self, name: &str, seconds: f64) -> Result<BotOptions> {
        let mut options = BotOptions::default();
        let timeout = Duration::try_from_secs_f64(self.timeout.unwrap_or(seconds));
        options.timeout = timeout.unwrap_or(options.timeout);
        if let Some(folder) = &self.log {
            files::create_folder(folder)?;
            options.log = Some(folder.join(name));
        }
        Ok(options)
    }
}

pub(crate) struct AgentSpec<'a> {
    /// What results call it.
    pub(crate) label: &'a str,
    agent: &'a str,
    /// What follows a model's file and its colon.
    manner: Option<&'a str>,
}

impl<'a> AgentSpec<'a> {
    pub(crate) fn new(spelling: &'a str) -> Self {
        // A path or a command may hold `=` too: `rate=0.1/model.safetensors`, `cmd:bot --depth=3`.
        let is_whole =
            command_in(spelling).is_some() || Path::new(split_manner(spelling).0).is_file();
        let labelled = spelling.split_once('=').filter(|_| !is_whole);
        let (label, agent) = labelled.unwrap_or((spelling, spelling));
        let label = if label.is_empty() { agent } else { label };
        let (agent, manner) = split_manner(agent);
        AgentSpec { label, agent, manner }
    }

    pub(crate) fn manner(&self) -> Result<Manner> {
        Ok(self.manner.map(Manner::parse).transpose()?.unwrap_or_default())
    }

    /// The agent that plays `model` as this one plays its own file, for which `path` stands.
    pub(crate) fn with_model<G: Wargame>(
        &self,
        model: &Model,
        path: &Path,
    ) -> Result<Arc<dyn Agent<G>>> {
        let neural = Neural::new(model).map_err(|error| Failure::in_file(path, error))?;
        Ok(self.manner()?.agent(neural))
    }

    /// The model file, if it names one.
    pub(crate) fn path(&self) -> Option<&'a Path> {
        let path = Path::new(self.agent);
        (command_in(self.agent).is_none() && files::is_named_as_tensors(path)).then_some(path)
    }

    /// The command, if it names one.
    pub(crate) fn command(&self) -> Option<&'a str> {
        command_in(self.agent)
    }

    /// The built-in agent, if it names one.
    pub(crate) fn name(&self) -> Option<&'a str> {
        (command_in(self.agent).is_none() && self.path().is_none()).then_some(self.agent)
    }

    pub(crate) fn load<G: Wargame>(&self) -> Result<Arc<dyn Agent<G>>> {
        self.load_with(&BotArgs::default(), 0)
    }

    /// Loads the agent that has this `place`, from 0, among those of a match or a tournament.
    pub(crate) fn load_with<G: Wargame>(
        &self,
        bots: &BotArgs,
        place: usize,
    ) -> Result<Arc<dyn Agent<G>>> {
        if let Some(command) = self.command() {
            let bot = Bot::start(command, self.bot_options(bots, place)?);
            return Ok(Arc::new(bot.map_err(Failure::input)?));
        } else if let Some(path) = self.path() {
            self.note_misleading_label()?;
            return self.with_model(&files::model(path)?, path);
        }
        if let Some(Ok(manner)) = manner_of_shipped::<G>(self.agent) {
            self.note_label("neural", manner);
        }
        built_in(self.agent).map_err(|unknown| match Path::new(self.agent).exists() {
            true => Failure::advising(
                unknown.cause,
                "name a model's file, such as run/model.safetensors",
            ),
            false => unknown.into(),
        })
    }

    /// Notes a label that names a level or a style which its model's file is not played with.
    pub(crate) fn note_misleading_label(&self) -> Result<()> {
        self.manner().map(|manner| self.note_label(self.agent, manner))
    }

    /// The same for any `model`, in its `manner`.
    fn note_label(&self, model: &str, manner: Manner) {
        let label = self.label;
        if Manner::parse(label).is_ok_and(|named| !manner.includes(named)) {
            notes::add(format!(
                "{label}= is only a label, and does not change how the model plays; \
                 to change that, write {model}:{label}"
            ));
        }
    }

    /// How it is run if it is a program, and has this `place`.
    pub(crate) fn bot_options(&self, bots: &BotArgs, place: usize) -> Result<BotOptions> {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
        let name = String::from_iter(self.label.chars().take(40).map(plain));
        bots.options(&format!("{place}-{name}"), TIMEOUT)
    }
}

/// What follows `cmd:`, if a spelling begins so.
pub(crate) fn command_in(agent: &str) -> Option<&str> {
    let (kind, command) = agent.split_once(':')?;
    kind.eq_ignore_ascii_case("cmd").then_some(command)
}

/// A model's file, and what follows its colon. Anything else is left whole.
fn split_manner(agent: &str) -> (&str, Option<&str>) {
    let is_whole = command_in(agent).is_some() || Path::new(agent).is_file();
    let splits = agent.match_indices(':').map(|(at, _)| (&agent[..at], &agent[at + 1..]));
    let mut splits =
        splits.filter(|(file, _)| !is_whole && files::is_named_as_tensors(Path::new(file)));
    splits.next().map_or((agent, None), |(file, manner)| (file, Some(manner)))
}
