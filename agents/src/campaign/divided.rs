//! Agents whose marches and battles are in different hands.

use std::sync::LazyLock;

use sandtable_env::campaign::{CampaignMenu, Stage};
use sandtable_rules::Dice;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::{Campaign, View};

use crate::neural::Workspace;
use crate::{Agent, AgentError, Decision, Neural, Plan, Script, Wargame};

/// It marches as `scripted` does, and fights as the battle game's `neural`. It gives probabilities
/// only in a battle, so that is all that training learns from it.
pub(super) struct Staff;

impl Agent<Campaign> for Staff {
    fn decide(&self, view: View, seed: u64) -> Result<Plan<Campaign>, AgentError> {
        static GENERAL: LazyLock<Neural<Battle>> = LazyLock::new(Neural::shipped);
        let mut dice = Dice::new(seed);
        let mut workspace = Workspace::default();
        Ok(Plan::from_menu(view, |menu: &CampaignMenu| match menu.stage() {
            Stage::Battle(menu) => {
                let decision = GENERAL.act(menu, &mut dice, &mut workspace).narrowed();
                decision.expect("a battle has no extra slots")
            }
            _ => Decision::from((Campaign::SCRIPTED.choose)(menu, &mut dice).slot),
        }))
    }
}

/// One half of a model's skill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Half {
    Moves,
    Strategies,
}

/// The shipped model, with one half of its decisions taken at random.
pub(super) struct Halved {
    model: Neural<Campaign>,
    random: Half,
}

impl Halved {
    pub(super) fn new(random: Half) -> Halved {
        Halved { model: Neural::shipped(), random }
    }
}

impl Agent<Campaign> for Halved {
    fn decide(&self, view: View, seed: u64) -> Result<Plan<Campaign>, AgentError> {
        self.model.plan(view, seed, |decision, menu, _, dice| match (menu.stage(), self.random) {
            (Stage::March(..), Half::Moves) | (Stage::Battle(_), Half::Strategies) => {
                (Script::<Campaign>::RANDOM.choose)(menu, dice).into()
            }
            _ => decision,
        })
    }
}
