//! The slots that a wide menu adds: ways round, a far objective, more bridges and more hexes.

use sandtable_rules::tactical::{Hex, Task};

use super::offer::Offer;
use super::plans::Plans;
use super::reach::{LANES, Stop};
use super::{Choice, Exposure, Slot};

/// The most hexes that are weighed as posts.
const CANDIDATES: usize = 2 * LANES;

impl Offer<'_> {
    /// Adds them to the choices that have been [made](Offer::make).
    pub(super) fn widen(mut self, plans: &Plans) {
        let usual = self.choices.len();
        self.rounds(plans);
        self.far_objective(plans);
        self.demolitions(plans);
        self.expose(usual);
        self.posts();
    }

    fn rounds(&mut self, plans: &Plans) {
        let rounds = plans.courses.iter().filter_map(|it| Some((it.objective, it.round?)));
        let mut rounds = Vec::from_iter(rounds);
        rounds.sort_by(|a, b| b.1.prize.partial_cmp(&a.1.prize).unwrap_or(a.0.cmp(&b.0)));
        for (nth, (objective, round)) in rounds.into_iter().take(Slot::ROUNDS).enumerate() {
            self.add_move(Slot::Round(nth), round.waypoint, self.reach.nearest(round.waypoint, 0));
            self.aim_last_at(objective);
        }
    }

    /// Offers the best objective that the usual slots have no room for, if none of theirs is better.
    fn far_objective(&mut self, plans: &Plans) {
        let others = plans.courses.iter().filter(|it| !self.objectives.contains(&it.objective));
        let mut best = others.filter(|it| it.prize.gain > 0.0 && it.prize.gain >= plans.best.gain);
        if let Some(course) = best.next() {
            self.add_objective(Slot::FarObjective, course.objective);
        }
    }

    fn demolitions(&mut self, plans: &Plans) {
        for (nth, &(bridge, _)) in plans.bridges.iter().enumerate() {
            let task = Task::Demolish { at: self.place(bridge) };
            if self.choices.iter().all(|choice| choice.task != task) {
                let bank = self.reach.least(|hex| hex.distance(bridge).abs_diff(1));
                self.add(Slot::FarBridge(nth), task, bank);
            }
        }
    }

    /// With an enemy near, offers the hexes in reach that are best by four measures, of those on which
    /// no other slot ends.
    fn posts(&mut self) {
        let me = self.around.me;
        let map = &self.around.analysis.view.map;
        let Some(enemy) = self.around.enemies().next().filter(|enemy| {
            enemy.turns_to_fire_on(me.unit.at).min(me.turns_to_fire_on(enemy.unit.at)) <= 2.0
        }) else {
            return;
        };
        let is_new = |stop: &Stop| self.choices.iter().all(|choice| choice.end != stop.0);
        let mut stops = Vec::from_iter(self.reach.stops().iter().copied().filter(is_new));
        if stops.len() > CANDIDATES {
            // Cover and nearness to the enemy make a hex matter.
            let dullness = |hex: Hex| {
                let cover = map[hex].cover_for(me.unit.domain()).to_f32();
                hex.distance(enemy.unit.at).abs_diff(me.unit.stats.range) as f32 - 8.0 * cover
            };
            stops.sort_by_cached_key(|stop| (10.0 * dullness(stop.0)) as i32);
            stops.truncate(CANDIDATES);
        }
        let hexes = Vec::from_iter(stops.iter().map(|stop| stop.0));
        let mut exposures = [Exposure::default(); CANDIDATES];
        for (hexes, exposures) in hexes.chunks(LANES).zip(exposures.chunks_mut(LANES)) {
            self.around.expose(hexes, exposures);
        }
        let merits: [&dyn Fn(&Exposure) -> f32; Slot::POSTS] = [
            &|it| it.riposte + it.prospect - it.brunt * me.firepower,
            &|it| it.quarry - it.brunt,
            &|it| 0.05 * (it.support + it.gun_cover) + 0.2 * it.backing - it.brunt,
            &|it| 0.05 * (it.cover + it.closeness + it.scouting) - it.brunt - it.threat,
        ];
        let mut left = Vec::from_iter(stops.into_iter().zip(exposures));
        for (nth, merit) in merits.into_iter().enumerate() {
            let best =
                (0..left.len()).max_by(|&a, &b| merit(&left[a].1).total_cmp(&merit(&left[b].1)));
            if let Some((stop, exposure)) = best.map(|best| left.swap_remove(best)) {
                self.add_move(Slot::Post(nth), stop.0, stop);
                self.choices.last_mut().into_iter().for_each(|it: &mut Choice| it.expose(exposure));
            }
        }
    }
}
