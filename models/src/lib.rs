//! The network that scores a menu, and the file that holds it. Neither knows any game: they see
//! rows of numbers, and the names of their columns.
//!
//! Acting and gradients need only this crate. The `burn` feature adds the same network on burn.
//!
//! ```
//! use sandtable_models::{Model, Rows, Scratch, pretrained};
//!
//! let model = Model::from_bytes(pretrained::TACTICAL)?;
//! let shape = model.network().shape();
//! let (global, slots) = (vec![0.0; shape.inputs.global], vec![0.0; 2 * shape.inputs.slot]);
//! let mut scratch = Scratch::default();
//! let verdict = model.network().judge(Rows { global: &global, units: &[], slots: &slots }, &mut scratch);
//! assert_eq!(verdict.probabilities, [0.5, 0.5]);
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
