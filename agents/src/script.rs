//! Rule-based agents.

use sandtable_env::{Menu, Playable};
use sandtable_rules::Dice;

use crate::{Agent, AgentError, Decision, Plan};

/// A rule-based agent. It chooses from the menu, so a network can imitate it.
pub struct Script<G: Playable> {
    /// Its name on the command line.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub about: &'static str,
    /// How many of training's games against scripts it plays, relative to the others. With 0 it
    /// is never trained against, and stays a fair test.
    pub sparring: usize,
    /// Picks an open slot.
    pub choose: fn(&G::Menu, &mut Dice) -> Decision,
}

impl<G: Playable> Script<G> {
    /// The agent called `random`.
    pub const RANDOM: Self = Script {
        name: "random",
        about: "takes any choice on the menu",
        sparring: 0,
        choose: |menu, dice| {
            let mask = menu.mask();
            let chances =
                std::array::from_fn(|slot| f32::from(mask.contains(slot)) / mask.len() as f32);
            Decision::among(dice.pick(mask.slots()).unwrap_or(0), chances)
        },
    };
}

impl<G: Playable> Clone for Script<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Playable> Copy for Script<G> {}

impl<G: Playable> Agent<G> for Script<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        let mut dice = Dice::new(seed);
        Ok(Plan::from_menu(view, |menu| (self.choose)(menu, &mut dice)))
    }
}
