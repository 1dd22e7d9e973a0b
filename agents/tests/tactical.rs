//! What the built-in agents do, in positions where one thing is plainly right.

use sandtable_agents::{Agent, Neural, built_in, catalog};
use sandtable_models::{Model, pretrained};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Place, Scenario, Tactical, Task, UnitId, View};
use sandtable_rules::{Game, Ratio, Scenario as _, Side, Size};

fn view(text: &str) -> View {
    let scenario =
        Scenario::read(&Source::new("test", &format!("turns = 10\nfog = false\n{text}")));
    Tactical::start(&scenario.unwrap(), 0).view(Side::Blue)
}

fn generated(seed: u64) -> View {
    Tactical::start(&Scenario::generate(Size::Medium, seed), 0).view(Side::Blue)
}

fn tasks(agent: &dyn Agent<Tactical>, view: View) -> Vec<Task> {
    agent.decide(view, 0).unwrap().orders.iter().map(|order| order.task).collect()
}

fn scripted(text: &str) -> Vec<Task> {
    tasks(&*built_in("scripted").unwrap(), view(text))
}

#[test]
fn every_agent_orders_every_unit_and_repeats_itself() {
    for (name, _) in catalog::<Tactical>() {
        let agent = built_in(name).unwrap();
        assert_eq!(tasks(&*agent, generated(1)).len(), generated(1).units.len(), "{name}");
        assert_eq!(tasks(&*agent, generated(1)), tasks(&*agent, generated(1)), "{name}");
    }
}

#[test]
fn idle_only_defends() {
    assert!(
        tasks(&*built_in("Idle").unwrap(), generated(2)).iter().all(|&task| task == Task::Defend)
    );
}

#[test]
fn scripted_takes_an_empty_objective() {
    let text = "map = '. . u . . . . . .'\nobjectives = [{at=[2,0]}]
        blue.units = [{type='infantry', at=[0,0]}]\nred.units = [{type='infantry', at=[8,0]}]";
    assert_eq!(scripted(text), [Task::Move { to: Place(2, 0) }]);
}

#[test]
fn scripted_attacks_the_weak_and_not_the_fortress() {
    let text = "map = '@ . .'\nblue.units = [{type='infantry', at=[1,0]}]
        red.units = [{type='infantry', at=[0,0]}, {type='infantry', at=[2,0], damage=60}]";
    assert_eq!(scripted(text), [Task::Attack { target: UnitId(3) }]);
}

#[test]
fn scripted_stays_dug_in_on_an_objective_under_threat() {
    let text = "map = '. u . . .'\nobjectives = [{at=[1,0]}]
        blue.units = [{type='infantry', at=[1,0], fortification=50}]\nred.units = [{type='armor', at=[3,0]}]";
    assert_eq!(scripted(text), [Task::Defend]);
}

#[test]
fn flank_gives_other_orders_than_scripted() {
    let (flank, scripted) = (built_in("scripted:flank").unwrap(), built_in("scripted").unwrap());
    let pairs = (0..100).flat_map(|seed| {
        tasks(&*flank, generated(seed)).into_iter().zip(tasks(&*scripted, generated(seed)))
    });
    let differ: Vec<bool> = pairs.map(|(a, b)| a != b).collect();
    assert!(differ.iter().filter(|&&differs| differs).count() > differ.len() / 4);
}

#[test]
fn a_model_never_takes_a_slot_that_is_newer_than_itself() {
    let shipped = Model::from_bytes(pretrained::TACTICAL).unwrap();
    let mut card = shipped.card().clone();
    card.names.menus.insert("march".into(), vec!["defend".into()]);
    let [old, new] =
        [Model::new(card, shipped.network().clone()), shipped].map(|m| Neural::new(&m).unwrap());
    assert!(tasks(&old, generated(3)).iter().all(|&task| task == Task::Defend));
    assert!(tasks(&new, generated(3)).iter().any(|&task| task != Task::Defend));
}

/// Blue's infantry stands next to its exit, and red holds a town that blue cannot reach.
fn by_an_exit(exit: u32, town: u32, more_units: &str) -> String {
    format!(
        "map = '. . . . # . .'
        objectives = [{{at=[0,0], exit='blue', points={exit}}}, {{at=[6,0], held_by='red', points={town}}}]
        blue.units = [{{type='infantry', at=[1,0]}}, {more_units}]
        red.units = [{{type='infantry', at=[6,0]}}]"
    )
}

#[test]
fn every_script_leaves_by_an_exit_that_is_worth_more_than_all_else() {
    for name in ["scripted", "scripted:flank", "scripted:rush", "scripted:hold", "search"] {
        let tasks = tasks(&*built_in(name).unwrap(), view(&by_an_exit(5, 1, "")));
        assert_eq!(tasks, [Task::Move { to: Place(0, 0) }], "{name}");
    }
}

#[test]
fn scripted_leaves_by_a_lesser_exit_only_as_time_runs_out() {
    let mut view = view(&by_an_exit(1, 9, "{type='infantry', at=[3,0]}"));
    let leaves = |view: &View| {
        tasks(&*built_in("scripted").unwrap(), view.clone())
            .contains(&Task::Move { to: Place(0, 0) })
    };
    assert!(!leaves(&view));
    view.turn = 10;
    assert!(leaves(&view));
}

#[test]
fn scripted_keeps_its_last_unit_on_the_map_if_leaving_would_lose() {
    let mut view = view(&by_an_exit(5, 1, ""));
    view.scored.red = Ratio::new(7.0);
    assert_ne!(tasks(&*built_in("scripted").unwrap(), view), [Task::Move { to: Place(0, 0) }]);
}

#[test]
fn scripted_goes_for_what_pays_it_before_what_only_the_enemy_could_score_by() {
    for (west, east, goal) in [("red", "blue", 4), ("blue", "red", 0)] {
        let text = format!(
            "map = '. . . . . # .'
            objectives = [{{at=[0,0], only='{west}'}}, {{at=[4,0], only='{east}'}}]
            blue.units = [{{type='infantry', at=[2,0]}}]
            red.units = [{{type='infantry', at=[6,0]}}]"
        );
        assert_eq!(scripted(&text), [Task::Move { to: Place(goal, 0) }]);
    }
}

#[test]
fn with_nobody_on_the_map_every_agent_gives_no_order() {
    let text = "map = '. .'\nblue.units = [{type='armor', at=[0,0], arrives=3}]
        red.units = [{type='infantry', at=[1,0]}]";
    for (name, _) in catalog::<Tactical>() {
        assert_eq!(tasks(&*built_in(name).unwrap(), view(text)), [], "{name}");
    }
}
