//! The paths on which training spends its time, each on a medium map in the thick of a game.
#![allow(missing_docs, reason = "criterion's macros declare public items")]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use sandtable_agents::{Agent, Neural, Wargame, rows};
use sandtable_env::{Menu, Observation, Playable};
use sandtable_models::Scratch;
use sandtable_rules::tactical::{Order, Scenario, Tactical};
use sandtable_rules::{Game, Scenario as _, Side, Size};

type TacticalMenu = <Tactical as Playable>::Menu;

fn scripted_orders(game: &Tactical) -> [Vec<Order>; 2] {
    Side::BOTH.map(|side| Tactical::SCRIPTED.decide(game.view(side), 0).unwrap().orders)
}

fn play(mut game: Tactical, orders: &[Vec<Order>; 2]) -> Tactical {
    for (side, orders) in Side::BOTH.into_iter().zip(orders) {
        game.submit(side, orders, &mut drop).unwrap();
    }
    game
}

fn mid_game() -> Tactical {
    let start = Tactical::start(&Scenario::generate(Size::Medium, 0), 0);
    (0..4).fold(start, |game, _| play(game.clone(), &scripted_orders(&game)))
}

fn rules(bench: &mut Criterion) {
    let game = mid_game();
    let orders = scripted_orders(&game);
    bench.bench_function("generate a map", |timer| {
        timer.iter(|| Scenario::generate(Size::Medium, black_box(0)));
    });
    bench.bench_function("play a turn", |timer| {
        timer.iter_batched(|| game.clone(), |game| play(game, &orders), BatchSize::SmallInput);
    });
}

fn environment(bench: &mut Criterion) {
    let game = mid_game();
    let mut observation = Observation::default();
    bench.bench_function("go through a menu", |timer| {
        timer.iter(|| {
            let mut menu = TacticalMenu::open(game.view(Side::Blue));
            while !menu.is_done() {
                menu.choose(menu.mask().slot_of(0));
            }
        });
    });
    let menu = TacticalMenu::open(game.view(Side::Blue));
    bench.bench_function("observe a decision", |timer| {
        timer.iter(|| menu.observe(&mut observation))
    });
}

fn network(bench: &mut Criterion) {
    let agent = Neural::<Tactical>::new(&Tactical::shipped_model().unwrap()).unwrap();
    let mut observation = Observation::default();
    let mut scratch = Scratch::default();
    TacticalMenu::open(mid_game().view(Side::Blue)).observe(&mut observation);
    bench.bench_function("judge a decision", |timer| {
        timer.iter(|| agent.policy().forward(rows(&observation), &mut scratch).value);
    });
    let batch = [rows(&observation); 128];
    bench.bench_function("find the gradient of 128 decisions", |timer| {
        timer.iter(|| agent.policy().network().native_gradient(&batch, &mut |_, _, _| {}));
    });
}

criterion_group!(hot_paths, rules, environment, network);
criterion_main!(hot_paths);
