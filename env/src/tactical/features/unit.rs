//! The row about each nearby unit.

use super::{balance, squash};
use crate::features;
use crate::tactical::Fighter;
use crate::tactical::choice::Surroundings;

const ENEMY_ROWS: usize = 5;
const FRIEND_ROWS: usize = 4;
pub(super) const MOST: usize = ENEMY_ROWS + FRIEND_ROWS;

features! {
    struct Row {
        /// Whether it is an enemy. Scale: flag.
        enemy,
        /// How sure its place is. Scale: 1 in sight, and less the longer it has gone unseen.
        certainty,
        /// How near it is to the unit that is choosing. Scale: 3 over 1 plus the hexes.
        closeness,
        /// Its strength. Scale: squash 1.
        strength,
        /// Its damage. Scale: 0 to 2.
        damage,
        /// Its speed against 2.5 hexes a turn. Scale: odds.
        speed,
        /// Whether it is of that kind. Scale: flag.
        ranged, air, supplier,
        /// How far it has dug in. Scale: times 2.
        fortification,
        /// Whether it is, or has been sent to be, on an objective. Scale: flag.
        on_objective,
        /// Of a friend: whether it has had its order, and whether it has an errand. Scale: flag.
        ordered, has_errand,
        /// Of an enemy: the odds of attacking it, and the odds of its attack. Scale: odds.
        odds, its_odds,
        /// Of an enemy: how soon it could attack. Scale: 1 over 1 plus its turns.
        imminence,
        /// Of an enemy: the damage that friends are already ordered to do to it. Scale: squash 0.3.
        incoming,
        /// Of an enemy: how many other friends it could attack. Scale: squash 1.5.
        targets,
        /// Of an enemy: the damage that those could do to it in a turn. Scale: squash 0.3.
        besieged,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(around: Surroundings, out: &mut Vec<f32>) {
    let Surroundings { analysis, me, .. } = around;
    let common = |other: &Fighter| Row {
        certainty: other.certainty,
        closeness: 3.0 / (1.0 + other.post.distance(me.unit.at).max(1) as f32),
        strength: squash(other.strength, 1.0),
        damage: 2.0 * other.unit.damage.to_f32(),
        speed: balance(other.speed / 2.5),
        ranged: (other.unit.stats.range > 1).into(),
        air: (!other.unit.domain().is_surface()).into(),
        supplier: other.supplier.into(),
        fortification: 2.0 * other.unit.fortification.to_f32(),
        on_objective: analysis.cells[other.post].objective.is_some().into(),
        ..Row::default()
    };
    for enemy in around.enemies().take(ENEMY_ROWS) {
        let rules = analysis.view.map.rules();
        let row = Row {
            enemy: 1.0,
            odds: balance(me.odds(enemy, rules).unwrap_or(0.0)),
            its_odds: balance(enemy.odds(me, rules).unwrap_or(0.0)),
            imminence: 1.0 / (1.0 + enemy.turns_to_fire_on(me.unit.at)),
            incoming: squash(enemy.incoming, 0.3),
            targets: squash(enemy.targets, 1.5),
            besieged: squash(enemy.besieged, 0.3),
            ..common(enemy)
        };
        out.extend(row.values());
    }
    for friend in around.friends().take(FRIEND_ROWS) {
        let ordered = friend.ordered.into();
        let has_errand = friend.errand.is_some().into();
        out.extend(Row { ordered, has_errand, ..common(friend) }.values());
    }
}
