//! What a side sees, and what its view hides.

use sandtable_rules::campaign::View;
use sandtable_rules::{Game, Side};

use crate::case::{Case, Play, attack, go, merge};

fn field() -> Case {
    Case::new(". . . . . . . . . . . .")
}

fn view(play: &Play) -> View {
    play.game.view(Side::Blue)
}

#[test]
fn sight_is_3_hexes_and_5_with_rec_or_air() {
    for (army, sight) in [("1 foot", 3), ("9 foot + 1 scout", 5), ("9 foot + 1 plane", 5)] {
        let seen = |at| {
            view(&field().blue(army, [0, 0]).red("1 foot", [at, 0]).start()).board.contacts.len()
        };
        assert_eq!([seen(sight), seen(sight + 1)], [1, 0], "{army}");
    }
}

#[test]
fn an_enemy_shows_its_ts_to_the_nearest_power_of_two() {
    let size = |count| {
        let play = field().blue("1 foot", [0, 0]).red(&format!("{count} foot"), [2, 0]).start();
        view(&play).board.contacts[0].unit.stats.firepower.to_f64()
    };
    assert_eq!([1, 5, 7, 90, 100].map(size), [1.0, 4.0, 8.0, 64.0, 128.0]);
}

#[test]
fn a_view_hides_make_up_speed_commander_and_money() {
    let against = |army| field().blue("1 foot", [0, 0]).red(army, [2, 0]);
    let plain = view(&against("16 foot").start().wait(1));
    for army in ["15 mounted", "17 plane", "8 sapper + 8 scout", "16 mercenary"] {
        assert!(view(&against(army).led(15).spare().start().wait(1)) == plain, "{army}");
    }
    assert!(view(&against("16 foot").having("treasury = 99").start().wait(1)) == plain);
}

#[test]
fn a_view_hides_the_enemys_orders() {
    let mut play = field().blue("1 foot", [0, 0]).red("1 crate", [2, 0]).start();
    let (before, idle) = (view(&play), view(&play.clone().wait(1)));
    play.submit(Side::Red, &[go(1, [9, 0])]);
    assert!(view(&play) == before);
    play.submit(Side::Blue, &[]);
    assert!(view(&play) == idle);
}

#[test]
fn a_merge_out_of_sight_is_not_known() {
    let play = field().blue("1 foot", [0, 0]).red("1 foot", [3, 0]).red("1 foot", [6, 0]).start();
    let play = play.day(&[], &[go(1, [5, 0])]);
    assert_eq!(view(&play).board.contacts.len(), 1);
    assert!(view(&play.clone().day(&[], &[merge(1, 3)])) == view(&play.wait(1)));
}

/// Blue attacks a red army, whose ally, if it has one, is unseen in a forest two hexes behind it.
fn ambush(has_ally: bool) -> Play {
    let case = Case::new(". . . f .").blue("100 foot", [0, 0]).red("100 foot", [1, 0]);
    let case = if has_ally { case.red("7 foot", [3, 0]) } else { case };
    case.start().day(&[attack(0, 1)], &[])
}

#[test]
fn an_enemys_ally_is_hidden_until_it_arrives() {
    let [mut alone, mut helped] = [false, true].map(ambush);
    for _ in 0..2 {
        assert!(view(&alone) == view(&helped));
        [alone, helped] = [alone, helped].map(|play| play.round("skirmish", "defense"));
    }
    assert_eq!(view(&helped).battle.unwrap().armies.len(), 3);
    assert_eq!(view(&helped).board.contacts.len(), 2);
}

#[test]
fn an_ally_that_comes_too_late_stays_hidden() {
    let [alone, helped] = [false, true].map(|has_ally| {
        view(&ambush(has_ally).round("skirmish", "defense").round("attack", "full-retreat"))
    });
    assert!(alone == helped);
}

#[test]
fn a_battle_shows_what_an_army_is_made_of() {
    let view = view(&ambush(false).round("attack", "full-retreat").hold());
    assert_eq!(view.fought[0].1.elements()[0].kind.name, "foot");
}
