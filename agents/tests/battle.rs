//! The solver against values worked out another way, and the generals where one thing is plainly right.

use sandtable_agents::{Solver, built_in, catalog};
use sandtable_rules::battle::{Battle, Command, Order, Pick, Pursuit, Situation, Strategy, View};
use sandtable_rules::file::Source;
use sandtable_rules::{Game, Scenario, Side, Size};

/// Twenty heavy infantry a side, with more keys for the battle and for each force.
fn battle(keys: &str, [blue, red]: [&str; 2]) -> Situation {
    let force = |name, keys: &str| {
        let keys = keys.replace(';', "\n");
        format!(
            "[[force]]\nname = '{name}'\nside = '{name}'\nelements = [{{ type = 'heavy infantry', count = 20 }}]\n{keys}\n"
        )
    };
    let text = format!("{}\n{}{}", keys.replace(';', "\n"), force("blue", blue), force("red", red));
    Situation::read(&Source::new("test", &text)).unwrap()
}

fn duel(keys: &str, forces: [&str; 2]) -> Situation {
    battle(&format!("reorganize = false; {keys}"), forces)
}

fn named(name: &str) -> Situation {
    let (name, text) = Situation::BUILT_IN.iter().find(|known| known.0 == name).unwrap();
    Situation::read(&Source::new(name, text)).unwrap()
}

fn value(situation: &Situation) -> f64 {
    Solver::default().solve(situation).unwrap().value
}

fn exploitability(situation: &Situation, agent: &str) -> f64 {
    let (solver, agent) = (Solver::default(), built_in::<Battle>(agent).unwrap());
    Side::BOTH
        .map(|seat| solver.gain_against(situation, &*agent, seat).unwrap())
        .iter()
        .sum::<f64>()
        / 2.0
}

fn picks(agent: &str, view: View) -> Vec<String> {
    let orders = built_in::<Battle>(agent).unwrap().decide(view, 0).unwrap().orders;
    let name = |order| match order {
        Order::Pick { strategy, .. } => strategy.to_string(),
        Order::Pursuit { pursuit } => pursuit.to_string(),
        _ => unreachable!(),
    };
    orders.into_iter().map(name).collect()
}

/// The mean value after two picks, by fighting the round with every difference of the dice.
fn fought(solver: &Solver, situation: &Situation, [blue, red]: [Pick; 2]) -> f64 {
    let ways = |sum: i32| (0..216).filter(|n| 3 + n % 6 + n / 6 % 6 + n / 36 == sum).count() as f64;
    let after = |difference: i32| {
        let (mut after, rolls) =
            (situation.clone(), [3 + difference.max(0), 3 + (-difference).max(0)]);
        after.fight(&[Command::new(0, blue, rolls[0]), Command::new(1, red, rolls[1])]).unwrap();
        let chance: f64 = (3..=18).map(|red| ways(red) * ways(red + difference)).sum();
        chance / 46_656.0 * solver.solve(&after).unwrap().value
    };
    (-15..=15).map(after).sum()
}

#[test]
fn an_even_duel_is_worth_nothing_and_swapping_seats_negates_a_value() {
    let solution = Solver::default().solve(&named("even-duel")).unwrap();
    assert!(solution.exact && solution.value.abs() < 1e-9, "{solution:?}");
    let [strong, weak] = [
        "commander.strategy = 12; casualties = 20",
        "defense_bonus = 3; position_bonus = 1; casualties = 30",
    ];
    let [one, other] = [[strong, weak], [weak, strong]].map(|forces| value(&duel("", forces)));
    assert!(one.abs() > 0.01 && (one + other).abs() < 1e-9, "{one} and {other}");
}

#[test]
fn a_force_that_cannot_win_slips_away() {
    // Its full retreat loses by over 20 whatever the dice: 40, 5 more for an all-out attack, 10 less,
    // and 5 for a pursuit that Leadership 18 never fails to make.
    let situation = duel("", ["commander = { strategy = 70, leadership = 18 }", ""]);
    assert!((value(&situation) - (0.5 + 0.5 * 0.4)).abs() < 1e-9, "{}", value(&situation));
}

#[test]
fn the_value_is_what_the_equilibrium_gets_by_the_real_rules() {
    let solver = Solver::default();
    for keys in ["round = 2", "round = 18", "round = 20"] {
        let situation = duel(
            keys,
            ["casualties = 55; commander.strategy = 14", "casualties = 30; position_bonus = 1"],
        );
        let solution = solver.solve(&situation).unwrap();
        let [blue, red] = [0, 1].map(|seat| &solution.strategies[seat].1);
        let legal =
            |force| situation.legal(force).filter(|pick| pick.strategy != Strategy::RaidLogistics);
        let fight = |picks| fought(&solver, &situation, picks);
        let cell = |[blue, red]: [Pick; 2]| match (blue.strategy.is_slow(), red.strategy.is_slow())
        {
            (true, false) => legal(1).map(|again| fight([blue, again])).fold(1.0, f64::min),
            (false, true) => legal(0).map(|again| fight([again, red])).fold(-1.0, f64::max),
            _ => fight([blue, red]),
        };
        let against_blue = |reply| blue.iter().map(|&(pick, p)| p * cell([pick, reply])).sum();
        let against_red = |reply| red.iter().map(|&(pick, p)| p * cell([reply, pick])).sum();
        let least = legal(1).map(against_blue).fold(1.0, f64::min);
        let most = legal(0).map(against_red).fold(-1.0, f64::max);
        assert!(
            (least - solution.value).abs() < 1e-7 && (most - solution.value).abs() < 1e-7,
            "{keys}"
        );
    }
}

#[test]
fn what_a_solver_remembers_changes_no_answer() {
    let states = [
        "casualties = 60; position_bonus = 9",
        "casualties = 35",
        "casualties = 50; position_bonus = 900",
    ];
    let solver = Solver::default();
    for keys in states {
        let situation = duel("", [keys, "casualties = 45"]);
        assert_eq!(solver.solve(&situation), Solver::default().solve(&situation), "{keys}");
    }
}

#[test]
fn nothing_gains_on_the_solver_and_much_on_simple_plans() {
    let cases = [
        duel("rounds = 3", ["defense_bonus = 3", "commander.strategy = 12"]),
        duel("kind = 'encounter'; rounds = 3", ["confused = true; commander.strategy = 14", ""]),
        duel(
            "kind = 'siege'",
            [
                "besieged = true; defense_bonus = 4; casualties = 50",
                "assaulting = true; casualties = 40",
            ],
        ),
    ];
    for situation in cases {
        assert!(exploitability(&situation, "solver").abs() < 1e-5);
        assert!(exploitability(&situation, "random") > 0.1);
    }
}

#[test]
fn the_shipped_general_is_harder_to_exploit_than_scripted() {
    let situation = duel("", ["defense_bonus = 2", "commander.strategy = 11"]);
    let [neural, scripted] = ["neural", "scripted"].map(|agent| exploitability(&situation, agent));
    assert!(neural < 0.05 && neural < scripted, "{neural} against {scripted}");
}

#[test]
fn a_battle_with_allies_or_reorganize_is_only_estimated() {
    for situation in [named("waterloo"), named("siege"), battle("", ["", ""])] {
        let solution = Solver::default().solve(&situation).unwrap();
        assert!(!solution.exact && solution.value.abs() < 1.0);
        for (_, picks) in solution.strategies {
            assert!((picks.iter().map(|pick| pick.1).sum::<f64>() - 1.0).abs() < 1e-6);
        }
        assert!(
            Solver::default().gain_against(&situation, &Solver::default(), Side::Blue).is_err()
        );
    }
}

#[test]
fn every_agent_gives_legal_orders_and_repeats_itself_and_all_but_search_give_probabilities() {
    for (name, _) in catalog::<Battle>() {
        let agent = built_in::<Battle>(name).unwrap();
        for (seed, size) in (0..).zip([Size::Small, Size::Medium, Size::Large]) {
            let mut game = Battle::start(&Situation::generate(size, seed), seed);
            while let Some(side) =
                Side::BOTH.into_iter().find(|&side| game.awaits(side) && game.turn() < 4)
            {
                let plan = agent.decide(game.view(side), seed).unwrap();
                assert_eq!(
                    agent.decide(game.view(side), seed).unwrap().orders,
                    plan.orders,
                    "{name}"
                );
                for decision in plan.decisions.iter().filter(|_| name != "search") {
                    let chances = decision.chances.unwrap();
                    assert!(
                        chances[decision.slot] > 0.0
                            && (chances.iter().sum::<f32>() - 1.0).abs() < 1e-4
                    );
                }
                game.submit(side, &plan.orders, &mut drop).unwrap();
            }
        }
    }
}

#[test]
fn good_generals_leave_a_lost_field_and_reorganize_behind_walls() {
    for agent in ["scripted", "solver", "neural"] {
        let lost = duel("", ["casualties = 20", "commander.strategy = 22"]);
        assert_eq!(picks(agent, View::new(lost, Side::Blue)), ["full-retreat"], "{agent}");
        let worn = battle(
            "round = 4",
            ["casualties = 45; commander.strategy = 15; defense_bonus = 6", "casualties = 5"],
        );
        assert_eq!(picks(agent, View::new(worn, Side::Blue)), ["reorganize"], "{agent}");
    }
}

#[test]
fn a_victor_holds_only_when_that_saves_more_than_pursuit_takes() {
    // Holding takes 30% down to 10 and not 15, while pursuit can add only 1 to an enemy at 99.
    let [worth_chasing, spent] = ["casualties = 60", "casualties = 99"]
        .map(|loser| battle("", ["casualties = 30", &format!("left = true; {loser}")]));
    assert_eq!(
        [worth_chasing.best_pursuit(), spent.best_pursuit()],
        [Pursuit::Pursue, Pursuit::Hold]
    );
    for agent in ["scripted", "solver", "neural"] {
        assert_eq!(picks(agent, View::new(spent.clone(), Side::Blue)), ["hold"], "{agent}");
    }
}

#[test]
fn a_duel_is_counted_before_it_is_solved_and_refused_if_it_is_too_large() {
    let count = |situation: &Situation| {
        let states = std::cell::Cell::new(0);
        (
            Solver::default().solve_telling(situation, &|_, total| states.set(total)).is_ok(),
            states.get(),
        )
    };
    let (is_solved, states) = count(&duel("", ["", ""]));
    assert!(is_solved && (50_000..200_000).contains(&states), "{states}");
    let halved = "rules.results = [{ margin = 0, loser = 5, winner = 5, shift = 0 }, \
                  { margin = 1, loser = 7, winner = 5, shift = 1 }, { margin = 7, loser = 12, winner = 2, shift = 2 }]";
    assert_eq!(count(&duel(halved, ["", ""])), (false, 0));
}

#[test]
fn what_a_solver_remembers_changes_no_value_under_any_rules() {
    for rules in
        ["", "rules.skirmish_saving = 10", "rules.yielded_shift = 3", "rules.desperate_gap = 5"]
    {
        let solver = Solver::default();
        let far = "casualties = 70; position_bonus = 40";
        let openings = [
            ["casualties = 60", ""],
            ["began_confused = false; confused = true", "casualties = 55"],
            [far, ""],
            ["", far],
        ];
        for forces in openings {
            let situation = duel(&format!("rounds = 5; {rules}"), forces);
            assert_eq!(
                solver.solve(&situation).unwrap().value,
                value(&situation),
                "{rules} {forces:?}"
            );
        }
    }
}
