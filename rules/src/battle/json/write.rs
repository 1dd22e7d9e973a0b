//! Writing a view. The comments here are those of the protocol's schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::battle::force::Presence;
use crate::battle::{Battle, Element, Force, Kind, Pick, Rules, Setting, Strategy, Terrain, View};
use crate::{Game, Ratio, Side, json};

/// Everything that one side knows of a battle.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BattleView", extend("required" = ["side", "force"]))]
pub(super) struct Written<'a> {
    /// The game's name.
    game: &'static str,
    /// Whose view it is.
    side: Side,
    #[serde(flatten)]
    field: Field<'a>,
    /// The keys of a rules file. What is left out is as in the built-in rules.
    rules: serde_json::Value,
}

/// A battle as its round opened.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Field<'a> {
    name: &'a str,
    kind: Kind,
    terrain: Terrain,
    /// The part of the payoff that rides on holding the field.
    stakes: Ratio,
    /// The round about to be fought.
    round: u32,
    /// The last round.
    rounds: u32,
    /// Whether forces may reorganize.
    reorganize: bool,
    /// Whether all that is left is for the victor to pursue or hold.
    over: bool,
    /// A force's number, which orders use, is its place in this list, from 0. Secret forces come
    /// last, and the enemy's only once they have arrived.
    force: Vec<Host<'a>>,
}

/// A force, with the keys that it has in a battle's file.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Force", extend("required" = ["name", "side"]))]
struct Host<'a> {
    name: &'a str,
    side: Side,
    commander: Skills,
    #[serde(skip_serializing_if = "Option::is_none")]
    tl: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tl_phase: Option<&'static str>,
    modifier: i32,
    defense_bonus: i32,
    arrives: u32,
    /// Whether its enemy knows nothing of it until it arrives.
    secret: bool,
    /// The TS with which it entered the battle, to as many as 12 places; by default, its present TS.
    #[schemars(with = "f64")]
    brought: Box<RawValue>,
    besieged: bool,
    assaulting: bool,
    confused: bool,
    began_confused: bool,
    casualties: i32,
    logistics_lost: i32,
    /// Its PB by the enemy's name, or one number for all.
    #[schemars(extend("type" = ["object", "integer"]))]
    position_bonus: BTreeMap<&'a str, i32>,
    indirect_attacks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_strategy: Option<Strategy>,
    left: bool,
    pursuable: bool,
    /// The number of the ally that its elements have joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    merged_into: Option<usize>,
    elements: Vec<Entry<'a>>,
    /// Its pick in this round, if the side knows it: one of its own, or a slow one of the enemy's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pick: Option<Pick>,
    /// Whether that pick has been shown to its enemy.
    shown: bool,
    /// Its total TS. It follows from the rest, and is not read.
    troop_strength: f64,
    /// What it may pick, if the side has to pick for it now. This is not read either.
    legal: Vec<Pick>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = []))]
struct Skills {
    strategy: i32,
    leadership: i32,
}

/// Any number of elements that are all alike.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["type"]))]
pub(crate) struct Entry<'a> {
    r#type: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    count: u32,
    tl: u32,
    /// `none`, if its gear is better than its force could have raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    tl_phase: Option<&'static str>,
    gear: &'a str,
    training: &'a str,
    fanatic: bool,
    cargo: bool,
    /// The percentage that is gone for good.
    lost: f64,
}

impl Written<'_> {
    pub(super) fn of(view: &View) -> Written<'_> {
        let numbers = &view.situation.setting.rules;
        let mut rules = json::rules(|out| numbers.write("rules", view.situation.elements(), out));
        numbers.complete(&mut rules);
        Written { game: Battle::NAME, side: view.side, field: Field::of(view), rules }
    }
}

impl Field<'_> {
    pub(crate) fn of(view: &View) -> Field<'_> {
        let situation = &view.situation;
        let &Setting { ref name, kind, terrain, stakes, rounds, reorganize, .. } =
            situation.setting();
        let force = (0..situation.count()).map(|number| Host::of(view, number)).collect();
        let (round, over) = (situation.round, situation.over);
        Field { name, kind, terrain, stakes, round, rounds, reorganize, over, force }
    }
}

impl Host<'_> {
    fn of(view: &View, number: usize) -> Host<'_> {
        let situation = &view.situation;
        let force = &view.situation[number];
        let bonus = |enemy: usize| (&*situation[enemy].name, situation.position(number, enemy));
        let is_due = view.due().any(|due| due == number);
        Host {
            name: &force.name,
            side: force.side,
            commander: Skills { strategy: force.strategy, leadership: force.leadership },
            tl: force.tl,
            tl_phase: force.phase_name(),
            modifier: force.modifier,
            defense_bonus: force.defense_bonus,
            arrives: force.arrives,
            secret: force.secret,
            brought: force.brought.to_json(),
            besieged: force.besieged,
            assaulting: force.assaulting,
            confused: force.confused,
            began_confused: force.began_confused,
            casualties: force.casualties,
            logistics_lost: force.logistics_lost,
            position_bonus: situation.forces().map(bonus).filter(|&(_, pb)| pb > 0).collect(),
            indirect_attacks: force.indirect_attacks,
            last_strategy: force.last_strategy,
            left: force.has_left(),
            pursuable: force.presence == Presence::Fleeing,
            merged_into: force.merged_into(),
            elements: Entry::all(force.elements(), force, &situation.setting.rules),
            pick: view.picks[number],
            shown: view.shown.contains(&number),
            troop_strength: force.troop_strength().to_f64(),
            legal: if is_due { situation.legal(number).collect() } else { Vec::new() },
        }
    }
}

impl<'a> Entry<'a> {
    /// `elements`, as they stand in `force`.
    pub(crate) fn all(elements: &'a [Element], force: &Force, rules: &Rules) -> Vec<Entry<'a>> {
        let entry = |element: &'a Element| Entry {
            r#type: &element.kind.name,
            name: element.name.as_deref(),
            count: element.count,
            tl: element.tl,
            tl_phase: rules.gear_limit(force.tl_phase, &element.gear).map(|_| "none"),
            gear: element.gear(),
            training: element.training(),
            fanatic: element.fanatic,
            cargo: element.cargo,
            lost: element.lost(),
        };
        elements.iter().map(entry).collect()
    }
}
