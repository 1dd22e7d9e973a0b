//! The map generator.
//!
//! A map is laid out between a western and an eastern camp, and a coin toss says which is blue's.

mod forces;
pub(super) mod historical;
mod land;
mod objectives;
pub(super) mod situations;
mod sketch;
pub(super) mod varied;

use std::sync::Arc;

pub(crate) use forces::take_near;
pub(crate) use land::Land;
pub(crate) use sketch::{Idea, Sketch, deadline, take_far};

use super::{Frame, Map, Rules, Scenario, Theater};
use crate::{Dice, Side, Size};

/// What a size of map calls for.
struct Scale {
    columns: i32,
    rows: i32,
    units: usize,
    turns: u32,
    /// Odd, so that a meeting can have pairs of objectives and one in the middle.
    objectives: usize,
}

/// What kind of fight a map is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fight {
    /// Like forces race for objectives that nobody holds.
    Meeting,
    /// The west attacks with half as many units again, and the east holds every objective.
    Assault,
}

impl Scale {
    fn of(size: Size) -> Scale {
        match size {
            Size::Small => Scale { columns: 10, rows: 8, units: 5, turns: 10, objectives: 3 },
            Size::Medium => Scale { columns: 16, rows: 12, units: 10, turns: 18, objectives: 5 },
            Size::Large => Scale { columns: 32, rows: 24, units: 30, turns: 40, objectives: 9 },
        }
    }
}

impl Scenario {
    /// The most rows, columns and units of one side that [`generate`](crate::Scenario::generate) gives.
    #[doc(hidden)]
    pub fn most_of_size(size: Size) -> [usize; 3] {
        let Scale { columns, rows, units, .. } = Scale::of(size);
        [rows as usize + 1, columns as usize + 1, units * 6 / 5]
    }

    /// The same of a varied one.
    #[doc(hidden)]
    pub const MOST_OF_VARIED: [usize; 3] = [45, 45, 43];

    /// The same of a situation.
    #[doc(hidden)]
    pub const MOST_OF_SITUATIONS: [usize; 3] = [15, 27, 8];
}

pub(super) fn generate(size: Size, seed: u64) -> Scenario {
    let scale = Scale::of(size);
    let dice = &mut Dice::new(seed);
    let frame = Frame::odd_r(scale.columns + dice.within(-1..=1), scale.rows + dice.within(-1..=1));
    let fight = if dice.chance(50) { Fight::Meeting } else { Fight::Assault };
    let west = if dice.chance(50) { Side::Blue } else { Side::Red };

    let mut land = Land::shape(frame, dice);
    let holder = (fight == Fight::Assault).then_some(west.enemy());
    let objectives = land.found_towns(scale.objectives, holder, dice);
    land.lay_roads(objectives.iter().map(|objective| objective.at), dice);

    let sites = objectives.iter().map(|objective| objective.at);
    let map = Map::new(frame, Rules::built_in(), land.terrain.clone(), sites);
    let forces = forces::raise(&map, &land, &objectives, fight, west, scale.units, dice);
    let name = if fight == Fight::Meeting { "Generated meeting" } else { "Generated assault" };
    let theater = Theater {
        name: name.into(),
        turns: scale.turns,
        fog: true,
        map: Arc::new(map),
        objectives,
    };
    Scenario::new(theater, forces)
}
