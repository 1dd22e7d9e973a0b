//! The battle game through its public API. Every expected number is worked out from the rules.

mod allies;
mod broken;
mod case;
mod elements;
mod ending;
mod files;
mod generator;
mod ledger;
mod legal;
mod limits;
mod odds;
mod picks;
mod rosters;
mod saving;
mod secret;
mod skill;
mod strategies;
