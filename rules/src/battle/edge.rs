//! What one force's elements give it over another's: the TS bonus and class superiority.

use super::{Amount, Class, Element, Force, Kind, Mobility, Setting, Situation, Terrain};
use crate::Ratio;

/// It changes only when a force reorganizes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) strength: i32,
    /// By class. It is 0 in one that does not count here.
    pub(super) superiority: [i32; Class::ALL.len()],
}

impl Edge {
    pub(super) fn between(own: &Force, enemy: &Force, setting: &Setting) -> Edge {
        let rules = &setting.rules;
        let ours = Muster::of(own, setting);
        let theirs = Muster::of(enemy, setting);
        Edge {
            strength: bonus(&rules.strength_bonuses, own.troop_strength(), enemy.troop_strength()),
            superiority: Class::ALL.map(|class| superiority(class, &ours, &theirs, setting)),
        }
    }
}

/// The bonus of the highest row of `table` that `own` reaches against `other`.
fn bonus(table: &[(Ratio, i32)], own: Amount, other: Amount) -> i32 {
    let reached = table.iter().rfind(|&&(ratio, _)| own.reaches(ratio, other));
    reached.filter(|_| own > Amount::ZERO).map_or(0, |&(_, bonus)| bonus)
}

fn superiority(class: Class, own: &Muster, enemy: &Muster, setting: &Setting) -> i32 {
    let numbers = &setting.rules.numbers;
    let counts_here = match class {
        Class::Engineering => setting.kind == Kind::Siege,
        Class::Naval => matches!(setting.terrain, Terrain::Coast | Terrain::Sea),
        _ => true,
    };
    let highest_tl = own.with(class).map(|(element, _)| element.tl).max();
    let Some(highest_tl) = highest_tl.filter(|_| counts_here) else { return 0 };
    let strength: Amount = own.with(class).map(|&(_, strength)| strength).sum();
    if strength < enemy.total.percent(numbers.superiority_floor_percent) {
        return 0;
    }

    let opposing = enemy.elements.iter().filter(|(element, _)| {
        enemy.opposes(element, class) || outguns(element, class, highest_tl, setting)
    });
    let opposed = opposing.map(|&(_, strength)| strength).sum();
    let hurried = setting.kind == Kind::Encounter
        && matches!(class, Class::Air | Class::Artillery | Class::C3i);
    let penalty = if hurried { numbers.encounter_penalty } else { 0 };
    (bonus(&setting.rules.superiority_bonuses, strength, opposed) - penalty).max(0)
}

/// Whether `element` has fire that neutralizes a `class` whose highest TL is `tl`.
fn outguns(element: &Element, class: Class, tl: u32, setting: &Setting) -> bool {
    matches!(class, Class::Air | Class::Armor | Class::Artillery)
        && element.kind.classes.has(Class::Fire)
        && element.tl > tl + setting.rules.numbers.fire_tl_gap.unsigned_abs()
}

/// A class that an enemy's fire neutralizes for being so many TLs ahead of it.
pub(super) struct Outgunning<'a> {
    pub(super) class: Class,
    /// The entry with the highest TL in that class.
    pub(super) target: &'a Element,
    /// The first of the enemy's that count against it for no other reason.
    pub(super) fire: &'a Element,
}

impl Situation {
    /// Each class of `own` that the fire of `enemy` neutralizes.
    pub(super) fn outgunnings(&self, own: usize, enemy: usize) -> Vec<Outgunning<'_>> {
        let [ours, theirs] = [own, enemy].map(|force| Muster::of(&self[force], &self.setting));
        let outgunning = |class| {
            let target = ours.with(class).map(|&(element, _)| element).max_by_key(|it| it.tl)?;
            let fire = theirs.elements.iter().map(|&(element, _)| element).find(|element| {
                !theirs.opposes(element, class) && outguns(element, class, target.tl, &self.setting)
            })?;
            Some(Outgunning { class, target, fire })
        };
        Class::ALL.into_iter().filter_map(outgunning).collect()
    }

    /// Whether the ground keeps any of the cavalry of `force` from counting as such.
    pub(super) fn hampers(&self, force: usize) -> bool {
        let muster = Muster::of(&self[force], &self.setting);
        let is_hampered = |it: &Element| {
            it.kind.classes.has(Class::Cavalry) && !muster.counts(it, Class::Cavalry)
        };
        muster.elements.iter().any(|(element, _)| is_hampered(element))
    }
}

/// The elements of a force that have any strength, on this ground.
struct Muster<'a> {
    elements: Vec<(&'a Element, Amount)>,
    total: Amount,
    close_ground: bool,
}

impl<'a> Muster<'a> {
    fn of(force: &'a Force, setting: &Setting) -> Self {
        let elements = force.elements().iter().map(|element| (element, element.troop_strength()));
        Muster {
            elements: elements.filter(|&(_, strength)| strength > Amount::ZERO).collect(),
            total: force.troop_strength(),
            close_ground: matches!(setting.terrain, Terrain::Forest | Terrain::Urban),
        }
    }

    fn counts(&self, element: &Element, class: Class) -> bool {
        use Mobility::{Motorized, Mounted, Wheeled};
        let hampered =
            self.close_ground && matches!(element.kind.mobility, Mounted | Wheeled | Motorized);
        element.kind.classes.has(class) && !(class == Class::Cavalry && hampered)
    }

    fn opposes(&self, element: &Element, class: Class) -> bool {
        self.counts(element, class) || element.kind.neutralizes.has(class)
    }

    fn with(&self, class: Class) -> impl Iterator<Item = &(&'a Element, Amount)> {
        self.elements.iter().filter(move |(element, _)| self.counts(element, class))
    }
}
