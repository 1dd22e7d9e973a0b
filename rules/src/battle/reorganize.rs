//! Reorganize, and the merging of allies that do it together.

use super::Situation;
use super::force::Presence;
use crate::{BySide, Side};

impl Situation {
    /// The battle as it would stand if `forces` reorganized now, with no more casualties, and none
    /// of them broke.
    #[doc(hidden)]
    pub fn reorganized(&self, forces: impl Iterator<Item = usize> + Clone) -> Situation {
        let mut after = self.clone();
        after.reorganize(forces);
        after
    }

    /// Makes the casualties of the surviving `forces` permanent, and merges those of a side.
    pub(super) fn reorganize(&mut self, forces: impl Iterator<Item = usize> + Clone) {
        let groups = BySide::new(|side| {
            let is_in = |&force: &usize| self[force].side == side && self.is_on_field(force);
            let mut group: Vec<usize> = forces.clone().filter(is_in).collect();
            // The earliest to arrive leads, and the others follow it in the file's order.
            let leader = group.iter().copied().min_by_key(|&force| (self[force].arrives, force));
            group.sort_by_key(|&force| (Some(force) != leader, force));
            group
        });
        if groups.blue.is_empty() && groups.red.is_empty() {
            return;
        }
        self.give_ground(&groups);
        self.merge(&groups.blue);
        self.merge(&groups.red);
        self.compare_forces();
    }

    /// Averages the positions of all the pairs that become one, and takes from a group's own.
    fn give_ground(&mut self, groups: &BySide<Vec<usize>>) {
        let parties = BySide::new(|side| {
            let others =
                self.forces().filter(|f| self[*f].side == side && !groups[side].contains(f));
            let group = Some((groups[side].clone(), true)).filter(|(group, _)| !group.is_empty());
            Vec::from_iter(others.map(|force| (vec![force], false)).chain(group))
        });
        let cost = self.setting.rules.numbers.reorganize_position;
        for (blues, blue_pays) in &parties[Side::Blue] {
            for (reds, red_pays) in &parties[Side::Red] {
                let pairs =
                    || blues.iter().flat_map(|&blue| reds.iter().map(move |&red| (blue, red)));
                let sum: i32 = pairs().map(|(blue, red)| self.position(blue, red)).sum();
                let average = sum / pairs().count() as i32;
                let pays = if average > 0 { *blue_pays } else { *red_pays };
                let paid = if pays { average.clamp(-cost, cost) } else { 0 };
                pairs().for_each(|(blue, red)| self.set_position(blue, red, 0));
                self.set_position(blues[0], reds[0], average - paid);
            }
        }
    }

    fn merge(&mut self, group: &[usize]) {
        let Some((&leader, others)) = group.split_first() else { return };
        let survivors =
            group.iter().flat_map(|&force| self[force].survivors(self[force].casualties));
        let survivors = survivors.collect();
        let rules = &self.setting.rules;
        let brought = group.iter().map(|&force| self[force].brought).sum();
        self.forces[leader].set_elements(survivors, rules);
        self.forces[leader].brought = brought;
        for &other in others {
            self.forces[other].set_elements(Vec::new(), rules);
            self.forces[other].presence = Presence::MergedInto(leader);
        }
        group.iter().for_each(|&force| self.forces[force].casualties = 0);
    }
}
