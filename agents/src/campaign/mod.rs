//! The campaign game's agents. In a battle, each script is the battle game's of the same name.

mod divided;
mod marshal;
mod simple;

use std::sync::Arc;

use sandtable_env::campaign::{CampaignMenu, Stage};
use sandtable_rules::Dice;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;

use crate::{Coverage, Decision, Expertise, Lookahead, Script, Specialist, Teacher, Wargame};
use divided::{Half, Halved, Staff};

impl Wargame for Campaign {
    const SCRIPTED: Script<Self> = Script {
        name: "scripted",
        about: "the baseline: shares out the objectives, masses against garrisons, and judges the odds",
        sparring: 6,
        choose: |menu, dice| {
            in_battle("scripted", menu, dice)
                .unwrap_or_else(|| marshal::choose(&marshal::BALANCED, menu, dice))
        },
    };

    const STYLES: &'static [Script<Self>] = &[
        Script {
            name: "scripted:flank",
            about: "divides its armies, shuns even fights, and raids what is left unguarded",
            sparring: 0,
            choose: |menu, dice| {
                in_battle("scripted:flank", menu, dice)
                    .unwrap_or_else(|| marshal::choose(&marshal::RAIDING, menu, dice))
            },
        },
        Script {
            name: "scripted:rush",
            about: "marches on the nearest objective not held, and attacks what is next to it",
            sparring: 2,
            choose: |menu, dice| {
                in_battle("scripted:rush", menu, dice).unwrap_or_else(|| simple::rush(menu))
            },
        },
        Script {
            name: "scripted:hold",
            about: "takes the nearest objectives that nobody holds, and defends them",
            sparring: 1,
            choose: |menu, dice| {
                in_battle("scripted:hold", menu, dice).unwrap_or_else(|| simple::hold(menu))
            },
        },
        Script {
            name: "idle",
            about: "always defends, and raises nothing",
            sparring: 2,
            choose: |menu, dice| in_battle("idle", menu, dice).unwrap_or(Decision::certain(0)),
        },
    ];

    const SPECIALISTS: &'static [Specialist<Self>] = &[
        Specialist {
            name: "neural:random-moves",
            about: "neural with its marches left to chance, to show what they are worth",
            new: || Arc::new(Halved::new(Half::Moves)),
        },
        Specialist {
            name: "neural:random-strategies",
            about: "neural with its battle strategies left to chance",
            new: || Arc::new(Halved::new(Half::Strategies)),
        },
    ];

    const TEACHER: Option<Teacher<Self>> =
        Some(Teacher { new: || Arc::new(Staff), knows: |_| Coverage::Partial, vary: |_, _| None });

    const LOOKAHEAD: Lookahead = Lookahead { turns: 2, simulations: 100 };

    const EXPERTISE: Expertise = Expertise { simulations: 600, depth: 20, trust: 60.0 };

    const SHIPPED_MODEL: Option<&'static [u8]> = Some(sandtable_models::pretrained::CAMPAIGN);

    const TRAINING: &'static str = include_str!("training.toml");
}

/// The decision of the battle game's script called `name`, if the decision is one of a battle.
fn in_battle(name: &str, menu: &CampaignMenu, dice: &mut Dice) -> Option<Decision> {
    let Stage::Battle(menu) = menu.stage() else { return None };
    Battle::scripts().find(|script| script.name == name).map(|script| (script.choose)(menu, dice))
}
