//! One game of a match.

use sandtable_arena::{PlayedGame, Scoresheet};
use sandtable_env::Purpose;
use sandtable_rules::{BySide, derive_seed};

use crate::fault::Result;
use crate::game::Game;
use crate::history::seed_for;
use crate::player::Player;
use crate::replay::Replay;

/// One game in so many is played again, to see that it repeats.
const REPEATED: u64 = 32;

impl Game {
    /// Plays the game with this `number` in the match of this `seed` between two named `agents`. A
    /// pair of games has one seed, which training never draws. An agent that fails loses.
    pub fn play(
        &self,
        agents: [(&str, &dyn Player); 2],
        seed: u64,
        number: u64,
    ) -> Result<(PlayedGame, Replay)> {
        let [own, players] = [0, 1].map(|part| derive_seed(seed, &[number / 2, part]));
        let own = seed_for(Purpose::Judging, own);
        let mut sheet = Scoresheet::new(number);
        let seats = BySide::new(|side| agents[sheet.agent_of(side)]);
        let mut batch = self.batch(1);
        batch.reset(&[(0, own)])?;
        let played = loop {
            let state = batch.state(0);
            if let Some(outcome) = state.outcome {
                break sheet.finish(outcome);
            }
            // An agent's seed has 53 bits, so that a JSON number can carry it.
            let seed = derive_seed(players, &[batch.actions(0).len() as u64]) >> 11;
            match seats[state.seat].1.act(state, seed) {
                Ok(action) => {
                    sheet.note(&[action], 1);
                    batch.step(&[(0, action)])?;
                }
                Err(error) => break sheet.forfeit(state.seat, error.0),
            }
        };
        if number.is_multiple_of(REPEATED) {
            batch.repeat(0)?;
        }
        let mut replay = Replay::new(&self.hello.name, played.outcome, own, batch.actions(0));
        replay.agents = BySide::new(|side| seats[side].0.into());
        Ok((played, replay))
    }
}
