//! One suite for every game: it plays at random and holds the game to the promises of
//! [`Game`](sandtable_rules::Game) and [`Menu`].
//!
//! ```
//! use sandtable_env::conformance;
//! use sandtable_rules::tactical::{Scenario, Tactical};
//! use sandtable_rules::{Scenario as _, Size};
//!
//! conformance::check::<Tactical>(&Scenario::generate(Size::Small, 1), 1)?;
//! # Ok::<(), conformance::Breach>(())
//! ```

use std::collections::BTreeSet;

use sandtable_rules::file::Source;
use sandtable_rules::{Dice, Scenario, Side, json};

use crate::{Menu, Observation, Playable, Schema, WideMask};

/// A game that takes more submissions than this counts as endless.
const MAX_SUBMISSIONS: usize = 50_000;
/// A phase with more decisions than this counts as endless.
const MAX_DECISIONS: usize = 100_000;
/// Larger features drown the others in a network.
const MAX_FEATURE: f32 = 10.0;

/// A promise that a game broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in turn {turn}: {promise}")]
pub struct Breach {
    turn: u32,
    promise: String,
}

macro_rules! ensure {
    ($holds:expr, $($broken:tt)*) => {
        if !$holds {
            return Err(format!($($broken)*));
        }
    };
}

/// Plays one game of `scenario`, with dice and choices from `seed`, and checks every step of it.
pub fn check<G: Playable>(scenario: &G::Scenario, seed: u64) -> Result<(), Breach> {
    let mut game = G::start(scenario, seed);
    play(&mut game, scenario, seed).map_err(|promise| Breach { turn: game.turn(), promise })
}

fn play<G: Playable>(game: &mut G, scenario: &G::Scenario, seed: u64) -> Result<(), String> {
    check_names(&G::SCHEMA)?;
    let written = G::Scenario::read(&Source::new("the written scenario", &scenario.write()));
    let mut replay = G::start(&written.map_err(|error| error.to_string())?, seed);
    let mut dice = Dice::new(seed);
    for _ in 0..MAX_SUBMISSIONS {
        let bounded = game.potential().abs() <= MAX_FEATURE;
        ensure!(bounded, "the potential is {}", game.potential());
        let awaited = dice.pick(Side::BOTH.into_iter().filter(|&side| game.awaits(side)));
        let Some(side) = awaited else { return check_end(game, &replay) };
        ensure!(game.outcome().is_none(), "{side} is awaited after the end");
        ensure!(replay.view(side) == game.view(side), "a replay gives {side} another view");

        let orders = decide(game, side, &mut dice)?;
        let enemy_view = game.awaits(side.enemy()).then(|| game.view(side.enemy()));
        let events = submit(game, side, &orders)?;
        ensure!(submit(&mut replay, side, &orders)? == events, "a replay gives other events");
        if let Some(before) = enemy_view {
            ensure!(game.view(side.enemy()) == before, "{side}'s pending orders show to the enemy");
        }
        // Only the game gets this submission, so the replay shows whether it left a trace.
        if !game.awaits(side) {
            ensure!(submit(game, side, &orders).is_err(), "{side} may order when not awaited");
        }
    }
    Err("the game does not end".into())
}

fn submit<G: Playable>(
    game: &mut G,
    side: Side,
    orders: &[G::Order],
) -> Result<Vec<G::Event>, String> {
    let mut events = Vec::new();
    let result = game.submit(side, orders, &mut |event| events.push(event));
    result.map(|()| events).map_err(|error| format!("open slots make an illegal order: {error}"))
}

/// Takes `side`'s decisions at random, beside a state whose hidden parts are made up.
fn decide<G: Playable>(game: &G, side: Side, dice: &mut Dice) -> Result<Vec<G::Order>, String> {
    let view = game.view(side);
    ensure!(G::side_of(&view) == side, "{side}'s view is taken for the enemy's");
    check_json::<G>(&view)?;
    let other_view = G::imagine(&view, dice.below(1 << 30) as u64).view(side);
    ensure!(other_view == view, "{side}'s view changes with what is hidden from it");
    let open = if dice.chance(50) { G::Menu::open_wide } else { G::Menu::open };
    let [mut menu, mut other_menu] = [view, other_view].map(open);
    ensure!(!menu.is_done(), "{side} is awaited, but its mask is empty");

    let mut seen = Observation::default();
    let mut other_seen = Observation::default();
    let probed = dice.below(8);
    for decision in 0..MAX_DECISIONS {
        let Some(slot) = dice.pick(menu.wide_mask().slots()) else {
            return Ok(menu.orders().to_vec());
        };
        menu.observe(&mut seen);
        other_menu.observe(&mut other_seen);
        check_rows(&seen, menu.wide_mask(), &G::SCHEMA, G::EXTRA_SLOTS.len())?;
        ensure!(seen == other_seen, "one view gives two different menus");
        if decision == probed || decision == 0 {
            check_every_slot(game, side, &menu)?;
        }
        menu.choose(slot);
        other_menu.choose(slot);
    }
    Err(format!("{side}'s decisions do not end"))
}

fn check_json<G: Playable>(view: &G::View) -> Result<(), String> {
    let Ok(text) = json::write_view::<G>(view) else { return Ok(()) };
    let read = json::read_view::<G>(&text, &[]);
    let read = read.map_err(|error| format!("a view's own JSON is refused: {error}"))?;
    ensure!(read == *view, "a view comes back from JSON as another");
    Ok(())
}

/// Submits each open slot of the present decision to a copy of the game.
fn check_every_slot<G: Playable>(game: &G, side: Side, menu: &G::Menu) -> Result<(), String> {
    menu.wide_mask().slots().try_for_each(|slot| {
        let mut menu = menu.clone();
        menu.choose(slot);
        for _ in 0..MAX_DECISIONS {
            let Some(first) = menu.mask().slots().next() else { break };
            menu.choose(first);
        }
        submit(&mut game.clone(), side, menu.orders()).map(drop)
    })
}

fn check_rows(
    seen: &Observation,
    open: WideMask,
    schema: &Schema,
    extra_names: usize,
) -> Result<(), String> {
    let [mask, extras] = open.split();
    let named = schema.kinds.get(seen.kind).map_or(0, |kind| kind.slots.len());
    ensure!(seen.wide_mask() == open, "the observation's mask is not the menu's");
    ensure!(mask.slots().all(|slot| slot < named), "an open slot has no name");
    ensure!(extras.slots().all(|slot| slot < extra_names), "an extra slot has no name");
    let rows = mask.len() + extras.len();
    ensure!(seen.global.len() == schema.global.len(), "the global row has the wrong length");
    ensure!(seen.units.len().is_multiple_of(schema.unit.len()), "a unit row has the wrong length");
    let most = schema.most_units;
    ensure!(seen.units.len() <= most * schema.unit.len(), "there are more than {most} unit rows");
    ensure!(seen.slots.len() == rows * schema.slot.len(), "open slots and rows differ");
    let tables =
        [(&seen.global, schema.global), (&seen.units, schema.unit), (&seen.slots, schema.slot)];
    for (values, names) in tables {
        for (value, name) in values.iter().zip(names.iter().cycle()) {
            let in_range = value.abs() <= MAX_FEATURE;
            ensure!(in_range, "the feature {name} is {value}");
        }
    }
    Ok(())
}

fn check_names(schema: &Schema) -> Result<(), String> {
    ensure!(!schema.slot.is_empty(), "slots have no features to tell them apart");
    let slots = schema.kinds.iter().map(|kind| kind.slots);
    for names in [schema.global, schema.unit, schema.slot].into_iter().chain(slots) {
        ensure!(BTreeSet::from_iter(names).len() == names.len(), "a name repeats in {names:?}");
    }
    Ok(())
}

fn check_end<G: Playable>(game: &G, replay: &G) -> Result<(), String> {
    let outcome = game.outcome().ok_or("nobody is awaited, but there is no outcome")?;
    ensure!((-1.0..=1.0).contains(&outcome.payoff), "the payoff is {}", outcome.payoff);
    ensure!(replay.outcome() == Some(outcome), "a replay gives another outcome");
    Ok(())
}
