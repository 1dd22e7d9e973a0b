//! The row about the campaign, and about the army, town or battle that is being decided.

use sandtable_rules::battle;
use sandtable_rules::campaign::{Engagement, View};
use sandtable_rules::tactical::{Domain, Hex};

use super::{beside, part};
use crate::campaign::{Analysis, CampaignMenu, Friend, Stage};
use crate::plan::Prize;
use crate::scale::squash;
use crate::{Menu, features};

features! {
    struct Row {
        /// The kind of decision. Scale: flag.
        is_march, is_recruit, is_battle,
        /// The days left. Scale: squash 8, less 0.5.
        days_left,
        /// How near the end is. Scale: 2 over the days left.
        last_days,
        /// The share of the campaign that has passed. Scale: 0 to 1.
        time_used,
        /// The side's lead as a share of all points, and its sign. Scale: −1 to 1.
        points_lead, leading,
        /// The objectives that nobody holds, by value. Scale: 0 to 1.
        unclaimed,
        /// The side's armies. Scale: squash 4.
        armies,
        /// Its commanders without an army. Scale: squash 2.
        free_commanders,
        /// Its TS against what it began with. Scale: twice odds.
        strength_left,
        /// The TS of the enemies that it knows, and of those in sight, against its own. Scale:
        /// part.
        known_enemy, enemy_in_sight,
        /// The TS that it has lost, against what it began with. Scale: part.
        strength_lost,
        /// Its treasury against ten days of upkeep. Scale: part.
        reserves,
        /// Its income against its upkeep. Scale: half of odds.
        surplus,
        /// The recruits that are on their way. Scale: squash 3.
        levies,
        /// The share of the side's TS that is in the army or the battle. Scale: 0 to 2.
        army_share,
        /// Its commander's Strategy less 12.5. Scale: squash 4.
        army_strategy,
        /// Its miles a day on a road, and off it. Scale: squash 20, less 0.8.
        road_speed, field_speed,
        /// Whether it has ships, flies, has engineers, carries troops, or can reach no objective
        /// that the side lacks. Scale: flag.
        fleet, airborne, engineers, laden, stranded,
        /// The share of the armies that have had their orders. Scale: 0 to 1.
        decided,
        /// The value of an objective on the hex of the army, the town or the battle. Scale: squash
        /// 2.
        here_value,
        /// Whether the side holds it. Scale: flag.
        here_ours,
        /// Its DB. Scale: squash 4.
        here_defense,
        /// The enemy TS that could be there in a day, and in two, against the army's. Scale: part.
        here_threat, here_threat_later,
        /// How soon an enemy could be there. Scale: 2 over 1 plus its days.
        here_warning,
        /// The friendly TS that will be there tonight, against the army's. Scale: part.
        here_garrison,
        /// Whether the lead turns on it. Scale: flag.
        here_decides,
        /// The days that recruits would have left to serve. Scale: squash 3.
        service,
        /// Whether the side began the battle. Scale: flag.
        is_attacker,
        /// Whether a slot has a tour that would give the side the lead. Scale: flag.
        can_win,
        /// The most turns that such a tour leaves to spare. Scale: squash 3.
        best_slack,
        /// The most that any tour would add to the lead. Scale: squash 0.7.
        best_prize,
        /// Whether the direct way to an objective is blocked. Scale: flag.
        is_blocked,
        /// Whether the side has at most two armies. Scale: flag.
        few_armies,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(menu: &CampaignMenu, best: Prize, out: &mut Vec<f32>) {
    let mut row = Row::default();
    let view = menu.view();
    let analysis = menu.analysis();
    let strength = view.camp.armies.iter().map(|army| army.troop_strength().to_f64() as f32).sum();
    row.campaign(view, analysis, strength);
    row.money(menu);
    match *menu.stage() {
        Stage::March(friend, _) => {
            let me = &analysis.friends[friend];
            row.army(me, strength);
            [row.best_prize, _, row.can_win, row.best_slack, _] = best.features(best);
            row.is_blocked = (!menu.plans(friend).blocked.is_empty()).into();
            row.decided = friend as f32 / analysis.friends.len() as f32;
            row.here(analysis, me.at, me.strength);
        }
        Stage::Recruit(town, _) => {
            row.is_recruit = 1.0;
            row.service = squash(analysis.days_left - view.rules.raising_days() as f32, 3.0);
            row.here(analysis, town, strength / view.camp.armies.len().max(1) as f32);
        }
        _ => view.battle.iter().for_each(|engagement| row.battle(engagement, analysis, strength)),
    }
    out.extend(row.values());
}

impl Row {
    fn campaign(&mut self, view: &View, analysis: &Analysis, strength: f32) {
        let (board, sites) = (&view.board, &analysis.sites);
        self.days_left = squash(analysis.days_left, 8.0) - 0.5;
        self.last_days = 2.0 / analysis.days_left.max(1.0);
        self.time_used = board.turn as f32 / board.turns as f32;
        self.points_lead = analysis.lead;
        self.leading = f32::from(analysis.lead > 0.0) - f32::from(analysis.lead < 0.0);
        let unclaimed =
            sites.iter().filter(|site| !site.ours && !site.theirs).map(|site| site.value);
        self.unclaimed = unclaimed.sum::<f32>() / sites.len().max(1) as f32;
        self.armies = squash(view.camp.armies.len() as f32, 4.0);
        self.few_armies = (view.camp.armies.len() <= 2).into();
        self.free_commanders = squash(view.camp.free.len() as f32, 2.0);
        self.strength_left = 2.0 * beside(strength, board.starting_firepower.to_f32());
        self.strength_lost =
            part(board.losses[board.side].to_f32(), board.starting_firepower.to_f32());
        self.known_enemy = part(analysis.foes.iter().map(|foe| foe.strength).sum(), strength);
        let in_sight = analysis.foes.iter().filter(|foe| foe.freshness == 1.0);
        self.enemy_in_sight = part(in_sight.map(|foe| foe.strength).sum(), strength);
    }

    fn money(&mut self, menu: &CampaignMenu) {
        let view = menu.view();
        let sites = &menu.analysis().sites;
        let income = sites
            .iter()
            .zip(view.incomes.iter())
            .filter(|(site, _)| site.ours)
            .map(|(_, income)| income.to_f64());
        let upkeep = view.camp.upkeep(&view.rules).to_f64() as f32;
        self.reserves = part(view.funds_after(menu.orders()).to_f64() as f32, 10.0 * upkeep);
        self.surplus = beside(income.sum::<f64>() as f32, upkeep) / 2.0;
        self.levies = squash(view.camp.levies.len() as f32, 3.0);
    }

    fn army(&mut self, me: &Friend, side_strength: f32) {
        self.is_march = 1.0;
        self.army_share = 2.0 * me.strength / side_strength.max(me.strength);
        self.army_strategy = squash(me.strategy - 12.5, 4.0);
        [self.road_speed, _, self.field_speed] =
            me.pace.miles.map(|miles| squash(miles as f32, 20.0) - 0.8);
        self.fleet = me.is_fleet().into();
        self.airborne = (me.pace.domain == Domain::Air).into();
        self.engineers = me.pace.engineers.into();
        self.laden = me.is_laden.into();
        self.stranded = me.is_stranded.into();
    }

    fn here(&mut self, analysis: &Analysis, hex: Hex, strength: f32) {
        if let Some(site) = analysis.sites.iter().find(|site| site.at == hex) {
            (self.here_value, self.here_ours) = (squash(site.value, 2.0), site.ours.into());
            self.here_defense = squash(site.defense_bonus, 4.0);
            let swing = 2.0 * site.value / analysis.sites.len() as f32;
            let changed = analysis.lead + if site.ours { -swing } else { swing };
            self.here_decides = ((analysis.lead > 0.0) != (changed > 0.0)).into();
        }
        self.here_threat = part(analysis.threat(hex, 1.0), strength);
        self.here_threat_later = part(analysis.threat(hex, 2.0), strength);
        self.here_warning = analysis.warning(hex).map_or(0.0, |days| 2.0 / (1.0 + days));
        let garrison = analysis.friends.iter().filter(|friend| friend.tonight() == hex);
        self.here_garrison = part(garrison.map(|friend| friend.strength).sum(), strength);
    }

    fn battle(
        &mut self,
        engagement: &Engagement<battle::View>,
        analysis: &Analysis,
        side_strength: f32,
    ) {
        let situation = &engagement.battle.situation;
        let side = engagement.battle.side;
        let engaged: f32 = situation
            .on_field(side)
            .map(|force| situation[force].troop_strength().to_f64() as f32)
            .sum();
        self.is_battle = 1.0;
        self.is_attacker = (engagement.armies[0].side() == side).into();
        self.army_share = 2.0 * engaged / side_strength.max(engaged).max(f32::MIN_POSITIVE);
        self.here(analysis, engagement.at, engaged);
    }
}
