//! What may be picked, and what a refusal says.

use sandtable_rules::battle::{Command, Pick, Situation};

use crate::case::*;

const ATTACKS: &str =
    "attack all-out-attack deliberate-attack indirect-attack raid raid-logistics skirmish";
const HASTY: &str = "attack all-out-attack indirect-attack raid raid-logistics skirmish";
const DEFENCES: &str = "defense all-out-defense mobile-defense parley reorganize";
const DUG_IN: &str = "defense all-out-defense deliberate-defense mobile-defense parley reorganize";
const RETREATS: &str = "fighting-retreat full-retreat";

fn legal(battle: &Situation) -> Vec<String> {
    battle.legal(0).map(String::from).collect()
}

#[test]
fn the_menu_follows_the_battle_and_the_force() {
    for (keys, force, menu) in [
        ("", "", &[ATTACKS, DEFENCES, RETREATS][..]),
        ("", "defense_bonus = 1", &[ATTACKS, DUG_IN, RETREATS]),
        ("round = 2", "defense_bonus = 1", &[ATTACKS, DEFENCES, RETREATS]),
        ("kind = 'siege'; round = 2", "", &[ATTACKS, DUG_IN, RETREATS]),
        ("", "confused = true", &["rally full-retreat"]),
        ("", "began_confused = true; defense_bonus = 1", &[HASTY, DEFENCES, RETREATS]),
        ("kind = 'encounter'", "defense_bonus = 1", &[HASTY, "mobile-defense"]),
        ("kind = 'encounter'", "confused = true", &["rally full-retreat"]),
        ("kind = 'encounter'; round = 2", "", &[HASTY, DEFENCES, RETREATS]),
        ("kind = 'siege'", "besieged = true", &["raid raid-logistics", DUG_IN]),
        ("kind = 'siege'", "besieged = true; confused = true", &["rally"]),
        ("kind = 'siege'", "assaulting = true", &[ATTACKS, "reorganize", RETREATS]),
        ("", "assaulting = true; confused = true", &["rally full-retreat"]),
        ("reorganize = false", "assaulting = true", &[ATTACKS, RETREATS]),
    ] {
        let battle = Case::new(keys).even(force, "").start();
        assert_eq!(legal(&battle).join(" "), menu.join(" "), "{keys}; {force}");
        for pick in Pick::ALL {
            assert_eq!(battle.check(0, pick).is_ok(), battle.legal(0).any(|legal| legal == pick));
        }
    }
}

#[test]
fn a_refusal_names_the_rule_and_lists_the_legal_picks() {
    for (keys, force, strategy, rule) in [
        ("", "confused = true", "attack", "a confused force has only rally and full-retreat"),
        ("", "", "rally", "only a confused force may rally"),
        ("kind = 'encounter'", "", "deliberate-attack", "barred in an encounter"),
        ("", "began_confused = true", "deliberate-attack", "a force that began confused"),
        ("", "", "deliberate-defense", "needs a defense bonus and round 1"),
        ("kind = 'encounter'", "", "full-retreat", "only a confused force may retreat"),
        ("kind = 'encounter'", "", "reorganize", "the only defence is mobile-defense"),
        ("", "besieged = true", "full-retreat", "only defences and raids"),
        ("", "assaulting = true", "parley", "no defences but rally and reorganize"),
        ("reorganize = false", "", "reorganize", "reorganize = false"),
        ("", "casualties = 24", "attack+desperate", "needs 25 more casualties"),
        ("", "casualties = 25", "skirmish+desperate", "never desperate"),
    ] {
        let mut battle = Case::new(keys).even(force, "").start();
        let before = battle.clone();
        let refusal =
            battle.fight(&commands(&before, &format!("{strategy}, attack"))).unwrap_err().0;
        assert_says(&refusal, &format!("Ada cannot pick {strategy}"));
        assert_says(&refusal, rule);
        assert!(refusal.ends_with(&legal(&battle).join(", ")), "{refusal}");
        assert_eq!(battle, before);
    }
}

#[test]
fn five_strategies_are_never_desperate() {
    let menu = legal(&even("casualties = 25; defense_bonus = 1", "").start());
    let calm =
        menu.iter().filter(|p| !p.contains('+') && !menu.contains(&format!("{p}+desperate")));
    assert_eq!(
        Vec::from_iter(calm),
        ["deliberate-attack", "skirmish", "deliberate-defense", "parley", "reorganize"]
    );
    assert_eq!(legal(&even("casualties = 25; confused = true", "").start()).len(), 4);
}

#[test]
fn desperation_is_measured_against_every_enemy_on_the_field() {
    for (keys, is_allowed) in [
        ("casualties = 15", true),
        ("casualties = 16", false),
        ("casualties = 16; arrives = 2", true),
        ("casualties = 100", true),
    ] {
        let battle = even("casualties = 40", "").red("1 foot").with(keys).start();
        assert_eq!(battle.check(0, pick("attack+desperate")).is_ok(), is_allowed, "{keys}");
    }
}

#[test]
fn a_round_needs_one_sound_command_for_each_force_on_the_field() {
    let battle = even("", "").blue("1 foot").with("arrives = 2").start();
    for (rolls, cause) in [
        (&[(0, 10)][..], "Bors needs a strategy"),
        (&[(0, 10), (0, 10), (1, 10)], "Ada is given more than one"),
        (&[(0, 10), (1, 10), (2, 10)], "Cleo arrives in round 2"),
        (&[(0, 10), (1, 10), (9, 10)], "no force number 9"),
        (&[(0, 2), (1, 10)], "3 to 18"),
        (&[(0, 3), (1, 19)], "3 to 18"),
    ] {
        let commands =
            Vec::from_iter(rolls.iter().map(|&(f, roll)| Command::new(f, pick("attack"), roll)));
        assert_says(&battle.clone().fight(&commands).unwrap_err().0, cause);
    }
    assert_says(&even("", "").after(&["parley, parley"]).fight(&[]).unwrap_err().0, "is over");
}

#[test]
fn a_pick_is_spelled_freely_and_a_slip_gets_a_suggestion() {
    assert_eq!(pick("All Out_Defence + Desperate").to_string(), "all-out-defense+desperate");
    assert_says(&"skirmsh".parse::<Pick>().unwrap_err().help, "\"skirmish\"");
}
