//! A run, from one update to the next.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use sandtable_agents::{Agent, Wargame, names};
use sandtable_env::Scenarios;
use sandtable_models::{Card, Model, Network, Shape};
use sandtable_rules::{Dice, derive_seed};

use crate::cluster::Remote;
use crate::crew::{Crew, Threads};
use crate::descent::{Descent, Goal, Learner};
use crate::lessons::Lessons;
use crate::opponents::Opponents;
use crate::ppo::{Terms, Update, explained_variance};
use crate::rollout::{Moment, Rollout};
use crate::{Backend, Cluster, Metrics, Score, Settings, Stage, checkpoint, critic};

/// Everything that decides a run, but for the model that it starts from.
#[non_exhaustive]
pub struct Recipe<G: Wargame> {
    /// Where its games come from.
    pub scenarios: Scenarios<G>,
    /// How it learns.
    pub settings: Settings,
    /// The seed of its weights, maps, dice and choices.
    pub seed: u64,
    /// A named agent to play against alone, in place of self-play.
    pub opponent: Option<(String, Arc<dyn Agent<G>>)>,
    /// What works out its gradients.
    pub backend: Backend,
}

impl<G: Wargame> Default for Recipe<G> {
    fn default() -> Self {
        Recipe {
            scenarios: Scenarios::default(),
            settings: Settings::of::<G>(),
            seed: 0,
            opponent: None,
            backend: Backend::default(),
        }
    }
}

/// Why a run cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TrainingError(pub(crate) String);

/// A training run. Its updates use the current rayon pool.
pub struct Trainer<G: Wargame> {
    pub(crate) recipe: Recipe<G>,
    pub(crate) policy: Learner,
    pub(crate) critic: Option<Learner>,
    /// The running average of the weights, which is what is exported. It has less of the noise of
    /// single steps, as if the learning rate had been wound down for whenever the run stops.
    pub(crate) average: Network,
    pub(crate) opponents: Opponents<G>,
    pub(crate) lessons: Lessons<G>,
    pub(crate) history: Vec<Metrics>,
    /// The decisions behind the model that the run started from. The policy's schedules go on from
    /// there, since the long steps that suit a new network set a trained one back.
    pub(crate) head_start: u64,
}

/// The key among a card's settings for the decisions of the runs before its own.
const HEAD_START: &str = "head_start";

impl<G: Wargame> Trainer<G> {
    /// Starts from nothing, or from `init`: then with its widths, without imitation, and as far down
    /// the schedules as it had come.
    pub fn new(mut recipe: Recipe<G>, init: Option<&Model>) -> Result<Self, TrainingError> {
        let mut dice = Dice::new(recipe.seed);
        let network = match init {
            Some(model) => {
                let network = model.network_for(G::NAME, &names::<G>());
                let network = network.map_err(|error| TrainingError(error.to_string()))?;
                recipe.settings = recipe.settings.continuing(network.shape().widths);
                // Learning goes on with the chance that the export took out.
                let exported_at = model.card().settings["temperature"].as_f64().unwrap_or(1.0);
                network.at_temperature(1.0 / exported_at.clamp(0.01, 10.0) as f32)
            }
            None => {
                let shape =
                    Shape { inputs: names::<G>().inputs(), widths: recipe.settings.widths() };
                Network::new(shape, || dice.fraction())
            }
        };
        Ok(Trainer {
            average: network.clone(),
            critic: critic::new::<G>(&recipe.settings, &mut dice),
            opponents: Opponents::new(Vec::from_iter(
                init.map(|_| network.at_temperature(recipe.settings.temperature as f32)),
            )),
            policy: Learner::new(network),
            recipe,
            lessons: Lessons::new(),
            history: Vec::new(),
            head_start: init.map(Model::card).map_or(0, |card| {
                card.decisions.saturating_add(card.settings[HEAD_START].as_u64().unwrap_or(0))
            }),
        })
    }

    /// Goes on from a checkpoint, with the seed and the settings that it holds. The `recipe` must
    /// bring the scenarios and the opponent with which the run began.
    pub fn resume(recipe: Recipe<G>, checkpoint: &[u8]) -> Result<Self, TrainingError> {
        checkpoint::read(recipe, checkpoint).map_err(TrainingError)
    }

    /// The weights, the optimizer, the pool and the history, as a file.
    pub fn checkpoint(&self) -> Vec<u8> {
        checkpoint::write(self)
    }

    /// What the run follows.
    pub fn recipe(&self) -> &Recipe<G> {
        &self.recipe
    }

    /// Every update so far.
    pub fn history(&self) -> &[Metrics] {
        &self.history
    }

    /// The decisions learnt from so far, imitation included.
    pub fn decisions(&self) -> u64 {
        self.history.last().map_or(0, |metrics| metrics.decisions)
    }

    /// The model as it stands.
    pub fn model(&self) -> Model {
        let mut settings = serde_json::to_value(&self.recipe.settings).expect("settings are JSON");
        if self.head_start > 0 {
            settings[HEAD_START] = self.head_start.into();
        }
        let card = Card::new(G::NAME, names::<G>(), self.recipe.seed, self.decisions(), settings);
        Model::new(card, self.exported())
    }

    fn exported(&self) -> Network {
        self.average.at_temperature(self.recipe.settings.temperature as f32)
    }

    /// Plays a batch of games and learns from it. After an error the run is as it was before.
    pub fn update(&mut self) -> Result<&Metrics, TrainingError> {
        self.update_with(None)
    }

    /// The same update, with its games and gradients worked out by a cluster's workers.
    #[doc(hidden)]
    pub fn update_on(&mut self, cluster: &dyn Cluster) -> Result<&Metrics, TrainingError> {
        self.update_with(Some(cluster))
    }

    fn update_with(&mut self, cluster: Option<&dyn Cluster>) -> Result<&Metrics, TrainingError> {
        let (began, number) = (Instant::now(), self.history.len() as u64 + 1);
        let (stage, update, critics_descent) = self.schedule();
        let (recipe, opponents, taught) = (&self.recipe, &self.opponents, update.terms.pull > 0.0);
        let seed = derive_seed(recipe.seed, &[number]);
        let lessons = &match cluster {
            Some(_) => Lessons::new(),
            None => self.lessons.studied(number, recipe),
        };
        let (network, critic) = (&self.policy.network, self.critic.as_ref().map(|c| &c.network));
        let moment = Moment { number, seed, stage, taught };
        let rollout = Rollout { recipe, network, critic, opponents, lessons, moment };
        let (mut policy, mut critic) = (self.policy.clone(), self.critic.clone());
        let mut learn = |crew: &mut dyn Crew| {
            let batch = crew.play()?;
            if let Some(critic) = &mut critic {
                critics_descent.run(critic, (Goal::Critic, batch.states), crew)?;
            }
            Ok((update.run(&mut policy, &batch, crew)?, batch))
        };
        let (learnt, next_lessons) = match cluster {
            Some(cluster) => (learn(&mut Remote::brief(cluster, &rollout)?), Lessons::new()),
            None => {
                let (numbers, shards) = (0..recipe.settings.shards, &mut Vec::new());
                let mut crew = Threads { rollout, numbers, shards };
                // The master studies for the next update while this one runs.
                rayon::join(|| learn(&mut crew), || lessons.studied(number + 1, recipe))
            }
        };
        let (diagnostics, batch) = learnt?;
        let taught = taught || batch.played.len() < batch.decisions;
        (self.policy, self.critic, self.lessons) = (policy, critic, next_lessons);

        let (games, seconds) =
            self.history.last().map_or((0, 0.0), |last| (last.games, last.seconds));
        let in_self_play = |value| (stage == Stage::SelfPlay).then_some(value);
        self.history.push(Metrics {
            update: number,
            stage,
            decisions: self.decisions() + batch.decisions as u64,
            games: games + batch.games,
            seconds: seconds + began.elapsed().as_secs_f64(),
            scores: scores(batch.scores),
            learning_rate: update.descent.learning_rate,
            entropy: diagnostics.entropy,
            policy_loss: in_self_play(diagnostics.policy_loss),
            value_loss: diagnostics.value_loss,
            approx_kl: in_self_play(diagnostics.approx_kl),
            clipped_share: in_self_play(diagnostics.clipped_share),
            explained_variance: explained_variance(&batch.played),
            agreement: taught.then_some(diagnostics.agreement),
        });
        self.keep_past(stage, seed);
        Ok(&self.history[self.history.len() - 1])
    }

    /// Folds the new weights into the average and, now and then, into the pool.
    fn keep_past(&mut self, stage: Stage, seed: u64) {
        let (settings, updates) = (&self.recipe.settings, self.history.len());
        let share = 1.0 / (settings.averaging * updates as f64).max(1.0) as f32;
        for (average, weight) in
            self.average.weights_mut().iter_mut().zip(self.policy.network.weights())
        {
            *average += share * (weight - *average);
        }
        let due = self.opponents.pool.is_empty() || updates.is_multiple_of(settings.pool_interval);
        if stage == Stage::SelfPlay && due {
            self.opponents.enrol(self.exported(), settings, &mut Dice::new(seed));
        }
    }

    /// The stage, the policy's update and the critic's that are due.
    fn schedule(&self) -> (Stage, Update, Descent) {
        let settings = &self.recipe.settings;
        let warm_up = if self.critic.is_some() { settings.warm_up } else { 0 };
        let played = self.decisions().checked_sub((settings.imitation + warm_up) as u64);
        let age = played.unwrap_or(0).saturating_add(self.head_start);
        let (stage, epochs, rate, pull) = match played {
            Some(played) => (
                Stage::SelfPlay,
                settings.epochs,
                settings.learning_rate * settings.decay_at(age),
                settings.pull_at(played),
            ),
            None if self.decisions() >= settings.imitation as u64 => (Stage::WarmUp, 0, 0.0, 0.0),
            None => (Stage::Imitation, settings.imitation_epochs, settings.imitation_rate, 1.0),
        };
        let descent = |epochs, rate: f64| Descent {
            epochs,
            minibatches: settings.minibatches,
            learning_rate: rate as f32,
            max_gradient_norm: settings.max_gradient_norm as f32,
        };
        let terms = Terms {
            reinforcement: f32::from(stage == Stage::SelfPlay),
            entropy: settings.entropy_at(age) as f32,
            pull: pull as f32,
        };
        let update = Update { descent: descent(epochs, rate), terms };
        // The critic is new in every run.
        let critic_rate = settings.critic_rate * settings.decay_at(played.unwrap_or(0));
        (stage, update, descent(settings.critic_epochs, critic_rate))
    }
}

fn scores(games: Vec<(String, f32)>) -> BTreeMap<String, Score> {
    let mut scores = BTreeMap::<String, Score>::new();
    for (opponent, score) in games {
        let total = scores.entry(opponent).or_default();
        *total = total.and(Score { score, games: 1 });
    }
    scores
}
