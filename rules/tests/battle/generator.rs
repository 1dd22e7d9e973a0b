//! Generated battles.

use std::collections::BTreeSet;

use sandtable_rules::battle::Situation;
use sandtable_rules::{Scenario, Side, Size};

use crate::case::*;

const SIZES: [Size; 3] = [Size::Small, Size::Medium, Size::Large];

fn battles(size: Size, count: u64) -> impl Iterator<Item = Situation> {
    (0..count).map(move |seed| Situation::generate(size, seed))
}

#[test]
fn a_seed_gives_one_battle_that_its_file_gives_back() {
    for size in SIZES {
        for (battle, again) in battles(size, 40).zip(battles(size, 40)) {
            assert!(battle == again && !battle.is_over());
            assert!(read(&battle.write()) == battle, "{}", battle.summary());
        }
    }
}

#[test]
fn seeds_give_every_tl_kind_and_terrain() {
    let variety = |of: fn(&Situation) -> String| {
        BTreeSet::from_iter(battles(Size::Medium, 300).map(|b| of(&b))).len()
    };
    assert_eq!(variety(|battle| battle[0].elements()[0].tl.to_string()), 9);
    assert_eq!(variety(|battle| battle.setting().kind.to_string()), 3);
    assert_eq!(variety(|battle| battle.setting().terrain.to_string()), 6);
}

#[test]
fn size_sets_the_number_of_forces_and_each_has_some_strength() {
    for (size, most) in SIZES.into_iter().zip([2, 6, 6]) {
        for battle in battles(size, 300) {
            assert!(battle.forces().count() <= most);
            assert!(battle.forces().all(|force| strength(&battle, force) > 0.0));
        }
    }
}

#[test]
fn most_leads_are_small_and_neither_seat_has_them() {
    for size in SIZES {
        let leads = Vec::from_iter(battles(size, 1000).map(|battle| {
            let [blue, red] = Side::BOTH.map(|side| battle.on_field(side).next().unwrap());
            f64::from(
                battle.lead(blue, red)
                    + (battle[blue].defense_bonus - battle[red].defense_bonus) / 2,
            )
        }));
        let spread = leads.iter().map(|lead| lead * lead).sum::<f64>().sqrt();
        assert!(leads.iter().sum::<f64>().abs() < 3.0 * spread, "{size:?}");
        assert!(leads.iter().filter(|lead| lead.abs() <= 4.0).count() > 700, "{size:?}");
    }
}
