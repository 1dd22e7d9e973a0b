//! The plans of the unit that is choosing. Scripts never ask for them, so they are made on demand.

use std::sync::OnceLock;

use sandtable_rules::tactical::{Domain, Hex, Mobility, Task};

use super::blockers::Blockers;
use super::choice::Surroundings;
use super::courses::{Course, Planner, SMALL_ARMY};
use super::stakes::Stakes;
use super::{Analysis, Choice, Fighter, Slot};
use crate::plan::bridges::{self, Bridge, Marcher};
use crate::plan::{Prize, Tours};

/// What all of a turn's plans share.
#[derive(Clone, Debug)]
pub(super) struct Groundwork {
    blockers: Blockers,
    bridges: OnceLock<Vec<Hex>>,
    /// That of all the side's units.
    strength: f32,
    /// The objectives that are most worth taking.
    richest: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plans {
    pub(super) courses: Vec<Course>,
    /// The best of their prizes.
    pub(super) best: Prize,
    /// For an engineer, the bridge that it is bringing down, and then the nearest.
    pub(super) bridges: Vec<(Hex, Bridge)>,
}

impl Groundwork {
    pub(super) fn of(analysis: &Analysis) -> Groundwork {
        let Analysis { view, friends, enemies, fronts, .. } = analysis;
        let mut richest = Vec::from_iter((0..fronts.len()).filter(|&nth| !fronts[nth].ours));
        richest.sort_by(|&a, &b| fronts[b].value.total_cmp(&fronts[a].value));
        richest.truncate(Tours::TARGETS);
        Groundwork {
            blockers: Blockers::of(&view.map, friends, enemies),
            bridges: OnceLock::new(),
            strength: friends.iter().map(|friend| friend.strength).sum::<f32>().max(0.1),
            richest,
        }
    }
}

impl Plans {
    /// Those of a unit whose menu has these `objectives`.
    pub(super) fn of(around: Surroundings, groundwork: &Groundwork, objectives: &[usize]) -> Plans {
        let Surroundings { analysis, me, .. } = around;
        let Analysis { view, enemies, .. } = analysis;
        let others = groundwork.richest.iter().filter(|nth| !objectives.contains(nth));
        let objectives =
            Vec::from_iter(objectives.iter().chain(others).take(Tours::TARGETS).copied());
        // A small army shares its objectives out. In a large one, whoever is on the way keeps theirs.
        let is_small = analysis.friends.len() <= SMALL_ARMY;
        let left_to_friends = |objective: usize| {
            let turns = |unit: &Fighter| analysis.turns_to(objective, unit, unit.unit.at);
            let is_sooner = |friend: &Fighter| turns(friend) < turns(me).min(analysis.turns_left);
            let keeps = |friend: &Fighter| friend.bound_for == Some(objective) && is_sooner(friend);
            !is_small && around.friends().any(keeps)
        };
        let Groundwork { blockers, strength, .. } = groundwork;
        let stakes = &Stakes::of_view(view);
        let planner = Planner { view, stakes, blockers, enemies, strength: *strength };
        let helpers = around.friends().filter(|_| is_small);
        let courses = planner.courses(me, &objectives, left_to_friends, helpers);
        let best = courses.iter().map(Course::best_prize).fold(Prize::default(), Prize::or);
        let is_engineer = me.unit.mobility == Mobility::Engineer;
        let bridges = if is_engineer { nearest_bridges(around, groundwork) } else { Vec::new() };
        Plans { courses, best, bridges }
    }

    pub(super) fn course(&self, choice: &Choice) -> Option<&Course> {
        self.courses.iter().find(|course| Some(course.objective) == choice.goal)
    }

    pub(super) fn prize(&self, choice: &Choice) -> Prize {
        let prize = self.course(choice).and_then(|course| match choice.slot {
            Slot::Round(_) => course.round.map(|round| round.prize),
            _ => Some(course.prize),
        });
        prize.unwrap_or_default()
    }

    /// The bridge that `choice` would demolish.
    pub(super) fn bridge(&self, analysis: &Analysis, choice: &Choice) -> Option<Bridge> {
        let Task::Demolish { at } = choice.task else { return None };
        let hex = analysis.view.map.frame().nearest_hex(at);
        self.bridges.iter().find(|&&(known, _)| known == hex).map(|&(_, bridge)| bridge)
    }

    /// Whether a small army would plainly do well to take `choice`.
    pub(super) fn is_hinted(&self, analysis: &Analysis, choice: &Choice) -> bool {
        let is_free = choice.goal.is_some_and(|goal| analysis.fronts[goal].garrison == 0.0);
        let is_round = matches!(choice.slot, Slot::Round(_));
        let takes = (is_free || is_round) && self.prize(choice).is_quickest(self.best);
        // It goes on with the bridge that it is at, and otherwise makes for the nearest.
        let urgent = self.bridges.iter().find(|(_, bridge)| bridge.should_fall());
        let demolition =
            urgent.map(|&(at, _)| Task::Demolish { at: analysis.view.map.frame().place(at) });
        let guards = analysis.lead > 0.0 && Some(choice.task) == demolition;
        analysis.friends.len() <= SMALL_ARMY && (takes || guards)
    }
}

fn nearest_bridges(around: Surroundings, groundwork: &Groundwork) -> Vec<(Hex, Bridge)> {
    let Surroundings { analysis, me, .. } = around;
    let mut hexes = groundwork.bridges.get_or_init(|| bridges::all(&analysis.view.map)).clone();
    let task = |hex| Task::Demolish { at: analysis.view.map.frame().place(hex) };
    hexes.sort_by_key(|&hex| (task(hex) != me.unit.task, hex.distance(me.unit.at)));
    hexes.truncate(Slot::BRIDGES);
    let marcher = |fighter: &Fighter| {
        let strength = fighter.strength * fighter.certainty / groundwork.strength;
        let marcher = Marcher { at: fighter.unit.at, strength, speed: fighter.speed };
        (fighter.unit.domain() == Domain::Land).then_some(marcher)
    };
    let friends = Vec::from_iter(around.friends().chain([me]).filter_map(marcher));
    let enemies = Vec::from_iter(around.enemies().filter_map(marcher));
    let weigh = |hex: Hex| {
        let turns = hex.distance(me.unit.at).saturating_sub(1) as f32 / me.speed + 0.5;
        (hex, Bridge::weigh(&analysis.view, hex, turns, &friends, &enemies))
    };
    hexes.into_iter().map(weigh).collect()
}
