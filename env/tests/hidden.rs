//! Whatever a side cannot see changes nothing in its view, its menu or its features.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_env::tactical::TacticalMenu;
use sandtable_env::{Menu, Observation};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Order, Place, Scenario, Tactical, Task, UnitId};
use sandtable_rules::{Dice, Game, Scenario as _, Side};

/// Blue is in contact with two of red's units. The rest of red, from column 20 on, is too far off
/// to be seen in a turn, whatever either side does.
fn game(hidden: &[String], seed: u64) -> Tactical {
    let row = ". . f . = u ^ . . . . . . . . . . . . . f . . u . . ^ . = .\n";
    let text = format!(
        "turns = 9\nmap = '''\n{}'''\nobjectives = [{{at=[5,1]}}, {{at=[23,5], held_by='red'}}]
         blue.units = [{{type='armor', at=[2,1]}}, {{type='artillery', at=[1,2]}},
                       {{type='cavalry', at=[3,3]}}, {{type='supply', at=[0,0]}}]
         red.units = [{{type='infantry', at=[4,1]}}, {{type='engineer', at=[4,3]}}, {}]",
        row.repeat(6),
        hidden.join(", "),
    );
    Tactical::start(&Scenario::read(&Source::new("hidden", &text)).unwrap(), seed)
}

/// Up to four units of any land type and condition, one to a row.
fn hidden_units() -> impl Strategy<Value = Vec<String>> {
    let kind =
        prop::sample::select(&["infantry", "cavalry", "armor", "artillery", "engineer", "air"][..]);
    prop::collection::vec((kind, 20..30, 0..90, 1..40), 0..5).prop_map(|units| {
        let entries =
            units.into_iter().enumerate().map(|(row, (kind, column, damage, firepower))| {
                format!(
                    "{{type='{kind}', at=[{column},{row}], damage={damage}, firepower={firepower}}}"
                )
            });
        entries.collect()
    })
}

/// Everything that blue is shown in a turn of random choices, and the orders that they make.
fn shown_to_blue(
    game: &Tactical,
    seed: u64,
) -> (impl PartialEq + std::fmt::Debug + use<>, Vec<Order>) {
    let (mut menu, mut dice) = (TacticalMenu::open(game.view(Side::Blue)), Dice::new(seed));
    let mut shown = Vec::new();
    while let Some(slot) = dice.pick(menu.mask().slots()) {
        let mut observation = Observation::default();
        menu.observe(&mut observation);
        shown.push((observation, Vec::from_iter(menu.choices().iter().map(|choice| choice.task))));
        menu.choose(slot);
    }
    ((game.view(Side::Blue), shown), menu.orders().to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn hidden_enemies_change_nothing(some in hidden_units(), others in hidden_units(), seed: u64) {
        let mut games = [game(&some, seed), game(&others, seed)];
        let [first, second] = games.each_ref().map(|game| shown_to_blue(game, seed));
        prop_assert_eq!(&first, &second);
        for game in &mut games {
            game.submit(Side::Blue, &first.1, &mut drop)?;
            game.submit(Side::Red, &[], &mut drop)?;
        }
        prop_assert_eq!(shown_to_blue(&games[0], seed), shown_to_blue(&games[1], seed));
    }

    #[test]
    fn pending_orders_change_nothing(hidden in hidden_units(), to in (0..30, 0..6), seed: u64) {
        let mut game = game(&hidden, seed);
        let before = shown_to_blue(&game, seed);
        let orders = [
            Order { unit: UnitId(1), task: Task::Attack { target: UnitId(0) } },
            Order { unit: UnitId(3), task: Task::Move { to: Place(to.0, to.1) } },
        ];
        game.submit(Side::Red, &orders, &mut drop)?;
        prop_assert_eq!(shown_to_blue(&game, seed), before);
    }
}

#[test]
fn an_enemy_in_sight_does_change_what_is_shown() {
    let seen = game(&["{type='armor', at=[3,4]}".into()], 0);
    assert_ne!(shown_to_blue(&seen, 0), shown_to_blue(&game(&[], 0), 0));
}
