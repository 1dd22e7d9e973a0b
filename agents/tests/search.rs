//! `search`, `expert`, the levels and the styles.

use std::cell::Cell;

use sandtable_agents::{Agent, Neural, Wargame, built_in};
use sandtable_env::{Menu, Playable};
use sandtable_models::Model;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Order, Place, Scenario, Tactical, Task, View};
use sandtable_rules::{Game, Scenario as _, Side, Size};

fn opening(seed: u64) -> View {
    Tactical::start(&Scenario::generate(Size::Medium, seed), 0).view(Side::Red)
}

/// A style tells only once there is somebody to attack.
fn in_contact(seed: u64) -> View {
    let mut game = Tactical::start(&Scenario::generate(Size::Medium, seed), 0);
    while game.view(Side::Red).contacts.is_empty() && game.turn() < 6 {
        for side in Side::BOTH {
            game.submit(side, &orders("scripted", game.view(side), seed), &mut drop).unwrap();
        }
    }
    game.view(Side::Red)
}

fn orders(name: &str, view: View, seed: u64) -> Vec<Order> {
    built_in::<Tactical>(name).unwrap().decide(view, seed).unwrap().orders
}

fn plays_whole_games<G: Wargame>() {
    for (seed, name) in (0..).zip([
        "search:40",
        "search:1",
        "level:0",
        "normal",
        "expert:200",
        "expert:1",
        "cautious:easy",
    ]) {
        let mut game = G::start(&G::Scenario::generate(Size::Small, seed), seed);
        let agent = built_in::<G>(name).unwrap();
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let plan = agent.decide(game.view(side), seed).unwrap();
            assert!(plan.value.is_none_or(|value| value.abs() <= 1.0));
            game.submit(side, &plan.orders, &mut drop).unwrap();
        }
    }
}

#[test]
fn they_give_legal_orders_in_every_game() {
    plays_whole_games::<Tactical>();
    plays_whole_games::<Battle>();
    plays_whole_games::<Campaign>();
}

#[test]
fn search_sees_that_only_the_far_town_wins_on_the_last_turn() {
    let text = "turns = 1\nfog = false\nmap = 'u . . . u . . . . . . u'
        objectives = [{at=[0,0], points=3}, {at=[4,0], points=1}, {at=[11,0], points=2, held_by='red'}]
        blue.units = [{type='cavalry', at=[3,0]}]\nred.units = [{type='infantry', at=[11,0]}]";
    let scenario = Scenario::read(&Source::new("test", text)).unwrap();
    let view = Tactical::start(&scenario, 0).view(Side::Blue);
    let plan = built_in::<Tactical>("search").unwrap().decide(view, 0).unwrap();
    assert_eq!((plan.orders[0].task, plan.value), (Task::Move { to: Place(0, 0) }, Some(1.0)));
}

#[test]
fn search_with_no_time_plays_as_scripted_and_with_little_stops_at_once() {
    let search = built_in::<Tactical>("search:100000").unwrap();
    let plan = search.decide_until(opening(0), 5, &|| true).unwrap();
    assert_eq!(plan.orders, orders("scripted", opening(0), 5));

    let looks = Cell::new(0);
    let is_time_up = || looks.replace(looks.get() + 1) >= 100;
    let plan = search.decide_until(opening(0), 5, &is_time_up).unwrap();
    assert!(plan.value.is_some() && looks.get() <= 101 + plan.orders.len(), "{looks:?}");
}

#[test]
fn the_top_of_the_dial_is_the_model_itself() {
    for seed in 0..20 {
        assert_eq!(orders("Level:100", opening(seed), seed), orders("neural", opening(seed), seed));
    }
}

#[test]
fn the_bottom_of_the_dial_errs_within_the_better_half_of_the_menu() {
    let [weakest, model] = ["level:0", "neural"].map(|name| built_in::<Tactical>(name).unwrap());
    let first = |agent: &dyn Agent<Tactical>, seed| {
        agent.decide(opening(seed), 0).unwrap().wide_decisions()[0].chances.unwrap()
    };
    for seed in 0..20 {
        let open = <Tactical as Playable>::Menu::open_wide(opening(seed)).wide_mask();
        let (chances, opinion) = (first(&*weakest, seed), first(&*model, seed));
        let (kept, dropped): (Vec<_>, Vec<_>) = open.slots().partition(|&slot| chances[slot] > 0.0);
        assert_eq!(kept.len(), (open.slots().count() / 2).max(2));
        assert!(kept.iter().all(|&a| dropped.iter().all(|&b| opinion[a] >= opinion[b])));
    }
}

#[test]
fn a_number_off_the_scale_is_refused_with_the_scale() {
    let help = |name| built_in::<Tactical>(name).err().unwrap().help;
    for name in ["level:101", "level:-1", "level:", "level:easy"] {
        assert_eq!(help(name), "expected level:0 to level:100");
    }
    assert_eq!(help("search:0"), "expected search:1 to search:100000");
    assert_eq!(help("neural:expert:0"), "expected expert:1 to expert:100000");
    assert_eq!(help("neural:cautios"), "did you mean \"cautious\"?");
    assert_eq!(help("easy:expert"), "name at most one of each, as in cautious:easy");
}

#[test]
fn a_level_and_a_style_are_spelled_in_either_order_with_neural_or_without() {
    let plans = |name| Vec::from_iter((0..8).map(|seed| orders(name, in_contact(seed), seed)));
    let plan = plans("neural:cautious:easy");
    for name in ["cautious:easy", "Neural:level:20:Cautious"] {
        assert_eq!(plans(name), plan, "{name}");
    }
    assert_ne!(plans("neural:aggressive:easy"), plan);
    assert_ne!(plans("neural:cautious"), plan);
}

#[test]
fn expert_stops_soon_after_the_time_is_up() {
    let (expert, looks) = (built_in::<Tactical>("expert:100000").unwrap(), Cell::new(0));
    let is_time_up = || looks.replace(looks.get() + 1) >= 100;
    let plan = expert.decide_until(opening(0), 5, &is_time_up).unwrap();
    assert!((101..=101 + plan.orders.len()).contains(&looks.get()), "{looks:?}");
}

#[test]
fn expert_is_moved_neither_by_hidden_units_nor_by_pending_orders_nor_by_the_dice() {
    let plan = |hidden: &str, dice: u64, red: Task| {
        let text = format!(
            "turns = 9\nmap = '''\n{}'''\nobjectives = [{{at=[5,1]}}, {{at=[18,1], held_by='red'}}]
             blue.units = [{{type='armor', at=[2,1]}}, {{type='infantry', at=[3,2]}}]
             red.units = [{{type='infantry', at=[4,1]}}, {hidden}]",
            ". . . . . u . . . . . . . . . . . . u .\n".repeat(4),
        );
        let mut game = Tactical::start(&Scenario::read(&Source::new("test", &text)).unwrap(), dice);
        let unit = game.view(Side::Red).units[0].id;
        game.submit(Side::Red, &[Order { unit, task: red }], &mut drop).unwrap();
        let plan =
            built_in::<Tactical>("expert").unwrap().decide(game.view(Side::Blue), 3).unwrap();
        Vec::from_iter(plan.wide_decisions().iter().map(|it| (it.slot, it.chances)))
    };
    let (truck, tanks) =
        ("{type='supply', at=[19,3]}", "{type='supply', at=[18,0]}, {type='armor', at=[9,1]}");
    assert_eq!(plan(truck, 0, Task::Defend), plan(tanks, 7, Task::Move { to: Place(5, 1) }));
}

#[test]
fn a_plan_that_takes_an_extra_slot_lists_no_decisions_of_the_released_menu() {
    let first_release = include_bytes!("../../models/first-release/tactical.safetensors");
    let old = Neural::<Tactical>::new(&Model::from_bytes(first_release).unwrap()).unwrap();
    let (new, mut extras) = (built_in::<Tactical>("neural").unwrap(), 0);
    for seed in 0..100 {
        let game = Tactical::start(&Scenario::generate_situation(seed), 0);
        let view = game.view(Side::Blue);
        assert!(!old.decide(view.clone(), 0).unwrap().decisions.is_empty());
        let plan = new.decide(view.clone(), 0).unwrap();
        let mut menu = <Tactical as Playable>::Menu::open(view);
        plan.decisions.iter().for_each(|decision| menu.choose(decision.slot));
        assert!(plan.decisions.is_empty() || menu.orders() == plan.orders);
        extras += usize::from(plan.decisions.is_empty());
    }
    assert!(extras > 0);
}

#[test]
fn expert_does_not_put_off_a_long_march() {
    // The town is 10 turns away, which is further than a simulation goes, and there is one to spare.
    let text = format!(
        "turns = 11\nmap = '''\n{0} u . . . .\n{0} . . . . .\n'''\nobjectives = [{{at=[20,0], held_by='red'}}]
         blue.units = [{{type='infantry', at=[0,0]}}]\nred.units = [{{type='infantry', at=[24,1]}}]",
        ". ".repeat(20),
    );
    let mut game = Tactical::start(&Scenario::read(&Source::new("test", &text)).unwrap(), 0);
    let expert = built_in::<Tactical>("expert").unwrap();
    while game.outcome().is_none() {
        let plan = expert.decide(game.view(Side::Blue), game.turn().into()).unwrap();
        game.submit(Side::Blue, &plan.orders, &mut drop).unwrap();
        game.submit(Side::Red, &[], &mut drop).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Side::Blue));
}

#[test]
fn expert_does_not_leave_a_fortress_that_wins_the_game() {
    let text =
        "turns = 8\nfog = false\nmap = '''\n. . . . . . . .\n. @ . . . . . .\n. . . . . . . .\n'''
        objectives = [{at=[1,1], points=3, held_by='blue'}, {at=[7,1], held_by='red'}]
        blue.units = [{type='infantry', at=[1,1]}]
        red.units = [{type='cavalry', at=[4,1]}, {type='infantry', at=[7,1]}]";
    let scenario = Scenario::read(&Source::new("test", text)).unwrap();
    let agents = ["expert", "scripted:rush"].map(|name| built_in::<Tactical>(name).unwrap());
    for seed in 0..12 {
        let mut game = Tactical::start(&scenario, seed);
        while game.outcome().is_none() {
            let seed = 100 * seed + u64::from(game.turn());
            for (side, agent) in Side::BOTH.into_iter().zip(&agents) {
                let plan = agent.decide(game.view(side), seed).unwrap();
                game.submit(side, &plan.orders, &mut drop).unwrap();
            }
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Side::Blue), "{seed}");
    }
}
