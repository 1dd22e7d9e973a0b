//! The commanders, rosters and money of a generated campaign.

use std::sync::Arc;

use crate::battle::{self, Amount, Element, Force, Mobility, Setting};
use crate::campaign::pace::{can_carry, is_seaworthy};
use crate::campaign::scenario::Deployment;
use crate::campaign::{Camp, Rules};
use crate::tactical::UnitId;
use crate::{Dice, Ratio, Side};

/// The elements in an army of the usual size.
const ARMY_ELEMENTS: f64 = 30.0;
/// A recruit's TS beside that of such an army.
const RECRUIT_SHARE: f64 = 0.3;

/// What both sides are made from.
pub(super) struct Nation {
    /// One for each army, and two more.
    commanders: Vec<Force>,
    pub(super) armies: Vec<Vec<Element>>,
    /// Ships that can carry any one army, if its TL has such.
    pub(super) fleet: Option<Element>,
    pub(super) recruits: Arc<[Element]>,
    /// How many recruits its treasury pays for.
    wealth: i32,
}

impl Nation {
    pub(super) fn draw(armies: usize, tl: u32, rules: &Rules, dice: &mut Dice) -> Nation {
        let pattern = battle::draw_commander("", Side::Blue, tl, dice);
        let commander = |_| {
            let mut commander = pattern.clone();
            (commander.strategy, commander.leadership) =
                (dice.within(11..=14), dice.within(10..=15));
            commander
        };
        let commanders = (0..armies + 2).map(commander).collect();
        let mut kinds = battle::draw_roster(&pattern, &Setting::default(), dice);
        kinds.retain(|element| element.kind.mobility != Mobility::None);
        let usual = ARMY_ELEMENTS * kinds[0].troop_strength().to_f64();

        let riders = kinds.iter().filter(|element| {
            matches!(element.kind.mobility, Mobility::Mounted | Mobility::Mechanized)
        });
        let riders = Vec::from_iter(riders.filter(|element| !element.kind.support).cloned());
        // The second army is often all riders, and the others are built round the main body.
        let army = |nth| {
            if nth == 1 && !riders.is_empty() && dice.chance(60) {
                return battle::draw_counts(
                    riders.clone(),
                    usual * f64::from(dice.within(40..=80)) / 100.0,
                    dice,
                );
            }
            let chosen = kinds.iter().enumerate().filter(|&(nth, _)| nth == 0 || dice.chance(50));
            let chosen = chosen.map(|(_, element)| element.clone()).collect();
            battle::draw_counts(chosen, usual * f64::from(dice.within(70..=130)) / 100.0, dice)
        };
        let armies: Vec<Vec<Element>> = (0..armies).map(army).collect();
        let recruit = |element: &Element| {
            element.times(RECRUIT_SHARE * usual / element.troop_strength().to_f64())
        };
        let fleet = fleet(&armies, &kinds[0], rules);
        let recruits = kinds.iter().map(recruit).collect();
        Nation { commanders, armies, fleet, recruits, wealth: dice.within(1..=4) }
    }

    pub(super) fn recruit_cost(&self, rules: &Rules) -> f64 {
        self.recruits.first().map_or(0.0, |recruit| recruit.raise(&rules.battle).to_f64())
    }

    pub(super) fn deploy(
        &self,
        side: Side,
        armies: usize,
        has_fleet: bool,
        rules: &Rules,
    ) -> Deployment {
        let commander = |(nth, pattern): (usize, &Force)| {
            let mut commander = pattern.clone();
            (commander.name, commander.side) = (format!("{side} {}", nth + 1).into(), side);
            commander
        };
        let mut camp = Camp {
            armies: Vec::new(),
            free: Vec::new(),
            treasury: whole((f64::from(self.wealth) + 0.5) * self.recruit_cost(rules)),
            recruits: Arc::clone(&self.recruits),
            levies: Vec::new(),
            commanders: self
                .commanders
                .iter()
                .take(armies + 2)
                .enumerate()
                .map(commander)
                .collect(),
        };
        let fleet = self.fleet.clone().filter(|_| has_fleet).map(|ships| vec![ships]);
        let rosters = self.armies[..armies].iter().cloned().chain(fleet).enumerate();
        camp.armies = rosters
            .map(|(nth, elements)| camp.muster(UnitId::new(side, nth), elements, rules))
            .collect();
        camp.release_the_rest(side);
        Deployment { camp, posts: Vec::new(), needs: None }
    }
}

/// The weakest ships of the TL of `troops` that carry any one of `armies`.
pub(super) fn fleet(armies: &[Vec<Element>], troops: &Element, rules: &Rules) -> Option<Element> {
    const MOST_SHIPS: u32 = 128;
    let kinds = rules
        .battle
        .common_types()
        .iter()
        .filter(|kind| kind.mobility == Mobility::Water && kind.tl <= troops.tl);
    let enough = kinds.filter_map(|kind| {
        let mut fleets = (0..=MOST_SHIPS.ilog2())
            .map(|doublings| troops.of_kind(kind).times(f64::from(1 << doublings)));
        fleets.find(|ships| {
            armies.iter().all(|army| {
                can_carry(&[&army[..], std::slice::from_ref(ships)].concat(), is_seaworthy)
            })
        })
    });
    enough.min_by_key(Element::troop_strength)
}

pub(super) fn whole(money: f64) -> Amount {
    Ratio::new(money.round()).into()
}
