//! A server, and how a host sets one up.

use std::sync::Arc;
use std::time::Duration;

use sandtable_agents::{Agent, AgentError, Wargame};
use sandtable_models::Model;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Interactive, name};

use crate::error::{Code, Result};
use crate::host::{AnyHost, Host, Loaded, Player};
use crate::limits::{MAX_MODELS, MAX_OPEN_GAMES};
use crate::methods::METHODS;
use crate::shelf::Shelf;
use crate::table::AnyTable;
use crate::{rpc, schema};

/// Answers messages. It keeps the games that clients have opened and the models they have loaded.
pub struct Server {
    /// One for each game. There is always a first.
    pub(crate) hosts: Vec<Box<dyn AnyHost>>,
    /// Who decides when a request names nobody.
    pub(crate) player: Player,
    pub(crate) clock: Option<Box<dyn Fn() -> Duration + Send + Sync>>,
    pub(crate) tables: Shelf<dyn AnyTable>,
    pub(crate) models: Shelf<Loaded>,
}

impl Default for Server {
    fn default() -> Server {
        Server::new()
    }
}

impl Server {
    /// A server of the three built-in games, whose own agent is `neural`.
    pub fn new() -> Server {
        Server::of::<Tactical>().and::<Battle>().and::<Campaign>()
    }

    /// A server of `G` alone. Its own agent is `neural`, or `scripted` if `G` ships no model.
    pub fn of<G: Wargame + Interactive>() -> Server {
        Server {
            hosts: vec![Box::new(Host::<G>::new())],
            player: Player::Usual,
            clock: None,
            tables: Shelf::new("open games", MAX_OPEN_GAMES),
            models: Shelf::new("loaded models", MAX_MODELS),
        }
    }

    /// Serves `G` too.
    pub fn and<G: Wargame + Interactive>(mut self) -> Server {
        self.hosts.push(Box::new(Host::<G>::new()));
        self
    }

    /// Keeps `time_ms` by a `clock` that gives the time since any fixed moment. A server with no
    /// clock lets its agents think for as long as they would.
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Server {
        Server { clock: Some(Box::new(clock)), ..self }
    }

    /// Makes the built-in agent called `name` its own. One of its games must have that agent.
    pub fn with_built_in(self, name: &str) -> std::result::Result<Server, AgentError> {
        let player = Player::BuiltIn(name.into());
        let first = self.hosts[0].seat(&player);
        if self.hosts[1..].iter().all(|host| host.seat(&player).is_err()) {
            first.map_err(AgentError)?;
        }
        Ok(Server { player, ..self })
    }

    /// Makes `model` its own agent.
    pub fn with_model(self, model: &Model) -> std::result::Result<Server, AgentError> {
        Ok(Server { player: Player::Loaded(self.adopt(model).map_err(AgentError)?), ..self })
    }

    /// Makes any `agent` of one of its games its own.
    pub fn with_agent<G: Wargame>(self, agent: Arc<dyn Agent<G>>) -> Server {
        Server { player: Player::Loaded(Arc::new(Loaded::new(agent))), ..self }
    }

    /// The reply to one `message`, as one line without its line end. A notification has none.
    pub fn answer(&self, message: &[u8]) -> Option<String> {
        rpc::answer(message, &|method, params| {
            let methods = METHODS.iter().map(|method| (method.name, method.call));
            let call = name::find("method", method, methods);
            call.map_err(|unknown| Code::UnknownMethod.because(unknown))?(self, params)
        })
    }

    /// The JSON Schema of its messages. In WebAssembly it leaves the games' own values open.
    pub fn schema(&self) -> String {
        format!("{:#}", schema::of(&self.hosts))
    }

    /// The host of the game called `name`, or else the first.
    pub(crate) fn host(&self, name: Option<&str>) -> Result<&dyn AnyHost> {
        let Some(name) = name else { return Ok(&*self.hosts[0]) };
        let hosts = self.hosts.iter().map(|host| (host.name(), &**host));
        name::find("game", name, hosts).map_err(|unknown| Code::InvalidParams.because(unknown))
    }

    pub(crate) fn adopt(&self, model: &Model) -> std::result::Result<Arc<Loaded>, String> {
        let host = self.host(Some(&model.card().game)).map_err(|error| error.message)?;
        host.adopt(model).map(Arc::new)
    }
}
