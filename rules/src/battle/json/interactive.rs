//! What a front end is told of a battle.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

use super::write::Written;
use crate::battle::{
    Battle, Cause, Event, Modifier, Order, Pick, Posture, Pursuit, Situation, Strategy, View,
};
use crate::interactive::{Display, to_value};
use crate::{Game, IllegalOrder, Interactive, Shape, Side};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BattleLegal")]
pub(crate) struct Legal {
    /// The forces that need a strategy.
    forces: Vec<Options>,
    /// What the victor may wish for, once the battle is over.
    pursuit: Vec<Pursuit>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ForceOptions")]
struct Options {
    force: usize,
    /// One for each enemy on the field.
    contests: Vec<Standing>,
    strategies: Vec<Choice>,
}

/// The terms of both skills, before either force picks.
#[derive(Serialize, JsonSchema)]
struct Standing {
    enemy: usize,
    modifiers: Vec<Modifier>,
    enemy_modifiers: Vec<Modifier>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "StrategyOption")]
struct Choice {
    strategy: Pick,
    posture: Posture,
    /// What it does, for a person to read.
    about: &'static str,
    /// Whether the enemy is shown it, and may pick again.
    slow: bool,
    /// What it adds in each of the `contests`, against the enemy's shown pick or else an attack.
    modifiers: Vec<Vec<Modifier>>,
}

impl Legal {
    pub(crate) fn of(view: &View) -> Legal {
        let pursuit = if view.situation.over { Pursuit::ALL.into() } else { Vec::new() };
        Legal { forces: view.due().map(|force| Options::of(view, force)).collect(), pursuit }
    }
}

impl Options {
    fn of(view: &View, force: usize) -> Options {
        let situation = &view.situation;
        let enemies = view.situation.on_field(view.side.enemy());
        let standing = |enemy| Standing {
            enemy,
            modifiers: terms(|add| situation.standing_terms(force, enemy, add)),
            enemy_modifiers: terms(|add| situation.standing_terms(enemy, force, add)),
        };
        let choice = |pick: Pick| {
            let against = |enemy| {
                let picks = [pick, view.pick_of(enemy).unwrap_or(Pick::new(Strategy::Attack))];
                terms(|add| situation.strategy_terms(force, enemy, picks, add))
            };
            let modifiers = enemies.clone().map(against).collect();
            let posture = pick.strategy.posture();
            let slow = pick.strategy.is_slow();
            Choice { strategy: pick, posture, about: pick.strategy.about(), slow, modifiers }
        };
        let strategies = situation.legal(force).map(choice).collect();
        Options { force, contests: enemies.clone().map(standing).collect(), strategies }
    }
}

/// The terms that are not 0, of those that `list` gives.
fn terms(list: impl FnOnce(&mut dyn FnMut(Cause, i32))) -> Vec<Modifier> {
    let mut terms = Vec::new();
    list(&mut |cause, value| terms.extend((value != 0).then_some(Modifier { cause, value })));
    terms
}

impl Interactive for Battle {
    fn legal(view: &View, _: &[Order]) -> Value {
        to_value(Legal::of(view))
    }

    fn display(scenario: &Situation, _: &View) -> Value {
        to_value(Display { title: &scenario.setting().name, ..Display::default() })
    }

    /// Both sides see all that happens in a battle.
    fn submit_watched(
        &mut self,
        side: Side,
        orders: &[Order],
        tell: &mut dyn FnMut(Side, Value),
    ) -> Result<(), IllegalOrder> {
        self.submit(side, orders, &mut |event| {
            Side::BOTH.into_iter().for_each(|side| tell(side, to_value(&event)));
        })
    }

    fn shapes(generator: &mut SchemaGenerator) -> Vec<(Shape, Schema)> {
        vec![
            Shape::View.of::<Written>(generator),
            Shape::Order.of::<Order>(generator),
            Shape::Event.of::<Event>(generator),
            Shape::Legal.of::<Legal>(generator),
            Shape::Display.of::<Display>(generator),
        ]
    }
}
