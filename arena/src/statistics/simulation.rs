//! The statistics, checked against made-up agents whose strengths are known.

use sandtable_rules::{Dice, Outcome, Side};

use super::elo;
use super::ratings::{self, Pairing};
use super::sample::Sample;
use super::sprt::{Sprt, Verdict};
use crate::{PlayedGame, Report};

/// How games depart from tosses of a coin. None of it changes an expected score.
#[derive(Clone, Copy, Debug)]
struct World {
    name: &'static str,
    /// The share of draws between equals.
    draws: f64,
    /// How far a map favours one seat, of the most that it could.
    lopsided: f64,
    /// How far a map suits some agents, likewise.
    suits: f64,
}

const WORLDS: [World; 4] = [
    World { name: "plain", draws: 0.0, lopsided: 0.0, suits: 0.0 },
    World { name: "drawish", draws: 0.7, lopsided: 0.0, suits: 0.0 },
    World { name: "lopsided", draws: 0.1, lopsided: 0.85, suits: 0.0 },
    World { name: "suited", draws: 0.1, lopsided: 0.0, suits: 0.95 },
];

/// A decided game's payoff is drawn evenly from 0 to twice this.
const MEAN_PAYOFF: f64 = 0.4;

/// Which way a map leans: 1 or −1 for blue, and for each agent.
struct Map {
    blue: f64,
    agents: [f64; 6],
}

impl Map {
    fn new(dice: &mut Dice) -> Map {
        let mut lean = || if dice.chance(50) { 1.0 } else { -1.0 };
        Map { blue: lean(), agents: std::array::from_fn(|_| lean()) }
    }
}

impl World {
    /// A pair of games, in which the first of two agents has an `expected` score over all maps.
    fn pair(
        self,
        map: &Map,
        [a, b]: [usize; 2],
        expected: f64,
        dice: &mut Dice,
    ) -> [PlayedGame; 2] {
        let room = |score: f64| score.min(1.0 - score);
        [0, 1].map(|number| {
            let seat = PlayedGame::first_seat(number);
            let lean = self.lopsided * map.blue * f64::from(seat.sign())
                + self.suits * (map.agents[a] - map.agents[b]) / 2.0;
            let score = expected + room(expected) * lean;
            let roll = f64::from(dice.fraction()) - score;
            let is_decided = roll.abs() >= self.draws * room(score);
            let winner = is_decided.then(|| if roll < 0.0 { seat } else { seat.enemy() });
            let payoff =
                winner.map_or(0.0, Side::sign) * 2.0 * MEAN_PAYOFF as f32 * dice.fraction();
            let outcome = Outcome { winner, payoff };
            PlayedGame { number, outcome, decisions: 0, forfeit: None, digest: 0 }
        })
    }
}

/// Prints the share of `trials` that each count is, and says whether all are from 93 to 97%.
fn is_nominal(case: String, covered: &[u32], trials: u32) -> bool {
    let shares =
        Vec::from_iter(covered.iter().map(|&count| 100.0 * f64::from(count) / f64::from(trials)));
    println!("{case}: {shares:.1?}");
    shares.iter().all(|share| (93.0..=97.0).contains(share))
}

fn covers([low, high]: [f64; 2], truth: f64) -> u32 {
    (low..=high).contains(&truth).into()
}

#[test]
fn the_intervals_of_a_match_cover_the_truth_19_times_in_20() {
    const TRIALS: u32 = 2000;
    let mut dice = Dice::new(1);
    let mut all_nominal = true;
    for world in WORLDS {
        for (games, lead) in [(60, 50.0), (100, 0.0), (200, 100.0), (200, 400.0)] {
            let (score, mut covered) = (elo::score(lead), [0; 3]);
            for _ in 0..TRIALS {
                let pair = |_| world.pair(&Map::new(&mut dice), [0, 1], score, &mut dice);
                let report = Report::of(&Vec::from_iter((0..games / 2).flat_map(pair)), ["a", "b"]);
                covered[0] += covers(report.score_interval, score);
                covered[1] += covers(report.elo_interval, lead);
                covered[2] += covers(report.payoff_interval, (2.0 * score - 1.0) * MEAN_PAYOFF);
            }
            let case = format!("{}, {games} games, {lead} Elo", world.name);
            all_nominal &= is_nominal(case, &covered, TRIALS);
        }
    }
    assert!(all_nominal);
}

#[test]
fn the_intervals_of_ratings_cover_the_truth_19_times_in_20() {
    const TRIALS: u32 = 2000;
    let close = [0.0, 30.0, -60.0, 120.0, -90.0];
    let wide = [0.0, 100.0, 300.0, 200.0, -600.0];
    // Each has its true ratings, its games a pairing, how many agents meet all others, its anchor.
    let cases = [
        (close, 20, 5, None),
        (close, 100, 5, Some(0)),
        (close, 60, 1, Some(0)),
        (wide, 200, 5, None),
    ];
    let mut dice = Dice::new(2);
    let mut all_nominal = true;
    for world in WORLDS {
        for (truth, games, hosts, anchor) in cases {
            let mut covered = [0; 5];
            for _ in 0..TRIALS {
                let maps = Vec::from_iter((0..games / 2).map(|_| Map::new(&mut dice)));
                let play = |agents @ [a, b]: [usize; 2]| {
                    let expected = elo::score(truth[a] - truth[b]);
                    let pairs = maps.iter().map(|map| world.pair(map, agents, expected, &mut dice));
                    Pairing {
                        agents,
                        scores: pairs.map(|pair| PlayedGame::mean_score(&pair)).collect(),
                    }
                };
                let meetings = (0..hosts).flat_map(|a| (a + 1..5).map(move |b| [a, b]));
                let fitted = ratings::fit(5, &Vec::from_iter(meetings.map(play)), anchor);
                for (agent, (_, interval)) in fitted.into_iter().enumerate() {
                    covered[agent] += covers(interval, truth[agent]);
                }
            }
            // An anchor's rating is 0 by definition.
            let rated = &covered[usize::from(anchor.is_some())..];
            let case = format!("{}, {games} games, {hosts} against all, {truth:?}", world.name);
            all_nominal &= is_nominal(case, rated, TRIALS);
        }
    }
    assert!(all_nominal);
}

#[test]
fn the_sequential_test_errs_about_one_time_in_20_at_either_hypothesis() {
    const TRIALS: u32 = 1000;
    let test = Sprt::new(0.0, 40.0).unwrap();
    let mut dice = Dice::new(3);
    for world in WORLDS {
        for (lead, wrong) in [(0.0, Verdict::Better), (40.0, Verdict::NotBetter)] {
            let run = |_: &u32| {
                let mut pairs = Sample::default();
                loop {
                    let pair =
                        world.pair(&Map::new(&mut dice), [0, 1], elo::score(lead), &mut dice);
                    pairs.add(PlayedGame::mean_score(&pair));
                    match test.report(&pairs).verdict {
                        Verdict::Undecided => continue,
                        verdict => return verdict == wrong,
                    }
                }
            };
            let percent = 100.0 * (0..TRIALS).filter(run).count() as f64 / f64::from(TRIALS);
            println!("{}, {lead} Elo: {percent:.1}% wrong", world.name);
            // 5%, and two standard errors of this simulation.
            assert!(percent < 6.4, "{percent}% in {world:?}");
        }
    }
}
