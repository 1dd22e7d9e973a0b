//! Secret picks, slow picks and second picks, through the `Game` trait.

use sandtable_rules::Side::{self, Blue, Red};
use sandtable_rules::battle::{Battle, Event, Order, Pursuit, Situation};
use sandtable_rules::{Dice, Game, Scenario, Size};

use crate::case::*;

/// Gives the forces of `side` that are due these `picks`.
fn submit(game: &mut Battle, side: Side, picks: &str) -> Vec<Event> {
    let order = |(force, name)| Order::Pick { force, strategy: pick(name) };
    let orders = Vec::from_iter(game.view(side).due().zip(picks.split(", ")).map(order));
    let mut events = Vec::new();
    game.submit(side, &orders, &mut |event| events.push(event)).unwrap();
    events
}

/// The picks of the round that `events` tell of.
fn fought(events: &[Event]) -> String {
    let rounds =
        events.iter().filter_map(|e| if let Event::Round(round) = e { Some(round) } else { None });
    Vec::from_iter(rounds.flat_map(|round| &round.commands).map(|c| c.strategy.to_string()))
        .join(", ")
}

fn after(case: &Case, picks: &[(Side, &str)]) -> Battle {
    let mut game = Battle::start(&case.start(), 1);
    for &(side, picks) in picks {
        submit(&mut game, side, picks);
    }
    game
}

#[test]
fn a_slow_pick_is_shown_and_the_enemy_picks_again_once() {
    for slow in ["deliberate-attack", "deliberate-defense", "parley"] {
        let mut game = after(&even("defense_bonus = 1", ""), &[(Blue, slow)]);
        assert_eq!(
            submit(&mut game, Red, "attack"),
            [Event::Shown { force: 0, strategy: pick(slow) }]
        );
        assert_eq!((game.awaits(Blue), game.awaits(Red), game.turn()), (false, true, 1));
        assert_eq!(game.view(Red).pick_of(0), Some(pick(slow)));
        assert_eq!(
            fought(&submit(&mut game, Red, "deliberate-attack")),
            format!("{slow}, deliberate-attack")
        );
        assert_eq!((game.view(Red).pick_of(0), game.turn()), (None, 2));
    }
}

#[test]
fn nobody_picks_again_when_both_are_slow_or_neither_is() {
    for (blue, red) in [("deliberate-attack", "parley"), ("attack", "defense")] {
        let mut game = after(&even("", ""), &[(Blue, blue)]);
        assert_eq!(fought(&submit(&mut game, Red, red)), format!("{blue}, {red}"));
    }
}

#[test]
fn a_parley_accepted_by_the_second_pick_ends_the_battle() {
    let game = after(&even("", ""), &[(Blue, "parley"), (Red, "attack"), (Red, "parley")]);
    assert_eq!(game.outcome().map(|outcome| (outcome.winner, outcome.payoff)), Some((None, 0.0)));
}

#[test]
fn only_the_enemies_of_a_slow_force_pick_again() {
    let case = even("", "").blue("50 foot").red("50 foot");
    let mut game = after(&case, &[(Blue, "parley, raid"), (Red, "attack, attack")]);
    assert!(!game.awaits(Blue));
    assert_eq!(
        fought(&submit(&mut game, Red, "skirmish, defense")),
        "parley, skirmish, raid, defense"
    );

    let game = after(&case, &[(Blue, "parley, raid"), (Red, "attack, deliberate-attack")]);
    assert_eq!(Side::BOTH.map(|side| Vec::from_iter(game.view(side).due())), [[2], [1]]);
}

#[test]
fn a_secret_pick_never_shows_in_the_enemys_view() {
    let (duel, allies) = (even("", ""), even("", "").blue("50 foot").red("50 foot"));
    let alike = |games: &[Battle]| games.iter().all(|game| game.view(Red) == games[0].view(Red));
    let any = ["attack", "full-retreat", "deliberate-attack"];

    assert!(alike(&any.map(|first| after(&duel, &[(Blue, first)]))));
    assert_eq!(after(&duel, &[(Blue, "parley")]).view(Red), after(&duel, &[]).view(Red));
    let beside_a_slow_ally = ["parley, attack", "parley, full-retreat"];
    assert!(alike(
        &beside_a_slow_ally.map(|blue| after(&allies, &[(Blue, blue), (Red, "raid, raid")]))
    ));
    let second =
        |pick| after(&allies, &[(Blue, "parley, raid"), (Red, "raid, parley"), (Blue, pick)]);
    assert!(alike(&any.map(second)));
}

#[test]
fn a_side_orders_only_its_own_forces_and_a_refusal_changes_nothing() {
    let mut game = after(&even("", "").blue("1 foot"), &[]);
    let (before, order) =
        (game.view(Blue), |force, name| Order::Pick { force, strategy: pick(name) });
    for orders in [
        &[order(0, "attack")][..],
        &[order(0, "attack"), order(2, "rally")],
        &[order(0, "attack"), order(2, "attack"), order(1, "attack")],
        &[order(0, "attack"), order(2, "attack"), order(99, "attack")],
        &[Order::Pursuit { pursuit: Pursuit::Hold }],
    ] {
        assert!(game.submit(Blue, orders, &mut drop).is_err(), "{orders:?}");
        assert_eq!(game.view(Blue), before);
    }
}

#[test]
fn the_victor_states_its_wish_and_then_rolls_leadership() {
    for (leadership, least, most) in [(18, 100, 100), (0, 35, 65)] {
        let battle = even(&format!("commander.leadership = {leadership}"), "")
            .after(&["attack, full-retreat"]);
        let holds = |&seed: &u64| {
            let (mut game, mut done) = (Battle::start(&battle, seed), None);
            assert_eq!((game.awaits(Blue), game.awaits(Red), game.outcome()), (true, false, None));
            let mut witness =
                |event| done = if let Event::Ended(end) = event { end.pursuit } else { None };
            game.submit(Blue, &[Order::Pursuit { pursuit: Pursuit::Hold }], &mut witness).unwrap();
            assert_eq!(game.outcome().unwrap().winner, Some(Blue));
            done == Some(Pursuit::Hold)
        };
        assert!((least..=most).contains(&(0..100).filter(holds).count()));
    }
}

#[test]
fn random_games_end_and_every_view_can_be_imagined() {
    for seed in 0..150 {
        let battle = Situation::generate([Size::Small, Size::Large][seed as usize % 2], seed);
        let (mut game, mut dice) = (Battle::start(&battle, seed), Dice::new(seed));
        while let Some(side) = dice.pick(Side::BOTH.into_iter().filter(|&side| game.awaits(side))) {
            for view in Side::BOTH.map(|side| game.view(side)) {
                assert_eq!(Battle::imagine(&view, seed).view(view.side), view);
            }
            let view = game.view(side);
            let order = |force| Order::Pick {
                force,
                strategy: dice.pick(view.situation.legal(force)).unwrap(),
            };
            let mut orders = Vec::from_iter(view.due().map(order));
            orders.extend(
                view.situation.is_over().then_some(Order::Pursuit { pursuit: Pursuit::Pursue }),
            );
            game.submit(side, &orders, &mut drop).unwrap();
        }
        assert!(game.outcome().unwrap().payoff.abs() <= 1.0);
    }
}
