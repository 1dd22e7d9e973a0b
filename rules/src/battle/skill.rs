//! A commander's skill in one contest, modifier by modifier.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clash::{Engagement, Stance, as_fought};
use super::{Clash, Class, Pick, Posture, Situation, Strategy};

/// One term of a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Modifier {
    /// Where it comes from.
    pub cause: Cause,
    /// What it adds.
    pub value: i32,
}

/// Where a term of a skill comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The commander's Strategy.
    Commander,
    /// The game master.
    Given,
    /// The ratio of total TS.
    TroopStrength,
    /// Superiority in a class.
    Superiority(Class),
    /// The DB.
    DefenseBonus,
    /// The PB.
    PositionBonus,
    /// The force's casualties.
    Casualties,
    /// Sharing the field with allies.
    Allies,
    /// The strategy's own modifier.
    Strategy(Strategy),
    /// A superiority that suits the strategy.
    Suited(Class),
    /// An indirect attack right after another.
    Repeated,
    /// A full retreat in confusion.
    Confused,
    /// A desperate strategy.
    Desperate,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cause::Superiority(class) => return write!(f, "{class} superiority"),
            Cause::Suited(class) => return write!(f, "with {class} superiority"),
            Cause::Strategy(strategy) => strategy.name(),
            Cause::Commander => "commander's Strategy",
            Cause::Given => "modifier",
            Cause::TroopStrength => "troop strength",
            Cause::DefenseBonus => "defense bonus",
            Cause::PositionBonus => "position bonus",
            Cause::Casualties => "casualties",
            Cause::Allies => "allies on the field",
            Cause::Repeated => "used last round",
            Cause::Confused => "confused",
            Cause::Desperate => "desperate",
        })
    }
}

impl Situation {
    /// The skill of `own` less that of `enemy`, before either picks a strategy.
    #[doc(hidden)]
    pub fn lead(&self, own: usize, enemy: usize) -> i32 {
        let mut lead = 0;
        self.standing_terms(own, enemy, |_, value| lead += value);
        self.standing_terms(enemy, own, |_, value| lead -= value);
        lead
    }

    /// What two picks add to that [lead](Situation::lead). The first pick is that of `own`.
    #[doc(hidden)]
    pub fn strategy_lead(&self, own: usize, enemy: usize, picks: [Pick; 2]) -> i32 {
        let mut lead = 0;
        if let Some([ours, theirs]) = as_fought(picks) {
            self.strategy_terms(own, enemy, [ours, theirs], |_, value| lead += value);
            self.strategy_terms(enemy, own, [theirs, ours], |_, value| lead -= value);
        }
        lead
    }

    /// Each thing that can come of two picks, with its chance, if `own` has this `lead`.
    #[doc(hidden)]
    pub fn outcomes(
        &self,
        own: usize,
        enemy: usize,
        picks: [Pick; 2],
        lead: i32,
    ) -> impl Iterator<Item = (f64, &Clash)> {
        self.setting.rules.outcomes(self.engagement(own, enemy, picks), lead)
    }

    pub(super) fn engagement(&self, own: usize, enemy: usize, picks: [Pick; 2]) -> Engagement {
        Engagement::new(self.stances(own, enemy, picks), self.strategy_lead(own, enemy, picks))
    }

    pub(super) fn stances(&self, own: usize, enemy: usize, picks: [Pick; 2]) -> [Stance; 2] {
        [(own, picks[0]), (enemy, picks[1])]
            .map(|(force, pick)| Stance::new(pick, self[force].indirect_attacks == 0))
    }

    /// The terms of the skill of `own` that are not 0, for picks as they are `fought`.
    pub(super) fn modifiers(
        &self,
        own: usize,
        enemy: usize,
        fought: [Pick; 2],
        given: i32,
    ) -> Vec<Modifier> {
        let mut modifiers = Vec::with_capacity(12);
        let mut add = |cause, value| {
            let value = if cause == Cause::Given { value + given } else { value };
            modifiers.extend((value != 0).then_some(Modifier { cause, value }));
        };
        self.standing_terms(own, enemy, &mut add);
        self.strategy_terms(own, enemy, fought, &mut add);
        modifiers
    }

    pub(super) fn standing_terms(&self, own: usize, enemy: usize, mut add: impl FnMut(Cause, i32)) {
        let force = &self[own];
        let rules = &self.setting.rules;
        add(Cause::Commander, force.strategy);
        add(Cause::Given, force.modifier);
        add(Cause::TroopStrength, self.edge(own, enemy).strength);
        for class in Class::ALL.into_iter().filter(|&class| class != Class::Rec) {
            add(Cause::Superiority(class), self.superiority(own, enemy, class));
        }
        add(Cause::PositionBonus, self.position(own, enemy).max(0));
        add(Cause::Casualties, -rules.casualty_penalty(force.casualties));
        if self.on_field(force.side).any(|other| other != own) {
            add(Cause::Allies, rules.numbers.allies_modifier);
        }
    }

    pub(super) fn strategy_terms(
        &self,
        own: usize,
        enemy: usize,
        [pick, against]: [Pick; 2],
        mut add: impl FnMut(Cause, i32),
    ) {
        let force = &self[own];
        let rules = &self.setting.rules;
        let strategy = pick.strategy;
        let numbers = &rules.numbers;
        if strategy.posture() == Posture::Defense {
            let breached = against.strategy == Strategy::DeliberateAttack;
            let percent = if breached { numbers.deliberate_attack_db_percent } else { 100 };
            add(Cause::DefenseBonus, (force.defense_bonus * percent + 99) / 100);
        }
        add(Cause::Strategy(strategy), rules.modifiers[strategy as usize]);
        let suited = strategy.suited_by().iter().filter(|&&c| self.superiority(own, enemy, c) > 0);
        for &class in suited.take(if strategy.is_raid() { usize::MAX } else { 1 }) {
            add(Cause::Suited(class), numbers.suited_modifier);
        }
        if strategy == Strategy::IndirectAttack && force.last_strategy == Some(strategy) {
            add(Cause::Repeated, numbers.repeated_indirect_modifier);
        }
        if strategy == Strategy::FullRetreat && force.confused {
            add(Cause::Confused, numbers.confused_retreat_modifier);
        }
        if pick.desperate {
            add(Cause::Desperate, numbers.desperate_modifier);
        }
    }
}
