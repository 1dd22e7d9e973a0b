//! What holds whatever the orders.

use std::collections::HashSet;

use sandtable_rules::tactical::{Event, Mobility, Order, Place, Scenario, Tactical, Task, View};
use sandtable_rules::{Dice, Game, Ratio, Scenario as _, Side, Size};

use crate::case::read;

/// More than the width of any generated map.
const ANYWHERE: i32 = 99;

/// Any legal orders that take no unit farther than about `reach` hexes.
fn any_orders(view: &View, reach: i32, dice: &mut Dice) -> Vec<Order> {
    let (frame, rules) = (view.map.frame(), view.map.rules());
    let bridges: Vec<_> = frame.hexes().filter(|&hex| view.map[hex].bridge).collect();
    let orders = view.units.iter().filter_map(|unit| {
        let in_reach = |hex| unit.at.distance(hex) <= reach as u32;
        let task = match dice.below(8) {
            0 => return None,
            1 => Task::Defend,
            2..=4 => {
                let (Place(column, row), (columns, rows)) = (frame.place(unit.at), frame.size());
                let mut near =
                    |n: i32, end: i32| dice.within((n - reach).max(0)..=(n + reach).min(end - 1));
                Task::Move { to: Place(near(column, columns), near(row, rows)) }
            }
            5 if unit.mobility == Mobility::Engineer => Task::Demolish {
                at: frame.place(dice.pick(bridges.iter().copied().filter(|&hex| in_reach(hex)))?),
            },
            _ => {
                let seen = view
                    .contacts
                    .iter()
                    .filter(|c| c.in_sight && in_reach(c.unit.at))
                    .map(|c| &c.unit);
                let targets = seen.filter(|t| rules.matchup(unit.kind, t.kind).attack.is_some());
                Task::Attack { target: dice.pick(targets)?.id }
            }
        };
        Some(Order { unit: unit.id, task })
    });
    orders.collect()
}

fn assert_sound(game: &Tactical) {
    let map = game.view(Side::Blue).map;
    let mut taken = HashSet::new();
    for unit in game.units() {
        assert!(map.frame().contains(unit.at) && map[unit.at].admits(unit.domain()), "{unit:?}");
        assert!(taken.insert((unit.at, unit.domain().is_surface())), "{unit:?}");
        assert!(unit.damage < Ratio::ONE && unit.supply <= Ratio::ONE, "{unit:?}");
    }
}

/// Plays to the end, shows `check` each state, and returns all that happened.
fn play_out(scenario: &Scenario, seed: u64, reach: i32, check: impl Fn(&Tactical)) -> Vec<Event> {
    let (mut game, mut dice) = (Tactical::start(scenario, seed), Dice::new(!seed));
    let mut events = Vec::new();
    while game.outcome().is_none() {
        for side in Side::BOTH {
            let orders = any_orders(&game.view(side), reach, &mut dice);
            game.submit(side, &orders, &mut |event| events.push(event)).unwrap();
        }
        check(&game);
    }
    events
}

/// Generated maps of every size, as many varied ones as small, and the built-in ones.
fn scenarios(each_size: [u64; 3]) -> impl Iterator<Item = Scenario> {
    let sizes = [Size::Small, Size::Medium, Size::Large].into_iter().zip(each_size);
    let generated =
        sizes.flat_map(|(size, n)| (0..n).map(move |seed| Scenario::generate(size, seed)));
    let varied = (0..each_size[0]).map(Scenario::generate_varied);
    generated.chain(varied).chain(Scenario::BUILT_IN.iter().map(|(_, text)| read(text)))
}

#[test]
fn no_orders_stack_units_or_put_them_on_barred_ground() {
    let mut events = Vec::new();
    for (seed, scenario) in (0..).zip(scenarios([300, 100, 4])) {
        events.extend(play_out(&scenario, seed, ANYWHERE, assert_sound));
    }
    let kinds: HashSet<_> = events.iter().map(std::mem::discriminant).collect();
    assert_eq!(kinds.len(), 10, "the games show every kind of event");
}

#[test]
fn the_scenario_the_seed_and_the_orders_decide_everything() {
    for scenario in scenarios([5, 5, 0]) {
        let [first, again] =
            [&scenario, &read(&scenario.write())].map(|s| play_out(s, 1, ANYWHERE, |_| {}));
        assert_eq!(first, again);
    }
}

#[test]
fn an_imagined_state_is_sound_and_gives_its_view_back() {
    for scenario in scenarios([30, 10, 0]) {
        play_out(&scenario, 2, ANYWHERE, |game| {
            for view in Side::BOTH.map(|side| game.view(side)) {
                let mut imagined = Tactical::imagine(&view, 3);
                assert_eq!(imagined.view(view.side), view);
                for side in Side::BOTH {
                    let orders = any_orders(&imagined.view(side), ANYWHERE, &mut Dice::new(4));
                    imagined.submit(side, &orders, &mut |_| {}).unwrap();
                }
                assert_sound(&imagined);
            }
        });
    }
}

#[test]
fn a_huge_game_with_extreme_numbers_plays() {
    const KINDS: [&str; 8] =
        ["infantry", "engineer", "cavalry", "armor", "artillery", "air", "naval", "supply"];
    const EXTREMES: [&str; 4] = [
        "firepower = 10000, speed = 100, range = 100, supply_use = 100",
        "firepower = 0.01, speed = 0, sight = 100, damage = 99.9, fatigue = 100, supply = 0",
        "firepower = 10000, speed = 0.000001, range = 100, sight = 1",
        "supply_use = 0",
    ];
    let mut dice = Dice::new(5);
    let mut map = vec![vec!['.'; 256]; 256];
    for symbol in map.iter_mut().flatten() {
        *symbol = b"....====f^~u@#xy"[dice.below(16)].into();
    }
    let mut forces = [String::new(), String::new()];
    for nth in 0..2_000 {
        let (column, row) = (nth % 50 * 5 + 10, nth / 50 * 6 + 21);
        map[row][column] = 'b';
        let (kind, keys) = (KINDS[dice.below(8)], EXTREMES[dice.below(4)]);
        forces[nth % 2] += &format!("{{ type = '{kind}', at = [{column}, {row}], {keys} }},\n");
    }
    let map: Vec<String> = map.iter().map(String::from_iter).collect();
    let scenario = read(&format!(
        "turns = 3
        map = '''{}'''
        objectives = [{{ at = [255, 255], points = 1000000 }}]
        blue.units = [{}]
        red.units = [{}]
        terrain_type = [
          {{ name = 'mire', symbol = 'x', speed = 0.01, cover = 100, sight = 100 }},
          {{ name = 'ice', symbol = 'y', speed = 100, cover = 0.01 }},
        ]
        unit_type = [{{ name = 'armor', urban_attack = 100, against.infantry = [100, 0] }}]
        [rules]
        luck_percent = 100
        min_odds = 0
        max_odds = 100
        max_fatigue_percent = 100
        unsupplied_percent = 0
        disengage_cost = 100
        supply_range = 100",
        map.join("\n"),
        forces[0],
        forces[1],
    ));
    let events = play_out(&scenario, 6, 8, assert_sound);
    assert!(events.iter().any(|event| matches!(event, Event::Destroyed { .. })));
}
