//! A unit as a planner sizes it up.

use sandtable_rules::tactical::{Hex, Journey, Rules, Unit, View};

/// The least that a strength counts for, so that odds are always finite.
pub(super) const FEEBLE: f32 = 1e-6;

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
    /// What terrain and fortification multiply its firepower by as a target, where it stands.
    pub(super) cover: f32,
    pub(super) in_town: bool,
    /// What multiplies its attack into a town, or out of one.
    pub(super) urban_attack: f32,
    /// Where it is expected at the end of the turn.
    pub(super) post: Hex,
    /// The objective that this friend is marching on.
    pub(super) bound_for: Option<usize>,
    /// Whether this friend has had its order.
    pub(super) ordered: bool,
    /// How many friends are ordered to fire on this enemy in this turn.
    pub(super) attackers: f32,
    /// The damage that they should do.
    pub(super) incoming: f32,
    /// How many friends that have yet to be ordered could fire on it too.
    pub(super) reserves: f32,
    /// How many friends it could fire on at their posts, each counting less the later that is. The
    /// friend that is choosing is left out.
    pub(super) targets: f32,
    /// The damage that those friends could do to it from there in a turn.
    pub(super) besieged: f32,
}

impl Fighter {
    pub(super) fn new(view: &View, unit: Unit, scale: f32, certainty: f32) -> Fighter {
        let rules = view.map.rules();
        let terrain = &view.map[unit.at];
        Fighter {
            unit,
            firepower: unit.stats.firepower.to_f32() / scale,
            strength: rules.strength(&unit).to_f32() / scale,
            speed: rules.speed(&unit).to_f32().max(0.01),
            supplier: rules[unit.kind].supplier,
            certainty,
            errand: None,
            cover: terrain.cover_for(unit.domain()).to_f32() * (1.0 + unit.fortification.to_f32()),
            in_town: terrain.is_urban(),
            urban_attack: rules[unit.kind].urban_attack.to_f32(),
            post: unit.at,
            bound_for: None,
            ordered: false,
            attackers: 0.0,
            incoming: 0.0,
            reserves: 0.0,
            targets: 0.0,
            besieged: 0.0,
        }
    }

    /// The scale by which the firepower of `units` averages 1.
    pub(super) fn average_firepower<'a>(units: impl Iterator<Item = &'a Unit>) -> f32 {
        let (sum, count) = units
            .fold((0.0, 0), |(sum, count), unit| (sum + unit.stats.firepower.to_f32(), count + 1));
        (sum / count.max(1) as f32).max(f32::EPSILON)
    }

    /// Whether it is a friend, or an enemy in sight.
    pub fn in_sight(&self) -> bool {
        self.certainty == 1.0
    }

    /// The turns that it needs over open ground to bring `hex` within range.
    #[inline]
    pub(super) fn turns_to_fire_on(&self, hex: Hex) -> f32 {
        self.unit.at.distance(hex).saturating_sub(self.unit.stats.range) as f32 / self.speed
    }

    /// The turns that it needs for `journey`. Each hex of ground that it cannot cross adds one.
    #[inline]
    pub(super) fn turns_for(&self, journey: Journey) -> f32 {
        journey.length() / self.speed + journey.gap() as f32
    }

    /// The fixed part of the odds when it fires on `target` from where it stands: their strengths,
    /// matchups and terrain. None if it cannot attack that type.
    #[inline]
    pub(super) fn odds(&self, target: &Fighter, rules: &Rules) -> Option<f32> {
        self.odds_from(self.in_town, target, rules)
    }

    /// The same from a hex that is `in_town` or not.
    #[inline]
    pub(super) fn odds_from(&self, in_town: bool, target: &Fighter, rules: &Rules) -> Option<f32> {
        let streets = if in_town || target.in_town { self.urban_attack } else { 1.0 };
        let attack = rules.matchup(self.unit.kind, target.unit.kind).attack?.to_f32();
        let defense = rules.matchup(target.unit.kind, self.unit.kind).defense.to_f32();
        Some(
            (streets * (self.strength * attack)).max(FEEBLE)
                / (target.strength * defense * target.cover).max(FEEBLE),
        )
    }

    /// The damage that it can still take, which is never quite nothing.
    #[inline]
    pub(super) fn health(&self) -> f32 {
        1.001 - self.unit.damage.to_f32()
    }

    /// Its strength where it stands, with cover and fortification.
    pub(super) fn as_garrison(&self) -> f32 {
        self.strength * self.cover
    }
}

/// The numbers by which odds become damage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gunnery {
    /// A turn's damage at even odds.
    pub(super) per_turn: f32,
    pub(super) least_odds: f32,
    pub(super) most_odds: f32,
}

impl Gunnery {
    pub(super) fn new(rules: &Rules) -> Gunnery {
        let (least, most) = rules.odds_limits();
        let per_turn = rules.damage_per_turn().to_f32();
        Gunnery { per_turn, least_odds: least.to_f32(), most_odds: most.to_f32() }
    }

    /// The damage of a whole turn of fire at `odds`.
    #[inline]
    pub(super) fn damage(self, odds: f32) -> f32 {
        (self.per_turn * odds.max(self.least_odds).min(self.most_odds)).min(1.0)
    }
}
