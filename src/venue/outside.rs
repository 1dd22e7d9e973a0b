//! The venue of an outside game.

use std::path::Path;
use std::sync::Arc;

use sandtable_agents::{Actor, AgentError};
use sandtable_arena::{PlayedGame, Program};
use sandtable_models::Model;
use sandtable_outside::{Bot, Game, Player, Random, Replay, Scripted, State};
use sandtable_rules::file::Source;
use sandtable_rules::{BySide, RULES_VERSION, name};
use sandtable_training::{Record, Settings, Subject};
use serde_json::json;

use super::contract::{Entrant, Fixture, Ground, Venue};
use crate::agent_spec::{AgentSpec, BotArgs, command_in};
use crate::failure::{Failure, Result};
use crate::games::GameName;
use crate::host::{Host, Policy};
use crate::job::Env;
use crate::{files, notes};

/// The seconds that a game has for one call, unless the user says. A call carries many games.
const TIMEOUT: f64 = 30.0;

pub(super) struct Outside {
    game: Arc<Game>,
    spelling: String,
    players: Vec<Arc<dyn Player>>,
}

/// Starts the program of an outside game, and sees that it keeps to the contract.
pub(crate) fn start_game(env: &Env, bots: &BotArgs, host: &Host) -> Result<Game> {
    let Env { spelling, pickle } = env;
    let option = host.dialect.option("env");
    let (words, params) = match (pickle.as_ref().zip(host.python.clone()), command_in(spelling)) {
        (Some((pickle, python)), _) => {
            let words = [&python, "-m", "sandtable._outside"].map(String::from);
            (words.into(), json!({ "pickle": pickle }))
        }
        (None, Some(command)) => {
            let cannot =
                |cause| Failure::input(format!("cannot start the game \"{spelling}\": {cause}"));
            (Program::split(command).map_err(cannot)?, json!({}))
        }
        (None, None) if spelling.starts_with("python:") => {
            let cause = format!("{spelling} is a game in Python, which is not stored");
            return Err(Failure::advising(cause, "give it again there, as `env`"));
        }
        (None, None) => {
            let cause =
                format!("{option} names a program, and \"{spelling}\" does not begin with cmd:");
            return Err(Failure::advising(cause, format!("write {option} \"cmd:{spelling}\"")));
        }
    };
    let options = bots.options("game", TIMEOUT)?;
    let game = Game::start(spelling, words, options, &params).map_err(Failure::input)?;
    if GameName::parse(&game.hello.name).is_ok() {
        let cause = format!(
            "{spelling} calls itself \"{}\", as a built-in game is called",
            game.hello.name
        );
        return Err(Failure::advising(cause, "give it another name, since models are known by it"));
    }
    game.notes().into_iter().for_each(notes::add);
    Ok(game)
}

/// The usual settings, with those that the `game` asks for.
pub(crate) fn settings_of(game: &Game) -> Result<Settings> {
    let lines =
        game.hello.settings.iter().map(|(key, value)| format!("{} = {value}\n", json!(key)));
    let changes = Source::new("the settings in its hello", &String::from_iter(lines));
    Ok(Settings::of_outside_games().amended_by(&changes)?)
}

impl Outside {
    pub(super) fn start(env: &Env, bots: &BotArgs, host: &Host) -> Result<Outside> {
        let game = Arc::new(start_game(env, bots, host)?);
        Ok(Outside { game, spelling: env.spelling.clone(), players: Vec::new() })
    }

    fn actor(&self, spec: &AgentSpec, model: &Model, path: &Path) -> Result<Arc<dyn Player>> {
        let network = model.network_for(self.game(), &self.game.hello.names());
        let actor = Actor::new(network.map_err(|error| Failure::in_file(path, error))?);
        Ok(Arc::new(actor.in_manner(spec.manner()?).map_err(Failure::input)?))
    }

    fn named(&self, name: &str, host: &Host) -> Result<Arc<dyn Player>> {
        if let Some(policy) = host.policy(name)? {
            return Ok(Arc::new(Lent { policy, game: Arc::clone(&self.game), host: host.clone() }));
        }
        match name::find("agent", name, [("random", false), ("scripted", true)]) {
            Ok(false) => Ok(Arc::new(Random)),
            Ok(true) if self.game.has_scripted => Ok(Arc::new(Scripted)),
            Ok(true) => Err(Failure::advising(
                format!("the game \"{}\" has no bot of its own", self.game()),
                "give each of its states the key \"scripted\", or play against random",
            )),
            Err(unknown) => Err(Failure::advising(
                format!("{} in an outside game", unknown.cause),
                "name random, scripted, a model's file or \"cmd:COMMAND\"",
            )),
        }
    }
}

impl Venue for Outside {
    fn game(&self) -> &str {
        &self.game.hello.name
    }

    fn ground(&self) -> Ground {
        Ground {
            game: self.game().into(),
            rules_version: RULES_VERSION,
            scenarios: Vec::new(),
            env: Some(self.spelling.clone()),
        }
    }

    fn fact(&self) -> (&'static str, String) {
        ("Outside game", self.spelling.clone())
    }

    fn enter(&mut self, Entrant { spec, copy, bots }: Entrant, host: &Host) -> Result<usize> {
        let place = self.players.len();
        let player = match (copy, spec.path(), spec.command()) {
            (Some((model, path)), ..) => self.actor(&spec, &model, path)?,
            (_, Some(path), _) => {
                spec.note_misleading_label()?;
                self.actor(&spec, &files::model(path)?, path)?
            }
            (.., Some(command)) => {
                let options = spec.bot_options(bots, place)?;
                Arc::new(Bot::start(command, options, &self.game.hello).map_err(Failure::input)?)
            }
            _ => self.named(spec.name().unwrap_or_default(), host)?,
        };
        self.players.push(player);
        Ok(place)
    }

    fn play(&self, fixture: Fixture, is_kept: bool) -> Result<(PlayedGame, Option<String>)> {
        let Fixture { pairing, names, seed, number } = fixture;
        let agents = [0, 1].map(|nth| (names[nth], &*self.players[pairing[nth]]));
        let (played, replay) = self.game.play(agents, seed, number).map_err(Failure::other)?;
        Ok((played, is_kept.then(|| replay.to_json())))
    }

    fn rivals(&self) -> Vec<&'static str> {
        vec![if self.game.has_scripted { "scripted" } else { "random" }]
    }

    fn shipped_model(&self) -> Option<Model> {
        None
    }

    fn settings(&self) -> Result<Settings> {
        settings_of(&self.game)
    }

    fn has_critic(&self) -> bool {
        false
    }

    fn record(&self, json: &str) -> std::result::Result<(BySide<String>, Record), String> {
        let replay = Replay::from_json(json)?;
        if replay.game != self.game() {
            return Err(format!(
                "this is a replay of \"{}\", not \"{}\"",
                replay.game,
                self.game()
            ));
        }
        let record = Record {
            name: String::new(),
            sides: Vec::new(),
            payoff: replay.outcome.map(|outcome| outcome.payoff.clamp(-1.0, 1.0)),
            scenario: String::new(),
            rules_version: RULES_VERSION,
            seed: replay.seed,
            moves: replay.actions.into(),
        };
        Ok((replay.agents, record))
    }

    fn subject(&self, opponent: Option<(&str, usize)>, records: Vec<Record>) -> Result<Subject> {
        let opponent =
            opponent.map(|(name, place)| (name.into(), Arc::clone(&self.players[place])));
        Subject::outside(Arc::clone(&self.game), opponent, records).map_err(Failure::input)
    }

    fn tell_notes(&self) {
        self.game.notes().into_iter().for_each(notes::add);
    }
}

/// A host's function.
struct Lent {
    policy: Arc<dyn Policy>,
    game: Arc<Game>,
    host: Host,
}

impl Player for Lent {
    fn act(&self, state: &State, _: u64) -> std::result::Result<usize, AgentError> {
        let mut seen = state.to_json(self.game.hello.inputs());
        seen["seat"] = json!(state.seat);
        seen["scripted"] = json!(state.scripted);
        self.policy.act(seen.to_string(), state.actions).ok_or_else(|| {
            self.host.stop();
            AgentError("it took no legal action".into())
        })
    }
}
