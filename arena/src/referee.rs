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

/// Plays `game` to its end. `seed` is the agents', and has nothing to do with the game's dice.
pub(crate) fn play<G: Game>(
    number: u64,
    mut game: G,
    agents: BySide<&dyn Agent<G>>,
    seed: u64,
    mut record: Option<&mut Vec<Phase<G>>>,
) -> PlayedGame {
    let mut digest = Digest(Xxh64::new(0));
    let mut decisions = 0;
    let mut phase_number = 0;
    let (outcome, forfeit) = loop {
        if let Some(outcome) = game.outcome() {
            break (outcome, None);
        }
        let mut phase = Phase::default();
        let awaited = BySide::new(|side| game.awaits(side));
        let played = Side::BOTH.into_iter().filter(|&side| awaited[side]).try_for_each(|side| {
            let forfeit = |cause| Forfeit { side, cause };
            // An agent's seed has 53 bits, so that a JSON number can carry it.
            let seed = derive_seed(seed, &[phase_number, side as u64]) >> 11;
            let plan =
                agents[side].decide(game.view(side), seed).map_err(|error| forfeit(error.0))?;
            let witness = &mut |event| phase.events.extend(record.is_some().then_some(event));
            let result = game.submit(side, &plan.orders, witness);
            result.map_err(|error| forfeit(format!("illegal order: {error}")))?;
            decisions += plan.orders.len() as u64;
            phase.orders[side] = Some(plan.orders);
            Ok::<(), Forfeit>(())
        });
        if let Err(forfeit) = played {
            break (Outcome::won_by(Some(forfeit.side.enemy())), Some(forfeit));
        }
        digest.add(&phase.orders);
        if let Some(record) = &mut record {
            record.push(phase);
        }
        phase_number += 1;
    };
    digest.add(&outcome);
    PlayedGame { number, outcome, decisions, forfeit, digest: digest.0.digest() }
}

/// Hashes values by their JSON, which is the same on every platform.
struct Digest(Xxh64);

impl Digest {
    fn add(&mut self, value: &impl Serialize) {
        self.0.update(&serde_json::to_vec(value).expect("orders and outcomes are JSON"));
    }
}
