//! How fast an army moves, once its carriers are loaded.

use super::Rules;
use super::rulebook::{GOINGS, OFF_ROAD};
use crate::Ratio;
use crate::battle::{Class, Element, Mobility, Transport};
use crate::tactical::{self, Costs, Domain, Grid, Hex, Map, Pathfinder, Terrain};

/// Where an army can go, and how fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Pace {
    /// Naval if it has ships, and air if its aircraft carry all the rest.
    pub domain: Domain,
    /// Miles a day on a road, on a dirt road and off road.
    pub miles: [u32; GOINGS.len()],
    /// Whether it bridges and demolishes.
    pub engineers: bool,
}

impl Pace {
    /// The pace of an army of these `elements`.
    pub fn of(elements: &[Element], rules: &Rules) -> Pace {
        let has =
            |wanted: &dyn Fn(&Element) -> bool| elements.iter().any(|e| e.count > 0 && wanted(e));
        let domain = if has(&|element| element.kind.mobility == Mobility::Water) {
            Domain::Naval
        } else if can_carry(elements, |element| element.kind.mobility == Mobility::Air) {
            Domain::Air
        } else {
            Domain::Land
        };
        // It loads anew for each kind of going, since what is slow on one is fast on another.
        let fastest = |going| {
            let speed = |element: &Element| rules.speed(element.kind.mobility, going);
            let mut speeds =
                Vec::from_iter(elements.iter().filter(|element| element.count > 0).map(speed));
            speeds.sort_unstable();
            speeds.dedup();
            speeds
                .into_iter()
                .rfind(|&pace| can_carry(elements, |element| speed(element) >= pace))
                .unwrap_or(0)
        };
        let on_land = domain == Domain::Land;
        Pace {
            domain,
            miles: std::array::from_fn(
                |going| if on_land { fastest(going) } else { rules.top_speed() },
            ),
            engineers: on_land
                && has(&|element| element.kind.classes().any(|class| class == Class::Engineering)),
        }
    }

    /// Whether it can move at all.
    pub fn moves(self) -> bool {
        self.miles[OFF_ROAD] > 0
    }

    /// Whether it has ships.
    pub(super) fn is_fleet(self) -> bool {
        self.domain == Domain::Naval
    }

    /// Whether it can stand on `terrain`.
    pub(super) fn admitted_to(self, terrain: &Terrain) -> bool {
        terrain.admits(self.domain)
    }

    /// Open hexes a day, off road.
    pub(super) fn speed(self, rules: &Rules) -> Ratio {
        Ratio::new(f64::from(self.miles[OFF_ROAD]) / f64::from(rules.numbers.miles_per_hex))
    }

    /// How the board treats it. An army in the air has its hex to itself, as any other does.
    pub(super) fn mobility(self) -> tactical::Mobility {
        match self.domain {
            Domain::Naval => tactical::Mobility::Naval,
            _ if self.engineers => tactical::Mobility::Engineer,
            _ => tactical::Mobility::Land,
        }
    }

    pub(super) fn costs(self, map: &Map, rules: &Rules) -> Costs {
        let mobility =
            if self.domain == Domain::Air { tactical::Mobility::Air } else { self.mobility() };
        map.costs_at(mobility, |id, terrain| match rules.ground_of(id).going {
            OFF_ROAD => terrain.speed(),
            going => Ratio::new(
                f64::from(self.miles[going].max(1)) / f64::from(self.miles[OFF_ROAD].max(1)),
            ),
        })
    }

    /// The days that it takes to enter each hex that it can.
    pub fn days_to_enter(self, map: &Map, rules: &Rules) -> Grid<Option<f32>> {
        let costs = self.costs(map, rules);
        let speed = self.hexes_a_day(rules);
        let mut days = map.frame().grid(None);
        for hex in map.frame().hexes().filter(|_| self.moves()) {
            days[hex] = costs.of(hex).map(|cost| tactical::in_hexes(cost) / speed);
        }
        days
    }

    /// Open hexes a day, off road.
    pub fn hexes_a_day(self, rules: &Rules) -> f32 {
        self.speed(rules).to_f32()
    }

    /// The days that it takes from `from` to each hex that it can reach, by terrain alone.
    pub fn days_from(self, from: Hex, map: &Map, rules: &Rules) -> Grid<Option<f32>> {
        let costs = self.costs(map, rules);
        let speed = self.speed(rules).to_f32();
        let mut days = map.frame().grid(None);
        let step = |_, to| costs.of(to).filter(|_| self.moves());
        Pathfinder::new(map.frame()).flood(from, step, |hex, cost| {
            days[hex] = Some(if cost == 0 { 0.0 } else { tactical::in_hexes(cost) / speed });
        });
        days
    }
}

/// Whether the `elements` that travel by themselves can carry all the others.
pub(super) fn can_carry(elements: &[Element], by_itself: impl Fn(&Element) -> bool) -> bool {
    let present = || elements.iter().filter(|element| element.count > 0);
    let carriers = present()
        .filter(|element| by_itself(element))
        .filter_map(|e| Some((e.kind.carries?, e.count)));
    let cargo =
        present().filter(|element| !by_itself(element)).map(|e| Some((e.kind.wt?, e.count)));
    cargo.collect::<Option<Vec<_>>>().is_some_and(|cargo| Transport::load(carriers, cargo))
}

/// Whether `element` crosses water by itself.
pub(super) fn is_seaworthy(element: &Element) -> bool {
    matches!(element.kind.mobility, Mobility::Water | Mobility::Air)
}
