//! The battle game's agents.

mod general;
mod solver;

use std::sync::Arc;

use sandtable_rules::battle::Strategy::{
    AllOutAttack, AllOutDefense, Attack, Defense, DeliberateDefense, IndirectAttack, MobileDefense,
    Raid, Rally, Reorganize, Skirmish,
};
use sandtable_rules::battle::{Battle, Duel};

pub use solver::{Solution, Solver};

use crate::{Master, Mastery, Script, Specialist, Wargame};

impl Wargame for Battle {
    const SCRIPTED: Script<Self> = Script {
        name: "scripted",
        about: "the baseline: weighs each strategy a round ahead, against the enemy's likely replies",
        sparring: 4,
        choose: |menu, dice| general::weigh(&[], menu, dice),
    };

    const STYLES: &'static [Script<Self>] = &[
        Script {
            name: "scripted:flank",
            about: "weighs as scripted does, but favours indirect attacks, raids and mobile defence",
            sparring: 0,
            choose: |menu, dice| general::weigh(&[IndirectAttack, Raid, MobileDefense], menu, dice),
        },
        Script {
            name: "scripted:rush",
            about: "attacks with all it has, and never retreats",
            sparring: 1,
            choose: |menu, dice| general::keep_to(&[Attack, AllOutAttack, Rally], menu, dice),
        },
        Script {
            name: "scripted:hold",
            about: "defends, skirmishes and reorganizes, and never retreats",
            sparring: 1,
            choose: |menu, dice| {
                let habits =
                    [Defense, AllOutDefense, DeliberateDefense, Skirmish, Reorganize, Rally];
                general::keep_to(&habits, menu, dice)
            },
        },
        Script {
            name: "idle",
            about: "always defends",
            sparring: 0,
            choose: |menu, _| general::first_of(&[Defense, MobileDefense, Rally, Skirmish], menu),
        },
    ];

    const SPECIALISTS: &'static [Specialist<Self>] = &[Specialist {
        name: "solver",
        about: "plays the equilibrium of a duel, and looks a round ahead in any other battle",
        new: || Arc::new(Solver::default()),
    }];

    const MASTER: Option<Master<Self>> = Some(Master {
        new: || Arc::new(Solver::hasty()),
        knows: |situation| Duel::of(situation).map_or(Mastery::None, |_| Mastery::Whole),
    });

    const TRAINING: &'static str = include_str!("training.toml");
}
