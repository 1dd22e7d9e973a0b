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

/// How `cmd:` agents are run.
#[derive(Default, clap::Args)]
pub struct BotArgs {
    /// How long a cmd: agent has for each answer, or it loses the game [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    pub timeout: Option<f64>,
    /// Keep the messages and the standard error of each cmd: agent in this folder
    #[arg(long, value_name = "DIR")]
    pub log: Option<PathBuf>,
}

impl BotArgs {
    pub(crate) fn with_timeout(timeout: Option<f64>) -> BotArgs {
        BotArgs { timeout, log: None }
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

    /// The same for the model file at `path`.
    pub(crate) fn with_file<G: Wargame>(&self, path: &Path) -> Result<Arc<dyn Agent<G>>> {
        self.with_model(&files::model(path)?, path)
    }

    /// The model file, if it names one.
    pub(crate) fn path(&self) -> Option<&'a Path> {
        let path = Path::new(self.agent);
        (command_in(self.agent).is_none() && files::is_named_as_tensors(path)).then_some(path)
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
        if let Some(command) = command_in(self.agent) {
            return self.bot(command, bots, place);
        } else if let Some(path) = self.path() {
            self.note_misleading_label(self.agent, self.manner()?);
            return self.with_file(path);
        }
        if let Some(Ok(manner)) = manner_of_shipped::<G>(self.agent) {
            self.note_misleading_label("neural", manner);
        }
        built_in(self.agent).map_err(|unknown| match Path::new(self.agent).exists() {
            true => Failure::advising(
                unknown.cause,
                "name a model's file, such as run/model.safetensors",
            ),
            false => unknown.into(),
        })
    }

    /// Notes a label that names a level or a style which the `model`, in its `manner`, does not have.
    fn note_misleading_label(&self, model: &str, manner: Manner) {
        let label = self.label;
        if Manner::parse(label).is_ok_and(|named| !manner.includes(named)) {
            notes::add(format!(
                "{label}= is only a label, and does not change how the model plays; \
                 to change that, write {model}:{label}"
            ));
        }
    }

    fn bot<G: Wargame>(
        &self,
        command: &str,
        bots: &BotArgs,
        place: usize,
    ) -> Result<Arc<dyn Agent<G>>> {
        let mut options = BotOptions::default();
        let timeout = bots.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        options.timeout = timeout.unwrap_or(options.timeout);
        if let Some(folder) = &bots.log {
            files::create_folder(folder)?;
            let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
            let name = String::from_iter(self.label.chars().take(40).map(plain));
            options.log = Some(folder.join(format!("{place}-{name}")));
        }
        Ok(Arc::new(Bot::start(command, options).map_err(Failure::input)?))
    }
}

fn command_in(agent: &str) -> Option<&str> {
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
