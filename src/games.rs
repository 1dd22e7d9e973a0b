//! The one place that knows which games there are. Commands are generic over the game.

use sandtable_agents::Wargame;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Interactive, Scenario, name};

use crate::failure::Result;

/// A command that can run for any game.
pub trait ForGame {
    /// What it gives.
    type Output;

    /// Runs it for `G`.
    fn run<G: Wargame + Interactive>(self) -> Result<Self::Output>;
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
