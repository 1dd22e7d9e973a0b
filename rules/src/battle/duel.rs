//! A duel as a finite game: its states, and the chance of going from one to the next.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::clash::{Engagement, Stance};
use super::force::Presence;
use super::rulebook::chance_of_at_most;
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
        self.rough == other.rough && self.blank == other.blank
    }
}

impl Duel {
    /// The duel that `situation` is, and its state. There is none if it is over, if forces may
    /// reorganize, or if a side has a second force on the field or on its way.
    pub fn of(situation: &Situation) -> Option<(Duel, DuelState)> {
        let fighting = situation.forces().filter(|&force| situation[force].can_fight());
        if situation.over || situation.setting.reorganize || fighting.count() != 2 {
            return None;
        }
        let forces =
            [situation.on_field(Side::Blue).next()?, situation.on_field(Side::Red).next()?];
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

    /// A far smaller duel between two forces of any battle, for estimates. It takes them at full
    /// strength, counts all of a lead as position, which no raid wears down, and forgets indirect
    /// attacks and confusion.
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
        let room = 198 - i32::from(state.casualties[0]) - i32::from(state.casualties[1]);
        let is_out_of_reach = rounds_left * self.pace > room;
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

    /// The mean `worth` of the next state for each of `blue`'s picks against each of `red`'s, row
    /// after row.
    pub fn payoffs(
        &self,
        state: DuelState,
        [blue, red]: [&[Pick]; 2],
        worth: &mut impl FnMut(DuelState) -> f64,
    ) -> Vec<f64> {
        let rules = Arc::as_ref(&self.blank.setting.rules);
        let (odds, engagements) = (rules.odds(), self.engagements(state));
        let penalties =
            state.casualties.map(|casualties| rules.casualty_penalty(casualties.into()));
        let lead = self.lead + i32::from(state.position) - penalties[0] + penalties[1];
        // Many pairs of picks share a result. Only who attacked indirectly tells their states apart.
        let mut known = vec![f64::NAN; 4 * odds.clashes.len()];

        let pairs = blue.iter().flat_map(|&blue| red.iter().map(move |&red| [blue, red]));
        let mean = |picks: [Pick; 2]| {
            let [row, column] = picks.map(|pick| Stance::new(pick, false).number());
            let outcomes = odds.of(engagements[row * Stance::COUNT + column], lead);
            let strategies = picks.map(|pick| pick.strategy);
            let indirect =
                strategies.map(|strategy| usize::from(strategy == Strategy::IndirectAttack));
            let rallies = strategies.contains(&Strategy::Rally);
            let weighed = outcomes.map(|(chance, clash)| {
                let next = || self.next(state, strategies, &odds.clashes[clash]);
                if rallies {
                    return chance * self.worth_after_rallies(next(), strategies, worth);
                }
                let known = &mut known[4 * clash + 2 * indirect[0] + indirect[1]];
                if known.is_nan() {
                    *known = worth(next());
                }
                chance * *known
            });
            weighed.sum()
        };
        pairs.map(mean).collect()
    }

    fn engagements(&self, state: DuelState) -> &[Engagement] {
        let [blue, red] = state.marks.map(usize::from);
        self.engagements[blue * mark::SETS + red].get_or_init(|| {
            let situation = self.situation(state);
            let engage = |picks| situation.engagement(self.forces[0], self.forces[1], picks);
            let mut table = vec![engage([Pick::ALL[0]; 2]); Stance::COUNT.pow(2)];
            for picks in Pick::ALL.into_iter().flat_map(|blue| Pick::ALL.map(|red| [blue, red])) {
                let [row, column] = picks.map(|pick| Stance::new(pick, false).number());
                table[row * Stance::COUNT + column] = engage(picks);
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
            Strategy::IndirectAttack if !self.rough => {
                state.marks[seat] | mark::TRIED_INDIRECT | mark::JUST_INDIRECT
            }
            _ => state.marks[seat] & !mark::JUST_INDIRECT,
        });
        let position = i32::from(state.position);
        let position =
            if self.rough { position + clash.shift } else { clash.position_after(position) };
        DuelState { round: state.round + 1, position: position as i16, casualties, marks }
    }

    fn worth_after_rallies(
        &self,
        next: DuelState,
        strategies: [Strategy; 2],
        worth: &mut impl FnMut(DuelState) -> f64,
    ) -> f64 {
        let [blue, red] = [0, 1].map(|seat| {
            let leadership = self.blank[self.forces[seat]].leadership;
            let target = leadership + self.blank.setting.rules.numbers.rally_leadership;
            let chance =
                if strategies[seat] == Strategy::Rally { chance_of_at_most(target) } else { 0.0 };
            [(chance, next.marks[seat] & !mark::CONFUSED), (1.0 - chance, next.marks[seat])]
        });
        let ways =
            blue.into_iter().flat_map(|blue| red.map(|red| (blue.0 * red.0, [blue.1, red.1])));
        ways.filter(|way| way.0 > 0.0)
            .map(|(chance, marks)| chance * worth(DuelState { marks, ..next }))
            .sum()
    }
}
