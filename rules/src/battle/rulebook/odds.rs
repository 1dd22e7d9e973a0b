//! The chance of everything that can come of a contest, for those who look ahead.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use super::Rules;
use crate::battle::Strategy::{RaidLogistics, Reorganize};
use crate::battle::clash::{Engagement, Stance};
use crate::battle::{Clash, Pick};

/// The most by which one 3d6 can exceed another.
const SPREAD: i32 = 15;

/// The chance that one 3d6 less another is below each number from −15 to 16.
const BELOW: [f64; 2 * SPREAD as usize + 2] = chances_below(6);

/// The chance that `dice` six-sided dice come to less than `dice`, `dice` + 1, and so on.
const fn chances_below<const N: usize>(dice: u32) -> [f64; N] {
    let (mut ways, throws, mut throw) = ([0.0; N], 6_u32.pow(dice), 0);
    while throw < throws {
        let (mut rest, mut above_least) = (throw, 0);
        while rest > 0 {
            (rest, above_least) = (rest / 6, above_least + rest % 6);
        }
        ways[above_least as usize + 1] += 1.0;
        throw += 1;
    }
    let mut sum = 1;
    let mut total = 0.0;
    while sum < N {
        total += ways[sum];
        ways[sum] = total / throws as f64;
        sum += 1;
    }
    ways
}

/// The chance that 3d6 comes to at most `target`.
pub(in crate::battle) fn chance_of_at_most(target: i32) -> f64 {
    const BELOW: [f64; 17] = chances_below(3);
    BELOW[(target - 2).clamp(0, 16) as usize]
}

/// The rolled margins below `end`, and above those of the band before, that have one result.
#[derive(Clone, Copy)]
struct Band {
    end: i32,
    clash: usize,
}

/// Every result that two picks can have, and for each pair of stances its bands.
pub(in crate::battle) struct Odds {
    pub(in crate::battle) clashes: Vec<Clash>,
    cells: Vec<Vec<Band>>,
    /// The fewest casualties, of both forces together, in a round that a duel goes on from, if
    /// nobody raids logistics.
    pub(in crate::battle) pace: i32,
}

impl Odds {
    fn new(rules: &Rules) -> Odds {
        let widest = rules.results.last().map_or(0, |row| row.margin);
        let reach = (widest + 1) * 100 / rules.numbers.skirmish_margin_percent + 1;
        let mut stances = Vec::from_iter(Pick::ALL.map(|pick| Stance::new(pick, false)));
        stances.extend(Pick::ALL.map(|pick| Stance::new(pick, true)));
        let mut odds =
            Odds { clashes: Vec::new(), cells: vec![Vec::new(); Stance::COUNT.pow(2)], pace: 200 };
        let mut numbers = BTreeMap::new();
        for pair in stances.iter().flat_map(|&own| stances.iter().map(move |&enemy| [own, enemy])) {
            let bands = &mut odds.cells[Engagement::new(pair, 0).cell];
            if !bands.is_empty() {
                continue;
            }
            let paces =
                |stance: &Stance| !matches!(stance.pick.strategy, RaidLogistics | Reorganize);
            for rolled in -reach..=reach {
                let clash = rules.clash(pair, rolled).1;
                if pair.iter().all(paces) && !clash.truce && clash.leaves == [false; 2] {
                    odds.pace = odds.pace.min(clash.casualties[0] + clash.casualties[1]);
                }
                if rolled == reach || clash != rules.clash(pair, rolled + 1).1 {
                    let number = *numbers.entry(clash).or_insert_with(|| {
                        odds.clashes.push(clash);
                        odds.clashes.len() - 1
                    });
                    let end = if rolled == reach { i32::MAX / 2 } else { rolled + 1 };
                    bands.push(Band { end, clash: number });
                }
            }
        }
        odds
    }

    /// The number of each result of an engagement, with the least and the most lead at which the dice
    /// can give it.
    pub(in crate::battle) fn possible(
        &self,
        engagement: Engagement,
    ) -> impl Iterator<Item = (usize, [i32; 2])> {
        let mut start = i32::MIN / 2;
        self.cells[engagement.cell].iter().map(move |band| {
            let start = std::mem::replace(&mut start, band.end);
            (band.clash, [start - SPREAD, band.end - 1 + SPREAD].map(|it| it - engagement.lead))
        })
    }

    /// For a run of `leads` from `lead` up, the number of each result that any of them can have,
    /// with its chance at each.
    #[inline]
    pub(in crate::battle) fn along<'a>(
        &'a self,
        engagement: Engagement,
        lead: i32,
        leads: &'a Leads,
    ) -> impl Iterator<Item = (impl Iterator<Item = f64>, usize)> {
        let least = lead + engagement.lead - SPREAD;
        let last = leads.below.len() - leads.run;
        let mut before = last;
        self.cells[engagement.cell].iter().filter_map(move |band| {
            let start = (last as i32 - (band.end - least)).clamp(0, last as i32) as usize;
            let before = std::mem::replace(&mut before, start);
            let upper = &leads.below[start..][..leads.run];
            let lower = &leads.below[before..][..leads.run];
            (start != before)
                .then(|| (upper.iter().zip(lower).map(|(upper, lower)| upper - lower), band.clash))
        })
    }
}

/// The dice laid out for a run of leads, so that a band's chances at all of them lie side by side.
pub(in crate::battle) struct Leads {
    run: usize,
    /// [`BELOW`] from its end, with a run's length of certainty before it and of nothing after.
    below: Vec<f64>,
}

impl Leads {
    pub(in crate::battle) fn new(run: usize) -> Leads {
        let padding = |chance| std::iter::repeat_n(chance, run - 1);
        Leads {
            run,
            below: padding(1.0).chain(BELOW.into_iter().rev()).chain(padding(0.0)).collect(),
        }
    }
}

/// The odds, worked out when first needed. They follow from the numbers, so they take no part in
/// comparing rules, and a copy, which may yet be amended, starts without them.
#[derive(Default)]
pub(super) struct LazyOdds(OnceLock<Odds>);

impl Rules {
    pub(in crate::battle) fn odds(&self) -> &Odds {
        self.odds.0.get_or_init(|| Odds::new(self))
    }

    /// Each result that is possible at `lead`, with its chance.
    #[inline]
    pub(in crate::battle) fn outcomes(
        &self,
        engagement: Engagement,
        lead: i32,
    ) -> impl Iterator<Item = (f64, &Clash)> {
        let odds = self.odds();
        let least = lead + engagement.lead - SPREAD;
        let mut before = 0.0;
        odds.cells[engagement.cell].iter().filter_map(move |band| {
            let below = BELOW[(band.end - least).clamp(0, 2 * SPREAD + 1) as usize];
            let chance = below - std::mem::replace(&mut before, below);
            (chance > 0.0).then(|| (chance, &odds.clashes[band.clash]))
        })
    }
}

impl Clone for LazyOdds {
    fn clone(&self) -> LazyOdds {
        LazyOdds::default()
    }
}

impl PartialEq for LazyOdds {
    fn eq(&self, _: &LazyOdds) -> bool {
        true
    }
}

impl Eq for LazyOdds {}

impl fmt::Debug for LazyOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
