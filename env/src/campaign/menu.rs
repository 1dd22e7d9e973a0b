//! One side's decisions at one dawn, or in one phase of a battle.

use std::sync::OnceLock;

use sandtable_rules::campaign::{Campaign, Order, Part, View};
use sandtable_rules::tactical::{Hex, Task, UnitId};

use super::march::Offer;
use super::plans::{Plans, SMALL_SIDE};
use super::{Aim, Analysis, March, Recruit, features, recruit};
use crate::battle::BattleMenu;
use crate::plan::Prize;
use crate::{Mask, Menu, Observation, WideMask};

/// The campaign game's [`Menu`].
#[derive(Clone, Debug)]
pub struct CampaignMenu {
    view: View,
    analysis: Analysis,
    /// The towns that have yet to be decided, from the last.
    towns: Vec<Hex>,
    stage: Stage,
    orders: Vec<Order>,
    is_wide: bool,
    /// The extra slots of the present march, and its plans once they have been asked for.
    extras: Vec<March>,
    plans: OnceLock<Plans>,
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
    fn new(view: View, is_wide: bool) -> CampaignMenu {
        let analysis = Analysis::of(&view);
        let towns = view.towns().collect();
        let mut menu = CampaignMenu {
            view,
            analysis,
            towns,
            stage: Stage::Done,
            orders: Vec::new(),
            is_wide,
            extras: Vec::new(),
            plans: OnceLock::new(),
        };
        match &menu.view.battle {
            Some(engagement) => {
                menu.stage = Stage::Battle(Box::new(BattleMenu::open(engagement.battle.clone())))
            }
            None => menu.go_on(0),
        }
        menu
    }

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

    /// The open slots of the present march, extras included.
    pub(super) fn marches(&self) -> impl Iterator<Item = &March> {
        let usual = if let Stage::March(_, marches) = &self.stage { &marches[..] } else { &[] };
        usual.iter().chain(&self.extras)
    }

    fn march(&self, slot: usize) -> Option<&March> {
        self.marches().find(|march| march.slot == slot)
    }

    /// Those of the `friend` whose march it is.
    pub(super) fn plans(&self, friend: usize) -> &Plans {
        self.plans
            .get_or_init(|| Plans::of(&self.view, &self.analysis, &self.analysis.friends[friend]))
    }

    /// What each of its marches would win.
    pub(super) fn prizes(&self, friend: usize) -> Vec<Prize> {
        let plans = self.plans(friend);
        let me = &self.analysis.friends[friend];
        self.marches().map(|march| plans.prize(&self.view, &self.analysis, me, march)).collect()
    }

    fn take(&mut self, friend: usize, march: March) {
        let friends = &mut self.analysis.friends;
        friends[friend].bound = Some(match march.aim {
            Aim::Detach => (friends[friend].at, friends[friend].at),
            Aim::Merge(other) => friends[other].bound.unwrap_or((march.goal, march.goal)),
            _ => (march.goal, march.tonight),
        });
        let is_in_time = march.gap == 0 && march.days <= self.analysis.days_left;
        let is_troops = !matches!(march.aim, Aim::Meet(_)) || !friends[friend].is_fleet();
        friends[friend].errand = march.site.filter(|_| is_in_time && is_troops);
        if let Aim::Board(partner) = march.aim {
            friends[partner].is_spoken_for = true;
            friends[friend].is_spoken_for = true;
            let id = friends[partner].id;
            self.orders.retain(|order| !matches!(order, Order::March(it) if it.unit == id));
        }
        self.orders.extend([march.order].into_iter().chain(march.then));
        self.go_on(friend + 1);
    }

    /// Opens the decision of the `friend` with this place, or else of the next town that has one.
    fn go_on(&mut self, friend: usize) {
        self.plans.take();
        self.extras.clear();
        let friends = &self.analysis.friends;
        if let Some(friend) = (friend..friends.len()).find(|&nth| !friends[nth].is_spoken_for) {
            let offer = || Offer::new(&self.view, &self.analysis, &self.orders, friend);
            let usual = offer().usual();
            if self.is_wide {
                self.extras = offer().extras(self.plans(friend), &usual);
            }
            self.stage = Stage::March(friend, usual);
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
        CampaignMenu::new(view, false)
    }

    fn open_wide(view: View) -> CampaignMenu {
        CampaignMenu::new(view, true)
    }

    fn wide_mask(&self) -> WideMask {
        self.mask().slots().chain(self.extras.iter().map(|march| march.slot)).collect()
    }

    /// The quickest win of an ordinary kind, or else of any; or the bridge that must fall.
    fn hints(&self) -> WideMask {
        let Stage::March(friend, _) = self.stage else { return WideMask::default() };
        let prizes = Vec::from_iter(self.marches().zip(self.prizes(friend)));
        let is_ordinary = |march: &March| matches!(march.aim, Aim::Objective(_) | Aim::Attack(_));
        let is_plain = prizes.iter().any(|(march, prize)| is_ordinary(march) && prize.wins);
        let is_small = self.analysis.friends.len() <= SMALL_SIDE;
        let counts = |march: &March| if is_plain { is_ordinary(march) && is_small } else { true };
        let counted = || prizes.iter().filter(|(march, _)| counts(march));
        let best = counted().map(|&(_, prize)| prize).fold(Prize::default(), Prize::or);
        let takes = counted().filter(|(_, prize)| prize.is_quickest(best)).map(|&(march, _)| march);
        let urgent = self.plans(friend).bridges.iter().find(|(_, bridge)| bridge.should_fall());
        let urgent = urgent.filter(|_| self.analysis.lead > 0.0).map(|&(hex, _)| hex);
        let guards = self.marches().filter(|it| it.aim == Aim::Demolish && Some(it.goal) == urgent);
        takes.chain(guards).map(|march| march.slot).collect()
    }

    fn is_aimless(&self, slot: usize) -> bool {
        matches!(&self.stage, Stage::Battle(menu) if menu.is_aimless(slot))
    }

    fn boldness(&self, slot: usize) -> f32 {
        match (&self.stage, self.march(slot)) {
            (Stage::Battle(menu), _) => menu.boldness(slot),
            (_, Some(march)) if march.foe.is_some() => 2.0,
            (_, Some(march)) if matches!(march.aim, Aim::Cover | Aim::Withdraw) => -1.0,
            _ => 0.0,
        }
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
        assert!(self.wide_mask().contains(slot), "slot {slot} is masked");
        let march = self.march(slot).copied();
        match &mut self.stage {
            &mut Stage::March(friend, _) => march.into_iter().for_each(|it| self.take(friend, it)),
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
            Stage::March(..) => {
                let orders = self.march(slot).into_iter().flat_map(|it| [Some(it.order), it.then]);
                Vec::from_iter(orders.flatten().map(|order| self.tell(order))).join(", and ")
            }
            Stage::Recruit(_, recruits) if slot > 0 => {
                self.tell(recruits[self.mask().row_of(slot) - 1].order)
            }
            Stage::Battle(menu) => menu.label(slot),
            _ => "raise nothing".into(),
        }
    }
}
