//! The value of each state of a duel, from the values of those that can follow it.

use rustc_hash::FxHashMap;
use sandtable_rules::Side;
use sandtable_rules::battle::{Block, Duel, DuelState, Extent, Pick, Situation, Strategy};

use super::matrix::Matrix;
use crate::AgentError;

/// The built-in numbers need a small part of this. Others may need more than any machine has.
pub(super) const MAX_STATES: usize = 10_000_000;
/// How many more positions are taken in than were asked for, when some were missing.
const SPARE_POSITIONS: i16 = 4;
/// The most positions that are worked out together, which bounds the memory that it takes.
const LONGEST_RUN: usize = 128;

/// Is told how many states are solved, and of how many. It says whether to go on.
pub(super) type Watch<'a> = &'a dyn Fn(usize, usize) -> bool;

/// Why there is no solution.
pub(super) enum Unsolved {
    TooManyStates,
    /// What was solved so far is kept, and the next attempt goes on from there.
    Stopped,
}

/// Blue's value in the states of one duel that have been solved so far.
#[derive(Default)]
pub(super) struct Values {
    /// By their state at position 0: the first position, and the values from there up.
    runs: FxHashMap<DuelState, (i32, Box<[f64]>)>,
    /// By the key of its block.
    solved: FxHashMap<DuelState, Extent>,
    /// What they have [cost](Block::cost).
    states: usize,
}

impl Values {
    pub(super) fn states(&self) -> usize {
        self.states
    }

    /// Solves the `roots`. The states are counted first, so a refusal comes at once, and does not depend
    /// on what was solved before.
    pub(super) fn solve(
        &mut self,
        duel: &Duel,
        roots: &[DuelState],
        watch: Watch,
    ) -> Result<(), Unsolved> {
        let missing = Vec::from_iter(roots.iter().copied().filter(|&root| !self.knows(duel, root)));
        let solved = |key| self.solved.get(&key).copied().unwrap_or_default();
        let more = || duel.census(&missing, SPARE_POSITIONS, solved, MAX_STATES - self.states);
        let blocks = match (self.states > 0).then(more).flatten() {
            Some(blocks) => blocks,
            None => {
                *self = Values::default();
                let roots = Vec::from_iter(roots.iter().copied().filter(|root| !root.is_over()));
                duel.census(&roots, 0, |_| Extent::default(), MAX_STATES)
                    .ok_or(Unsolved::TooManyStates)?
            }
        };
        let total = blocks.iter().map(|block| block.cost()).sum();
        let mut done = 0;
        for block in blocks {
            if !watch(done, total) {
                return Err(Unsolved::Stopped);
            }
            block.runs().for_each(|(first, length)| self.solve_run(duel, first, length));
            let earlier = self.solved.insert(block.key, block.extent);
            self.states +=
                block.cost() - earlier.map_or(0, |extent| Block { extent, ..block }.cost());
            done += block.cost();
        }
        Ok(())
    }

    /// The value of a state that is solved, or is over.
    pub(super) fn of(&mut self, duel: &Duel, state: DuelState) -> f64 {
        let mut value = [0.0];
        self.fill(duel, state, &mut value);
        value[0]
    }

    /// The value of each pair of final `picks`.
    pub(super) fn matrix(
        &mut self,
        duel: &Duel,
        state: DuelState,
        picks: [&[Pick]; 2],
        watch: Watch,
    ) -> Result<Matrix, Unsolved> {
        let mut following = Vec::new();
        duel.payoffs(state, 1, picks, &mut |next, _| following.push(next));
        self.solve(duel, &following, watch)?;
        let payoffs = duel.payoffs(state, 1, picks, &mut |next, out| self.fill(duel, next, out));
        Ok(Matrix { columns: picks[1].len(), payoffs })
    }

    fn knows(&self, duel: &Duel, state: DuelState) -> bool {
        state.is_over() || self.known(duel.timeless(state), 1).is_some()
    }

    #[inline]
    fn known(&self, state: DuelState, count: usize) -> Option<&[f64]> {
        let (first, values) = self.runs.get(&state.at(0))?;
        values.get(usize::try_from(state.position() - first).ok()?..)?.get(..count)
    }

    /// The values of `state`, and of those with each higher position.
    #[inline]
    fn fill(&mut self, duel: &Duel, state: DuelState, out: &mut [f64]) {
        let state = duel.timeless(state);
        match self.known(state, out.len()) {
            Some(values) => out.copy_from_slice(values),
            None => out.fill(self.learn_ending(duel, state)),
        }
    }

    #[inline(never)]
    fn learn_ending(&mut self, duel: &Duel, state: DuelState) -> f64 {
        assert!(state.is_over(), "a state is solved before any that leads to it");
        let payoff = final_payoff(&duel.situation(state));
        self.runs.insert(state, (0, [payoff].into()));
        payoff
    }

    /// Solves `first` and the states that follow it in position, `length` in all.
    fn solve_run(&mut self, duel: &Duel, first: DuelState, length: usize) {
        let picks = Side::BOTH.map(|side| rewarding(duel.legal(first, side).iter().copied()));
        let slow = picks
            .each_ref()
            .map(|picks| Vec::from_iter(picks.iter().map(|p| p.strategy.is_slow())));
        let mut values = Vec::with_capacity(length);
        while values.len() < length {
            let run = (length - values.len()).min(LONGEST_RUN);
            let start = first.at(first.position() + values.len() as i32);
            let worth = &mut |next, out: &mut [f64]| self.fill(duel, next, out);
            let payoffs = duel.payoffs(start, run, [&picks[0], &picks[1]], worth);
            values.extend((0..run).map(|nth| {
                let payoffs = payoffs.chunks_exact(run).map(|cell| cell[nth]).collect();
                let mut matrix = Matrix { columns: picks[1].len(), payoffs };
                matrix.allow_second_picks([&slow[0], &slow[1]]);
                matrix.solve().value
            }));
        }
        self.runs.insert(first.at(0), (first.position(), values.into()));
    }
}

pub(super) fn too_many_states() -> AgentError {
    AgentError(format!(
        "with these rules the duel has more than {MAX_STATES} states; lower its \"rounds\""
    ))
}

/// Blue's mean payoff from a battle that is over, if the victor chooses well.
pub(super) fn final_payoff(situation: &Situation) -> f64 {
    situation.expected_payoff(situation.best_pursuit())
}

/// The `picks` but for raids on logistics, which the payoff does not reward.
pub(super) fn rewarding(picks: impl Iterator<Item = Pick>) -> Vec<Pick> {
    let mut kept = Vec::with_capacity(Pick::ALL.len());
    kept.extend(picks.filter(|pick| pick.strategy != Strategy::RaidLogistics));
    kept
}
