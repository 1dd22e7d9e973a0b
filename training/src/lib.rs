//! Imitation, then PPO self-play, for any [`Wargame`](sandtable_agents::Wargame).
//!
//! An update is cut into a fixed number of shards, each with a seed of its own, and their results
//! are joined in order. So neither the number of threads nor a cluster changes anything, and a
//! run that resumes from a checkpoint ends with the same bytes as one that never stopped.
//!
//! ```
//! use sandtable_rules::tactical::Tactical;
//! use sandtable_training::{Recipe, Trainer};
//!
//! let mut trainer = Trainer::<Tactical>::new(Recipe::default(), None)?;
//! let metrics = trainer.update()?;
//! assert!(metrics.decisions > 0);
//! let file = trainer.model().to_bytes();
//! # Ok::<(), sandtable_training::TrainingError>(())
//! ```
//!
//! `rollout` plays the games, `learn` holds the loss and PPO's update, and `executor` spreads both
//! over threads or a cluster. None of them knows a game: they step an environment.

mod backend;
mod checkpoint;
mod error;
mod executor;
mod learn;
mod metrics;
mod recipe;
mod record;
mod report;
mod rollout;
mod run;
mod schedule;
mod settings;
mod state;
mod subject;
mod trainer;

pub use backend::Backend;
pub use checkpoint::{game_of_checkpoint, model_of_checkpoint};
pub use error::TrainingError;
pub use executor::cluster::{Cluster, Worker};
pub use metrics::{Metrics, Score, Stage};
pub use recipe::Recipe;
pub use record::Record;
pub use report::report;
pub use run::Run;
pub use settings::Settings;
pub use subject::Subject;
pub use trainer::Trainer;
