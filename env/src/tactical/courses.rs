//! A unit's course to each objective: whether it is blocked, the way round, and what it would win.

use sandtable_rules::tactical::{Domain, Hex, View};

use super::Fighter;
use super::blockers::Blockers;
use super::fighter::Gunnery;
use super::stakes::Stakes;
use crate::plan::{Prize, Target, Tours, Ways};

/// The most units of an army for which a plan that ignores the enemy's moves is a fair guide.
pub(super) const SMALL_ARMY: usize = 4;
/// A larger army fights its way through whatever it can beat in so many turns.
const LONG_FIGHT: f32 = 4.0;
/// The turns that a way round must cost for the direct way to count as blocked.
const SLIGHT: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub(super) objective: usize,
    /// That of marching straight on it, and fighting whoever is in the way.
    pub(super) prize: Prize,
    /// The turns that it takes to beat a plug on that way, which may be infinite.
    pub(super) plug: Option<f32>,
    pub(super) round: Option<Round>,
}

/// A way round a plug.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub(super) turns: f32,
    pub(super) waypoint: Hex,
    pub(super) prize: Prize,
}

/// What the courses of one side's units depend on.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub(super) view: &'a View,
    pub(super) stakes: &'a Stakes<'a>,
    pub(super) blockers: &'a Blockers,
    pub(super) enemies: &'a [Fighter],
    /// That of all the side's units.
    pub(super) strength: f32,
}

impl Course {
    pub(super) fn best_prize(&self) -> Prize {
        self.prize.or(self.round.map_or(Prize::default(), |round| round.prize))
    }
}

/// How long a unit takes to one objective.
#[derive(Clone, Copy)]
struct Passage {
    /// The turns of marching straight on it, with any fight for a plug.
    direct: f32,
    plug: Option<f32>,
    /// The turns of the way round that plug, and where that leads in this turn.
    round: Option<(f32, Hex)>,
}

impl Planner<'_> {
    /// Those of `me` to some `objectives`. Others will take the ones that are `left_to_friends`, and
    /// its `helpers` may take one each.
    pub(super) fn courses<'f>(
        self,
        me: &Fighter,
        objectives: &[usize],
        left_to_friends: impl Fn(usize) -> bool,
        helpers: impl Iterator<Item = &'f Fighter>,
    ) -> Vec<Course> {
        let Planner { view, stakes, .. } = self;
        let mut lead = stakes.lead(view.side);
        let mut targets = Vec::with_capacity(objectives.len());
        for &objective in objectives {
            let site = &view.objectives[objective];
            let swing = stakes.swing(site, view.side);
            let fight = self.fight(me, site.at);
            match swing > 0.0 {
                true if fight == 0.0 && left_to_friends(objective) => lead += swing,
                true => targets.push(Target::new(view, objective, swing, fight)),
                false => {}
            }
        }
        let mut tours = Tours::new(targets, view, me.unit.mobility, lead);
        for helper in helpers {
            if tours.needs_help() {
                let mut ways = None;
                tours.count_on(|objective| {
                    let is_free = !helper.ordered || helper.bound_for == Some(objective);
                    let passage = is_free.then(|| self.passage(helper, objective, &mut ways))??;
                    Some(passage.round.map_or(passage.direct, |(turns, _)| turns))
                });
            }
        }
        let mut ways = None;
        let course = |&objective: &usize| {
            let Passage { direct, plug, round } = self.passage(me, objective, &mut ways)?;
            let prize = |turns| tours.prize(objective, turns, me.speed);
            let round =
                round.map(|(turns, waypoint)| Round { turns, waypoint, prize: prize(turns) });
            Some(Course { objective, prize: prize(direct), plug, round })
        };
        let mut courses = Vec::with_capacity(objectives.len());
        courses.extend(objectives.iter().filter_map(course));
        courses
    }

    /// That of `me`, if it could take the objective. Its `ways` are found when they are first needed.
    fn passage(self, me: &Fighter, objective: usize, ways: &mut Option<Ways>) -> Option<Passage> {
        let Planner { view, blockers, .. } = self;
        let unit = &me.unit;
        if !unit.domain().is_surface() {
            return None;
        }
        let journeys = view.map.journeys(objective, unit.mobility);
        let journey = Some(journeys[unit.at]).filter(|journey| journey.gap() == 0)?;
        let at = view.objectives[objective].at;
        let head_start = unit.movement_saved().min(me.speed) / me.speed;
        let from_now = |turns: f32| (turns - head_start).max(0.0);
        let open =
            Passage { direct: from_now(journey.length() / me.speed), plug: None, round: None };

        let could_block = |plug: &&Hex| {
            let least = 0.6 * unit.at.distance(**plug) as f32 + journeys[**plug].length();
            unit.domain() == Domain::Land
                && ![at, unit.at].contains(plug)
                && least < journey.length() + 0.5
        };
        let is_worth_avoiding = |&&plug: &&Hex| {
            view.units.len() <= SMALL_ARMY
                || blockers.enemy_on(plug).is_none()
                || self.fight(me, plug) > LONG_FIGHT
        };
        let plugs = blockers.plugs.iter().filter(could_block).filter(is_worth_avoiding);
        let plugs = Vec::from_iter(plugs.copied());
        if plugs.is_empty() {
            return Some(open);
        }
        let limit = (view.turns + 3).saturating_sub(view.turn) as f32;
        let ways: &Ways = ways.get_or_insert_with(|| blockers.ways(&view.map, me, limit));
        let through =
            |&plug: &Hex| Some((ways.turns_to(plug)? + journeys[plug].length() / me.speed, plug));
        let clear = ways.turns_to(at);
        let quickest = plugs.iter().filter_map(through).min_by(|a, b| a.0.total_cmp(&b.0));
        let is_quicker = |&(turns, _): &(f32, Hex)| clear.is_none_or(|it| turns + SLIGHT < it);
        let Some((turns, plug)) = quickest.filter(is_quicker) else { return Some(open) };
        // A plug that is no enemy is a friend that will never move.
        let fight = blockers.enemy_on(plug).map_or(f32::INFINITY, |_| self.fight(me, plug));
        let round = clear.map(from_now).zip(ways.waypoint(at, &plugs, 0.66 / me.speed));
        Some(Passage { direct: from_now(turns + fight), plug: Some(fight), round })
    }

    /// The turns in which the whole army, if it were like `me`, would beat the enemy on `hex`.
    fn fight(self, me: &Fighter, hex: Hex) -> f32 {
        let Some(enemy) = self.blockers.enemy_on(hex).map(|nth| &self.enemies[nth]) else {
            return 0.0;
        };
        let rules = self.view.map.rules();
        // No more than three can get at it in a narrow place.
        let numbers = (self.strength / me.strength.max(0.1)).clamp(1.0, 3.0);
        match me.odds(enemy, rules).filter(|odds| odds * numbers > 1.0) {
            Some(odds) => enemy.health() / (numbers * Gunnery::new(rules).damage(odds)).max(1e-3),
            None => f32::INFINITY,
        }
    }
}
