//! A duel as a finite game: which battles are one, and what may be picked in each of its states.

mod census;
mod payoffs;
mod state;

use std::sync::OnceLock;

pub use census::{Block, Extent};
pub use state::DuelState;
use state::mark;

use super::clash::Engagement;
use super::force::Presence;
use super::{Element, Pick, Setting, Situation, Strategy};
use crate::Side;

/// The rounds of a [rough](Duel::rough) duel, and how near the end must be for it to notice.
const ROUGH_ROUNDS: u32 = 40;
const ROUGH_HORIZON: u32 = 3;
/// No larger lead changes a contest.
const ROUGH_LEAD: i32 = 60;

/// A battle with one force a side and no Reorganize, so that nothing changes but a [`DuelState`].
/// Logistics are left out, since they touch neither the rounds nor the payoff.
#[derive(Debug)]
#[doc(hidden)]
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
        let left = (self.setting.rounds + 1).saturating_sub(self.round);
        let pace = self.setting.rules.odds().pace;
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
            let force = &mut situation.forces[self.forces[seat]];
            let has = |mark| state.marks[seat] & mark != 0;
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
        let own = side as usize;
        let desperate = self.may_be_desperate(state, side);
        let confused = state.marks[own] & mark::CONFUSED != 0;
        let key = [state.round == 1, desperate, confused]
            .iter()
            .fold(own, |key, &is| 2 * key + usize::from(is));
        self.picks[key].get_or_init(|| self.situation(state).legal(self.forces[own]).collect())
    }

    fn may_be_desperate(&self, state: DuelState, side: Side) -> bool {
        let behind = state.casualties()[side as usize] - state.casualties()[side.enemy() as usize];
        behind >= self.blank.setting.rules.numbers.desperate_gap
    }
}
