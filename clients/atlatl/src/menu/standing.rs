//! How one unit stands: what it can do to the enemy, what they can do to it, and what is near.

use sandtable_env::features;
use sandtable_rules::Side;

use crate::rules::{BREAKS_BELOW, FULL, Hex, Position, Terrain, Unit};

/// Counts and sums are cut off here, so that no army is too large for a network.
const MOST: f32 = 4.0;
/// Stands for the distance to what is not there.
const FAR: u32 = 99;

features! {
    pub(super) struct Standing {
        /// It is of the side that is asking.
        friendly,
        ready,
        strength,
        /// What it can lose before it breaks.
        margin,
        long_range,
        fast,
        exposure,
        /// The fire of all who have it in range; the same if each spread theirs over their targets.
        threat,
        shared_threat,
        doomed,
        /// The fire of those who are one step short of that.
        looming,
        /// Its best shot; whether that breaks its target; whether it does with its friends' help.
        power,
        can_break,
        can_break_jointly,
        targets,
        /// The fire of its friends on those who threaten it.
        backing,
        friends_beside,
        friends_near,
        ways_out,
        enemy_closeness,
        /// Of the nearest city: whether it is in it or next to it, and who holds or has it.
        in_city,
        beside_city,
        city_closeness,
        city_ours,
        city_theirs,
        city_free,
        city_garrison,
        /// How near the enemy is to that city, and whether this unit is there first.
        city_menace,
        wins_race,
        /// Of the nearest city that its side does not hold.
        prize_closeness,
    }
}

pub(super) const NAMES: &[&str] = Standing::NAMES;

pub(super) fn share(strength: f64) -> f32 {
    ((strength / FULL) as f32).clamp(-MOST, MOST)
}

pub(super) fn closeness(distance: u32) -> f32 {
    if distance < FAR { 2.0 / (1.0 + distance as f32) } else { 0.0 }
}

pub(super) fn to_army(position: &Position, side: Side, hex: Hex) -> u32 {
    let army = position.units.iter().filter(|unit| unit.side == side);
    army.filter_map(|unit| unit.distance(hex)).min().unwrap_or(FAR)
}

/// The distance to the nearest city or enemy.
pub(super) fn to_goal(position: &Position, side: Side, hex: Hex) -> u32 {
    let cities = position.field.cities.iter().map(|city| city.distance(hex));
    cities.fold(to_army(position, side.enemy(), hex), u32::min)
}

/// The fire on `target` of the units that `count` and have it in range.
pub(super) fn fire_on(position: &Position, target: &Unit, counts: impl Fn(&Unit) -> bool) -> f64 {
    let shooters = position.units.iter().filter(|unit| unit.has_in_range(target) && counts(unit));
    shooters.map(|shooter| position.damage(shooter, target)).sum()
}

impl Standing {
    /// A unit that is not on the map has zeros.
    pub(super) fn of(position: &Position, unit: &Unit, viewer: Side) -> Standing {
        let Some(here) = unit.hex() else { return Standing::default() };
        let count = |count: usize| (count as f32 / 2.0).min(MOST);
        let friends = |within| {
            let is_near = |other: &&Unit| other.distance(here).is_some_and(|d| d <= within);
            count(position.units.iter().filter(|u| u.side == unit.side).filter(is_near).count() - 1)
        };
        let ways_out = here.neighbors().into_iter().filter(|&hex| position.may_enter(unit, hex));
        let mut row = Standing {
            friendly: (unit.side == viewer).into(),
            ready: unit.is_ready.into(),
            strength: share(unit.strength),
            margin: share(2.0 * (unit.strength - BREAKS_BELOW)),
            long_range: (unit.range() > 1).into(),
            fast: (unit.pace(Terrain::Clear) > 1).into(),
            exposure: unit.exposure(position.field.terrain(here)) as f32,
            friends_beside: friends(1),
            friends_near: friends(2),
            ways_out: count(ways_out.count()) / 3.0,
            enemy_closeness: closeness(to_army(position, unit.side.enemy(), here)),
            ..Standing::default()
        };
        row.add_fire(position, unit, here);
        row.add_cities(position, unit, here);
        row
    }

    fn add_fire(&mut self, position: &Position, unit: &Unit, here: Hex) {
        let breaks = |target: &Unit, fire: f64| f32::from(target.strength - fire < BREAKS_BELOW);
        let [mut threat, mut shared, mut looming, mut backing] = [0.0; 4];
        for enemy in position.units.iter().filter(|other| other.side != unit.side) {
            let Some(distance) = enemy.distance(here).filter(|&distance| distance <= 4) else {
                continue;
            };
            let taken = position.damage(enemy, unit);
            if distance <= enemy.range() {
                let choices = position.units.iter().filter(|u| enemy.has_in_range(u)).count();
                (threat, shared) = (threat + taken, shared + taken / choices as f64);
                backing += fire_on(position, enemy, |friend| friend.place != unit.place);
            } else if distance <= enemy.range() + enemy.pace(Terrain::Clear) {
                looming += taken;
            }
            if distance <= unit.range() {
                let dealt = position.damage(unit, enemy);
                self.power = self.power.max(share(2.0 * dealt));
                self.can_break = self.can_break.max(breaks(enemy, dealt));
                let jointly = breaks(enemy, fire_on(position, enemy, |_| true));
                self.can_break_jointly = self.can_break_jointly.max(jointly);
                self.targets = (self.targets + 0.5).min(MOST);
            }
        }
        [self.threat, self.shared_threat, self.looming, self.backing] =
            [2.0 * threat, 2.0 * shared, looming, backing].map(share);
        self.doomed = breaks(unit, threat);
    }

    fn add_cities(&mut self, position: &Position, unit: &Unit, here: Hex) {
        let cities = position.field.cities.iter().zip(&position.owners);
        let prizes = cities.clone().filter(|(_, owner)| **owner != Some(unit.side));
        self.prize_closeness =
            closeness(prizes.map(|(city, _)| city.distance(here)).min().unwrap_or(FAR));
        let Some((&city, &owner)) = cities.min_by_key(|(city, _)| city.distance(here)) else {
            return;
        };
        let distance = city.distance(here);
        let enemys = to_army(position, unit.side.enemy(), city);
        let garrison = position.unit_at(city);

        self.in_city = (distance == 0).into();
        self.beside_city = (distance == 1).into();
        self.city_closeness = closeness(distance);
        self.city_ours = (owner == Some(unit.side)).into();
        self.city_theirs = (owner == Some(unit.side.enemy())).into();
        self.city_free = garrison.is_none().into();
        self.city_garrison =
            garrison.map_or(0.0, |held| share(held.strength) * held.side.sign() * unit.side.sign());
        self.city_menace = closeness(enemys);
        self.wins_race = (distance < enemys + u32::from(unit.is_ready)).into();
    }
}
