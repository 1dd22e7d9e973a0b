//! `import` agrees with Tiled on what is inherited and on where things are drawn, in XML and in JSON.

use serde_json::json;

use crate::Desk;

const FOREST_AND_LAKE: &str = ". . f f ~ ~\n . . f f ~ ~\n. . . . . .\n";

fn with_project() -> Desk {
    Desk::with_copy_of("inputs/tiled")
}

fn desk() -> Desk {
    let desk = with_project();
    std::fs::remove_file(desk.path("classes.tiled-project")).unwrap();
    desk
}

impl Desk {
    /// Asserts that importing gives these `notes`, and a scenario with all of `expected` in it.
    #[track_caller]
    fn imports(&self, arguments: &str, notes: &[&str], expected: &[&str]) {
        self.notes(&format!("import {arguments} --out o.toml --overwrite"), notes);
        let text = self.text("o.toml");
        assert!(expected.iter().all(|part| text.contains(part)), "{expected:?}\n{text}");
    }

    /// Writes `edited.tmx`, which is `map` with `part` at its end.
    fn extend(&self, map: &str, part: &str) {
        self.write("edited.tmx", self.text(map).replace("</map>", &format!("{part}</map>")));
    }
}

#[test]
fn an_entry_for_a_class_leaves_a_tiles_own_terrain() {
    let desk = desk();
    desk.refuses("import class-tiles.tmx --out o.toml", &["--legend \"Hex=open\""]);
    desk.imports("class-tiles.tmx --legend Hex=open", &[], &[FOREST_AND_LAKE]);
    with_project().imports("class-tiles.tmx --legend Hex=road", &["\"Hex\""], &["= = f f ~ ~\n"]);
    with_project().imports("class-tiles.tmx", &["\"Hex\""], &[FOREST_AND_LAKE]);
}

#[test]
fn classes_give_defaults_and_nest_and_enums_are_spelled_out() {
    let desk = with_project();
    let notes = ["the class \"armor\" has the defaults", "\"objective\""];
    desk.imports("class-defaults.tmx", &notes, &["points = 3", "\"armor\", firepower = 30"]);
    desk.extend(
        "class-tiles.tmx",
        r#"<objectgroup><object type="Unit" x="32" y="32"><properties>
        <property name="side" type="int" propertytype="Side" value="1"/>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="damage" value="25"/></properties></property>
        </properties></object></objectgroup>"#,
    );
    let unit = "[red]\nunits = [\n  { at = [5, 3], type = \"infantry\" },\n  { at = [0, 0], type = \"infantry\", firepower = 10, damage = 25 }";
    desk.imports("edited.tmx", &["Hex", "Unit", "Stats"], &[unit]);

    std::fs::create_dir(desk.path("maps")).unwrap();
    desk.write("maps/a.tmx", desk.text("class-defaults.tmx"));
    desk.imports("maps/a.tmx", &notes, &["points = 3"]);
    desk.write(
        "other.tiled-project",
        desk.text("classes.tiled-project").replace("\"value\": 3\n", "\"value\": 0\n"),
    );
    desk.imports("maps/a.tmx", &["2 projects hold this map"], &["{ at = [3, 1] }"]);
    desk.imports(
        "maps/a.tmx --project other.tiled-project",
        &["armor", "objective", "the default 0"],
        &["{ at = [3, 1] }", "= 30"],
    );
}

#[test]
fn json_maps_tilesets_and_templates_import() {
    let desk = with_project();
    desk.imports("tiny.tmj --legend 0=open", &["no blue unit", "no red unit"], &[". . .\n"]);
    let property = |name, value| json!([{ "name": name, "type": "string", "value": value }]);
    let tiles = json!([{ "id": 0, "type": "open" }, { "id": 1, "properties": property("terrain", json!("forest")) }, { "id": 3, "type": "air" }]);
    let paints = json!([{ "colors": [{ "name": "Urban" }], "wangtiles": [{ "tileid": 2, "wangid": [0, 1, 0, 1, 0, 1, 0, 1] }] }]);
    desk.write("set.tsj", json!({ "type": "tileset", "tilewidth": 14, "tileheight": 16, "tiles": tiles, "wangsets": paints }).to_string());
    let tileset = json!({ "firstgid": 1, "source": "set.tsj" });
    desk.write(
        "air.tj",
        json!({ "type": "template", "tileset": tileset, "object": { "gid": 4, "name": "Kite" } })
            .to_string(),
    );
    let stats = json!([{ "name": "stats", "type": "class", "propertytype": "Stats", "value": { "firepower": 12.5 } }]);
    let square =
        json!([{ "x": 0, "y": 0 }, { "x": 14, "y": 0 }, { "x": 14, "y": 16 }, { "x": 0, "y": 16 }]);
    let mut map = desk.values("tiny.tmj").remove(0);
    (map["tilesets"], map["properties"], map["infinite"]) =
        (json!([tileset]), property("fog", json!(false)), json!(true));
    map["layers"] = json!([
        { "type": "tilelayer", "chunks": [{ "x": 0, "y": 0, "width": 3, "height": 1.0, "data": [1, 2, 1] }] },
        { "type": "group", "name": "red", "visible": true, "layers": [
            { "type": "tilelayer", "width": 3, "height": 1, "encoding": "base64", "data": "AAAAAAAAAAADAAAA" },
            { "type": "objectgroup", "objects": [{ "template": "air.tj", "x": 28, "y": 16 }] }] },
        { "type": "objectgroup", "name": "blue", "objects": [
            { "type": "infantry", "x": 7, "y": 8, "point": true, "properties": stats },
            { "type": "objective", "x": 14, "y": 0, "polygon": square },
            { "type": "infantry", "x": 21, "y": 8, "visible": false }] },
    ]);
    desk.write("map.json", format!("{map:#}"));
    let expected = [
        "fog = false",
        ". f u\n",
        "[0, 0], type = \"infantry\", firepower = 12.5",
        "[1, 0], points = 3",
        "[2, 0], type = \"air\", name = \"Kite\"",
    ];
    desk.imports("map.json", &["Stats", "objective", "is hidden"], &expected);
    assert_eq!(desk.json("check map.json")["kind"], "Tiled map");
}

#[test]
fn a_flag_names_the_layers_that_give_terrain() {
    let desk = desk();
    let legend = "hidden-ground.tmx --legend 0=open,1=road";
    desk.refuses(
        &format!("import {legend} --out o.toml --layer gruond"),
        &["did you mean \"ground\""],
    );
    let (blue, red) = ("no blue", "no red");
    desk.imports(
        legend,
        &["--layer \"ground\" takes it", "0=open", "4 hexes have no tile", blue, red],
        &["# # # #"],
    );
    desk.imports(
        &format!("{legend} --layer ground"),
        &["\"roads\" is not among", "1=road", blue, red],
        &[". . . .\n . . . ."],
    );
    desk.imports(
        &format!("{legend} --layer ground --layer roads"),
        &[blue, red],
        &["= = = =\n . . . ."],
    );
}

#[test]
fn the_names_in_a_terrain_set_are_terrain() {
    let desk = desk();
    desk.imports("terrain-set.tmx", &[], &[FOREST_AND_LAKE]);
    let mixed = desk
        .text("terrain-set.tmx")
        .replace("2,2,2,2,2,2,2,2", "1,2,2,2,2,2,1,1")
        .replace("\"water\"", "\"Lake\"");
    desk.write("edited.tmx", mixed);
    desk.refuses("import edited.tmx --out b.toml", &["no known terrain: Lake"]);
    desk.imports("edited.tmx --legend lake=water", &[], &[FOREST_AND_LAKE]);
}

#[test]
fn things_stand_where_tiled_draws_them() {
    let desk = desk();
    desk.imports(
        "snap-to-grid.tmx",
        &["18:3: the object \"objective\" is on the border", "19:3", "20:3"],
        &[],
    );
    desk.imports("tileoffset-scaled.tmx", &[], &["[2, 0], type = \"armor\""]);
    desk.imports("tile-object-no-size.tmx", &[], &["[2, 2], type = \"armor\""]);
    // It is nearer to the middle of [2, 1], but inside the outline of [2, 0].
    desk.extend(
        "terrain-set.tmx",
        r#"<objectgroup><object type="objective" x="189" y="47"/></objectgroup>"#,
    );
    desk.imports("edited.tmx", &[], &["{ at = [2, 0] }"]);
    let woods = r#"<group offsetx="-32"><layer width="2" height="1" offsetx="64" offsety="144"><data encoding="csv">0,2</data></layer></group>"#;
    desk.extend("terrain-set.tmx", woods);
    desk.imports("edited.tmx", &[], &[&format!("{FOREST_AND_LAKE} . f . . . .\n")]);

    desk.write("spare.tx", r#"<template><object type="armor" visible="0"/></template>"#);
    desk.extend("terrain-set.tmx", r#"<objectgroup name="blue"><object template="spare.tx" x="32" y="32"/><object template="spare.tx" visible="1" x="96" y="32"/></objectgroup>"#);
    desk.imports(
        "edited.tmx",
        &["\"armor\" is hidden"],
        &["\"infantry\" },\n  { at = [1, 0], type = \"armor\" },\n]"],
    );
}

#[test]
fn entries_and_properties_that_match_nothing_are_noted() {
    let desk = desk();
    let unused = "--legend \"Meadow=open\" gives no tile its terrain";
    desk.refuses(
        "import type-property.tmx --out o.toml --legend Meadow=open",
        &[unused, "property \"type\" is ignored"],
    );
    desk.extend(
        "terrain-set.tmx",
        r#"<properties><property name="turn" value="5"/></properties><imagelayer name="Sketch"/>"#,
    );
    desk.imports(
        "edited.tmx",
        &["\"Sketch\" is a picture", "\"turn\" is ignored (did you mean \"turns\"?)"],
        &["turns = 20"],
    );
}

#[test]
fn whatever_could_be_meant_otherwise_is_noted() {
    let desk = desk();
    let has = |key, value| {
        format!(r#"<properties><property name="{key}" value="{value}"/></properties>"#)
    };
    let tiles = |attributes, inside: &str, tile| {
        format!(
            r#"<layer width="1" height="1" {attributes}>{inside}<data encoding="csv">{tile}</data></layer>"#
        )
    };
    let objects = |name, inside: &str, object| {
        format!(
            r#"<objectgroup name="{name}">{inside}<object x="32" y="32" {object}</objectgroup>"#
        )
    };
    let tileset = |inside: &str| {
        format!(
            r#"<tileset firstgid="90" tilewidth="64" tileheight="64">{inside}<tile id="0" type="urban"/></tileset>"#
        )
    };
    let town = tileset("");
    for (part, note) in [
        (objects("Anti-blue guns (red)", "", r#"type="armor"/>"#.into()), "named for both sides"),
        (
            objects("blue", "", format!(r#"type="armor">{}</object>"#, has("type", "air"))),
            "not for armor",
        ),
        (
            objects("", "", r#"type="objective" width="150" height="9"/>"#.into()),
            "covers several hexes",
        ),
        (objects("", &has("arrives", "3"), r#"type="objective"/>"#.into()), "there from the start"),
        (town.clone() + &tiles("", &has("side", "red"), 90), "a tile layer's property \"side\""),
        (town.clone() + &tiles("", &has("terrain", "forest"), 90), "has its own"),
        (town.clone() + &tiles(r#"opacity="0""#, "", 90), "wholly transparent"),
        (tileset(&has("terrain", "water")), "a tileset's property \"terrain\""),
    ] {
        desk.extend("terrain-set.tmx", &part);
        desk.imports("edited.tmx", &[note], &[]);
    }
    desk.extend(
        "terrain-set.tmx",
        &(tileset(r#"<tileoffset x="64" y="0"/>"#) + &tiles("", "", 90)),
    );
    desk.imports("edited.tmx", &[], &[". u f f ~ ~\n"]);
}
