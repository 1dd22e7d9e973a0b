//! Making up a true state that fits a view.

use std::sync::Arc;

use super::{Camp, Campaign, Engagement, View};
use crate::battle::{Battle, Element, Force};
use crate::tactical::{Tactical, Unit, UnitId};
use crate::{BySide, Game, derive_seed};

pub(super) fn state(view: &View, seed: u64) -> Campaign {
    let side = view.board.side;
    let board = Tactical::imagine(&view.board, seed);
    let enemies: Vec<Unit> = board.units().filter(|unit| unit.id.side() != side).copied().collect();
    // The enemy is supposed to be as rich as the viewer, and as well led.
    let commander = |nth: usize| {
        let mut commander = view.camp.commanders[nth % view.camp.commanders.len()].clone();
        let id = UnitId::new(side.enemy(), nth);
        (commander.name, commander.side) = (format!("army {id}").into(), side.enemy());
        commander
    };
    let commanders = (0..enemies.iter().map(|unit| unit.id.nth() + 1).max().unwrap_or(1))
        .map(commander)
        .collect();
    let camps = BySide::new(|of| match of == side {
        true => view.camp.clone(),
        false => Camp {
            armies: Vec::new(),
            free: Vec::new(),
            levies: Vec::new(),
            commanders: Arc::clone(&commanders),
            ..view.camp.clone()
        },
    });

    let mut game = Campaign::new(Arc::clone(&view.rules), board, camps, Arc::clone(&view.incomes));
    for unit in enemies {
        game.enrol(game.camps[side.enemy()].muster(
            unit.id,
            supposed_elements(view, &unit),
            &view.rules,
        ));
    }
    game.measure_costs();
    game.fought[side] = view.fought.clone();
    if let Some(Engagement { battle, armies, at, step }) = view.battle.clone() {
        (game.step, game.engaged) = (step, armies.clone());
        game.engagement = Some(Engagement {
            battle: Battle::imagine(&battle, derive_seed(seed, &[1])),
            armies,
            at,
            step,
        });
    }
    game
}

/// The army as it was last fought, or else like one of the viewer's own, brought to its size.
fn supposed_elements(view: &View, unit: &Unit) -> Vec<Element> {
    let known = view.fought.iter().find(|&&(id, _)| id == unit.id).map(|(_, force)| force);
    let own =
        view.camp.armies.iter().max_by_key(|army| army.pace.admitted_to(&view.board.map[unit.at]));
    let model: Option<&Force> = known.or(own.map(|army| &army.force));
    let scale = |model: &Force| match view
        .board
        .contacts
        .iter()
        .any(|contact| contact.unit.id == unit.id)
    {
        true => unit.stats.firepower.to_f64() / model.troop_strength().to_f64().max(1.0),
        false => 1.0,
    };
    let scaled = |model: &Force| {
        Vec::from_iter(model.elements().iter().map(|element| element.times(scale(model))))
    };
    model.map_or(Vec::new(), scaled)
}
