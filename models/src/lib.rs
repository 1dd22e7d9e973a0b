//! The network that scores a menu, and the file that holds it. Neither knows any game: they see
//! rows of numbers, and the names of their columns.
//!
//! To play a [`Model`], give it to `Neural` in `sandtable-agents`. That needs no burn: only the
//! `burn` feature, which the trainer can use, compiles it.
//!
//! ```
//! use sandtable_models::{Model, pretrained};
//!
//! let model = Model::from_bytes(pretrained::TACTICAL)?;
//! assert_eq!(model.card().game, "tactical");
//! assert!(model.card().names.menus.contains_key("march"));
//! # Ok::<(), sandtable_models::ModelError>(())
//! ```

#[cfg(feature = "burn")]
#[doc(hidden)]
pub mod autodiff;
mod backward;
mod dense;
mod file;
mod model;
mod network;
mod shape;

pub use backward::Loss;
pub use model::{Card, Model, ModelError, Names};
pub use network::{Network, Rows, Scratch, Verdict, sample};
pub use shape::{Inputs, Shape, Widths};

/// The model files that ship with sandtable.
pub mod pretrained {
    /// For the tactical game.
    pub const TACTICAL: &[u8] = include_bytes!("../pretrained/tactical.safetensors");
    /// For the battle game.
    pub const BATTLE: &[u8] = include_bytes!("../pretrained/battle.safetensors");
    /// For the campaign game.
    pub const CAMPAIGN: &[u8] = include_bytes!("../pretrained/campaign.safetensors");
}
