//! Deterministic wargame rules: the [`Game`] contract, and the games that keep it: [`tactical`],
//! [`battle`] and [`campaign`].
//!
//! The rules use whole numbers and their own [`Dice`], and touch no file, clock or thread, so a
//! scenario, a seed and the orders give the same game everywhere.
//!
//! Play a turn in which nobody moves:
//!
//! ```
//! use sandtable_rules::{Game, Scenario, Side, Size, tactical};
//!
//! let scenario = tactical::Scenario::generate(Size::Small, 7);
//! let mut game = tactical::Tactical::start(&scenario, 0);
//! for side in Side::BOTH {
//!     game.submit(side, &[], &mut |event| println!("{event:?}"))?;
//! }
//! assert_eq!(game.turn(), 2);
//! # Ok::<(), sandtable_rules::IllegalOrder>(())
//! ```
//!
//! Read a scenario, and learn what is wrong with it:
//!
//! ```
//! use sandtable_rules::{Scenario, file::Source, tactical};
//!
//! let text = "turns = 4\nmap = '. .'\nblue.units = [{ type = 'calvary', at = [0, 0] }]";
//! let error = tactical::Scenario::read(&Source::new("ford.toml", text)).unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     r#"ford.toml:3:24: unknown unit type "calvary" (did you mean "cavalry"?)"#
//! );
//! ```

pub mod battle;
pub mod campaign;
mod dice;
pub mod file;
mod game;
mod interactive;
pub mod json;
pub mod name;
mod ratio;
mod side;
pub mod tactical;

pub use dice::{Dice, derive_seed};
pub use game::{Game, IllegalOrder, Outcome, Phase, Scenario, Size};
pub use interactive::{Interactive, Scope, Shape};
pub use rand_pcg::rand_core;
pub use ratio::Ratio;
pub use side::{BySide, Side};

/// The version of the rules. It rises whenever the same seed and orders could give another game.
pub const RULES_VERSION: u32 = 2;
