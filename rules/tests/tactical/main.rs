//! The tactical game through its public API. Every expected number is worked out from the rules.

mod case;
mod condition;
mod engineering;
mod fire;
mod generator;
mod movement;
mod orders;
mod random_play;
mod scenario_files;
mod sight;
mod supply;
mod tables;
mod victory;
