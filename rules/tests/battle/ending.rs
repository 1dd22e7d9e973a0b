//! Who holds the field, pursuit, recovery and the payoff.

use sandtable_rules::Side::{Blue, Red};
use sandtable_rules::battle::Pursuit::{self, Hold, Pursue};
use sandtable_rules::battle::{Fate, Situation};

use crate::case::*;

/// Each force's casualties in the end.
fn ends(battle: &Situation, pursuit: Pursuit) -> Vec<i32> {
    assert!(battle.is_over());
    battle.aftermath(pursuit, 1).tallies.iter().map(|tally| tally.casualties).collect()
}

#[test]
fn a_victor_at_30_that_holds_ends_at_10() {
    assert_eq!(
        ends(&even("casualties = 30", "casualties = 40; left = true").start(), Hold),
        [10, 40]
    );
}

#[test]
fn a_victor_at_35_with_cavalry_and_air_pursues_a_loser_at_60() {
    let case = Case::new("").blue("5 cavalry + 5 air").with("casualties = 35").red("10 foot");
    let end =
        case.with("casualties = 60; logistics_lost = 10; left = true").start().aftermath(Pursue, 4);
    let [victor, loser] = &end.tallies[..] else { panic!() };
    assert_eq!((victor.casualties, loser.casualties, loser.logistics_lost), (15, 75, 30));
    assert_eq!((victor.troop_strength, loser.troop_strength), (8.5, 2.5));
}

#[test]
fn pursuit_costs_5_and_5_for_each_of_cavalry_and_air_superiority() {
    for (army, cost) in [("9 fire", 5), ("9 cavalry", 10), ("9 air", 10), ("9 air + 9 cavalry", 15)]
    {
        let battle = Case::new("").blue(army).red("9 foot").with("left = true").start();
        assert_eq!(ends(&battle, Pursue), [0, cost], "{army}");
    }
    let end = even("", "casualties = 97; left = true").start().aftermath(Pursue, 1);
    let loser = &end.tallies[1];
    assert_eq!((loser.casualties, loser.logistics_lost, loser.fate), (100, 100, Fate::Destroyed));
}

#[test]
fn the_victors_casualties_are_halved_down_to_a_multiple_of_5() {
    for (before, pursuing, holding) in
        [(0, 0, 0), (5, 0, 0), (10, 5, 0), (19, 5, 5), (20, 10, 5), (95, 45, 45)]
    {
        let battle = even(&format!("casualties = {before}"), "left = true").start();
        assert_eq!([Pursue, Hold].map(|pursuit| ends(&battle, pursuit)[0]), [pursuing, holding]);
    }
}

#[test]
fn only_a_retreat_out_of_a_fight_can_be_pursued_or_held_against() {
    let case = even("casualties = 30", "casualties = 95");
    assert_eq!(case.after(&["attack 18, full-retreat 3"]).pursuer(), Some(0));
    for (round, loser) in [("defense, full-retreat", 95), ("attack 3, attack", 100)] {
        let battle = case.after(&[round]);
        assert_eq!((battle.victor(), battle.pursuer()), (Some(Blue), None));
        assert_eq!([Pursue, Hold].map(|pursuit| ends(&battle, pursuit)), [[15, loser]; 2]);
    }
}

#[test]
fn a_side_with_nobody_on_the_field_has_lost_it_whoever_is_coming() {
    let battle =
        even("", "").blue("900 foot").with("arrives = 2").after(&["full-retreat, defense"]);
    assert_eq!(
        (battle.is_over(), battle.victor(), ends(&battle, Hold).len()),
        (true, Some(Red), 2)
    );
    assert!(!even("", "").blue("1 foot").after(&["full-retreat, defense, reorganize"]).is_over());
}

#[test]
fn when_nobody_holds_the_field_both_recover() {
    for (keys, round, expected) in [
        ("", "attack, attack", [50, 50]),
        ("", "full-retreat, fighting-retreat", [45, 45]),
        ("", "parley, parley", [45, 45]),
        ("rounds = 1", "defense, defense", [45, 45]),
        ("round = 20", "defense, defense", [45, 45]),
    ] {
        let battle = Case::new(keys).even("casualties = 90", "casualties = 90").after(&[round]);
        assert_eq!((battle.victor(), ends(&battle, Hold)), (None, expected.to_vec()), "{round}");
    }
    assert!(!Case::new("round = 19").even("", "").after(&["attack, attack"]).is_over());
    assert!(!even("", "").blue("1 foot").after(&["parley, parley, reorganize"]).is_over());
    assert_eq!(
        Case::new("rounds = 1").even("", "").after(&["defense, full-retreat"]).victor(),
        Some(Blue)
    );
}

#[test]
fn with_allies_the_first_to_arrive_rolls_the_best_pursues_and_all_recover() {
    let case = Case::new("round = 3").blue("9 cavalry").with("arrives = 2; casualties = 20");
    let case = case
        .red("9 foot")
        .with("left = true")
        .blue("9 foot")
        .with("casualties = 40; commander.leadership = 12");
    let battle = case.blue("9 air").with("casualties = 100").start();
    assert_eq!(
        (battle.pursuer(), battle.is_obeyed(12), battle.is_obeyed(13)),
        (Some(2), true, false)
    );
    assert_eq!(ends(&battle, Pursue), [10, 10, 20, 50]);
}

#[test]
fn an_ally_that_left_in_an_earlier_round_is_out_of_reach() {
    let rounds = ["attack 18, full-retreat 3, reorganize 3", "attack 18, full-retreat 3"];
    let battle = even("", "").red("100 foot").after(&rounds);
    let [_, first, last] = casualties(&battle)[..] else { panic!() };
    assert_eq!(ends(&battle, Pursue)[1..], [first, last + 5]);
}

#[test]
fn the_payoff_weighs_the_field_against_the_shares_lost() {
    for (keys, payoff) in
        [("", 0.5 + 0.5 * 0.5), ("stakes = 1", 1.0), ("stakes = 0", 0.5), ("stakes = 0.2", 0.6)]
    {
        let (victor, loser) = ("casualties = 30", "casualties = 60; left = true");
        assert_near(Case::new(keys).even(victor, loser).start().aftermath(Hold, 1).payoff, payoff);
        assert_near(Case::new(keys).even(loser, victor).start().aftermath(Hold, 1).payoff, -payoff);
    }
}

#[test]
fn a_share_counts_the_forces_that_arrived_and_their_permanent_losses() {
    let case = even("casualties = 40", "casualties = 20")
        .blue("300 foot")
        .blue("999 foot")
        .with("arrives = 3");
    let battle = case.after(&["reorganize, reorganize, reorganize", "parley, parley"]);
    assert_near(battle.aftermath(Hold, 1).payoff, 0.5 * (0.2 - 40.0 / 400.0));
}

#[test]
fn a_failed_leadership_roll_leaves_the_choice_to_even_chance() {
    // Pursuit pays 0.5 + 0.5 × (0.15 − 0.15), and holding 0.5 + 0.5 × (0 − 0.1).
    let case = Case::new("").blue("5 cavalry + 5 air").with("casualties = 30").red("10 foot");
    let battle = case.with("left = true").start();
    assert_eq!(battle.best_pursuit(), Pursue);
    assert_near(battle.expected_payoff(Pursue), 0.75 * 0.5 + 0.25 * 0.45);
    assert_near(battle.expected_payoff(Hold), 0.25 * 0.5 + 0.75 * 0.45);
}

#[test]
fn every_ending_says_why_it_is_a_win_or_a_draw() {
    let spent = "casualties = 95";
    let endings = [
        (even("", spent).after(&["attack, attack"]), "blue's, since all that red had there is"),
        (even("", "").after(&["full-retreat, attack"]), "red's, since blue has retreated"),
        (even("arrives = 2", "").start(), "red's, since no force of blue's has come"),
        (even(spent, spent).after(&["attack, attack"]), "neither side has a force left on it"),
        (even("", "").after(&["full-retreat, full-retreat"]), "neither side has a force left"),
        (even("", "").after(&["parley, parley"]), "agreed to parley. It is a draw."),
        (Case::new("rounds = 1").even("", "").after(&["attack, attack"]), "after the last round"),
        (Case::new("over = true").even("", "").start(), "called off"),
    ];
    for (battle, why) in endings {
        assert_says(&battle.tell_aftermath(&battle.aftermath(Pursuit::Hold, 1)), why);
    }
    assert_eq!(even("", "").start().ending(), None);
}
