//! The table of results, and what each strategy does to it.

use sandtable_rules::Side;
use sandtable_rules::battle::Fate;

use crate::case::*;

/// The picks, and the margin that blue rolls; then the margin that counts, what blue and red take,
/// and blue's PB less red's.
type Row = (&'static str, i32, [i32; 4]);

#[track_caller]
fn check(case: &Case, rows: &[Row]) {
    for &(picks, rolled, expected) in rows {
        let mut battle = case.start();
        let round = fight_by(&mut battle, picks, &[rolled]);
        let [blue, red] = [0, 1].map(|force| round.tallies[force].taken);
        let got = [round.contests[0].margin, blue, red, battle.position(0, 1)];
        assert_eq!(got, expected, "{picks} by {rolled}");
    }
}

#[test]
fn every_column_of_the_results_holds_at_both_edges() {
    for (margins, loser, winner, shift) in [
        ([0, 0], 10, 10, 0),
        ([1, 3], 15, 10, 1),
        ([4, 6], 20, 10, 2),
        ([7, 9], 25, 5, 2),
        ([10, 14], 30, 5, 3),
        ([15, 19], 35, 0, 3),
        ([20, 99], 40, 0, 4),
    ] {
        for by in margins {
            let win = ("attack, attack", by, [by, winner, loser, shift]);
            check(&even("", ""), &[win, ("attack, attack", -by, [-by, loser, winner, -shift])]);
        }
    }
}

#[test]
fn each_strategy_has_its_modifier_and_only_a_defence_has_the_db() {
    for (strategy, keys, skill) in [
        ("attack", "", 10),
        ("all-out-attack", "", 12),
        ("deliberate-attack", "", 11),
        ("indirect-attack", "", 7),
        ("indirect-attack", "indirect_attacks = 3", 7),
        ("indirect-attack", "last_strategy = 'indirect-attack'", 5),
        ("raid", "", 10),
        ("raid-logistics", "", 10),
        ("skirmish", "", 12),
        ("defense", "", 31),
        ("all-out-defense", "", 32),
        ("deliberate-defense", "", 31),
        ("mobile-defense", "", 30),
        ("rally", "confused = true", 28),
        ("parley", "", 30),
        ("reorganize", "", 28),
        ("fighting-retreat", "", 13),
        ("full-retreat", "", 18),
        ("full-retreat", "confused = true", 16),
        ("attack+desperate", "casualties = 25", 10 - 5 + 4),
    ] {
        let case = even(&format!("defense_bonus = 20; {keys}"), "");
        assert_eq!(skills(&case, &format!("{strategy}, attack")), [skill, 10], "{strategy} {keys}");
    }
}

#[test]
fn a_strategy_gains_from_the_superiority_that_suits_it() {
    let classes = ["air", "armor", "artillery", "c3i", "cavalry", "fire", "naval", "rec"];
    for (strategy, plain, suited, with_all) in [
        ("attack", 0, "", 0),
        ("deliberate-attack", 1, "artillery", 1),
        ("indirect-attack", -3, "c3i", 1),
        ("raid", 0, "air cavalry naval rec", 4),
        ("raid-logistics", 0, "air cavalry naval rec", 4),
        ("skirmish", 2, "air artillery fire", 1),
        ("defense", 2, "", 0),
        ("deliberate-defense", 2, "fire", 1),
        ("mobile-defense", 1, "cavalry naval", 1),
    ] {
        let gain = |keys, army: &str| {
            let case = Case::new(keys)
                .blue(&format!("100 foot + {army}"))
                .with("defense_bonus = 1")
                .red("100 foot");
            skills(&case, &format!("{strategy}, attack"))[0]
                - skills(&case, "attack, attack")[0]
                - plain
        };
        let (coast, armies) = ("terrain = 'coast'", classes.map(|class| format!("2 {class}")));
        for (class, army) in classes.iter().zip(&armies) {
            assert_eq!(gain(coast, army), i32::from(suited.contains(class)), "{strategy} {class}");
        }
        assert_eq!(gain(coast, &armies.join(" + ")), with_all, "{strategy}");
        assert_eq!(gain("", "2 naval"), 0, "{strategy}");
    }
}

#[test]
fn a_shift_wears_down_the_losers_pb_and_then_builds_the_winners() {
    check(
        &even("", "position_bonus = 2"),
        &[
            ("attack, attack", 1, [1, 10, 15, -1]),
            ("attack, attack", 10, [10, 5, 30, 1]),
            ("deliberate-attack, attack", 10, [10, 5, 30, 1]),
            ("raid, attack", 1, [1, 10, 15, -1]),
            ("raid, attack", 10, [10, 5, 30, 0]),
            ("skirmish, attack", 20, [10, 0, 30, -2]),
            ("defense, attack", 10, [10, 5, 30, -2]),
            ("attack, raid", -10, [-10, 30, 5, -2]),
            ("raid, mobile-defense", 10, [10, 5, 25, 1]),
        ],
    );
}

#[test]
fn going_all_out_doubles_ones_own_casualties() {
    check(
        &even("", ""),
        &[
            ("all-out-attack, attack", 4, [4, 20, 25, 2]),
            ("all-out-attack, attack", 0, [0, 20, 10, 0]),
            ("all-out-attack, attack", -4, [-4, 40, 10, -2]),
            ("all-out-defense, attack", 4, [4, 20, 20, 0]),
            ("all-out-defense, attack", -1, [-1, 30, 10, 0]),
            ("all-out-defense, attack", -10, [-10, 60, 5, -2]),
        ],
    );
    check(&even("position_bonus = 5", ""), &[("all-out-defense, raid", -10, [-10, 60, 5, 3])]);
}

#[test]
fn two_all_out_attacks_rolling_12_and_10_cost_35_and_20() {
    let case = even("commander.strategy = 12", "commander.strategy = 12");
    assert_eq!(casualties(&case.after(&["all-out-attack 12, all-out-attack 10"])), [35, 20]);
}

#[test]
fn an_indirect_attack_wins_by_6_then_by_5_or_by_2_in_the_very_next_round() {
    for (keys, margin) in [
        ("", 6),
        ("indirect_attacks = 1; last_strategy = 'attack'", 5),
        ("indirect_attacks = 1; last_strategy = 'indirect-attack'", 2),
    ] {
        let mut battle = even(&format!("commander.strategy = 16; {keys}"), "").start();
        assert_eq!(fight(&mut battle, "indirect-attack, attack").contests[0].margin, margin);
    }
}

#[test]
fn a_lost_indirect_attack_is_not_doubled_and_still_spends_the_surprise() {
    let mut battle = even("", "").start();
    let margins = [-3, 3]
        .map(|by| fight_by(&mut battle, "indirect-attack, defense", &[by]).contests[0].margin);
    assert_eq!(margins, [-3, 5]);
    check(&even("", ""), &[("attack, indirect-attack", -5, [-10, 30, 5, -3])]);
}

#[test]
fn a_skirmish_halves_its_win_and_saves_5() {
    check(
        &even("", ""),
        &[
            ("skirmish, attack", 1, [0, 5, 10, 0]),
            ("skirmish, attack", 7, [3, 5, 15, 0]),
            ("skirmish, attack", 40, [20, 0, 40, 0]),
            ("skirmish, attack", -7, [-7, 20, 5, -2]),
            ("attack, skirmish", -7, [-3, 15, 5, 0]),
            ("skirmish, mobile-defense", 1, [0, 5, 5, 1]),
        ],
    );
}

#[test]
fn deliberate_and_mobile_defences_count_a_tie_their_own_ways() {
    check(
        &even("defense_bonus = 1", ""),
        &[
            ("deliberate-defense, attack", 1, [1, 10, 20, 0]),
            ("deliberate-defense, attack", 0, [0, 10, 15, 0]),
            ("deliberate-defense, attack", -1, [-1, 15, 10, -1]),
            ("deliberate-defense, skirmish", -1, [0, 10, 10, 0]),
            ("mobile-defense, attack", 1, [1, 10, 15, 0]),
            ("mobile-defense, attack", 0, [0, 5, 10, -1]),
            ("mobile-defense, attack", -4, [-4, 15, 10, -3]),
            ("mobile-defense, skirmish", -8, [-4, 15, 5, -1]),
        ],
    );
}

#[test]
fn retreats_spare_the_enemy_and_a_lost_fighting_retreat_does_not_get_away() {
    let rows = [
        (("fighting-retreat, attack", 7, [7, 5, 10, 0]), true),
        (("fighting-retreat, attack", 0, [0, 10, 5, 0]), true),
        (("fighting-retreat, attack", -1, [-1, 15, 5, -2]), false),
        (("fighting-retreat, raid", -7, [-7, 25, 0, -1]), false),
        (("full-retreat, attack", 7, [7, 0, 0, 0]), true),
        (("full-retreat, attack", -7, [-7, 15, 0, -2]), true),
    ];
    for (row, leaves) in rows {
        check(&even("", ""), &[row]);
        let mut battle = even("", "").start();
        fight_by(&mut battle, row.0, &[row.1]);
        assert_eq!((battle[0].has_left(), battle.is_over()), (leaves, leaves), "{row:?}");
    }
}

#[test]
fn casualties_are_adjusted_in_order_and_desperation_comes_last() {
    check(
        &even("casualties = 25; defense_bonus = 1", ""),
        &[
            ("all-out-defense, all-out-attack", -1, [-1, 15 * 2 + 5, 20, 0]),
            ("all-out-attack, fighting-retreat", -1, [-1, 15, 10, 0]),
            ("skirmish, fighting-retreat", -4, [-4, 5, 10, 0]),
            ("full-retreat, all-out-attack", -1, [-1, 15 + 5 - 10, 0, -1]),
            ("attack+desperate, attack", 20, [20, 10, 40, 4]),
            ("all-out-attack+desperate, attack", 0, [0, 30, 10, 0]),
            ("attack+desperate, fighting-retreat", 0, [0, 15, 10, 0]),
            ("attack+desperate, full-retreat", 0, [0, 10, 0, 0]),
            ("full-retreat+desperate, attack", 20, [20, 10, 0, 0]),
        ],
    );
}

#[test]
fn raids_and_flight_cost_logistics() {
    for (picks, by, taken, logistics) in [
        ("attack, raid-logistics", -4, 0, 20),
        ("attack, raid-logistics", 0, 10, 0),
        ("attack, raid", -4, 20, 0),
        ("all-out-attack, raid-logistics", -4, 0, 40),
        ("attack+desperate, raid-logistics", -4, 10, 20),
        ("full-retreat, attack", -10, 20, 20),
        ("full-retreat+desperate, attack", -10, 30, 20),
        ("fighting-retreat, attack", -4, 20, 20),
        ("fighting-retreat, attack", 0, 10, 0),
        ("all-out-attack, attack", -20, 75, 100),
    ] {
        let round = fight_by(&mut even("casualties = 25", "").start(), picks, &[by]);
        assert_eq!(
            (round.tallies[0].taken, round.tallies[0].logistics_lost),
            (taken, logistics),
            "{picks}"
        );
    }
    let mut battle = even("logistics_lost = 90", "").start();
    fight_by(&mut battle, "attack, raid-logistics", &[-4]);
    assert_eq!(battle[0].logistics_lost, 100);
}

#[test]
fn two_defences_skirmish_without_db_and_keep_only_desperate() {
    assert_eq!(casualties(&even("", "").after(&["defense, defense"])), [5, 5]);

    let case = even("casualties = 25; defense_bonus = 5", "defense_bonus = 3");
    assert_eq!(skills(&case, "defense+desperate, parley"), [10 - 5 + 2 + 4, 12]);
    let archers = Case::new("").blue("10 fire").red("10 foot");
    assert_eq!(skills(&archers, "mobile-defense, defense"), [10 + 3 + 2 + 1, 12]);
    check(
        &case,
        &[
            ("all-out-defense, deliberate-defense", -9, [-4, 15, 5, 0]),
            ("mobile-defense, defense", 1, [0, 5, 5, 0]),
            ("defense+desperate, parley", 0, [0, 15, 5, 0]),
        ],
    );
}

#[test]
fn some_pairs_do_not_fight() {
    for (picks, left, over) in [
        ("reorganize, defense+desperate", [false, false], false),
        ("reorganize, reorganize", [false, false], false),
        ("parley, reorganize", [false, false], false),
        ("parley, parley", [false, false], true),
        ("fighting-retreat, defense+desperate", [true, false], true),
        ("parley, full-retreat+desperate", [false, true], true),
        ("full-retreat, fighting-retreat", [true, true], true),
    ] {
        let mut battle = even("", "casualties = 25").start();
        let round = fight(&mut battle, picks);
        assert!(round.contests.is_empty(), "{picks}");
        assert!(round.tallies.iter().all(|t| t.taken == 0 && t.logistics_lost == 0), "{picks}");
        assert_eq!(
            ([0, 1].map(|f| battle[f].has_left()), battle.is_over()),
            (left, over),
            "{picks}"
        );
    }
}

#[test]
fn a_rally_ends_confusion_on_leadership_less_2() {
    for enemy in ["attack", "defense", "reorganize"] {
        for (roll, fate) in [(11, Fate::Rallied), (12, Fate::Confused)] {
            let mut battle = even("confused = true; commander.leadership = 13", "").start();
            let mut commands = commands(&battle, &format!("rally, {enemy}"));
            commands[0].leadership_roll = roll;
            assert_eq!(battle.fight(&commands).unwrap().tallies[0].fate, fate);
            assert_eq!(
                (battle[0].confused, battle[0].began_confused),
                (fate == Fate::Confused, true)
            );
        }
    }
}

#[test]
fn a_round_is_told_with_every_modifier() {
    let mut battle = even("defense_bonus = 5; position_bonus = 2; casualties = 10", "").start();
    let round = fight(&mut battle, "defense, attack");
    let terms = round.contests[0].modifiers[Side::Blue]
        .iter()
        .map(|m| format!("{} {:+}", m.cause, m.value));
    assert_eq!(
        Vec::from_iter(terms).join(", "),
        "commander's Strategy +10, position bonus +2, casualties -2, defense bonus +5, defense +1"
    );
    assert_says(&battle.tell_round(&round), "Ada wins by 6: 10% for Ada, 20% for Bors.");
}
