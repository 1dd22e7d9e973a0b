//! When too little is left of a force for it to go on.

use super::{Amount, Element, Force, Rules, Situation};
use crate::Ratio;

/// A force needs this much of one element.
const FEWEST_ELEMENTS: Ratio = Ratio::from_millionths(500_000);

impl Force {
    /// Whether less than half of one element is left of it, under `rules` by which that matters.
    pub(crate) fn is_spent(&self, rules: &Rules) -> bool {
        rules.broken_percent().is_some()
            && Element::count_left(self.elements()) < Amount::from(FEWEST_ELEMENTS)
    }

    /// Whether its losses for good are more than it can reorganize from.
    fn is_broken(&self, rules: &Rules) -> bool {
        let lost = self.brought.less(self.troop_strength());
        let is_too_much = |percent: i32| {
            lost > Amount::ZERO
                && lost.reaches(Ratio::new(f64::from(percent) / 100.0), self.brought)
        };
        rules.broken_percent().is_some_and(is_too_much) || self.is_spent(rules)
    }
}

impl Situation {
    /// Destroys each of the `forces` that have just reorganized and are broken, and lists them.
    pub(super) fn break_up(&mut self, forces: impl Iterator<Item = usize>) -> Vec<usize> {
        let breaks = |&f: &usize| self.is_on_field(f) && self[f].is_broken(&self.setting.rules);
        let broken = Vec::from_iter(forces.filter(breaks));
        broken.iter().for_each(|&force| self.forces[force].suffer(100, 0));
        broken
    }

    /// The fewest casualties with which `force` would break if it reorganized alone. There are none
    /// in a battle in which no force can break.
    #[doc(hidden)]
    pub fn breaking_point(&self, force: usize) -> Option<i32> {
        let percent = self.setting.rules.broken_percent().filter(|_| self.setting.reorganize)?;
        let force = &self[force];
        // Each is the percentage of the force as it is now that the rule asks it to keep.
        let of_strength = f64::from(100 - percent) * force.brought.to_f64()
            / force.troop_strength().to_f64().max(f64::MIN_POSITIVE);
        let of_elements =
            100.0 * FEWEST_ELEMENTS.to_f64() / Element::count_left(force.elements()).to_f64();
        let point = (100.0 - of_strength).ceil().min((100.0 - of_elements).floor() + 1.0);
        Some(point.clamp(0.0, 100.0) as i32)
    }
}
