//! The row about the campaign, and about the army, town or battle that is being decided.

use sandtable_rules::battle;
use sandtable_rules::campaign::{Engagement, View};
use sandtable_rules::tactical::{Domain, Hex};

use super::{beside, part};
use crate::campaign::{Analysis, CampaignMenu, Friend, Stage};
use crate::scale::squash;
use crate::{Menu, features};

features! {
    struct Row {
        is_march, is_recruit, is_battle,
        days_left, last_days, time_used,
        /// In points; `leading` is its sign.
        points_lead, leading, unclaimed,
        armies, free_commanders,
        /// The side's TS beside what it began with, and beside that of the enemies that it knows.
        strength_left, known_enemy, enemy_in_sight, strength_lost,
        /// The treasury in days of upkeep, the income beside the upkeep, and recruits on their way.
        reserves, surplus, levies,

        /// The army's share of the side's TS.
        army_share, army_strategy, road_speed, field_speed, fleet, airborne, engineers, laden,
        stranded, decided,
        /// About the hex of the army, the town or the battle.
        here_value, here_ours, here_defense, here_threat, here_threat_later, here_warning,
        here_garrison, here_decides,
        /// The days that recruits would have left to serve.
        service,
        is_attacker,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(menu: &CampaignMenu, out: &mut Vec<f32>) {
    let (mut row, view, analysis) = (Row::default(), menu.view(), menu.analysis());
    let strength = view.camp.armies.iter().map(|army| army.troop_strength().to_f64() as f32).sum();
    row.campaign(view, analysis, strength);
    row.money(menu);
    match *menu.stage() {
        Stage::March(friend, _) => {
            let me = &analysis.friends[friend];
            row.army(me, strength);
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
        self.free_commanders = squash(view.camp.free.len() as f32, 2.0);
        self.strength_left = 2.0 * beside(strength, board.starting_firepower.to_f32());
        self.strength_lost =
            part(board.losses[board.side].to_f32(), board.starting_firepower.to_f32());
        self.known_enemy = part(analysis.foes.iter().map(|foe| foe.strength).sum(), strength);
        let in_sight = analysis.foes.iter().filter(|foe| foe.freshness == 1.0);
        self.enemy_in_sight = part(in_sight.map(|foe| foe.strength).sum(), strength);
    }

    fn money(&mut self, menu: &CampaignMenu) {
        let (view, sites) = (menu.view(), &menu.analysis().sites);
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
        let (situation, side) = (&engagement.battle.situation, engagement.battle.side);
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
