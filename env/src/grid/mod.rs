//! The tactical game as planes of bytes, with a whole turn a step.
//!
//! It forecasts nothing and plans no route, so it is several times as fast as the menus.

mod actions;
mod env;
mod ground;
mod moves;
mod observation;
mod shape;
mod view;

pub use actions::MaskedAction;
pub use env::GridEnv;
pub use observation::GridObservation;
pub use shape::GridShape;
pub use view::GridView;
