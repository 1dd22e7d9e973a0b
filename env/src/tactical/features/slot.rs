//! The row about each open slot. Most of it restates the slot's [`Choice`].

use sandtable_rules::tactical::{Domain, Journey};

use super::{Aims, balance, squash};
use crate::features;
use crate::tactical::{Analysis, Choice, Front, Slot, Strike, TacticalMenu};

features! {
    struct Row {
        keep, defend, step, march, attack, objective, resupply, take_cover, bridge, demolish, seek, regroup,
        /// Whether the unit already has this order.
        standing,
        travel, cover, concealed, fire, threat, outranged, opening, support, closeness,
        prospect, riposte, watched, unsupplied, crowded,
        brunt, backing, quarry, contact, pressure, soft_target, scouting, flanks, gun_cover,
        /// The brunt over the damage that the unit can still take.
        doom,
        /// The hexes that it would come nearer to the middle of the army.
        massing,
        /// The value of the objective on which the unit would end: one that it holds, or takes.
        guards, takes,
        /// How soon the enemy could be at that objective.
        post_menace,
        /// The turns that it would come nearer to each of its [`Aims`].
        errand_gain, effort_gain, unheld_gain, own_gain,
        /// How near it would be to the main effort.
        effort_closeness,

        odds, firing, dealt, taken, exchange, incoming, reserves,
        target_damage, target_ranged, target_on_objective, target_firepower, target_cover,
        /// How near the attack, with those already ordered, comes to destroying the target.
        finishing,

        /// Of the objective that an objective slot marches on.
        goal_ours, goal_theirs, goal_value, goal_turns, goal_too_far, goal_is_errand, goal_is_effort,
        goal_friends, goal_enemies, goal_garrison, goal_menace, goal_sent, goal_cover, goal_decides,
        /// By how much the unit would get there before the enemy.
        goal_race,

        /// Of the objective that the slot marches on, or else ends on: whether it is the side's exit
        /// or at −1 the enemy's, whether it pays only the side or at −1 only the enemy, whether it
        /// pays by the turn, and the friends due near it less the enemies.
        site_exit, site_bias, site_per_turn, site_relief,
        /// What the unit adds to the lead by leaving the map, and if that ends the game, the sign
        /// of the final lead.
        leaves, ends_game,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(menu: &TacticalMenu, aims: &Aims, out: &mut Vec<f32>) {
    let (analysis, me) = (menu.analysis(), menu.unit());
    let all_aims = [aims.errand, aims.main_effort, aims.nearest_unheld, aims.nearest_own];
    let map = &analysis.view.map;
    let journeys = all_aims.map(|aim| aim.map(|aim| map.journeys(aim, me.unit.mobility)));
    let turns_from = |hex| {
        let mut found = [Journey::default(); 4];
        for (found, journeys) in found.iter_mut().zip(journeys) {
            *found = journeys.map_or(Journey::default(), |journeys| journeys[hex]);
        }
        [0, 1, 2, 3].map(|aim| me.turns_for(found[aim]))
    };
    let from_middle = me.unit.at.distance(analysis.middle) as f32;
    let now = turns_from(me.unit.at);
    for choice in menu.choices() {
        let mut row = Row::of(analysis, choice);
        row.standing = (choice.task == me.unit.task).into();
        row.doom = (choice.exposure.brunt / me.health()).min(2.0);
        row.massing = squash(from_middle - choice.end.distance(analysis.middle) as f32, 3.0);
        let then = turns_from(choice.end);
        [row.errand_gain, row.effort_gain, row.unheld_gain, row.own_gain] =
            std::array::from_fn(|aim| (now[aim] - then[aim]).clamp(-2.0, 2.0));
        if let Some(effort) = aims.main_effort {
            row.effort_closeness =
                2.0 / (1.0 + analysis.fronts[effort].at.distance(choice.end) as f32);
        }
        if let Some(strike) = &choice.strike {
            row.strike(analysis, strike, me.firepower);
        }
        if let Some(exit) = choice.leaves {
            row.leaves = squash(analysis.exit_lead(exit, me), 0.05);
            row.ends_game =
                analysis.final_lead(exit, me).map_or(0.0, |lead| squash(lead, 0.001) / 2.0);
        }
        if let Slot::Objective(nth) = choice.slot {
            row.goal(menu, menu.objectives()[nth]);
        }
        out.extend_from_slice(&row.values());
    }
}

impl Row {
    #[inline]
    fn of(analysis: &Analysis, choice: &Choice) -> Row {
        let exposure = &choice.exposure;
        let mut row = Row {
            travel: choice.travel,
            cover: squash(exposure.cover - 1.0, 0.7),
            concealed: analysis.view.map[choice.end].conceals.into(),
            fire: squash(exposure.fire, 0.3),
            threat: squash(exposure.threat, 0.3),
            outranged: squash(exposure.outranged, 0.2),
            opening: squash(exposure.opening, 0.2),
            support: squash(exposure.support, 2.0),
            prospect: squash(exposure.prospect, 0.2),
            riposte: squash(exposure.riposte, 0.3),
            brunt: squash(exposure.brunt, 0.2),
            backing: squash(exposure.backing, 0.5),
            quarry: squash(exposure.quarry, 0.7),
            contact: squash(exposure.contact, 1.5),
            pressure: squash(exposure.pressure, 2.0),
            soft_target: exposure.soft_target,
            scouting: squash(exposure.scouting, 1.0),
            flanks: squash(exposure.flanks, 1.5),
            gun_cover: squash(exposure.gun_cover, 1.0),
            watched: exposure.watched,
            closeness: exposure.closeness,
            unsupplied: (!exposure.supplied).into(),
            crowded: exposure.crowded.into(),
            ..Row::default()
        };
        if let Some(front) = choice.holds.or(choice.leaves).map(|nth| &analysis.fronts[nth]) {
            row.site(front);
            *(if front.ours { &mut row.guards } else { &mut row.takes }) = squash(front.value, 1.0);
            row.post_menace = 2.0 / (1.0 + front.enemy_turns);
        }
        *match choice.slot {
            Slot::Keep => &mut row.keep,
            Slot::Defend => &mut row.defend,
            Slot::Step(_) => &mut row.step,
            Slot::March(_) => &mut row.march,
            Slot::Attack(_) => &mut row.attack,
            Slot::Objective(_) => &mut row.objective,
            Slot::Resupply => &mut row.resupply,
            Slot::Cover => &mut row.take_cover,
            Slot::Bridge => &mut row.bridge,
            Slot::Demolish => &mut row.demolish,
            Slot::Seek => &mut row.seek,
            Slot::Regroup => &mut row.regroup,
        } = 1.0;
        row
    }

    fn site(&mut self, front: &Front) {
        self.site_exit = front.exit;
        self.site_bias = front.bias;
        self.site_per_turn = front.per_turn.into();
        self.site_relief = squash(front.relief, 2.0);
    }

    fn strike(&mut self, analysis: &Analysis, strike: &Strike, firepower: f32) {
        let target = &analysis.enemies[strike.target];
        self.odds = balance(strike.odds);
        self.firing = strike.share;
        self.dealt = squash(strike.dealt, 0.2);
        self.taken = squash(strike.taken, 0.2);
        self.exchange = squash(strike.dealt * target.firepower - strike.taken * firepower, 0.2);
        self.incoming = squash(strike.incoming, 0.3);
        self.reserves = squash(strike.reserves, 1.5);
        self.target_damage = 2.0 * target.unit.damage.to_f32();
        self.target_firepower = balance(target.firepower);
        self.target_cover = squash(target.cover - 1.0, 0.7);
        self.finishing = ((strike.dealt + strike.incoming) / target.health()).min(1.5);
        self.target_ranged = (target.unit.stats.range > 1).into();
        self.target_on_objective = analysis.cells[target.unit.at].objective.is_some().into();
    }

    fn goal(&mut self, menu: &TacticalMenu, objective: usize) {
        let (analysis, me) = (menu.analysis(), menu.unit());
        let (front, turns) =
            (&analysis.fronts[objective], analysis.turns_to(objective, me, me.unit.at));
        self.site(front);
        (self.goal_ours, self.goal_theirs) = (front.ours.into(), front.theirs.into());
        self.goal_value = squash(front.value, 1.0);
        self.goal_turns = squash(turns, 3.0);
        self.goal_too_far =
            (turns > analysis.turns_left || !analysis.can_hold(objective, me)).into();
        self.goal_is_errand = (me.errand == Some(objective)).into();
        self.goal_is_effort = (analysis.main_effort == Some(objective)).into();
        self.goal_friends = squash(front.friends, 2.0);
        self.goal_enemies = squash(front.enemies, 2.0);
        self.goal_garrison = squash(front.garrison, 2.0);
        self.goal_menace = 2.0 / (1.0 + front.enemy_turns);
        self.goal_sent = squash(front.sent, 2.0);
        self.goal_cover =
            squash(analysis.view.map[front.at].cover_for(Domain::Land).to_f32() - 1.0, 2.0);
        self.goal_decides = analysis.turns_on(front).into();
        self.goal_race = squash(front.enemy_turns - turns, 2.0) / 2.0;
    }
}
