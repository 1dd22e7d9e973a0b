//! The tactical game's rule-based agents.

mod commander;
mod doctrine;
mod exits;
mod simple;

use sandtable_env::tactical::{Choice, Slot, TacticalMenu};
use sandtable_rules::Dice;
use sandtable_rules::tactical::Tactical;

use crate::{Decision, Expertise, Lookahead, Script, Wargame};

impl Wargame for Tactical {
    const SCRIPTED: Script<Self> = Script {
        name: "scripted",
        about: "the baseline: garrisons, masses on one objective, judges the odds and focuses fire",
        sparring: 6,
        choose: |menu, dice| commander::choose(&doctrine::BALANCED, menu, dice).into(),
    };

    const STYLES: &'static [Script<Self>] = &[
        Script {
            name: "scripted:flank",
            about: "goes round strength, raids what is weakly held, and hunts guns and supply",
            sparring: 0,
            choose: |menu, dice| commander::choose(&doctrine::FLANKING, menu, dice).into(),
        },
        Script {
            name: "scripted:rush",
            about: "marches on the nearest objective not held, and attacks what is next to it",
            sparring: 2,
            choose: |menu, dice| simple::rush(menu, dice).into(),
        },
        Script {
            name: "scripted:hold",
            about: "takes its own half of the objectives and digs in",
            sparring: 1,
            choose: |menu, dice| simple::hold(menu, dice).into(),
        },
        Script {
            name: "idle",
            about: "always defends",
            sparring: 2,
            choose: |_, _| Decision::certain(Slot::Defend.number()),
        },
    ];

    const LOOKAHEAD: Lookahead = Lookahead { turns: 2, simulations: 256 };

    const EXPERTISE: Expertise = Expertise { simulations: 800, depth: 12, trust: 800.0 };

    const SHIPPED_MODEL: Option<&'static [u8]> = Some(sandtable_models::pretrained::TACTICAL);

    const TRAINING: &'static str = include_str!("training.toml");
}

/// The slot with the most `merit`. The dice choose among equals, so no direction is favoured.
fn best(menu: &TacticalMenu, dice: &mut Dice, merit: impl Fn(&Choice) -> f32) -> usize {
    let mut merits = [f32::NEG_INFINITY; sandtable_env::Mask::SLOTS];
    for (slot, choice) in merits.iter_mut().zip(menu.choices()) {
        *slot = merit(choice);
    }
    let most = merits.into_iter().fold(f32::NEG_INFINITY, f32::max);
    let equals = menu.choices().iter().zip(merits).filter(|&(_, merit)| merit == most);
    dice.pick(equals).map_or(Slot::Defend, |(choice, _)| choice.slot).number()
}
