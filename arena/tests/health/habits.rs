//! What a tactical agent does, as a player would notice it.

use std::collections::BTreeMap;

use rayon::prelude::*;
use sandtable_agents::Agent;
use sandtable_env::{Generator, Origin, Purpose, Scenarios};
use sandtable_rules::tactical::{Event, Hex, Tactical, Task, UnitId};
use sandtable_rules::{Game, Side, Size, derive_seed};

/// Means over games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// The share of its orders that are attacks.
    pub(crate) attacks: f64,
    /// The share of its firepower that it loses.
    pub(crate) losses: f64,
    /// Whether a unit that is not fighting ends five turns running on the hexes A, B, A, B and A.
    pub(crate) shuttles: f64,
    /// Whether it brings a bridge down.
    pub(crate) demolitions: f64,
}

impl Habits {
    /// Those of `agent` on medium maps that training never draws, in each seat by turns.
    pub(crate) fn of(
        agent: &dyn Agent<Tactical>,
        opponent: &dyn Agent<Tactical>,
        games: u64,
    ) -> Habits {
        let all: Vec<Habits> =
            (0..games).into_par_iter().map(|nth| play([agent, opponent], nth)).collect();
        let mean = |part: fn(&Habits) -> f64| all.iter().map(part).sum::<f64>() / games as f64;
        Habits {
            attacks: mean(|game| game.attacks),
            losses: mean(|game| game.losses),
            shuttles: mean(|game| game.shuttles),
            demolitions: mean(|game| game.demolitions),
        }
    }
}

fn play(agents: [&dyn Agent<Tactical>; 2], number: u64) -> Habits {
    let medium =
        Scenarios::<Tactical>::new(vec![Origin::Generated(Generator::Sized(Size::Medium))]);
    let (scenario, seed) = medium.draw(Purpose::Judging, 0, number / 2);
    let (mut game, seat) = (Tactical::start(&scenario, seed), Side::BOTH[number as usize % 2]);
    let (mut habits, mut orders) = (Habits::default(), 0.0);
    // Where each unit has ended its turns since it last fought.
    let mut trails = BTreeMap::<UnitId, Vec<Hex>>::new();
    while game.outcome().is_none() {
        let mut events = Vec::new();
        for (side, agent) in [seat, seat.enemy()].into_iter().zip(agents) {
            let seed = derive_seed(seed, &[game.turn().into(), side as u64]);
            let plan = agent.decide(game.view(side), seed).unwrap();
            for order in plan.orders.iter().filter(|_| side == seat) {
                habits.attacks += f64::from(matches!(order.task, Task::Attack { .. }));
                orders += 1.0;
            }
            game.submit(side, &plan.orders, &mut |event| events.push(event)).unwrap();
        }
        for unit in game.view(seat).units {
            trails.entry(unit.id).or_default().push(unit.at);
        }
        for event in events {
            match event {
                Event::Fired { unit, target, .. } => {
                    trails.retain(|&id, _| id != unit && id != target)
                }
                Event::Demolished { unit, .. } if unit.side() == seat => habits.demolitions = 1.0,
                _ => {}
            }
        }
        let shuttles = |trail: &Vec<Hex>| matches!(trail[..], [.., a, b, c, d, e] if a != b && [c, d, e] == [a, b, a]);
        habits.shuttles = habits.shuttles.max(trails.values().any(shuttles).into());
    }
    let view = game.view(seat);
    let losses = view.losses[seat].to_f64() / view.starting_firepower.to_f64();
    Habits { attacks: habits.attacks / orders, losses, ..habits }
}
