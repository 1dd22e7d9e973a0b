//! What holds of every generated map, and of all of them together.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use sandtable_rules::tactical::{Domain, Hex, Map, Scenario, Tactical, Unit, View};
use sandtable_rules::{BySide, Game, Scenario as _, Side, Size, derive_seed};

use crate::case::read;

struct Sample {
    size: Size,
    seed: u64,
    scenario: Scenario,
    view: View,
    units: BySide<Vec<Unit>>,
}

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let counts =
        [(Size::Small, 0..1_600), (Size::Medium, 1_600..2_800), (Size::Large, 2_800..3_000)];
    let draws = counts.into_iter().flat_map(|(size, seeds)| seeds.map(move |seed| (size, seed)));
    let sample = |(size, seed)| {
        let scenario = Scenario::generate(size, seed);
        let game = Tactical::start(&scenario, 0);
        let units = BySide::new(|side| game.view(side).units);
        Sample { size, seed, scenario, view: game.view(Side::Blue), units }
    };
    draws.map(sample).collect()
});

impl Sample {
    fn attacker(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.units[side].len() > self.units[side.enemy()].len())
    }

    fn units(&self, domain: Domain) -> impl Iterator<Item = &Unit> {
        self.units.blue.iter().chain(&self.units.red).filter(move |unit| unit.domain() == domain)
    }
}

#[track_caller]
fn assert_each(holds: impl Fn(&Sample) -> bool) {
    if let Some(Sample { size, seed, view, .. }) = SAMPLES.iter().find(|sample| !holds(sample)) {
        panic!("not so on {size:?} map {seed}: {:?}", view.map);
    }
}

/// Whether a unit of `domain` could go from any of `hexes` to any other.
fn connected(map: &Map, domain: Domain, hexes: Vec<Hex>) -> bool {
    let mut reached = map.frame().grid(false);
    let mut frontier: Vec<Hex> = hexes.first().copied().into_iter().collect();
    while let Some(hex) = frontier.pop() {
        if !reached[hex] && map.frame().contains(hex) && map[hex].admits(domain) {
            reached[hex] = true;
            frontier.extend(hex.neighbors());
        }
    }
    hexes.into_iter().all(|hex| reached[hex])
}

#[test]
fn a_seed_always_gives_the_same_map_and_the_next_seed_another() {
    for pair in SAMPLES.windows(2).step_by(50) {
        assert_eq!(Scenario::generate(pair[0].size, pair[0].seed), pair[0].scenario);
        assert_ne!(pair[0].scenario, pair[1].scenario);
    }
}

#[test]
fn a_written_map_reads_back_equal() {
    // Reading is slow without optimization.
    let every = if cfg!(debug_assertions) { 10 } else { 1 };
    assert_each(|s| s.seed % every != 0 || read(&s.scenario.write()) == s.scenario);
}

#[test]
fn each_size_has_its_hexes_units_and_turns() {
    assert_each(|s| {
        let (columns, rows, units, turns) = match s.size {
            Size::Small => (10, 8, 5, 10),
            Size::Medium => (16, 12, 10, 18),
            Size::Large => (32, 24, 30, 40),
        };
        let size = s.view.map.frame().size();
        (size.0.abs_diff(columns) <= 1 && size.1.abs_diff(rows) <= 1)
            && (s.units.blue.len() + s.units.red.len(), s.view.turns) == (2 * units, turns)
    });
}

#[test]
fn each_size_uses_all_nine_terrains_and_all_eight_types() {
    for size in [Size::Small, Size::Medium, Size::Large] {
        let (mut terrains, mut kinds) = (BTreeSet::new(), BTreeSet::new());
        for Sample { view, .. } in SAMPLES.iter().filter(|s| s.size == size) {
            terrains.extend(view.map.frame().hexes().map(|hex| &view.map[hex].name));
            kinds.extend(view.units.iter().map(|unit| unit.kind));
        }
        assert_eq!((terrains.len(), kinds.len()), (9, 8), "{size:?}");
    }
}

#[test]
fn every_land_unit_can_reach_every_objective_without_an_engineer() {
    assert_each(|s| {
        let objectives = s.view.objectives.iter().map(|objective| objective.at);
        let hexes = objectives.chain(s.units(Domain::Land).map(|unit| unit.at));
        connected(&s.view.map, Domain::Land, hexes.collect())
    });
}

#[test]
fn the_points_total_is_odd() {
    assert_each(|s| s.view.objectives.iter().map(|o| o.points).sum::<u32>() % 2 == 1);
}

#[test]
fn at_most_one_objective_is_a_fortress() {
    assert_each(|Sample { view, .. }| {
        view.objectives.iter().filter(|o| view.map[o.at].name == "fortress").count() <= 1
    });
}

#[test]
fn both_sides_have_as_many_ships_and_they_can_meet() {
    assert_each(|s| {
        let ships = |side| s.units(Domain::Naval).filter(|ship| ship.id.side() == side).count();
        let hexes = s.units(Domain::Naval).map(|ship| ship.at).collect();
        ships(Side::Blue) == ships(Side::Red) && connected(&s.view.map, Domain::Naval, hexes)
    });
}

#[test]
fn half_the_maps_are_meetings_and_a_coin_picks_the_attacker_of_the_rest() {
    let count = |attacker| SAMPLES.iter().filter(|s| s.attacker() == attacker).count();
    assert!((1_400..=1_600).contains(&count(None)));
    assert!(Side::BOTH.into_iter().all(|side| (670..=830).contains(&count(Some(side)))));
}

#[test]
fn an_attacker_has_half_as_many_units_again_and_a_meeting_has_like_forces() {
    assert_each(|s| match s.attacker() {
        Some(side) => 2 * s.units[side].len() == 3 * s.units[side.enemy()].len(),
        None => {
            let mut kinds =
                BySide::new(|side| Vec::from_iter(s.units[side].iter().map(|u| u.kind)));
            Side::BOTH.into_iter().for_each(|side| kinds[side].sort());
            kinds.blue == kinds.red
        }
    });
}

#[test]
fn nobody_holds_an_objective_before_a_meeting_and_the_defender_holds_all_in_an_assault() {
    assert_each(|s| s.view.objectives.iter().all(|o| o.held_by == s.attacker().map(Side::enemy)));
}

#[test]
fn varied_maps_are_valid_files_whose_towns_and_land_units_are_connected() {
    let (mut objectives, mut hexes) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..1500 {
        let scenario = Scenario::generate_varied(seed);
        assert_eq!(read(&scenario.write()), scenario, "{seed}");
        let game = Tactical::start(&scenario, 0);
        let map = game.view(Side::Blue).map;
        let on_land = game.units().filter(|unit| unit.domain() == Domain::Land).map(|unit| unit.at);
        let places = on_land.chain(game.objectives().iter().map(|objective| objective.at));
        assert!(connected(&map, Domain::Land, places.collect()), "{seed}: {map:?}");
        objectives.insert(game.objectives().len());
        hexes.insert(map.frame().hexes().count());
    }
    assert!(objectives.contains(&0) && objectives.last() > Some(&20), "{objectives:?}");
    assert!(hexes.first() < Some(&30) && hexes.last() > Some(&1200), "{hexes:?}");
}

#[test]
fn a_fair_share_of_varied_maps_have_each_historical_key() {
    let texts = Vec::from_iter((0..1000).map(|seed| Scenario::generate_varied(seed).write()));
    let keys = ["arrives = ", "per_turn = true", "only = ", "exit = ", "opportunity_fire = "];
    for key in keys {
        let count = texts.iter().filter(|text| text.contains(key)).count();
        assert!((150..450).contains(&count), "{key}: {count}");
    }
    let plain = texts.iter().filter(|text| !keys.iter().any(|key| text.contains(key))).count();
    assert!((350..500).contains(&plain), "{plain}");
}

#[test]
fn under_the_first_rules_a_varied_map_is_the_one_that_the_first_release_drew() {
    // The FNV-1a hash of the scenarios that it saved for `match --scenario generated:varied
    // --seed 1 --games 200`.
    let seeds = (0..100).map(|pair| derive_seed(1, &[pair, 1]) % (1 << 52));
    let text: String = seeds.map(|seed| Scenario::generate_varied(seed).under(1).write()).collect();
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    assert_eq!(text.bytes().fold(0xcbf2_9ce4_8422_2325, mix), 0x502b_7641_dbc3_57d9);
}

#[test]
fn no_version_of_the_rules_takes_a_key_out_of_a_file() {
    for (_, text) in Scenario::BUILT_IN {
        assert_eq!(read(text).under(1), read(text));
    }
    assert!((0..20).map(Scenario::generate_varied).all(|drawn| drawn.clone().under(2) == drawn));
}
