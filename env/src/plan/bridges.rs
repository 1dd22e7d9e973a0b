//! Whose way a bridge is on.

use sandtable_rules::tactical::{Hex, Map, Mobility, View};

use crate::scale::squash;

/// The most objectives of each side that are weighed, which bounds the cost.
const OBJECTIVES: usize = 6;

/// A unit or an army that moves on land.
#[derive(Clone, Copy)]
pub(crate) struct Marcher {
    pub(crate) at: Hex,
    /// As a share of the viewer's whole strength.
    pub(crate) strength: f32,
    /// Open hexes a turn.
    pub(crate) speed: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bridge {
    /// The enemy's strength that would cross it to the viewer's objectives, and the viewer's that would
    /// cross it to the others. Each counts less the farther out of its way it is.
    threat: f32,
    need: f32,
    /// By how many turns it could be down before the first of those enemies came.
    race: f32,
}

pub(crate) fn all(map: &Map) -> Vec<Hex> {
    map.frame().hexes().filter(|&hex| map[hex].bridge).collect()
}

impl Bridge {
    /// The one `at` a hex, which could be demolished in so many `turns`.
    pub(crate) fn weigh(
        view: &View,
        at: Hex,
        turns: f32,
        friends: &[Marcher],
        enemies: &[Marcher],
    ) -> Bridge {
        let on_the_way = |marcher: &Marcher, to_ours: bool| {
            let is_goal =
                |&nth: &usize| (view.objectives[nth].held_by == Some(view.side)) == to_ours;
            let nearness = (0..view.objectives.len()).filter(is_goal).take(OBJECTIVES).map(|nth| {
                let journeys = view.map.journeys(nth, Mobility::Land);
                let [direct, onward] = [marcher.at, at].map(|hex| journeys[hex]);
                let excess = marcher.at.distance(at) as f32 + onward.length() - direct.length();
                let is_open = direct.gap() == 0 && onward.gap() == 0;
                f32::from(is_open) / (1.0 + (excess.max(0.0) / 6.0).powi(2))
            });
            nearness.fold(0.0, f32::max)
        };
        let total = |marchers: &[Marcher], to_ours| {
            marchers.iter().map(|it| it.strength * on_the_way(it, to_ours)).sum()
        };
        let soonest = enemies.iter().map(|it| it.at.distance(at) as f32 / it.speed);
        let race = soonest.fold(turns + 4.0, f32::min) - turns;
        Bridge { threat: total(enemies, true), need: total(friends, false), race }
    }

    /// Whether a side that leads should plainly bring it down.
    pub(crate) fn should_fall(self) -> bool {
        self.threat > 0.8 && self.race > -0.5
    }

    /// The features `bridge_threat`, `bridge_need` and `bridge_race`.
    pub(crate) fn features(self) -> [f32; 3] {
        [squash(self.threat, 1.0), squash(self.need, 1.0), squash(self.race, 1.0) / 2.0]
    }
}
