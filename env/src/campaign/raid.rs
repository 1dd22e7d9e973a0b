//! Sending an army's fast elements ahead.

use sandtable_rules::campaign::{Pace, Part, View};
use sandtable_rules::tactical::{Hex, Mobility};

use super::{Analysis, Friend};
use crate::plan::{Prize, Target, Tours};

/// The fast elements of one army.
pub(super) struct Raiders<'a> {
    view: &'a View,
    analysis: &'a Analysis,
    army: &'a Friend,
    tours: &'a Tours,
    pace: Pace,
}

#[derive(Clone, Copy)]
pub(super) struct Raid {
    /// The hex that they are detached to.
    pub(super) from: Hex,
    /// The objective that the rest of the army marches on.
    pub(super) errand: Option<usize>,
    pub(super) prize: Prize,
}

impl<'a> Raiders<'a> {
    /// Those of an `army` with these `tours`, if it has any and a commander is free to lead them.
    pub(super) fn of(
        view: &'a View,
        analysis: &'a Analysis,
        army: &'a Friend,
        tours: &'a Tours,
    ) -> Option<Raiders<'a>> {
        let whole = view.camp.army(army.id).filter(|_| !view.camp.free.is_empty())?;
        let [fast, _] = whole.split(Part::Fast, &view.rules)?;
        Some(Raiders { view, analysis, army, tours, pace: Pace::of(&fast, &view.rules) })
    }

    /// What they would win `from` a hex, where they must defend on their first day, while the rest of
    /// the army goes on its `errand`.
    pub(super) fn prize(&self, from: Hex, errand: Option<usize>) -> Prize {
        let Raiders { view, analysis, army, pace, .. } = *self;
        let mut tours = self.tours.clone();
        tours.count_on(|site| army.days[analysis.sites[site].at].filter(|_| Some(site) == errand));
        let days = pace.days_from(from, &view.board.map, &view.rules);
        let prize = |site: usize| {
            let days = days[analysis.sites[site].at]?;
            Some(tours.prize(site, days + 1.0, pace.hexes_a_day(&view.rules)))
        };
        self.unguarded().filter_map(prize).fold(Prize::default(), Prize::or)
    }

    /// The raid that wins soonest, if any wins. It starts from a neighbouring hex that `is_free`.
    pub(super) fn best(&self, is_free: impl Fn(Hex) -> bool) -> Option<Raid> {
        let Raiders { view, analysis, army, .. } = *self;
        if analysis.lead > 0.0 {
            return None;
        }
        let hexes = Vec::from_iter(army.at.neighbors().into_iter().filter(|&hex| is_free(hex)));
        let march = |site: usize| Some((army.days[analysis.sites[site].at]?.to_bits(), site));
        let raid = |site: usize| {
            let journeys = view.board.map.journeys(site, Mobility::Land);
            let from = hexes.iter().copied().min_by_key(|&hex| journeys[hex].rank())?;
            let others = self.unguarded().filter(|&other| other != site);
            let errand = others.filter_map(march).min().map(|(_, nearest)| nearest);
            Some(Raid { from, errand, prize: self.prize(from, errand) })
        };
        let raids = self.unguarded().filter_map(raid).filter(|raid| raid.prize.wins);
        raids.reduce(|best, other| if other.prize > best.prize { other } else { best })
    }

    fn unguarded(&self) -> impl Iterator<Item = usize> {
        let is_unguarded = |target: &&Target| target.fight == 0.0;
        self.tours.targets().iter().filter(is_unguarded).map(|target| target.objective)
    }
}
