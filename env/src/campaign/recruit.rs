//! What one town can raise today.

use sandtable_rules::battle::Element;
use sandtable_rules::campaign::{Order, Pace, View};
use sandtable_rules::tactical::Hex;

#[rustfmt::skip]
pub(super) const SLOT_NAMES: &[&str] = &[
    "nothing", "recruit_0", "recruit_1", "recruit_2", "recruit_3", "recruit_4", "recruit_5", "recruit_6",
    "recruit_7", "recruit_8", "recruit_9", "recruit_10", "recruit_11", "recruit_12", "recruit_13",
    "recruit_14", "recruit_15", "recruit_16", "recruit_17", "recruit_18", "recruit_19", "recruit_20",
    "recruit_21", "recruit_22", "recruit_23", "recruit_24", "recruit_25", "recruit_26", "recruit_27",
    "recruit_28", "recruit_29", "recruit_30",
];

/// An entry that the side can afford. Slot 0 raises nothing, and is always open.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recruit {
    /// The slot.
    pub slot: usize,
    /// The order that it gives.
    pub order: Order,
    /// What it adds to an army's total TS.
    pub strength: f32,
    /// The TS that it adds to classes, over all of them.
    pub class_strength: f32,
    /// Its cost, in $1,000.
    pub cost: f32,
    /// What the treasury would have left.
    pub funds_left: f32,
    /// How it would move alone.
    pub pace: Pace,
}

/// What `town` can raise after the side's `orders` so far, from the lowest slot.
pub(super) fn offer(view: &View, orders: &[Order], town: Hex) -> Vec<Recruit> {
    let at = view.board.map.frame().place(town);
    let funds = view.funds_after(orders);
    let recruit = |(recruit, entry): (usize, &Element)| {
        let cost = view.cost(recruit).filter(|&cost| cost <= funds)?.to_f64();
        let strength = entry.troop_strength().to_f64() as f32;
        Some(Recruit {
            slot: recruit + 1,
            order: Order::Raise { at, recruit },
            strength: strength * entry.percent_of_total(view.rules.battle()) as f32 / 100.0,
            class_strength: strength
                * entry.kind.classes().chain(entry.kind.neutralizes()).count() as f32,
            cost: cost as f32,
            funds_left: (funds.to_f64() - cost) as f32,
            pace: Pace::of(std::slice::from_ref(entry), &view.rules),
        })
    };
    view.camp.recruits.iter().enumerate().filter_map(recruit).collect()
}
