//! A printed round, added up as a game master would.

use sandtable_rules::battle::{Command, Situation};
use sandtable_rules::{Dice, Scenario, Size};

use crate::case::*;

/// The label and the number of each line in one `column` of a contest.
fn lines(contest: &str, column: usize) -> Vec<(String, i32)> {
    let cell = |line: &str| {
        let cell = String::from_iter(line.strip_prefix("    ")?.chars().skip(38 * column).take(32));
        let (label, number) = cell.trim().rsplit_once(' ')?;
        Some((label.trim().into(), number.trim_end_matches('%').parse().ok()?))
    };
    contest.lines().filter_map(cell).collect()
}

#[test]
fn every_round_adds_up_from_the_skills_to_the_casualties() {
    let mut changed_margins = 0;
    for seed in 0..300 {
        let (mut battle, mut dice) = (Situation::generate(Size::Medium, seed), Dice::new(seed));
        while !battle.is_over() {
            let before = battle.clone();
            let command =
                |force| Command::rolled(force, dice.pick(before.legal(force)).unwrap(), &mut dice);
            let round = battle
                .fight(&Vec::from_iter(
                    before.forces().filter(|&it| before.is_on_field(it)).map(command),
                ))
                .unwrap();
            let text = before.tell_round(&round);
            for (contest, told) in round.contests.iter().zip(text.split("\n\n").skip(1)) {
                let [(blue, blues), (red, reds)] = [0, 1].map(|column| {
                    let lines = lines(told, column);
                    let (terms, rest) =
                        lines.split_at(lines.iter().position(|it| it.0 == "skill").unwrap());
                    let sum = |lines: &[(String, i32)]| lines.iter().map(|it| it.1).sum::<i32>();
                    assert_eq!(
                        [sum(terms), rest[0].1 - rest[1].1],
                        [rest[0].1, rest[2].1],
                        "{told}"
                    );
                    (rest[2].1, sum(&rest[3..]))
                });
                assert_eq!(
                    [blues, reds],
                    [contest.casualties.blue, contest.casualties.red],
                    "{told}"
                );
                if blue - red != contest.margin {
                    assert_says(told, &format!("leads by {}, and the margin", (blue - red).abs()));
                    assert_says(told, &format!(" to {}.", contest.margin.abs()));
                    changed_margins += 1;
                }
            }
        }
    }
    assert!(changed_margins > 50);
}

#[test]
fn each_doubling_and_saving_has_a_line() {
    let before = even("", "").start();
    let picks = ["indirect-attack", "all-out-attack"].map(|pick| pick.parse().unwrap());
    let round = before
        .clone()
        .fight(&[Command::new(0, picks[0], 3), Command::new(1, picks[1], 11)])
        .unwrap();
    let text = before.tell_round(&round);
    assert_says(&text, "leads by 3, and the margin of a first indirect-attack is doubled to 6.");
    assert_eq!(
        lines(&text, 1)[5..],
        [("casualties, losing by 6".into(), 20), ("doubled: all out".into(), 20)]
    );
    assert_says(&text, "The PB shifts by 2 toward");
}
