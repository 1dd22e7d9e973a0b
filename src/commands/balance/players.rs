//! The agents that play, and which of them is the strongest.

use std::sync::Arc;
use std::time::Instant;

use sandtable_agents::{Agent, Neural, Wargame};
use sandtable_models::Model;
use sandtable_rules::name;
use sandtable_training::{Backend, Run};

use crate::agent_spec::AgentSpec;
use crate::failure::{Failure, Result};
use crate::games::GameName;
use crate::host::Host;
use crate::job::{Balance, VenueArgs};
use crate::scenario_spec::ScenarioArgs;
use crate::{notes, output};

const USUAL: [&str; 3] = ["scripted", "normal", "hard"];
/// From the weakest. Any other agent is taken to be as strong as `hard`.
const RANKS: [&str; 9] =
    ["idle", "random", "easy", "scripted", "normal", "level", "search", "hard", "expert"];

pub(super) struct Player<G> {
    pub(super) label: String,
    pub(super) agent: Arc<dyn Agent<G>>,
    rank: usize,
}

impl<G: Wargame> Player<G> {
    pub(super) fn trained(model: &Model, host: &Host) -> Result<Player<G>> {
        let agent = host.stoppable(Arc::new(Neural::new(model).map_err(Failure::other)?));
        Ok(Player { label: "trained".into(), agent, rank: RANKS.len() })
    }
}

/// The place of the strongest, which is the last of equals.
pub(super) fn strongest<G>(players: &[Player<G>]) -> usize {
    (0..players.len()).max_by_key(|&nth| players[nth].rank).unwrap_or(0)
}

impl Balance {
    pub(super) fn players<G: Wargame>(&self, host: &Host) -> Result<Vec<Player<G>>> {
        let usual = USUAL.map(String::from);
        let mut players = Vec::<Player<G>>::new();
        for spelling in if self.agents.is_empty() { &usual[..] } else { &self.agents } {
            let spec = AgentSpec::new(spelling);
            if players.iter().any(|player| player.label == spec.label) {
                notes::add(format!("{} is named twice, and plays once", spec.label));
                continue;
            }
            let words = || spec.name().into_iter().flat_map(|name| name.split(':'));
            let rank = |word: &str| RANKS.iter().position(|known| name::same(known, word));
            let rank = words().find_map(rank).or(rank("hard")).unwrap_or(0);
            let agent = host.agent(&spec, &self.bots, players.len())?;
            players.push(Player { label: spec.label.into(), agent, rank });
        }
        Ok(players)
    }

    /// `neural`, after so many `minutes` of self-play on the scenario. Its dice are never those of a playtest.
    pub(super) fn train<G: Wargame>(&self, minutes: f64, host: &Host) -> Result<Model> {
        let scenarios =
            ScenarioArgs { spellings: vec![self.scenario.clone()], game: Some(G::NAME.into()) };
        let venue = VenueArgs { scenarios, env: None }.open::<GameName>(&self.bots, host)?;
        let subject = venue.subject(None, Vec::new())?;
        let seed = self.seed.unwrap_or(0);
        let run = Run::new(
            subject,
            seed,
            venue.settings()?,
            venue.shipped_model().as_ref(),
            Backend::default(),
        );
        let mut run = run.map_err(Failure::other)?;
        let bar = output::progress_bar(1000).with_message("training");
        let began = Instant::now();
        while let spent @ ..1.0 = began.elapsed().as_secs_f64() / (60.0 * minutes) {
            host.go_on()?;
            bar.set_position((1000.0 * spent) as u64);
            run.update(None).map_err(Failure::other)?;
        }
        bar.finish_and_clear();
        if run.history().last().is_none_or(|last| last.stage != sandtable_training::Stage::SelfPlay)
        {
            notes::add(
                "the time ran out before the model had begun to learn, so trained plays as neural does; train for longer",
            );
        }
        Ok(run.model())
    }
}
