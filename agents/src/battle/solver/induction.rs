//! The value of each state of a duel, from the values of those that can follow it.

use rustc_hash::FxHashMap;
use sandtable_rules::Side;
use sandtable_rules::battle::{Duel, DuelState, Pick, Situation, Strategy};

use super::matrix::Matrix;
use crate::AgentError;

/// The built-in numbers need a small part of this. Others may need more than any machine has.
pub(super) const MAX_STATES: usize = 7_000_000;

/// A shift of 1 costs its loser at least this in casualties, with the built-in numbers.
const CASUALTIES_A_SHIFT: i32 = 5;
/// How many more positions are taken in than were asked for, when some were missing.
const SPARE_POSITIONS: i32 = 4;
/// Rather than span positions that lie farther apart, the runs move.
const WIDEST_CORE: i32 = 200;

/// Blue's value in the states of one duel that have been asked about so far.
///
/// States that differ only in position are worked out together. The run for each is the positions
/// that its casualties could have bought, so that what follows from one run lies within others.
#[derive(Default)]
pub(super) struct Values {
    /// By their state at position 0: the first position, and the values from there up.
    runs: FxHashMap<DuelState, (i32, Box<[f64]>)>,
    /// The lowest and the highest position of the run with no casualties.
    core: Option<(i32, i32)>,
    states: usize,
}

impl Values {
    pub(super) fn of(&mut self, duel: &Duel, state: DuelState) -> f64 {
        let mut value = [0.0];
        self.fill(duel, state, &mut value);
        value[0]
    }

    /// The value of each pair of final `picks`.
    pub(super) fn matrix(&mut self, duel: &Duel, state: DuelState, picks: [&[Pick]; 2]) -> Matrix {
        self.core.get_or_insert((state.position(), state.position()));
        let payoffs = duel.payoffs(state, 1, picks, &mut |next, out| self.fill(duel, next, out));
        Matrix { columns: picks[1].len(), payoffs }
    }

    /// The values of `state`, and of those with each higher position.
    #[inline]
    fn fill(&mut self, duel: &Duel, state: DuelState, out: &mut [f64]) {
        let state = duel.timeless(state);
        let known = self.runs.get(&state.at(0)).and_then(|(first, values)| {
            values.get(usize::try_from(state.position() - first).ok()?..)?.get(..out.len())
        });
        match known {
            Some(values) => out.copy_from_slice(values),
            None => self.work_out(duel, state, out),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, duel: &Duel, state: DuelState, out: &mut [f64]) {
        if self.states >= MAX_STATES {
            return;
        }
        let (first, values) = match state.is_over() {
            true => (0, [final_payoff(&duel.situation(state))].into()),
            false => {
                let (first, last) = self.run_for(state, out.len());
                (first, self.solve_run(duel, state.at(first), (last + 1 - first) as usize))
            }
        };
        out.copy_from_slice(&values[(state.position() - first) as usize..][..out.len()]);
        self.states += values.len();
        self.states -=
            self.runs.insert(state.at(0), (first, values)).map_or(0, |(_, old)| old.len());
    }

    /// The first and the last position of the run that holds `count` from that of `state` up.
    fn run_for(&mut self, state: DuelState, count: usize) -> (i32, i32) {
        let [down, up] = state.casualties().map(|casualties| casualties / CASUALTIES_A_SHIFT);
        let first = state.position();
        let last = state.position() + count as i32 - 1;
        let (low, high) = self.core.get_or_insert((first, last));
        if first < *low - down {
            *low = first + down - SPARE_POSITIONS;
        }
        if last > *high + up {
            *high = last - up + SPARE_POSITIONS;
        }
        if *high - *low > WIDEST_CORE {
            (*low, *high) = (first, last);
        }
        (*low - down, *high + up)
    }

    fn solve_run(&mut self, duel: &Duel, first: DuelState, run: usize) -> Box<[f64]> {
        let picks = Side::BOTH.map(|side| rewarding(duel.legal(first, side).iter().copied()));
        let slow = picks
            .each_ref()
            .map(|picks| Vec::from_iter(picks.iter().map(|p| p.strategy.is_slow())));
        let worth = &mut |next, out: &mut [f64]| self.fill(duel, next, out);
        let payoffs = duel.payoffs(first, run, [&picks[0], &picks[1]], worth);
        let value = |nth: usize| {
            let payoffs = payoffs.chunks_exact(run).map(|cell| cell[nth]).collect();
            let mut matrix = Matrix { columns: picks[1].len(), payoffs };
            matrix.allow_second_picks([&slow[0], &slow[1]]);
            matrix.solve().value
        };
        (0..run).map(value).collect()
    }

    /// Refuses what was worked out since the last call, if states had to be left out.
    pub(super) fn check_complete(&mut self) -> Result<(), AgentError> {
        if self.states < MAX_STATES {
            return Ok(());
        }
        *self = Values::default();
        Err(too_many_states())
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
