//! The battle game's agents.

mod general;
mod solver;

use std::sync::Arc;

use sandtable_rules::battle::Strategy::{
    AllOutAttack, AllOutDefense, Attack, Defense, DeliberateDefense, IndirectAttack, MobileDefense,
    Raid, Rally, Reorganize, Skirmish,
};
use sandtable_rules::battle::{Battle, Duel, Situation};
use sandtable_rules::{Dice, Side};

pub use solver::{Solution, Solver};

use crate::{Coverage, Expertise, Script, Specialist, Teacher, Wargame};

impl Wargame for Battle {
    const SCRIPTED: Script<Self> = Script {
        name: "scripted",
        about: "the baseline: weighs each strategy a round ahead, against the enemy's likely replies",
        sparring: 4,
        choose: |menu, dice| general::best_response(&[], menu, dice),
    };

    const STYLES: &'static [Script<Self>] = &[
        Script {
            name: "scripted:flank",
            about: "weighs as scripted does, but favours indirect attacks, raids and mobile defence",
            sparring: 0,
            choose: |menu, dice| {
                general::best_response(&[IndirectAttack, Raid, MobileDefense], menu, dice)
            },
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

    const TEACHER: Option<Teacher<Self>> = Some(Teacher {
        new: || Arc::new(Solver::hasty()),
        knows: |situation| Duel::of(situation).map_or(Coverage::None, |_| Coverage::Whole),
        vary: near_even,
    });

    const EXPERTISE: Expertise = Expertise { simulations: 600, depth: 0, trust: 60.0 };

    const SHIPPED_MODEL: Option<&'static [u8]> = Some(sandtable_models::pretrained::BATTLE);

    const TRAINING: &'static str = include_str!("training.toml");
}

/// A duel opened with other casualties, and with a position that leaves it near even. Most of the
/// states that have been solved are decided, and hard choices lie in the others.
fn near_even(situation: &Situation, dice: &mut Dice) -> Option<Situation> {
    const MOST_POSITION: i32 = 6;
    let (duel, state) = Duel::of(situation).filter(|_| dice.chance(85))?;
    let more = if dice.chance(60) { 0 } else { dice.within(0..=12) };
    let casualties =
        state.casualties().map(|each| (each + 5 * (more + dice.within(0..=more.min(5)))).min(95));
    let state = state.with_casualties(casualties).at(0);
    let level = duel.situation(state);
    let [blue, red] = Side::BOTH.map(|side| duel.force(side));
    let lead = level.lead(blue, red) + (level[blue].defense_bonus - level[red].defense_bonus) / 2;
    Some(
        duel.situation(state.at((dice.within(-5..=5) - lead).clamp(-MOST_POSITION, MOST_POSITION))),
    )
}
