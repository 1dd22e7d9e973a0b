//! A row for each of the nearest other armies, friend or foe.

use super::beside;
use crate::campaign::Analysis;
use crate::features;
use crate::scale::squash;

/// How many of each kind a decision takes into account, which bounds its cost.
const NEAREST: usize = 5;
pub(super) const MOST: usize = 2 * NEAREST;

features! {
    struct Row {
        /// Whose it is. Scale: flag.
        friendly, hostile,
        /// How near it is. Scale: 3 over 1 plus the hexes.
        closeness,
        /// Whether it is on the next hex. Scale: flag.
        adjacent,
        /// Its TS against that of the army that is choosing. Scale: odds.
        size,
        /// Whether it is on an objective. Scale: flag.
        on_site,
        /// Of a friend: whether it has had its orders. Scale: flag.
        has_orders,
        /// Of a friend: how near it will be tonight. Scale: 3 over 1 plus the hexes.
        closeness_tonight,
        /// Of a foe: how lately it was seen. Scale: 1 in sight, and then less.
        freshness,
        /// Of a foe: the army's lead in skill over it. Scale: squash 5.
        lead_over,
        /// Of a foe: its DB. Scale: squash 4.
        ground,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(analysis: &Analysis, friend: usize, out: &mut Vec<f32>) {
    let me = &analysis.friends[friend];
    let closeness = |hex| 3.0 / (1.0 + me.at.distance(hex) as f32);
    let row = |at, strength| Row {
        closeness: closeness(at),
        adjacent: (me.at.distance(at) == 1).into(),
        size: beside(strength, me.strength),
        on_site: analysis.sites.iter().any(|site| site.at == at).into(),
        ..Row::default()
    };
    let friends = analysis.friends.iter().filter(|other| other.id != me.id).map(|other| Row {
        friendly: 1.0,
        has_orders: other.bound.is_some().into(),
        closeness_tonight: closeness(other.tonight()),
        ..row(other.at, other.strength)
    });
    let foes = analysis.foes.iter().map(|foe| Row {
        hostile: 1.0,
        freshness: foe.freshness,
        lead_over: squash(me.lead_over(foe), 5.0),
        ground: squash(foe.defense_bonus, 4.0),
        ..row(foe.at, foe.strength)
    });
    for mut rows in [Vec::from_iter(friends), Vec::from_iter(foes)] {
        rows.sort_by(|a, b| b.closeness.total_cmp(&a.closeness));
        out.extend(rows.iter().take(NEAREST).flat_map(Row::values));
    }
}
