//! The value of each state of a duel, from the values of those that can follow it.

use rustc_hash::FxHashMap;
use sandtable_rules::Side;
use sandtable_rules::battle::{Duel, DuelState, Pick, Situation, Strategy};

use super::matrix::Matrix;
use crate::AgentError;

/// The built-in numbers need a small part of this. Others may need more than any machine has.
pub(super) const MAX_STATES: usize = 7_000_000;

/// Blue's value in the states of one duel that have been asked about so far.
#[derive(Default)]
pub(super) struct Values(FxHashMap<DuelState, f64>);

impl Values {
    #[inline]
    pub(super) fn of(&mut self, duel: &Duel, state: DuelState) -> f64 {
        let state = duel.timeless(state);
        self.0.get(&state).copied().unwrap_or_else(|| self.work_out(duel, state))
    }

    #[inline(never)]
    fn work_out(&mut self, duel: &Duel, state: DuelState) -> f64 {
        if self.0.len() >= MAX_STATES {
            return 0.0;
        }
        let value = match state.is_over() {
            true => final_payoff(&duel.situation(state)),
            false => {
                let picks =
                    Side::BOTH.map(|side| rewarding(duel.legal(state, side).iter().copied()));
                let slow = picks
                    .each_ref()
                    .map(|picks| Vec::from_iter(picks.iter().map(|p| p.strategy.is_slow())));
                let mut matrix = self.matrix(duel, state, [&picks[0], &picks[1]]);
                matrix.allow_second_picks([&slow[0], &slow[1]]);
                matrix.solve().value
            }
        };
        self.0.insert(state, value);
        value
    }

    /// The value of each pair of final `picks`.
    pub(super) fn matrix(&mut self, duel: &Duel, state: DuelState, picks: [&[Pick]; 2]) -> Matrix {
        Matrix {
            columns: picks[1].len(),
            payoffs: duel.payoffs(state, picks, &mut |next| self.of(duel, next)),
        }
    }

    /// Refuses what was worked out since the last call, if states had to be left out.
    pub(super) fn check_complete(&mut self) -> Result<(), AgentError> {
        if self.0.len() < MAX_STATES {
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
