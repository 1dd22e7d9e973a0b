//! One game of a grid, which remembers how it came to where it stands.

use std::sync::Arc;

use sandtable::embed::Failure;
use sandtable_agents::Agent;
use sandtable_env::{GridEnv, Playable};
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{BySide, Game, Outcome, Side, derive_seed};
use serde::{Deserialize, Serialize};

use crate::duels::seat_in;

/// Who plays, in all the games.
#[derive(Clone)]
pub(super) struct Seating {
    pub(super) opponent: Option<Arc<dyn Agent<Tactical>>>,
    /// The learner's against that, unless each game's seed says.
    pub(super) seat: Option<Side>,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) env: GridEnv,
    pub(super) past: Past,
}

/// All that it takes to bring a [`Board`] to the same point.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Past {
    pub(super) seed: u64,
    /// Those of each turn so far, end to end.
    pub(super) actions: Vec<u8>,
}

/// What a turn has come to.
#[derive(Default)]
pub(super) struct Turn {
    pub(super) outcome: Option<Outcome>,
    /// The change in blue's potential.
    pub(super) gain: f32,
}

impl Seating {
    /// The seats that the caller plays in the game of this `seed`.
    pub(super) fn seats(&self, seed: u64) -> &'static [Side] {
        match self.opponent.as_ref().map(|_| seat_in(seed, self.seat)) {
            None => &Side::BOTH,
            Some(Side::Blue) => &[Side::Blue],
            Some(Side::Red) => &[Side::Red],
        }
    }
}

impl Board {
    pub(super) fn reset(&mut self, seed: u64) {
        self.env.reset(seed);
        self.past.seed = seed;
        self.past.actions.clear();
    }

    /// Plays a turn of open `actions`, one for each unit of each of the caller's seats.
    pub(super) fn step(
        &mut self,
        actions: &[u8],
        seating: &Seating,
        is_shaped: bool,
    ) -> Result<Turn, Failure> {
        let potential = |env: &GridEnv| if is_shaped { env.game().potential() } else { 0.0 };
        let before = potential(&self.env);
        let mut orders = BySide::<Vec<_>>::default();
        let seats = seating.seats(self.past.seed);
        for (&side, own) in seats.iter().zip(actions.chunks(self.env.shape().units)) {
            orders[side] = self.env.seat(side).orders(own).map_err(Failure::input)?;
        }
        let failed = |cause: String| Failure::Other(format!("the opponent failed: {cause}"));
        if let Some(opponent) = &seating.opponent {
            let (game, side) = (self.env.game(), seats[0].enemy());
            // It has 53 bits, as a `cmd:` agent needs, and tells nothing of the map or the dice.
            let seed = derive_seed(self.past.seed, &[u64::MAX, game.turn().into()]) >> 11;
            orders[side] =
                opponent.decide(game.view(side), seed).map_err(|error| failed(error.0))?.orders;
        }
        self.env
            .submit(BySide::new(|side| &orders[side][..]))
            .map_err(|error| failed(error.to_string()))?;
        self.past.actions.extend(actions);
        Ok(Turn { outcome: self.env.game().outcome(), gain: potential(&self.env) - before })
    }
}
