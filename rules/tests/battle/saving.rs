//! Bringing a game master's file up to date.

use sandtable_rules::battle::{Pursuit, Situation};
use sandtable_rules::{Dice, Scenario, Size};

use crate::case::*;

const SHEET: &str = "name;type;count;lost\nthe \"Wall\";pikemen;12;\n;light artillery;4;12,5\n";

/// Battles with allies in many spellings. Each `#` starts a comment that is like no other.
const SPELLINGS: [&str; 5] = [
    "# top
round = 2 # round
[[force]] # header
# above
name = 'Ada' # name
side = 'blue'
tl_phase = 'early'
position_bonus = 2 # pb
elements = [ # opens
  # within
  { type = 'bowmen', count = 30 }, # first
  { type = 'ogres', lost = 10 } # last
  # closes
] # list

# before Cleo
[[force]] # header of Cleo
name = 'Cleo' # her name
side = 'blue'
tl = 4
confused = true # at first
elements = [{ type = 'miners', count = 20, gear = 'very fine' }] # hers

[[force]]
name = 'Bors'
side = 'red'
elements = [{ type = 'ogres', count = 9 }]
# end",
    "# inline
force = [ # all
  { name = 'Cleo', side = 'blue', arrives = 2, roster = 'a.csv' }, # late
  # second
  { name = 'Ada', side = 'blue', position_bonus.Bors = 1, elements = [{ type = 'ogres' }] }, # a
  { # long
    name = 'Bors', # one
    side = 'red',
    position_bonus = { # open
      Ada = 0, # none
    }, # shut
    elements = [{ type = 'ogres', count = 8 }] # two
  },
  { name = 'Dov', side = 'red', elements = [{ type = 'bowmen', count = 25 }], } # final
] # done
",
    "[[force]]
name = 'Ada'
side = 'blue'
[[force.elements]] # a1
type = 'ogres' # a2
count = 6
# a3
[force.position_bonus] # a4
# a5
'Bors the 2nd' = 3 # a6
[force.commander] # a7
strategy = 11

[[element_type]] # t1
name = 'golems'
troop_strength = 9

[[force]] # b1
name = 'Bors the 2nd'
side = 'red'
roster = 'b.csv' # b2
[[force.elements]]
type = 'golems'

[[force]] # c1
name = 'Cleo'
side = 'blue'
[force.commander] # c2
leadership = 9 # c3
# c4
[[force.elements]] # c5
type = 'golems' # c6
count = 5

[rules] # r1
desperate_gap = 10
",
    "\u{feff}ROUND = 1.0 # r1\r
Rules.hold_saving = 10 # r2\r
[[Force]]\r
Name = 'Ada'\r
Side = 'Blue'\r
CASUALTIES = 5 # a1\r
# a2\r
Position-Bonus.bors = 1 # a3\r
# a4\r
Position-Bonus.DOV = 2 # a5\r
'Last Strategy' = 'Indirect Attack' # a6\r
Elements = [{ Type = 'Ogres', Count = 9, LOST = 5 }]\r
[[Force]]\r
Name = 'Bors'\r
Side = 'Red'\r
# b1\r
ROSTER = 'b.csv' # b2\r
[[Force]]\r
Name = 'Dov'\r
Side = 'Red'\r
# d1\r
commander.strategy = 12 # d2\r
# d3\r
commander.leadership = 12 # d4\r
Roster = 'd.csv' # d5\r
",
    "[[force]]
name = 'Ada'
side = 'blue'
elements = [ # none yet
]
roster = 'a.csv' # a1
[[force]]
name = 'Eir'
side = 'blue'
left = true # e1
pursuable = true # e2
roster = 'e.csv'
[[force]]
name = 'Bors'
side = 'red'
roster = 'b.csv'
[[force]]
name = 'Dov'
side = 'red'
arrives = 3
elements = [{ type = 'ogres', count = 5 }] # no line break follows",
];

/// The written battle, without the rules that follow it.
fn forces(battle: &Situation) -> String {
    battle.write().split("\n[rules]").next().unwrap().into()
}

/// Plays one battle in memory and, with the same commands, one that is saved and read every round.
/// Says whether forces merged.
fn play_through_files(first: &str, seed: u64) -> bool {
    let load =
        |text: &str| try_read(text, SHEET).unwrap_or_else(|e| panic!("seed {seed}: {e}\n{text}"));
    let (mut text, mut dice) = (first.to_owned(), Dice::new(seed));
    let (mut kept, mut saved) = (load(first), load(first));
    let count = kept.forces().count();
    while !kept.is_over() {
        let (mut commands, before) = (random_commands(&kept, &mut dice), saved.clone());
        let numbers = Vec::from_iter(kept.forces());
        kept.fight(&commands).unwrap();
        commands.iter_mut().for_each(|c| c.force = numbers.binary_search(&c.force).unwrap());
        saved.fight(&commands).unwrap();
        text = saved.rewrite(&before, &text, &str::to_owned).unwrap();
        saved = load(&text);
        assert_eq!(forces(&saved), forces(&kept), "seed {seed}:\n{text}");
        assert_eq!(saved.setting(), kept.setting());
        for comment in first.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
            let copies =
                text.lines().filter(|line| line.trim_end().ends_with(comment.trim_end())).count();
            assert_eq!(copies, 1, "seed {seed}: {comment}\n{text}");
        }
    }
    for pursuit in Pursuit::ALL {
        let story = |battle: &Situation| battle.tell_aftermath(&battle.aftermath(pursuit, 3));
        assert_eq!(story(&saved), story(&kept), "seed {seed}:\n{text}");
        assert_eq!(story(&read(&kept.write())), story(&kept));
    }
    kept.forces().count() < count
}

#[test]
fn a_saved_file_keeps_every_comment_and_plays_on_the_same_however_it_is_spelled() {
    for text in SPELLINGS {
        let merges = (0..16).filter(|&seed| play_through_files(text, seed)).count();
        assert!(merges > 0, "{text}");
    }
}

#[test]
fn so_do_built_in_and_generated_battles() {
    for seed in 0..3 {
        for (_, text) in Situation::BUILT_IN {
            play_through_files(text, seed);
        }
    }
    for seed in 0..20 {
        play_through_files(&forces(&Situation::generate(Size::Large, seed)), seed);
    }
}

#[test]
fn a_file_changes_only_where_the_battle_did() {
    for (_, text) in Situation::BUILT_IN {
        assert_eq!(read(text).rewrite(&read(text), text, &str::to_owned).unwrap(), *text);
    }
}

#[test]
fn a_roster_stays_in_its_file_until_it_changes_and_paths_follow_the_saved_file() {
    let text = even("roster = 'a.csv'; casualties = 10", "").text();
    let before = try_read(&text, SHEET).unwrap();
    for (round, has_roster) in [("attack, attack", true), ("reorganize, defense", false)] {
        let mut battle = before.clone();
        fight(&mut battle, round);
        let saved = battle.rewrite(&before, &text, &|path| format!("../{path}")).unwrap();
        assert_eq!(
            (saved.contains("../a.csv"), saved.contains("pikemen")),
            (has_roster, !has_roster)
        );
    }
}
