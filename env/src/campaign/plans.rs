//! The plans of the army that is choosing. Scripts never ask for them, so they are made on demand.

use sandtable_rules::campaign::View;
use sandtable_rules::tactical::{Domain, Hex, Mobility, Task};

use super::analysis::ENEMY_SPEED;
use super::raid::Raiders;
use super::{Aim, Analysis, Foe, Friend, March};
use crate::Mask;
use crate::plan::bridges::{self, Bridge, Marcher};
use crate::plan::{Prize, Target, Tours, Ways};

/// The lead in skill with which an army can count on the field.
const SAFE_LEAD: f32 = 1.0;
/// The most armies of a side that shares its objectives out.
pub(super) const SMALL_SIDE: usize = 3;
/// The most bridges that are weighed.
pub(super) const BRIDGES: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Plans {
    pub(super) tours: Tours,
    /// The objectives to which a foe that is too strong blocks the way.
    pub(super) blocked: Vec<(usize, Option<Round>)>,
    /// For an army with engineers, the bridge that it is bringing down, and then the nearest.
    pub(super) bridges: Vec<(Hex, Bridge)>,
}

/// A way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub(super) days: f32,
    pub(super) waypoint: Hex,
    pub(super) prize: Prize,
}

impl Plans {
    pub(super) fn of(view: &View, analysis: &Analysis, me: &Friend) -> Plans {
        let tours = tours(view, analysis, me, me.pace.domain);
        let blocked = blocked(view, analysis, me, &tours);
        let bridges =
            if me.pace.engineers { nearest_bridges(view, analysis, me) } else { Vec::new() };
        Plans { tours, blocked, bridges }
    }

    pub(super) fn is_blocked(&self, march: &March) -> bool {
        self.blocked.iter().any(|&(site, _)| march.aim == Aim::Objective(site))
    }

    /// What a march of `me` would win.
    pub(super) fn prize(
        &self,
        view: &View,
        analysis: &Analysis,
        me: &Friend,
        march: &March,
    ) -> Prize {
        match (march.aim, march.site) {
            (Aim::Objective(_) | Aim::Attack(_), Some(site))
                if march.gap == 0 && !self.is_blocked(march) =>
            {
                self.tours.prize(site, march.days, me.pace.hexes_a_day(&view.rules))
            }
            (Aim::Detach, _) if march.slot < Mask::SLOTS => {
                let raiders = Raiders::of(view, analysis, me, &self.tours);
                raiders.map(|raiders| raiders.prize(march.goal, None)).unwrap_or_default()
            }
            _ => march.prize,
        }
    }

    /// The bridge that `march` would demolish.
    pub(super) fn bridge(&self, march: &March) -> Option<Bridge> {
        let found = self.bridges.iter().find(|&&(hex, _)| hex == march.goal);
        found.filter(|_| march.aim == Aim::Demolish).map(|&(_, bridge)| bridge)
    }
}

fn can_beat(me: &Friend, foe: &Foe) -> bool {
    me.lead_over(foe) - foe.defense_bonus >= SAFE_LEAD && foe.is_afloat == me.is_fleet()
}

/// The tours of `me` on land or at sea.
pub(super) fn tours(view: &View, analysis: &Analysis, me: &Friend, domain: Domain) -> Tours {
    let sites = &analysis.sites;
    let mut wanted = Vec::from_iter((0..sites.len()).filter(|&nth| !sites[nth].ours));
    wanted.sort_by_key(|&nth| sites[nth].at.distance(me.at));
    let mut lead = analysis.lead;
    let mut targets = Vec::new();
    for objective in wanted.into_iter().take(Tours::TARGETS) {
        let site = &sites[objective];
        let swing = site.value / sites.len() as f32 * if site.theirs { 2.0 } else { 1.0 };
        let garrison = analysis.foes.iter().find(|foe| foe.at == site.at);
        let is_on_its_way =
            |friend: &Friend| friend.errand == Some(objective) && friend.id != me.id;
        let fight = match garrison {
            None if analysis.friends.iter().any(is_on_its_way) => {
                lead += swing;
                continue;
            }
            None => 0.0,
            Some(foe) if can_beat(me, foe) => 0.2,
            Some(_) => f32::INFINITY,
        };
        targets.push(Target::new(&view.board, objective, swing, fight));
    }
    let mobility = if domain == Domain::Naval { Mobility::Naval } else { Mobility::Land };
    let mut tours = Tours::new(targets, &view.board, mobility, lead);
    let is_small = analysis.friends.len() <= SMALL_SIDE;
    let has_fleet = analysis.friends.iter().any(Friend::is_fleet);
    // Those that are decided count already. Troops that could be shipped are trusted to come in time.
    let undecided = analysis.friends.iter().filter(|it| it.id != me.id && it.bound.is_none());
    for friend in undecided.filter(|it| is_small && (it.is_laden || !it.is_fleet())) {
        if tours.needs_help() {
            let by_sea = has_fleet.then_some(analysis.days_left);
            tours.count_on(|objective| friend.days[sites[objective].at].or(by_sea));
        }
    }
    tours
}

fn blocked(
    view: &View,
    analysis: &Analysis,
    me: &Friend,
    tours: &Tours,
) -> Vec<(usize, Option<Round>)> {
    let map = &view.board.map;
    let is_in_the_way = |foe: &&Foe| me.days[foe.at].is_some() && !can_beat(me, foe);
    let blockers = Vec::from_iter(analysis.foes.iter().filter(is_in_the_way).map(|foe| foe.at));
    if blockers.is_empty() || tours.targets().is_empty() {
        return Vec::new();
    }
    let costs = me.pace.days_to_enter(map, &view.rules);
    let step = |from, to| costs[to].filter(|_| from == me.at || !blockers.contains(&from));
    let ways = Ways::new(map.frame(), me.at, analysis.days_left + 2.0, step);
    let quickest = map.frame().hexes().filter_map(|hex| costs[hex]).fold(1.0, f32::min);
    let course = |target: &Target| {
        let at = analysis.sites[target.objective].at;
        let direct = me.days[at].filter(|&days| days <= analysis.days_left)?;
        let clear = ways.turns_to(at);
        let round = clear.zip(ways.waypoint(at, &blockers, quickest)).map(|(days, waypoint)| {
            let prize = tours.prize(target.objective, days, me.pace.hexes_a_day(&view.rules));
            Round { days, waypoint, prize }
        });
        clear.is_none_or(|clear| clear > direct + 0.01).then_some((target.objective, round))
    };
    tours.targets().iter().filter_map(course).collect()
}

fn nearest_bridges(view: &View, analysis: &Analysis, me: &Friend) -> Vec<(Hex, Bridge)> {
    let reachable =
        bridges::all(&view.board.map).into_iter().filter_map(|hex| Some((hex, me.days[hex]?)));
    let mut bridges = Vec::from_iter(reachable);
    let task = view.board.units.iter().find(|unit| unit.id == me.id).map(|unit| unit.task);
    let is_begun = |hex| task == Some(Task::Demolish { at: view.board.map.frame().place(hex) });
    bridges.sort_by(|a, b| is_begun(b.0).cmp(&is_begun(a.0)).then(a.1.total_cmp(&b.1)));
    bridges.truncate(BRIDGES);
    let all: f32 = analysis.friends.iter().map(|friend| friend.strength).sum();
    let marcher = |at, strength: f32| Marcher { at, strength: strength / all, speed: ENEMY_SPEED };
    let friends = analysis.friends.iter().filter(|friend| !friend.is_fleet());
    let friends = Vec::from_iter(friends.map(|friend| marcher(friend.at, friend.strength)));
    let foes = analysis.foes.iter().filter(|foe| !foe.is_afloat);
    let foes = Vec::from_iter(foes.map(|foe| marcher(foe.at, foe.strength)));
    let weigh = |(hex, days)| (hex, Bridge::weigh(&view.board, hex, days, &friends, &foes));
    bridges.into_iter().map(weigh).collect()
}
