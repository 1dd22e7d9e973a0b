//! The games that a program has: the built-in ones, or one of its own.

use std::marker::PhantomData;

use sandtable_agents::Wargame;
use sandtable_protocol::Server;
use sandtable_rules::{Interactive, name};

use crate::failure::Result;
use crate::games::{ForGame, GameName};
use crate::scenario_spec::{self, ScenarioArgs};

/// One of the games that a program has.
pub(crate) trait Games: Sized {
    /// Whether the browser page can draw them.
    const ARE_DRAWN: bool;

    fn named(name: &str) -> Result<Self>;

    /// The one that these arguments name or imply.
    fn of(scenarios: &ScenarioArgs) -> Result<Self>;

    /// A server of them all.
    fn server() -> Server;

    fn run<C: ForGame>(self, command: C) -> Result<C::Output>;
}

/// The one game of a program that has no other.
pub(crate) struct Only<G>(PhantomData<G>);

impl<G: Wargame + Interactive> Games for Only<G> {
    const ARE_DRAWN: bool = false;

    fn named(name: &str) -> Result<Self> {
        Ok(name::find("game", name, [(G::NAME, PhantomData)]).map(Only)?)
    }

    fn of(scenarios: &ScenarioArgs) -> Result<Self> {
        Self::named(scenarios.game.as_deref().unwrap_or(G::NAME))
    }

    fn server() -> Server {
        Server::of::<G>()
    }

    fn run<C: ForGame>(self, command: C) -> Result<C::Output> {
        command.run::<G>()
    }
}

impl Games for GameName {
    const ARE_DRAWN: bool = true;

    fn named(name: &str) -> Result<Self> {
        Ok(GameName::parse(name)?)
    }

    fn of(scenarios: &ScenarioArgs) -> Result<Self> {
        let asked = scenarios.game.as_deref().map(GameName::parse).transpose()?;
        scenario_spec::game_of(&scenarios.spellings, asked)
    }

    fn server() -> Server {
        Server::new()
    }

    fn run<C: ForGame>(self, command: C) -> Result<C::Output> {
        GameName::run(self, command)
    }
}
