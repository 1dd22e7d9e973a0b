//! The one place that knows which games there are. Commands are generic over the game.

use std::marker::PhantomData;

use sandtable_agents::Wargame;
use sandtable_protocol::Server;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Interactive, Scenario, name};

use crate::failure::Result;
use crate::scenario_spec::{self, ScenarioArgs};

/// A command that can run for any game.
pub trait ForGame {
    /// What it gives.
    type Output;

    /// Runs it for `G`.
    fn run<G: Wargame + Interactive>(self) -> Result<Self::Output>;
}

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

/// A game that is built in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameName {
    /// [`Tactical`].
    #[default]
    Tactical,
    /// [`Battle`].
    Battle,
    /// [`Campaign`].
    Campaign,
}

impl GameName {
    pub(crate) const ALL: [(&str, GameName); 3] = [
        (Tactical::NAME, GameName::Tactical),
        (Battle::NAME, GameName::Battle),
        (Campaign::NAME, GameName::Campaign),
    ];

    /// The game of that name.
    pub fn parse(text: &str) -> std::result::Result<GameName, name::Unknown> {
        name::find("game", text, GameName::ALL)
    }

    /// The name and the text of each of its built-in scenarios.
    pub(crate) fn built_in(self) -> &'static [(&'static str, &'static str)] {
        match self {
            GameName::Tactical => <Tactical as Game>::Scenario::BUILT_IN,
            GameName::Battle => <Battle as Game>::Scenario::BUILT_IN,
            GameName::Campaign => <Campaign as Game>::Scenario::BUILT_IN,
        }
    }

    /// Runs `command` for this game.
    pub fn run<C: ForGame>(self, command: C) -> Result<C::Output> {
        match self {
            GameName::Tactical => command.run::<Tactical>(),
            GameName::Battle => command.run::<Battle>(),
            GameName::Campaign => command.run::<Campaign>(),
        }
    }
}
