//! What each slot of the tactical menu means.

/// A slot of the tactical menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slot {
    /// Keep a standing order that no other slot repeats.
    Keep,
    /// Stay and dig in. It is always open.
    Defend,
    /// Enter the neighbouring hex in this direction, from 0 to 5.
    Step(usize),
    /// March for a whole turn in this direction.
    March(usize),
    /// Attack the nth nearest enemy that the unit can.
    Attack(usize),
    /// March on the nth of the unit's objectives, from the nearest.
    Objective(usize),
    /// Fall back to the nearest supply unit.
    Resupply,
    /// Take the best cover in reach.
    Cover,
    /// Bridge water in reach.
    Bridge,
    /// Demolish a bridge in reach.
    Demolish,
    /// Go toward the enemy, seen, remembered or supposed.
    Seek,
    /// Go to the middle of the army.
    Regroup,
    /// Go round what blocks the way to an objective. Only a wide menu has this and the rest.
    Round(usize),
    /// March on an objective that is better than the nearest.
    FarObjective,
    /// Demolish the nth nearest bridge, in reach or not.
    FarBridge(usize),
    /// Go to a hex in reach that is good for a fight.
    Post(usize),
}

impl Slot {
    pub(super) const ATTACKS: usize = 8;
    pub(super) const OBJECTIVES: usize = 4;
    pub(super) const ROUNDS: usize = 2;
    pub(super) const BRIDGES: usize = 3;
    pub(super) const POSTS: usize = 4;

    #[rustfmt::skip]
    pub(super) const NAMES: &[&str] = &[
        "keep", "defend",
        "step_0", "step_1", "step_2", "step_3", "step_4", "step_5",
        "march_0", "march_1", "march_2", "march_3", "march_4", "march_5",
        "attack_0", "attack_1", "attack_2", "attack_3", "attack_4", "attack_5", "attack_6", "attack_7",
        "objective_0", "objective_1", "objective_2", "objective_3",
        "resupply", "cover", "bridge", "demolish", "seek", "regroup",
    ];

    #[rustfmt::skip]
    pub(super) const EXTRA_NAMES: &[&str] = &[
        "round_0", "round_1", "far_objective", "far_bridge_0", "far_bridge_1", "far_bridge_2",
        "post_0", "post_1", "post_2", "post_3",
    ];

    /// Its number in the mask.
    pub fn number(self) -> usize {
        match self {
            Slot::Keep => 0,
            Slot::Defend => 1,
            Slot::Step(direction) => 2 + direction,
            Slot::March(direction) => 8 + direction,
            Slot::Attack(nth) => 14 + nth,
            Slot::Objective(nth) => 22 + nth,
            Slot::Resupply => 26,
            Slot::Cover => 27,
            Slot::Bridge => 28,
            Slot::Demolish => 29,
            Slot::Seek => 30,
            Slot::Regroup => 31,
            Slot::Round(nth) => 32 + nth,
            Slot::FarObjective => 34,
            Slot::FarBridge(nth) => 35 + nth,
            Slot::Post(nth) => 38 + nth,
        }
    }
}
