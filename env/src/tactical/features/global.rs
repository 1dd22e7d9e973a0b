//! The row about the game, and about the unit that is choosing.

use sandtable_rules::Ratio;
use sandtable_rules::tactical::{Domain, Mobility};

use super::{Aims, balance, squash};
use crate::tactical::courses::SMALL_ARMY;
use crate::tactical::stakes::Stakes;
use crate::tactical::{Analysis, Fighter, Front, TacticalMenu};
use crate::{Menu, features};

features! {
    struct Row {
        /// The turns left, this one included. Scale: squash 10, less 0.5.
        turns_left,
        /// How near the end is. Scale: 2 over the turns left.
        last_turns,
        /// The share of the game that has passed. Scale: 0 to 1.
        time_used,
        /// The side's points less the enemy's, if nothing more changes hands. Scale: a share of all
        /// points.
        lead,
        /// The sign of that lead. Scale: −1, 0 or 1.
        leading,
        /// The objectives that nobody holds, by value. Scale: 0 to 1.
        unclaimed,
        /// Whether there are no objectives. Scale: flag.
        no_objectives,
        /// The share of the points that would end the game at once, for each side. Scale: 0 to 1,
        /// and 0 if there is none.
        need, enemy_need,
        /// Whether units need supply. Scale: flag.
        uses_supply,
        /// The number of the side's units. Scale: squash 8, less 0.8.
        army_size,
        /// The firepower that each side has lost. Scale: twice squash at the side's starting
        /// firepower.
        losses, enemy_losses,
        /// The firepower of the enemies that are known, and of those in sight. Scale: squash at the
        /// side's starting firepower.
        enemy_known, enemy_in_sight,
        /// The army's strength against that of the known enemy. Scale: odds.
        force_balance,
        /// The share of each army's strength that fires from afar. Scale: 0 to 2.
        guns, enemy_guns,
        /// The lead that the forces around the objectives promise. Scale: about −2 to 2.
        promised_lead,
        /// With points level, the lead in losses, which would then decide. Scale: −1 to 1, and
        /// nearly its sign.
        losing_less,
        /// The share of the army that has had its orders. Scale: 0 to 1.
        ordered,
        /// The unit's firepower when whole, and its strength now, against the army's mean. Scale:
        /// odds.
        firepower, strength,
        /// Its speed against 2.5 hexes a turn. Scale: odds.
        speed,
        /// Whether it fires beyond the next hex. Scale: flag.
        ranged,
        /// Its range beyond the next hex. Scale: squash 2.
        range,
        /// Its sight against 3 hexes. Scale: odds.
        sight,
        /// Its damage. Scale: 0 to 2.
        damage,
        /// Its fatigue. Scale: times 3.
        fatigue,
        /// How far it has dug in. Scale: times 2.
        fortification,
        /// Its supply. Scale: −2 with none, and 0 when full.
        supply,
        /// The movement that it has saved toward its next hex. Scale: squash 1.
        movement_saved,
        /// Whether it is of that kind. Scale: flag.
        naval, air, engineer, supplier,
        /// Whether it stands on an objective. Scale: flag.
        on_objective,
        /// Its hexes from the middle of the army. Scale: squash 4.
        detached,
        /// Whether it has an errand, and whether the side or the enemy holds that. Scale: flag.
        has_errand, errand_ours, errand_theirs,
        /// The errand's points over those of the average objective. Scale: squash 1.
        errand_value,
        /// The turns that the unit needs to get there. Scale: squash 3.
        errand_turns,
        /// The turns that it would then have to spare. Scale: squash 4.
        errand_slack,
        /// The strength of the friends and the enemies near the errand, and of the enemy on it.
        /// Scale: squash 2.
        errand_friends, errand_enemies, errand_garrison,
        /// How soon an enemy could be there. Scale: 2 over 1 plus its turns.
        errand_menace,
        /// Whether the side has a main effort, and whether that is the unit's errand. Scale: flag.
        has_effort, effort_is_errand,
        /// The main effort's points over those of the average objective. Scale: squash 1.
        effort_value,
        /// The turns that the unit needs to get there. Scale: squash 3.
        effort_turns,
        /// The turns that it would then have to spare. Scale: squash 4.
        effort_slack,
        /// The strength of the friends and the enemies near the main effort, of the enemy on it,
        /// and of the friends sent to it. Scale: squash 2.
        effort_friends, effort_enemies, effort_garrison, effort_sent,
        /// The turns that the army needs on average to get there. Scale: squash 3.
        effort_army_turns,
        /// Whether taking it would give the side the lead. Scale: flag.
        effort_decides,
        /// The turns to the nearest objective that the side does not hold, and to the nearest that
        /// it does. Scale: squash 3, less 1, and 1 if there is none.
        unheld_turns, own_turns,
        /// The strength of the enemies and the friends near that one of its own. Scale: squash 2.
        own_enemies, own_friends,
        /// Whether defending units fire on those that pass. Scale: flag.
        opportunity_fire,
        /// The strength that each side has still to come, counting less the later it is due. Scale:
        /// squash at the army's strength.
        coming, enemy_coming,
        /// How soon the first of that is due. Scale: 2 over 1 plus its turns.
        coming_soon, enemy_coming_soon,
        /// The lead in points already paid. Scale: a share of all points.
        scored_lead,
        /// The points still to be paid by the turn, and for each side's exits. Scale: a share of
        /// all points.
        per_turn_share, exit_share, enemy_exit_share,
        /// Whom the errand and the main effort pay. Scale: 1 only the side, −1 only the enemy, 0
        /// either.
        errand_bias, effort_bias,
        /// Whether a slot has a tour that would give the side the lead. Scale: flag.
        can_win,
        /// The most turns that such a tour leaves to spare. Scale: squash 3.
        best_slack,
        /// The most that any tour would add to the lead. Scale: squash 0.7.
        best_prize,
        /// Whether the direct way to an objective is blocked. Scale: flag.
        is_blocked,
        /// Whether the army has at most four units, and whether enemies can be hidden. Scale: flag.
        tiny_army, fog,
        /// The share of the army's strength that is dug in, and of the known enemy's. Scale: 0 to 2.
        dug_in, enemy_dug_in,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

/// The part of the row that is the same for all of a turn's decisions.
#[derive(Clone, Copy, Debug)]
pub(in crate::tactical) struct Outlook(Row);

pub(super) fn describe(menu: &TacticalMenu, aims: &Aims, out: &mut Vec<f32>) {
    let analysis = menu.analysis();
    let me = menu.unit();
    let Outlook(mut row) = *menu.outlook.get_or_init(|| {
        let mut row = Row::default();
        row.game(analysis);
        row.schedule(analysis);
        Outlook(row)
    });
    row.ordered = menu.orders().len() as f32 / analysis.friends.len() as f32;
    row.detached = squash(me.unit.at.distance(analysis.middle) as f32, 4.0);
    row.unit(me);
    row.objectives(menu, aims);
    let plans = menu.plans();
    [row.best_prize, _, row.can_win, row.best_slack, _] = plans.best.features(plans.best);
    row.is_blocked = plans.courses.iter().any(|course| course.plug.is_some()).into();
    out.extend_from_slice(&row.values());
}

impl Row {
    fn game(&mut self, analysis: &Analysis) {
        let (view, fronts) = (&analysis.view, &analysis.fronts);
        self.turns_left = squash(analysis.turns_left, 10.0) - 0.5;
        self.last_turns = 2.0 / analysis.turns_left.max(1.0);
        self.time_used = view.turn as f32 / view.turns as f32;
        self.lead = analysis.lead;
        self.leading = f32::from(analysis.lead > 0.0) - f32::from(analysis.lead < 0.0);
        let unclaimed = fronts.iter().filter(|front| !front.ours && !front.theirs);
        self.unclaimed =
            unclaimed.map(|front| front.value).sum::<f32>() / fronts.len().max(1) as f32;
        self.no_objectives = fronts.is_empty().into();
        self.need = view.needs[view.side].map_or(0.0, Ratio::to_f32);
        self.enemy_need = view.needs[view.side.enemy()].map_or(0.0, Ratio::to_f32);
        self.uses_supply = view.uses_supply.into();

        let share = |firepower: Ratio| squash(firepower.to_f32(), view.starting_firepower.to_f32());
        let worth = |in_sight_only: bool| {
            let known = view.contacts.iter().filter(|contact| contact.in_sight || !in_sight_only);
            share(known.map(|contact| contact.unit.worth()).sum())
        };
        let strength =
            |all: &[Fighter]| all.iter().map(|fighter| fighter.strength).sum::<f32>() + 0.1;
        self.army_size = squash(view.units.len() as f32, 8.0) - 0.8;
        self.losses = 2.0 * share(view.losses[view.side]);
        self.enemy_losses = 2.0 * share(view.losses[view.side.enemy()]);
        (self.enemy_known, self.enemy_in_sight) = (worth(false), worth(true));
        self.force_balance = balance(strength(&analysis.friends) / strength(&analysis.enemies));
        let guns = |all: &[Fighter]| {
            let guns = all.iter().filter(|fighter| fighter.unit.stats.range > 1);
            2.0 * guns.map(|gun| gun.strength).sum::<f32>() / strength(all)
        };
        (self.guns, self.enemy_guns) = (guns(&analysis.friends), guns(&analysis.enemies));
        let dug_in = |all: &[Fighter]| {
            let dug_in = all.iter().filter(|fighter| fighter.unit.fortification > Ratio::ZERO);
            2.0 * dug_in.fold(0.0, |sum, fighter| sum + fighter.strength) / strength(all)
        };
        [self.dug_in, self.enemy_dug_in] =
            [&analysis.friends, &analysis.enemies].map(|all| dug_in(all));
        self.tiny_army = (view.units.len() <= SMALL_ARMY).into();
        self.fog = view.fog.into();
        let promise = |front: &Front| {
            let ours = front.friends + 0.5 * f32::from(front.ours);
            let theirs = front.enemies + front.garrison + 0.5 * f32::from(front.theirs);
            front.value * balance((ours + 0.1) / (theirs + 0.1))
        };
        self.promised_lead = analysis.lead_by(fronts.iter().map(promise).sum());
        if analysis.lead == 0.0 {
            self.losing_less = squash(self.enemy_losses - self.losses, 0.1) / 2.0;
        }
    }

    /// What is due when: late units, and points.
    fn schedule(&mut self, analysis: &Analysis) {
        let view = &analysis.view;
        let stakes = Stakes::of_view(&analysis.view);
        let own = &analysis.timetables[view.side];
        let enemy = &analysis.timetables[view.side.enemy()];
        let army = analysis.friends.iter().map(|friend| friend.strength).sum::<f32>() + 0.1;
        self.opportunity_fire = view.map.rules().opportunity_fire().into();
        self.coming = squash(own.strength(analysis.turns_left), army);
        self.enemy_coming = squash(enemy.strength(analysis.turns_left), army);
        (self.coming_soon, self.enemy_coming_soon) = (own.imminence(), enemy.imminence());
        self.scored_lead = stakes.scored_lead(view.side) / stakes.total();
        self.per_turn_share = stakes.share(|objective| objective.per_turn);
        self.exit_share = stakes.share(|objective| objective.exit == Some(view.side));
        self.enemy_exit_share = stakes.share(|objective| objective.exit == Some(view.side.enemy()));
    }

    fn unit(&mut self, me: &Fighter) {
        let unit = &me.unit;
        self.firepower = balance(me.firepower);
        self.strength = balance(me.strength);
        self.speed = balance(me.speed / 2.5);
        self.ranged = (unit.stats.range > 1).into();
        self.range = squash(unit.stats.range as f32 - 1.0, 2.0);
        self.sight = balance(unit.stats.sight as f32 / 3.0);
        self.damage = 2.0 * unit.damage.to_f32();
        self.fatigue = 3.0 * unit.fatigue.to_f32();
        self.fortification = 2.0 * unit.fortification.to_f32();
        self.supply = 2.0 * (unit.supply.to_f32() - 1.0);
        self.movement_saved = squash(unit.movement_saved(), 1.0);
        self.naval = (unit.domain() == Domain::Naval).into();
        self.air = (unit.domain() == Domain::Air).into();
        self.engineer = (unit.mobility == Mobility::Engineer).into();
        self.supplier = me.supplier.into();
    }

    fn objectives(&mut self, menu: &TacticalMenu, aims: &Aims) {
        let analysis = menu.analysis();
        let me = menu.unit();
        let look = |aim: Option<usize>| -> Option<(&Front, f32)> {
            aim.map(|index| (&analysis.fronts[index], analysis.turns_to(index, me, me.unit.at)))
        };
        let slack = |turns: f32| squash(analysis.turns_left - turns, 4.0);
        self.on_objective = analysis.cells[me.unit.at].objective.is_some().into();
        if let Some((front, turns)) = look(aims.errand) {
            self.has_errand = 1.0;
            self.errand_bias = front.bias;
            (self.errand_ours, self.errand_theirs) = (front.ours.into(), front.theirs.into());
            self.errand_value = squash(front.value, 1.0);
            (self.errand_turns, self.errand_slack) = (squash(turns, 3.0), slack(turns));
            self.errand_friends = squash(front.friends, 2.0);
            self.errand_enemies = squash(front.enemies, 2.0);
            self.errand_garrison = squash(front.garrison, 2.0);
            self.errand_menace = 2.0 / (1.0 + front.enemy_turns);
        }
        if let Some((front, turns)) = look(aims.main_effort) {
            self.has_effort = 1.0;
            self.effort_bias = front.bias;
            self.effort_is_errand = (aims.main_effort == aims.errand).into();
            self.effort_value = squash(front.value, 1.0);
            (self.effort_turns, self.effort_slack) = (squash(turns, 3.0), slack(turns));
            self.effort_friends = squash(front.friends, 2.0);
            self.effort_enemies = squash(front.enemies, 2.0);
            self.effort_garrison = squash(front.garrison, 2.0);
            self.effort_decides = (!front.ours && analysis.turns_on(front)).into();
            self.effort_sent = squash(front.sent, 2.0);
            self.effort_army_turns = squash(front.army_turns, 3.0);
        }
        self.unheld_turns =
            look(aims.nearest_unheld).map_or(2.0, |(_, turns)| squash(turns, 3.0)) - 1.0;
        self.own_turns = look(aims.nearest_own).map_or(2.0, |(_, turns)| squash(turns, 3.0)) - 1.0;
        if let Some((front, _)) = look(aims.nearest_own) {
            (self.own_enemies, self.own_friends) =
                (squash(front.enemies, 2.0), squash(front.friends, 2.0));
        }
    }
}
