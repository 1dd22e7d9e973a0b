//! The rules, on small maps whose results are worked out by hand.

use sandtable_env::conformance;
use sandtable_rules::file::Source;
use sandtable_rules::{Game, Scenario, Side, Size};
use serde_json::{Value, json};

use super::{Action, Atlatl, Deed, Hex, Place, Position};

/// `map` has a letter for each hex: clear `.`, rough `^`, marsh `,`, urban `u`, water `~`, and `B` and
/// `R` to set up in. A unit is its side, its type and its hex: `blue armor 0-1`.
fn scn(map: &str, units: &[&str]) -> Value {
    let hex = |x: usize, y: usize, letter| {
        let terrains = [('^', "rough"), (',', "marsh"), ('u', "urban"), ('~', "water")];
        let terrain =
            terrains.iter().find(|known| known.0 == letter).map_or("clear", |known| known.1);
        let setup =
            [('B', "setup-type-blue"), ('R', "setup-type-red")].into_iter().find(|s| s.0 == letter);
        json!({ "x_offset": x, "y_offset": y, "terrain": terrain, "setup": setup.map(|s| s.1) })
    };
    let rows = map.split_whitespace().enumerate();
    let hexes = rows.flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| hex(x, y, c)));
    let unit = |(nth, unit): (usize, &&str)| {
        let words = Vec::from_iter(unit.split(' '));
        json!({ "faction": words[0], "type": words[1], "hex": format!("hex-{}", words[2]),
            "longName": nth.to_string(), "currentStrength": 100 })
    };
    json!({ "map": { "hexes": Vec::from_iter(hexes) }, "units": Value::from_iter(units.iter().enumerate().map(unit)) })
}

fn read(scn: &Value) -> Result<Position, String> {
    Position::read(&Source::new("case.scn", &format!("{scn:#}"))).map_err(|error| error.to_string())
}

fn start(map: &str, units: &[&str]) -> Position {
    read(&scn(map, units)).unwrap()
}

fn at(column: i16, row: i16) -> Hex {
    Hex { column, row }
}

fn play(position: &mut Position, deeds: &[Deed]) {
    for &deed in deeds {
        assert!(position.allows(deed), "{deed:?}");
        position.apply(deed);
    }
}

#[test]
fn every_kind_of_scenario_passes_the_conformance_suite() {
    for seed in 0..150 {
        let sizes =
            [Size::Small, Size::Medium, Size::Large].map(|size| Position::generate(size, seed));
        let scenarios = sizes.iter().take(if seed < 5 { 3 } else { 1 });
        for scenario in scenarios.chain([&Position::generate_varied(seed)]) {
            assert_eq!(
                conformance::check::<Atlatl>(scenario, seed),
                Ok(()),
                "{}",
                scenario.write()
            );
        }
    }
}

#[test]
fn odd_columns_lie_half_a_hex_lower() {
    assert!(at(1, 1).neighbors().contains(&at(2, 2)) && !at(1, 1).neighbors().contains(&at(2, 0)));
    for hex in [at(2, 2), at(3, 2)] {
        assert_eq!(hex.neighbors().map(|neighbor| hex.distance(neighbor)), [1; 6]);
    }
    assert_eq!(at(0, 0).distance(at(4, 4)), 6);
}

#[test]
fn vehicles_cross_two_clear_hexes_or_one_of_anything_else() {
    let reach = |column: &str, kind: &str| {
        let map = String::from_iter(column.chars().flat_map(|letter| [letter, ' ']));
        start(&map, &[&format!("blue {kind} 0-0")]).deeds_of(0).len()
    };
    assert_eq!(
        ["infantry", "mechinf", "armor", "artillery"].map(|k| reach("....", k)),
        [1, 2, 2, 2]
    );
    assert_eq!(["..^", ".^.", ".u.", ".~.", ".,."].map(|map| reach(map, "armor")), [1, 1, 1, 0, 1]);
    assert_eq!(reach(".,.", "artillery"), 0);
    assert_eq!(start(". . .", &["blue armor 0-0", "blue armor 0-1"]).deeds_of(0), []);
}

#[test]
fn a_unit_breaks_below_half_and_the_rest_of_it_is_scored_too() {
    let mut game = start("... ...", &["blue infantry 0-0", "blue armor 2-0", "red infantry 1-0"]);
    play(&mut game, &[Deed::Fire(0, 2)]);
    assert_eq!(
        (game.units[2].strength, game.units[2].hex(), game.score),
        (50.0, Some(at(1, 0)), 50.0)
    );
    assert!(!game.allows(Deed::Fire(0, 2)) && game.on_move == Side::Blue);
    play(&mut game, &[Deed::Fire(1, 2)]);
    assert_eq!(
        (game.units[2].strength, game.units[2].place, game.score),
        (25.0, Place::Broken, 100.0)
    );
    assert_eq!((game.on_move, game.phase, game.deeds()), (Side::Red, 1, vec![Deed::Pass]));
}

#[test]
fn terrain_halves_fire_on_infantry_and_doubles_it_on_vehicles_in_marsh() {
    let score = |map, target| {
        let mut game = start(map, &[target, "red artillery 0-2"]);
        play(&mut game, &[Deed::Pass, Deed::Fire(1, 0)]);
        game.score
    };
    // Blue's losses count twice by default.
    assert_eq!(score("^ . .", "blue infantry 0-0"), -2.0 * 25.0);
    assert_eq!(score("^ . .", "blue armor 0-0"), -2.0 * 25.0);
    assert_eq!(score(", . .", "blue armor 0-0"), -2.0 * 50.0);
}

#[test]
fn cities_share_their_score_in_each_phase_and_stay_with_whoever_was_last_in_them() {
    let mut game = start("u . . u", &["blue infantry 0-1", "red infantry 0-2"]);
    play(&mut game, &[Deed::Move(0, at(0, 0)), Deed::Pass, Deed::Move(0, at(0, 1))]);
    assert_eq!(game.score, 3.0 * 12.0);
    play(&mut game, &[Deed::Move(1, at(0, 3))]);
    play(&mut game, &[Deed::Pass; 16]);
    assert_eq!((game.score, Atlatl(game).outcome().unwrap().winner), (36.0, Some(Side::Blue)));
}

#[test]
fn a_set_up_is_free_within_the_zone_and_takes_no_phase() {
    let mut game = Atlatl(start("BB.R", &["blue armor 0-0", "blue infantry 2-0", "red armor 3-0"]));
    let order = |deed| Action::of(deed, &game.0.field);
    let [deploy, exchange, astray] =
        [Deed::Deploy(0, at(1, 0)), Deed::Exchange(1, 0), Deed::Deploy(0, at(3, 0))].map(order);
    for refused in [vec![deploy.clone()], vec![deploy.clone(), astray, Action::Pass]] {
        assert!(game.submit(Side::Blue, &refused, &mut drop).is_err());
        assert_eq!(game.0.units[0].hex(), Some(at(0, 0)));
    }
    game.submit(Side::Blue, &[deploy, exchange, Action::Pass], &mut drop).unwrap();
    game.submit(Side::Red, &[Action::Pass], &mut drop).unwrap();
    assert_eq!([0, 1].map(|nth| game.0.units[nth].hex()), [Some(at(2, 0)), Some(at(1, 0))]);
    assert_eq!((game.0.is_setup, game.0.phase, game.0.on_move), (false, 0, Side::Blue));
}

#[test]
fn fog_hides_an_enemy_beyond_two_hexes() {
    let mut foggy = scn(". . . .", &["blue infantry 0-0", "red armor 0-2", "red armor 0-3"]);
    foggy["map"]["fogOfWar"] = true.into();
    let seen = read(&foggy).unwrap().seen_by(Side::Blue);
    assert_eq!([1, 2].map(|nth| seen.units[nth].place), [Place::At(at(0, 2)), Place::Hidden]);
}

#[test]
fn a_bad_file_is_refused_at_its_line() {
    let good = scn("..", &["blue infantry 0-0", "blue armor 1-0"]);
    let cases = [
        ("/units/1/type", json!("ddg"), "only Atlatl's land game"),
        ("/units/1/hex", json!("hex-2-0"), "\"hex-2-0\" is not on the map"),
        ("/units/1/longName", json!("0"), "two units are called \"blue 0\""),
        ("/units/1/currentStrength", json!(-1), "of blue 1 is not from 0"),
        ("/map/hexes/0/x_offset", json!(256), "to 256×256"),
    ];
    for (path, value, cause) in cases {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        let error = read(&bad).unwrap_err();
        assert!(error.starts_with("case.scn:") && error.contains(cause), "{error}");
    }
    let mut weak = good.clone();
    weak["units"][1]["currentStrength"] = json!(-1);
    let text = serde_json::to_string_pretty(&weak).unwrap();
    let line = 1 + text.lines().position(|line| line.contains("\"longName\": \"1\"")).unwrap();
    let error = Position::read(&Source::new("weak.scn", &text)).unwrap_err().to_string();
    assert!(error.starts_with(&format!("weak.scn:{line}:")), "{error}");
    let error = Position::read(&Source::new("cut.scn", "{\n\"map\": [")).unwrap_err().to_string();
    assert!(error.starts_with("cut.scn:2:"), "{error}");
}

#[test]
fn a_small_scenario_gives_the_city_to_the_smaller_army() {
    for seed in 0..200 {
        let game = Position::generate(Size::Small, seed);
        let army = |side| {
            Vec::from_iter(game.units.iter().filter(|u| u.side == side).flat_map(|u| u.hex()))
        };
        let (blue, red, city) = (army(Side::Blue), army(Side::Red), game.field.cities[0]);
        let fits = |depth: fn(&Hex) -> i16| {
            let half = |hex: &Hex| (depth(hex) - 2).signum();
            let blues = half(&blue[0]);
            let citys = blues * red.len().cmp(&blue.len()) as i16;
            blue.iter().all(|h| half(h) == blues)
                && red.iter().all(|h| half(h) == -blues)
                && half(&city) == citys
        };
        assert!(fits(|hex| hex.row) || fits(|hex| hex.column), "{}", game.write());
        assert!([blue, red].iter().all(|army| (2..=4).contains(&army.len())));
    }
}
