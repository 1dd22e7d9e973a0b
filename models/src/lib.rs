//! The networks that score a menu, and the file that holds one. Neither knows any game: they see
//! rows of numbers, and the names of their columns.
//!
//! To play a [`Model`], give it to `Neural` in `sandtable-agents`.
//!
//! ```
//! use sandtable_models::{Model, pretrained};
//!
//! let model = Model::from_bytes(pretrained::TACTICAL)?;
//! assert_eq!((model.card().game.as_str(), model.architecture()), ("tactical", "deep-sets"));
//! assert!(model.card().names.menus.contains_key("march"));
//! # Ok::<(), sandtable_models::ModelError>(())
//! ```
//!
//! Each architecture is a burn `Module`, behind the `burn` feature, and a program may `register`
//! its own. `deep-sets` also has native code, which tests hold to its `Module`. So a game client
//! plays it without compiling burn.

#[cfg(feature = "burn")]
mod architecture;
#[cfg(feature = "burn")]
mod architectures;
mod blueprint;
mod card;
#[cfg(feature = "burn")]
mod contract;
mod file;
mod model;
#[cfg(feature = "burn")]
mod module;
mod native;
mod network;
#[cfg(feature = "onnx")]
mod onnx;
mod policy;
mod registry;
mod shape;

#[cfg(feature = "burn")]
pub use architecture::{Architecture, Batch, Heads, Sizes, masked_sum};
pub use blueprint::Blueprint;
#[cfg(feature = "burn")]
pub use burn;
pub use card::{Card, Names};
pub use model::{Critic, Model};
pub use native::Derivative;
pub use network::{ModelError, Network};
pub use policy::{Output, Policy, Scratch, sample};
pub use registry::blueprint;
#[cfg(feature = "burn")]
pub use registry::register;
pub use shape::{Inputs, Layers, Rows, Shape, Widths};

/// The model files that ship with sandtable.
pub mod pretrained {
    /// For the tactical game.
    pub const TACTICAL: &[u8] = include_bytes!("../pretrained/tactical.safetensors");
    /// For the battle game.
    pub const BATTLE: &[u8] = include_bytes!("../pretrained/battle.safetensors");
    /// For the campaign game.
    pub const CAMPAIGN: &[u8] = include_bytes!("../pretrained/campaign.safetensors");
}
