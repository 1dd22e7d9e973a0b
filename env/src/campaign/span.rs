//! Bridging a river for another army.

use sandtable_rules::campaign::View;
use sandtable_rules::tactical::{Domain, Hex, Mobility};

use super::plans::tours;
use super::{Analysis, Friend};
use crate::plan::Prize;

/// A crossing by engineers, which leaves a bridge behind them.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// Where they come out.
    pub(super) bank: Hex,
    /// What the friend would then win.
    pub(super) prize: Prize,
}

impl Span {
    /// That by which the `engineers` would let a friend win soonest, if any would.
    pub(super) fn best(view: &View, analysis: &Analysis, engineers: &Friend) -> Option<Span> {
        if !engineers.pace.engineers || analysis.lead > 0.0 {
            return None;
        }
        Span::begun(view, analysis, engineers).or_else(|| Span::fresh(view, analysis, engineers))
    }

    /// The step by which `engineers` on a bridge, or at its far end, make way for a friend that would win.
    fn begun(view: &View, analysis: &Analysis, engineers: &Friend) -> Option<Span> {
        let map = &view.board.map;
        let mut near = [engineers.at].into_iter().chain(engineers.at.neighbors());
        let bridge = near.find(|&hex| map[hex].bridge)?;
        let behind =
            |friend: &&Friend| friend.id != engineers.id && friend.pace.domain == Domain::Land;
        analysis.friends.iter().filter(behind).find_map(|friend| {
            let arrival =
                friend.days[engineers.at].filter(|&days| friend.days[bridge] <= Some(days))?;
            let is_beyond = |hex: Hex| friend.days[hex].is_some_and(|days| days > arrival);
            let mut banks = engineers.at.neighbors().into_iter();
            let bank = banks.find(|&bank| is_beyond(bank) && !view.is_occupied(bank))?;
            let tours = tours(view, analysis, friend, Domain::Land);
            let prizes = tours.targets().iter().filter_map(|target| {
                let days = friend.days[analysis.sites[target.objective].at]?;
                let speed = friend.pace.hexes_a_day(&view.rules);
                (days > arrival).then(|| tours.prize(target.objective, days, speed))
            });
            let prize = prizes.fold(Prize::default(), Prize::or);
            prize.wins.then_some(Span { bank, prize })
        })
    }

    fn fresh(view: &View, analysis: &Analysis, engineers: &Friend) -> Option<Span> {
        let is_held_up = |friend: &&Friend| {
            let is_cut_off = |hex: Hex| friend.days[hex].is_none();
            friend.pace.domain == Domain::Land
                && !friend.pace.engineers
                && analysis.sites.iter().any(|site| !site.ours && is_cut_off(site.at))
        };
        let friend = analysis.friends.iter().find(is_held_up)?;
        let tours = tours(view, analysis, friend, Domain::Land);
        let speed = friend.pace.hexes_a_day(&view.rules).max(0.01);
        let map = &view.board.map;
        let mut best = None::<Span>;
        for water in map.frame().hexes().filter(|&hex| map[hex].is_water()) {
            let banks = water.neighbors();
            let arrival = banks.iter().filter_map(|&hex| friend.days[hex]).reduce(f32::min);
            let is_beyond = |&bank: &Hex| {
                friend.days[bank].is_none()
                    && map[bank].admits(Domain::Land)
                    && !view.is_occupied(bank)
            };
            for bank in banks.into_iter().filter(is_beyond) {
                let Some((arrival, built)) = arrival.zip(engineers.days[bank]) else { continue };
                for site in tours.targets().iter().map(|target| target.objective) {
                    let onward = map.journeys(site, Mobility::Land)[bank];
                    let days = arrival.max(built.ceil()) + (onward.length() + 2.0) / speed;
                    let prize = tours.prize(site, days, speed);
                    let is_better = best.is_none_or(|best| prize > best.prize);
                    if onward.gap() == 0 && prize.wins && is_better {
                        best = Some(Span { bank, prize });
                    }
                }
            }
        }
        best
    }
}
