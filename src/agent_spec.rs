//! An agent as it is spelled on the command line: `[LABEL=]NAME` or `[LABEL=]PATH.safetensors`.

use std::path::Path;
use std::sync::Arc;

use sandtable_agents::{Agent, Neural, Wargame, built_in};

use crate::failure::{Failure, Result};
use crate::files;

pub(crate) struct AgentSpec<'a> {
    /// What results call it.
    pub(crate) label: &'a str,
    agent: &'a str,
}

impl<'a> AgentSpec<'a> {
    pub(crate) fn new(spelling: &'a str) -> Self {
        // A path may hold `=` too, as in `rate=0.1/model.safetensors`.
        let labelled = spelling.split_once('=').filter(|_| !Path::new(spelling).is_file());
        let (label, agent) = labelled.unwrap_or((spelling, spelling));
        AgentSpec { label: if label.is_empty() { agent } else { label }, agent }
    }

    /// The model file, if it names one.
    pub(crate) fn path(&self) -> Option<&'a Path> {
        Some(Path::new(self.agent)).filter(|path| files::is_named_as_tensors(path))
    }

    pub(crate) fn load<G: Wargame>(&self) -> Result<Arc<dyn Agent<G>>> {
        if let Some(path) = self.path() {
            return neural(path);
        }
        built_in(self.agent).map_err(|unknown| match Path::new(self.agent).exists() {
            true => Failure::advising(
                unknown.cause,
                "name a model's file, such as run/model.safetensors",
            ),
            false => Failure::advising(
                format!("{} in the {} game", unknown.cause, G::NAME),
                unknown.help,
            ),
        })
    }
}

/// The agent that plays the model file at `path`.
pub(crate) fn neural<G: Wargame>(path: &Path) -> Result<Arc<dyn Agent<G>>> {
    let agent = Neural::new(&files::model(path)?).map_err(|error| Failure::in_file(path, error))?;
    Ok(Arc::new(agent))
}
