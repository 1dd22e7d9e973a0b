//! The critic that a model carries, which judges whole states.

use std::collections::BTreeMap;

use sandtable_env::{Mask, Playable};
use sandtable_models::{Model, ModelError, Names, Policy};
use sandtable_rules::Side;

use crate::neural::Workspace;
use crate::{Script, Wargame, rows};

/// The features that tell a critic of the opponent, which follow the game's own. All are 0 in self-play.
#[doc(hidden)]
pub const OPPONENT_FEATURES: [&str; 3] = ["against_scripted", "against_style", "against_other"];

/// The names on the card of a critic that reads these `columns` of a game.
#[doc(hidden)]
pub fn critic_names([mut global, unit, slot]: [Vec<String>; 3]) -> Names {
    global.extend(OPPONENT_FEATURES.map(String::from));
    Names::new([global, unit, slot], BTreeMap::new())
}

pub(crate) struct Critic(Policy);

impl Critic {
    /// That of `model`, if it has one and `G` can be seen by one.
    pub(crate) fn of<G: Playable>(model: &Model) -> Option<Result<Critic, ModelError>> {
        let carried = model.critic()?;
        let wanted = critic_names((G::OVERSIGHT?.columns)());
        Some(carried.network.rearranged(&carried.names, &wanted).map(Policy::new).map(Critic))
    }

    /// The payoff that `side` can expect in a game that is not over, and its gain in potential, against
    /// a `rival` or else itself.
    pub(crate) fn forecast<G: Wargame>(
        &self,
        game: &G,
        side: Side,
        rival: Option<Script<G>>,
        workspace: &mut Workspace,
    ) -> [f32; 2] {
        let Workspace { observation, scratch } = workspace;
        observation.begin(0, Mask::default());
        G::OVERSIGHT.into_iter().for_each(|oversight| (oversight.observe)(game, side, observation));
        let is_scripted = rival.map(|script| script.name == G::SCRIPTED.name);
        let opponent = [is_scripted == Some(true), is_scripted == Some(false), false];
        observation.global.extend(opponent.map(f32::from));
        let [odds, gain] = self.0.values(rows(observation), scratch);
        [odds.tanh(), gain]
    }
}
