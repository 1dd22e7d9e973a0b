//! `import`, on maps as Tiled writes them.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::Desk;

const ROWS: &str = r#"staggeraxis="y" staggerindex="odd" tilewidth="28" tileheight="32""#;
const TILESET: &str = r#"name="land">
  <tile id="0" type="Open"/>
  <tile id="1" class="forest"/>
  <tile id="2" type="sea"><properties><property name="Terrain" value="water"/></properties></tile>
  <tile id="4" type="armor"><properties><property name="damage" value="10"/></properties></tile>
</tileset>"#;
const TILES: [u32; 9] = [1, 2, 3, 1, 1, 3, 2, 1, 1];

fn map(stagger: &str, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" width="3" height="3" hexsidelength="16" {stagger}>
<tileset firstgid="1" {TILESET}
{body}
</map>"#
    )
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="Ground" width="3" height="3">{data}</layer>"#)
}

fn csv(tiles: [u32; 9]) -> String {
    layer(&format!(r#"<data encoding="csv">{}</data>"#, tiles.map(|t| t.to_string()).join(",\n")))
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let digits = STANDARD.encode(bytes);
    layer(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n {digits}\n</data>"))
}

fn objects(name: &str, objects: &str) -> String {
    format!("{}\n<objectgroup name=\"{name}\">\n{objects}</objectgroup>", csv(TILES))
}

/// The scenario of a map, which must be valid.
fn import(desk: &Desk, map: &str, flags: &str) -> String {
    desk.write("map.tmx", map);
    desk.run(&format!("import map.tmx --out map.toml --overwrite {flags}"));
    desk.run("check map.toml");
    String::from_utf8(desk.read("map.toml")).unwrap()
}

fn refuses(map: &str, flags: &str, expected: &[&str]) {
    let desk = Desk::new();
    desk.write("map.tmx", map);
    desk.refuses(&format!("import map.tmx --out map.toml {flags}"), expected);
    assert!(!desk.path("map.toml").exists());
}

#[test]
fn every_encoding_gives_the_same_terrain() {
    let bytes = TILES.map(u32::to_le_bytes).concat();
    let (mut gzip, mut zlib) = (
        GzEncoder::new(vec![], Compression::best()),
        ZlibEncoder::new(vec![], Compression::best()),
    );
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let elements = TILES.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat();
    for layer in [
        csv(TILES),
        // Flipped, and turned by 60° and 120°.
        csv(TILES.map(|tile| tile | 0xb000_0000)),
        layer(&format!("<data>{elements}</data>")),
        packed("", &bytes),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zlib", &zlib.finish().unwrap()),
        packed("zstd", &compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
    ] {
        assert!(import(&Desk::new(), &map(ROWS, &layer), "").contains(". f ~\n . . ~\nf . .\n"));
    }
}

#[test]
fn an_object_stands_on_the_hex_that_tiled_draws_it_on() {
    // Lines are 24 pixels apart, and hexes 28 along them. Each point is 10 short of a hex's middle.
    for (axis, index, size, [x, y], layout, at) in [
        ("y", "odd", [28, 32], [46, 40], "odd-r", "[1, 1]"),
        ("y", "even", [28, 32], [4, 40], "even-r", "[0, 1]"),
        ("y", "even", [28, 32], [46, 64], "even-r", "[1, 2]"),
        ("x", "odd", [32, 28], [40, 46], "odd-q", "[1, 1]"),
        ("x", "even", [32, 28], [16, 46], "even-q", "[0, 1]"),
    ] {
        let [width, height] = size;
        let stagger = format!(
            r#"staggeraxis="{axis}" staggerindex="{index}" tilewidth="{width}" tileheight="{height}""#
        );
        let point = format!(r#"<object type="objective" x="{x}" y="{y}"><point/></object>"#);
        let text = import(&Desk::new(), &map(&stagger, &objects("Sites", &point)), "");
        assert!(text.contains(&format!("layout = \"{layout}\"")), "{text}");
        assert!(text.contains(&format!("{{ at = {at} }}")), "{text}");
    }
}

#[test]
fn odd_sizes_and_offsets_move_objects_as_they_do_in_tiled() {
    let site =
        |y| format!(r#"<objectgroup><object type="objective" x="14" y="{y}"/></objectgroup>"#);
    let place = |stagger: &str, body: String| {
        let tall = map(stagger, &body).replacen("height=\"3\"", "height=\"50\"", 1);
        let text =
            import(&Desk::new(), &tall.replace("h=\"16\"", "h=\"17\""), "--legend empty=open");
        text.split_once("{ at = ").unwrap().1.split_once(" }").unwrap().0.to_owned()
    };
    // Rows are 8 + 17 pixels apart, and were 7 + 17.
    let (odd, ground) = (ROWS.replace("32", "33"), csv(TILES));
    assert_eq!(place(&odd, ground.clone() + &site(1216)), "[0, 48]");
    assert_eq!(
        place(&format!("{odd} tiledversion=\"1.9.2\""), ground.clone() + &site(1168)),
        "[0, 48]"
    );
    assert_eq!(
        place(&odd, ground.replace("<layer", "<layer offsety=\"50\"") + &site(66)),
        "[0, 0]"
    );
}

#[test]
fn units_take_their_keys_from_layers_tiles_and_templates() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("parts")).unwrap();
    desk.write("parts/more.tsx", r#"<tileset name="more"><tile id="0" type="urban"/></tileset>"#);
    desk.write(
        "parts/gun.tx",
        r#"<template><object type="artillery" width="10" height="10">
           <properties><property name="side" value="Red"/></properties></object></template>"#,
    );
    let body = format!(
        r#"<properties><property name="Turns" type="int" value="7"/></properties>
        <tileset firstgid="10" source="parts/more.tsx"/>{}
        <group name="Blue army" offsetx="28">{}<objectgroup name="Tanks">
          <object gid="5" name="1st &quot;Été&quot;" x="-28" y="32" width="28" height="32"/>
          <object template="parts/gun.tx" x="37" y="59"/>
          <object name="a note" x="900" y="0"/>
          <object type="air" visible="0" x="14" y="16"/>
        </objectgroup></group>
        <objectgroup name="Sites"><object class="label" x="900" y="0"/>
        <object class="Objective" x="32" y="54" width="20" height="20">
          <properties><property name="points" value="3"/><property name="side" value="red"/></properties>
        </object></objectgroup>
        <objectgroup name="red" visible="0"><object type="air" x="14" y="16"/></objectgroup>"#,
        csv(TILES),
        csv([0, 0, 0, 0, 0, 0, 0, 10, 0])
    );
    let text = import(&desk, &map(ROWS, &body), "");
    for expected in [
        "name = \"map\"\nturns = 7",
        "f . u\n",
        r#"{ at = [1, 2], points = 3, held_by = "red" }"#,
        "[blue]\nunits = [\n  { at = [0, 0], type = \"armor\", name = '1st \"Été\"', damage = 10 },\n]",
        "[red]\nunits = [\n  { at = [2, 2], type = \"artillery\" },\n]",
    ] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }
    assert!(desk.run("check map.tmx").contains("a valid Tiled map"));
    desk.refuses("import map.tmx --out map.toml", &["already exists"]);
    desk.refuses("import map.tmx --out map.tmx --overwrite", &["the map itself"]);
    desk.refuses("import map.tmx --out b.toml --legend 0=road", &["TILESET:ID", "land, more"]);
    assert!(import(&desk, &map(ROWS, &body), "--legend more:0=road").contains("f . =\n"));
}

#[test]
fn a_legend_names_tiles_by_class_or_id_and_rules_add_terrain() {
    let (desk, bare) = (Desk::new(), map(ROWS, &csv([1, 2, 3, 6, 7, 8, 0, 1, 1])));
    refuses(&bare, "", &["map.tmx:2", "no known terrain: 5, 6, 7", "--legend \"5=open\""]);
    refuses(&bare, "--legend 5-7=forrest", &["did you mean \"forest\""]);
    let text = import(&desk, &bare, "--legend 5-6=road,7=urban --legend sea=bridge,empty=water");
    assert!(text.contains(". f b\n = = u\n~ . .\n") && text.contains("stand-in"), "{text}");
    desk.write("rules.toml", "[[terrain_type]]\nname = 'marsh'\nsymbol = 'm'");
    assert!(
        import(&desk, &bare, "--legend 5-7=marsh --rules rules.toml").contains(" m m m\n# . .")
    );
}

#[test]
fn an_infinite_map_is_cropped_and_keeps_its_stagger() {
    let chunk = r#"<data encoding="csv"><chunk x="-2" y="-2" width="2" height="3">0,0,1,2,3,1</chunk></data>"#;
    let text = import(&Desk::new(), &map(&format!("{ROWS} infinite=\"1\""), &layer(chunk)), "");
    assert!(text.contains("even-r") && text.contains(" . f\n~ .\n"), "{text}");
}

#[test]
fn a_bad_map_is_refused_at_its_line() {
    let unit = |keys| map(ROWS, &objects("blue", &format!("<object {keys}/>")));
    refuses(&unit(r#"type="calvary" x="14" y="16""#), "", &["map.tmx:19", "\"cavalry\""]);
    refuses(&unit(r#"type="armor" x="70" y="16""#), "", &["map.tmx:19", "which is water"]);
    refuses(&unit(r#"type="armor" x="-90" y="1e30""#), "", &["off the map"]);
    refuses(
        &map(ROWS, &objects("Units", r#"<object type="armor" x="14" y="16"/>"#)),
        "",
        &["no side"],
    );
    refuses(&map(ROWS, &csv(TILES)).replace("hexagonal", "isometric"), "", &["only hexagonal"]);
    refuses(&map(ROWS, &csv(TILES))[..400], "", &["the XML is damaged"]);
    refuses(&map(ROWS, &packed("", &[1, 0, 0, 0])), "", &["fewer tiles than its 9 cells"]);
    refuses(&map(ROWS, &packed("gzip", b"junk")), "", &["the layer's data is damaged"]);
    refuses(
        &map(ROWS, r#"<tileset firstgid="9" source="gone.tsx"/>"#),
        "",
        &["cannot read", "gone.tsx"],
    );
    refuses(
        &map(ROWS, &csv(TILES)).replacen("width=\"3\"", "width=\"900\"", 1),
        "",
        &["the limit is 320"],
    );
    refuses(&map(ROWS, &csv(TILES)).replacen("height=\"3\"", "height=\"0\"", 1), "", &["no hex"]);
    refuses(&"<group>".repeat(100_000), "", &["nested"]);
    refuses("{\"type\": \"map\"}", "", &["only hexagonal"]);
    refuses("a map", "", &["save maps as .tmx or .tmj"]);
}

#[test]
fn properties_give_arrivals_kinds_of_objective_briefings_and_opportunity_fire() {
    let body = format!(
        r#"<properties><property name="briefing">At dawn.
Two lines.</property><property name="Blue name" value="1944"/>
          <property name="red_briefing" value="Hold."/>
          <property name="opportunity_fire" type="bool" value="true"/></properties>{}
        <objectgroup name="Blue reserve"><properties><property name="arrives" value="3"/></properties>
          <object type="armor" x="14" y="16"/>
          <object type="infantry" x="14" y="16"><properties><property name="arrives" type="int" value="5"/></properties></object>
          <object type="objective" name="Road" x="14" y="16"><properties><property name="exit" value="blue"/></properties></object>
          <object type="objective" x="42" y="16"><properties>
            <property name="per_turn" type="bool" value="true"/><property name="only" value="red"/>
          </properties></object>
        </objectgroup>"#,
        csv(TILES)
    );
    let (desk, drawn) = (Desk::new(), map(ROWS, &body));
    let text = import(&desk, &drawn, "");
    for expected in [
        "At dawn.\nTwo lines.",
        "rules.opportunity_fire = true",
        r#"{ at = [0, 0], name = "Road", exit = "blue" }"#,
        r#"{ at = [1, 0], per_turn = true, only = "red", held_by = "Blue" }"#,
        "[blue]\nname = \"1944\"",
        r#"type = "armor", arrives = 3 }"#,
        r#"type = "infantry", arrives = 5 }"#,
        "[red]\nbriefing = \"Hold.\"",
    ] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }
    desk.write(
        "rules.toml",
        "Opportunity-Fire = false\nluck_percent = 5\n[[unit_type]]\nname = 'air'",
    );
    let text = import(&desk, &drawn, "--rules rules.toml");
    assert!(
        text.contains("opportunity_fire = true") && text.contains("luck_percent = 5"),
        "{text}"
    );
    refuses(&drawn, "--turns 4", &["from 1 to 4 for \"arrives\"", "type=\"infantry\""]);
    let unclear = drawn.replacen("value=\"true\"", "value=\"yes\"", 1);
    refuses(&unclear, "", &["expected true or false for \"opportunity_fire\""]);
}
