//! The objectives of a generated map.

use super::land::Land;
use crate::tactical::terrain::TerrainId;
use crate::tactical::{Frame, Hex, Objective, Place};
use crate::{Dice, Side};

impl Land {
    /// Founds `count` towns. With a `holder` they spread over its eastern two thirds;
    /// without, one lies in the middle and the rest in opposite pairs.
    ///
    /// The points total is odd, since sitting on half of an even total is too good a plan, and at most
    /// one objective is a fortress, since attackers cannot take more.
    pub(crate) fn found_towns(
        &mut self,
        count: usize,
        holder: Option<Side>,
        dice: &mut Dice,
    ) -> Vec<Objective> {
        let Frame { columns, rows, .. } = self.frame;
        let mut objectives: Vec<Objective> = Vec::new();
        let mut add = |near: Place, points: u32, dice: &mut Dice| {
            let at = site(self, &objectives, near, dice);
            objectives.push(Objective::ordinary(at, points, holder));
        };
        let middle =
            Place(columns / 2 - dice.within(0..=1 - columns % 2), dice.within(1..=rows - 2));
        add(middle, if dice.chance(25) { 3 } else { 1 }, dice);
        for _ in 0..count / 2 {
            let points = if dice.chance(30) { 2 } else { 1 };
            let mut anywhere = |from, to| Place(dice.within(from..=to), dice.within(1..=rows - 2));
            let pair = match holder {
                Some(_) => [(); 2].map(|()| anywhere(columns / 3, columns - 2)),
                None => {
                    let Place(column, row) = anywhere(columns / 5, columns / 2 - 1);
                    [Place(column, row), Place(columns - 1 - column, rows - 1 - row)]
                }
            };
            pair.into_iter().for_each(|near| add(near, points, dice));
        }

        objectives.iter().for_each(|objective| self.terrain[objective.at] = TerrainId::URBAN);
        if dice.chance(25) {
            self.terrain[objectives[dice.below(objectives.len())].at] = TerrainId::FORTRESS;
        }
        objectives
    }
}

/// Dry ground as close to `near` as leaves room between the objectives.
fn site(land: &Land, others: &[Objective], near: Place, dice: &mut Dice) -> Hex {
    let near = land.frame.nearest_hex(near);
    let room = (land.frame.columns as u32 / 5).clamp(2, 5);
    let flaw = |hex: Hex| {
        let crowded = others.iter().any(|other| other.at.distance(hex) < room);
        let unfit = crowded || land.terrain[hex] == TerrainId::WATER || land.camps.contains(&hex);
        (unfit, hex.distance(near))
    };
    if !flaw(near).0 {
        return near;
    }
    let least = land.frame.hexes().map(flaw).min();
    dice.pick(land.frame.hexes().filter(|&hex| Some(flaw(hex)) == least)).unwrap_or(near)
}
