//! A duel as a finite game: its states, and the chance of going from one to the next.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::clash::{Engagement, MAX_POSITION, Stance};
use super::force::Presence;
use super::rulebook::{Leads, chance_of_at_most};
use super::{Clash, Element, Pick, Setting, Situation, Strategy};
use crate::Side;

/// What a state remembers of one force.
mod mark {
    pub(super) const TRIED_INDIRECT: u8 = 1;
    pub(super) const JUST_INDIRECT: u8 = 2;
    pub(super) const CONFUSED: u8 = 4;
    /// How many sets of the marks above there are. Those below come only with the end.
    pub(super) const SETS: usize = 8;
    pub(super) const FLEEING: u8 = 8;
    pub(super) const GONE: u8 = 16;
}

/// The rounds of a [rough](Duel::rough) duel, and how near the end must be for it to notice.
const ROUGH_ROUNDS: u32 = 40;
const ROUGH_HORIZON: u32 = 3;
/// No larger lead changes a contest.
const ROUGH_LEAD: i32 = 60;

/// A battle with one force a side and no Reorganize, so that nothing changes but a [`DuelState`].
/// Logistics are left out, since they touch neither the rounds nor the payoff.
#[derive(Debug)]
pub struct Duel {
    /// The battle with all that a state holds set to nothing.
    blank: Situation,
    /// Blue's force, then red's.
    forces: [usize; 2],
    /// Blue's lead in `blank`.
    lead: i32,
    rough: bool,
    forgetful: bool,
    /// Copies of the last round and of the odds' pace, which every step of a search reads.
    rounds: i32,
    pace: i32,
    /// By the marks of both forces, and then by the stances of both.
    engagements: Vec<OnceLock<Vec<Engagement>>>,
    /// By side and by all that decides what is legal.
    picks: [OnceLock<Vec<Pick>>; 16],
}

/// All that changes in a [`Duel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DuelState {
    /// 0 once it is over.
    round: u16,
    position: i16,
    casualties: [u8; 2],
    marks: [u8; 2],
}

impl DuelState {
    /// Whether only the aftermath is left.
    pub fn is_over(self) -> bool {
        self.round == 0
    }

    /// Blue's casualties, and then red's.
    pub fn casualties(self) -> [i32; 2] {
        self.casualties.map(i32::from)
    }

    /// Blue's [position](Situation::position).
    pub fn position(self) -> i32 {
        self.position.into()
    }

    /// This state with other casualties, each below 100.
    pub fn with_casualties(self, casualties: [i32; 2]) -> DuelState {
        DuelState { casualties: casualties.map(|each| each.clamp(0, 99) as u8), ..self }
    }

    /// This state with another position.
    pub fn at(self, position: i32) -> DuelState {
        DuelState { position: position.clamp(-2 * MAX_POSITION, 2 * MAX_POSITION) as i16, ..self }
    }
}

impl Hash for DuelState {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let ([a, b], [c, d]) = (self.round.to_le_bytes(), self.position.to_le_bytes());
        let ([e, f], [g, h]) = (self.casualties, self.marks);
        hasher.write_u64(u64::from_le_bytes([a, b, c, d, e, f, g, h]));
    }
}

impl PartialEq for Duel {
    fn eq(&self, other: &Duel) -> bool {
        (self.rough, self.forgetful) == (other.rough, other.forgetful) && self.blank == other.blank
    }
}

impl Situation {
    /// Blue's force and red's, if this is a duel.
    fn duellists(&self) -> Option<[usize; 2]> {
        let fighting = self.forces().filter(|&force| self[force].can_fight());
        if self.over || self.setting.reorganize || fighting.count() != 2 {
            return None;
        }
        Some([self.on_field(Side::Blue).next()?, self.on_field(Side::Red).next()?])
    }

    /// The rounds that are left, this one included, unless this is a duel whose casualties must end
    /// it by then. An agent that reads the round only so plays alike in all that is
    /// [timeless](Duel::timeless).
    pub fn horizon(&self) -> Option<u32> {
        let (left, pace) =
            ((self.setting.rounds + 1).saturating_sub(self.round), self.setting.rules.odds().pace);
        let casualties = self.duellists().map(|forces| forces.map(|force| self[force].casualties));
        casualties
            .is_none_or(|casualties| !must_end_within(left as i32, pace, casualties))
            .then_some(left)
    }
}

/// Whether `rounds` more, at this `pace`, leave at least one of two forces destroyed.
#[inline]
fn must_end_within(rounds: i32, pace: i32, [blue, red]: [i32; 2]) -> bool {
    blue + red + rounds * pace > 2 * 99
}

impl Duel {
    /// The duel that `situation` is, and its state. There is none if it is over, if forces may
    /// reorganize, or if a side has a second force on the field or on its way.
    pub fn of(situation: &Situation) -> Option<(Duel, DuelState)> {
        let forces = situation.duellists()?;
        let marks = forces.map(|force| {
            let force = &situation[force];
            let just_used = force.last_strategy == Some(Strategy::IndirectAttack);
            (u8::from(force.indirect_attacks > 0) * mark::TRIED_INDIRECT)
                | (u8::from(just_used) * mark::JUST_INDIRECT)
                | (u8::from(force.confused) * mark::CONFUSED)
        });
        let state = DuelState {
            round: situation.round as u16,
            position: situation.position(forces[0], forces[1]) as i16,
            casualties: forces.map(|force| situation[force].casualties as u8),
            marks,
        };
        Some((Duel::new(situation.clone(), forces, false), state))
    }

    /// This duel with a ninth of the states, and values that are nearly the same: after any round,
    /// an indirect attack is neither a first one nor one straight after another.
    pub fn forgetful(self) -> Duel {
        Duel { forgetful: true, ..self }
    }

    /// A far smaller duel between two forces of any battle, for estimates. It takes them at full
    /// strength, counts all of a lead as position, which no raid wears down, knows no confusion, and
    /// is [forgetful](Duel::forgetful).
    pub fn rough(situation: &Situation, blue: usize, red: usize) -> Duel {
        let setting =
            Setting { reorganize: false, rounds: ROUGH_ROUNDS, ..situation.setting().clone() };
        let forces = [blue, red].map(|number| {
            let mut force = situation[number].clone();
            force.set_elements(
                force.elements().iter().map(Element::restored).collect(),
                &setting.rules,
            );
            force.arrives = 1;
            force
        });
        Duel::new(Situation::new(setting, 1, forces.into()), [0, 1], true)
    }

    /// The state of a [rough](Duel::rough) duel in which blue has this `lead`.
    pub fn rough_state(&self, rounds_left: u32, casualties: [i32; 2], lead: i32) -> DuelState {
        let penalties = casualties.map(|each| self.blank.setting.rules.casualty_penalty(each));
        let round =
            if rounds_left <= ROUGH_HORIZON { ROUGH_ROUNDS + 1 - rounds_left.max(1) } else { 2 };
        DuelState {
            round: round as u16,
            position: (lead.clamp(-ROUGH_LEAD, ROUGH_LEAD) + penalties[0] - penalties[1]) as i16,
            casualties: casualties.map(|each| each.clamp(0, 99) as u8),
            marks: [mark::TRIED_INDIRECT; 2],
        }
    }

    fn new(mut blank: Situation, forces: [usize; 2], rough: bool) -> Duel {
        for number in 0..blank.forces.len() {
            let arrives = if blank.has_arrived(number) { 1 } else { u32::MAX };
            let force = &mut blank.forces[number];
            (force.arrives, force.logistics_lost) = (arrives, 0);
            if force.has_left() {
                force.presence = Presence::Gone;
            }
        }
        let mut duel = Duel {
            rounds: blank.setting.rounds as i32,
            pace: blank.setting.rules.odds().pace,
            blank,
            forces,
            lead: 0,
            rough,
            forgetful: rough,
            engagements: vec![OnceLock::new(); mark::SETS.pow(2)],
            picks: Default::default(),
        };
        duel.blank =
            duel.situation(DuelState { round: 1, position: 0, casualties: [0; 2], marks: [0; 2] });
        duel.lead = if rough { 0 } else { duel.blank.lead(forces[0], forces[1]) };
        duel
    }

    /// The number of the force of `side`.
    pub fn force(&self, side: Side) -> usize {
        self.forces[side as usize]
    }

    /// The battle in `state`.
    pub fn situation(&self, state: DuelState) -> Situation {
        let mut situation = self.blank.clone();
        (situation.round, situation.over) = (state.round.max(1).into(), state.is_over());
        situation.set_position(self.forces[0], self.forces[1], state.position.into());
        for seat in 0..2 {
            let (force, has) =
                (&mut situation.forces[self.forces[seat]], |mark| state.marks[seat] & mark != 0);
            force.casualties = state.casualties[seat].into();
            force.indirect_attacks = has(mark::TRIED_INDIRECT).into();
            force.last_strategy = has(mark::JUST_INDIRECT).then_some(Strategy::IndirectAttack);
            force.confused = has(mark::CONFUSED);
            force.presence = match (has(mark::FLEEING), has(mark::GONE)) {
                (true, _) => Presence::Fleeing,
                (_, true) => Presence::Gone,
                _ => Presence::Present,
            };
        }
        situation
    }

    /// A state that plays just as `state` does while nobody raids logistics, and is the same for
    /// many rounds: casualties mount so surely that the last round is mostly out of reach.
    #[inline]
    pub fn timeless(&self, state: DuelState) -> DuelState {
        let rounds_left = self.rounds + 1 - i32::from(state.round);
        let is_out_of_reach = must_end_within(rounds_left, self.pace, state.casualties());
        DuelState { round: if is_out_of_reach { state.round.min(2) } else { state.round }, ..state }
    }

    /// What `side` may pick in a `state` that is not over.
    pub fn legal(&self, state: DuelState, side: Side) -> &[Pick] {
        let (own, enemy) = (side as usize, side.enemy() as usize);
        let behind = i32::from(state.casualties[own]) - i32::from(state.casualties[enemy]);
        let desperate = behind >= self.blank.setting.rules.numbers.desperate_gap;
        let confused = state.marks[own] & mark::CONFUSED != 0;
        let key = [state.round == 1, desperate, confused]
            .iter()
            .fold(own, |key, &is| 2 * key + usize::from(is));
        self.picks[key].get_or_init(|| self.situation(state).legal(self.forces[own]).collect())
    }

    /// The mean worth of the next state for each of `blue`'s picks against each of `red`'s, row
    /// after row. Each cell has `run` values: for `state`, and for those with each higher position.
    ///
    /// `worth` is given a state, and fills a slice in the same way. A run shares nearly all of the
    /// work, which makes it many times faster than its states one by one.
    pub fn payoffs(
        &self,
        (state, run): (DuelState, usize),
        [blue, red]: [&[Pick]; 2],
        worth: &mut impl FnMut(DuelState, &mut [f64]),
    ) -> Vec<f64> {
        let rules = Arc::as_ref(&self.blank.setting.rules);
        let (odds, engagements, leads) = (rules.odds(), self.engagements(state), Leads::new(run));
        let penalties =
            state.casualties.map(|casualties| rules.casualty_penalty(casualties.into()));
        let lead = self.lead + i32::from(state.position) - penalties[0] + penalties[1];
        // Many pairs of picks share a result. Only indirect attacks and rallies tell them apart.
        let (mut starts, mut worths) = (vec![u32::MAX; 9 * odds.clashes.len()], Vec::new());
        let mut payoffs = vec![0.0; blue.len() * red.len() * run];

        let pairs = blue.iter().flat_map(|&blue| red.iter().map(move |&red| [blue, red]));
        for ([blue, red], means) in pairs.zip(payoffs.chunks_exact_mut(run)) {
            let (strategies, kind) = ([blue.strategy, red.strategy], 3 * trace(blue) + trace(red));
            for (chances, clash) in odds.along(engagements[cell([blue, red])], lead, &leads) {
                let start = &mut starts[9 * clash + kind];
                if *start == u32::MAX {
                    *start = worths.len() as u32;
                    self.append_worths(
                        (state, run),
                        strategies,
                        &odds.clashes[clash],
                        worth,
                        &mut worths,
                    );
                }
                let weighed = chances.zip(&worths[*start as usize..][..run]);
                means
                    .iter_mut()
                    .zip(weighed)
                    .for_each(|(mean, (chance, worth))| *mean += chance * worth);
            }
        }
        payoffs
    }

    /// Appends what each state of a run is worth after `clash`, over any rolls to rally.
    fn append_worths(
        &self,
        (state, run): (DuelState, usize),
        strategies: [Strategy; 2],
        clash: &Clash,
        worth: &mut impl FnMut(DuelState, &mut [f64]),
        out: &mut Vec<f64>,
    ) {
        let (next, start) = (self.next(state, strategies, clash), out.len());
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

    fn engagements(&self, state: DuelState) -> &[Engagement] {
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
    fn next(&self, state: DuelState, strategies: [Strategy; 2], clash: &Clash) -> DuelState {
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
    fn position_after(&self, position: i16, clash: &Clash) -> i16 {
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
fn cell([blue, red]: [Pick; 2]) -> usize {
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
