//! What those who look ahead are told, held against the round itself with every throw of the dice.

use std::collections::BTreeMap;

use sandtable_rules::Side;
use sandtable_rules::battle::{Command, Duel, Pick, Pursuit, Situation, Strategy};

use crate::case::*;

fn cases() -> Vec<Situation> {
    let duel = |keys| Case::new(&format!("reorganize = false; {keys}"));
    let confused = |leadership| format!("confused = true; commander.leadership = {leadership}");
    let rules = "rules = { skirmish_margin_percent = 30, yielded_shift = 3, desperate_gap = 5 }";
    let cases = [
        duel("").even("casualties = 70; defense_bonus = 5", "casualties = 20; position_bonus = 2"),
        duel("round = 2")
            .even("last_strategy = 'indirect-attack'; modifier = 14", "indirect_attacks = 1"),
        duel("").even(&confused(13), &format!("{}; casualties = 25", confused(9))),
        duel("kind = 'encounter'").even("", &confused(12)),
        duel("kind = 'siege'; round = 20")
            .even("besieged = true; casualties = 85", "casualties = 90"),
        duel(rules)
            .red("50 cavalry + 9 rec")
            .with("casualties = 8")
            .blue("20 fire")
            .blue("9 foot")
            .with("left = true"),
    ];
    cases.iter().map(Case::start).collect()
}

fn pairs(battle: &Situation) -> ([usize; 2], [Vec<Pick>; 2]) {
    let forces = Side::BOTH.map(|side| battle.on_field(side).next().unwrap());
    (forces, forces.map(|force| battle.legal(force).collect()))
}

fn chance_of(roll: i32) -> f64 {
    f64::from([1, 3, 6, 10, 15, 21, 25, 27][(roll.min(21 - roll) - 3) as usize]) / 216.0
}

/// The battle after each difference between the two rolls, and each success or failure of a rally.
fn throws(battle: &Situation, forces: [usize; 2], picks: [Pick; 2]) -> Vec<(f64, Situation)> {
    let [blues, reds] = [0, 1].map(|seat| {
        let rallies: f64 = (3..=battle[forces[seat]].leadership - 2).map(chance_of).sum();
        match picks[seat].strategy {
            Strategy::Rally => vec![(rallies, 3), (1.0 - rallies, 18)],
            _ => vec![(1.0, 10)],
        }
    });
    let mut throws = Vec::new();
    for gap in -15..=15 {
        let rolls =
            (3..=18).map(|roll| [roll, roll + gap]).filter(|[_, red]| (3..=18).contains(red));
        let chance: f64 = rolls.map(|[blue, red]| chance_of(blue) * chance_of(red)).sum();
        let rolls = [3 - gap.min(0), 3 + gap.max(0)];
        for (blue, red) in blues.iter().flat_map(|blue| reds.iter().map(move |red| (blue, red))) {
            let mut commands =
                [0, 1].map(|seat| Command::new(forces[seat], picks[seat], rolls[seat]));
            (commands[0].leadership_roll, commands[1].leadership_roll) = (blue.1, red.1);
            let mut after = battle.clone();
            after.fight(&commands).unwrap();
            throws.push((chance * blue.0 * red.0, after));
        }
    }
    throws
}

#[test]
fn the_outcomes_of_two_picks_are_those_of_the_dice() {
    for battle in cases() {
        let (forces, [blues, reds]) = pairs(&battle);
        let [blue, red] = forces;
        for picks in blues.iter().flat_map(|&blue| reds.iter().map(move |&red| [blue, red])) {
            let mut balance = BTreeMap::new();
            for (chance, after) in throws(&battle, forces, picks) {
                let ends = forces.map(|force| (after[force].casualties, after[force].has_left()));
                *balance.entry((ends, after.position(blue, red))).or_insert(0.0) += chance;
            }
            for (chance, clash) in battle.outcomes(blue, red, picks, battle.lead(blue, red)) {
                let ends = [0, 1].map(|seat| {
                    let casualties =
                        (battle[forces[seat]].casualties + clash.casualties[seat]).min(100);
                    (casualties, clash.leaves[seat] && casualties < 100)
                });
                *balance
                    .entry((ends, clash.position_after(battle.position(blue, red))))
                    .or_insert(0.0) -= chance;
            }
            assert!(
                balance.values().all(|rest: &f64| rest.abs() < 1e-12),
                "{picks:?}: {balance:?}"
            );
        }
    }
}

/// A number that changes with anything that bears on the rest of the battle.
fn fingerprint(battle: &Situation, [blue, red]: [usize; 2]) -> f64 {
    if battle.is_over() {
        return battle.expected_payoff(Pursuit::Pursue);
    }
    let facts = [blue, red].map(|force| {
        let force = &battle[force];
        let just_used = force.last_strategy == Some(Strategy::IndirectAttack);
        [
            force.casualties,
            force.confused.into(),
            (force.indirect_attacks > 0).into(),
            just_used.into(),
        ]
    });
    let facts =
        facts.into_iter().flatten().chain([battle.position(blue, red), battle.round() as i32]);
    f64::from(facts.fold(0_i32, |hash, fact| hash.wrapping_mul(131).wrapping_add(fact))).sin()
}

#[test]
fn a_duels_payoffs_are_the_mean_over_the_dice() {
    for battle in cases() {
        let ((duel, state), (forces, [blues, reds])) = (Duel::of(&battle).unwrap(), pairs(&battle));
        assert_eq!(Side::BOTH.map(|side| duel.legal(state, side)), [&blues, &reds]);
        let payoffs = duel.payoffs(state, 1, [&blues, &reds], &mut |next, worths| {
            worths[0] = fingerprint(&duel.situation(next), forces);
        });
        let cells = blues.iter().flat_map(|&blue| reds.iter().map(move |&red| [blue, red]));
        for (picks, payoff) in cells.zip(payoffs) {
            let throws = throws(&battle, forces, picks);
            let mean: f64 =
                throws.iter().map(|(chance, after)| chance * fingerprint(after, forces)).sum();
            assert!((payoff - mean).abs() < 1e-9, "{picks:?}: {payoff} is not {mean}");
        }
    }
}

#[test]
fn a_duel_has_one_force_a_side_and_no_reorganize() {
    assert!(Duel::of(&even("", "").start()).is_none());
    let case = Case::new("reorganize = false").even("", "");
    assert!(Duel::of(&case.after(&["parley, parley"])).is_none());
    assert!(Duel::of(&case.blue("1 foot").with("arrives = 5").start()).is_none());
}

#[test]
fn a_run_of_positions_has_the_payoffs_of_each() {
    for battle in cases() {
        let ((duel, state), (forces, [blues, reds])) = (Duel::of(&battle).unwrap(), pairs(&battle));
        let payoffs = |first: i32, run: usize| {
            duel.payoffs(state.at(first), run, [&blues, &reds], &mut |next, worths| {
                for (position, worth) in (next.position()..).zip(worths) {
                    *worth = fingerprint(&duel.situation(next.at(position)), forces);
                }
            })
        };
        let together = payoffs(-4, 9);
        for (nth, position) in (-4..=4).enumerate() {
            let apart = payoffs(position, 1);
            assert!(together[nth..].iter().step_by(9).eq(&apart), "at {position}");
        }
    }
}
