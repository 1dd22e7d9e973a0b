//! Taking an army over the sea: where it meets the fleet, and where it lands.

use sandtable_rules::campaign::{Pace, Part, View};
use sandtable_rules::tactical::{Domain, Hex, Mobility};

use super::plans::tours;
use super::{Analysis, Friend};
use crate::plan::{Prize, Target};

/// A hex of water, and one of the shore beside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beach {
    pub(super) berth: Hex,
    pub(super) shore: Hex,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) beach: Beach,
    /// The objective that the troops then march on.
    pub(super) site: usize,
    /// The days until they are there.
    pub(super) days: f32,
    pub(super) prize: Prize,
}

/// One fleet's view of the coasts.
pub(super) struct Voyage<'a> {
    view: &'a View,
    analysis: &'a Analysis,
    fleet: &'a Friend,
    /// Those that it can sail to, each with the days to there.
    beaches: Vec<(Beach, f32)>,
}

impl<'a> Voyage<'a> {
    pub(super) fn of(view: &'a View, analysis: &'a Analysis, fleet: &'a Friend) -> Voyage<'a> {
        let map = &view.board.map;
        let mut beaches = Vec::new();
        for (berth, days) in map.frame().hexes().filter_map(|hex| Some((hex, fleet.days[hex]?))) {
            let is_shore = |&hex: &Hex| {
                map.frame().contains(hex) && map[hex].admits(Domain::Land) && !map[hex].bridge
            };
            let shores = berth.neighbors().into_iter().filter(is_shore);
            let is_free = |_: &Hex| berth == fleet.at || !view.is_occupied(berth);
            beaches
                .extend(shores.filter(is_free).map(|shore| (Beach { berth, shore }, days.ceil())));
        }
        Voyage { view, analysis, fleet, beaches }
    }

    /// Where the troops that are aboard should land.
    pub(super) fn landing(&self) -> Option<Landing> {
        let army = self.view.camp.army(self.fleet.id)?;
        let [_, troops] = army.split(Part::Ships, &self.view.rules)?;
        let strength = troops.iter().map(|it| it.troop_strength().to_f64() as f32).sum::<f32>();
        let pace = Pace::of(&troops, &self.view.rules);
        let ashore = Friend { strength: strength.max(1e-3), pace, ..self.fleet.clone() };
        self.best_landing(&ashore, |sailing| sailing, |_| true)
    }

    /// Where `army` should board, and where it should then land, if it cannot march there.
    pub(super) fn lift(&self, army: &Friend) -> Option<(Beach, Landing)> {
        let meeting = |&(beach, sailing): &(Beach, f32)| {
            let is_free = beach.shore == army.at || !self.view.is_occupied(beach.shore);
            let marching = army.days[beach.shore].filter(|_| is_free)?;
            // Of meetings on one day, it is the one that the army is surest to make.
            Some((beach, marching.ceil().max(sailing), marching + 0.1 * sailing))
        };
        let meetings = self.beaches.iter().filter_map(meeting);
        let (beach, days, _) =
            meetings.min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))?;
        let is_overseas = |hex| army.days[hex].is_none();
        let landing = self.best_landing(army, |sailing| days + sailing.max(1.0), is_overseas)?;
        Some((beach, landing))
    }

    /// `ashore_after` gives the day of a landing from the days that the fleet needs to sail there.
    fn best_landing(
        &self,
        troops: &Friend,
        ashore_after: impl Fn(f32) -> f32,
        is_wanted: impl Fn(Hex) -> bool,
    ) -> Option<Landing> {
        let Voyage { view, analysis, .. } = *self;
        let tours = tours(view, analysis, troops, Domain::Land);
        let speed = troops.pace.hexes_a_day(&view.rules).max(0.01);
        let landing = |target: &Target| {
            let site = target.objective;
            let journeys = view.board.map.journeys(site, Mobility::Land);
            let is_open =
                |beach: Beach| journeys[beach.shore].gap() == 0 && !view.is_occupied(beach.shore);
            let days = |&(beach, sailing): &(Beach, f32)| {
                is_open(beach).then(|| {
                    (beach, ashore_after(sailing) + journeys[beach.shore].length() / speed)
                })
            };
            let (beach, days) =
                self.beaches.iter().filter_map(days).min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(Landing { beach, site, days, prize: tours.prize(site, days, speed) })
        };
        let targets =
            tours.targets().iter().filter(|it| is_wanted(analysis.sites[it.objective].at));
        targets
            .filter_map(landing)
            .reduce(|best, other| if other.prize > best.prize { other } else { best })
    }
}
