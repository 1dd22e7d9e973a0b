//! Two plans with one idea each.

use sandtable_env::tactical::{Slot, TacticalMenu};
use sandtable_rules::Dice;

use super::{best, exits};

/// Attacks an enemy that is next to it, and otherwise marches on the nearest objective not held.
pub(super) fn rush(menu: &TacticalMenu, dice: &mut Dice) -> usize {
    let analysis = menu.analysis();
    let me = menu.unit();
    let is_to_take = |&nth: &usize| !analysis.fronts[nth].ours && !analysis.fronts[nth].is_exit();
    let goal = exits::wanted(menu).or_else(|| menu.objectives().iter().copied().find(is_to_take));
    let is_next_to = |enemy: usize| analysis.enemies[enemy].unit.at.distance(me.unit.at) <= 1;
    best(menu, dice, |choice| match (choice.slot, choice.strike) {
        (_, Some(strike)) if is_next_to(strike.target) && !me.supplier => 3.0 + strike.dealt,
        (Slot::Objective(nth), _) if Some(menu.objectives()[nth]) == goal => 2.0,
        (Slot::Seek | Slot::Attack(_), _) if analysis.fronts.is_empty() => 1.0,
        (Slot::Defend, _) => 0.0,
        _ => -1.0,
    })
}

/// Puts a unit on each objective of its own half, gathers the rest round them, and digs in. Its
/// half is what it holds, and the nearer half of all that the enemy does not.
pub(super) fn hold(menu: &TacticalMenu, dice: &mut Dice) -> usize {
    let analysis = menu.analysis();
    let me = menu.unit();
    let in_own_half = |&objective: &usize| {
        let front = &analysis.fronts[objective];
        let nearer = analysis
            .fronts
            .iter()
            .filter(|other| other.ours || other.army_turns < front.army_turns);
        let is_free = !front.theirs && !front.is_exit();
        front.ours || (is_free && nearer.count() < (analysis.fronts.len() / 2).max(1))
    };
    let errand = me.errand.filter(in_own_half);
    let post = errand.or_else(|| menu.objectives().iter().copied().find(in_own_half));
    let near_enough = if errand.is_some() { 0 } else { 1 };
    let goal = post.filter(|&post| analysis.fronts[post].at.distance(me.unit.at) > near_enough);
    let goal = exits::wanted(menu).or(goal);
    best(menu, dice, |choice| match choice.slot {
        Slot::Objective(nth) if Some(menu.objectives()[nth]) == goal => 1.0,
        Slot::Defend => 0.0,
        _ => -1.0,
    })
}
