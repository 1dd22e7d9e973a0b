//! A row for each open slot of a march or a town.

use sandtable_rules::campaign::Order;

use super::{beside, part};
use crate::campaign::{Aim, Analysis, CampaignMenu, Friend, March, Recruit};
use crate::features;
use crate::plan::Prize;
use crate::scale::squash;

features! {
    struct Row {
        /// The kind of march. Scale: 0 or 1.5.
        stay, step, to_objective, to_enemy, to_friend, merge, detach, land, demolish, cover,
        withdraw,
        /// The days that it takes. Scale: squash 2.
        days,
        /// Whether it ends today. Scale: flag.
        today,
        /// The days that it leaves to spare, up to 2. Scale: squash 0.5, less 1.6.
        in_time,
        /// The hexes by which it falls short of its goal. Scale: squash 2.
        short_of_goal,
        /// The value of an objective at the goal. Scale: squash 1.
        site_value,
        /// Who holds that. Scale: flag.
        site_ours, site_theirs, site_unclaimed,
        /// Its DB. Scale: squash 4, less 0.7.
        site_defense,
        /// Whether the lead turns on it. Scale: flag.
        site_decides,
        /// Whether a foe is at the goal. Scale: flag.
        foe_there,
        /// How lately that was seen. Scale: 1 in sight, and then less.
        foe_fresh,
        /// The army's lead in skill over it, less its DB. Scale: squash 4.
        foe_lead,
        /// Whether it is behind walls. Scale: flag.
        foe_walled,
        /// The TS of the friends and the foes that could join a battle there, and of the friends
        /// sent there, against the army's. Scale: part.
        support, enemy_support, company,
        /// Whether it is an objective to which no friend is sent. Scale: flag.
        uncontested,
        /// The days by which a friend, or an enemy, could be there first. Scale: half of squash 1,
        /// and −1 if there is none.
        rival_sooner, enemy_sooner,
        /// The enemy TS that could be there when the army is, against the army's. Scale: part.
        goal_threat,
        /// The DB of where it would be tonight. Scale: squash 3.
        night_defense,
        /// The enemy TS that could be there, against the army's. Scale: part.
        night_threat,
        /// The worst of its leads over the foes within 4 hexes of there. Scale: squash 4.
        night_lead,
        /// The hexes that it would come nearer to an objective not held. Scale: squash 3.
        night_progress,
        /// The TS of the friend that it goes to, against its own. Scale: odds.
        friend_size,
        /// Whether that is a fleet with no troops, or a stranded army. Scale: flag.
        friend_fleet, friend_stranded,
        /// Its own speed against the friend's. Scale: odds.
        friend_slower,
        /// The kind of recruiting. Scale: flag.
        raise_nothing, raise,
        /// The recruit's TS, and its TS in special classes, against the mean army's. Scale: part.
        raise_strength, raise_classes,
        /// Its TS for the money, against the best recruit's. Scale: odds.
        raise_value,
        /// The funds that it leaves, against three days of upkeep. Scale: part.
        raise_funds_left,
        /// Its miles a day off a road. Scale: squash 10, less 1.
        raise_speed,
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
        /// Whether it sails to a beach, goes to meet a fleet or an army, or boards. Scale: 0 or 1.5.
        sail, meet, board,
        /// Whether it bridges a river for a friend. Scale: 0 or 1.5.
        span,
        /// Whether the army already has this order. Scale: flag.
        standing,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe_marches(
    menu: &CampaignMenu,
    friend: usize,
    prizes: &[Prize],
    best: Prize,
    out: &mut Vec<f32>,
) {
    let analysis = menu.analysis();
    let plans = menu.plans(friend);
    let me = &analysis.friends[friend];
    let unit = menu.view().board.units.iter().find(|unit| unit.id == me.id);
    for (march, prize) in menu.marches().zip(prizes) {
        let mut row = Row::default();
        row.aim(analysis, me, march.aim);
        row.goal(analysis, me, march);
        row.night(analysis, me, march);
        [row.prize, row.prize_share, row.prize_wins, row.prize_slack, row.prize_quickest] =
            prize.features(best);
        if let Some(bridge) = plans.bridge(march) {
            [row.bridge_threat, row.bridge_need, row.bridge_race] = bridge.features();
        }
        row.way_round = (march.aim == Aim::Round).into();
        row.way_blocked = plans.is_blocked(march).into();
        let repeats = |task| matches!(march.order, Order::March(order) if order.task == task);
        row.standing = unit.is_some_and(|unit| repeats(unit.task)).into();
        out.extend(row.values());
    }
}

pub(super) fn describe_recruits(menu: &CampaignMenu, recruits: &[Recruit], out: &mut Vec<f32>) {
    let view = menu.view();
    let friends = &menu.analysis().friends;
    let usual =
        friends.iter().map(|friend| friend.strength).sum::<f32>() / friends.len().max(1) as f32;
    let value = |recruit: &Recruit| recruit.strength / recruit.cost.max(1e-3);
    let best = recruits.iter().map(value).fold(0.0, f32::max);
    let upkeep = view.camp.upkeep(&view.rules).to_f64() as f32;
    out.extend(Row { raise_nothing: 1.0, ..Row::default() }.values());
    for recruit in recruits {
        let row = Row {
            raise: 1.0,
            raise_strength: part(recruit.strength, usual),
            raise_classes: part(recruit.class_strength, usual),
            raise_value: beside(value(recruit), best),
            raise_funds_left: part(recruit.funds_left, 3.0 * upkeep),
            raise_speed: squash(recruit.pace.miles[2] as f32, 10.0) - 1.0,
            ..Row::default()
        };
        out.extend(row.values());
    }
}

impl Row {
    fn aim(&mut self, analysis: &Analysis, me: &Friend, aim: Aim) {
        *match aim {
            Aim::Defend => &mut self.stay,
            Aim::Step => &mut self.step,
            Aim::Objective(_) | Aim::Round => &mut self.to_objective,
            Aim::Attack(_) => &mut self.to_enemy,
            Aim::Approach(_) => &mut self.to_friend,
            Aim::Merge(_) => &mut self.merge,
            Aim::Detach => &mut self.detach,
            Aim::Land => &mut self.land,
            Aim::Demolish => &mut self.demolish,
            Aim::Cover => &mut self.cover,
            Aim::Withdraw => &mut self.withdraw,
            Aim::Sail => &mut self.sail,
            Aim::Meet(_) => &mut self.meet,
            Aim::Board(_) => &mut self.board,
            Aim::Span => &mut self.span,
        } = 1.5;
        if let Aim::Approach(friend) | Aim::Merge(friend) = aim {
            let friend = &analysis.friends[friend];
            self.friend_size = beside(friend.strength, me.strength);
            self.friend_fleet = (friend.is_fleet() && !friend.is_laden).into();
            self.friend_stranded = (friend.is_stranded && !friend.is_fleet()).into();
            self.friend_slower = beside(me.pace.miles[2] as f32, friend.pace.miles[2] as f32);
        }
    }

    fn goal(&mut self, analysis: &Analysis, me: &Friend, march: &March) {
        self.days = squash(march.days, 2.0);
        self.today = (march.days <= 1.001).into();
        self.in_time = squash((analysis.days_left - march.days).min(2.0), 0.5) - 1.6;
        self.short_of_goal = squash(march.gap as f32, 2.0);
        if let Some(site) = march.site.map(|site| &analysis.sites[site]) {
            self.site_value = squash(site.value, 1.0);
            (self.site_ours, self.site_theirs) = (site.ours.into(), site.theirs.into());
            self.site_unclaimed = (!site.ours && !site.theirs).into();
            self.site_defense = squash(site.defense_bonus, 4.0) - 0.7;
            let swing = site.value / analysis.sites.len() as f32
                * if site.ours { -2.0 } else { 1.0 + self.site_theirs };
            self.site_decides = ((analysis.lead > 0.0) != (analysis.lead + swing > 0.0)).into();
        }
        if let Some(foe) = march.foe.map(|foe| &analysis.foes[foe]) {
            (self.foe_there, self.foe_fresh, self.foe_walled) =
                (1.0, foe.freshness, foe.is_walled.into());
            self.foe_lead = squash(me.lead_over(foe) - foe.defense_bonus, 4.0);
        }
        self.support = part(march.support, me.strength);
        self.enemy_support = part(march.enemy_support, me.strength);
        self.company = part(march.company, me.strength);
        self.uncontested = (march.site.is_some() && march.company == 0.0).into();
        self.rival_sooner =
            march.rival_days.map_or(-1.0, |days| squash(march.days - days, 1.0) / 2.0);
        self.enemy_sooner =
            analysis.warning(march.goal).map_or(-1.0, |days| squash(march.days - days, 1.0) / 2.0);
        self.goal_threat =
            part(analysis.threat(march.goal, march.days.clamp(1.0, 2.0)), me.strength);
    }

    fn night(&mut self, analysis: &Analysis, me: &Friend, march: &March) {
        self.night_defense = squash(march.defense_bonus, 3.0);
        self.night_threat = part(analysis.threat(march.tonight, 0.7), me.strength);
        let near = analysis
            .foes
            .iter()
            .filter(|foe| foe.freshness > 0.5 && foe.at.distance(march.tonight) <= 4);
        self.night_lead = near
            .map(|foe| me.lead_over(foe))
            .reduce(f32::min)
            .map_or(0.0, |lead| squash(lead, 4.0));
        let remoteness = |hex| {
            analysis
                .sites
                .iter()
                .filter(|site| !site.ours)
                .map(|site| site.at.distance(hex))
                .min()
                .unwrap_or(0) as f32
        };
        self.night_progress = squash(remoteness(me.at) - remoteness(march.tonight), 3.0);
    }
}
