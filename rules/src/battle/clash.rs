//! What comes of two strategies and a margin. Pairs of values are the first force's, then the
//! second's, and a margin is positive when the first wins.

use super::Strategy::{
    AllOutAttack, AllOutDefense, Attack, DeliberateAttack, DeliberateDefense, FightingRetreat,
    FullRetreat, IndirectAttack, MobileDefense, Parley, RaidLogistics, Reorganize, Skirmish,
};
use super::{Pick, Posture, Rules, Strategy};

/// The most PB, in a file and in play, so that whatever is saved can be read.
pub(super) const MAX_POSITION: i32 = 10_000;

/// What one round does to one pair of forces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Clash {
    /// The casualties that each takes.
    pub casualties: [i32; 2],
    /// Whether each may leave the field.
    pub leaves: [bool; 2],
    /// Whether both parley.
    pub truce: bool,
    /// Whether there is a contest at all.
    pub fought: bool,
    pub(super) logistics: [i32; 2],
    /// The PB that a raid wears down.
    pub(super) wear: i32,
    /// The PB that changes hands.
    pub(super) shift: i32,
}

impl Clash {
    /// The first force's [position](super::Situation::position) afterwards.
    #[inline]
    pub fn position_after(&self, position: i32) -> i32 {
        // Wear stops at 0.
        let worn = (position + self.wear).clamp(position.min(0), position.max(0));
        (worn + self.shift).clamp(-MAX_POSITION, MAX_POSITION)
    }
}

/// A step from a margin to one force's casualties.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// The table of results.
    Table,
    /// Its all-out strategy makes them this percentage.
    AllOut(i32),
    /// The enemy's strategy adds to them, or costs it none.
    Enemy,
    /// Its own strategy saves some.
    Saving,
    /// The enemy's fighting retreat makes them this percentage, rounded down.
    Cut(i32),
    /// They fall on its logistics.
    Raided,
    Desperate,
}

/// A pick, with all else about its force that the results depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stance {
    pub(super) pick: Pick,
    /// Whether this is the force's first indirect attack.
    surprise: bool,
}

impl Stance {
    pub(super) const COUNT: usize = 2 * (Strategy::ALL.len() + 1);

    pub(super) fn new(pick: Pick, untried: bool) -> Stance {
        Stance { pick, surprise: untried && pick.strategy == IndirectAttack }
    }

    pub(super) fn number(self) -> usize {
        let strategy =
            if self.surprise { Strategy::ALL.len() } else { self.pick.strategy as usize };
        2 * strategy + usize::from(self.pick.desperate)
    }
}

/// Two picks, ready to be looked up in the [odds](super::rulebook).
#[derive(Clone, Copy, Debug)]
pub(super) struct Engagement {
    pub(super) cell: usize,
    /// What the picks add to the first force's lead in skill.
    pub(super) lead: i32,
}

impl Engagement {
    pub(super) fn new([own, enemy]: [Stance; 2], lead: i32) -> Engagement {
        Engagement { cell: own.number() * Stance::COUNT + enemy.number(), lead }
    }
}

/// The picks with which a pair really fights, if it fights.
pub(super) fn as_fought(picks: [Pick; 2]) -> Option<[Pick; 2]> {
    let strategies = picks.map(|pick| pick.strategy);
    match strategies.map(Strategy::posture) {
        [Posture::Attack, _] | [_, Posture::Attack] => Some(picks),
        [Posture::Retreat, _] | [_, Posture::Retreat] => None,
        _ if strategies == [Parley; 2] || strategies.contains(&Reorganize) => None,
        _ => Some(picks.map(|pick| Pick { strategy: Skirmish, ..pick })),
    }
}

impl Rules {
    /// The margin after the winner's strategy has changed the one `rolled`, and what comes of it.
    pub(super) fn clash(&self, stances: [Stance; 2], rolled: i32) -> (i32, Clash) {
        let picks = stances.map(|stance| stance.pick);
        let retreats = picks.map(|pick| pick.strategy.posture() == Posture::Retreat);
        let Some([first, second]) = as_fought(picks) else {
            let truce = picks.map(|pick| pick.strategy) == [Parley; 2];
            return (0, Clash { leaves: retreats, truce, ..Clash::default() });
        };
        let margin = match rolled > 0 {
            true => self.winning_margin(first.strategy, stances[0].surprise, rolled),
            false => -self.winning_margin(second.strategy, stances[1].surprise, -rolled),
        };

        let seats = [(first, second, margin), (second, first, -margin)];
        let losses =
            seats.map(|(own, enemy, margin)| self.losses(own, enemy.strategy, margin, |_, _| {}));
        let gains =
            seats.map(|(own, enemy, margin)| self.gain(own.strategy, enemy.strategy, margin));
        let is_held = seats.map(|(own, _, margin)| own.strategy == FightingRetreat && margin < 0);
        let clash = Clash {
            casualties: losses.map(|(casualties, _)| casualties),
            logistics: losses.map(|(_, logistics)| logistics),
            leaves: [0, 1].map(|seat| retreats[seat] && !is_held[seat]),
            wear: gains[0].0 - gains[1].0,
            shift: gains[0].1 - gains[1].1,
            truce: false,
            fought: true,
        };
        (margin, clash)
    }

    pub(super) fn winning_margin(&self, strategy: Strategy, surprise: bool, margin: i32) -> i32 {
        let numbers = &self.numbers;
        match strategy {
            IndirectAttack if surprise => (margin * numbers.first_indirect_percent + 99) / 100,
            IndirectAttack => (margin * numbers.later_indirect_percent + 99) / 100,
            Skirmish => margin * numbers.skirmish_margin_percent / 100,
            _ => margin,
        }
    }

    /// The casualties and the loss of logistics of a force that has this `margin`. `tell` is given
    /// each step, and the casualties after it.
    #[inline]
    pub(super) fn losses(
        &self,
        own: Pick,
        enemy: Strategy,
        margin: i32,
        mut tell: impl FnMut(Step, i32),
    ) -> (i32, i32) {
        let numbers = &self.numbers;
        let row = self.result(margin);
        let mut step = |step, casualties| {
            tell(step, casualties);
            casualties
        };
        let mut casualties = step(Step::Table, if margin > 0 { row.winner } else { row.loser });
        if matches!(own.strategy, AllOutAttack | AllOutDefense) {
            let percent = numbers.all_out_casualties_percent;
            casualties = step(Step::AllOut(percent), casualties * percent / 100);
        }
        let more = match enemy {
            AllOutAttack if margin < 0 => numbers.all_out_attack_casualties,
            DeliberateDefense if margin <= 0 => numbers.deliberate_defense_casualties,
            _ => 0,
        };
        casualties = step(Step::Enemy, casualties + more);
        let saving = match own.strategy {
            Skirmish => numbers.skirmish_saving,
            MobileDefense if margin <= 0 => numbers.mobile_defense_saving,
            _ => 0,
        };
        casualties = step(Step::Saving, (casualties - saving).max(0));
        casualties = match (own.strategy, enemy) {
            (_, FightingRetreat) => {
                let percent = numbers.fighting_retreat_percent;
                step(Step::Cut(percent), self.cut(casualties, percent))
            }
            (_, FullRetreat) => step(Step::Enemy, 0),
            (FullRetreat, _) => {
                step(Step::Saving, (casualties - numbers.full_retreat_saving).max(0))
            }
            _ => casualties,
        };

        let raided = enemy == RaidLogistics && margin < 0;
        let flees = own.strategy == FullRetreat || own.strategy == FightingRetreat && margin < 0;
        let logistics = if raided || flees { casualties } else { 0 };
        casualties = step(Step::Raided, if raided { 0 } else { casualties });
        let desperation = if own.desperate { numbers.desperate_casualties } else { 0 };
        (step(Step::Desperate, casualties + desperation), logistics)
    }

    /// The enemy PB that a force with this `margin` wears down, and the shift that it gets.
    pub(super) fn gain(&self, own: Strategy, enemy: Strategy, margin: i32) -> (i32, i32) {
        let resisted = if enemy == AllOutDefense { self.numbers.all_out_defense_shift } else { 0 };
        let won = if margin > 0 { (self.result(margin).shift - resisted).max(0) } else { 0 };
        let yielded = match enemy {
            MobileDefense if margin >= 0 => self.numbers.yielded_shift,
            FightingRetreat if margin > 0 => self.numbers.yielded_shift,
            _ => 0,
        };
        match own {
            Attack | AllOutAttack | DeliberateAttack | IndirectAttack => (0, won + yielded),
            _ if own.is_raid() => (won, yielded),
            _ => (0, yielded),
        }
    }
}
