//! What a small army could take in time if the enemy stayed where it is, for a critic.

use sandtable_rules::Side;

use super::Overview;
use crate::plan::{Prize, Tours};
use crate::tactical::Fighter;
use crate::tactical::blockers::Blockers;
use crate::tactical::courses::{Course, Planner, SMALL_ARMY};

#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub(super) is_planned: bool,
    /// The best that any unit has.
    pub(super) prize: Prize,
    /// Whether a unit's direct way to an objective is blocked.
    pub(super) is_blocked: bool,
}

impl Prospect {
    pub(super) fn of(overview: &Overview, side: Side) -> Prospect {
        let army = &overview.armies[side];
        let enemies = &overview.armies[side.enemy()];
        if army.len() > SMALL_ARMY {
            return Prospect::default();
        }
        let view = &overview.views[side];
        let unheld =
            (0..view.objectives.len()).filter(|&nth| view.objectives[nth].held_by != Some(side));
        let objectives = Vec::from_iter(unheld.take(Tours::TARGETS));
        let planner = Planner {
            view,
            stakes: &overview.stakes,
            blockers: &Blockers::of(&view.map, army, enemies),
            enemies,
            strength: army.iter().map(|unit| unit.strength).sum(),
        };
        let courses = |unit: &Fighter| {
            let helpers = army.iter().filter(|other| other.unit.id != unit.unit.id);
            planner.courses(unit, &objectives, |_| false, helpers)
        };
        let courses = Vec::from_iter(army.iter().flat_map(courses));
        Prospect {
            is_planned: true,
            prize: courses.iter().map(Course::best_prize).fold(Prize::default(), Prize::or),
            is_blocked: courses.iter().any(|course| course.plug.is_some()),
        }
    }
}
