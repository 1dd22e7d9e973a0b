//! An outside game: a program in any language that keeps its own rules, and answers `hello`, `reset`
//! and `step`. `docs/outside-game.md` in the repository has the messages.
//!
//! This crate serves the trainer and the command line of the same version, and may change in any release.
#![doc(hidden)]

mod batch;
mod conformance;
mod fault;
mod game;
mod hello;
mod history;
mod player;
mod referee;
mod replay;
mod state;
mod wire;

pub use batch::Batch;
pub use conformance::Survey;
pub use fault::Fault;
pub use game::Game;
pub use hello::Hello;
pub use history::seed_for;
pub use player::{Bot, Player, Random, Scripted};
pub use replay::Replay;
pub use state::State;
