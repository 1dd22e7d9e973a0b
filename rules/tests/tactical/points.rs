//! Objectives that pay by the turn, or pay one side only.

use sandtable_rules::Side;
use sandtable_rules::tactical::Ending;
use serde_json::json;

use crate::case::*;

/// Two units at the ends of a row, and these `objectives` between them.
fn between(objectives: &str) -> Case {
    let case = Case::on(". . . . . . . .").key(&format!("objectives = [{objectives}]"));
    case.blue("infantry", [0, 0]).red("infantry", [7, 0])
}

#[test]
fn an_objective_pays_by_the_turn_whoever_holds_it_as_each_turn_ends() {
    // Three hexes take 30 steps, so it changes hands in the second turn.
    let case = between("{ at = [3, 0], points = 2, per_turn = true, held_by = 'red' }");
    let mut play = case.play(&[march(BLUE[0], [3, 0])]);
    assert_eq!(play.scored(), [0.0, 2.0]);
    assert_eq!(play.wait(2).scored(), [4.0, 2.0]);
}

#[test]
fn it_pays_for_the_last_turn_and_not_once_more() {
    // Three turns at 2 are 6.
    for (points, expected) in [
        (5, (BLUE_WINS, Ending::Points)),
        (6, (None, Ending::Losses)),
        (7, (RED_WINS, Ending::Points)),
    ] {
        let hill = "{ at = [1, 0], points = 2, per_turn = true, held_by = 'blue' }";
        let case =
            between(&format!("{hill}, {{ at = [6, 0], points = {points}, held_by = 'red' }}"));
        assert_eq!(ending(case.turns(3).start().wait(3)), Some(expected));
    }
}

#[test]
fn an_objective_for_one_side_pays_the_other_nothing_but_can_be_denied() {
    let case = between("{ at = [1, 0], only = 'red', held_by = 'red' }").turns(1);
    assert_eq!(ending(&case.play(&[])), Some((RED_WINS, Ending::Points)));
    let denied = case.play(&[march(BLUE[0], [1, 0])]);
    assert_eq!(denied.game.objectives()[0].held_by, Some(Side::Blue));
    assert_eq!(ending(&denied), Some((None, Ending::Losses)));
}

#[test]
fn nor_does_it_pay_the_other_by_the_turn() {
    let case = between("{ at = [3, 0], only = 'red', per_turn = true, held_by = 'red' }");
    assert_eq!(case.play(&[march(BLUE[0], [3, 0])]).wait(3).scored(), [0.0, 1.0]);
}

#[test]
fn a_share_of_the_points_counts_only_ordinary_objectives() {
    for kind in
        ["per_turn = true, held_by = 'blue'", "only = 'blue', held_by = 'blue'", "exit = 'blue'"]
    {
        let case = between(&format!("{{ at = [1, 0] }}, {{ at = [4, 0], points = 9, {kind} }}"));
        let mut play = case.needs(Side::Blue, 50).play(&[]);
        assert_eq!(ending(&play), None, "{kind}");
        play.turn(&[march(BLUE[0], [1, 0])]);
        assert_eq!(ending(&play), Some((BLUE_WINS, Ending::Share)), "{kind}");
    }
}

#[test]
fn a_share_of_no_ordinary_objectives_is_refused() {
    let case = between("{ at = [1, 0], per_turn = true }").needs(Side::Red, 50);
    case.assert_refused("counts only ordinary objectives, and there are none");
}

#[test]
fn both_sides_are_told_each_payment_and_the_final_score() {
    let hill = "{ at = [1, 0], points = 2, per_turn = true, held_by = 'blue' }";
    let case = between(&format!("{hill}, {{ at = [6, 0], points = 3, held_by = 'red' }}"));
    let told = case.turns(1).start().watch(&[]);
    let ended = json!({
        "event": "ended", "winner": "red", "by": "points",
        "points": { "blue": 2.0, "red": 3.0 }, "fates": { "blue": "fighting", "red": "fighting" },
    });
    assert_eq!(told.red, [json!({ "event": "scored", "side": "blue", "points": 2.0 }), ended]);
    assert_eq!(told.blue, told.red);
}
