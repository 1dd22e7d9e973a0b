//! Games that one process plays together, and which of them is to blame if it fails.

use sandtable_arena::Lease;
use sandtable_rules::{Dice, name};

use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::history::History;
use crate::state::{PARTS, State};
use crate::wire::{self, Sent};

/// A game that is not over after so many is taken to be endless.
const MAX_DECISIONS: usize = 100_000;

/// Games of one process, each known by its place, which is its id.
pub struct Batch<'a> {
    game: &'a Game,
    lease: Lease<'a>,
    states: Vec<State>,
    pub(crate) histories: Vec<History>,
}

impl Game {
    /// Room for `count` games, which are over until they are reset.
    pub fn batch(&self, count: usize) -> Batch<'_> {
        Batch {
            game: self,
            lease: self.program.lease(),
            states: vec![State::over(0.0); count],
            histories: vec![History::default(); count],
        }
    }
}

impl Batch<'_> {
    /// Where the game with this `id` stands.
    pub fn state(&self, id: usize) -> &State {
        &self.states[id]
    }

    /// The actions that have been taken in it.
    pub fn actions(&self, id: usize) -> &[usize] {
        &self.histories[id].actions
    }

    /// Starts a game from each of these seeds.
    pub fn reset(&mut self, seeds: &[(usize, u64)]) -> Result<()> {
        for &(id, seed) in seeds {
            self.histories[id] = History { seed, ..History::default() };
        }
        self.call("reset", "seed", seeds)
    }

    /// Takes an action in each of these games. It must be one of the legal ones.
    pub fn step(&mut self, actions: &[(usize, usize)]) -> Result<()> {
        for &(id, action) in actions {
            if self.histories[id].actions.len() >= MAX_DECISIONS {
                let cause = format!("it never ends: a game may have {MAX_DECISIONS} decisions");
                return Err(self.fault(id, &cause));
            }
            self.histories[id].actions.push(action);
        }
        self.call("step", "action", actions)
    }

    /// Plays a game at random, to see that it ends.
    pub fn play_out(&mut self, id: usize) -> Result<()> {
        let mut dice = Dice::new(self.histories[id].seed);
        while self.states[id].outcome.is_none() {
            self.step(&[(id, dice.below(self.states[id].actions))])?;
        }
        Ok(())
    }

    /// Plays a game again, alone, to see that it repeats.
    pub fn repeat(&mut self, id: usize) -> Result<()> {
        self.retrace(id, &self.histories[id].clone())
    }

    /// Plays the game of this `history` under `id`, and fails where it goes otherwise.
    pub(crate) fn retrace(&mut self, id: usize, history: &History) -> Result<()> {
        self.reset(&[(id, history.seed)])?;
        let mut actions = history.actions.iter();
        loop {
            if let Some(cause) = history.departure(&self.histories[id]) {
                return Err(self.fault(id, &cause));
            }
            let Some(&action) = actions.next() else { return Ok(()) };
            self.step(&[(id, action)])?;
        }
    }

    /// Goes on in a new process, which knows none of these games.
    pub(crate) fn restart(&mut self) {
        self.lease.restart();
    }

    /// A fault of the game with this `id`, where it now stands.
    pub fn fault(&self, id: usize, cause: &str) -> Fault {
        let History { seed, actions, .. } = &self.histories[id];
        Fault::at(&self.game.hello.name, *seed, actions, cause)
    }

    fn call(
        &mut self,
        method: &str,
        key: &str,
        games: &[(usize, impl std::fmt::Display)],
    ) -> Result<()> {
        if games.is_empty() {
            return Ok(());
        }
        let ids = games.iter().map(|&(id, _)| id);
        let call = self.lease.next_id();
        let read = |reply: &str| match wire::states(call, reply)? {
            states if states.len() == games.len() => Ok(states),
            states => Err(format!("it gives {} states for {} games", states.len(), games.len())),
        };
        match self.lease.ask(wire::request(call, method, key, games), read) {
            Ok(states) => ids.zip(states).try_for_each(|(id, sent)| self.take(id, sent)),
            Err(cause) => Err(self.blame(&Vec::from_iter(ids), &cause)),
        }
    }

    fn take(&mut self, id: usize, sent: Sent) -> Result<()> {
        for key in sent.others.keys() {
            let help =
                name::nearest(key, &PARTS).map(|near| format!(" (did you mean \"{near}\"?)"));
            self.game.note(format!(
                "a state's key \"{key:.40}\" is ignored{}",
                help.unwrap_or_default()
            ));
        }
        let state = State::read(sent, id, &self.game.hello.features);
        let state = state.map_err(|cause| self.fault(id, &cause))?;
        if self.game.has_scripted && state.outcome.is_none() && state.scripted.is_none() {
            self.game.note(
                "some states have no \"scripted\", and scripted plays those at random".into(),
            );
        }
        self.histories[id].fingerprints.push(state.fingerprint());
        self.states[id] = state;
        Ok(())
    }

    /// Finds which of the games of a call that failed with this `cause` fails when it is played alone.
    fn blame(&mut self, ids: &[usize], cause: &str) -> Fault {
        if let &[id] = ids {
            return self.fault(id, cause);
        }
        ids.iter().find_map(|&id| self.repeat(id).err()).unwrap_or_else(|| {
            let seeds = Vec::from_iter(ids.iter().take(8).map(|&id| self.histories[id].seed));
            Fault(format!(
                "the game \"{}\" fails in a call of {} games, with the seeds {seeds:?} first, \
                 though none of them fails alone: {cause}",
                self.game.hello.name,
                ids.len()
            ))
        })
    }
}
