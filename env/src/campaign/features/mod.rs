//! A campaign decision as rows of numbers. Each row is the campaign's own columns and then the
//! battle game's, and whatever does not apply to the decision is 0.

mod global;
mod slot;
mod unit;

use sandtable_rules::battle::Battle;

use super::{CampaignMenu, Stage, march, recruit};
use crate::plan::Prize;
use crate::{DecisionKind, Menu, Observation, Playable, Schema, joined};

const BATTLE: Schema = Battle::SCHEMA;

pub(super) const SCHEMA: Schema = Schema {
    global: &joined::<{ global::NAMES.len() + BATTLE.global.len() }>(global::NAMES, BATTLE.global),
    unit: &joined::<{ unit::NAMES.len() + BATTLE.unit.len() }>(unit::NAMES, BATTLE.unit),
    most_units: if unit::MOST > BATTLE.most_units { unit::MOST } else { BATTLE.most_units },
    slot: &joined::<{ slot::NAMES.len() + BATTLE.slot.len() }>(slot::NAMES, BATTLE.slot),
    kinds: &[
        DecisionKind { name: "march", slots: march::SLOT_NAMES },
        DecisionKind { name: "recruit", slots: recruit::SLOT_NAMES },
        BATTLE.kinds[0],
        BATTLE.kinds[1],
    ],
};

pub(super) fn describe(menu: &CampaignMenu, observation: &mut Observation) {
    let mut own = Observation::default();
    let mut battles = Observation::default();
    let prizes =
        if let &Stage::March(friend, _) = menu.stage() { menu.prizes(friend) } else { Vec::new() };
    let best = prizes.iter().copied().fold(Prize::default(), Prize::or);
    global::describe(menu, best, &mut own.global);
    let kind = match menu.stage() {
        &Stage::March(friend, _) => {
            unit::describe(menu.analysis(), friend, &mut own.units);
            slot::describe_marches(menu, friend, &prizes, best, &mut own.slots);
            0
        }
        Stage::Recruit(_, recruits) => {
            slot::describe_recruits(menu, recruits, &mut own.slots);
            1
        }
        Stage::Battle(menu) => {
            menu.observe(&mut battles);
            2 + battles.kind
        }
        Stage::Done => 0,
    };
    observation.begin_wide(kind, menu.wide_mask());
    side_by_side(
        [&own.global, &battles.global],
        [global::NAMES, BATTLE.global],
        &mut observation.global,
    );
    side_by_side([&own.units, &battles.units], [unit::NAMES, BATTLE.unit], &mut observation.units);
    side_by_side([&own.slots, &battles.slots], [slot::NAMES, BATTLE.slot], &mut observation.slots);
}

/// Lays two tables with these `columns` next to each other. One that has no rows is all 0.
fn side_by_side(tables: [&[f32]; 2], columns: [&[&str]; 2], out: &mut Vec<f32>) {
    let widths = columns.map(<[&str]>::len);
    for row in 0..(tables[0].len() / widths[0]).max(tables[1].len() / widths[1]) {
        for (table, width) in tables.into_iter().zip(widths) {
            match table.get(row * width..(row + 1) * width) {
                Some(values) => out.extend(values),
                None => out.resize(out.len() + width, 0.0),
            }
        }
    }
}

/// One amount beside another, from −2 to 2, with 0 for equals.
fn beside(amount: f32, other: f32) -> f32 {
    2.0 * (amount - other) / (amount + other).max(f32::MIN_POSITIVE)
}

/// An amount as a part of another, from 0 to 2, with 1 for equals.
fn part(amount: f32, other: f32) -> f32 {
    1.0 + beside(amount, other.max(f32::MIN_POSITIVE)) / 2.0
}
