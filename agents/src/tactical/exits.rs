//! When a script takes a unit off the map.

use sandtable_env::tactical::{Choice, Slot, TacticalMenu};

/// The turns to spare with which a unit sets out for an exit, if it has had other work until then.
const MARGIN: f32 = 1.5;

/// The exit that the unit should make for now, if any. If the exits are worth more than all else it
/// goes at once. Otherwise it fights until just in time, and stays if it has ground to hold.
pub(super) fn wanted(menu: &TacticalMenu) -> Option<usize> {
    let analysis = menu.analysis();
    let me = menu.unit();
    let turns = |exit| analysis.turns_to(exit, me, me.unit.at);
    let exits = menu.objectives().iter().copied().filter(|&exit| {
        analysis.fronts[exit].is_exit()
            && analysis.can_hold(exit, me)
            && turns(exit) <= analysis.turns_left
    });
    let promise = |&exit: &usize| {
        let front = &analysis.fronts[exit];
        front.value / (4.0 + turns(exit) + front.garrison)
    };
    let exit = exits.max_by(|a, b| promise(a).total_cmp(&promise(b)))?;
    let is_time = analysis.turns_left - turns(exit) < MARGIN && me.errand.is_none();
    let ends_in_defeat = analysis.final_lead(exit, me).is_some_and(|lead| lead < 0.0);
    let is_last_chance = analysis.turns_left - turns(exit) < 1.0;
    ((analysis.is_escape() || is_time) && (!ends_in_defeat || is_last_chance)).then_some(exit)
}

/// The exit for which `choice` sets out, or by which it leaves.
pub(super) fn taken_by(menu: &TacticalMenu, choice: &Choice) -> Option<usize> {
    let goal = match choice.slot {
        Slot::Objective(nth) => Some(menu.objectives()[nth]),
        _ => choice.leaves,
    };
    goal.filter(|&objective| menu.analysis().fronts[objective].is_exit())
}
