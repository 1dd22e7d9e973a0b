//! The largest and smallest numbers that a file may hold.

use sandtable_rules::battle::{Duel, Pursuit, Situation};
use sandtable_rules::{Dice, Scenario, Side};

use crate::case::*;

const EXTREMES: &str = "rules = { all_out_casualties_percent = 1000, \
    first_indirect_percent = 1000, skirmish_margin_percent = 10, casualties_per_penalty = 1, \
    yielded_shift = 10, rounding = 100, pursuit_logistics = 100, support_percent = 100, \
    gear = [{ name = 'basic', troop_strength = 500, raise = 500, maintain = 500 }, \
    { name = 'poor', troop_strength = -100, raise = -100 }], \
    training = [{ name = 'average', troop_strength = 500, raise = 500, maintain = 500 }, \
    { name = 'terrible', troop_strength = -100, raise = -100 }] }";
const TITANS: &str = "name = 'titans', troop_strength = 1e6, doubles = true, classes = ['fire'], \
    raise = 1e9, maintain = 1e9, wt = 1e5, carries = 'T100000x100000'";

fn titans(entries: usize) -> String {
    vec!["10000000 titans, tl = 12"; entries].join(" + ")
}

#[test]
fn the_largest_armies_are_still_compared_exactly() {
    for (blue, lead) in [(1000, 0), (1500, 2), (2000, 4 + 1)] {
        let battle =
            Case::new(EXTREMES).define(TITANS).blue(&titans(blue)).red(&titans(1000)).start();
        assert_eq!(battle.lead(0, 1), lead);
        let (element, rules) = (&battle[0].elements()[0], &battle.setting().rules);
        assert_eq!(
            [element.raise(rules), element.maintain()].map(|cost| cost.to_f64()),
            [1.1e17; 2]
        );
    }
}

#[test]
fn battles_at_the_limits_play_to_the_end_and_can_be_saved() {
    let mighty = "commander = { strategy = 100, leadership = 100 }; modifier = 100; \
        defense_bonus = 100; position_bonus = 10000; indirect_attacks = 1000000";
    let feeble = "commander = { strategy = 0, leadership = 0 }; modifier = -100";
    let nothing =
        ["0 titans", "1 titans, lost = 100", "1 foot, gear = 'poor', training = 'terrible'"];
    for seed in 0..30 {
        let keys = ["rounds = 1000; round = 997", "reorganize = false"][seed % 2];
        let blue = if seed % 5 == 0 { nothing[0].into() } else { titans(3) };
        let case =
            Case::new(&format!("{EXTREMES}; {keys}")).define(TITANS).blue(&blue).with(mighty);
        let (mut battle, mut dice) =
            (case.red(nothing[seed % 3]).with(feeble).start(), Dice::new(seed as u64));
        if let Some((duel, state)) = Duel::of(&battle).filter(|_| seed < 4) {
            let picks = Side::BOTH.map(|side| duel.legal(state, side));
            duel.payoffs(state, 3, picks, &mut |_, worths| worths.fill(1.0))
                .into_iter()
                .for_each(|sum| assert_near(sum, 1.0));
        }
        while !battle.is_over() {
            let mut commands = random_commands(&battle, &mut dice);
            (commands[0].modifier, commands[1].modifier) = (1000, -1000);
            let round = battle.fight(&commands).unwrap();
            battle.tell_round(&round);
        }
        assert!(read(&battle.write()) == battle, "seed {seed}");
        assert!(battle.aftermath(Pursuit::Pursue, i32::MAX).payoff.abs() <= 1.0);
    }
}

#[test]
fn a_file_cut_off_anywhere_is_read_or_refused() {
    let text = Situation::BUILT_IN[0].1;
    let sheet = "\u{feff}name;type;count\r\n\"Żółw \"\"第二\"\"\n\";ogres;1\u{a0}000\r\n";
    for (end, _) in text.char_indices() {
        drop(try_read(&text[..end], "").map_err(|error| error.to_string()));
    }
    for (end, _) in sheet.char_indices() {
        drop(
            try_read(&even("roster = 'a.csv'", "").text(), &sheet[..end])
                .map_err(|e| e.to_string()),
        );
    }
}
