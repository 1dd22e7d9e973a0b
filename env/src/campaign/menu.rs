//! One side's decisions at one dawn, or in one phase of a battle.

use sandtable_rules::campaign::{Campaign, Order, Part, View};
use sandtable_rules::tactical::{Hex, Task, UnitId};

use super::march::Offer;
use super::{Aim, Analysis, March, Recruit, features, recruit};
use crate::battle::BattleMenu;
use crate::{Mask, Menu, Observation};

/// The campaign game's [`Menu`].
#[derive(Clone, Debug)]
pub struct CampaignMenu {
    view: View,
    analysis: Analysis,
    /// The towns that have yet to be decided, from the last.
    towns: Vec<Hex>,
    stage: Stage,
    orders: Vec<Order>,
}

/// The present decision.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Stage {
    /// Where the friend with this place in the analysis goes.
    March(usize, Vec<March>),
    /// What this town raises.
    Recruit(Hex, Vec<Recruit>),
    /// Something in a battle.
    Battle(Box<BattleMenu>),
    /// All are taken.
    Done,
}

impl CampaignMenu {
    /// What the side knows.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// What it makes of that. In a battle, it lists no friends.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The present decision.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Opens the decision of the `friend` with this place, or else of the next town that has one.
    fn go_on(&mut self, friend: usize) {
        if friend < self.analysis.friends.len() {
            self.stage =
                Stage::March(friend, Offer::make(&self.view, &self.analysis, &self.orders, friend));
            return;
        }
        let offers = std::iter::from_fn(|| self.towns.pop())
            .map(|town| (town, recruit::offer(&self.view, &self.orders, town)));
        let next = { offers }.find(|(_, recruits)| !recruits.is_empty());
        self.stage = next.map_or(Stage::Done, |(town, recruits)| Stage::Recruit(town, recruits));
    }

    fn name(&self, id: UnitId) -> String {
        self.view.camp.army(id).map_or(format!("army {id}"), |army| army.force.name.to_string())
    }

    fn tell(&self, order: Order) -> String {
        match order {
            Order::March(order) => match order.task {
                Task::Move { to } => format!("move to {to}"),
                Task::Attack { target } => format!("attack {}", self.name(target)),
                Task::Demolish { at } => format!("demolish the bridge at {at}"),
                _ => "defend".into(),
            },
            Order::Merge { into, .. } => format!("merge into the army of {}", self.name(into)),
            Order::Detach { part: Part::Ships, to, .. } => format!("land at {to}"),
            Order::Detach { to, .. } => format!("detach the fast elements to {to}"),
            Order::Raise { recruit, .. } => {
                let entry = &self.view.camp.recruits[recruit];
                format!("raise recruit {recruit}: {} {}", entry.count, entry.kind.name)
            }
            _ => String::new(),
        }
    }
}

impl Menu<Campaign> for CampaignMenu {
    fn open(view: View) -> CampaignMenu {
        let (analysis, towns) = (Analysis::of(&view), view.towns().collect());
        let mut menu =
            CampaignMenu { view, analysis, towns, stage: Stage::Done, orders: Vec::new() };
        match &menu.view.battle {
            Some(engagement) => {
                menu.stage = Stage::Battle(Box::new(BattleMenu::open(engagement.battle.clone())))
            }
            None => menu.go_on(0),
        }
        menu
    }

    fn mask(&self) -> Mask {
        match &self.stage {
            Stage::March(_, marches) => marches.iter().map(|march| march.slot).collect(),
            Stage::Recruit(_, recruits) => {
                recruits.iter().map(|recruit| recruit.slot).chain([0]).collect()
            }
            Stage::Battle(menu) => menu.mask(),
            Stage::Done => Mask::default(),
        }
    }

    fn observe(&self, observation: &mut Observation) {
        features::describe(self, observation);
    }

    fn choose(&mut self, slot: usize) {
        let mask = self.mask();
        assert!(mask.contains(slot), "slot {slot} is masked");
        match &mut self.stage {
            &mut Stage::March(friend, ref marches) => {
                let (march, me) = (marches[mask.row_of(slot)], &self.analysis.friends[friend]);
                let bound = match march.aim {
                    Aim::Detach => (me.at, me.at),
                    Aim::Merge(other) => {
                        self.analysis.friends[other].bound.unwrap_or((march.goal, march.goal))
                    }
                    _ => (march.goal, march.tonight),
                };
                self.analysis.friends[friend].bound = Some(bound);
                self.orders.push(march.order);
                self.go_on(friend + 1);
            }
            Stage::Recruit(_, recruits) => {
                self.orders.extend(
                    recruits
                        .iter()
                        .find(|recruit| recruit.slot == slot)
                        .map(|recruit| recruit.order),
                );
                self.go_on(usize::MAX);
            }
            Stage::Battle(menu) => {
                menu.choose(slot);
                self.orders.extend(menu.orders().last().copied().map(Order::Battle));
            }
            Stage::Done => {}
        }
    }

    fn orders(&self) -> &[Order] {
        &self.orders
    }

    fn subject(&self) -> String {
        let place = |hex| self.view.board.map.frame().place(hex);
        match &self.stage {
            &Stage::March(friend, _) => {
                let friend = &self.analysis.friends[friend];
                format!("{} at {}", self.name(friend.id), place(friend.at))
            }
            &Stage::Recruit(town, _) => format!("the town at {}", place(town)),
            Stage::Battle(menu) => menu.subject(),
            Stage::Done => String::new(),
        }
    }

    fn label(&self, slot: usize) -> String {
        match &self.stage {
            Stage::March(_, marches) => self.tell(marches[self.mask().row_of(slot)].order),
            Stage::Recruit(_, recruits) if slot > 0 => {
                self.tell(recruits[self.mask().row_of(slot) - 1].order)
            }
            Stage::Battle(menu) => menu.label(slot),
            _ => "raise nothing".into(),
        }
    }
}
