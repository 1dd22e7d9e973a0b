//! The slots that a wide menu adds to a march: ways round, bridges, raids, and crossing the sea.

use sandtable_rules::campaign::{Order, Part};
use sandtable_rules::tactical::{self, Domain, Hex, Task};

use super::march::Offer;
use super::plans::{BRIDGES, Plans};
use super::raid::Raiders;
use super::span::Span;
use super::voyage::{Landing, Voyage};
use super::{Aim, Friend, March};
use crate::Mask;

pub(super) const SLOT_NAMES: &[&str] = &[
    "round_0",
    "round_1",
    "far_bridge_0",
    "far_bridge_1",
    "far_bridge_2",
    "sail",
    "ferry",
    "raid",
    "span",
];
const ROUNDS: usize = 2;
const FIRST_BRIDGE: usize = Mask::SLOTS + ROUNDS;
const SAIL: usize = FIRST_BRIDGE + BRIDGES;
const FERRY: usize = SAIL + 1;
const RAID: usize = FERRY + 1;
const SPAN: usize = RAID + 1;
/// The most armies that a fleet thinks of fetching.
const PASSENGERS: usize = 3;

impl<'a> Offer<'a> {
    /// Those of an army that already has the `usual` marches.
    pub(super) fn extras(mut self, plans: &Plans, usual: &[March]) -> Vec<March> {
        self.rounds(plans);
        self.demolitions(plans, usual);
        if self.me.is_laden {
            self.sail();
        } else {
            self.ferry();
        }
        self.raid(plans);
        self.span();
        self.marches
    }

    fn rounds(&mut self, plans: &Plans) {
        let mut rounds =
            Vec::from_iter(plans.blocked.iter().filter_map(|&(site, it)| Some((site, it?))));
        rounds.sort_by(|a, b| b.1.prize.partial_cmp(&a.1.prize).unwrap_or(a.0.cmp(&b.0)));
        for (nth, (site, round)) in rounds.into_iter().take(ROUNDS).enumerate() {
            let order = self.move_order(self.me, round.waypoint);
            let march =
                self.add(Mask::SLOTS + nth, Aim::Round, order, self.analysis.sites[site].at);
            march.tonight = round.waypoint;
            march.days = round.days;
            march.prize = round.prize;
        }
    }

    fn demolitions(&mut self, plans: &Plans, usual: &[March]) {
        for (nth, &(hex, _)) in plans.bridges.iter().enumerate() {
            let order = self.task(Task::Demolish { at: self.view.board.map.frame().place(hex) });
            if usual.iter().all(|march| march.order != order) {
                self.add(FIRST_BRIDGE + nth, Aim::Demolish, order, hex);
            }
        }
    }

    /// Offers a laden fleet the way to its beach, or there the landing and the march inland.
    fn sail(&mut self) {
        let Some(landing) = Voyage::of(self.view, self.analysis, self.me).landing() else { return };
        let Landing { beach, site, .. } = landing;
        let to = self.view.board.map.frame().place(beach.shore);
        let land = Order::Detach { unit: self.me.id, part: Part::Ships, to };
        if beach.berth != self.me.at {
            let order = self.move_order(self.me, beach.berth);
            self.add(SAIL, Aim::Sail, order, beach.berth).head_for(landing);
        } else if self.view.check(self.orders, land).is_ok() {
            let goal = self.analysis.sites[site].at;
            let inland = (goal != beach.shore).then(|| self.move_order(self.me, goal));
            let march = self.add(SAIL, Aim::Land, land, beach.shore);
            march.then = inland;
            march.head_for(landing);
        }
    }

    /// Offers an army and an empty fleet the way to their meeting, or there boarding and sailing.
    fn ferry(&mut self) {
        let Offer { view, analysis, me, .. } = *self;
        let is_passenger = |army: &Friend| {
            let is_overseas = |hex: Hex| army.days[hex].is_none();
            army.pace.domain == Domain::Land
                && analysis.sites.iter().any(|it| !it.ours && is_overseas(it.at))
        };
        let is_pair = |&(_, other): &(usize, &Friend)| {
            let [fleet, army] = if me.is_fleet() { [me, other] } else { [other, me] };
            fleet.is_fleet()
                && !fleet.is_laden
                && !other.is_spoken_for
                && is_passenger(army)
                && view.could_carry(fleet.id, army.id)
        };
        let mut partners = Vec::from_iter(analysis.friends.iter().enumerate().filter(is_pair));
        partners.sort_by_key(|(_, other)| other.at.distance(me.at));
        let lift = |(partner, other): (usize, &'a Friend)| {
            let [fleet, army] = if me.is_fleet() { [me, other] } else { [other, me] };
            Some((partner, fleet, army, Voyage::of(view, analysis, fleet).lift(army)?))
        };
        let Some((partner, fleet, army, (meeting, landing))) =
            partners.into_iter().take(PASSENGERS).find_map(lift)
        else {
            return;
        };
        let board = Order::Merge { unit: army.id, into: fleet.id };
        let spot = if me.is_fleet() { meeting.berth } else { meeting.shore };
        if view.check(self.orders, board).is_ok() {
            let sail = self.move_order(fleet, landing.beach.berth);
            let march = self.add(FERRY, Aim::Board(partner), board, fleet.at);
            march.then = (landing.beach.berth != fleet.at).then_some(sail);
            march.head_for(landing);
        } else {
            let order =
                if spot == me.at { self.task(Task::Defend) } else { self.move_order(me, spot) };
            self.add(FERRY, Aim::Meet(partner), order, spot).head_for(landing);
        }
    }

    /// Offers to send the fast elements to one objective and the rest to another, if that would win.
    fn raid(&mut self, plans: &Plans) {
        let Offer { view, analysis, me, orders, .. } = *self;
        let order = |hex| Order::Detach {
            unit: me.id,
            part: Part::Fast,
            to: view.board.map.frame().place(hex),
        };
        let raiders = Raiders::of(view, analysis, me, &plans.tours);
        let is_free = |hex| view.check(orders, order(hex)).is_ok();
        let Some(raid) = raiders.and_then(|raiders| raiders.best(is_free)) else { return };
        let onward = raid.errand.map(|site| self.move_order(me, analysis.sites[site].at));
        let march = self.add(RAID, Aim::Detach, order(raid.from), raid.from);
        march.then = onward;
        march.site = raid.errand;
        march.prize = raid.prize;
    }

    fn span(&mut self) {
        if let Some(Span { bank, prize }) = Span::best(self.view, self.analysis, self.me) {
            self.add(SPAN, Aim::Span, self.move_order(self.me, bank), bank).prize = prize;
        }
    }

    fn move_order(&self, army: &Friend, to: Hex) -> Order {
        let task = Task::Move { to: self.view.board.map.frame().place(to) };
        Order::March(tactical::Order { unit: army.id, task })
    }
}

impl March {
    /// Makes it a step toward `landing`, and so toward that one's objective.
    fn head_for(&mut self, landing: Landing) {
        self.site = Some(landing.site);
        self.days = landing.days;
        self.prize = landing.prize;
    }
}
