//! How a battle begins.

use sandtable_rules::battle::{Battle, Kind, Situation, Terrain};
use sandtable_rules::campaign::{Event, Order};
use sandtable_rules::file::Source;
use sandtable_rules::{Dice, Game, Scenario, Side};

use crate::case::{Case, Play, attack, go, read};
use crate::random::battle_orders;

fn facing(symbol: &str) -> Case {
    Case::new(&format!(". {symbol} . .")).blue("9 mechanized", [0, 0]).red("9 foot", [1, 0])
}

fn roles(battle: &Situation) -> Vec<(bool, bool)> {
    battle.forces().map(|force| (battle[force].assaulting, battle[force].besieged)).collect()
}

#[test]
fn the_target_decides_the_kind_of_battle_and_the_roles() {
    let (none, assaulting, besieged) = ((false, false), (true, false), (false, true));
    for (symbol, orders, kind, expected) in [
        (".", &[][..], Kind::Pitched, [assaulting, none]),
        (".", &[go(1, [3, 0])], Kind::Encounter, [none, none]),
        ("@", &[], Kind::Siege, [assaulting, besieged]),
        ("@", &[go(1, [3, 0])], Kind::Siege, [assaulting, besieged]),
    ] {
        let play = facing(symbol).start().day(&[attack(0, 1)], orders);
        assert_eq!((play.battle().setting().kind, roles(play.battle())), (kind, expected.into()));
    }
}

#[test]
fn a_march_into_an_enemy_starts_a_battle_too() {
    assert_eq!(facing(".").start().day(&[go(0, [3, 0])], &[]).meetings(), [[0, 1]]);
}

#[test]
fn the_targets_hex_gives_the_terrain_and_a_defenders_db() {
    for (symbol, terrain, bonus) in [
        (".", Terrain::Open, 0),
        ("=", Terrain::Open, 0),
        ("-", Terrain::Open, 0),
        ("b", Terrain::Open, 2),
        ("f", Terrain::Forest, 1),
        ("^", Terrain::Elevated, 2),
        ("u", Terrain::Urban, 2),
        ("@", Terrain::Urban, 6),
    ] {
        let play = facing(symbol).start().day(&[attack(0, 1)], &[]);
        let battle = play.battle();
        assert_eq!(
            (battle.setting().terrain, battle[0].defense_bonus, battle[1].defense_bonus),
            (terrain, 0, bonus)
        );
        let play = facing(symbol).start().day(&[attack(0, 1)], &[go(1, [3, 0])]);
        assert_eq!(play.battle()[1].defense_bonus, 0, "{symbol}");
    }
}

#[test]
fn fleets_fight_only_fleets() {
    for (blue, red) in [("1 ship", "1 foot"), ("1 foot", "1 ship"), ("1 plane", "1 ship")] {
        let case = Case::new("b b").blue(blue, [0, 0]).red(red, [1, 0]);
        assert!(case.start().day(&[attack(0, 1)], &[]).meetings().is_empty());
    }
    let case =
        Case::new("~ b .").blue("1 ship", [0, 0]).red("1 ship", [1, 0]).red("1 foot", [2, 0]);
    let play = case.start().day(&[attack(0, 1)], &[]);
    assert_eq!(play.meetings(), [[0, 1]]);
    assert_eq!(play.battle().setting().terrain, Terrain::Sea);
}

#[test]
fn cargo_adds_no_ts_and_shares_the_losses() {
    let case = Case::new("~ ~ ~").blue("5 ship", [0, 0]).led(100).red("10 ship + 90 foot", [1, 0]);
    let play = case.start().day(&[attack(0, 1)], &[]);
    assert_eq!(play.battle()[1].troop_strength().to_f64(), 10.0);
    assert_eq!(play.round("attack", "full-retreat").hold().strength(1), 70.0);
}

#[test]
fn surprise_needs_the_terrains_margin() {
    // The two rolls differ by 15 at most, so a lead of the rating + 15 always does it.
    let confused = |symbol, strategy, seed| {
        let case = Case::new(&format!(". {symbol} . .")).blue("9 mechanized", [0, 0]).led(strategy);
        let scenario = read(&case.red("9 foot", [1, 0]).text());
        let surprised = |seed| {
            let play = Play::new(&scenario, seed).day(&[attack(0, 1)], &[go(1, [3, 0])]);
            [0, 1].map(|force| play.battle()[force].confused)
        };
        Vec::from_iter((0..seed).map(surprised))
    };
    assert_eq!(confused(".", 10 + 8 + 15, 5), [[false, true]; 5]);
    // The same lead over the rating meets the same dice with the same result, about half the time.
    let open = confused(".", 10 + 8, 40);
    assert!((12..=32).contains(&open.iter().filter(|confused| confused[1]).count()));
    for (symbol, rating) in [("^", 6), ("u", 6), ("f", 5)] {
        assert_eq!(confused(symbol, 10 + rating, 40), open, "{symbol}");
    }
}

#[test]
fn rec_superiority_counts_toward_surprise_which_only_an_encounter_has() {
    let surprised = |red: &str, strategy, orders: &[Order]| {
        let case = Case::new(". . . .").blue("9 mechanized", [0, 0]).red(red, [1, 0]).led(strategy);
        let scenario = read(&case.text());
        Vec::from_iter((0..20).map(|seed| {
            Play::new(&scenario, seed).day(&[attack(0, 1)], orders).battle()[0].confused
        }))
    };
    let away = [go(1, [3, 0])];
    assert_eq!(surprised("9 scout", 15, &away), surprised("9 foot", 18, &away));
    assert_ne!(surprised("9 scout", 15, &away), surprised("9 foot", 15, &away));
    assert_eq!(surprised("9 foot", 100, &[]), [false; 20]);
}

#[test]
fn an_ally_arrives_in_round_one_plus_its_distance() {
    let case = Case::new(". . . . . .").blue("9 foot", [1, 0]).blue("9 foot", [0, 0]);
    let case = case.red("9 foot", [2, 0]).red("9 foot", [3, 0]).red("9 foot", [5, 0]);
    let mut play = case.start().day(&[attack(0, 1)], &[]);
    assert_eq!(play.meetings(), [[0, 1, 3, 2]]);
    for expected in [[1, 1], [1, 2], [2, 2]] {
        assert_eq!(Side::BOTH.map(|side| play.battle().on_field(side).count()), expected);
        play = play.round("skirmish", "defense");
    }
}

#[test]
fn an_ally_needs_a_route() {
    for (map, ally) in [(". . ~ .", "9 foot"), (". . . .", "9 crate")] {
        let case = Case::new(map).blue("9 foot", [0, 0]).red("9 foot", [1, 0]).red(ally, [3, 0]);
        assert_eq!(case.start().day(&[attack(0, 1)], &[]).meetings(), [[0, 1]]);
    }
}

#[test]
fn a_battle_in_a_campaign_is_the_same_battle_fought_alone() {
    let land = Case::new(". ^ . .")
        .blue("30 mechanized + 4 scout", [0, 0])
        .red("20 foot", [1, 0])
        .red("9 mounted", [2, 0]);
    let sea = Case::new("~ ~ ~ ~").blue("9 ship + 40 foot", [0, 0]).red("8 ship", [1, 0]);
    for (case, seed) in [land, sea].iter().flat_map(|case| (0..6).map(move |seed| (case, seed))) {
        let away = [go(1, [0, 0])];
        let mut play =
            Play::new(&read(&case.text()), seed).day(&[attack(0, 1)], &away[..seed as usize % 2]);
        let Some(&Event::Met { seed, .. }) = play.events.last() else { panic!("nobody met") };
        let written = Situation::read(&Source::new("alone.toml", &play.battle().write())).unwrap();
        let mut alone =
            [play.battle(), &written].map(|opening| (Battle::start(opening, seed), Vec::new()));
        let dice = &mut Dice::new(seed);
        while let Some(side) = Side::BOTH.into_iter().find(|&side| alone[0].0.awaits(side)) {
            let orders = battle_orders(&alone[0].0.view(side), dice);
            for (battle, events) in &mut alone {
                battle
                    .submit(side, &orders, &mut |battle| events.push(Event::Fought { battle }))
                    .unwrap();
            }
            play.submit(side, &Vec::from_iter(orders.into_iter().map(Order::Battle)));
        }
        play.events.retain(|event| matches!(event, Event::Fought { .. }));
        assert_eq!(play.events, alone[0].1);
        assert_eq!(play.events, alone[1].1);
    }
}
