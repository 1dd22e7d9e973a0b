//! The program that a long command runs in: the binary, or one that [embeds](crate::embed) it.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sandtable_agents::{Agent, AgentError, Plan, Wargame};
use sandtable_env::{Menu, Observation, Schema};
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Side};
use sandtable_training::Cluster;

use crate::agent_spec::{AgentSpec, BotArgs};
use crate::failure::{Failure, Result};
use crate::options::Dialect;

/// A host's own agent. Where it gives none, the command stops.
pub trait Policy: Send + Sync {
    /// An open slot of a seat's decision.
    fn pick(&self, schema: &Schema, decision: &Observation, seat: Side) -> Option<usize>;

    /// One of so many `actions` in the `state` of an outside game, which is JSON.
    fn act(&self, state: String, actions: usize) -> Option<usize>;
}

/// Is told of an update's metrics or of a page's address, as JSON, and says whether the command may go on.
pub type Watcher = dyn Fn(String) -> bool + Send + Sync;

/// What a program lends to the commands that it runs.
#[derive(Clone, Default)]
pub struct Host {
    stop: Arc<AtomicBool>,
    policies: BTreeMap<String, Arc<dyn Policy>>,
    commanders: BTreeMap<String, Arc<dyn Agent<Tactical>>>,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
    pub(crate) watcher: Option<Arc<Watcher>>,
    /// The interpreter that runs games in Python.
    pub(crate) python: Option<String>,
    pub(crate) time_slice: Option<Duration>,
    pub(crate) dialect: Dialect,
    owns_process: bool,
}

impl Host {
    pub(crate) fn of_process() -> Host {
        Host { owns_process: true, ..Host::default() }
    }

    /// One whose messages spell options in this `dialect`.
    pub fn speaking(dialect: Dialect) -> Host {
        Host { dialect, ..Host::default() }
    }

    /// Lets `policy` play in matches and tournaments as the agent called `name`.
    pub fn lend_policy(&mut self, name: String, policy: Arc<dyn Policy>) {
        self.policies.insert(name, policy);
    }

    /// The same for an `agent` of the tactical game that gives a whole turn's orders at once.
    pub fn lend_commander(&mut self, name: String, agent: Arc<dyn Agent<Tactical>>) {
        self.commanders.insert(name, agent);
    }

    /// Has training and tournaments done by `cluster`, whose workers are
    /// [ours](crate::embed::Worker).
    pub fn lend_cluster(&mut self, cluster: Arc<dyn Cluster>) {
        self.cluster = Some(cluster);
    }

    /// Has `watcher` told of each update of training.
    pub fn watch(&mut self, watcher: Arc<Watcher>) {
        self.watcher = Some(watcher);
    }

    /// Has games in Python run by the interpreter at `path`, which has the package.
    pub fn lend_python(&mut self, path: String) {
        self.python = Some(path);
    }

    /// Has training stop, as if it were told to, once it has made updates for so long.
    pub fn pause_after(&mut self, time_slice: Duration) {
        self.time_slice = Some(time_slice);
    }

    /// Has the command save what it has and fail. Says whether it had been told to already.
    pub fn stop(&self) -> bool {
        self.stop.swap(true, Ordering::Relaxed)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Fails once the command has been told to stop.
    pub(crate) fn go_on(&self) -> Result<()> {
        if self.is_stopped() { Err(Failure::Interrupted(None)) } else { Ok(()) }
    }

    /// A command that has been stopped may fail in any way, so that stands in for its `failure`.
    pub(crate) fn blame(&self, failure: Failure, resume: Option<String>) -> Failure {
        if self.is_stopped() { Failure::Interrupted(resume) } else { failure }
    }

    /// What a user types to go on with the work of `command` in `folder`.
    pub(crate) fn resuming(&self, command: &str, folder: &Path) -> String {
        let program = std::env::args_os().next().filter(|_| self.owns_process).unwrap_or_default();
        let program = Path::new(&program)
            .file_stem()
            .map_or("sandtable".into(), |name| name.to_string_lossy());
        let folder = folder.to_string_lossy();
        let folder = match cfg!(windows) {
            true => format!("\"{folder}\"").into(),
            false => shlex::try_quote(&folder).unwrap_or_default(),
        };
        format!("{program} {command} --resume --out {folder}")
    }

    /// Has Ctrl-C call `handler`, unless signals are another program's business.
    pub(crate) fn on_ctrl_c(&self, handler: impl FnMut() + Send + 'static) {
        if self.owns_process {
            // Without a handler Ctrl-C ends the program, and it resumes from its last save.
            let _ = ctrlc::set_handler(handler);
        }
    }

    /// The policy that it has lent under this `name`.
    pub(crate) fn policy(&self, name: &str) -> Result<Option<Arc<dyn Policy>>> {
        match self.policies.get(name) {
            None if name.starts_with("python:") && !self.commanders.contains_key(name) => {
                Err(Failure::advising(
                    "one of the agents was a function in Python, which is not stored",
                    "resume it from Python, and give the same agents again",
                ))
            }
            policy => Ok(policy.cloned()),
        }
    }

    /// The [stoppable](Host::stoppable) agent that has this `place` in a match or a tournament.
    pub(crate) fn agent<G: Wargame>(
        &self,
        spec: &AgentSpec,
        bots: &BotArgs,
        place: usize,
    ) -> Result<Arc<dyn Agent<G>>> {
        let lent = spec.name().map(|name| self.lent(name)).transpose()?.flatten();
        Ok(self.stoppable(lent.map_or_else(|| spec.load_with(bots, place), Ok)?))
    }

    /// The agent that it has lent under this `name`.
    pub(crate) fn lent<G: Wargame>(&self, name: &str) -> Result<Option<Arc<dyn Agent<G>>>> {
        if let Some(policy) = self.policy(name)? {
            return Ok(Some(Arc::new(Lent { policy, host: self.clone() })));
        }
        let of_this_game = |agent: &Arc<dyn Agent<Tactical>>| {
            let agent = (agent as &dyn Any).downcast_ref::<Arc<dyn Agent<G>>>().cloned();
            agent.ok_or_else(|| {
                Failure::input(format!(
                    "a grid agent plays the tactical game, not the {} game",
                    G::NAME
                ))
            })
        };
        self.commanders.get(name).map(of_this_game).transpose()
    }

    /// An `agent` that gives up its game when the command is stopped, so that a game counts only if the
    /// host would still [go on](Host::go_on).
    pub(crate) fn stoppable<G: Game>(&self, agent: Arc<dyn Agent<G>>) -> Arc<dyn Agent<G>> {
        Arc::new(Stoppable { agent, host: self.clone() })
    }
}

struct Lent {
    policy: Arc<dyn Policy>,
    host: Host,
}

impl<G: Wargame> Agent<G> for Lent {
    fn decide(&self, view: G::View, _: u64) -> std::result::Result<Plan<G>, AgentError> {
        let seat = G::side_of(&view);
        let mut menu = G::Menu::open(view);
        let mut observation = Observation::default();
        while !menu.is_done() {
            menu.observe(&mut observation);
            let slot = self.policy.pick(&G::SCHEMA, &observation, seat);
            let Some(slot) = slot.filter(|&slot| observation.mask.contains(slot)) else {
                self.host.stop();
                return Err(AgentError("it picked no open slot".into()));
            };
            menu.choose(slot);
        }
        Ok(Plan::new(menu.orders().to_vec()))
    }
}

struct Stoppable<G> {
    agent: Arc<dyn Agent<G>>,
    host: Host,
}

impl<G: Game> Agent<G> for Stoppable<G> {
    fn decide(&self, view: G::View, seed: u64) -> std::result::Result<Plan<G>, AgentError> {
        if self.host.is_stopped() {
            return Err(AgentError("it was stopped".into()));
        }
        self.agent.decide_until(view, seed, &|| self.host.is_stopped())
    }
}
