//! What a server keeps from one message to the next.

use std::sync::Arc;

use sandtable_models::Model;
use sandtable_rules::name;

use crate::act::RowModel;
use crate::budget::Timekeeper;
use crate::error::{Code, Result};
use crate::host::{AnyHost, Loaded, Player};
use crate::limits::{MAX_MODELS, MAX_OPEN_BYTES, MAX_OPEN_GAMES};
use crate::open_game::AnyOpenGame;
use crate::registry::Registry;

pub(crate) struct State {
    /// One for each game. There is always a first.
    pub(crate) hosts: Vec<Box<dyn AnyHost>>,
    /// Who decides when a request names nobody.
    pub(crate) player: Player,
    pub(crate) time: Timekeeper,
    pub(crate) games: Registry<dyn AnyOpenGame>,
    pub(crate) models: Registry<Loaded>,
}

impl State {
    pub(crate) fn of(host: Box<dyn AnyHost>) -> State {
        State {
            hosts: vec![host],
            player: Player::Usual,
            time: Timekeeper::default(),
            games: Registry::<dyn AnyOpenGame>::new("open games", MAX_OPEN_GAMES)
                .within(MAX_OPEN_BYTES, |game| game.footprint()),
            models: Registry::new("loaded models", MAX_MODELS),
        }
    }

    /// The host of the game called `name`, or else the first.
    pub(crate) fn host(&self, name: Option<&str>) -> Result<&dyn AnyHost> {
        let Some(name) = name else { return Ok(&*self.hosts[0]) };
        let hosts = self.hosts.iter().map(|host| (host.name(), &**host));
        name::find("game", name, hosts).map_err(|unknown| Code::InvalidParams.because(unknown))
    }

    pub(crate) fn adopt(&self, model: &Model) -> std::result::Result<Arc<Loaded>, String> {
        let game = &model.card().game;
        let agent = match model.card().names.are_outside() {
            true => Box::new(()),
            false => self.host(Some(game)).map_err(|error| error.message)?.adopt(model)?,
        };
        Ok(Arc::new(Loaded { game: game.clone(), agent, rows: Some(RowModel::of(model)) }))
    }
}
