//! Agents: pure functions from one side's view, and a seed, to its orders.
//!
//! ```
//! use sandtable_rules::tactical::{Scenario, Tactical};
//! use sandtable_rules::{Game, Scenario as _, Side, Size};
//!
//! let mut game = Tactical::start(&Scenario::generate(Size::Small, 3), 0);
//! let agent = sandtable_agents::built_in::<Tactical>("scripted")?;
//! let plan = agent.decide(game.view(Side::Blue), 0)?;
//! game.submit(Side::Blue, &plan.orders, &mut drop)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor;
mod agent;
mod battle;
mod campaign;
mod catalog;
mod critic;
mod expert;
mod manner;
mod neural;
mod script;
mod search;
mod tactical;
mod worlds;

pub use actor::{Act, Actor};
pub use agent::{Agent, AgentError, Chances, Decision, Plan, WideDecision};
pub use battle::{Solution, Solver};
pub use catalog::{
    Coverage, Specialist, Teacher, Wargame, built_in, catalog, manner_of_shipped, named_levels,
};
pub use critic::{OPPONENT_FEATURES, critic_names};
pub use expert::Expertise;
pub use manner::Manner;
pub use neural::{Neural, names, rows};
pub use script::Script;
pub use search::Lookahead;
