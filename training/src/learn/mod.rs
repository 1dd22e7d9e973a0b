//! Learning from a batch: the loss, its gradient, and PPO's update.

pub(crate) mod adam;
mod derivatives;
pub(crate) mod gradient;
#[cfg(feature = "burn")]
mod loss;
pub(crate) mod objective;
pub(crate) mod ppo;
#[cfg(feature = "burn")]
mod targets;
#[cfg(all(test, feature = "burn"))]
mod tests;
