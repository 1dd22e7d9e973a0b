//! Generated campaigns, and whole games of random legal orders.

use std::collections::BTreeSet;

use sandtable_rules::battle::{self, Pursuit};
use sandtable_rules::campaign::{Campaign, Event, Order, Part, Scenario, View};
use sandtable_rules::tactical::Task;
use sandtable_rules::{Dice, Game, Scenario as _, Side, Size};

use crate::case::{Case, Play, attack, merge, read, task};

pub(crate) fn battle_orders(view: &battle::View, dice: &mut Dice) -> Vec<battle::Order> {
    if view.situation.is_over() {
        return vec![battle::Order::Pursuit {
            pursuit: [Pursuit::Pursue, Pursuit::Hold][dice.below(2)],
        }];
    }
    let regroups = dice.chance(25);
    let pick = |force| {
        let regroup =
            view.situation.legal(force).find(|pick| regroups && pick.to_string() == "reorganize");
        battle::Order::Pick {
            force,
            strategy: regroup.or(dice.pick(view.situation.legal(force))).unwrap(),
        }
    };
    view.due().map(pick).collect()
}

fn dawn_orders(view: &View, dice: &mut Dice) -> Vec<Order> {
    let (frame, mut orders) = (view.board.map.frame(), Vec::new());
    for unit in view.board.units.iter().flat_map(|unit| [unit; 4]) {
        let (id, near) = (unit.id.0, frame.place(unit.at.neighbors()[dice.below(6)]));
        let goals = view.board.objectives.iter().map(|objective| objective.at);
        let goal = frame.place(dice.pick(goals).unwrap_or(unit.at));
        let order = match dice.below(7) {
            0 => task(id, Task::Move { to: goal }),
            1 => attack(id, dice.pick(&view.board.contacts).map_or(0, |contact| contact.unit.id.0)),
            2 => merge(id, dice.pick(&view.board.units).unwrap().id.0),
            3 => Order::Detach {
                unit: unit.id,
                part: [Part::Fast, Part::Ships][dice.below(2)],
                to: near,
            },
            4 => Order::Raise { at: goal, recruit: dice.below(2) },
            5 => task(id, Task::Demolish { at: near }),
            _ => task(id, Task::Move { to: near }),
        };
        if view.check(&orders, order).is_ok() {
            orders.push(order);
        }
    }
    orders
}

/// Plays to the end. Now and then it imagines a game from a view, which must give that view back.
fn play_out(scenario: &Scenario, seed: u64) -> Vec<Event> {
    let (mut play, dice) = (Play::new(scenario, seed), &mut Dice::new(seed));
    while let Some(side) = Side::BOTH.into_iter().find(|&side| play.game.awaits(side)) {
        let view = play.game.view(side);
        if dice.chance(10) {
            assert!(
                Campaign::imagine(&view, seed).view(side) == view,
                "seed {seed}, day {}",
                view.board.turn
            );
        }
        let orders = match &view.battle {
            Some(engagement) => {
                battle_orders(&engagement.battle, dice).into_iter().map(Order::Battle).collect()
            }
            None => dawn_orders(&view, dice),
        };
        play.submit(side, &orders);
    }
    assert!(play.game.outcome().is_some());
    play.events
}

fn melee(keys: &str) -> Case {
    Case::lasting(12, "u . ~ ~ . u / . f b ~ ^ . / . = ~ ~ @ . / . . ~ b . .")
        .with("objectives = [{ at = [0, 0], income = 9 }, { at = [5, 0], income = 9 }, { at = [2, 1] }]")
        .with(keys)
        .blue("9 mercenary + 2 sapper + 3 mounted", [0, 0])
        .blue("2 ship + 4 foot", [2, 0])
        .blue("3 plane + 2 crate", [1, 1])
        .spare()
        .having("treasury = 50; recruits = [{ type = 'mercenary' }, { type = 'plane' }]")
        .red("9 mercenary + 4 T4x1", [5, 0])
        .red("3 ship", [3, 1])
        .red("4 sapper + 2 plane", [4, 1])
        .spare()
        .having("treasury = 50; recruits = [{ type = 'crate' }, { type = 'wagon' }]")
}

#[test]
fn random_games_end_and_their_events_survive_json() {
    let generated = (0..6).map(|seed| Scenario::generate(Size::Small, seed));
    let built_in = Scenario::BUILT_IN.iter().map(|(_, text)| read(text));
    let crowded = std::iter::repeat_n(read(&melee("").text()), 30);
    let mut kinds = BTreeSet::new();
    for (seed, scenario) in (0..).zip(generated.chain(built_in).chain(crowded)) {
        for event in play_out(&scenario, seed) {
            let json = serde_json::to_value(&event).unwrap();
            kinds.insert(json["event"].to_string());
            assert_eq!(serde_json::from_value::<Event>(json).unwrap(), event);
        }
    }
    assert_eq!(kinds.len(), 15, "{kinds:?}");
}

#[test]
fn the_seed_and_the_orders_decide_everything() {
    let scenario = read(&melee("").text());
    assert_eq!(play_out(&scenario, 1), play_out(&scenario, 1));
}

#[test]
fn extreme_rules_can_be_played() {
    for keys in [
        "rules = { miles_per_hex = 1, ally_hexes = 10, days_per_month = 1, shortfall_percent = 99, raising_days = 1, sight = 100, speeds.foot = [1, 1000, 1000], tactical.steps_per_turn = 1 }",
        "rules = { miles_per_hex = 1000, ally_hexes = 0, sight = 1, speeds.foot = [1000, 1, 1], speeds.mounted = [1, 1, 1000] }",
        "fog = false; rules = { miles_per_hex = 1, speeds.foot = [1, 1000, 1000], tactical.steps_per_turn = 200 }",
    ] {
        let scenario = read(&melee(keys).text());
        (0..3).for_each(|seed| drop(play_out(&scenario, seed)));
    }
}

#[test]
fn extreme_armies_can_be_played() {
    let horde = "10000000 mercenary + 10000000 T4x1";
    let case = Case::lasting(3, &[". . . . . ."; 7].join("/")).with("fog = false");
    let case = (0..18)
        .fold(case, |case, n| case.blue(horde, [n % 6, n / 6]).red(horde, [n % 6, 3 + n / 6]));
    let text = case.having("treasury = 1e12").text().replace("maintain = 3", "maintain = 1e9");
    for strength in ["1000000", "0"] {
        let text = text.replace("troop_strength = 1", &format!("troop_strength = {strength}"));
        let scenario = read(&text.replace("carries = 'T4x1'", "carries = 'T100000x100000'"));
        Campaign::imagine(&Campaign::start(&scenario, 0).view(Side::Blue), 0);
        play_out(&scenario, 0);
    }
}

#[test]
fn generated_campaigns_vary() {
    let scenarios = Vec::from_iter((0..60).map(|seed| Scenario::generate(Size::Small, seed)));
    let names = BTreeSet::from_iter(
        scenarios.iter().map(|s| s.summary().split(':').next().map(String::from)),
    );
    assert_eq!(names.len(), 3, "{names:?}");
    let armies = scenarios.iter().flat_map(|scenario| &scenario.camp(Side::Blue).armies);
    let paces = BTreeSet::from_iter(armies.map(|army| army.pace.miles));
    assert!(paces.len() >= 4, "{paces:?}");
    assert!(Scenario::generate(Size::Small, 0) == scenarios[0] && scenarios[0] != scenarios[1]);
    for size in [Size::Medium, Size::Large] {
        read(&Scenario::generate(size, 0).write());
    }
}
