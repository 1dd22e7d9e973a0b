//! The row about each open slot. Most of it restates the slot's [`Choice`].

use sandtable_rules::tactical::{Domain, Journey, Mobility};

use super::{Aims, balance, squash};
use crate::features;
use crate::tactical::blockers::held_up;
use crate::tactical::plans::Plans;
use crate::tactical::{Analysis, Choice, Fighter, Front, Slot, Strike, TacticalMenu};

features! {
    struct Row {
        /// The kind of slot. Scale: flag.
        keep, defend, step, march, attack, objective, resupply, take_cover, bridge, demolish, seek,
        regroup,
        /// Whether the unit already has this order. Scale: flag.
        standing,
        /// The share of the turn that it would spend moving. Scale: 0 to 1.
        travel,
        /// What cover would add to its firepower where it ends the turn. Scale: squash 0.7.
        cover,
        /// Whether that hex conceals it. Scale: flag.
        concealed,
        /// A turn's damage from the enemies that have the hex in range, and from those that could
        /// close in. Scale: squash 0.3.
        fire, threat,
        /// The part of that fire which it could not return. Scale: squash 0.2.
        outranged,
        /// Its best exchange in a turn of fire from there, in firepower destroyed less firepower
        /// lost. Scale: squash 0.2.
        opening,
        /// The strength of the friends close by. Scale: squash 2.
        support,
        /// How near the nearest known enemy is. Scale: 1 over the hexes.
        closeness,
        /// Its best exchange after a further turn's march. Scale: squash 0.2.
        prospect,
        /// The firepower that it would destroy by firing back. Scale: squash 0.3.
        riposte,
        /// How sure it is to be seen. Scale: 0 to 1.
        watched,
        /// Whether it would be out of supply, and whether a friend has the hex or is sent there.
        /// Scale: flag.
        unsupplied, crowded,
        /// A turn's damage, if each enemy shares its fire among all its targets. Scale: squash 0.2.
        brunt,
        /// The damage that friends could do to those enemies. Scale: squash 0.5.
        backing,
        /// The most that it and its friends could do to one enemy, over what that can still take.
        /// Scale: squash 0.7.
        quarry,
        /// The enemy's strength next to the hex. Scale: squash 1.5.
        contact,
        /// The enemy's strength within a few hexes. Scale: squash 2.
        pressure,
        /// How near the nearest enemy gun or supply unit is. Scale: 1 over the hexes.
        soft_target,
        /// The enemies out of sight whose last known hexes it would see. Scale: squash 1.
        scouting,
        /// The strength of the friends next to the hex. Scale: squash 1.5.
        flanks,
        /// The strength of the friendly guns that cover it. Scale: squash 1.
        gun_cover,
        /// The brunt over the damage that the unit can still take. Scale: 0 to 2.
        doom,
        /// The hexes that it would come nearer to the middle of the army. Scale: squash 3.
        massing,
        /// The value of the objective on which it would end: one that the side holds, or takes.
        /// Scale: squash 1.
        guards, takes,
        /// How soon an enemy could be at that objective. Scale: 2 over 1 plus its turns.
        post_menace,
        /// How much nearer it would come to its errand, the main effort, and the nearest objective
        /// not held and held. Scale: turns, from −2 to 2.
        errand_gain, effort_gain, unheld_gain, own_gain,
        /// How near it would be to the main effort. Scale: 2 over 1 plus the hexes.
        effort_closeness,
        /// The odds of its attack. Scale: odds.
        odds,
        /// The share of the turn that it would spend firing. Scale: 0 to 1.
        firing,
        /// The damage that it would do and take, and the firepower destroyed less that lost. Scale:
        /// squash 0.2.
        dealt, taken, exchange,
        /// The damage that friends already sent should do to the target. Scale: squash 0.3.
        incoming,
        /// How many more friends could join in. Scale: squash 1.5.
        reserves,
        /// The target's damage. Scale: 0 to 2.
        target_damage,
        /// Whether the target fires from afar, and whether it is on an objective. Scale: flag.
        target_ranged, target_on_objective,
        /// Its firepower against the army's mean. Scale: odds.
        target_firepower,
        /// What cover adds to that. Scale: squash 0.7.
        target_cover,
        /// How near the attack, with those already ordered, comes to destroying it. Scale: 0 to
        /// 1.5, and enough at 1.
        finishing,
        /// Whether the side or the enemy holds the objective that the slot marches on. Scale: flag.
        goal_ours, goal_theirs,
        /// Its points over those of the average objective. Scale: squash 1.
        goal_value,
        /// The turns that the unit needs to get there. Scale: squash 3.
        goal_turns,
        /// Whether the unit cannot hold it in time, whether it is its errand, and whether it is the
        /// main effort. Scale: flag.
        goal_too_far, goal_is_errand, goal_is_effort,
        /// The strength of the friends and the enemies near it, and of the enemy on it. Scale:
        /// squash 2.
        goal_friends, goal_enemies, goal_garrison,
        /// How soon an enemy could be there. Scale: 2 over 1 plus its turns.
        goal_menace,
        /// The strength of the friends sent to it. Scale: squash 2.
        goal_sent,
        /// What its terrain adds to a defender. Scale: squash 2.
        goal_cover,
        /// Whether the lead turns on it. Scale: flag.
        goal_decides,
        /// The turns by which the unit would get there before the enemy. Scale: half of squash 2.
        goal_race,
        /// Whose exit the objective is that the slot marches or ends on. Scale: 1 the side's, −1
        /// the enemy's, or 0.
        site_exit,
        /// Whom it pays. Scale: 1 only the side, −1 only the enemy, 0 either.
        site_bias,
        /// Whether it pays by the turn. Scale: flag.
        site_per_turn,
        /// The strength of the friends due near it, less the enemy's. Scale: squash 2.
        site_relief,
        /// What the unit adds to the lead by leaving the map. Scale: squash 0.05.
        leaves,
        /// The sign of the final lead, if its leaving ends the game. Scale: −1 to 1.
        ends_game,
        /// What the best tour of up to three objectives that begins so would add to the lead, if the
        /// enemy stayed where it is. Scale: squash 0.7.
        prize,
        /// That over the best slot's. Scale: 0 to 1.
        prize_share,
        /// Whether such a tour would give the side the lead that it lacks. Scale: flag.
        prize_wins,
        /// The turns that the quickest of those leaves to spare. Scale: squash 3.
        prize_slack,
        /// Whether no slot wins more surely, or much sooner. Scale: flag.
        prize_quickest,
        /// The enemy's strength that would cross the bridge to be demolished, and the side's own, against
        /// all of the side's. Scale: squash 1.
        bridge_threat, bridge_need,
        /// The turns by which it would fall before an enemy came. Scale: half of squash 1.
        bridge_race,
        /// Whether it is a way round, and whether it is a direct way that is blocked. Scale: flag.
        way_round, way_blocked,
        /// How soon the army could beat what blocks that way. Scale: 2 over 1 plus the turns.
        plug_weakness,
        /// The turns that the way round takes. Scale: squash 3.
        round_turns,
        /// Whether it is one of the hexes that only a wide menu offers. Scale: flag.
        post,
        /// The strength of the friends whose way to the main effort it would bar. Scale: squash 1.
        in_the_way,
        /// The strength of the friends that cannot get to the objective unless a bridge is built.
        /// Scale: squash 1.
        goal_cut_off,
        /// The part of the brunt that enemies would have to leave a dug-in post for. Scale: squash 0.2.
        unlikely_brunt,
        /// Whether it would end within 2 hexes of an enemy objective with no known garrison. Scale: flag.
        near_unknown,
        /// The target's strength against the unit's. Scale: odds.
        target_strength,
        /// Whether the target is a supply unit, and whether it is dug in. Scale: flag.
        target_supplier, target_dug_in,
        /// How many other friends the target could attack. Scale: squash 1.5.
        target_targets,
        /// The damage that those could do to it in a turn. Scale: squash 0.3.
        target_besieged,
        /// How easily it could get away: its speed against the unit's. Scale: odds.
        target_speed,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(menu: &TacticalMenu, aims: &Aims, out: &mut Vec<f32>) {
    let analysis = menu.analysis();
    let me = menu.unit();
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
    let plans = menu.plans();
    let around = menu.surroundings();
    let is_unknown =
        |&&nth: &&usize| analysis.fronts[nth].theirs && analysis.fronts[nth].garrison == 0.0;
    let unknown = menu.objectives().iter().find(is_unknown).filter(|_| analysis.view.fog);
    for choice in menu.all_choices() {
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
            row.strike(analysis, strike, me);
        }
        if let Some(exit) = choice.leaves {
            row.leaves = squash(analysis.exit_lead(exit, me), 0.05);
            row.ends_game =
                analysis.final_lead(exit, me).map_or(0.0, |lead| squash(lead, 0.001) / 2.0);
        }
        if let Some(objective) = choice.goal {
            row.goal(menu, objective);
        }
        row.plan(plans, analysis, choice);
        if let Some(effort) = aims.main_effort.filter(|_| me.unit.domain().is_surface()) {
            row.in_the_way = squash(held_up(map, effort, choice.end, around.friends()), 1.0);
        }
        row.near_unknown =
            unknown.is_some_and(|&nth| analysis.fronts[nth].at.distance(choice.end) <= 2).into();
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
            unlikely_brunt: squash(exposure.unlikely_brunt, 0.2),
            post: matches!(choice.slot, Slot::Post(_)).into(),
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
            Slot::March(_) | Slot::Post(_) => &mut row.march,
            Slot::Attack(_) => &mut row.attack,
            Slot::Objective(_) | Slot::Round(_) | Slot::FarObjective => &mut row.objective,
            Slot::Resupply => &mut row.resupply,
            Slot::Cover => &mut row.take_cover,
            Slot::Bridge => &mut row.bridge,
            Slot::Demolish | Slot::FarBridge(_) => &mut row.demolish,
            Slot::Seek => &mut row.seek,
            Slot::Regroup => &mut row.regroup,
        } = 1.0;
        row
    }

    fn plan(&mut self, plans: &Plans, analysis: &Analysis, choice: &Choice) {
        if let Some(bridge) = plans.bridge(analysis, choice) {
            [self.bridge_threat, self.bridge_need, self.bridge_race] = bridge.features();
        }
        let Some(course) = plans.course(choice) else { return };
        [self.prize, self.prize_share, self.prize_wins, self.prize_slack, self.prize_quickest] =
            plans.prize(choice).features(plans.best);
        let is_round = matches!(choice.slot, Slot::Round(_));
        self.way_round = is_round.into();
        self.way_blocked = (!is_round && course.plug.is_some()).into();
        self.plug_weakness = course.plug.map_or(0.0, |turns| 2.0 / (1.0 + turns));
        self.round_turns = course.round.map_or(0.0, |round| squash(round.turns, 3.0));
    }

    fn site(&mut self, front: &Front) {
        self.site_exit = front.exit;
        self.site_bias = front.bias;
        self.site_per_turn = front.per_turn.into();
        self.site_relief = squash(front.relief, 2.0);
    }

    fn strike(&mut self, analysis: &Analysis, strike: &Strike, me: &Fighter) {
        let target = &analysis.enemies[strike.target];
        self.odds = balance(strike.odds);
        self.firing = strike.share;
        self.dealt = squash(strike.dealt, 0.2);
        self.taken = squash(strike.taken, 0.2);
        self.exchange = squash(strike.dealt * target.firepower - strike.taken * me.firepower, 0.2);
        self.incoming = squash(strike.incoming, 0.3);
        self.reserves = squash(strike.reserves, 1.5);
        self.target_damage = 2.0 * target.unit.damage.to_f32();
        self.target_firepower = balance(target.firepower);
        self.target_cover = squash(target.cover - 1.0, 0.7);
        self.finishing = ((strike.dealt + strike.incoming) / target.health()).min(1.5);
        self.target_strength = balance(target.strength / me.strength.max(0.01));
        self.target_supplier = target.supplier.into();
        self.target_dug_in = (target.unit.fortification.to_f32() > 0.0).into();
        self.target_targets = squash(target.targets, 1.5);
        self.target_besieged = squash(target.besieged, 0.3);
        self.target_speed = balance(target.speed / me.speed);
        self.target_ranged = (target.unit.stats.range > 1).into();
        self.target_on_objective = analysis.cells[target.unit.at].objective.is_some().into();
    }

    fn goal(&mut self, menu: &TacticalMenu, objective: usize) {
        let analysis = menu.analysis();
        let me = menu.unit();
        let front = &analysis.fronts[objective];
        let turns = analysis.turns_to(objective, me, me.unit.at);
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
        if me.unit.mobility == Mobility::Engineer {
            let is_cut_off = |friend: &&Fighter| {
                friend.unit.domain() == Domain::Land && !analysis.can_hold(objective, friend)
            };
            let cut_off = menu.surroundings().friends().filter(is_cut_off);
            self.goal_cut_off = squash(cut_off.fold(0.0, |sum, friend| sum + friend.strength), 1.0);
        }
        self.goal_decides = analysis.turns_on(front).into();
        self.goal_race = squash(front.enemy_turns - turns, 2.0) / 2.0;
    }
}
