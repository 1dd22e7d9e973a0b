//! Campaigns made from a seed, on the tactical generator's ground and with the battle generator's
//! rosters. Both sides are of one nation's making, so that play and not the roster decides.

use std::sync::Arc;

use super::pace::{can_carry, is_seaworthy};
use super::scenario::Deployment;
use super::{Army, Camp, Rules, Scenario};
use crate::battle::{self, Amount, Element, Force, Mobility, Setting};
use crate::tactical::{Frame, Hex, Land, Map, Objective, Place, TerrainId, UnitId};
use crate::{BySide, Dice, Ratio, Side, Size};

/// The terrain that the data file adds.
const DIRT_ROAD: TerrainId = TerrainId(9);
/// The elements in an army of the usual size.
const ARMY_ELEMENTS: f64 = 30.0;
/// A recruit's TS beside that of such an army.
const RECRUIT_SHARE: f64 = 0.3;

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
    let (dice, rules) = (&mut Dice::new(seed), Rules::built_in());
    let frame = Frame::odd_r(scale.columns + dice.within(-1..=1), scale.rows + dice.within(-1..=1));
    let nation = Nation::draw(scale.armies + 1, &rules, dice);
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
    let (mut taken, mut sides) = (Vec::new(), BySide::<Option<Deployment>>::default());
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

fn whole(money: f64) -> Amount {
    Ratio::new(money.round()).into()
}

/// Lets the roads away from the main one go to dirt, and cuts a crossing's strait.
fn reshape(land: &mut Land, objectives: &[Objective], fight: Fight, dice: &mut Dice) {
    let ((columns, rows), paved) = (land.frame.size(), dice.within(0..=3));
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
    let (frame, is_fleet) =
        (map.frame(), army.force.elements().iter().any(|e| e.kind.mobility == Mobility::Water));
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

/// What both sides are made from.
struct Nation {
    /// One for each army, and two more.
    commanders: Vec<Force>,
    armies: Vec<Vec<Element>>,
    /// Ships that can carry any one army, if its TL has such.
    fleet: Option<Element>,
    recruits: Arc<[Element]>,
    /// How many recruits its treasury pays for.
    wealth: i32,
}

impl Nation {
    fn draw(armies: usize, rules: &Rules, dice: &mut Dice) -> Nation {
        let tl = if dice.chance(85) { dice.within(1..=5) } else { dice.within(6..=8) } as u32;
        let pattern = battle::draw_commander("", Side::Blue, tl, dice);
        let commander = |_| {
            let mut commander = pattern.clone();
            (commander.strategy, commander.leadership) =
                (dice.within(11..=14), dice.within(10..=15));
            commander
        };
        let commanders = (0..armies + 2).map(commander).collect();
        let mut kinds = battle::draw_roster(&pattern, &Setting::default(), dice);
        kinds.retain(|element| element.kind.mobility != Mobility::None);
        let usual = ARMY_ELEMENTS * kinds[0].troop_strength().to_f64();

        let riders = kinds.iter().filter(|element| {
            matches!(element.kind.mobility, Mobility::Mounted | Mobility::Mechanized)
        });
        let riders = Vec::from_iter(riders.filter(|element| !element.kind.support).cloned());
        // The second army is often all riders, and the others are built round the main body.
        let army = |nth| {
            if nth == 1 && !riders.is_empty() && dice.chance(60) {
                return battle::draw_counts(
                    riders.clone(),
                    usual * f64::from(dice.within(40..=80)) / 100.0,
                    dice,
                );
            }
            let chosen = kinds.iter().enumerate().filter(|&(nth, _)| nth == 0 || dice.chance(50));
            let chosen = chosen.map(|(_, element)| element.clone()).collect();
            battle::draw_counts(chosen, usual * f64::from(dice.within(70..=130)) / 100.0, dice)
        };
        let armies: Vec<Vec<Element>> = (0..armies).map(army).collect();
        let recruit = |element: &Element| {
            element.times(RECRUIT_SHARE * usual / element.troop_strength().to_f64())
        };
        let (fleet, recruits) =
            (fleet(&armies, &kinds[0], rules), kinds.iter().map(recruit).collect());
        Nation { commanders, armies, fleet, recruits, wealth: dice.within(1..=4) }
    }

    fn recruit_cost(&self, rules: &Rules) -> f64 {
        self.recruits[0].raise(&rules.battle).to_f64()
    }

    fn deploy(&self, side: Side, armies: usize, has_fleet: bool, rules: &Rules) -> Deployment {
        let commander = |(nth, pattern): (usize, &Force)| {
            let mut commander = pattern.clone();
            (commander.name, commander.side) = (format!("{side} {}", nth + 1).into(), side);
            commander
        };
        let mut camp = Camp {
            armies: Vec::new(),
            free: Vec::new(),
            treasury: whole((f64::from(self.wealth) + 0.5) * self.recruit_cost(rules)),
            recruits: Arc::clone(&self.recruits),
            levies: Vec::new(),
            commanders: self
                .commanders
                .iter()
                .take(armies + 2)
                .enumerate()
                .map(commander)
                .collect(),
        };
        let fleet = self.fleet.clone().filter(|_| has_fleet).map(|ships| vec![ships]);
        let rosters = self.armies[..armies].iter().cloned().chain(fleet).enumerate();
        camp.armies = rosters
            .map(|(nth, elements)| camp.muster(UnitId::new(side, nth), elements, rules))
            .collect();
        camp.release_the_rest(side);
        Deployment { camp, posts: Vec::new(), needs: None }
    }
}

/// The weakest ships of the TL of `troops` that carry any one of `armies`.
fn fleet(armies: &[Vec<Element>], troops: &Element, rules: &Rules) -> Option<Element> {
    const MOST_SHIPS: u32 = 128;
    let kinds = rules
        .battle
        .element_types()
        .iter()
        .filter(|kind| kind.mobility == Mobility::Water && kind.tl <= troops.tl);
    let enough = kinds.filter_map(|kind| {
        let mut fleets = (0..=MOST_SHIPS.ilog2())
            .map(|doublings| troops.of_kind(kind).times(f64::from(1 << doublings)));
        fleets.find(|ships| {
            armies.iter().all(|army| {
                can_carry(&[&army[..], std::slice::from_ref(ships)].concat(), is_seaworthy)
            })
        })
    });
    enough.min_by_key(Element::troop_strength)
}
