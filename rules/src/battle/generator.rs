//! Battles made from a seed: any TL, kind and ground, mostly near even and sometimes far from it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::element::Quality;
use super::rulebook::TlPhase;
use super::{Class, Element, ElementType, Force, Kind, Mobility, Setting, Situation, Terrain};
use crate::{BySide, Dice, Ratio, Side, Size};

/// From this TL on, armies have only its own types and later ones.
const MODERN_TL: u32 = 6;
/// How many battles are tried for one whose lead is small enough.
const TRIES: usize = 12;

pub(super) fn generate(size: Size, seed: u64) -> Situation {
    let mut dice = Dice::new(seed);
    let setting = setting(size, seed, &mut dice);
    let widest_lead = if dice.chance(80) { 4 } else { 12 };
    let mut situation = deploy(size, &setting, &mut dice);
    for _ in 0..TRIES {
        let [blue, red] = Side::BOTH.map(|side| situation.on_field(side).next().unwrap_or(0));
        let walls = (situation[blue].defense_bonus - situation[red].defense_bonus) / 2;
        if (situation.lead(blue, red) + walls).abs() <= widest_lead {
            break;
        }
        situation = deploy(size, &setting, &mut dice);
    }
    situation
}

/// One of `choices`, each as likely as its weight.
fn weighted<T: Copy>(choices: &[(T, usize)], dice: &mut Dice) -> T {
    let mut left = dice.below(choices.iter().map(|&(_, weight)| weight).sum());
    let falls_on =
        |&&(_, weight): &&(T, usize)| left.checked_sub(weight).map(|rest| left = rest).is_none();
    choices.iter().find(falls_on).unwrap_or(&choices[0]).0
}

fn setting(size: Size, seed: u64, dice: &mut Dice) -> Setting {
    use Terrain::{Coast, Elevated, Forest, Open, Sea, Urban};
    let kind = weighted(&[(Kind::Pitched, 11), (Kind::Encounter, 5), (Kind::Siege, 4)], dice);
    let at_sea = if kind == Kind::Siege { 0 } else { 1 };
    let grounds = [(Open, 7), (Forest, 2), (Elevated, 2), (Urban, 2), (Coast, 2), (Sea, at_sea)];
    let usual = Setting::default();
    Setting {
        name: format!("generated {seed}"),
        kind,
        terrain: weighted(&grounds, dice),
        stakes: if dice.chance(70) {
            usual.stakes
        } else {
            Ratio::new(f64::from(dice.within(0..=10)) / 10.0)
        },
        rounds: if dice.chance(80) { usual.rounds } else { dice.within(1..=12) as u32 },
        reorganize: dice.chance(if size == Size::Small { 50 } else { 95 }),
        ..usual
    }
}

/// Raises both sides. The defender is either of them, so neither seat has an edge.
fn deploy(size: Size, setting: &Setting, dice: &mut Dice) -> Situation {
    let defender = Side::BOTH[dice.below(2)];
    let tl = dice.within(0..=8);
    let scale = match size {
        Size::Small => 20,
        Size::Medium => 60,
        Size::Large => 200,
    };
    // The second side is raised to about the strength of the first, whatever its TL.
    let mut strength = None;
    let mut sides = BySide::<Vec<Force>>::default();
    for side in [defender, defender.enemy()] {
        let gap = if dice.chance(80) { 0 } else { dice.within(-4..=4) };
        let tl = (tl + gap).clamp(if setting.terrain == Terrain::Sea { 2 } else { 0 }, 8) as u32;
        let count = match size {
            Size::Small => 1,
            Size::Medium => weighted(&[(1, 9), (2, 10), (3, 1)], dice),
            Size::Large => weighted(&[(1, 1), (2, 5), (3, 4)], dice),
        };
        for nth in 1..=count {
            let mut force = draw_commander(&format!("{side} {nth}"), side, tl, dice);
            let elements = draw_roster(&force, setting, dice);
            let each = elements.iter().map(|e| e.troop_strength().to_f64()).fold(0.0, f64::max);
            let usual = *strength.get_or_insert(each.max(2.0) * f64::from(scale));
            let share = dice.within(if nth == 1 { 70..=140 } else { 20..=80 });
            force.set_elements(
                draw_counts(elements, usual * f64::from(share) / 100.0, dice),
                &setting.rules,
            );
            force.arrives = if nth == 1 || dice.chance(35) { 1 } else { dice.within(2..=4) as u32 };
            sides[side].push(force);
        }
    }
    assign_roles(&mut sides, defender, setting, dice);

    let leaders = (0, sides.blue.len());
    let mut situation = Situation::new(setting.clone(), 1, [sides.blue, sides.red].concat());
    if dice.chance(10) {
        situation.set_position(leaders.0, leaders.1, dice.within(-3..=3));
        [leaders.0, leaders.1]
            .iter()
            .for_each(|&f| situation.forces[f].suffer(5 * dice.within(0..=8), 0));
    }
    situation
}

pub(crate) fn draw_commander(name: &str, side: Side, tl: u32, dice: &mut Dice) -> Force {
    let mut force = Force::new(name, side);
    (force.strategy, force.leadership) = (8 + dice.roll(2) * 3 / 4, dice.within(8..=16));
    (force.tl, force.tl_phase) = (Some(tl), TlPhase::ALL.get(dice.below(6)).copied());
    force
}

fn assign_roles(
    sides: &mut BySide<Vec<Force>>,
    defender: Side,
    setting: &Setting,
    dice: &mut Dice,
) {
    let (defense_bonus, assault): (RangeInclusive<i32>, bool) = match setting.kind {
        Kind::Siege => (2..=10, true),
        Kind::Pitched if setting.terrain != Terrain::Sea && dice.chance(55) => {
            (1..=5, dice.chance(50))
        }
        _ => (0..=0, false),
    };
    let leader = &mut sides[defender][0];
    (leader.defense_bonus, leader.besieged) =
        (dice.within(defense_bonus), setting.kind == Kind::Siege);
    leader.confused = dice.chance(if setting.kind == Kind::Encounter { 35 } else { 4 });
    leader.began_confused = leader.confused;
    sides[defender.enemy()].iter_mut().for_each(|force| force.assaulting = assault);
}

/// One element of each of a few types that suit the force's TL and the ground. The first is its
/// main body.
pub(crate) fn draw_roster(force: &Force, setting: &Setting, dice: &mut Dice) -> Vec<Element> {
    let rules = &setting.rules;
    let tl = force.tl.unwrap_or(0);
    let has_magic = dice.chance(20);
    let suits = |kind: &&Arc<ElementType>| {
        let is_magic = kind.classes.has(Class::Insubstantial)
            || kind.tl == 0 && kind.troop_strength > Ratio::ONE;
        let is_current =
            if tl >= MODERN_TL { kind.tl >= MODERN_TL } else { kind.doubles || kind.tl + 3 >= tl };
        let has_room = match setting.terrain {
            Terrain::Sea => matches!(kind.mobility, Mobility::Water | Mobility::Air),
            Terrain::Coast => true,
            _ => kind.mobility != Mobility::Water,
        };
        let is_of_its_time = if is_magic { has_magic && tl < MODERN_TL } else { is_current };
        kind.tl <= tl && kind.troop_strength > Ratio::ZERO && has_room && is_of_its_time
    };
    let mut kinds: Vec<_> = rules.common_types().iter().filter(suits).collect();
    dice.shuffle(&mut kinds);
    let body = if setting.terrain == Terrain::Sea { Mobility::Water } else { Mobility::Foot };
    let main = kinds.iter().position(|kind| {
        kind.mobility == body && !kind.support && !kind.classes.has(Class::Engineering)
    });
    kinds.swap(0, main.unwrap_or(0));
    kinds.truncate(dice.within(1..=7) as usize);

    let gear: Vec<_> =
        rules.gear.iter().filter(|gear| rules.gear_limit(force.tl_phase, gear).is_none()).collect();
    let grade = |grades: &[&Arc<Quality>], usual: &Arc<Quality>, dice: &mut Dice| {
        Arc::clone(if dice.chance(60) { usual } else { grades[dice.below(grades.len())] })
    };
    let element = |kind: &Arc<ElementType>| {
        let gear = grade(&gear, rules.default_gear(force.tl_phase), dice);
        let training = grade(&Vec::from_iter(&rules.training), rules.default_training(), dice);
        let mut element = Element::new(kind.clone(), gear, training);
        element.tl = tl;
        element
    };
    kinds.into_iter().map(element).collect()
}

/// Gives the `elements` counts that come to about `strength`, and drops those that are too dear.
pub(crate) fn draw_counts(
    mut elements: Vec<Element>,
    strength: f64,
    dice: &mut Dice,
) -> Vec<Element> {
    let weights = Vec::from_iter(
        (0..elements.len()).map(|nth| dice.within(if nth == 0 { 8..=16 } else { 1..=5 })),
    );
    let each = strength / f64::from(weights.iter().sum::<i32>());
    for (nth, (element, weight)) in elements.iter_mut().zip(weights).enumerate() {
        let count = each * f64::from(weight) / element.troop_strength().to_f64();
        element.count = (count.round() as u32).clamp(u32::from(nth == 0), 1_000_000);
    }
    elements.retain(|element| element.count > 0);
    elements
}
