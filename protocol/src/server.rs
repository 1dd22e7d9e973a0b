//! A server, and how a host sets one up.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use sandtable_agents::{Agent, AgentError, Manner, Wargame};
use sandtable_models::Model;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Interactive, name};

use crate::budget::Budget;
use crate::error::Code;
use crate::host::{Host, Loaded, Player};
use crate::methods::METHODS;
use crate::state::State;
use crate::watchdog::Watchdog;
use crate::{rpc, schema};

/// Answers messages. It keeps the games that clients have opened and the models they have loaded.
pub struct Server {
    state: State,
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
        Server { state: State::of(Box::new(Host::<G>::new())) }
    }

    /// Serves `G` too.
    pub fn and<G: Wargame + Interactive>(mut self) -> Server {
        self.state.hosts.push(Box::new(Host::<G>::new()));
        self
    }

    /// Keeps `time_ms` by a `clock` that gives the time since any fixed moment. A server with no
    /// clock lets its agents think for as long as they would.
    pub fn with_clock(mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Server {
        self.state.time.clock = Some(Box::new(clock));
        self
    }

    /// Has searches and long turns run on threads of their own, so that its clock is kept even where one
    /// step of them takes long, and gives each message at most this time.
    #[doc(hidden)]
    pub fn with_watchdog(mut self, most_time: Duration) -> Server {
        self.state.time.watchdog = Some(Watchdog::new(most_time));
        self
    }

    /// Numbers its games and its models from the one after `last`.
    #[doc(hidden)]
    pub fn numbering_from(self, last: u64) -> Server {
        self.state.games.skip_to(last);
        self.state.models.skip_to(last);
        self
    }

    /// Makes the built-in agent called `name` its own. One of its games must have that agent.
    pub fn with_built_in(self, name: &str) -> std::result::Result<Server, AgentError> {
        let player = Player::BuiltIn(name.into());
        let first = self.state.hosts[0].seat(&player);
        if self.state.hosts[1..].iter().all(|host| host.seat(&player).is_err()) {
            first.map_err(AgentError)?;
        }
        Ok(self.with_player(player))
    }

    /// Makes `model` its own agent.
    pub fn with_model(self, model: &Model) -> std::result::Result<Server, AgentError> {
        self.with_model_in(model, Manner::default())
    }

    /// The same, for a model that is played in this `manner`.
    #[doc(hidden)]
    pub fn with_model_in(
        self,
        model: &Model,
        manner: Manner,
    ) -> std::result::Result<Server, AgentError> {
        let loaded = self.state.adopt(model).map_err(AgentError)?;
        Ok(self.with_player(Player::Loaded(loaded, manner)))
    }

    /// Makes any `agent` of one of its games its own.
    pub fn with_agent<G: Wargame>(self, agent: Arc<dyn Agent<G>>) -> Server {
        self.with_player(Player::Loaded(Arc::new(Loaded::new(agent)), Manner::default()))
    }

    fn with_player(mut self, player: Player) -> Server {
        self.state.player = player;
        self
    }

    /// The reply to one `message`, as one line without its line end. A notification has none.
    pub fn answer(&self, message: &[u8]) -> Option<String> {
        self.answer_until(message, &|| false)
    }

    /// The same, but its time is up as soon as it `is_abandoned`.
    #[doc(hidden)]
    pub fn answer_until(&self, message: &[u8], is_abandoned: &dyn Fn() -> bool) -> Option<String> {
        let budget = Budget::new(&self.state.time, is_abandoned);
        let is_first = Cell::new(true);
        rpc::answer(message, &|method, params| {
            if !is_first.replace(false) {
                budget.check()?;
            }
            let methods = METHODS.iter().map(|method| (method.name, method.call));
            let call = name::find("method", method, methods);
            call.map_err(|unknown| Code::UnknownMethod.because(unknown))?(
                &self.state,
                budget,
                params,
            )
        })
    }

    /// The JSON Schema of its messages. In WebAssembly it leaves the games' own values open.
    pub fn schema(&self) -> String {
        format!("{:#}", schema::of(&self.state.hosts))
    }
}
