//! Games as a learner meets them: one decision at a time, each a menu with a mask and features.
//! A *slot* of the menu is an action, and an *open* slot is a legal one.
//!
//! Play a game through the gym-style [`Env`], always taking the first open slot:
//!
//! ```
//! use sandtable_env::{Env, GameEnv, Scenarios};
//! use sandtable_rules::tactical::Tactical;
//!
//! let mut env = GameEnv::<Tactical>::new(Scenarios::default());
//! env.reset(7);
//! let outcome = loop {
//!     let slot = env.mask().slots().next().expect("a mask is never empty");
//!     if let Some(outcome) = env.step(slot)? {
//!         break outcome;
//!     }
//! };
//! assert!(outcome.payoff.abs() <= 1.0);
//! # Ok::<(), sandtable_env::StepError>(())
//! ```

mod batch;
#[doc(hidden)]
pub mod battle;
#[doc(hidden)]
pub mod campaign;
pub mod conformance;
mod env;
mod follow;
mod grid;
mod mask;
mod menu;
mod observation;
mod plan;
mod scale;
mod scenarios;
#[doc(hidden)]
pub mod tactical;
mod truth;
mod vec_env;

pub use batch::{Batch, BatchEntry};
pub use env::{Env, GameEnv, StepError};
pub use follow::follow;
pub use grid::{GridEnv, GridObservation, GridShape, GridView, MaskedAction};
pub use mask::{Mask, WideMask};
pub use menu::{Menu, Oversight, Playable};
pub use ndarray;
pub use observation::{DecisionKind, Observation, Schema, joined};
pub use scenarios::{Generator, Origin, Purpose, Scenarios};
pub use truth::Truth;
pub use vec_env::VecEnv;
