//! The methods.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use sandtable_agents::Manner;
use sandtable_models::Model;
use sandtable_rules::file::{Document, Source};
use sandtable_rules::{BySide, RULES_VERSION, name};
use schemars::{Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::host::{AnyHost, Player};
use crate::open_game::{AnyOpenGame, Question};
use crate::params::*;
use crate::results::*;
use crate::rpc::{Json, to_json};
use crate::saved::Saved;
use crate::shapes::{AnyLegal, AnyRoute};
use crate::state::State;
use crate::version::PROTOCOL;

/// What the name of a loaded model begins with.
const MODEL: &str = "model:";

pub(crate) struct Method {
    pub(crate) name: &'static str,
    pub(crate) call: fn(&State, Budget, Option<&RawValue>) -> Result<Json>,
}

macro_rules! methods {
    ($($name:ident($params:ty $(, $budget:ident)?) -> $result:ty;)*) => {
        pub(crate) const METHODS: &[Method] = &[$(Method {
            name: stringify!($name),
            call: |state, _budget, params| {
                $(let $budget = _budget;)?
                Ok(to_json(&$name(state, <$params>::read(params)? $(, $budget)?)?))
            },
        }),*];

        /// The schemas of each method's parameters and result. They stand apart from the methods, so
        /// that a host which never asks for them is built without.
        pub(crate) fn shapes(generator: &mut SchemaGenerator) -> Vec<[Schema; 2]> {
            vec![$([generator.subschema_for::<$params>(), generator.subschema_for::<$result>()]),*]
        }
    };
}

methods! {
    hello(HelloParams) -> HelloResult;
    decide(DecideParams, budget) -> DecideResult;
    act(ActParams) -> ActResult;
    load_model(LoadModelParams) -> LoadModelResult;
    new_game(NewGameParams) -> NewGameResult;
    view(ViewParams) -> ViewResult;
    legal(LegalParams) -> AnyLegal;
    route(RouteParams) -> AnyRoute;
    submit(SubmitParams, budget) -> SubmitResult;
    save(SaveParams) -> SaveResult;
    replay(ReplayParams, budget) -> ReplayResult;
    load(LoadParams, budget) -> Status;
    close(CloseParams) -> CloseResult;
}

fn hello(state: &State, _: HelloParams) -> Result<HelloResult> {
    let played = state.hosts.iter().filter(|host| host.seat(&state.player).is_ok());
    Ok(HelloResult {
        name: "sandtable",
        protocol: PROTOCOL,
        games: played.map(|host| host.name()).collect(),
        version: env!("CARGO_PKG_VERSION"),
        rules_version: RULES_VERSION,
        catalog: state.hosts.iter().map(|host| (host.name(), host.catalog())).collect(),
    })
}

fn decide(state: &State, params: DecideParams, budget: Budget) -> Result<DecideResult> {
    if params.time_ms.is_some_and(|time| time < 0.0) {
        return Err(Error::at("time_ms", "expected 0 or more milliseconds"));
    }
    // The time runs from here, so that reading the view counts too.
    let allowed = params.time_ms.and_then(|time| Duration::try_from_secs_f64(time / 1e3).ok());
    let budget = budget.at_most(allowed.unwrap_or(Duration::MAX));
    let player = player(state, params.agent.as_deref())?;
    let host = host_of_view(state, &params.view, params.game.as_deref())?;
    host.decide(&params, &player, budget)
}

fn act(state: &State, params: ActParams) -> Result<ActResult> {
    if let Player::Loaded(loaded, manner) = player(state, params.agent.as_deref())?
        && let Some(model) = &loaded.rows
    {
        return model.act(params, manner);
    }
    Err(Error::at("agent", "expected a model, by the name that load_model gave it"))
}

/// A built-in agent, or `model:N` with any level and style after it, or else the server's own.
fn player(state: &State, name: Option<&str>) -> Result<Player> {
    let Some(name) = name else { return Ok(state.player.clone()) };
    let end = name.match_indices(':').nth(1).map_or(name.len(), |(at, _)| at);
    let (model, manner) = name.split_at(end);
    let Some(number) = model_number(model) else { return Ok(Player::BuiltIn(name.into())) };
    let manner = manner.strip_prefix(':').map(Manner::parse).transpose();
    let manner = manner.map_err(|unknown| Error::at("agent", unknown))?.unwrap_or_default();
    Ok(Player::Loaded(state.models.get(number).ok_or_else(|| no_model(model))?, manner))
}

fn load_model(
    state: &State,
    LoadModelParams { bytes }: LoadModelParams,
) -> Result<LoadModelResult> {
    let digits: String = bytes.split(|c: char| c == '=' || c.is_ascii_whitespace()).collect();
    let bytes = STANDARD_NO_PAD.decode(digits);
    let bytes = bytes.map_err(|error| Error::at("bytes", format!("not base64: {error}")))?;
    let model = Model::from_bytes(&bytes).map_err(|error| Error::at("bytes", error))?;
    let loaded = state.adopt(&model).map_err(|cause| Error::at("bytes", cause))?;
    let game = loaded.game.clone();
    let agent = format!("{MODEL}{}", state.models.put(loaded)?);
    Ok(LoadModelResult { agent, game, notes: model.notes_on(&bytes) })
}

fn new_game(state: &State, params: NewGameParams) -> Result<NewGameResult> {
    let stated = params.text.as_deref().and_then(stated_game);
    let implied = params.scenario.as_deref().and_then(|scenario| {
        let has = |name: &&str| name::same(name, scenario);
        state.hosts.iter().find(|host| host.catalog().scenarios.iter().any(has))
    });
    let game = params.game.as_deref().or(stated.as_deref()).or(implied.map(|host| host.name()));
    let (game, notes) = state.host(game)?.start(&params)?;
    Ok(NewGameResult { status: open(state, game)?, notes })
}

fn view(state: &State, ViewParams { id, side }: ViewParams) -> Result<ViewResult> {
    find_game(state, id)?.view(id, side.0)
}

fn legal(
    state: &State,
    LegalParams { id, side, view, game, orders, units }: LegalParams,
) -> Result<Value> {
    let chosen = &orders.unwrap_or_default();
    preview(
        state,
        Subject { id, side, view, game },
        Question::Legal { chosen, units: units.as_deref() },
    )
}

fn route(state: &State, RouteParams { id, side, view, game, order }: RouteParams) -> Result<Value> {
    preview(state, Subject { id, side, view, game }, Question::Route(&order))
}

fn submit(
    state: &State,
    SubmitParams { id, side, orders }: SubmitParams,
    budget: Budget,
) -> Result<SubmitResult> {
    find_game(state, id)?.submit(id, side.0, &orders, budget)
}

fn save(state: &State, SaveParams { id }: SaveParams) -> Result<SaveResult> {
    Ok(SaveResult { saved: find_game(state, id)?.save() })
}

fn replay(state: &State, params: ReplayParams, budget: Budget) -> Result<ReplayResult> {
    let agents = params.agents.unwrap_or_else(|| BySide::new(|side| side.name().into()));
    Ok(ReplayResult { replay: find_game(state, params.id)?.replay(agents, budget)? })
}

fn load(state: &State, LoadParams { saved }: LoadParams, budget: Budget) -> Result<Status> {
    let saved = Saved::read(saved.get())?;
    open(state, state.host(Some(&saved.game))?.load(&saved, budget)?)
}

fn close(state: &State, CloseParams { id, agent }: CloseParams) -> Result<CloseResult> {
    match (id, agent) {
        (Some(id), None) => state.games.take(id).map(drop).ok_or_else(|| no_game(id)),
        (None, Some(name)) => {
            let taken = model_number(&name).and_then(|number| state.models.take(number));
            taken.map(drop).ok_or_else(|| no_model(&name))
        }
        _ => Err(Error::at("params", "give a game's \"id\", or a model's name as \"agent\"")),
    }
    .map(|()| CloseResult {})
}

/// What a question is about: a seat at an open game, or else a view.
struct Subject {
    id: Option<u64>,
    side: Option<Seat>,
    view: Option<Json>,
    game: Option<String>,
}

fn preview(state: &State, subject: Subject, question: Question) -> Result<Value> {
    match subject {
        Subject { id: Some(id), side: Some(side), view: None, .. } => {
            find_game(state, id)?.preview(side.0, question)
        }
        Subject { id: None, side: None, view: Some(view), game } => {
            host_of_view(state, &view, game.as_deref())?.preview(view.get(), question)
        }
        _ => Err(Error::at("params", "give \"id\" and \"side\", or else \"view\"")),
    }
}

fn host_of_view<'a>(state: &'a State, view: &Json, game: Option<&str>) -> Result<&'a dyn AnyHost> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(alias = "Game")]
        game: String,
    }
    let stated = || serde_json::from_str::<Header>(view.get()).ok().map(|header| header.game);
    state.host(game.map(String::from).or_else(stated).as_deref())
}

/// The game that the `text` of a scenario says it is for.
fn stated_game(text: &str) -> Option<String> {
    let source = Source::new("text", text);
    let document = Document::parse(&source).ok()?;
    Some(document.root().any_table().ok()?.get("game")?.text().ok()?.into())
}

fn open(state: &State, game: Arc<dyn AnyOpenGame>) -> Result<Status> {
    Ok(game.status(state.games.put(Arc::clone(&game))?))
}

fn find_game(state: &State, id: u64) -> Result<Arc<dyn AnyOpenGame>> {
    state.games.get(id).ok_or_else(|| no_game(id))
}

fn model_number(name: &str) -> Option<u64> {
    name.to_lowercase().strip_prefix(MODEL)?.parse().ok()
}

fn no_game(id: u64) -> Error {
    Error::at("id", format!("no game {id} is open"))
}

fn no_model(name: &str) -> Error {
    Error::at("agent", format!("no model called \"{name}\" is loaded"))
}
