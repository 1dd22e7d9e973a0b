//! Objectives, and the three ways of winning.

use sandtable_rules::tactical::Ending;
use sandtable_rules::{Game, Side};

use crate::case::*;

/// Two units far apart, with objectives between them as `(points, holder)`.
fn holding(objectives: &[(u32, &str)]) -> Case {
    let entries = (1..).zip(objectives).map(|(column, (points, side))| {
        format!("{{ at = [{column}, 0], points = {points}, held_by = '{side}' }}")
    });
    let objectives = format!("objectives = [{}]", entries.collect::<Vec<_>>().join(", "));
    Case::on(". . . . . .").key(&objectives).blue("infantry", [0, 0]).red("infantry", [5, 0])
}

#[test]
fn an_objective_belongs_to_the_side_whose_surface_unit_last_stood_on_it() {
    for (kind, holder) in [("infantry", Side::Blue), ("naval", Side::Blue), ("air", Side::Red)] {
        let case = Case::on("# b b b").key("objectives = [{ at = [2, 0], held_by = 'red' }]");
        let play = case.blue(kind, [1, 0]).play(&[march(BLUE[0], [3, 0])]);
        assert_eq!((play.at(BLUE[0]), play.game.objectives()[0].held_by), ([3, 0], Some(holder)));
    }
}

#[test]
fn a_unit_that_starts_on_an_objective_holds_it() {
    let case = Case::on(".").key("objectives = [{ at = [0, 0], held_by = 'red' }]");
    assert_eq!(case.blue("infantry", [0, 0]).start().game.objectives()[0].held_by, BLUE_WINS);
}

#[test]
fn a_side_with_nothing_but_supply_units_loses_whatever_it_holds() {
    let case = Case::on(". . .").key("objectives = [{ at = [2, 0] }]").needs(Side::Red, 100);
    let case = case.blue("infantry", [0, 0]).red("infantry", [1, 0]).with("damage = 99");
    let play = case.red("supply", [2, 0]).play(&[attack(BLUE[0], RED[0])]);
    assert_eq!(ending(&play), Some((BLUE_WINS, Ending::Rout)));
}

#[test]
fn if_neither_side_can_fight_the_game_is_scored_at_once() {
    let case = Case::on(". . .").key("objectives = [{ at = [0, 0] }, { at = [2, 0], points = 2 }]");
    let case = case.needs(Side::Blue, 10).blue("supply", [0, 0]).red("supply", [2, 0]);
    assert_eq!(ending(&case.play(&[])), Some((RED_WINS, Ending::Points)));
}

#[test]
fn a_side_wins_at_the_end_of_the_turn_in_which_it_meets_its_share() {
    let case = holding(&[(1, "nobody"), (3, "red")]);
    let orders = [march(BLUE[0], [1, 0])];
    assert_eq!(ending(&case.clone().needs(Side::Blue, 26).play(&orders)), None);
    let play = case.needs(Side::Blue, 25).turns(1).play(&orders);
    assert_eq!(ending(&play), Some((BLUE_WINS, Ending::Share)));
}

#[test]
fn if_both_sides_meet_their_share_neither_wins_by_it() {
    let case = holding(&[(1, "blue"), (2, "red")]).needs(Side::Blue, 30).needs(Side::Red, 30);
    let mut play = case.turns(2).play(&[]);
    assert_eq!(ending(&play), None);
    assert_eq!(ending(play.wait(1)), Some((RED_WINS, Ending::Points)));
}

#[test]
fn at_the_turn_limit_points_count_and_not_objectives() {
    let mut play = holding(&[(3, "blue"), (1, "red"), (1, "red"), (9, "nobody")]).turns(3).start();
    assert_eq!(ending(play.wait(2)), None);
    assert_eq!(ending(play.wait(1)), Some((BLUE_WINS, Ending::Points)));
    assert!(!play.game.awaits(Side::Blue) && !play.game.awaits(Side::Red));
}

#[test]
fn with_equal_points_the_side_that_lost_the_smaller_share_wins() {
    // Each duellist loses 3 firepower: of 20 on one side, and of 19 on the other.
    for (blue, red, winner) in
        [("infantry", "cavalry", BLUE_WINS), ("cavalry", "infantry", RED_WINS)]
    {
        let case = Case::on(". . . .").turns(1).blue("infantry", [1, 0]).red("infantry", [2, 0]);
        let case = case.blue(blue, [0, 0]).red(red, [3, 0]);
        let play = case.play(&[attack(BLUE[0], RED[0]), attack(RED[0], BLUE[0])]);
        assert_eq!(ending(&play), Some((winner, Ending::Losses)));
    }
}

#[test]
fn equal_points_and_equal_losses_are_a_draw() {
    let case = Case::on(". .").turns(1).blue("infantry", [0, 0]).red("infantry", [1, 0]);
    let play = case.play(&[attack(BLUE[0], RED[0]), attack(RED[0], BLUE[0])]);
    assert_eq!(ending(&play), Some((None, Ending::Losses)));
}

#[test]
fn damage_from_before_the_game_is_no_loss() {
    let play = holding(&[]).with("damage = 60").turns(1).play(&[]);
    assert_eq!(ending(&play), Some((None, Ending::Losses)));
}
