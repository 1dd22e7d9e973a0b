//! A saved game, which can always be shown and is checked by playing it again.

mod changes;
mod frames;

use sandtable_rules::file::{Source, check_format};
use sandtable_rules::{BySide, Game, Outcome, Phase, RULES_VERSION, Scenario, Side, json};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::PlayedGame;
use crate::referee::Forfeit;

const FORMAT: u32 = 1;

/// One game, complete in itself: its scenario with all the rules' numbers, its dice, and each
/// phase's orders and events.
#[derive(Clone, Debug)]
pub struct Replay<G: Game> {
    scenario: G::Scenario,
    file: File<G>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
struct File<G: Game> {
    format: Option<u32>,
    game: String,
    rules_version: u32,
    agents: BySide<String>,
    outcome: Outcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forfeit: Option<Forfeit>,
    seed: u64,
    scenario: String,
    phases: Vec<Phase<G>>,
}

/// Why a replay cannot be read, or is not what the rules give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReplayError(String);

impl From<serde_json::Error> for ReplayError {
    fn from(error: serde_json::Error) -> ReplayError {
        let problem = if error.is_eof() { "the replay is cut off" } else { "not a valid replay" };
        ReplayError(format!("{problem}: {error}"))
    }
}

/// The name of the game that a replay is of.
#[doc(hidden)]
pub fn game_of_replay(json: &str) -> Result<String, ReplayError> {
    #[derive(Deserialize)]
    struct Header {
        format: Option<u32>,
        game: Option<String>,
    }
    let Header { format, game } = parse(json)?;
    check_format(format.unwrap_or(FORMAT), FORMAT).map_err(ReplayError)?;
    game.ok_or_else(|| ReplayError("not a replay: it names no \"game\"".into()))
}

/// Only a plain reading knows lines and columns, so its error is the one that is kept.
fn parse<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    json::read(text).or_else(|_| serde_json::from_str(text))
}

impl<G: Game> Replay<G> {
    pub(crate) fn new(
        scenario: &G::Scenario,
        seed: u64,
        agents: BySide<String>,
        phases: Vec<Phase<G>>,
        played: &PlayedGame,
    ) -> Self {
        let file = File {
            format: Some(FORMAT),
            game: G::NAME.into(),
            rules_version: RULES_VERSION,
            agents,
            outcome: played.outcome,
            forfeit: played.forfeit.clone(),
            seed,
            scenario: scenario.write(),
            phases,
        };
        Replay { scenario: scenario.clone(), file }
    }

    /// Reads a replay file, whose game keeps the version of the rules that it was played by.
    pub fn from_json(json: &str) -> Result<Self, ReplayError> {
        let game = game_of_replay(json)?;
        if game != G::NAME {
            return Err(ReplayError(format!(
                "this is a replay of the {game} game, not the {} game",
                G::NAME
            )));
        }
        let file: File<G> = parse(json)?;
        let scenario = G::Scenario::read(&Source::new("its scenario", &file.scenario));
        let scenario = scenario.map_err(|error| ReplayError(error.to_string()))?;
        Ok(Replay { scenario: scenario.under(file.rules_version), file })
    }

    /// Writes a replay file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.file).expect("a replay is JSON") + "\n"
    }

    /// How the game began.
    pub fn scenario(&self) -> &G::Scenario {
        &self.scenario
    }

    /// The seed of its dice.
    #[doc(hidden)]
    pub fn seed(&self) -> u64 {
        self.file.seed
    }

    /// The version of the rules that it was played by.
    #[doc(hidden)]
    pub fn rules_version(&self) -> u32 {
        self.file.rules_version
    }

    /// Who played.
    pub fn agents(&self) -> &BySide<String> {
        &self.file.agents
    }

    /// What was ordered, and what came of it.
    pub fn phases(&self) -> &[Phase<G>] {
        &self.file.phases
    }

    /// How it ended.
    pub fn outcome(&self) -> Outcome {
        self.file.outcome
    }

    /// The game as text.
    pub fn narrate(&self) -> String {
        let BySide { blue, red } = &self.file.agents;
        let forfeit =
            self.file.forfeit.as_ref().map(|f| format!("\n{} forfeits: {}\n", f.side, f.cause));
        let story = G::narrate(&self.scenario, &self.file.phases);
        format!("{blue} (blue) against {red} (red)\n{story}{}", forfeit.unwrap_or_default())
    }

    /// Plays the orders again, and says where the record first departs from the rules.
    pub fn verify(&self) -> Result<(), ReplayError> {
        let mut game = G::start(&self.scenario, self.file.seed);
        for phase in &self.file.phases {
            let turn = game.turn();
            self.follow(&mut game, phase)
                .map_err(|cause| self.departure(&format!("in turn {turn}, {cause}")))?;
        }
        let forfeited =
            self.file.forfeit.as_ref().map(|forfeit| Outcome::won_by(Some(forfeit.side.enemy())));
        match game.outcome().or(forfeited) {
            Some(_) if game.outcome().and(forfeited).is_some() => {
                Err(self.departure("a game that is over cannot be forfeited"))
            }
            Some(outcome) if outcome == self.file.outcome => Ok(()),
            Some(_) => Err(self.departure("the rules give another outcome")),
            None => Err(self.departure("the record stops before the game is over")),
        }
    }

    fn departure(&self, cause: &str) -> ReplayError {
        let version = match self.file.rules_version {
            ..=RULES_VERSION => String::new(),
            other => {
                format!(" (it was played under rules version {other}; this is {RULES_VERSION})")
            }
        };
        ReplayError(format!("the replay does not follow the rules: {cause}{version}"))
    }

    /// Whether the `recorded` event is what the rules give. An earlier version said less of some.
    fn agrees(&self, recorded: Option<&G::Event>, given: Option<&G::Event>) -> bool {
        let is_earlier = self.file.rules_version < RULES_VERSION;
        recorded == given
            || is_earlier && is_part_of(&serde_json::json!(recorded), &serde_json::json!(given))
    }

    fn follow(&self, game: &mut G, phase: &Phase<G>) -> Result<(), String> {
        if game.outcome().is_some() {
            return Err("the record goes on after the end".into());
        }
        let mut events = Vec::new();
        for side in Side::BOTH {
            if let Some(orders) = &phase.orders[side] {
                game.submit(side, orders, &mut |event| events.push(event))
                    .map_err(|error| error.0)?;
            }
        }
        let longer = events.len().max(phase.events.len());
        let Some(first) = (0..longer).find(|&i| !self.agrees(phase.events.get(i), events.get(i)))
        else {
            return Ok(());
        };
        let show = |event: Option<&G::Event>| {
            event.and_then(|e| serde_json::to_string(e).ok()).unwrap_or("nothing".into())
        };
        Err(format!(
            "it records {} where the rules give {}",
            show(phase.events.get(first)),
            show(events.get(first))
        ))
    }
}

/// Whether `whole` is `part`, but for any fields that it has gained.
fn is_part_of(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => {
            part.iter().all(|(key, value)| whole.get(key).is_some_and(|all| is_part_of(value, all)))
        }
        _ => part == whole,
    }
}
