//! Campaigns made from a seed, on the tactical generator's ground and with the battle generator's
//! rosters. Both sides are of one nation's making, so that play and not the roster decides.

mod nation;
pub(super) mod situations;

use std::sync::Arc;

use self::nation::{Nation, whole};
use super::scenario::Deployment;
use super::{Army, Rules, Scenario};
use crate::battle::Mobility;
use crate::tactical::{Frame, Hex, Land, Map, Objective, Place, TerrainId};
use crate::{BySide, Dice, Side, Size};

/// The terrain that the data file adds.
const DIRT_ROAD: TerrainId = TerrainId(9);

/// What a size of map calls for.
struct Scale {
    columns: i32,
    rows: i32,
    armies: usize,
    days: u32,
    objectives: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fight {
    /// Like forces race for objectives that nobody holds.
    Meeting,
    /// The same across a strait, with a fleet each.
    Crossing,
    /// The west invades with one army more, and the east holds every objective.
    Invasion,
}

pub(super) fn generate(size: Size, seed: u64) -> Scenario {
    let scale = match size {
        Size::Small => Scale { columns: 12, rows: 9, armies: 3, days: 11, objectives: 3 },
        Size::Medium => Scale { columns: 16, rows: 12, armies: 4, days: 15, objectives: 5 },
        Size::Large => Scale { columns: 32, rows: 24, armies: 8, days: 30, objectives: 9 },
    };
    let dice = &mut Dice::new(seed);
    let rules = Rules::built_in();
    let frame = Frame::odd_r(scale.columns + dice.within(-1..=1), scale.rows + dice.within(-1..=1));
    let tl = if dice.chance(85) { dice.within(1..=5) } else { dice.within(6..=8) } as u32;
    let nation = Nation::draw(scale.armies + 1, tl, &rules, dice);
    let fight = match dice.below(10) {
        0 if nation.fleet.is_some() => Fight::Crossing,
        0..6 => Fight::Meeting,
        _ => Fight::Invasion,
    };
    let west = Side::BOTH[dice.below(2)];

    let mut land = Land::shape(frame, dice);
    let holder = (fight == Fight::Invasion).then_some(west.enemy());
    let objectives = land.found_towns(scale.objectives, holder, dice);
    land.lay_roads(objectives.iter().map(|objective| objective.at), dice);
    reshape(&mut land, &objectives, fight, dice);
    let map = Map::new(
        frame,
        Arc::clone(&rules.tactical),
        land.terrain.clone(),
        objectives.iter().map(|o| o.at),
    );

    // West is placed first, and a coin has said which side that is.
    let mut taken = Vec::new();
    let mut sides = BySide::<Option<Deployment>>::default();
    for (side, camp) in [west, west.enemy()].into_iter().zip(land.camps) {
        let armies = scale.armies + usize::from(fight == Fight::Invasion && side == west);
        let mut deployment = nation.deploy(side, armies, fight == Fight::Crossing, &rules);
        let garrisons =
            objectives.iter().filter(|objective| objective.held_by == Some(side)).map(|o| o.at);
        let mut anchors = garrisons.take(armies - 1).chain(std::iter::repeat(camp));
        for army in &deployment.camp.armies {
            let post = post(army, anchors.next().unwrap_or(camp), &map, &objectives, &taken, dice);
            taken.push(post);
            deployment.posts.push(post);
        }
        sides[side] = Some(deployment);
    }
    let sides = BySide::new(|side| sides[side].take().expect("both sides are deployed"));

    // All the objectives together pay for both sides' armies, and for a recruit every other day.
    let daily = 2.0 * sides[west].camp.upkeep(&rules).to_f64() + nation.recruit_cost(&rules) / 2.0;
    let income = |objective: &Objective| {
        whole(daily * f64::from(objective.points) / f64::from(Objective::total_points(&objectives)))
    };
    let name = match fight {
        Fight::Meeting => "Generated meeting",
        Fight::Crossing => "Generated crossing",
        Fight::Invasion => "Generated invasion",
    };
    let incomes = objectives.iter().map(income).collect();
    Scenario {
        name: name.into(),
        turns: scale.days,
        fog: true,
        map: Arc::new(map),
        objectives,
        incomes,
        sides,
        rules,
    }
}

/// Lets the roads away from the main one go to dirt, and cuts a crossing's strait.
fn reshape(land: &mut Land, objectives: &[Objective], fight: Fight, dice: &mut Dice) {
    let (columns, rows) = land.frame.size();
    let paved = dice.within(0..=3);
    for hex in
        land.frame.hexes().filter(|&hex| objectives.iter().all(|objective| objective.at != hex))
    {
        let Place(column, row) = land.frame.place(hex);
        if fight == Fight::Crossing && (2 * column + 1 - columns).abs() <= 2 {
            land.terrain[hex] = TerrainId::WATER;
        } else if land.terrain[hex] == TerrainId::ROAD && (row - rows / 2).abs() > paved {
            land.terrain[hex] = DIRT_ROAD;
        }
    }
}

/// The free hex nearest to `anchor` on which `army` can stand. A fleet lies in the strait.
fn post(
    army: &Army,
    anchor: Hex,
    map: &Map,
    objectives: &[Objective],
    taken: &[Hex],
    dice: &mut Dice,
) -> Hex {
    let frame = map.frame();
    let is_fleet = army.force.elements().iter().any(|e| e.kind.mobility == Mobility::Water);
    let fits = |&hex: &Hex| {
        let is_foreign =
            objectives.iter().any(|o| o.at == hex && o.held_by != Some(army.id.side()));
        let in_strait = (2 * frame.place(hex).0 + 1 - frame.size().0).abs() <= 2;
        let suits =
            if is_fleet { in_strait && map[hex].is_water() } else { map[hex].is_dry_land() };
        suits && !is_foreign && !taken.contains(&hex)
    };
    let nearest = frame.hexes().filter(fits).map(|hex| hex.distance(anchor)).min();
    dice.pick(frame.hexes().filter(fits).filter(|hex| Some(hex.distance(anchor)) == nearest))
        .unwrap_or(anchor)
}
