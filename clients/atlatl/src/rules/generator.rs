//! New scenarios: two armies on opposite halves of a square map.
//!
//! A small one is drawn as Atlatl draws `city-inf-5`, and a large one as `city-inf-10`.

use std::ops::RangeInclusive;

use sandtable_rules::{BySide, Dice, Side, Size};

use super::field::{Ground, Scoring};
use super::unit::Kind;
use super::{FULL, Field, Hex, Place, Position, Terrain, Unit};

struct Recipe {
    side: i32,
    units: RangeInclusive<i32>,
    cities: i32,
    /// Each is as likely as the others.
    kinds: &'static [Kind],
    terrains: &'static [Terrain],
    has_setup: bool,
    has_fog: bool,
    scoring: Scoring,
}

const CITY_INF_5: Recipe = Recipe {
    side: 5,
    units: 2..=4,
    cities: 1,
    kinds: &[Kind::Infantry],
    terrains: &[Terrain::Clear],
    has_setup: false,
    has_fog: false,
    scoring: Scoring { max_phases: 10, loss_penalty: -1.0, city_score: 24.0 },
};

pub(super) fn infantry(size: Size, seed: u64) -> Position {
    let recipe = match size {
        Size::Small => CITY_INF_5,
        Size::Medium => Recipe { side: 6, ..CITY_INF_5 },
        Size::Large => Recipe { side: 10, units: 5..=10, cities: 3, ..CITY_INF_5 },
    };
    recipe.draw(&mut Dice::new(seed))
}

/// With every kind of unit and of terrain, and now and then fog or a set-up.
pub(super) fn varied(seed: u64) -> Position {
    use Kind::{Armor, Artillery, Infantry, Mechinf};
    use Terrain::{Clear, Marsh, Rough, Water};
    let dice = &mut Dice::new(seed);
    let side = dice.within(4..=9);
    let recipe = Recipe {
        side,
        units: 1..=side - 2,
        cities: dice.within(0..=3),
        kinds: &[Infantry, Infantry, Mechinf, Armor, Artillery],
        terrains: &[
            Clear, Clear, Clear, Clear, Clear, Clear, Clear, Clear, Rough, Rough, Marsh, Water,
        ],
        has_setup: dice.chance(30),
        has_fog: dice.chance(25),
        scoring: Scoring {
            max_phases: 2 * dice.within(3..=side + 1) as u32,
            loss_penalty: -f64::from(dice.within(1..=2)),
            city_score: 24.0,
        },
    };
    recipe.draw(dice)
}

impl Recipe {
    fn draw(&self, dice: &mut Dice) -> Position {
        let columns = self.side as usize;
        let is_across = dice.chance(50);
        let blues_half = Side::BOTH[dice.below(2)];
        // A line between the two halves belongs to neither.
        let half = |hex: Hex| {
            let depth = i32::from(if is_across { hex.column } else { hex.row }) - self.side / 2;
            (depth != 0).then(|| if depth < 0 { blues_half } else { blues_half.enemy() })
        };
        let hexes = Field::new(columns, vec![Ground::NONE; columns * columns]).hexes();
        let zone =
            |side: Option<Side>| Vec::from_iter(hexes.clone().filter(|&hex| half(hex) == side));

        let armies = BySide::new(|side| {
            let mut posts = zone(Some(side));
            dice.shuffle(&mut posts);
            posts.truncate(dice.within(self.units.clone()) as usize);
            posts
        });
        let weaker =
            Side::BOTH.into_iter().find(|&side| armies[side].len() < armies[side.enemy()].len());
        let cities = Vec::from_iter((0..self.cities).filter_map(|_| dice.pick(zone(weaker))));
        let ground = |hex: Hex| {
            let is_post = armies.blue.contains(&hex) || armies.red.contains(&hex);
            let terrain = match self.terrains[dice.below(self.terrains.len())] {
                _ if cities.contains(&hex) => Terrain::Urban,
                Terrain::Water | Terrain::Marsh if is_post => Terrain::Clear,
                terrain => terrain,
            };
            Ground {
                terrain,
                setup: half(hex).filter(|_| self.has_setup && terrain != Terrain::Water),
            }
        };
        let mut field = Field::new(columns, hexes.clone().map(ground).collect());
        (field.has_fog, field.scoring) = (self.has_fog, self.scoring);

        let mut units = Vec::new();
        for side in Side::BOTH {
            for (number, &post) in armies[side].iter().enumerate() {
                let kind = self.kinds[dice.below(self.kinds.len())];
                units.push(Unit {
                    kind,
                    side,
                    strength: FULL,
                    place: Place::At(post),
                    is_ready: false,
                });
                field.ids.push(format!("{side} {number}"));
            }
        }
        Position::opening(field, units, None)
    }
}
