//! The units that stand in the way: enemies, and friends that cannot move.

use sandtable_rules::Ratio;
use sandtable_rules::tactical::{Domain, Grid, Hex, Map, Mobility};

use super::Fighter;
use crate::plan::Ways;

/// The most that are planned round, which bounds the cost.
const MOST_PLUGS: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Blockers {
    marks: Grid<Mark>,
    /// Those that close a gap in the terrain, alone or with others.
    pub(super) plugs: Vec<Hex>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    is_blocked: bool,
    is_beside_enemy: bool,
    /// The position of the enemy that stands there.
    enemy: Option<u16>,
}

impl Blockers {
    pub(super) fn of(map: &Map, friends: &[Fighter], enemies: &[Fighter]) -> Blockers {
        let mut marks = map.frame().grid(Mark::default());
        let mut plugs = Vec::new();
        let is_surface = |fighter: &Fighter| fighter.unit.domain().is_surface();
        for (enemy, nth) in enemies.iter().zip(0..).filter(|(enemy, _)| is_surface(enemy)) {
            marks[enemy.unit.at].enemy = Some(nth);
            enemy.unit.at.neighbors().into_iter().for_each(|hex| marks[hex].is_beside_enemy = true);
        }
        let fixed = friends.iter().filter(|friend| friend.unit.stats.speed == Ratio::ZERO);
        for blocker in enemies.iter().chain(fixed).filter(|blocker| is_surface(blocker)) {
            marks[blocker.unit.at].is_blocked = true;
            plugs.push(blocker.unit.at);
        }
        let is_land = |hex| map.entry_cost(hex, Mobility::Land).is_some();
        plugs.retain(|&at| {
            is_land(at)
                && !at.neighbors().into_iter().all(is_land)
                && is_gap(at, |hex| is_land(hex) && !marks[hex].is_blocked)
        });
        plugs.truncate(MOST_PLUGS);
        Blockers { marks, plugs }
    }

    /// The position of the surface enemy on `hex`.
    pub(super) fn enemy_on(&self, hex: Hex) -> Option<usize> {
        self.marks[hex].enemy.map(usize::from)
    }

    /// The ways of `fighter` that end at a blocker, if they come to one.
    pub(super) fn ways(&self, map: &Map, fighter: &Fighter, limit: f32) -> Ways {
        let unit = &fighter.unit;
        let toll = map.rules().disengage_cost().to_f32();
        Ways::new(map.frame(), unit.at, limit, |from, to| {
            let mark = self.marks[from];
            let cost = map.entry_cost(to, unit.mobility)? / fighter.speed;
            (!mark.is_blocked || from == unit.at).then_some(if mark.is_beside_enemy {
                cost * toll
            } else {
                cost
            })
        })
    }
}

/// Whether the `open` neighbours of `hex` lie on two sides of it that do not touch.
fn is_gap(hex: Hex, open: impl Fn(Hex) -> bool) -> bool {
    let open = hex.neighbors().map(open);
    (0..6).filter(|&nth| open[nth] && !open[(nth + 1) % 6]).count() > 1
}

/// The strength of the `friends` whose way to `objective` a unit would bar by standing on `hex`.
pub(super) fn held_up<'a>(
    map: &Map,
    objective: usize,
    hex: Hex,
    friends: impl Iterator<Item = &'a Fighter>,
) -> f32 {
    if !is_gap(hex, |hex| map.entry_cost(hex, Mobility::Land).is_some()) {
        return 0.0;
    }
    let journeys = map.journeys(objective, Mobility::Land);
    let passes = |friend: &&Fighter| {
        let [whole, rest] = [friend.unit.at, hex].map(|hex| journeys[hex].length());
        let through = friend.unit.at.distance(hex) as f32 * 0.7 + rest;
        friend.unit.domain() == Domain::Land && whole > rest && through <= whole + 0.5
    };
    friends.filter(passes).fold(0.0, |sum, friend| sum + friend.strength)
}
