//! A rule of thumb for who is winning.

use sandtable_rules::tactical::Tactical;
use sandtable_rules::{BySide, Side};

use super::{Overview, objective};
use crate::scale::squash;
use crate::tactical::Fighter;

/// The [`might`] of a whole and fresh unit of firepower 1 that stands in the open.
const WHOLE: f32 = 1.25;

/// Blue's payoff, from what is left of each army and the points that their positions promise. As
/// the end nears, the armies count for less and the points held for more.
pub(in crate::tactical) fn appraise(game: &Tactical) -> f32 {
    let overview = Overview::of(game, Side::Blue);
    let armies = BySide::new(|side| {
        overview.armies[side].iter().map(might).sum::<f32>() + 0.1 + off_the_map(&overview, side)
    });
    let promised_lead = objective::describe(&overview, &mut Vec::with_capacity(256));
    let lateness = 1.0 / overview.turns_left;
    let odds = (1.5 - lateness) * (armies.blue / armies.red).ln()
        + 1.5 * promised_lead
        + 3.0 * lateness * overview.lead(Side::Blue);
    squash(odds, 1.0) / 2.0
}

/// The might of the units still to come, and of those that have left by an exit. Those count as far
/// as the game is about leaving: where it is about ground, they are missed.
fn off_the_map(overview: &Overview, side: Side) -> f32 {
    let to_come: f32 = overview.timetables[side].0.iter().map(|late| might(&late.fighter)).sum();
    let ground = overview.stakes.share(|objective| objective.exit != Some(side));
    to_come + WHOLE * overview.withdrawn[side] * (1.0 - ground)
}

/// Mostly the firepower that damage has left, which counts double if it reaches far. A little is
/// for being alive at all, and for being fresh and in cover.
fn might(fighter: &Fighter) -> f32 {
    let reach = if fighter.unit.stats.range > 1 { 2.0 } else { 1.0 };
    fighter.firepower * (0.05 + reach * fighter.health())
        + 0.1 * fighter.strength * (1.0 + fighter.cover.min(2.5))
}
