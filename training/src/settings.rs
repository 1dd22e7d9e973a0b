//! The settings of a run, and the schedules that follow from them.
//!
//! Schedules depend on the decisions learnt from so far, and never on time or on the length of
//! the run. So a run that the clock stopped can be repeated, and any run can be extended.

use sandtable_agents::Wargame;
use sandtable_models::{Blueprint, Network, Widths, blueprint};
use sandtable_rules::file::{Document, FileError, Source, Value};
use serde::{Deserialize, Serialize};

/// The most other actions that may be drawn for one decision.
pub(crate) const MOST_ALTERNATIVES: usize = 4;

/// Declares each setting once, with its default and how a file's value is read.
macro_rules! settings {
    ($($(#[$doc:meta])* $key:ident: $type:ty = $default:expr, $read:expr;)*) => {
        /// How a run learns. A config file may set any of these.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[$doc])* pub $key: $type,)*
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { $($key: $default,)* }
            }
        }

        impl Settings {
            /// These settings with the changes of a config file.
            pub fn amended_by(mut self, source: &Source) -> Result<Settings, FileError> {
                let document = Document::parse(source)?;
                let table = document.root().table(&[$(stringify!($key),)* "format"])?;
                $(table.update(stringify!($key), &mut self.$key, $read)?;)*
                Ok(self)
            }

            /// The keys of a config file.
            #[doc(hidden)]
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];
        }
    };
}

settings! {
    /// The kind of network: `deep-sets`, `attention`, or one that the program has registered.
    architecture: String = Blueprint::DEFAULT.into(), architecture;
    /// The width of the layer that reads a unit's row.
    unit_width: usize = 32, width;
    /// The width of the layer that reads a slot's row.
    slot_width: usize = 64, width;
    /// The width of the two layers that join them.
    context_width: usize = 96, width;

    /// The pieces into which an update is cut, and so the most threads that it can use.
    shards: usize = 8, count(1, 1024);
    /// The games that each shard steps together, so that the network acts on a batch.
    #[doc(alias = "num_envs")]
    envs: usize = 1, count(1, 1024);
    /// The decisions gathered for an update, at least: shards finish their games.
    batch: usize = 16_384, count(1, 1 << 20);
    /// The gradient steps in one pass over a batch.
    minibatches: usize = 8, count(1, 1024);
    /// The passes over a batch in self-play.
    epochs: usize = 1, count(1, 100);

    /// How many decisions of `scripted`, or of replays, are imitated before self-play begins.
    imitation: usize = 150_000, count(0, u32::MAX);
    /// The passes over a batch in imitation.
    imitation_epochs: usize = 5, count(1, 100);
    /// The learning rate in imitation.
    imitation_rate: f64 = 0.003, up_to(1.0);
    /// The weight that imitation keeps at the start of self-play.
    #[doc(alias = "imitation_weight")]
    pull: f64 = 0.1, up_to(100.0);
    /// The decisions in which that weight halves.
    pull_half_life: usize = 150_000, count(1, u32::MAX);

    /// The weight of imitating the game's hints, in the few decisions that have one. It keeps rare good
    /// actions from dying out before they have been tried.
    hints: f64 = 0.0, up_to(100.0);

    /// The share of each update's decisions that is distilled from the game's teacher, if it has one.
    #[doc(alias = "distillation")]
    lessons: f64 = 0.0, up_to(0.95);
    /// The weight of a lesson's decision, beside one of the learner's own.
    lesson_weight: f64 = 3.0, up_to(100.0);
    /// How many scenarios the teacher learns for each update.
    new_lessons: usize = 6, count(1, 100);
    /// How many of the latest are played.
    kept_lessons: usize = 800, count(1, 10_000);

    /// The most other actions that are drawn for a decision, for its counterfactual advantage. With
    /// 0, or in a game that a critic cannot see, there is no critic, and the advantage is GAE's.
    #[doc(alias = "counterfactuals")]
    alternatives: usize = 2, count(0, MOST_ALTERNATIVES as u32);
    /// The width of the critic's layers.
    critic_width: usize = 64, width;
    /// The critic's learning rate at the start. It falls as the policy's does.
    critic_rate: f64 = 0.002, up_to(1.0);
    /// The critic's passes over a batch.
    critic_epochs: usize = 3, count(1, 100);
    /// The decisions after imitation in which only the critic learns.
    warm_up: usize = 200_000, count(0, u32::MAX);

    /// The learning rate at the start of self-play.
    learning_rate: f64 = 0.0007, up_to(1.0);
    /// The decisions after which it is halved. It falls as the inverse square root.
    learning_rate_half_life: usize = 3_000_000, count(1, u32::MAX);
    /// How far PPO lets a probability's ratio stray from 1.
    clip: f64 = 0.2, up_to(1.0);
    /// The weight of the entropy bonus.
    entropy: f64 = 0.005, up_to(10.0);
    /// The decisions after which it is halved, as the learning rate is. With 0 it stays.
    entropy_half_life: usize = 0, count(0, u32::MAX);
    /// The weight of the value loss.
    value_weight: f64 = 0.7, up_to(100.0);
    /// The longest that the whole gradient may be.
    max_gradient_norm: f64 = 1.0, up_to(1000.0);

    /// The discount for each turn.
    #[doc(alias = "gamma")]
    discount: f64 = 1.0, up_to(1.0);
    /// GAE's λ, for each turn.
    lambda: f64 = 0.7, up_to(1.0);
    /// The weight of changes in the game's potential, beside the payoff.
    shaping: f64 = 1.0, up_to(100.0);
    /// What is taken off the advantage of an action with no aim, in payoff.
    aimless_cost: f64 = 0.0, up_to(1.0);

    /// The share of games against itself.
    self_play: f64 = 0.15, up_to(1.0);
    /// The share of the other games that is against its past selves; scripts play the rest.
    pool_share: f64 = 0.12, up_to(1.0);
    /// How many past selves are kept.
    pool_size: usize = 12, count(1, 100);
    /// The updates from one past self to the next.
    pool_interval: usize = 20, count(1, u32::MAX);

    /// The exported weights are an average over about this last share of the updates.
    averaging: f64 = 0.2, up_to(1.0);
    /// What the exported model's logits are divided by. Training explores, so its policy is more
    /// random than the exported one.
    temperature: f64 = 0.25, |value| value.number(0.01..=10.0);
    /// Whether the exported model carries the critic, for `expert` and for a later run.
    export_critic: bool = false, Value::flag;
}

fn decay(decisions: u64, half_life: usize) -> f64 {
    1.0 / (1.0 + 3.0 * decisions as f64 / half_life as f64).sqrt()
}

fn count(least: u32, most: u32) -> impl Fn(Value) -> Result<usize, FileError> {
    move |value| value.whole(least..=most).map(|count| count as usize)
}

fn up_to(most: f64) -> impl Fn(Value) -> Result<f64, FileError> {
    move |value| value.number(0.0..=most)
}

fn architecture(value: Value) -> Result<String, FileError> {
    let blueprint = blueprint(value.text()?).map_err(|error| value.error(error.to_string()))?;
    Ok(blueprint.name.into())
}

fn width(value: Value) -> Result<usize, FileError> {
    let width = count(0, u32::MAX)(value)?;
    Widths::check(width).map(|()| width).map_err(|cause| value.error(cause))
}

impl Settings {
    /// The defaults for `G`.
    pub fn of<G: Wargame>() -> Settings {
        let changes = Source::new(G::NAME, G::TRAINING);
        Settings::default().amended_by(&changes).expect("a game's own settings are valid")
    }

    /// The defaults for an outside game, before those of its own.
    #[doc(hidden)]
    pub fn of_outside_games() -> Settings {
        let changes = Source::new("outside.toml", include_str!("outside.toml"));
        Settings::default().amended_by(&changes).expect("these settings are valid")
    }

    /// The widths of the network.
    #[doc(hidden)]
    pub fn widths(&self) -> Widths {
        Widths { unit: self.unit_width, slot: self.slot_width, context: self.context_width }
    }

    /// These settings for a run that may start from an `init` network, which keeps its architecture and
    /// its widths. Records are always imitated, and a teacher only by a new network.
    pub(crate) fn for_run(
        mut self,
        init: Option<&Network>,
        has_records: bool,
        has_teacher: bool,
    ) -> Settings {
        if let Some(init) = init {
            let Widths { unit, slot, context } = init.shape().widths;
            self.architecture = init.architecture().into();
            (self.unit_width, self.slot_width, self.context_width) = (unit, slot, context);
        }
        if !has_records && (init.is_some() || !has_teacher) {
            (self.imitation, self.pull) = (0, 0.0);
        }
        self
    }

    /// `KEY=VALUE` as a config file called `name`. The name of an architecture needs no quotes.
    #[doc(hidden)]
    pub fn assignment(name: &str, text: &str) -> Source {
        let is_bare = |value: &str| {
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            !value.is_empty() && value.chars().all(is_plain)
        };
        match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some((key, value)) if key.eq_ignore_ascii_case("architecture") && is_bare(value) => {
                Source::new(name, &format!("{key}=\"{value}\""))
            }
            _ => Source::new(name, text),
        }
    }

    /// What is left of the learning rates after `decisions` of self-play.
    pub(crate) fn decay_at(&self, decisions: u64) -> f64 {
        decay(decisions, self.learning_rate_half_life)
    }

    /// The weight of the entropy bonus after `decisions` of self-play.
    pub(crate) fn entropy_at(&self, decisions: u64) -> f64 {
        self.entropy
            * if self.entropy_half_life > 0 {
                decay(decisions, self.entropy_half_life)
            } else {
                1.0
            }
    }

    /// The weight of imitation after `decisions` of self-play. It ends once it no longer matters,
    /// which saves asking the teacher.
    pub(crate) fn pull_at(&self, decisions: u64) -> f64 {
        let halvings = decisions as f64 / self.pull_half_life as f64;
        if halvings < 8.0 { self.pull * 0.5_f64.powf(halvings) } else { 0.0 }
    }
}
