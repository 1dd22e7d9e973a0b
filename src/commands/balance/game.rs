//! What a playtest must know of each game: who takes part, and what each event means for them.

use sandtable_agents::Wargame;
use sandtable_rules::battle::{self, Battle, Fate, Situation};
use sandtable_rules::campaign::{self, Campaign};
use sandtable_rules::tactical::{self, Place, Tactical};
use sandtable_rules::{Game, Interactive, Side, json};
use serde::Serialize;
use serde_json::Value;

use super::sheet::Sheet;

/// A unit, a commander with whatever army they lead, or a force.
#[derive(Clone, Serialize)]
pub(super) struct Combatant {
    pub(super) id: usize,
    pub(super) side: Side,
    pub(super) name: String,
    /// Its path in the file.
    pub(super) key: String,
    /// What `--tune` could take to weaken it, after its key.
    #[serde(skip)]
    pub(super) lever: String,
    #[serde(skip)]
    pub(super) at: Option<Place>,
}

/// An objective that can be held.
#[derive(Clone, Serialize)]
pub(super) struct Site {
    pub(super) at: Place,
    pub(super) name: Option<String>,
    pub(super) points: f64,
    pub(super) held_by: Option<Side>,
}

pub(super) trait Playtested: Wargame + Interactive {
    /// What it calls a turn.
    const TURN: &str;

    fn combatants(scenario: &Self::Scenario) -> Vec<Combatant>;

    fn note(event: &Self::Event, sheet: &mut Sheet);

    /// Whether its last turn is behind it, though it still awaits an order.
    fn is_epilogue(&self) -> bool {
        false
    }

    fn sites(scenario: &Self::Scenario) -> Vec<Site> {
        let view = opening::<Self>(scenario, Side::Blue);
        let site = |objective: &Value| {
            Some(Site {
                at: place(objective)?,
                name: objective["name"].as_str().map(String::from),
                points: objective["points"].as_f64()?,
                held_by: objective["held_by"].as_str().and_then(|side| side.parse().ok()),
            })
        };
        items(&view["objectives"]).filter(|it| it["exit"].is_null()).filter_map(site).collect()
    }
}

/// The view of `side` at the start, as the protocol writes it.
fn opening<G: Game>(scenario: &G::Scenario, side: Side) -> Value {
    let text = json::write_view::<G>(&G::start(scenario, 0).view(side));
    text.and_then(|text| json::read(&text)).expect("built-in games have JSON views")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn place(thing: &Value) -> Option<Place> {
    Some(Place(thing["at"][0].as_i64()? as i32, thing["at"][1].as_i64()? as i32))
}

/// The name of a variant, as JSON spells it.
fn spelled(ending: impl Serialize) -> String {
    serde_json::json!(ending).as_str().unwrap_or_default().into()
}

impl Playtested for Tactical {
    const TURN: &str = "turn";

    fn combatants(scenario: &tactical::Scenario) -> Vec<Combatant> {
        let mut all = Vec::new();
        for side in Side::BOTH {
            let display = Tactical::display(scenario, &Tactical::start(scenario, 0).view(side));
            let force = &opening::<Tactical>(scenario, side)[side.name()];
            for unit in items(&force["units"]).chain(items(&force["arrivals"])) {
                let id = unit["id"].as_u64().unwrap_or_default() as usize;
                let numbered =
                    || format!("{} {}", unit["type"].as_str().unwrap_or("unit"), id / 2 + 1);
                let firepower = unit["firepower"].as_f64().unwrap_or_default().ceil().max(2.0);
                all.push(Combatant {
                    id,
                    side,
                    name: display["names"][id.to_string()]
                        .as_str()
                        .map_or_else(numbered, String::from),
                    key: format!("{side}.units.{}", id / 2),
                    lever: format!("firepower=1..{firepower}"),
                    at: place(unit),
                });
            }
        }
        all.sort_by_key(|unit| (unit.side as usize, unit.id));
        all
    }

    fn note(event: &tactical::Event, sheet: &mut Sheet) {
        use tactical::Event::*;
        match *event {
            Moved { unit, to, .. } => sheet.enter(unit.0.into(), to),
            Arrived { unit, at } => sheet.enter(unit.0.into(), at),
            Fired { unit, target, damage, returned, .. } => {
                sheet.hit(unit.0.into(), target.0.into(), damage.to_f64());
                sheet.hit(target.0.into(), unit.0.into(), returned.to_f64());
            }
            Destroyed { unit, .. } => sheet.destroy(unit.0.into()),
            Captured { unit, at, .. } => sheet.capture(at, unit.side()),
            Bridged { .. } => sheet.has_bridged = true,
            Demolished { .. } => sheet.has_demolished = true,
            Ended { by, .. } => sheet.ending = spelled(by),
            _ => {}
        }
    }
}

impl Playtested for Battle {
    const TURN: &str = "round";

    fn combatants(battle: &Situation) -> Vec<Combatant> {
        let combatant = |id: usize| {
            let force = &battle[id];
            // Secret forces are numbered last, so only a name is sure to find one in the file.
            let is_plain = force.name.chars().all(char::is_alphanumeric);
            let entry = if is_plain { force.name.to_string() } else { id.to_string() };
            Combatant {
                id,
                side: force.side,
                name: force.name.to_string(),
                key: format!("force.{entry}"),
                lever: format!("modifier={}..{}", (force.modifier - 12).max(-100), force.modifier),
                at: None,
            }
        };
        battle.forces().map(combatant).collect()
    }

    fn is_epilogue(&self) -> bool {
        self.situation().is_over()
    }

    fn note(event: &battle::Event, sheet: &mut Sheet) {
        note_battle(event, sheet, Some);
        if let battle::Event::Ended(aftermath) = event {
            sheet.ending = spelled(aftermath.ending);
            let destroyed = aftermath.tallies.iter().filter(|it| it.fate == Fate::Destroyed);
            destroyed.for_each(|tally| sheet.destroy(tally.force));
        }
    }
}

/// A force takes only the casualties of its worst contest, so they are all that enemy's doing.
fn note_battle(event: &battle::Event, sheet: &mut Sheet, id: impl Fn(usize) -> Option<usize>) {
    let battle::Event::Round(round) = event else { return };
    for tally in &round.tallies {
        let seats = round.contests.iter().flat_map(|it| Side::BOTH.map(|side| (it, side)));
        let own = seats.filter(|(contest, side)| contest.forces[*side] == tally.force);
        let worst = own.max_by_key(|(contest, side)| contest.casualties[*side]);
        let enemy = worst.and_then(|(contest, side)| id(contest.forces[side.enemy()]));
        if let Some((enemy, force)) = enemy.zip(id(tally.force)) {
            sheet.hit(enemy, force, f64::from(tally.taken) / 100.0);
        }
    }
}

impl Playtested for Campaign {
    const TURN: &str = "day";

    fn combatants(scenario: &campaign::Scenario) -> Vec<Combatant> {
        let mut all = Vec::new();
        for side in Side::BOTH {
            let camp = &opening::<Campaign>(scenario, side)[side.name()];
            for (nth, commander) in items(&camp["commanders"]).enumerate() {
                let id = 2 * nth + side as usize;
                let strategy = commander["strategy"].as_i64().unwrap_or_default();
                all.push(Combatant {
                    id,
                    side,
                    name: commander["name"].as_str().unwrap_or_default().into(),
                    key: format!("{side}.commanders.{nth}"),
                    lever: format!("strategy={}..{strategy}", (strategy - 10).max(1)),
                    at: items(&camp["armies"]).find(|army| army["id"] == id).and_then(place),
                });
            }
        }
        all
    }

    fn note(event: &campaign::Event, sheet: &mut Sheet) {
        use campaign::Event::*;
        match event {
            Met { at, armies, .. } => {
                sheet.engaged = armies.iter().map(|army| army.0.into()).collect();
                sheet.battlefield = Some(*at);
            }
            Fought { battle } => {
                let engaged = sheet.engaged.clone();
                note_battle(battle, sheet, |force| engaged.get(force).copied());
            }
            Disbanded { unit, .. } => sheet.destroy(unit.0.into()),
            Board(event) => Tactical::note(event, sheet),
            Paid { .. } => sheet.battlefield = None,
            _ => {}
        }
    }
}
