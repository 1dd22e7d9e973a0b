//! A force that Reorganize leaves with too little is destroyed.

use sandtable_rules::battle::{Battle, Ending, Fate, Pursuit, Situation, View};
use sandtable_rules::{Scenario, Side, json};

use crate::case::*;

/// Ada's `army`, with these keys, reorganizes unmolested under these `rules`. Does it break?
fn breaks(rules: &str, army: &str, keys: &str) -> bool {
    let mut battle = Case::new(rules).blue(army).with(keys).red("100 foot").start();
    let foreseen = battle.breaking_point(0).is_some_and(|point| battle[0].casualties >= point);
    let tally = fight(&mut battle, "reorganize, defense").tallies.remove(0);
    assert_eq!(tally.fate, if tally.broken { Fate::Destroyed } else { Fate::Reorganized });
    assert_eq!((foreseen, battle.is_over()), (tally.broken, tally.broken));
    tally.broken
}

#[test]
fn a_force_breaks_with_90_percent_lost_for_good_and_not_with_89() {
    assert!(breaks("", "100 foot", "casualties = 90"));
    assert!(!breaks("", "100 foot", "casualties = 89"));
}

#[test]
fn losses_for_good_add_up_over_a_battle() {
    // 100 becomes 40, and then 12 or 10.
    for (margin, left, fate) in [(-10, 12.0, Fate::Reorganized), (-15, 10.0, Fate::Destroyed)] {
        let mut battle = even("casualties = 60", "").after(&["reorganize, defense"]);
        fight_by(&mut battle, "attack, attack", &[-20]);
        let round = fight_by(&mut battle, "reorganize, attack", &[margin]);
        assert_eq!((strength(&battle, 0), round.tallies[0].fate), (left, fate));
    }
}

#[test]
fn what_was_lost_before_the_battle_does_not_count() {
    // It brings TS 20, and keeps 4.
    assert!(!breaks("", "100 foot, lost = 80", "casualties = 80"));
    assert!(breaks("", "100 foot, lost = 80", "casualties = 80; brought = 40"));
    assert!(!breaks("", "100 foot, lost = 80", "casualties = 80; brought = 39.9"));
}

#[test]
fn a_force_breaks_with_less_than_half_of_one_element() {
    assert!(!breaks("", "1 foot", "casualties = 50"));
    assert!(breaks("", "1 foot", "casualties = 55"));
    // It is a matter of elements, of all its entries, and not of TS.
    assert!(breaks("", "1 giant monster", "casualties = 55"));
    assert!(!breaks("", "1 foot + 1 fire", "casualties = 75"));
    assert!(breaks("", "1 foot + 1 fire", "casualties = 80"));
}

#[test]
fn a_force_that_brought_no_ts_has_lost_none() {
    let battle = Case::new("").blue("9 mounts").red("100 foot").after(&["reorganize, defense"]);
    assert!(battle.is_on_field(0));
}

#[test]
fn the_rules_set_the_percentage_and_at_100_neither_test_applies() {
    assert!(breaks("rules.broken_percent = 50", "100 foot", "casualties = 50"));
    assert!(!breaks("rules.broken_percent = 50", "100 foot", "casualties = 45"));
    assert!(!breaks("rules.broken_percent = 100", "1 foot", "casualties = 99"));
    assert_says(&Case::new("rules.broken_percent = 0").even("", "").refusal(), "from 1 to 100");
}

#[test]
fn only_reorganize_breaks_a_force() {
    let battle = even("casualties = 95", "").after(&["defense, reorganize"]);
    assert!(battle.is_on_field(0));
}

#[test]
fn a_merged_force_counts_all_that_its_parts_brought() {
    // Alone, Ada would break with 5 of 100. Together they keep 5 + 16 or 5 + 15 of 200.
    for (casualties, stands) in [(84, true), (85, false)] {
        let case = even("casualties = 95", "").blue("100 foot");
        let case = case.with(&format!("casualties = {casualties}"));
        let battle = case.after(&["reorganize, defense, reorganize"]);
        assert_eq!((battle.is_on_field(0), battle.is_over()), (stands, !stands));
    }
}

#[test]
fn a_broken_force_loses_the_field_all_its_ts_and_its_logistics() {
    let mut battle = even("casualties = 90", "casualties = 20").start();
    let round = fight(&mut battle, "reorganize, defense");
    assert_says(&battle.tell_round(&round), "leaves it TS 10, which is too little to go on");
    let end = battle.aftermath(Pursuit::Hold, 1);
    assert_eq!((end.victor, end.ending), (Some(Side::Red), Some(Ending::Destruction)));
    assert_eq!((end.tallies[0].troop_strength, end.tallies[0].logistics_lost), (0.0, 100));
    // Red recovers to 10%.
    assert_near(end.payoff, -0.5 + 0.5 * (0.1 - 1.0));
}

#[test]
fn one_element_no_longer_holds_off_a_hundred() {
    let case = Case::new("").blue("100 foot").red("1 foot");
    // It loses each round by 22, for 40%: 0.6 of it is left, and then 0.36.
    let battle = case.after(&["attack, reorganize"; 2]);
    assert_eq!((battle.victor(), battle.round()), (Some(Side::Blue), 3));

    let mut as_first_released = case.start().under(1);
    (0..20).for_each(|_| drop(fight(&mut as_first_released, "attack, reorganize")));
    assert_eq!(as_first_released.ending(), Some(Ending::LastRound));
}

#[test]
fn a_saved_file_a_written_battle_and_a_view_keep_what_was_brought() {
    let case = Case::new("").blue("3 foot, lost = 33.3333").with("casualties = 60").red("9 foot");
    let (before, after) = (case.start(), case.after(&["reorganize, defense"]));
    assert!(!before.write().contains("brought") && !before.write().contains("broken_percent"));

    let saved = after.rewrite(&before, &case.text(), &|path| path.into()).unwrap();
    for text in [saved, after.write()] {
        assert_says(&text, "brought = 2.000001\n");
        assert_eq!(read(&text), after);
    }
    let view = View::new(after, Side::Red);
    let text = json::write_view::<Battle>(&view).unwrap();
    assert_says(&text, r#""brought":2.000001,"#);
    assert_says(&text, r#""broken_percent":90"#);
    assert_eq!(json::read_view::<Battle>(&text, &[]).unwrap(), view);
}

#[test]
fn a_battle_of_rules_version_1_is_written_so_that_it_stays_one() {
    let old: Situation = even("", "").start().under(1);
    assert_says(&old.write(), "broken_percent = 100");
    assert_eq!(read(&old.write()), old);
    assert_eq!(even("", "").start().under(2), even("", "").start());
}
