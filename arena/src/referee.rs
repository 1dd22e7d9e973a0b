//! Playing one game between two agents.

use sandtable_agents::Agent;
use sandtable_rules::{BySide, Game, Outcome, Phase, Side, derive_seed};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use crate::Fault;

/// A finished game of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Its number in the match, from 0. The first agent is blue in the even ones.
    pub number: u64,
    /// How it ended.
    pub outcome: Outcome,
    /// How many orders both sides gave.
    pub decisions: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) forfeit: Option<Forfeit>,
    /// A hash of the orders and the outcome.
    #[serde(with = "hexadecimal")]
    pub(crate) digest: u64,
}

impl PlayedGame {
    /// The seat of the match's first agent.
    pub(crate) fn first_seat(number: u64) -> Side {
        Side::BOTH[(number % 2) as usize]
    }

    /// The score of the match's first agent.
    pub(crate) fn score(&self) -> f64 {
        self.outcome.score_of(PlayedGame::first_seat(self.number)).into()
    }

    /// Its mean score in a pair of games.
    pub(crate) fn mean_score(pair: &[PlayedGame]) -> f64 {
        pair.iter().map(PlayedGame::score).sum::<f64>() / pair.len() as f64
    }

    /// The fault that ended it, if one did, in a match between these `agents`.
    pub fn fault(&self, agents: [&str; 2]) -> Option<Fault> {
        let Forfeit { side, cause } = self.forfeit.clone()?;
        let loser = usize::from(side != PlayedGame::first_seat(self.number));
        let [agent, opponent] = [agents[loser], agents[1 - loser]].map(String::from);
        Some(Fault { agent, opponent, game: self.number, cause })
    }
}

/// A hash is a string in JSON, since not every reader holds 64 bits in a number.
mod hexadecimal {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{hash:016x}"))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}

/// A game lost by an agent that failed, or gave an illegal order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub(crate) side: Side,
    pub(crate) cause: String,
}

/// What is noted of a game while it is played.
#[doc(hidden)]
pub struct Scoresheet {
    number: u64,
    decisions: u64,
    /// Of JSON, which is the same on every platform.
    digest: Xxh64,
}

impl Scoresheet {
    /// That of the game with this `number` in its match.
    pub fn new(number: u64) -> Scoresheet {
        Scoresheet { number, decisions: 0, digest: Xxh64::new(0) }
    }

    /// Which of the match's two agents plays `side`.
    pub fn agent_of(&self, side: Side) -> usize {
        usize::from(side != PlayedGame::first_seat(self.number))
    }

    /// Notes what was `chosen`, in so many more `decisions`.
    pub fn note(&mut self, chosen: &impl Serialize, decisions: usize) {
        self.decisions += decisions as u64;
        self.digest.update(&serde_json::to_vec(chosen).expect("orders and outcomes are JSON"));
    }

    /// The game has come to this `outcome`.
    pub fn finish(mut self, outcome: Outcome) -> PlayedGame {
        self.note(&outcome, 0);
        let Scoresheet { number, decisions, digest } = self;
        PlayedGame { number, outcome, decisions, forfeit: None, digest: digest.digest() }
    }

    /// The game is lost by `side`, through a fault with this `cause`.
    pub fn forfeit(self, side: Side, cause: String) -> PlayedGame {
        let forfeit = Some(Forfeit { side, cause });
        PlayedGame { forfeit, ..self.finish(Outcome::won_by(Some(side.enemy()))) }
    }
}

/// Plays `game` to its end. `seed` is the agents', and has nothing to do with the game's dice.
pub(crate) fn play<G: Game>(
    number: u64,
    mut game: G,
    agents: BySide<&dyn Agent<G>>,
    seed: u64,
    mut record: Option<&mut Vec<Phase<G>>>,
) -> PlayedGame {
    let mut sheet = Scoresheet::new(number);
    let mut phase_number = 0;
    loop {
        if let Some(outcome) = game.outcome() {
            return sheet.finish(outcome);
        }
        let mut phase = Phase::default();
        let awaited = BySide::new(|side| game.awaits(side));
        for side in Side::BOTH.into_iter().filter(|&side| awaited[side]) {
            // An agent's seed has 53 bits, so that a JSON number can carry it.
            let seed = derive_seed(seed, &[phase_number, side as u64]) >> 11;
            let plan = match agents[side].decide(game.view(side), seed) {
                Ok(plan) => plan,
                Err(error) => return sheet.forfeit(side, error.0),
            };
            let witness = &mut |event| phase.events.extend(record.is_some().then_some(event));
            if let Err(error) = game.submit(side, &plan.orders, witness) {
                return sheet.forfeit(side, format!("illegal order: {error}"));
            }
            sheet.decisions += plan.orders.len() as u64;
            phase.orders[side] = Some(plan.orders);
        }
        sheet.note(&phase.orders, 0);
        if let Some(record) = &mut record {
            record.push(phase);
        }
        phase_number += 1;
    }
}
