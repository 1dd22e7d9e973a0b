//! The tactical game through its public API. Every expected number is worked out from the rules.

mod arrivals;
mod briefings;
mod case;
mod condition;
mod engineering;
mod exits;
mod fire;
mod generator;
mod imagining;
mod movement;
mod opportunity_fire;
mod orders;
mod points;
mod random_play;
mod scenario_files;
mod setbacks;
mod sight;
mod supply;
mod tables;
mod victory;
