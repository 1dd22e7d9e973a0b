//! What one unit could take in the time that is left, going from objective to objective, while each
//! of a few friends takes one more.

use sandtable_rules::tactical::{Mobility, Unit, View};

use crate::scale::squash;

/// The most objectives in one tour.
const LONGEST: usize = 3;
/// The most friends that are counted on.
const HELPERS: usize = 3;
/// The most units that are asked what they see, which bounds the cost.
const WATCHERS: usize = 64;
/// A lead counts as one if it is above this, whatever the rounding.
const AHEAD: f32 = 1e-4;
/// What rounding may have added to a number of turns.
const LEEWAY: f32 = 0.01;

/// An objective that is worth taking.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) objective: usize,
    /// What taking it adds to the lead, as a share of all points.
    pub(crate) swing: f32,
    /// The turns that it takes to beat its garrison: 0 with none, and infinite if that is too strong.
    pub(crate) fight: f32,
    /// Whether it may have a garrison that the side has not seen.
    is_doubtful: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tours {
    targets: Vec<Target>,
    /// The open hexes from each target to each.
    legs: Vec<f32>,
    /// For each friend that is counted on, the targets that it could take, each with the turns to there.
    helpers: Vec<Vec<(usize, f32)>>,
    lead: f32,
    turns_left: f32,
}

/// What the tours that begin one way come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Prize {
    /// Whether one of them, with any help, turns the side's lack of a lead into one.
    pub(crate) wins: bool,
    /// Whether one of those has no doubtful target.
    pub(crate) is_sure: bool,
    /// The turns that the quickest of the surest leaves to spare, or else 0.
    pub(crate) slack: f32,
    /// The most that one of them adds to the lead.
    pub(crate) gain: f32,
}

impl Target {
    /// One whose garrison, if the side knows of one, takes so long a `fight`.
    pub(crate) fn new(view: &View, objective: usize, swing: f32, fight: f32) -> Target {
        let site = &view.objectives[objective];
        // A town is seen into from about half as far as open ground.
        let sees_into = |unit: &Unit| unit.at.distance(site.at) <= unit.stats.sight.div_ceil(2);
        let is_doubtful = view.fog
            && fight == 0.0
            && site.held_by == Some(view.side.enemy())
            && !view.units.iter().take(WATCHERS).any(sees_into);
        Target { objective, swing, fight, is_doubtful }
    }
}

impl Tours {
    /// The most targets that are worth weighing.
    pub(crate) const TARGETS: usize = 6;

    pub(crate) fn new(targets: Vec<Target>, view: &View, mobility: Mobility, lead: f32) -> Tours {
        let View { map, objectives, .. } = view;
        let turns_left = (view.turns + 1).saturating_sub(view.turn) as f32;
        let leg = |from: &Target, to: &Target| {
            let journey = map.journeys(to.objective, mobility)[objectives[from.objective].at];
            if journey.gap() == 0 { journey.length() } else { f32::INFINITY }
        };
        let mut legs = Vec::with_capacity(targets.len().pow(2));
        targets.iter().for_each(|from| legs.extend(targets.iter().map(|to| leg(from, to))));
        Tours { legs, targets, helpers: Vec::new(), lead, turns_left }
    }

    /// Whether the side lacks the lead, and has more targets than one to share out.
    pub(crate) fn needs_help(&self) -> bool {
        self.lead <= AHEAD && self.targets.len() > 1 && self.helpers.len() < HELPERS
    }

    /// Counts on a friend, which needs so many `turns` to get to each objective, if it can.
    pub(crate) fn count_on(&mut self, mut turns: impl FnMut(usize) -> Option<f32>) {
        let unguarded = self.targets.iter().enumerate().filter(|(_, target)| target.fight == 0.0);
        let errands = unguarded.filter_map(|(nth, target)| Some((nth, turns(target.objective)?)));
        let errands = Vec::from_iter(errands.filter(|&(_, turns)| self.is_in_time(turns)));
        if !errands.is_empty() {
            self.helpers.push(errands);
        }
    }

    fn is_in_time(&self, turns: f32) -> bool {
        turns <= self.turns_left + LEEWAY
    }

    pub(crate) fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// That of a unit that gets to `objective` in so many `turns`, and goes on at this `speed`.
    pub(crate) fn prize(&self, objective: usize, turns: f32, speed: f32) -> Prize {
        let mut prize = Prize::default();
        if let Some(first) = self.targets.iter().position(|it| it.objective == objective) {
            let mut tour = Vec::with_capacity(LONGEST + HELPERS);
            tour.push(first);
            self.visit(&mut tour, turns, 0.0, speed, &mut prize);
        }
        prize
    }

    /// Takes the last target of `tour`, which is reached after so many `turns`, and tries each next.
    fn visit(&self, tour: &mut Vec<usize>, turns: f32, gain: f32, speed: f32, prize: &mut Prize) {
        let here = tour[tour.len() - 1];
        let turns = turns + self.targets[here].fight;
        if !self.is_in_time(turns) {
            return;
        }
        let gain = gain + self.targets[here].swing;
        prize.gain = prize.gain.max(gain);
        if self.lead <= AHEAD {
            self.complete(tour, turns, gain, &self.helpers, prize);
        }
        // It waits there for the next turn's orders.
        let departure = (turns - LEEWAY).ceil();
        for next in 0..self.targets.len() {
            if tour.len() < LONGEST && !tour.contains(&next) {
                tour.push(next);
                let leg = self.legs[here * self.targets.len() + next] / speed;
                self.visit(tour, departure + leg, gain, speed, prize);
                tour.pop();
            }
        }
    }

    /// Notes the win if the targets that are `taken` make one, and otherwise gives `helpers` more.
    fn complete(
        &self,
        taken: &mut Vec<usize>,
        turns: f32,
        gain: f32,
        helpers: &[Vec<(usize, f32)>],
        prize: &mut Prize,
    ) {
        if self.lead + gain > AHEAD {
            let is_sure = taken.iter().all(|&target| !self.targets[target].is_doubtful);
            let slack = (self.turns_left - turns).max(0.0);
            *prize = prize.or(Prize { wins: true, is_sure, slack, gain: 0.0 });
        } else if let [errands, others @ ..] = helpers {
            self.complete(taken, turns, gain, others, prize);
            for &(target, arrival) in errands {
                if !taken.contains(&target) {
                    taken.push(target);
                    let gain = gain + self.targets[target].swing;
                    self.complete(taken, turns.max(arrival), gain, others, prize);
                    taken.pop();
                }
            }
        }
    }
}

impl Prize {
    /// The surer or else the quicker win of the two, with the greater gain.
    pub(crate) fn or(self, other: Prize) -> Prize {
        Prize { gain: self.gain.max(other.gain), ..if other > self { other } else { self } }
    }

    /// Whether it wins as surely and about as soon as the `best`.
    pub(crate) fn is_quickest(self, best: Prize) -> bool {
        self.wins && self.is_sure == best.is_sure && self.slack > best.slack - 0.3
    }

    /// The features `prize`, `prize_share`, `prize_wins`, `prize_slack` and `prize_quickest`.
    pub(crate) fn features(self, best: Prize) -> [f32; 5] {
        [
            squash(self.gain, 0.7),
            self.gain / best.gain.max(AHEAD),
            self.wins.into(),
            squash(self.slack, 3.0),
            self.is_quickest(best).into(),
        ]
    }
}
