//! Replays as observations and actions.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sandtable::embed::{self, Failure, ForGame, GameName};
use sandtable_agents::Wargame;
use sandtable_arena::{Replay, game_of_replay};
use sandtable_env::{Menu, Observation, Schema, follow};
use sandtable_rules::Side;

use crate::arrays::Batch;
use crate::errors::raise;

/// Each decision's action, payoff, the number of its replay, and its agent.
type Label = (usize, f32, usize, String);

struct Dataset {
    schema: Schema,
    decisions: Vec<(Observation, Side)>,
    labels: Vec<Label>,
    passed_over: usize,
}

/// The observations of the replays in `folder`, their labels, and how many decisions are like no slot.
#[pyfunction]
pub(crate) fn dataset(
    py: Python<'_>,
    folder: PathBuf,
) -> PyResult<(Bound<'_, PyDict>, Vec<Label>, usize)> {
    let read = || {
        let paths = embed::replays_in(&folder)?;
        let game = game_of_replay(embed::text(&paths[0])?.text())
            .map_err(|error| invalid(&paths[0], error))?;
        GameName::parse(&game)?.run(Reading(&paths))
    };
    let Dataset { schema, decisions, labels, passed_over } = py.detach(read).map_err(raise)?;
    let mut batch = Batch::zeros(schema, decisions.len());
    batch
        .places()
        .iter_mut()
        .zip(decisions)
        .for_each(|(place, (decision, seat))| place.fill(&decision, seat));
    Ok((batch.into_dict(py)?, labels, passed_over))
}

fn invalid(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::input(format!("{}: {cause}", path.display()))
}

struct Reading<'a>(&'a [PathBuf]);

impl ForGame for Reading<'_> {
    type Output = Dataset;

    fn run<G: Wargame>(self) -> Result<Dataset, Failure> {
        let mut set = Dataset {
            schema: G::SCHEMA,
            decisions: Vec::new(),
            labels: Vec::new(),
            passed_over: 0,
        };
        for (number, path) in self.0.iter().enumerate() {
            let replay = Replay::<G>::from_json(embed::text(path)?.text())
                .map_err(|error| invalid(path, error))?;
            replay.verify().map_err(|error| invalid(path, error))?;
            let mut game = G::start(replay.scenario(), replay.seed());
            for (phase, side) in
                replay.phases().iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
            {
                let Some(orders) = &phase.orders[side] else { continue };
                set.passed_over +=
                    follow::<G>(G::Menu::open(game.view(side)), orders, |menu, like| {
                        let mut decision = Observation::default();
                        menu.observe(&mut decision);
                        set.decisions.push((decision, side));
                        let payoff = replay.outcome().payoff_of(side);
                        set.labels.push((
                            like.slot_of(0),
                            payoff,
                            number,
                            replay.agents()[side].clone(),
                        ));
                    });
                game.submit(side, orders, &mut drop).map_err(|error| invalid(path, error))?;
            }
        }
        Ok(set)
    }
}
