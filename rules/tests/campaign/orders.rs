//! Orders that are refused, and orders as JSON.

use sandtable_rules::Side;
use sandtable_rules::battle::{self, Pursuit};
use sandtable_rules::campaign::{Order, Part};
use sandtable_rules::tactical::{Place, Task};

use crate::case::{Case, Play, assert_says, attack, detach, go, merge, raise, task};

fn pick(force: usize, strategy: &str) -> Order {
    Order::Battle(battle::Order::Pick { force, strategy: strategy.parse().unwrap() })
}

fn start() -> Play {
    let case = Case::new(". . . . . . .").blue("9 sapper", [0, 0]);
    case.red("9 foot", [1, 0]).red("9 foot", [3, 0]).red("9 foot", [6, 0]).start()
}

#[test]
fn an_illegal_order_at_dawn_changes_nothing() {
    let mut play = start();
    for (order, reason) in [
        (go(1, [2, 0]), "has no army 1"),
        (go(u16::MAX - 1, [2, 0]), "has no army"),
        (go(0, [7, 0]), "off the map"),
        (go(0, [i32::MIN, i32::MAX]), "off the map"),
        (attack(0, 0), "not an enemy in sight"),
        (attack(0, 5), "not an enemy in sight"),
        (attack(0, 99), "not an enemy in sight"),
        (task(0, Task::Demolish { at: Place(2, 0) }), "no bridge"),
        (pick(0, "attack"), "no battle"),
    ] {
        assert_says(&play.refusal(&[go(0, [1, 0]), order]), reason);
    }
    play.submit(Side::Blue, &[]);
    assert_says(&play.refusal(&[]), "not blue's turn");
}

#[test]
fn an_illegal_order_in_a_battle_changes_nothing_and_tells_of_no_ally() {
    let play = start().day(&[attack(0, 1)], &[]);
    assert_says(&play.refusal(&[go(0, [1, 0])]), "a battle is being fought");
    for orders in [&[][..], &[pick(1, "attack")], &[pick(0, "defense")]] {
        play.refusal(orders);
    }
    assert_eq!(play.refusal(&[pick(2, "attack")]), play.refusal(&[pick(9, "attack")]));
}

#[test]
fn every_order_has_its_json() {
    for (order, json) in [
        (go(0, [1, 2]), r#"{"unit":0,"order":"move","to":[1,2]}"#),
        (attack(0, 1), r#"{"unit":0,"order":"attack","target":1}"#),
        (task(0, Task::Defend), r#"{"unit":0,"order":"defend"}"#),
        (
            task(0, Task::Demolish { at: Place(1, 2) }),
            r#"{"unit":0,"order":"demolish","at":[1,2]}"#,
        ),
        (merge(0, 2), r#"{"order":"merge","unit":0,"into":2}"#),
        (
            detach(0, Part::Ships, [1, 2]),
            r#"{"order":"detach","unit":0,"part":"ships","to":[1,2]}"#,
        ),
        (raise([1, 2], 0), r#"{"order":"raise","at":[1,2],"recruit":0}"#),
        (pick(0, "attack"), r#"{"force":0,"strategy":"attack"}"#),
        (Order::Battle(battle::Order::Pursuit { pursuit: Pursuit::Hold }), r#"{"pursuit":"hold"}"#),
    ] {
        assert_eq!(serde_json::to_string(&order).unwrap(), json);
        assert_eq!(serde_json::from_str::<Order>(json).unwrap(), order);
    }
}
