//! An order that comes to nothing is reported to the side that gave it.

use sandtable_rules::tactical::Order;

use crate::case::*;

/// What blue is told of its orders in each of two turns, as `event order setback`. Red, which has
/// no setbacks of its own, must be told of none.
fn reports(case: Case, orders: &[Order]) -> [String; 2] {
    let mut play = case.start();
    [orders, &[]].map(|orders| {
        let told = play.watch(orders);
        assert!(told.red.iter().all(|event| event["setback"].is_null()));
        let setbacks = told.blue.iter().filter(|event| event["setback"].is_string());
        let line =
            setbacks.map(|e| format!("{} {} {}", e["event"], e["order"]["order"], e["setback"]));
        Vec::from_iter(line).join(", ").replace('"', "")
    })
}

fn infantry(map: &str) -> Case {
    Case::on(map).blue("infantry", [0, 0])
}

#[test]
fn an_order_that_is_carried_out_or_under_way_is_not_reported() {
    let slow = Case::on(". ^ ^").blue("artillery", [0, 0]);
    assert_eq!(reports(slow, &[march(BLUE[0], [2, 0])]), ["", ""]);
    assert_eq!(reports(infantry(". ."), &[march(BLUE[0], [1, 0]); 2]), ["", ""]);
    let duel = infantry(". .").red("infantry", [1, 0]);
    assert_eq!(reports(duel, &[attack(BLUE[0], RED[0])]), ["", ""]);
    let sapper = Case::on(". b").key("rules.demolition_steps = 99").blue("engineer", [0, 0]);
    assert_eq!(reports(sapper, &[demolish(BLUE[0], [1, 0])]), ["", ""]);
}

#[test]
fn an_order_that_ends_before_it_is_done_is_reported_once() {
    let go = march(BLUE[0], [2, 0]);
    for (case, orders, expected) in [
        (infantry(". . ."), vec![go, defend(BLUE[0])], "abandoned move replaced"),
        (infantry(". ~ ."), vec![go], "abandoned move unreachable"),
        (infantry(". . ~"), vec![go], "abandoned move unreachable"),
        (infantry(". . .").blue("armor", [2, 0]), vec![go], "abandoned move occupied"),
        (
            Case::on(". # # b").blue("engineer", [0, 0]),
            vec![demolish(BLUE[0], [3, 0])],
            "abandoned demolish unreachable",
        ),
        (
            infantry(". . . . . . . . .").red("cavalry", [3, 0]),
            vec![attack(BLUE[0], RED[0]), march(RED[0], [8, 0])],
            "abandoned attack target_lost",
        ),
    ] {
        assert_eq!(reports(case, &orders), [expected, ""]);
    }
}

#[test]
fn an_order_that_stands_and_makes_no_headway_is_reported_every_turn() {
    let sapper = Case::on(". b").blue("engineer", [0, 0]);
    for (case, order, expected) in [
        (infantry(". .").with("speed = 0"), march(BLUE[0], [1, 0]), "move immobile"),
        (infantry(". . .").blue("armor", [1, 0]), march(BLUE[0], [2, 0]), "move blocked"),
        (infantry(". ~ .").red("armor", [2, 0]), attack(BLUE[0], RED[0]), "attack unreachable"),
        (sapper.blue("armor", [1, 0]), demolish(BLUE[0], [1, 0]), "demolish bridge_in_use"),
    ] {
        assert_eq!(reports(case, &[order]), [(); 2].map(|()| format!("stalled {expected}")));
    }
}
