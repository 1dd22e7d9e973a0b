//! Matches and tournaments between agents, their statistics, replays, and outside bots.
//!
//! ```
//! use sandtable_agents::built_in;
//! use sandtable_arena::Match;
//! use sandtable_env::Scenarios;
//! use sandtable_rules::tactical::Tactical;
//!
//! let (a, b) = (built_in::<Tactical>("scripted")?, built_in("random")?);
//! let report = Match::new([("scripted", &*a), ("random", &*b)], &Scenarios::default(), 0).play(10);
//! assert_eq!(report.games, 20);
//! assert!(report.score > 0.5);
//! # Ok::<(), sandtable_rules::name::Unknown>(())
//! ```

mod bot;
mod contest;
mod referee;
mod replay;
mod report;
mod statistics;
mod tournament;

pub use bot::{Bot, BotOptions, FalseStart, Greeting, Lease, Program};
pub use contest::{Match, Series};
pub use referee::{PlayedGame, Scoresheet};
pub use replay::{Replay, ReplayError, game_of_replay};
pub use report::{Fault, Report, SeatScore};
pub use statistics::interval;
pub use statistics::sprt::{Sprt, SprtError, SprtReport, Verdict};
pub use tournament::{
    Cycle, Rating, Score, Standings, Tournament, TournamentError, TournamentGame,
};
