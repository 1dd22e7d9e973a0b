//! What each of a unit's actions orders.

use std::ops::Range;

use sandtable_rules::Side;
use sandtable_rules::tactical::{Hex, Mobility, Task, Unit, UnitId, View};

use super::ground::Ground;
use super::moves::Moves;
use super::shape::GridShape;

#[rustfmt::skip]
pub(super) const NAMES: [&str; 40] = [
    "keep", "defend",
    "step_0", "step_1", "step_2", "step_3", "step_4", "step_5",
    "two_0", "two_1", "two_2", "two_3", "two_4", "two_5",
    "between_0", "between_1", "between_2", "between_3", "between_4", "between_5",
    "four_0", "four_1", "four_2", "four_3", "four_4", "four_5",
    "objective_0", "objective_1", "objective_2", "objective_3", "objective_4",
    "attack_0", "attack_1", "attack_2", "attack_3", "attack_4", "attack_5", "attack_6", "attack_7",
    "demolish",
];
pub(super) const KEEP: usize = 0;
const DEFEND: usize = 1;
const MOVES: Range<usize> = 2..2 + Moves::COUNT;
const OBJECTIVES: Range<usize> = 26..31;
const ATTACKS: Range<usize> = 31..39;
const DEMOLISH: usize = 39;

/// Stands among the targets for an action that is masked.
pub(super) const MASKED: i32 = -1;

/// An action that its unit cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("action {action} is masked for unit {unit} of {side}")]
#[non_exhaustive]
pub struct MaskedAction {
    /// Whose unit it is.
    pub side: Side,
    /// The unit's place in the arrays.
    pub unit: usize,
    /// The action.
    pub action: usize,
}

/// The actions of one unit.
#[derive(Clone, Copy)]
pub(super) struct Offers {
    /// The cell at which each is aimed.
    pub(super) targets: [i32; NAMES.len()],
    enemies: [UnitId; ATTACKS.end - ATTACKS.start],
}

impl Offers {
    /// Those of a unit that is not on the map.
    pub(super) const ABSENT: Offers = {
        let mut targets = [MASKED; NAMES.len()];
        targets[KEEP] = 0;
        Offers { targets, enemies: [UnitId(0); _] }
    };

    pub(super) fn of(unit: &Unit, view: &View, ground: &Ground, shape: GridShape) -> Offers {
        let mut offers = Offers::ABSENT;
        let frame = view.map.frame();
        let cell = |hex| shape.cell(frame.place(hex)) as i32;
        let at = unit.at;
        offers.targets[KEEP] = cell(at);
        offers.targets[DEFEND] = cell(at);

        offers.targets[MOVES].copy_from_slice(&ground.moves.from(at, unit.mobility));

        let enemy = Some(view.side.enemy());
        let objectives =
            view.objectives.iter().map(|it| (it.exit != enemy && it.at != at).then_some(it.at));
        for (action, nth) in OBJECTIVES.zip(nearest::<5>(at, objectives)) {
            offers.targets[action] = cell(view.objectives[nth].at);
        }

        let rules = view.map.rules();
        let enemies = view.contacts.iter().map(|it| {
            (it.in_sight && rules.matchup(unit.kind, it.unit.kind).attack.is_some())
                .then_some(it.unit.at)
        });
        for (action, nth) in ATTACKS.zip(nearest::<8>(at, enemies)) {
            let target = &view.contacts[nth].unit;
            offers.targets[action] = cell(target.at);
            offers.enemies[action - ATTACKS.start] = target.id;
        }

        if unit.mobility == Mobility::Engineer {
            let bridge = ground.bridges.iter().min_by_key(|&&bridge| at.distance(bridge));
            offers.targets[DEMOLISH] = bridge.map_or(MASKED, |&bridge| cell(bridge));
        }
        offers
    }

    #[inline]
    pub(super) fn is_open(&self, action: usize) -> bool {
        self.targets.get(action).is_some_and(|&target| target != MASKED)
    }

    /// What an open `action` orders, unless it keeps the standing order.
    pub(super) fn task(&self, action: usize, shape: GridShape) -> Option<Task> {
        let place = || shape.place(self.targets[action] as usize);
        match action {
            KEEP => None,
            DEFEND => Some(Task::Defend),
            DEMOLISH => Some(Task::Demolish { at: place() }),
            _ if ATTACKS.contains(&action) => {
                Some(Task::Attack { target: self.enemies[action - ATTACKS.start] })
            }
            _ => Some(Task::Move { to: place() }),
        }
    }
}

/// The positions of at most `N` of the `hexes` that there are, from the nearest to `from`.
#[inline]
fn nearest<const N: usize>(
    from: Hex,
    hexes: impl Iterator<Item = Option<Hex>>,
) -> impl Iterator<Item = usize> {
    let mut keys = [u32::MAX; N];
    for (nth, hex) in hexes.enumerate() {
        let Some(hex) = hex else { continue };
        // The key sinks to its place with no branch.
        let mut key = from.distance(hex) << 16 | nth as u32;
        for kept in &mut keys {
            (*kept, key) = (key.min(*kept), key.max(*kept));
        }
    }
    keys.into_iter().take_while(|&key| key != u32::MAX).map(|key| key as u16 as usize)
}
