//! The game's rule-based agents, its model, and how it is trained.

use sandtable_agents::{Decision, Lookahead, Script, Wargame};
use sandtable_rules::Dice;

use crate::menu::{AtlatlMenu, DECLINE};
use crate::rules::{Atlatl, Deed, Hex, Place, Position, Unit};

impl Wargame for Atlatl {
    const SCRIPTED: Script<Atlatl> = Script {
        name: "scripted",
        about: "the baseline: takes its best shot, holds cities, and closes in when it is the stronger",
        sparring: 2,
        choose: |menu, dice| choose(menu, is_stronger(menu), dice),
    };

    const STYLES: &'static [Script<Atlatl>] = &[
        Script {
            name: "scripted:rush",
            about: "always closes in",
            sparring: 1,
            choose: |menu, dice| choose(menu, true, dice),
        },
        Script {
            name: "scripted:hold",
            about: "only makes for the cities",
            sparring: 1,
            choose: |menu, dice| choose(menu, false, dice),
        },
        Script {
            name: "idle",
            about: "always passes",
            sparring: 0,
            choose: |_, _| Decision::certain(DECLINE),
        },
    ];

    const LOOKAHEAD: Lookahead = Lookahead::new(10, 200);
    const SHIPPED_MODEL: Option<&'static [u8]> = Some(include_bytes!("../model.safetensors"));
    const TRAINING: &'static str = include_str!("training.toml");
}

fn is_stronger(menu: &AtlatlMenu) -> bool {
    let standing = menu.position.units.iter().filter(|unit| unit.place != Place::Broken);
    standing.map(|unit| unit.strength * f64::from(unit.side.sign() * menu.side.sign())).sum::<f64>()
        >= 0.0
}

/// Takes the offer with the most merit, if any has some. The dice choose among equals.
fn choose(menu: &AtlatlMenu, closes_in: bool, dice: &mut Dice) -> Decision {
    let merits = menu.offers.iter().map(|&deed| merit(&menu.position, deed, closes_in));
    let merits = Vec::from_iter((1..).zip(merits).filter(|&(_, merit)| merit > 0.0));
    let most = merits.iter().fold(0.0, |most, &(_, merit)| merit.max(most));
    match merits.is_empty() {
        true => Decision::certain(DECLINE),
        false => Decision::draw(merits.iter().filter(|m| m.1 == most).map(|m| (m.0, 1.0)), dice),
    }
}

/// Any shot comes before any move.
fn merit(position: &Position, deed: Deed, closes_in: bool) -> f64 {
    match deed {
        Deed::Fire(..) => {
            let mut after = position.clone();
            after.act(deed);
            1e6 + (after.score - position.score).abs()
        }
        Deed::Move(nth, to) | Deed::Deploy(nth, to) => {
            let unit = &position.units[nth];
            let remoteness = |hex| remoteness(position, unit, hex, closes_in);
            unit.hex().map_or(0.0, |here| remoteness(here) - remoteness(to))
        }
        Deed::Pass | Deed::Exchange(..) => 0.0,
    }
}

/// How far `hex` is from where `unit` wants to be.
fn remoteness(position: &Position, unit: &Unit, hex: Hex, closes_in: bool) -> f64 {
    let is_open = |city: &&Hex| {
        position.unit_at(**city).is_none_or(|held| held.side != unit.side || held == unit)
    };
    let cities = &position.field.cities;
    let nearest =
        |cities: &mut dyn Iterator<Item = &Hex>| cities.map(|city| city.distance(hex)).min();
    let to_city = nearest(&mut cities.iter().filter(is_open)).map(|distance| 3 * distance);
    let enemies = position.units.iter().filter(|other| closes_in && other.side != unit.side);
    let to_enemy = enemies.filter_map(|enemy| enemy.distance(hex)).min();
    let to_range = to_enemy.map_or(0, |distance| 2 * distance.abs_diff(unit.range()));
    f64::from(to_city.or_else(|| nearest(&mut cities.iter())).unwrap_or(0) + to_range)
}
