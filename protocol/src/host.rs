//! All that a server does for one game, behind a trait that names no game.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use sandtable_agents::{
    Agent, Manner, Neural, Wargame, WideDecision, built_in, catalog, named_levels,
};
use sandtable_env::{Generator, Menu, Origin, Purpose, Scenarios};
use sandtable_models::Model;
use sandtable_rules::file::Source;
use sandtable_rules::{Interactive, Scenario, Shape, name};
use schemars::{Schema, SchemaGenerator};
use serde_json::Value;

use crate::act::RowModel;
use crate::budget::Budget;
use crate::error::{Code, Error, Result};
use crate::kept::Views;
use crate::open_game::{AnyOpenGame, OpenGame, Question};
use crate::params::{DecideParams, NewGameParams};
use crate::registry::lock;
use crate::results::{Catalog, DecideResult, Explanation};
use crate::rpc::to_json;
use crate::saved::Saved;

/// How many built-in agents are kept. Making one can cost more than a decision.
const KEPT_AGENTS: usize = 32;

/// A model or a host's own agent, and the game that it plays.
pub(crate) struct Loaded {
    pub(crate) game: String,
    /// What decides from a view. The model of an outside game has nothing here.
    pub(crate) agent: Box<dyn Any + Send + Sync>,
    /// What acts on rows, if it is a model.
    pub(crate) rows: Option<RowModel>,
}

impl Loaded {
    pub(crate) fn new<G: Wargame>(agent: Arc<dyn Agent<G>>) -> Loaded {
        Loaded { game: G::NAME.into(), agent: Box::new(agent), rows: None }
    }
}

/// Who is to decide.
#[derive(Clone)]
pub(crate) enum Player {
    /// `neural`, or `scripted` in a game that ships no model.
    Usual,
    BuiltIn(String),
    /// Only a model can have a manner other than the default.
    Loaded(Arc<Loaded>, Manner),
}

pub(crate) trait AnyHost: Send + Sync {
    fn name(&self) -> &'static str;
    fn catalog(&self) -> Catalog;
    fn shapes(&self, generator: &mut SchemaGenerator) -> Vec<(Shape, Schema)>;
    /// Says why `player` cannot play this game, if it cannot.
    fn seat(&self, player: &Player) -> std::result::Result<(), String>;
    fn adopt(&self, model: &Model) -> std::result::Result<Box<dyn Any + Send + Sync>, String>;
    fn decide(
        &self,
        params: &DecideParams,
        player: &Player,
        budget: Budget,
    ) -> Result<DecideResult>;
    fn preview(&self, view: &str, question: Question) -> Result<Value>;
    fn start(&self, params: &NewGameParams) -> Result<(Arc<dyn AnyOpenGame>, Vec<String>)>;
    fn load(&self, saved: &Saved, budget: Budget) -> Result<Arc<dyn AnyOpenGame>>;
}

type Named<G> = (String, Arc<dyn Agent<G>>);

/// What it keeps changes no answer, and is never locked while an agent thinks.
pub(crate) struct Host<G: Wargame> {
    /// From the newest.
    agents: Mutex<VecDeque<Named<G>>>,
    views: Views<G>,
}

impl<G: Wargame> Host<G> {
    pub(crate) fn new() -> Self {
        Host { agents: Mutex::default(), views: Views::default() }
    }

    fn agent(&self, player: &Player) -> std::result::Result<Arc<dyn Agent<G>>, String> {
        let name = match player {
            Player::Usual => G::SHIPPED_MODEL.map_or("scripted", |_| "neural"),
            Player::BuiltIn(name) => name,
            Player::Loaded(loaded, manner) => {
                let model =
                    loaded.agent.downcast_ref::<Neural<G>>().map(|it| manner.agent(it.clone()));
                return match model.or_else(|| loaded.agent.downcast_ref().map(Arc::clone)) {
                    Some(agent) => Ok(agent),
                    None => Err(format!(
                        "this model plays the {} game, not the {} game",
                        loaded.game,
                        G::NAME
                    )),
                };
            }
        };
        if let Some((_, agent)) =
            lock(&self.agents).iter().find(|(known, _)| name::same(known, name))
        {
            return Ok(Arc::clone(agent));
        }
        let agent = built_in::<G>(name).map_err(|unknown| unknown.to_string())?;
        let mut agents = lock(&self.agents);
        agents.push_front((name.into(), Arc::clone(&agent)));
        agents.truncate(KEPT_AGENTS);
        Ok(agent)
    }
}

impl<G: Wargame + Interactive> AnyHost for Host<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn catalog(&self) -> Catalog {
        let built_in = G::Scenario::BUILT_IN.iter().map(|&(name, _)| name);
        Catalog {
            agents: catalog::<G>().into_iter().map(|(name, _)| name).collect(),
            scenarios: Generator::ALL.iter().map(|&(name, ..)| name).chain(built_in).collect(),
            levels: named_levels().filter(|_| G::SHIPPED_MODEL.is_some()).collect(),
        }
    }

    fn shapes(&self, generator: &mut SchemaGenerator) -> Vec<(Shape, Schema)> {
        // A browser would have to download their code, and never asks for them.
        if cfg!(target_family = "wasm") { Vec::new() } else { G::shapes(generator) }
    }

    fn seat(&self, player: &Player) -> std::result::Result<(), String> {
        self.agent(player).map(drop)
    }

    fn adopt(&self, model: &Model) -> std::result::Result<Box<dyn Any + Send + Sync>, String> {
        let agent = Neural::<G>::new(model).map_err(|error| error.to_string())?;
        Ok(Box::new(agent))
    }

    fn decide(
        &self,
        params: &DecideParams,
        player: &Player,
        budget: Budget,
    ) -> Result<DecideResult> {
        let agent = self.agent(player).map_err(|cause| Error::at("agent", cause))?;
        let seed = params.seed.unwrap_or(0);
        self.views.with(params.view.get(), |view| {
            let own = view.clone();
            let plan = match agent.searches() {
                true => budget.spend_on(move |is_time_up| agent.decide_until(own, seed, is_time_up)),
                false => Some(agent.decide_until(own, seed, &|| budget.is_spent())),
            };
            let late = "the time ran out before the agent had a plan, so these orders are those of scripted";
            let notes = Vec::from_iter(plan.is_none().then(|| late.into()));
            let plan = plan.unwrap_or_else(|| G::SCRIPTED.decide(view.clone(), seed));
            let plan = plan.map_err(|error| Error::at("agent", error))?;
            let explained = (params.explain == Some(true)).then(|| view.clone());
            let decisions = explained.map(|view| explain::<G>(view, &plan.wide_decisions()));
            Ok(DecideResult { orders: to_json(&plan.orders), value: plan.value, decisions, notes })
        })
    }

    fn preview(&self, view: &str, question: Question) -> Result<Value> {
        self.views.with(view, |view| question.about::<G>(view))
    }

    fn start(&self, params: &NewGameParams) -> Result<(Arc<dyn AnyOpenGame>, Vec<String>)> {
        let mut notes = Vec::new();
        let mut read = |name, text| {
            let source = Source::new(name, text);
            let scenario = G::Scenario::read(&source);
            notes = source.notes();
            scenario.map(Origin::Fixed).map_err(|error| Code::InvalidParams.because(error))
        };
        let origin = match (&params.scenario, &params.text) {
            (Some(_), Some(_)) => {
                Err(Error::at("params", "give \"scenario\" or \"text\", not both"))
            }
            (None, Some(text)) => read("text", text),
            (name, None) => {
                let generated =
                    Generator::ALL.iter().map(|&(name, generator, _)| (name, Err(generator)));
                let built_in = G::Scenario::BUILT_IN.iter().map(|&(name, text)| (name, Ok(text)));
                let name = name.as_deref().unwrap_or("generated");
                let known = built_in.chain(generated);
                match name::find("scenario", name, known).map_err(|e| Error::at("scenario", e))? {
                    Ok(text) => read(name, text),
                    Err(generator) => Ok(Origin::Generated(generator)),
                }
            }
        };
        let scenarios = Scenarios::<G>::new(vec![origin?]);
        let (scenario, dice) = scenarios.draw(Purpose::Judging, params.seed.unwrap_or(0), 0);
        Ok((Arc::new(OpenGame::<G>::new(&scenario, dice)), notes))
    }

    fn load(&self, saved: &Saved, budget: Budget) -> Result<Arc<dyn AnyOpenGame>> {
        Ok(Arc::new(OpenGame::<G>::load(saved, budget)?))
    }
}

/// Goes through the menu as the agent did. Slots that give the same order count as one.
fn explain<G: Wargame>(view: G::View, decisions: &[WideDecision]) -> Vec<Explanation> {
    let mut menu = G::Menu::open_wide(view);
    let explain = |decision: &WideDecision| {
        let probabilities = decision.chances.map(|chances| {
            let mut by_label = BTreeMap::new();
            for slot in menu.wide_mask().slots().filter(|&slot| chances[slot] > 0.0) {
                *by_label.entry(menu.label(slot)).or_default() += chances[slot];
            }
            by_label
        });
        let subject = menu.subject();
        let choice = menu.label(decision.slot);
        menu.choose(decision.slot);
        Explanation { subject, choice, probabilities }
    };
    decisions.iter().map(explain).collect()
}
