//! One side's decisions in one phase of a battle.

use sandtable_rules::battle::{Battle, Order, Pick, Posture, Pursuit, Strategy, View};

use super::forecast::Standing;
use super::{Choice, features};
use crate::{Mask, Menu, Observation};

/// The battle game's [`Menu`]. A strategy's slot is its place in [`Pick::ALL`], and a pursuit's is
/// its place in [`Pursuit::ALL`]. Raids on logistics are never open, since the payoff does not
/// reward them.
#[derive(Clone, Debug)]
pub struct BattleMenu {
    /// With the picks made so far.
    view: View,
    orders: Vec<Order>,
    mask: Mask,
    standing: Option<Standing>,
    choices: Vec<Choice>,
}

impl BattleMenu {
    /// What the side knows, with the picks that it has made so far.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The open strategies, from the lowest slot. There are none when the decision is a pursuit.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The slot of `pick`, if it has one.
    pub fn slot_of(pick: Pick) -> Option<usize> {
        Pick::ALL.iter().position(|&known| known == pick)
    }

    pub(super) fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()
    }

    fn next_decision(&mut self) {
        let view = &self.view;
        let situation = &self.view.situation;
        self.standing = view.due().next().map(|force| Standing::of(situation, force));
        self.choices.clear();
        if let Some(standing @ Standing { forces: [own, enemy], .. }) = &self.standing {
            let replies = standing.replies(situation, view.pick_of(*enemy));
            let rewarded =
                situation.legal(*own).filter(|pick| pick.strategy != Strategy::RaidLogistics);
            self.choices.extend(rewarded.map(|pick| standing.choice(situation, pick, &replies)));
        }
        let pursues = situation.pursuer().is_some_and(|force| situation[force].side == view.side);
        self.mask = match pursues && self.orders.is_empty() {
            true => (0..Pursuit::ALL.len()).collect(),
            false => {
                self.choices.iter().filter_map(|choice| BattleMenu::slot_of(choice.pick)).collect()
            }
        };
    }
}

impl Menu<Battle> for BattleMenu {
    fn open(view: View) -> BattleMenu {
        let choices = Vec::with_capacity(Pick::ALL.len());
        let mut menu =
            BattleMenu { view, orders: Vec::new(), mask: Mask::default(), standing: None, choices };
        menu.next_decision();
        menu
    }

    fn mask(&self) -> Mask {
        self.mask
    }

    fn observe(&self, observation: &mut Observation) {
        features::describe(self, observation);
    }

    fn choose(&mut self, slot: usize) {
        assert!(self.mask.contains(slot), "slot {slot} is masked");
        self.orders.push(match self.standing {
            Some(Standing { forces: [force, _], .. }) => {
                self.view.learn(force, Pick::ALL[slot]).expect("an open slot is legal");
                Order::Pick { force, strategy: Pick::ALL[slot] }
            }
            None => Order::Pursuit { pursuit: Pursuit::ALL[slot] },
        });
        self.next_decision();
    }

    fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// A force that only marks time late in a battle makes a player click through empty rounds.
    fn is_aimless(&self, slot: usize) -> bool {
        const LATE: u32 = 6;
        let marks_time = |strategy| matches!(strategy, Strategy::Skirmish | Strategy::Reorganize);
        self.standing.is_some()
            && self.view.situation.round() > LATE
            && marks_time(Pick::ALL[slot].strategy)
    }

    fn boldness(&self, slot: usize) -> f32 {
        match self.standing.as_ref().map(|_| Pick::ALL[slot].strategy.posture()) {
            Some(Posture::Attack) => 1.5,
            Some(Posture::Retreat) => -0.5,
            Some(_) => 0.0,
            None => f32::from(Pursuit::ALL[slot] == Pursuit::Pursue),
        }
    }

    fn subject(&self) -> String {
        let force = self.view.due().next().or(self.view.situation.pursuer());
        force.map_or(String::new(), |force| self.view.situation[force].name.to_string())
    }

    fn label(&self, slot: usize) -> String {
        match self.standing {
            Some(_) => Pick::ALL[slot].to_string(),
            None => Pursuit::ALL[slot].to_string(),
        }
    }
}
