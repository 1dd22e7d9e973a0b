//! The units of a generated map, and where they start.

use super::Fight;
use super::land::Land;
use crate::tactical::scenario::Force;
use crate::tactical::{Hex, Map, Mobility, Objective, Unit, UnitId, UnitTypeId};
use crate::{BySide, Dice, Side};

/// How often each type fills a place that ships and supply units leave, in twentieths.
pub(super) const MIX: [(UnitTypeId, usize); 6] = [
    (UnitTypeId::INFANTRY, 7),
    (UnitTypeId::ARMOR, 4),
    (UnitTypeId::CAVALRY, 3),
    (UnitTypeId::ARTILLERY, 3),
    (UnitTypeId::AIR, 2),
    (UnitTypeId::ENGINEER, 1),
];

/// Raises two forces of `usual` units on average, the one of `west` in the western camp.
pub(super) fn raise(
    map: &Map,
    land: &Land,
    objectives: &[Objective],
    fight: Fight,
    west: Side,
    usual: usize,
    dice: &mut Dice,
) -> BySide<Force> {
    // Both sides get the same ships and supply units: one ship more decides most games.
    let share = usual.div_ceil(15);
    let mut core = vec![UnitTypeId::INFANTRY];
    core.extend(vec![UnitTypeId::NAVAL; if land.sea.is_empty() { 0 } else { share }]);
    core.extend(vec![UnitTypeId::SUPPLY; if dice.chance((usual * 6).min(75)) { share } else { 0 }]);
    let kinds = match fight {
        Fight::Meeting => {
            let kinds = fill(&core, usual, dice);
            [kinds.clone(), kinds]
        }
        Fight::Assault => [fill(&core, usual * 6 / 5, dice), fill(&core, usual * 4 / 5, dice)],
    };

    let on_the_roads = map.journeys(0, Mobility::Land);
    let mut ground: Vec<Hex> = (map.frame().hexes())
        .filter(|&hex| map[hex].is_dry_land() && on_the_roads[hex].gap() == 0)
        .collect();
    // A unit that started on an objective would take it, so only its holder may.
    ground.retain(|&hex| objectives.iter().all(|objective| objective.at != hex));
    let mut sea = land.sea.clone();
    sea.retain(|&hex| map[hex].is_water());

    let mut forces = BySide::<Force>::default();
    for ((side, camp), mut kinds) in [west, west.enemy()].into_iter().zip(land.camps).zip(kinds) {
        dice.shuffle(&mut kinds);
        let held = objectives.iter().filter(|objective| objective.held_by == Some(side));
        let mut posts: Vec<Hex> = held.map(|objective| objective.at).collect();
        dice.shuffle(&mut posts);
        ground.extend(&posts);
        for (nth, kind) in kinds.into_iter().enumerate() {
            let post = posts.get(nth % posts.len().max(1)).copied();
            let (free, anchor) = match kind {
                UnitTypeId::NAVAL => (&mut sea, camp),
                _ => (&mut ground, post.unwrap_or(camp)),
            };
            let at = take_near(free, anchor, dice);
            forces[side].units.push(Unit::new(map.rules(), UnitId::new(side, nth), kind, at));
            forces[side].names.push(None);
        }
    }
    forces
}

/// `core`, made up to `count` units from the mix.
fn fill(core: &[UnitTypeId], count: usize, dice: &mut Dice) -> Vec<UnitTypeId> {
    let lots = MIX.iter().flat_map(|&(kind, lots)| std::iter::repeat_n(kind, lots));
    let lots: Vec<UnitTypeId> = lots.collect();
    let drawn = std::iter::repeat_with(|| lots[dice.below(lots.len())]);
    core.iter().copied().chain(drawn).take(count).collect()
}

/// Takes one of the `free` hexes that lie near `anchor`.
pub(crate) fn take_near(free: &mut Vec<Hex>, anchor: Hex, dice: &mut Dice) -> Hex {
    const SCATTER: u32 = 1;
    let distance = |index: &usize| free[*index].distance(anchor);
    let nearest = (0..free.len()).map(|index| distance(&index)).min().unwrap_or(0);
    let near = dice.pick((0..free.len()).filter(|index| distance(index) <= nearest + SCATTER));
    free.swap_remove(near.expect("there is room for both forces"))
}
