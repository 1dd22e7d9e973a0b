//! The campaign game passes the conformance suite, and no feature tells what a side has not seen.

use sandtable_env::campaign::{Aim, CampaignMenu, Stage};
use sandtable_env::conformance::check;
use sandtable_env::{Menu, Observation};
use sandtable_rules::campaign::{Campaign, Scenario};
use sandtable_rules::file::Source;
use sandtable_rules::{Game, Scenario as _, Side, Size};

fn read(text: &str) -> Scenario {
    Scenario::read(&Source::new("test", text)).unwrap()
}

/// Blue's 20 heavy infantry at [0, 0], and red's army at `at`, with more keys for red.
fn meeting(at: i32, elements: &str, keys: &str) -> String {
    format!(
        "turns = 6\nmap = '. . . . . . . . . . u'\nobjectives = [{{ at = [10, 0], held_by = 'red', income = 9 }}]
         blue.commanders = [{{ name = 'Ada' }}]
         blue.armies = [{{ commander = 'Ada', at = [0, 0], elements = [{{ type = 'heavy infantry', count = 20 }}] }}]
         red.armies = [{{ commander = 'Bors', at = [{at}, 0], elements = [{elements}] }}]\n{keys}"
    )
}

fn check_generated(size: Size, seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        assert_eq!(check::<Campaign>(&Scenario::generate(size, seed), seed), Ok(()), "{seed}");
    }
}

#[test]
fn small_and_large_campaigns_conform() {
    check_generated(Size::Small, 0..120);
    check_generated(Size::Large, 0..1);
}

#[test]
fn medium_campaigns_conform() {
    check_generated(Size::Medium, 120..240);
}

#[test]
fn built_in_campaigns_conform_with_fog_and_without() {
    for (name, text) in Scenario::BUILT_IN {
        for seed in 0..20 {
            let scenario = read(&format!("fog = {}\n{text}", seed % 2 == 0));
            assert_eq!(check::<Campaign>(&scenario, seed), Ok(()), "{name}, {seed}");
        }
    }
}

#[test]
fn odd_campaigns_conform() {
    let bors = "red.commanders = [{ name = 'Bors' }, { name = 'Cleo', strategy = 100 }]";
    let rich = format!(
        "{bors}\nred.treasury = 1e12\nred.recruits = [{{ type = 'mounts' }}, {{ type = 'balloon' }}]"
    );
    let cases = [
        meeting(1, "{ type = 'balloon' }", &rich),
        meeting(1, "{ type = 'mounts' }", bors),
        meeting(3, "{ type = 'tank', count = 10000000, tl = 12 }", bors),
        meeting(9, "{ type = 'heavy cargo helicopter' }, { type = 'riflemen', count = 4 }", &rich),
    ];
    for text in cases {
        (0..20)
            .for_each(|seed| assert_eq!(check::<Campaign>(&read(&text), seed), Ok(()), "{text}"));
    }
}

#[test]
fn an_enemy_shows_only_its_rough_size() {
    let seen = |at, elements, keys| {
        let (game, mut seen) =
            (Campaign::start(&read(&meeting(at, elements, keys)), 0), Observation::default());
        CampaignMenu::open(game.view(Side::Blue)).observe(&mut seen);
        seen
    };
    let poor = "red.commanders = [{ name = 'Bors' }]";
    let rich = "red.commanders = [{ name = 'Cleo' }, { name = 'Bors', strategy = 18 }]\nred.treasury = 9000";
    let (foot, horse) =
        ("{ type = 'pikemen', count = 15 }", "{ type = 'light cavalry', count = 40 }");
    assert_eq!(seen(2, foot, poor), seen(2, horse, rich));
    assert_ne!(seen(2, foot, poor), seen(2, "{ type = 'pikemen', count = 30 }", poor));
    assert_eq!(seen(6, foot, poor), seen(9, "{ type = 'ogres', count = 900 }", rich));
}

#[test]
fn engineers_are_not_offered_an_attack_on_a_fleet_that_they_could_bridge_to() {
    let attacks = |ground: char, element: &str| {
        let text = format!(
            "turns = 2\nmap = '. {ground}'\nblue.commanders = [{{ name = 'Ada' }}]\nred.commanders = [{{ name = 'Bors' }}]
             blue.armies = [{{ commander = 'Ada', at = [0, 0], elements = [{{ type = 'miners' }}] }}]
             red.armies = [{{ commander = 'Bors', at = [1, 0], elements = [{{ type = '{element}' }}] }}]"
        );
        let menu = CampaignMenu::open(Campaign::start(&read(&text), 0).view(Side::Blue));
        let Stage::March(_, marches) = menu.stage() else { panic!("the army has a march") };
        marches.iter().filter(|march| matches!(march.aim, Aim::Attack(_))).count()
    };
    assert_eq!([attacks('.', "bowmen"), attacks('~', "cog")], [1, 0]);
}
