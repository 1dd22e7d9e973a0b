//! What the benchmarks share.

use std::sync::Arc;

use sandtable_agents::{Agent, Manner, Neural, Wargame, built_in};
use sandtable_models::Model;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A built-in agent, or a model's file with any level and style. `GAME` in its path is the game's name.
pub(crate) fn agent<G: Wargame>(spelling: &str) -> Result<Arc<dyn Agent<G>>> {
    let Some((stem, rest)) = spelling.split_once(".safetensors") else {
        return Ok(built_in(spelling)?);
    };
    let file = std::fs::read(format!("{}.safetensors", stem.replace("GAME", G::NAME)))?;
    let manner = rest.strip_prefix(':').map(Manner::parse).transpose()?.unwrap_or_default();
    Ok(manner.agent(Neural::new(&Model::from_bytes(&file)?)?))
}
