//! A critic's row about a unit. Its own side's rows and the enemy's have columns of their own.

use sandtable_rules::tactical::{Domain, Mobility, Task};
use sandtable_rules::{BySide, Ratio, Side};

use super::Overview;
use crate::features;
use crate::scale::{balance, squash};
use crate::tactical::blockers::held_up;
use crate::tactical::{Fighter, Front};

features! {
    struct Row {
        /// Always 1, and so the row's weight. Scale: flag.
        present,
        /// Whether it is of that kind. Scale: flag.
        ranged, air, naval, supplier, engineer,
        /// Its speed against 2.5 hexes a turn, and its firepower against the mean. Scale: odds.
        speed, firepower,
        /// Its damage, fatigue, fortification and lack of supply. Scale: times 2, and fatigue times
        /// 3.
        damage, fatigue, fortification, hunger,
        /// How far it is beyond the reach of supply. Scale: 0 to 1.
        cut_off,
        /// What its terrain adds to its firepower. Scale: squash 0.7.
        cover,
        /// Whether the enemy sees it, and whether it has ever. Scale: flag.
        seen, known,
        /// The damage of the enemies that have it in range, and of those that could within a turn.
        /// Scale: squash 0.3.
        fire, threat,
        /// The damage of those that could within three turns. Scale: squash 0.7.
        menace,
        /// The part of that fire which it could not return. Scale: squash 0.3.
        outranged,
        /// Its best exchange with an enemy that it could fire on in this turn, and within three.
        /// Scale: squash 0.3.
        opening, prospect,
        /// The damage that it would take and the firepower that it would destroy in a turn, if
        /// every unit shared its fire among its best targets. Scale: squash 0.3.
        brunt, harvest,
        /// That damage over what it can still take. Scale: 0 to 2.
        doom,
        /// The same damage and firepower within three turns. Scale: squash 0.3.
        later_brunt, later_harvest,
        /// Whether it has that order. Scale: flag.
        attacking, marching,
        /// The movement that it has saved toward its next hex. Scale: squash 1.
        movement_saved,
        /// The strength of the friends within 2 hexes, and within 6. Scale: squash 2, and squash 3.
        support, company,
        /// How near the nearest enemy is. Scale: 2 over 1 plus the hexes.
        closeness,
        /// Whether it stands on an objective of its side's. Scale: flag.
        on_objective,
        /// How near the nearest objective to take is. Scale: 4 over 2 plus the turns.
        to_take,
        /// The turns that it would have to spare there. Scale: half of squash 2, and at least 0.
        in_time,
        /// How near the nearest objective of its side's is. Scale: 4 over 2 plus the turns.
        to_guard,
        /// The turns left. Scale: squash 6, less 1.
        turns_left,
        /// Its side's lead. Scale: half of squash 0.1.
        leading,
        /// Whether it is ordered to demolish a bridge. Scale: flag.
        demolishing,
        /// How near that bridge is. Scale: 2 over the hexes.
        demolition_nearness,
        /// The strength of the friends whose way to its nearest objective it bars. Scale: squash 1.
        in_the_way,
        /// Whether it cannot move. Scale: flag.
        immobile,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

/// Returns the harm that each army could do if all were in range.
pub(super) fn describe(overview: &Overview, out: &mut Vec<f32>) -> BySide<f32> {
    let armies = &overview.armies;
    let mut rows =
        BySide::new(|side| Vec::from_iter(armies[side].iter().map(|unit| Row::of(overview, unit))));
    let mut punch = BySide::new(|_| f32::EPSILON);
    let mut shots = Vec::with_capacity(armies.blue.len().max(armies.red.len()));
    let BySide { blue, red } = &mut rows;
    for side in Side::BOTH {
        let (own, others) =
            if side == Side::Blue { (&mut *blue, &mut *red) } else { (&mut *red, &mut *blue) };
        for (attacker, own) in armies[side].iter().zip(own) {
            shots.clear();
            for (target, other) in armies[side.enemy()].iter().zip(others.iter_mut()) {
                shots.push(aim(overview, attacker, own, target, other));
            }
            punch[side] += shots.iter().map(|shot| shot.harm).sum::<f32>();
            share_fire(&shots, own, others);
        }
    }
    for (block, side) in [overview.side, overview.side.enemy()].into_iter().enumerate() {
        for (row, me) in rows[side].iter_mut().zip(&armies[side]) {
            row.doom = (row.brunt / me.health()).min(2.0);
            row.squash_sums();
            let weight = 12.0 * (me.firepower * (1.0 - me.unit.damage.to_f32()) + 0.3)
                / overview.size.max(6.0);
            let mut blocks = [[0.0; NAMES.len()]; 2];
            blocks[block] = row.values().map(|value| value * weight.min(4.0));
            out.extend(blocks.as_flattened());
        }
    }
    BySide::new(|side: Side| punch[side] / armies[side.enemy()].len().max(1) as f32)
}

/// What one unit could do to another.
#[derive(Clone, Copy, Default)]
struct Shot {
    /// A turn's damage to the target and to the attacker, and the firepower that the target loses.
    dealt: f32,
    taken: f32,
    harm: f32,
    /// How much of that is within this turn's reach, and within three turns'.
    reach: [f32; 2],
    appeal: f32,
}

/// Shares one attacker's fire among its `shots`, by their appeal.
fn share_fire(shots: &[Shot], own: &mut Row, targets: &mut [Row]) {
    let weight = |shot: &Shot, when: usize| (shot.appeal * shot.reach[when]).powi(2);
    let totals = [0, 1].map(|when| shots.iter().map(|shot| weight(shot, when)).sum::<f32>() + 1e-4);
    for (shot, target) in shots.iter().zip(targets).filter(|(shot, _)| shot.reach[1] > 0.0) {
        let [soon, later] = [0, 1].map(|when| shot.reach[when] * weight(shot, when) / totals[when]);
        (target.brunt, target.later_brunt) =
            (target.brunt + soon * shot.dealt, target.later_brunt + later * shot.dealt);
        (own.harvest, own.later_harvest) =
            (own.harvest + soon * shot.harm, own.later_harvest + later * shot.harm);
        own.brunt += 0.5 * soon * shot.taken;
    }
}

/// Adds what `attacker` could do to `target` to both their rows.
#[inline]
fn aim(
    overview: &Overview,
    attacker: &Fighter,
    own: &mut Row,
    target: &Fighter,
    other: &mut Row,
) -> Shot {
    let (from, into) = (attacker.unit.at, target.unit.at);
    let distance = from.distance(into);
    other.closeness = other.closeness.max(2.0 / (1 + distance) as f32);
    let Some(odds) = attacker.odds(target, overview.views.blue.map.rules()) else {
        return Shot::default();
    };
    let dealt = overview.gunnery.damage(odds);
    let turns = attacker.turns_to_fire_on(into);
    let soon = (1.0 - turns / 1.2).max(0.0);
    let later = (1.0 - turns / 3.5).max(0.0);
    let answered = distance.min(attacker.unit.stats.range) <= target.unit.stats.range;
    let taken = if answered { overview.gunnery.damage(1.0 / odds) } else { 0.0 };
    let in_range = f32::from(turns == 0.0);
    other.fire += dealt * in_range;
    other.outranged += dealt * in_range * f32::from(!answered);
    other.threat += dealt * soon;
    other.menace += dealt * later;
    let exchange = dealt * target.firepower - 0.5 * taken * attacker.firepower;
    own.opening = own.opening.max(exchange * soon * (0.5 + 0.5 * other.seen));
    own.prospect = own.prospect.max(exchange * later);
    let appeal = (exchange + 0.05 + 0.1 * target.unit.damage.to_f32()).max(0.0);
    let reach = [soon * (0.3 + 0.7 * other.seen), later];
    Shot { dealt, taken, harm: dealt * target.firepower, reach, appeal }
}

impl Row {
    fn of(overview: &Overview, me: &Fighter) -> Row {
        let unit = &me.unit;
        let side = me.unit.id.side();
        let view = &overview.views[side];
        let contacts = &overview.views[side.enemy()].contacts;
        let contact = contacts.binary_search_by_key(&unit.id, |contact| contact.unit.id);
        let mut row = Row {
            present: 1.0,
            ranged: (unit.stats.range > 1).into(),
            air: (unit.domain() == Domain::Air).into(),
            naval: (unit.domain() == Domain::Naval).into(),
            supplier: me.supplier.into(),
            engineer: (unit.mobility == Mobility::Engineer).into(),
            speed: balance(me.speed / 2.5),
            firepower: balance(me.firepower),
            damage: 2.0 * unit.damage.to_f32(),
            fatigue: 3.0 * unit.fatigue.to_f32(),
            fortification: 2.0 * unit.fortification.to_f32(),
            hunger: 2.0 * (1.0 - unit.supply.to_f32()),
            cut_off: view.uses_supply.into(),
            cover: squash(view.map[unit.at].cover_for(unit.domain()).to_f32() - 1.0, 0.7),
            seen: contact.is_ok_and(|nth| contacts[nth].in_sight).into(),
            known: contact.is_ok().into(),
            attacking: matches!(unit.task, Task::Attack { .. }).into(),
            marching: matches!(unit.task, Task::Move { .. }).into(),
            movement_saved: squash(unit.movement_saved(), 1.0),
            turns_left: squash(overview.turns_left, 6.0) - 1.0,
            leading: squash(overview.lead(side), 0.1) / 2.0,
            ..Row::default()
        };
        for friend in overview.armies[side].iter().filter(|friend| friend.unit.id != unit.id) {
            let distance = friend.unit.at.distance(unit.at) as f32;
            row.support += friend.strength * (1.5 - 0.5 * distance).max(0.0);
            row.company += friend.strength * (1.0 - distance / 7.0).max(0.0);
            if friend.supplier {
                let beyond = distance - view.map.rules().supply_range() as f32;
                row.cut_off = row.cut_off.min((0.5 + beyond / 4.0).max(0.0));
            }
        }
        row.immobile = (unit.stats.speed == Ratio::ZERO).into();
        if let Task::Demolish { at } = unit.task {
            row.demolishing = 1.0;
            let hexes = view.map.frame().nearest_hex(at).distance(unit.at);
            row.demolition_nearness = 2.0 / hexes.max(1) as f32;
        }
        let unheld = view.objectives.iter().enumerate().filter(|(_, it)| it.held_by != Some(side));
        if let Some((nearest, _)) = unheld.min_by_key(|(_, it)| it.at.distance(unit.at))
            && unit.domain().is_surface()
        {
            let friends = overview.armies[side].iter();
            row.in_the_way = squash(held_up(&view.map, nearest, unit.at, friends), 1.0);
        }
        let (mut to_take, mut to_guard) = (Front::FAR, Front::FAR);
        for (index, objective) in view.objectives.iter().enumerate() {
            let turns = overview.turns_to_hold(index, me);
            let nearest =
                if objective.held_by == Some(side) { &mut to_guard } else { &mut to_take };
            *nearest = nearest.min(turns);
        }
        row.on_objective = (to_guard == 0.0).into();
        (row.to_take, row.to_guard) = (4.0 / (2.0 + to_take), 4.0 / (2.0 + to_guard));
        row.in_time = squash(overview.turns_left - to_take, 2.0).max(0.0) / 2.0;
        row
    }

    fn squash_sums(&mut self) {
        for harm in [
            &mut self.fire,
            &mut self.threat,
            &mut self.outranged,
            &mut self.opening,
            &mut self.prospect,
            &mut self.brunt,
            &mut self.harvest,
            &mut self.later_brunt,
            &mut self.later_harvest,
        ] {
            *harm = squash(*harm, 0.3);
        }
        self.menace = squash(self.menace, 0.7);
        self.support = squash(self.support, 2.0);
        self.company = squash(self.company, 3.0);
    }
}
