//! Forces of which the enemy knows nothing until they arrive.

use sandtable_rules::battle::{Battle, Order, Situation};
use sandtable_rules::{Game, Interactive, Scenario, Side, json};

use crate::case::*;

/// Ada lies in wait for round 3, and Cleo for round 2. Bors, Dov and Eir are known.
fn ambush() -> Case {
    let case = Case::new("").blue("90 foot").with("arrives = 3; secret = true").blue("100 foot");
    let case = case.red("70 foot").with("arrives = 2; secret = true").red("100 foot");
    case.blue("50 foot").with("arrives = 9")
}

fn names(battle: &Situation) -> String {
    Vec::from_iter(battle.forces().map(|force| &*battle[force].name)).join(" ")
}

/// Plays a round in which nobody fights, and gives what `watcher` sees of it.
fn pass(game: &mut Battle, watcher: Side) -> Vec<String> {
    let mut seen = Vec::new();
    for side in Side::BOTH {
        let strategy = pick(if side == Side::Blue { "defense" } else { "reorganize" });
        let orders =
            Vec::from_iter(game.view(side).due().map(|force| Order::Pick { force, strategy }));
        let mut tell = |side, event: _| seen.extend((side == watcher).then(|| format!("{event}")));
        game.submit_watched(side, &orders, &mut tell).unwrap();
    }
    seen
}

#[test]
fn secret_forces_are_numbered_last_in_order_of_arrival() {
    let battle = ambush().start();
    assert_eq!(names(&battle), "Bors Dov Eir Cleo Ada");
    assert_eq!(read(&battle.write()), battle);
}

#[test]
fn a_side_knows_its_own_and_the_enemys_from_the_round_in_which_they_arrive() {
    let mut game = Battle::start(&ambush().start(), 0);
    let known =
        [["Bors Dov Eir Ada", "Bors Dov Eir Cleo"], ["Bors Dov Eir Cleo Ada", "Bors Dov Eir Cleo"]];
    for round in known {
        assert_eq!(Side::BOTH.map(|side| names(&game.view(side).situation)), round);
        pass(&mut game, Side::Red);
    }
    assert_eq!(names(&game.view(Side::Red).situation), "Bors Dov Eir Ada");
    assert_eq!(Vec::from_iter(game.view(Side::Blue).due()), [0, 4]);
}

#[test]
fn until_then_the_enemy_is_told_just_what_it_would_be_without_it() {
    let plain = even("", "").red("5 foot").with("arrives = 4; secret = true");
    let trap = plain.clone().blue("500 foot").with("arrives = 3; secret = true");
    let mut games = [plain, trap].map(|case| Battle::start(&case.start(), 5));
    let told = |game: &mut Battle| {
        let view = game.view(Side::Red);
        let refusals = [2, 3, 4].map(|force| {
            let order = Order::Pick { force, strategy: pick("attack") };
            game.submit(Side::Red, &[order], &mut drop).unwrap_err()
        });
        let legal = Battle::legal(&view, &[]);
        (json::write_view::<Battle>(&view), legal, refusals, pass(game, Side::Red))
    };
    for _ in 0..2 {
        let [plain, trap] = games.each_mut().map(told);
        assert_eq!(plain, trap);
    }
    assert_eq!(
        games.map(|game| names(&game.view(Side::Red).situation)),
        ["Ada Bors Cleo", "Ada Bors Dov Cleo"]
    );
}

#[test]
fn a_force_that_is_never_needed_stays_secret() {
    let case =
        Case::new("rounds = 1").even("", "").blue("9 foot").with("arrives = 2; secret = true");
    let mut game = Battle::start(&case.start(), 0);
    pass(&mut game, Side::Red);
    assert!(game.outcome().is_some());
    assert_eq!(names(&game.view(Side::Red).situation), "Ada Bors");
}

#[test]
fn a_saved_file_keeps_its_order_and_each_force_its_own_losses() {
    let (case, mut battle) = (ambush(), ambush().start());
    fight_by(&mut battle, "attack, attack", &[7]);
    fight(&mut battle, "defense, reorganize, reorganize");
    let saved = battle.rewrite(&case.start(), &case.text(), &|path| path.into()).unwrap();
    let again = read(&saved);
    assert_eq!(names(&again), "Bors Dov Eir Ada");
    assert_eq!((casualties(&again), strength(&again, 1)), (vec![5, 0, 0, 0], 75.0 + 70.0));
    assert!(saved.find("'Ada'") < saved.find("'Bors'"), "{saved}");
}

#[test]
fn a_secret_force_needs_a_round_to_arrive_in() {
    assert_says(&even("secret = true", "").refusal(), "add \"arrives = 2\"");
}

#[test]
fn a_view_is_refused_if_its_side_could_not_know_it_or_its_numbers_would_move() {
    let force = |name: &str, side: Side, keys: &str| {
        format!(
            r#"{{"name": "{name}", "side": "{side}", {keys} "elements": [{{"type": "bowmen"}}]}}"#
        )
    };
    let (ada, bors) = (force("Ada", Side::Blue, ""), force("Bors", Side::Red, ""));
    let cleo = force("Cleo", Side::Blue, r#""arrives": 2, "secret": true,"#);
    let view = |side: Side, forces: [&str; 3]| {
        let text = format!(r#"{{"side": "{side}", "force": [{}]}}"#, forces.join(","));
        json::read_view::<Battle>(&text, &[]).map_err(|error| error.to_string())
    };
    assert!(view(Side::Blue, [&ada, &bors, &cleo]).is_ok());
    assert_says(&view(Side::Red, [&ada, &bors, &cleo]).unwrap_err(), "cannot know of Cleo");
    assert_says(&view(Side::Blue, [&ada, &cleo, &bors]).unwrap_err(), "secret forces last");
}
