//! The catalogue, transport and quality.

use sandtable_rules::Ratio;
use sandtable_rules::battle::{Class, ElementType, Rules, Transport};

use crate::case::*;

/// TS, classes, WT, mobility, costs, first TL and what it carries.
const CATALOGUE: &str = "\
stone-age warriors|1|rec|1|foot|25 / 5|0|
bowmen|2|fire|1|foot|40 / 8|1|
light infantry|2|rec|1|foot|40 / 8|1|
medium infantry|3||1|foot|30 / 6|1|
heavy infantry|4||1|foot|40 / 8|2|
pikemen|4|(cavalry)|1|foot|60 / 12|2|
musketeers|2|fire|1|foot|30 / 6|4|
line infantry|3|fire|1|foot|30 / 6|5|
skirmishers|2|fire rec|1|foot|30 / 6|5|
miners|0.5*|engineering|1|foot|30 / 6|2|
partisans|15*|fire rec|1|foot|20 / 5|6|
light cavalry|2|cavalry rec|2|mounted|100 / 20|2|
medium cavalry|3|cavalry fire|2|mounted|150 / 30|2|
heavy cavalry|4|cavalry|2|mounted|160 / 32|2|
horse archers|2|cavalry fire rec|2|mounted|120 / 24|2|
cavalry pistols|3*|cavalry fire|2|mounted|100 / 20|4|
light chariots|2|cavalry fire|4|wheeled|100 / 20|1|
heavy chariots|4|cavalry|4|wheeled|160 / 32|1|
war beast|20|armor|4|foot|400 / 80|2|
light artillery|(1)*|artillery|1|wheeled|40 / 8|2|
heavy artillery|(2.5)*|artillery|2|wheeled|100 / 10|2|
horse artillery|(10)|artillery|2|mounted|150 / 30|5|
balloon|(1)|air|2|none|50 / 5|5|
draft team|0||2|wheeled|10 / 1|1|T2x1
mounts|0||1|mounted|60 / 12|1|T1x1
war galley|10|naval||water|500 / 100|2|T3x1
cog|4|||water|75 / 7.5|3|T5x1
brig|6|artillery naval||water|150 / 15|4|T2x6
galleon|30|artillery naval||water|750 / 75|4|T2x6
frigate|150|artillery naval||water|1000 / 50|5|T2x4
ship of the line|300|artillery naval||water|4000 / 400|5|T2x10
battle mages|5|artillery c3i fire rec|1|foot|200 / 40|0|
ogres|8||4|foot|80 / 8|0|
flying cavalry|2|air fire|2|air|600 / 60|1|
giant monster|40|armor|8|foot|800 / 40|0|
";

fn kind(name: &str) -> ElementType {
    let rules = Rules::built_in();
    let found = rules.element_types().iter().find(|kind| kind.name == name);
    ElementType::clone(found.unwrap_or_else(|| panic!("there is no {name}")))
}

fn row(kind: &ElementType) -> String {
    let ElementType { name, troop_strength, mobility, raise, maintain, tl, .. } = kind;
    let ts = if kind.support { format!("({troop_strength})") } else { troop_strength.to_string() };
    let star = if kind.doubles { "*" } else { "" };
    let neutralized = kind.neutralizes().map(|class| format!("({class})"));
    let classes =
        Vec::from_iter(kind.classes().map(|c| c.to_string()).chain(neutralized)).join(" ");
    let wt = kind.wt.map(|wt| wt.to_string()).unwrap_or_default();
    let carries = kind.carries.map(|load| load.to_string()).unwrap_or_default();
    format!("{name}|{ts}{star}|{classes}|{wt}|{mobility}|{raise} / {maintain}|{tl}|{carries}")
}

/// The TS and both costs of a force with these elements and keys.
fn worth(army: &str, keys: &str) -> [f64; 3] {
    let battle = Case::new("").blue(army).with(keys).red("1 foot").start();
    let (elements, rules) = (battle[0].elements(), &battle.setting().rules);
    let raise = elements.iter().map(|element| element.raise(rules).to_f64()).sum();
    [strength(&battle, 0), raise, elements.iter().map(|e| e.maintain().to_f64()).sum()]
}

fn classes(army: &str, keys: &str) -> Vec<(Class, f64)> {
    let battle = Case::new("").blue(army).with(keys).red("1 foot").start();
    battle[0].classes().map(|(class, strength)| (class, strength.to_f64())).collect()
}

fn transport(keys: &str) -> Transport {
    let case = Case::new("").define(&format!("name = 'hull', troop_strength = 0, {keys}"));
    case.blue("1 hull").red("1 foot").start()[0].elements()[0].kind.carries.unwrap()
}

#[test]
fn every_row_of_the_catalogue_is_as_printed() {
    assert_eq!(CATALOGUE.lines().count(), 35);
    for line in CATALOGUE.lines() {
        assert_eq!(row(&kind(line.split('|').next().unwrap())), line);
    }
}

#[test]
fn the_to_do_list_keeps_its_fixed_facts() {
    let has = |name, class| kind(name).classes().any(|own| own == class);
    for name in ["ghosts", "spectres", "wraiths"] {
        assert!(has(name, Class::Insubstantial), "{name}");
    }
    for (name, class) in [
        ("riflemen", Class::Fire),
        ("tank", Class::Armor),
        ("modern artillery", Class::Artillery),
        ("fighter aircraft", Class::Air),
        ("destroyer", Class::Naval),
        ("battleship", Class::Naval),
    ] {
        assert!(has(name, class) && kind(name).tl == 6 && kind(name).doubles, "{name}");
    }
    for (name, load) in [
        ("APC", "T1x1"),
        ("large APC", "T1x2"),
        ("heavy cargo helicopter", "T1x4"),
        ("heavy-lift aircraft", "T8x2"),
    ] {
        assert_eq!(kind(name).carries.unwrap().to_string(), load);
    }
    assert_eq!(kind("APC").wt, Some(Ratio::new(4.0)));
    assert!(kind("IFV").wt < kind("tank").wt);
    assert!(!has("carrier", Class::Air));
    assert!(kind("carrier").carries.unwrap().takes(kind("fighter aircraft").wt));
    let capacity = |name| kind(name).carries.unwrap().capacity();
    assert!(capacity("troop ship") > capacity("battleship"));
    assert!(kind("troop ship").raise < kind("destroyer").raise);
}

#[test]
fn five_heavy_infantry_are_ts_20() {
    assert_eq!(worth("5 heavy infantry", ""), [20.0, 200.0, 40.0]);
}

#[test]
fn a_star_doubles_ts_for_each_tl_and_never_the_costs() {
    for (tl, ts) in [(2, 1.0), (3, 2.0), (4, 4.0), (5, 8.0)] {
        let keys = format!("tl = {tl}");
        assert_eq!(classes("1 light artillery", &keys), [(Class::Artillery, ts)]);
        assert_eq!(worth("1 light artillery", &keys), [ts / 10.0, 40.0, 8.0]);
        assert_eq!(worth("1 heavy infantry", &keys)[0], 4.0);
    }
    assert_eq!(worth("1 partisans + 1 partisans, tl = 6", "tl = 8")[0], 60.0 + 15.0);
}

#[test]
fn support_counts_in_full_for_its_classes_and_a_tenth_for_the_total() {
    assert_eq!(classes("3 horse artillery", ""), [(Class::Artillery, 30.0)]);
    assert_eq!(worth("3 horse artillery + 1 ogres", "")[0], 11.0);
    assert_eq!(classes("2 signallers", ""), [(Class::C3i, 50.0)]);
    assert_eq!(worth("2 signallers + 1 ogres", "")[0], 8.0);

    let seers = "name = 'seers', troop_strength = 10, support = true, classes = ['c3i', 'rec']";
    assert_eq!(
        strength(&Case::new("").define(seers).blue("1 seers").red("1 foot").start(), 0),
        1.0
    );
}

#[test]
fn a_class_in_brackets_is_not_had() {
    assert_eq!(classes("5 pikemen", ""), []);
}

#[test]
fn transport_limits_each_weight_and_their_sum() {
    for (load, weights, takes) in [
        ("T1x4", &[1; 4][..], true),
        ("T1x4", &[1; 5], false),
        ("T1x4", &[4], false),
        ("T4x1", &[4], true),
        ("T4x1", &[1; 4], true),
        ("T4x1", &[4, 1], false),
        ("T2x10", &[1; 20], true),
        ("T2x10", &[1; 21], false),
        ("T2x10", &[2; 10], true),
        ("T2x10", &[3], false),
    ] {
        let cargo = weights.iter().map(|&wt| Ratio::new(wt.into()));
        assert_eq!(
            transport(&format!("carries = '{load}'")).takes(cargo),
            takes,
            "{load} {weights:?}"
        );
    }
}

#[test]
fn a_plain_tx_is_read_by_what_carries_it() {
    for (keys, load) in [
        ("mobility = 'water', tl = 4", "T2x6"),
        ("mobility = 'water', tl = 3", "T6x1"),
        ("mobility = 'motorized', tl = 6", "T1x6"),
    ] {
        assert_eq!(transport(&format!("carries = 'T6', {keys}")).to_string(), load);
    }
}

/// 25 heavy infantry are TS 100, and cost 1,000 to raise and 200 to maintain.
#[test]
fn gear_and_training_add_their_percentages() {
    for (keys, expected) in [
        ("gear = 'very fine'", [180, 2000, 400]),
        ("gear = 'fine'", [160, 1600, 320]),
        ("gear = 'good'", [130, 1300, 260]),
        ("gear = 'basic'", [100, 1000, 200]),
        ("gear = 'average'", [100, 1000, 200]),
        ("gear = 'cheap'", [80, 800, 160]),
        ("gear = 'poor'", [50, 500, 100]),
        ("training = 'elite'", [250, 4000, 400]),
        ("training = 'crack'", [200, 3000, 320]),
        ("training = 'good'", [150, 2000, 240]),
        ("training = 'average'", [100, 1000, 200]),
        ("training = 'inferior'", [80, 800, 160]),
        ("training = 'terrible'", [60, 600, 120]),
        ("gear = 'fine', training = 'good'", [210, 2600, 360]),
        ("gear = 'poor', training = 'terrible'", [10, 100, 20]),
        ("fanatic = true, training = 'elite', gear = 'good'", [280, 2800, 460]),
        ("fanatic = true, training = 'inferior'", [80, 800, 160]),
        ("lost = 25", [75, 1000, 200]),
    ] {
        assert_eq!(
            worth(&format!("25 heavy infantry, {keys}"), ""),
            expected.map(f64::from),
            "{keys}"
        );
    }
}

#[test]
fn a_phase_sets_the_best_gear_and_the_default() {
    for (phase, default, best, too_good) in [
        ("early", 80.0, "good", Some("fine")),
        ("middle", 100.0, "fine", Some("very fine")),
        ("late", 100.0, "very fine", None),
    ] {
        let keys = format!("tl_phase = '{phase}'");
        let case = |gear| {
            Case::new("").blue(&format!("1 foot, gear = '{gear}'")).with(&keys).red("1 foot")
        };
        assert_eq!(worth("100 foot", &keys)[0], default);
        assert_eq!(case(best).start()[0].elements()[0].gear(), best);
        if let Some(gear) = too_good {
            assert_says(&case(gear).refusal(), &format!("the best it has is {best}"));
        }
    }
    assert_eq!(worth("100 foot, tl_phase = 'none'", "tl_phase = 'early'")[0], 100.0);
}
