//! A unit as a planner sizes it up.

use sandtable_rules::tactical::{Hex, Unit, View};

/// A friend or a known enemy. Firepower is measured in the average of the viewer's own units, so
/// that the scale of a scenario's numbers does not matter.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fighter {
    /// The unit, as it is or was last seen.
    pub unit: Unit,
    /// Its firepower when whole.
    pub firepower: f32,
    /// Its firepower after supply, damage and fatigue.
    pub strength: f32,
    /// Open hexes a turn, at its present supply.
    pub speed: f32,
    /// Whether it is a supply unit.
    pub supplier: bool,
    /// 1 for a friend or an enemy in sight; less the longer an enemy has gone unseen.
    pub certainty: f32,
    /// The objective to which this friend is the nearest unit that no nearer one has claimed.
    pub errand: Option<usize>,
    /// Where it is expected at the end of the turn.
    pub(super) post: Hex,
    /// Whether this friend has had its order.
    pub(super) ordered: bool,
    /// How many friends are ordered to fire on this enemy in this turn.
    pub(super) attackers: f32,
    /// The damage that they should do.
    pub(super) incoming: f32,
    /// How many friends that have yet to be ordered could fire on it too.
    pub(super) reserves: f32,
}

impl Fighter {
    pub(super) fn new(view: &View, unit: Unit, scale: f32, certainty: f32) -> Fighter {
        let rules = view.map.rules();
        Fighter {
            unit,
            firepower: unit.stats.firepower.to_f32() / scale,
            strength: rules.strength(&unit).to_f32() / scale,
            speed: rules.speed(&unit).to_f32().max(0.01),
            supplier: rules[unit.kind].supplier,
            certainty,
            errand: None,
            post: unit.at,
            ordered: false,
            attackers: 0.0,
            incoming: 0.0,
            reserves: 0.0,
        }
    }

    /// Whether it is a friend, or an enemy in sight.
    pub fn in_sight(&self) -> bool {
        self.certainty == 1.0
    }

    /// The turns that it needs over open ground to bring `hex` within range.
    pub(super) fn turns_to_fire_on(&self, hex: Hex) -> f32 {
        self.unit.at.distance(hex).saturating_sub(self.unit.stats.range) as f32 / self.speed
    }
}
