//! The rule-based marshal: it scores each march by what it would take, keep or destroy.

use sandtable_env::campaign::{
    Aim, Analysis, CampaignMenu, Foe, Friend, March, Recruit, Site, Stage,
};
use sandtable_rules::Dice;
use sandtable_rules::tactical::Hex;

use crate::Decision;

/// What a marshal cares about. Merits are in objectives of average value.
pub(super) struct Doctrine {
    /// The lead in skill at which an attack is thought an even bet.
    caution: f32,
    /// How much of its worth a goal loses for each day away.
    haste: f32,
    /// What beating an army of its own size is worth.
    blood: f32,
    /// What holding an objective that is under threat is worth.
    guard: f32,
    /// What joining a friend is worth when the enemy is too strong for either.
    mass: f32,
    /// What a detachment is worth while there are more objectives to take than armies.
    scatter: f32,
    /// What a night within reach of a stronger enemy costs.
    fear: f32,
}

pub(super) const BALANCED: Doctrine = Doctrine {
    caution: 0.5,
    haste: 0.25,
    blood: 0.6,
    guard: 0.25,
    mass: 1.2,
    scatter: 0.0,
    fear: 0.25,
};
pub(super) const RAIDING: Doctrine = Doctrine {
    caution: 0.8,
    haste: 0.12,
    blood: 0.5,
    guard: 0.2,
    mass: 1.2,
    scatter: 0.3,
    fear: 0.25,
};

pub(super) fn choose(doctrine: &Doctrine, menu: &CampaignMenu, dice: &mut Dice) -> Decision {
    let analysis = menu.analysis();
    match menu.stage() {
        Stage::March(friend, marches) => {
            let marshal = Marshal { doctrine, analysis, me: &analysis.friends[*friend] };
            let merits =
                Vec::from_iter(marches.iter().map(|march| (march.slot, marshal.merit(march))));
            let best = merits.iter().map(|&(_, merit)| merit).fold(f32::MIN, f32::max);
            Decision::draw(
                merits.into_iter().map(|(slot, merit)| (slot, f32::from(merit == best))),
                dice,
            )
        }
        Stage::Recruit(town, recruits) => {
            Decision::certain(raise(menu, *town, recruits).map_or(0, |recruit| recruit.slot))
        }
        _ => Decision::certain(0),
    }
}

/// The most strength for the money, if it comes in time to a town that looks safe.
fn raise<'a>(menu: &CampaignMenu, town: Hex, recruits: &'a [Recruit]) -> Option<&'a Recruit> {
    let view = menu.view();
    let analysis = menu.analysis();
    let garrison: f32 = analysis
        .friends
        .iter()
        .filter(|friend| friend.tonight().distance(town) <= 1)
        .map(|friend| friend.strength)
        .sum();
    let is_worth_it = analysis.days_left > view.rules.raising_days() as f32
        && analysis.threat(town, 1.5) <= 1.3 * garrison;
    let value = |recruit: &Recruit| {
        (recruit.strength + 0.1 * recruit.class_strength) / recruit.cost.max(1e-3)
    };
    recruits
        .iter()
        .filter(|recruit| is_worth_it && recruit.pace.moves())
        .max_by(|a, b| value(a).total_cmp(&value(b)))
}

struct Marshal<'a> {
    doctrine: &'a Doctrine,
    analysis: &'a Analysis,
    me: &'a Friend,
}

/// The chance of winning with this `lead` in skill.
fn chance(lead: f32) -> f32 {
    0.5 + 0.5 * lead / (lead * lead + 9.0).sqrt()
}

impl Marshal<'_> {
    fn merit(&self, march: &March) -> f32 {
        let analysis = self.analysis;
        let site = march.site.map(|site| &self.analysis.sites[site]);
        let worth = match march.aim {
            _ if self.me.is_fleet() => return self.merit_at_sea(march),
            Aim::Merge(friend) | Aim::Approach(friend) => {
                self.joining(&analysis.friends[friend], march)
            }
            Aim::Defend | Aim::Objective(_) | Aim::Attack(_) => {
                site.map_or(0.0, |site| self.holding(site, march)) + self.fighting(march)
            }
            Aim::Detach => {
                let to_take = analysis.sites.iter().filter(|site| !site.ours).count();
                self.doctrine.scatter * f32::from(to_take >= analysis.friends.len()) - 0.05
            }
            _ => -0.05,
        };
        let is_in_time = march.gap == 0 && march.days <= analysis.days_left
            || matches!(march.aim, Aim::Approach(_));
        let promise =
            if is_in_time { worth / (1.0 + self.doctrine.haste * march.days) } else { -0.1 };
        promise - self.doctrine.fear * self.danger(march)
    }

    /// The army's lead over the foe at the goal, with both sides' allies.
    fn lead(&self, foe: &Foe, march: &March) -> f32 {
        let allies = (march.support / foe.strength).min(1.5)
            - (march.enemy_support / self.me.strength).min(1.5);
        self.me.lead_over(foe) - 0.7 * foe.defense_bonus + 1.5 * allies - self.doctrine.caution
    }

    /// What it is worth to be on `site`, beyond what the friends that are sent there achieve.
    fn holding(&self, site: &Site, march: &March) -> f32 {
        let analysis = self.analysis;
        let days = march.days.clamp(1.0, 2.0) + 0.5;
        let threat = analysis.threat(site.at, days);
        let need = if march.company == 0.0 {
            1.0
        } else {
            (1.0 - march.company / (1.5 * threat).max(1e-3)).max(0.0)
        };
        let yields =
            march.rival_days.is_some_and(|rival| rival + 0.7 < march.days) && threat == 0.0;
        let worth = match march.foe.map(|foe| &analysis.foes[foe]) {
            _ if site.ours => {
                let is_nearly_won = analysis.lead > 0.0 && analysis.days_left <= 4.0;
                let urgency = if threat > 0.0 {
                    1.0
                } else if is_nearly_won {
                    0.6
                } else {
                    0.15
                };
                let stand = chance(
                    3.5 * (self.me.strength / threat.max(1e-3)).log2().min(2.0)
                        + site.defense_bonus
                        + 2.0,
                );
                self.doctrine.guard * urgency * stand
            }
            Some(foe) => 1.0 - foe.freshness.max(0.6) * (1.0 - chance(self.lead(foe, march))),
            None => {
                if site.theirs {
                    0.9
                } else {
                    1.0
                }
            }
        };
        site.value * worth * need * if yields { 0.5 } else { 1.0 }
    }

    /// What the fight at the goal is worth in losses, to both sides.
    fn fighting(&self, march: &March) -> f32 {
        let Some(foe) = march.foe.map(|foe| &self.analysis.foes[foe]).filter(|foe| !foe.is_afloat)
        else {
            return 0.0;
        };
        let is_losing_late =
            self.analysis.lead <= 0.0 && self.analysis.days_left <= march.days + 2.0;
        let wins = chance(self.lead(foe, march));
        let prize = (foe.strength / self.me.strength).min(1.5).sqrt();
        // An enemy in the open may be gone by the time the army comes.
        let stays = if march.site.is_some() { 1.0 } else { 1.0 / (1.0 + march.days) };
        if is_losing_late {
            0.0
        } else {
            self.doctrine.blood * foe.freshness * stays * (wins * prize - 1.5 * (1.0 - wins))
        }
    }

    fn joining(&self, friend: &Friend, march: &March) -> f32 {
        if friend.is_fleet() {
            return if self.me.is_stranded && !friend.is_laden { 1.5 } else { -1.0 };
        }
        let analysis = self.analysis;
        let both = self.me.strength + friend.strength;
        let rival = |foe: &Foe| {
            let alone = self.me.strength.max(friend.strength);
            let lead =
                |strength: f32| 3.5 * (strength / foe.strength).log2() - 0.5 * foe.defense_bonus;
            let gain = chance(lead(both)) - chance(lead(alone));
            3.0 * gain * foe.freshness.max(0.4) / (1.0 + foe.at.distance(friend.at) as f32 / 8.0)
        };
        let gain = analysis.foes.iter().map(rival).fold(0.0, f32::max);
        let slowing = f32::from(friend.pace.miles[2] != self.me.pace.miles[2]);
        let at_once = if matches!(march.aim, Aim::Merge(_)) { 1.3 } else { 0.8 };
        self.doctrine.mass * gain * at_once * f32::from(analysis.days_left > march.days + 1.0)
            - 0.1 * slowing
            - 0.05
    }

    /// How badly a night at the end of `march` could go.
    fn danger(&self, march: &March) -> f32 {
        let walls = if march.aim == Aim::Defend { march.defense_bonus } else { 0.0 };
        let near = self.analysis.foes.iter().filter(|foe| !foe.is_afloat && foe.at != march.goal);
        let peril = |foe: &Foe| {
            let loses = 1.0
                - chance(
                    self.me.lead_over(foe) + walls + 1.5 * (march.support / foe.strength).min(1.0),
                );
            foe.freshness
                * (2.0 * loses - 1.0).max(0.0)
                * (1.5 - foe.at.distance(march.tonight) as f32 / 3.0).clamp(0.0, 1.0)
        };
        near.map(peril).fold(0.0, f32::max)
    }

    /// A fleet fetches stranded armies, and lands them by the objectives that are left to take.
    fn merit_at_sea(&self, march: &March) -> f32 {
        let (analysis, me) = (self.analysis, self.me);
        let remoteness = |hex: Hex| {
            analysis.sites.iter().filter(|site| !site.ours).map(|site| site.at.distance(hex)).min()
        };
        match march.aim {
            Aim::Defend => 0.0,
            Aim::Land
                if remoteness(march.goal) < remoteness(me.at) || analysis.days_left <= 2.0 =>
            {
                1.0
            }
            Aim::Objective(site) if me.is_laden && !analysis.sites[site].ours => {
                0.8 / (1.0 + march.gap as f32 + march.days)
            }
            Aim::Approach(friend) if !me.is_laden && analysis.friends[friend].is_stranded => {
                0.8 / (1.0 + march.gap as f32 + march.days)
            }
            Aim::Attack(foe) if !me.is_laden => {
                0.5 * (2.0 * chance(self.lead(&analysis.foes[foe], march)) - 1.2)
            }
            _ => -1.0,
        }
    }
}
