//! The program that a long command runs in: the binary, or one that [embeds](crate::embed) it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sandtable_agents::{Agent, AgentError, Plan, Wargame};
use sandtable_env::{Menu, Observation, Schema};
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

/// Is told of an update's metrics, as JSON, and says whether training may go on.
pub type Watcher = dyn Fn(String) -> bool + Send + Sync;

/// What a program lends to the commands that it runs.
#[derive(Clone, Default)]
pub struct Host {
    stop: Arc<AtomicBool>,
    policies: BTreeMap<String, Arc<dyn Policy>>,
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
        let folder = shlex::try_quote(&folder).unwrap_or_default();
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
    pub(crate) fn policy(&self, name: &str) -> Option<Arc<dyn Policy>> {
        self.policies.get(name).cloned()
    }

    /// The [stoppable](Host::stoppable) agent that has this `place` in a match or a tournament.
    pub(crate) fn agent<G: Wargame>(
        &self,
        spec: &AgentSpec,
        bots: &BotArgs,
        place: usize,
    ) -> Result<Arc<dyn Agent<G>>> {
        Ok(self.stoppable(match spec.name().and_then(|name| self.policy(name)) {
            Some(policy) => Arc::new(Lent { policy, host: self.clone() }),
            None => spec.load_with(bots, place)?,
        }))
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
