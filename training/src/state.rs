//! All that a run has come to, which is what a checkpoint holds.

use sandtable_models::{Blueprint, Card, Critic, Model, ModelError, Network, Shape, blueprint};
use sandtable_rules::Dice;

use crate::error::{Result, TrainingError};
use crate::learn::ppo::Learner;
use crate::metrics::Metrics;
use crate::rollout::critic;
use crate::rollout::environment::Spec;
use crate::settings::Settings;

/// The key among a card's settings for the decisions of the runs before its own.
const HEAD_START: &str = "head_start";

pub(crate) struct State {
    pub(crate) seed: u64,
    pub(crate) settings: Settings,
    pub(crate) policy: Learner,
    pub(crate) critic: Option<Learner>,
    /// The running average of the weights, which is what is exported. It has less of the noise of
    /// single steps, as if the learning rate had been wound down for whenever the run stops.
    pub(crate) average: Network,
    /// The past selves.
    pub(crate) pool: Vec<Network>,
    pub(crate) history: Vec<Metrics>,
    /// The decisions behind the model that the run started from. The policy's schedules go on from
    /// there, since the high learning rate that suits a new network sets a trained one back.
    pub(crate) head_start: u64,
}

impl State {
    /// Starts from nothing, or from `init`.
    pub(crate) fn new(
        spec: &Spec,
        seed: u64,
        settings: Settings,
        init: Option<&Model>,
    ) -> Result<State> {
        let settings =
            settings.for_run(init.map(Model::network), spec.records > 0, spec.has_teacher);
        let mut dice = Dice::new(seed);
        let mut untrained = |architecture: &str, shape| {
            blueprint(architecture)
                .map(|blueprint| Network::new(blueprint, shape, || dice.fraction()))
        };
        let network = match init {
            Some(model) => exploring(model, spec),
            None => {
                let shape = Shape { inputs: spec.names.inputs(), widths: settings.widths() };
                untrained(&settings.architecture, shape)
            }
        };
        let critic = critic::shape(spec, &settings).map(|shape| {
            let carried = init.and_then(|model| carried_critic(model, spec));
            let carried = carried.filter(|critic| critic.shape() == shape);
            carried.map_or_else(|| untrained(Blueprint::DEFAULT, shape), Ok)
        });
        let refused = |error: ModelError| TrainingError(error.to_string());
        let network = network.map_err(refused)?;
        Ok(State {
            seed,
            critic: critic.transpose().map_err(refused)?.map(Learner::new),
            average: network.clone(),
            pool: Vec::from_iter(init.map(|_| network.at_temperature(settings.temperature as f32))),
            policy: Learner::new(network),
            settings,
            history: Vec::new(),
            head_start: init.map(Model::card).map_or(0, |card| {
                card.decisions.saturating_add(card.settings[HEAD_START].as_u64().unwrap_or(0))
            }),
        })
    }

    pub(crate) fn decisions(&self) -> u64 {
        self.history.last().map_or(0, |metrics| metrics.decisions)
    }

    pub(crate) fn card(&self, spec: &Spec) -> Card {
        let mut settings = serde_json::to_value(&self.settings).expect("settings are JSON");
        if self.head_start > 0 {
            settings[HEAD_START] = self.head_start.into();
        }
        Card::new(&spec.game, spec.names.clone(), self.seed, self.decisions(), settings)
    }

    /// The policy that a client is given.
    pub(crate) fn exported(&self) -> Network {
        self.average.at_temperature(self.settings.temperature as f32)
    }

    pub(crate) fn model(&self, spec: &Spec) -> Model {
        let critic = self.critic.as_ref().filter(|_| self.settings.export_critic);
        let critic = (critic.zip(critic::names(spec)))
            .map(|(critic, names)| Critic { names, network: critic.network.clone() });
        Model::new(self.card(spec), self.exported()).with_critic(critic)
    }
}

/// The network of `model`, as random again as it was before its export.
fn exploring(model: &Model, spec: &Spec) -> std::result::Result<Network, ModelError> {
    let exported_at = model.card().settings["temperature"].as_f64().unwrap_or(1.0);
    let network = model.network_for(&spec.game, &spec.names)?;
    Ok(network.at_temperature(1.0 / exported_at.clamp(0.01, 10.0) as f32))
}

/// The critic that `model` carries, if it is one that this game can use.
fn carried_critic(model: &Model, spec: &Spec) -> Option<Network> {
    let Critic { names, network } = model.critic()?;
    let network = network.rearranged(names, &critic::names(spec)?).ok()?;
    (network.architecture() == Blueprint::DEFAULT).then_some(network)
}
