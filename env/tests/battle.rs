//! The battle game passes the conformance suite, and its menu is the rules' list of legal picks.

use sandtable_env::battle::BattleMenu;
use sandtable_env::conformance::check;
use sandtable_env::{Menu, Observation, Playable};
use sandtable_rules::battle::{Battle, Order, Pick, Situation, Strategy, View};
use sandtable_rules::file::Source;
use sandtable_rules::{Dice, Game, Scenario, Side, Size};

fn generated(seed: u64) -> Situation {
    Situation::generate([Size::Small, Size::Medium, Size::Large][seed as usize % 3], seed)
}

#[test]
fn generated_battles_conform() {
    (0..900).for_each(|seed| assert_eq!(check::<Battle>(&generated(seed), seed), Ok(()), "{seed}"));
}

#[test]
fn built_in_and_odd_battles_conform() {
    let odd = [
        "force = [{ name = 'a', side = 'blue', elements = [{ type = 'mounts' }] },
                  { name = 'b', side = 'red', elements = [{ type = 'ogres', count = 0 }] }]",
        "force = [{ name = 'a', side = 'blue', left = true, elements = [{ type = 'ogres' }] },
                  { name = 'b', side = 'red', elements = [{ type = 'ogres' }] }]",
        "rounds = 1000\nstakes = 1
         force = [{ name = 'a', side = 'blue', modifier = 100, defense_bonus = 100, position_bonus = 10000,
                    elements = [{ type = 'battleship', count = 10000000, tl = 12 }] },
                  { name = 'b', side = 'red', casualties = 99, elements = [{ type = 'ghosts', lost = 100 }] }]",
    ];
    for text in Situation::BUILT_IN.iter().map(|&(_, text)| text).chain(odd) {
        let situation = Situation::read(&Source::new("test", text)).unwrap();
        (0..20).for_each(|seed| assert_eq!(check::<Battle>(&situation, seed), Ok(()), "{text}"));
    }
}

#[test]
fn a_slot_is_open_exactly_when_the_rules_take_its_pick_and_the_payoff_rewards_it() {
    for seed in 0..300 {
        let (mut game, mut dice) = (Battle::start(&generated(seed), seed), Dice::new(seed));
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let mut menu = BattleMenu::open(game.view(side));
            while let Some(slot) = dice.pick(menu.mask().slots()) {
                if let Some(force) = menu.view().due().next() {
                    let legal = Pick::ALL.map(|pick| {
                        pick.strategy != Strategy::RaidLogistics
                            && game.situation().check(force, pick).is_ok()
                    });
                    assert_eq!(legal, std::array::from_fn(|slot| menu.mask().contains(slot)));
                }
                menu.choose(slot);
            }
            game.submit(side, menu.orders(), &mut drop).unwrap();
        }
    }
}

#[test]
fn no_feature_tells_one_secret_pick_from_another() {
    for seed in 0..100 {
        let start = Battle::start(&Situation::generate(Size::Small, seed), seed);
        let seen_by_red = |strategy| {
            let (mut game, mut seen) = (start.clone(), Observation::default());
            game.submit(Side::Blue, &[Order::Pick { force: 0, strategy }], &mut drop).unwrap();
            BattleMenu::open(game.view(Side::Red)).observe(&mut seen);
            seen
        };
        let seen = Vec::from_iter(start.situation().legal(0).map(seen_by_red));
        assert!(seen.iter().all(|each| *each == seen[0]));
    }
}

#[test]
fn no_feature_tells_apart_the_rounds_of_a_duel_whose_end_is_out_of_reach() {
    let (_, duel) = Situation::BUILT_IN.iter().find(|known| known.0 == "even-duel").unwrap();
    let seen = |round: u32| {
        let text =
            format!("round = {round}\n{}", duel.replace("tl = 3", "tl = 3\ncasualties = 70"));
        let (situation, mut seen) =
            (Situation::read(&Source::new("test", &text)).unwrap(), Observation::default());
        BattleMenu::open(View::new(situation, Side::Blue)).observe(&mut seen);
        seen
    };
    // Every round costs the two at least 10, so both cannot outlast six more.
    assert_eq!(seen(2), seen(15));
    assert_ne!(seen(2), seen(16));
}

/// Red's first observation of Ada against Bors, with `keys` for Bors and any `others` listed first.
fn seen_by_red(keys: &str, others: &str) -> Observation {
    let text = format!(
        "force = [{others}
            {{ name = 'Ada', side = 'blue', elements = [{{ type = 'bowmen', count = 10 }}] }},
            {{ name = 'Bors', side = 'red', {keys} elements = [{{ type = 'bowmen', count = 10 }}] }}]"
    );
    let situation = Situation::read(&Source::new("test", &text)).unwrap();
    (0..20).for_each(|seed| assert_eq!(check::<Battle>(&situation, seed), Ok(()), "{text}"));
    let mut seen = Observation::default();
    BattleMenu::open(Battle::start(&situation, 0).view(Side::Red)).observe(&mut seen);
    seen
}

#[test]
fn a_secret_force_changes_no_feature_or_slot_of_the_enemys() {
    let late = |name: &str, side: Side, keys: &str| {
        format!(
            "{{ name = '{name}', side = '{side}', {keys}, elements = [{{ type = 'ogres' }}] }},"
        )
    };
    let own = late("Dov", Side::Red, "arrives = 3, secret = true");
    let with_ambush = |keys| seen_by_red("", &(late("Cleo", Side::Blue, keys) + &own));
    assert_eq!(with_ambush("arrives = 2, secret = true"), seen_by_red("", &own));
    assert_ne!(with_ambush("arrives = 2"), seen_by_red("", &own));
}

#[test]
fn the_features_tell_when_reorganizing_would_break_the_force() {
    let features = |keys| {
        let (seen, schema) = (seen_by_red(keys, ""), Battle::SCHEMA);
        let column = |names: &[&str], name| names.iter().position(|known| *known == name).unwrap();
        let slot = BattleMenu::slot_of(Pick::new(Strategy::Reorganize)).unwrap();
        let row = &seen.slots[seen.mask.row_of(slot) * schema.slot.len()..];
        [seen.global[column(schema.global, "brittle")], row[column(schema.slot, "breaks")]]
    };
    assert_eq!(features(""), [0.0, 0.0]);
    // It has TS 20 and must keep over 10, so it breaks at 50% casualties. A round costs at most 40.
    assert_eq!(features("brought = 100,"), [0.75, 0.0]);
    let [brittle, breaks] = features("brought = 100, casualties = 50,");
    assert!(brittle == 2.0 && (breaks - 2.0).abs() < 1e-4, "{brittle} {breaks}");
}
