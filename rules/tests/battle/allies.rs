//! Reorganize, reinforcements and merging.

use sandtable_rules::Side;
use sandtable_rules::battle::{Class, Fate};

use crate::case::*;

#[test]
fn reorganize_makes_casualties_permanent_after_the_rounds_own() {
    let case = Case::new("").blue("80 foot + 20 fire").with("casualties = 30; position_bonus = 4");
    let mut battle = case.red("65 foot + 10 fire").start();
    assert_eq!(battle.lead(0, 1), 1 + 4 - 6);

    let round = fight_by(&mut battle, "reorganize, attack", &[-4]);
    assert_eq!((round.tallies[0].fate, round.tallies[0].taken), (Fate::Reorganized, 20));
    assert_eq!((strength(&battle, 0), battle.position(0, 1)), (50.0, 4 - 2 - 1));
    assert_eq!(casualties(&battle), [0, 10]);
    assert_eq!(battle.superiority(0, 1, Class::Fire), 0);
    // Red is now half as strong again, for +2, and has 10% casualties, for −2.
    assert_eq!(battle.lead(0, 1), 1);
}

#[test]
fn permanent_losses_compound() {
    let mut battle = even("casualties = 20", "").after(&["reorganize, defense"]);
    fight_by(&mut battle, "reorganize, attack", &[-7]);
    assert_eq!((strength(&battle, 0), battle[0].elements()[0].lost()), (60.0, 40.0));
}

#[test]
fn reorganize_costs_only_ones_own_pb() {
    for (blue, red, position) in
        [("position_bonus = 1", "", 0), ("", "", 0), ("", "position_bonus = 2", -2)]
    {
        assert_eq!(even(blue, red).after(&["reorganize, defense"]).position(0, 1), position);
    }
}

#[test]
fn a_force_destroyed_while_it_reorganizes_stays_destroyed() {
    let mut battle = even("casualties = 90", "").blue("100 foot").start();
    fight_by(&mut battle, "reorganize, attack, reorganize", &[-1, 20]);
    assert_eq!((casualties(&battle), strength(&battle, 2)), (vec![100, 40, 0], 100.0));
}

#[test]
fn an_ally_arrives_with_no_pb_and_costs_each_commander_1() {
    let mut battle = even("", "position_bonus = 2").blue("50 foot").with("arrives = 2").start();
    assert_eq!(battle.lead(0, 1), -2);
    fight(&mut battle, "reorganize, reorganize");
    let round = fight(&mut battle, "attack, attack, attack");
    let skills = round.contests.iter().map(|contest| Side::BOTH.map(|side| contest.skill(side)));
    assert_eq!(Vec::from_iter(skills), [[9, 11], [9, 14]]);
}

#[test]
fn the_lone_enemy_takes_only_its_worst_casualties_and_worst_loss_of_logistics() {
    let case = even("", "").blue("100 foot");
    let mut battle = case.start();
    fight_by(&mut battle, "attack, attack, attack", &[7, -4]);
    assert_eq!(casualties(&battle), [5, 25, 20]);
    assert_eq!([battle.position(0, 1), battle.position(2, 1)], [2, -2]);

    let mut battle = case.start();
    fight_by(&mut battle, "raid-logistics, attack, attack", &[10, 1]);
    assert_eq!((battle[1].casualties, battle[1].logistics_lost), (15, 30));
}

#[test]
fn with_allies_on_both_sides_every_pair_contests() {
    let mut battle = even("", "").blue("100 foot").red("100 foot").start();
    let round = fight(&mut battle, "attack 5, attack 9, attack 10, attack 15");
    let pairs = round.contests.iter().map(|c| (c.forces.blue, c.forces.red, c.margin));
    assert_eq!(Vec::from_iter(pairs), [(0, 1, 4), (0, 3, 10), (2, 1, -1), (2, 3, 5)]);
    assert_eq!(casualties(&battle), [10, 20, 15, 30]);
}

#[test]
fn a_fighting_retreat_leaves_only_if_it_lost_no_contest() {
    for (margins, leaves) in [([0, -5], true), ([1, -5], false)] {
        let mut battle = even("", "").blue("100 foot").start();
        fight_by(&mut battle, "attack, fighting-retreat, attack", &margins);
        assert_eq!(battle[1].has_left(), leaves);
    }
}

#[test]
fn allies_that_reorganize_together_merge_under_the_earliest_to_arrive() {
    let first = "commander.strategy = 14; defense_bonus = 3; logistics_lost = 5; casualties = 10";
    let case = Case::new("round = 2").even("arrives = 2; casualties = 20; logistics_lost = 40", "");
    let mut battle = case.blue("50 foot").with(first).blue("10 foot").start();
    let round = fight(&mut battle, "reorganize, defense, reorganize, reorganize");
    assert_eq!(Vec::from_iter(battle.forces()), [1, 2]);
    assert_eq!(round.tallies[0].fate, Fate::MergedInto(2));
    let merged = &battle[2];
    assert_eq!((&*merged.name, merged.strategy, merged.defense_bonus), ("Cleo", 14, 3));
    assert_eq!((merged.logistics_lost, merged.casualties, strength(&battle, 2)), (5, 0, 135.0));
    assert_eq!(battle.lead(2, 1), 4);
}

#[test]
fn an_ally_that_does_not_reorganize_stays_apart() {
    let battle = even("", "").blue("1 foot").after(&["reorganize, reorganize, defense"]);
    assert_eq!(battle.on_field(Side::Blue).count(), 2);
}

#[test]
fn a_merged_pb_is_the_average_toward_0_less_1() {
    for (first, second, merged) in
        [(4, 0, 1), (5, 2, 2), (1, 0, 0), (6, -1, 1), (0, -3, -1), (-2, -2, -2)]
    {
        let own = |bonus: i32| format!("position_bonus = {}", bonus.max(0));
        let against =
            format!("position_bonus = {{ Ada = {}, Cleo = {} }}", 0.max(-first), 0.max(-second));
        let case = even(&own(first), &against).blue("1 foot").with(&own(second));
        assert_eq!(
            case.after(&["reorganize, defense, reorganize"]).position(0, 1),
            merged,
            "{first} {second}"
        );
    }
    let case = even("position_bonus = { Bors = 9, Dov = 4 }", "").blue("1 foot").red("1 foot");
    assert_eq!(case.after(&[&["reorganize"; 4].join(", ")]).position(0, 1), 13 / 4 - 1);
}

#[test]
fn waterloo_comes_out_exactly() {
    let mut battle = built_in("waterloo");
    let [wellington, blucher, napoleon] =
        ["Wellington", "Blücher", "Napoleon"].map(|name| battle.force_named(name).unwrap());
    assert_eq!((battle.round(), casualties(&battle)), (3, vec![15, 0, 20]));
    assert_eq!([wellington, blucher].map(|ally| battle.position(ally, napoleon)), [2, 0]);
    let allied = 0.8 * strength(&battle, wellington) + 0.9 * strength(&battle, blucher);

    let round = fight_by(&mut battle, "defense, raid, skirmish", &[10, 2]);
    assert_eq!(Vec::from_iter(round.contests.iter().map(|contest| contest.margin)), [10, 2]);
    assert_eq!(Vec::from_iter(round.tallies.iter().map(|tally| tally.taken)), [5, 10, 25]);

    assert!(fight(&mut battle, "reorganize, reorganize, defense").contests.is_empty());
    assert_eq!((battle.round(), casualties(&battle)), (5, vec![0, 45]));
    assert_eq!(Vec::from_iter(battle.on_field(Side::Blue)), [wellington]);
    assert_eq!(battle.position(wellington, napoleon), 0);
    assert_near(strength(&battle, wellington), allied);
}
