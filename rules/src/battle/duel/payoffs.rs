//! One round of a duel: the chance of going from each state to each next one.

use std::sync::Arc;

use super::state::mark;
use super::{Duel, DuelState};
use crate::battle::clash::{Engagement, Stance};
use crate::battle::rulebook::{Leads, chance_of_at_most};
use crate::battle::{Clash, Pick, Strategy};

impl Duel {
    /// The mean worth of the next state for each of `blue`'s picks against each of `red`'s, row
    /// after row. Each cell has `run` values: for `state`, and for those with each higher position.
    ///
    /// `worth` is given a state, and fills a slice in the same way. A run shares nearly all of the
    /// work, which makes it many times faster than its states one by one.
    pub fn payoffs(
        &self,
        state: DuelState,
        run: usize,
        [blue, red]: [&[Pick]; 2],
        worth: &mut impl FnMut(DuelState, &mut [f64]),
    ) -> Vec<f64> {
        let rules = Arc::as_ref(&self.blank.setting.rules);
        let odds = rules.odds();
        let engagements = self.engagements(state);
        let leads = Leads::new(run);
        let lead = self.lead_in(state);
        // Many pairs of picks share a result. Only indirect attacks and rallies tell them apart.
        let (mut starts, mut worths) = (vec![u32::MAX; 9 * odds.clashes.len()], Vec::new());
        let mut payoffs = vec![0.0; blue.len() * red.len() * run];

        let pairs = blue.iter().flat_map(|&blue| red.iter().map(move |&red| [blue, red]));
        for ([blue, red], means) in pairs.zip(payoffs.chunks_exact_mut(run)) {
            let strategies = [blue.strategy, red.strategy];
            let kind = 3 * trace(blue) + trace(red);
            for (chances, clash) in odds.along(engagements[cell([blue, red])], lead, &leads) {
                let start = &mut starts[9 * clash + kind];
                if *start == u32::MAX {
                    *start = worths.len() as u32;
                    self.append_worths(
                        state,
                        run,
                        strategies,
                        &odds.clashes[clash],
                        worth,
                        &mut worths,
                    );
                }
                let weighted = chances.zip(&worths[*start as usize..][..run]);
                means
                    .iter_mut()
                    .zip(weighted)
                    .for_each(|(mean, (chance, worth))| *mean += chance * worth);
            }
        }
        payoffs
    }

    /// Appends what each state of a run is worth after `clash`, over any rolls to rally.
    fn append_worths(
        &self,
        state: DuelState,
        run: usize,
        strategies: [Strategy; 2],
        clash: &Clash,
        worth: &mut impl FnMut(DuelState, &mut [f64]),
        out: &mut Vec<f64>,
    ) {
        let next = self.next(state, strategies, clash);
        let start = out.len();
        // Wear can bring two positions together, so the run after it may be shorter.
        let step = |nth: usize| match next.is_over() {
            true => 0,
            false => {
                (self.position_after(state.position + nth as i16, clash) - next.position) as usize
            }
        };
        let reached = step(run - 1) + 1;
        if reached == run && !strategies.contains(&Strategy::Rally) {
            out.resize(start + run, 0.0);
            return worth(next, &mut out[start..]);
        }
        out.resize(start + run + reached, 0.0);
        let (means, worths) = out[start..].split_at_mut(run);
        for (chance, marks) in self.rallies(next.marks, strategies) {
            worth(DuelState { marks, ..next }, worths);
            means
                .iter_mut()
                .enumerate()
                .for_each(|(nth, mean)| *mean += chance * worths[step(nth)]);
        }
        out.truncate(start + run);
    }

    /// Blue's skill less red's, before either picks.
    #[inline]
    pub(super) fn lead_in(&self, state: DuelState) -> i32 {
        let rules = &self.blank.setting.rules;
        let [blue, red] = state.casualties().map(|casualties| rules.casualty_penalty(casualties));
        self.lead + state.position() - blue + red
    }

    pub(super) fn engagements(&self, state: DuelState) -> &[Engagement] {
        let [blue, red] = state.marks.map(usize::from);
        self.engagements[blue * mark::SETS + red].get_or_init(|| {
            let situation = self.situation(state);
            let engage = |picks| situation.engagement(self.forces[0], self.forces[1], picks);
            let mut table = vec![engage([Pick::ALL[0]; 2]); Stance::COUNT.pow(2)];
            for picks in Pick::ALL.into_iter().flat_map(|blue| Pick::ALL.map(|red| [blue, red])) {
                table[cell(picks)] = engage(picks);
            }
            table
        })
    }

    /// The state after a round, if nobody rallies.
    #[inline(always)]
    pub(super) fn next(
        &self,
        state: DuelState,
        strategies: [Strategy; 2],
        clash: &Clash,
    ) -> DuelState {
        let casualties = [0, 1].map(|seat| {
            (i32::from(state.casualties[seat]) + clash.casualties[seat]).min(100) as u8
        });
        let is_last = i32::from(state.round) == self.rounds;
        if is_last || clash.truce || clash.leaves != [false; 2] || casualties.contains(&100) {
            let left = if clash.fought { mark::FLEEING } else { mark::GONE };
            let marks = [0, 1]
                .map(|seat| if clash.leaves[seat] && casualties[seat] < 100 { left } else { 0 });
            return DuelState { round: 0, position: 0, casualties, marks };
        }
        let marks = [0, 1].map(|seat| match strategies[seat] {
            _ if self.forgetful => state.marks[seat] & mark::CONFUSED | mark::TRIED_INDIRECT,
            Strategy::IndirectAttack => {
                state.marks[seat] | mark::TRIED_INDIRECT | mark::JUST_INDIRECT
            }
            _ => state.marks[seat] & !mark::JUST_INDIRECT,
        });
        let position = self.position_after(state.position, clash);
        DuelState { round: state.round + 1, position, casualties, marks }
    }

    #[inline]
    pub(super) fn position_after(&self, position: i16, clash: &Clash) -> i16 {
        let clash = Clash { wear: if self.rough { 0 } else { clash.wear }, ..*clash };
        clash.position_after(position.into()) as i16
    }

    /// The `marks` that the rolls to rally can leave, with their chances.
    fn rallies(
        &self,
        marks: [u8; 2],
        strategies: [Strategy; 2],
    ) -> impl Iterator<Item = (f64, [u8; 2])> {
        let ways = |seat: usize| {
            let leadership = self.blank[self.forces[seat]].leadership;
            let target = leadership + self.blank.setting.rules.numbers.rally_leadership;
            let chance =
                if strategies[seat] == Strategy::Rally { chance_of_at_most(target) } else { 0.0 };
            [(chance, marks[seat] & !mark::CONFUSED), (1.0 - chance, marks[seat])]
        };
        let (blue, red) = (ways(0), ways(1));
        let both =
            blue.into_iter().flat_map(move |blue| red.map(|red| (blue.0 * red.0, [blue.1, red.1])));
        both.filter(|&(chance, _)| chance > 0.0)
    }
}

/// The place of a pair of picks among the engagements.
#[inline]
pub(super) fn cell([blue, red]: [Pick; 2]) -> usize {
    Stance::new(blue, false).number() * Stance::COUNT + Stance::new(red, false).number()
}

/// Which of three ways a pick marks the next state.
#[inline]
fn trace(pick: Pick) -> usize {
    match pick.strategy {
        Strategy::IndirectAttack => 1,
        Strategy::Rally => 2,
        _ => 0,
    }
}
