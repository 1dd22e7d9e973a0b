//! Writing a view. The comments here are those of the protocol's schema.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::battle::{Entry, Field, Force};
use crate::campaign::{Campaign, Levy, View};
use crate::tactical::{Contact, Place, Progress, Scene, Sighting, UnitId};
use crate::{BySide, Game, Ratio, json};

/// Everything that one side knows of a campaign.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "CampaignView", extend("required" = ["side", "turns", "map"]))]
pub(super) struct Written<'a> {
    #[serde(flatten)]
    scene: Scene,
    #[serde(flatten)]
    sides: BySide<Party<'a>>,
    /// The battle that is being fought. With none, it is dawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    battle: Option<Fight<'a>>,
    /// The keys of a rules file. What is left out is as in the built-in rules.
    rules: serde_json::Value,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "CampaignSide")]
enum Party<'a> {
    Own(Home<'a>),
    Enemy(Intelligence<'a>),
}

/// All that the viewer has.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Camp", extend("required" = ["commanders", "armies"]))]
struct Home<'a> {
    /// The share of all points with which it wins at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_percent: Option<Ratio>,
    /// In $1,000, to as many as 12 places.
    #[schemars(with = "f64")]
    treasury: Box<RawValue>,
    #[serde(flatten)]
    technology: Technology,
    /// Its TS at the start; by default, that of its armies.
    starting_strength: Ratio,
    /// The TS that it has lost.
    losses: Ratio,
    /// Their armies' ids are 0, 2, 4… down blue's list, and 1, 3, 5… down red's.
    commanders: Vec<Commander<'a>>,
    armies: Vec<Host<'a>>,
    /// What it can raise.
    recruits: Vec<Entry<'a>>,
    /// What it has paid for and not yet received.
    levies: Vec<Muster>,
}

#[derive(Serialize, JsonSchema)]
struct Technology {
    #[serde(skip_serializing_if = "Option::is_none")]
    tl: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tl_phase: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["name"]))]
struct Commander<'a> {
    name: &'a str,
    strategy: i32,
    leadership: i32,
    /// Whether the commander was lost with an army, and can lead no other.
    lost: bool,
}

/// One of the viewer's armies.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Army", extend("required" = ["commander", "at", "elements"]))]
struct Host<'a> {
    /// That of its commander.
    id: UnitId,
    commander: &'a str,
    at: Place,
    elements: Vec<Entry<'a>>,
    /// Whether it has started a battle today.
    has_attacked: bool,
    /// In a fleet with troops aboard, the id of the commander who keeps the ships when they land.
    #[serde(skip_serializing_if = "Option::is_none")]
    admiral: Option<UnitId>,
    /// And that of the one who lands with them. With neither, that is the army's own commander.
    #[serde(skip_serializing_if = "Option::is_none")]
    general: Option<UnitId>,
    #[serde(flatten)]
    progress: Progress,
    /// Its total TS. It follows from the rest, and is not read.
    troop_strength: f64,
    /// Its open hexes a day, off road. This is not read either.
    speed: Ratio,
}

/// Recruits in training.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Levy")]
struct Muster {
    at: Place,
    /// Their place among the side's recruits, from 0.
    recruit: usize,
    /// The day on which they are ready.
    ready: u32,
}

/// What the viewer knows of its enemy.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = []))]
struct Intelligence<'a> {
    /// The share of all points with which it wins at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_percent: Option<Ratio>,
    /// Those that are seen or have been.
    armies: Vec<Foe>,
    /// Those that have been fought, as that battle left them.
    fought: Vec<Fought<'a>>,
}

/// An enemy army.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "EnemyArmy", extend("required" = ["at", "size"]))]
struct Foe {
    /// By default 0, 2, 4… down blue's list, and 1, 3, 5… down red's.
    id: UnitId,
    at: Place,
    /// Its TS to the nearest power of two.
    size: Ratio,
    #[serde(flatten)]
    sighting: Sighting,
}

#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["id", "name", "elements"]))]
struct Fought<'a> {
    id: UnitId,
    name: &'a str,
    strategy: i32,
    leadership: i32,
    #[serde(flatten)]
    technology: Technology,
    elements: Vec<Entry<'a>>,
}

/// A battle, without the enemy's allies that have yet to arrive.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Engagement", extend("required" = ["armies", "force"]))]
struct Fight<'a> {
    /// The army that each force is: first the attacker, and then the target.
    armies: &'a [UnitId],
    /// The target's place.
    at: Place,
    /// The step of the day; 1 by default.
    step: u32,
    #[serde(flatten)]
    field: Field<'a>,
}

impl Written<'_> {
    pub(super) fn of(view: &View) -> Written<'_> {
        let board = &view.board;
        let fought = view.fought.iter().flat_map(|(_, force)| force.elements());
        let engaged = view.battle.iter().flat_map(|it| it.battle.situation.elements());
        let known = view.camp.elements().chain(fought).chain(engaged);
        let mut rules = json::rules(|out| view.rules.write(known, out));
        view.rules.battle.complete(&mut rules["battle"]);
        Written {
            scene: Scene::of(Campaign::NAME, board, |nth| Some(view.incomes[nth].to_f64())),
            sides: BySide::new(|side| match side == board.side {
                true => Party::Own(Home::of(view)),
                false => Party::Enemy(Intelligence::of(view)),
            }),
            battle: view.battle.as_ref().map(|engagement| Fight {
                armies: &engagement.armies,
                at: board.map.frame().place(engagement.at),
                step: engagement.step,
                field: Field::of(&engagement.battle),
            }),
            rules,
        }
    }
}

impl Technology {
    fn of(force: &Force) -> Technology {
        Technology { tl: force.tl(), tl_phase: force.phase_name() }
    }
}

impl Home<'_> {
    fn of(view: &View) -> Home<'_> {
        let View { board, camp, rules, .. } = view;
        let frame = view.board.map.frame();
        let nation = &camp.commanders[0];
        let commanders = camp.commanders.iter().enumerate().map(|(nth, force)| {
            let id = UnitId::new(board.side, nth);
            let lost = camp.army(id).is_none() && !camp.free.contains(&id);
            let &Force { strategy, leadership, .. } = force;
            Commander { name: &force.name, strategy, leadership, lost }
        });
        let armies = camp.armies.iter().zip(&board.units).map(|(army, unit)| Host {
            id: army.id,
            commander: &army.force.name,
            at: frame.place(unit.at),
            elements: Entry::all(army.force.elements(), nation, &rules.battle),
            has_attacked: army.has_attacked,
            admiral: army.commands.admiral.filter(|_| army.is_laden()),
            general: army.commands.general.filter(|_| army.is_laden()),
            progress: Progress::of(unit),
            troop_strength: army.troop_strength().to_f64(),
            speed: unit.stats.speed,
        });
        let levy = |&Levy { at, recruit, ready }| Muster { at: frame.place(at), recruit, ready };
        Home {
            needs_percent: board.needs[board.side].map(Ratio::percent),
            treasury: camp.treasury.to_json(),
            technology: Technology::of(nation),
            starting_strength: board.starting_firepower,
            losses: board.losses[board.side],
            commanders: commanders.collect(),
            armies: armies.collect(),
            recruits: Entry::all(&camp.recruits, nation, &rules.battle),
            levies: camp.levies.iter().map(levy).collect(),
        }
    }
}

impl Intelligence<'_> {
    fn of(view: &View) -> Intelligence<'_> {
        let board = &view.board;
        let foe = |contact: &Contact| Foe {
            id: contact.unit.id,
            at: board.map.frame().place(contact.unit.at),
            size: contact.unit.stats.firepower,
            sighting: Sighting::of(contact),
        };
        let fought = view.fought.iter().map(|(id, force)| Fought {
            id: *id,
            name: &force.name,
            strategy: force.strategy,
            leadership: force.leadership,
            technology: Technology::of(force),
            elements: Entry::all(force.elements(), force, &view.rules.battle),
        });
        Intelligence {
            needs_percent: board.needs[board.side.enemy()].map(Ratio::percent),
            armies: board.contacts.iter().map(foe).collect(),
            fought: fought.collect(),
        }
    }
}
