//! What the tactical menu and its features make of late units and of each kind of objective.

use sandtable_env::tactical::TacticalMenu;
use sandtable_env::{Menu, Observation, Playable};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Scenario, Tactical};
use sandtable_rules::{Game, Scenario as _, Side};

/// A game of 5 turns on one row, with red's infantry at the far end.
fn game(objectives: &str, blue: &str) -> Tactical {
    let text = format!(
        "turns = 5\nmap = '{}'\nobjectives = [{objectives}]\nblue.units = [{blue}]
        red.units = [{{ type = 'infantry', at = [19, 0] }}]",
        ".".repeat(20)
    );
    Tactical::start(&Scenario::read(&Source::new("test", &text)).unwrap(), 0)
}

const INFANTRY: &str = "{ type = 'infantry', at = [1, 0] }";

fn menu(game: &Tactical) -> TacticalMenu {
    TacticalMenu::open(game.view(Side::Blue))
}

fn slot(menu: &TacticalMenu, label: &str) -> usize {
    menu.mask().slots().filter(|&slot| menu.label(slot) == label).last().expect(label)
}

#[track_caller]
fn assert_global(game: &Tactical, name: &str, expected: f32) {
    let mut observation = Observation::default();
    menu(game).observe(&mut observation);
    let column = Tactical::SCHEMA.global.iter().position(|&known| known == name).unwrap();
    let found = observation.global[column];
    assert!((found - expected).abs() < 1e-5, "{name} is {found}");
}

fn play(game: &mut Tactical, label: &str) {
    let mut menu = menu(game);
    menu.choose(slot(&menu, label));
    game.submit(Side::Blue, menu.orders(), &mut drop).unwrap();
    game.submit(Side::Red, &[], &mut drop).unwrap();
}

#[test]
fn the_lead_counts_what_an_objective_has_paid_and_has_yet_to_pay() {
    // 5 turns at 1 against 3, of 8 in all.
    let objectives = "{ at = [1, 0], per_turn = true }, { at = [19, 0], points = 3 }";
    let mut game = game(objectives, INFANTRY);
    for paid in [0.0, 1.0, 2.0] {
        assert_global(&game, "lead", 0.25);
        assert_global(&game, "scored_lead", paid / 8.0);
        assert_global(&game, "per_turn_share", (5.0 - paid) / 8.0);
        play(&mut game, "defend");
    }
}

#[test]
fn an_objective_that_pays_only_the_enemy_adds_nothing_to_the_lead() {
    for (only, lead, bias) in [("red", 0.0, -1.0), ("blue", 1.0, 1.0)] {
        let game = game(&format!("{{ at = [1, 0], only = '{only}' }}"), INFANTRY);
        assert_global(&game, "lead", lead);
        assert_global(&game, "errand_bias", bias);
        assert!((game.potential() - 0.3 * lead).abs() < 1e-6);
    }
}

#[test]
fn an_exit_is_on_the_menu_however_many_objectives_are_nearer() {
    let towns = String::from_iter((2..9).map(|x| format!("{{ at = [{x}, 0], points = 9 }}, ")));
    let far = game(&format!("{towns}{{ at = [18, 0], exit = 'blue' }}"), INFANTRY);
    slot(&menu(&far), "move to [18, 0]");
}

#[test]
fn a_unit_on_its_exit_can_leave_and_that_costs_no_potential() {
    for kind in ["infantry", "air"] {
        let unit = format!("{{ at = [1, 0], type = '{kind}', firepower = 10 }}");
        let mut game = game("{ at = [1, 0], exit = 'blue' }", &unit);
        assert_eq!(game.potential(), 0.0);
        play(&mut game, "leave by the exit at [1, 0]");
        assert!((game.potential() - 0.3).abs() < 1e-6, "{}", game.potential());
    }
}

#[test]
fn a_side_with_nobody_on_the_map_has_one_decision_which_gives_no_order() {
    let game = game("", "{ type = 'infantry', at = [1, 0], arrives = 3 }");
    let mut menu = menu(&game);
    assert_eq!(menu.mask().len(), 1);
    menu.choose(slot(&menu, "wait to arrive"));
    assert!(menu.is_done() && menu.orders().is_empty());
    // It is 2 turns away, and counts in full toward the potential.
    assert_global(&game, "coming_soon", 2.0 / 3.0);
    assert_global(&game, "enemy_coming_soon", 0.0);
    assert_eq!(game.potential(), 0.0);
}
