//! A row for each other force that is on the field or on its way, but for the main enemy.

use sandtable_rules::battle::{Posture, Strategy, View};

use crate::battle::forecast::Standing;
use crate::features;
use crate::scale::{balance, squash};

/// How many forces a decision takes into account, which bounds its cost.
pub(super) const MOST: usize = 8;

features! {
    struct Row {
        /// Whose it is, on the field or on its way. Scale: flag.
        ally, enemy, ally_coming, enemy_coming,
        /// How soon it arrives. Scale: 1 over the rounds.
        soon,
        /// Its TS against that of the force that is choosing. Scale: odds.
        strength,
        /// An ally's lead over the main enemy, or the choosing force's over this enemy. Scale:
        /// squash 5.
        lead,
        /// The PB of the same pair. Scale: squash 3.
        position,
        /// Its casualties. Scale: percent over 30.
        casualties,
        /// Its DB. Scale: squash 4.
        defense_bonus,
        /// Whether it is so. Scale: flag.
        confused, besieged, assaulting,
        /// Its pick, if that is known. Scale: flag.
        attacks, defends, reorganizes, retreats,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(view: &View, standing: &Standing, out: &mut Vec<f32>) {
    let situation = &view.situation;
    let [own, main_enemy] = standing.forces;
    let others = situation.forces().filter(|force| !standing.forces.contains(force));
    let counts = |&force: &usize| situation.is_on_field(force) || !situation.has_arrived(force);
    for number in others.filter(counts).take(MOST) {
        let force = &situation[number];
        let pick = view.pick_of(number).map(|pick| pick.strategy);
        let is_ally = force.side == view.side;
        let wait = force.arrives.saturating_sub(situation.round());
        let pair = if is_ally { (number, main_enemy) } else { (own, number) };
        let [strength, own_strength] =
            [number, own].map(|f| situation[f].troop_strength().to_f64() + 1e-6);
        let picks = |posture| (pick.map(Strategy::posture) == Some(posture)).into();
        let row = Row {
            ally: (is_ally && wait == 0).into(),
            enemy: (!is_ally && wait == 0).into(),
            ally_coming: (is_ally && wait > 0).into(),
            enemy_coming: (!is_ally && wait > 0).into(),
            soon: if wait > 0 { 1.0 / wait as f32 } else { 0.0 },
            strength: balance((strength / own_strength).min(1e6) as f32),
            lead: squash(situation.lead(pair.0, pair.1) as f32, 5.0),
            position: squash(situation.position(pair.0, pair.1) as f32, 3.0),
            casualties: force.casualties as f32 / 30.0,
            defense_bonus: squash(force.defense_bonus as f32, 4.0),
            confused: force.confused.into(),
            besieged: force.besieged.into(),
            assaulting: force.assaulting.into(),
            attacks: picks(Posture::Attack),
            defends: picks(Posture::Defense),
            reorganizes: (pick == Some(Strategy::Reorganize)).into(),
            retreats: picks(Posture::Retreat),
        };
        out.extend(row.values());
    }
}
