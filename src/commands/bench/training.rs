//! How fast self-play learns the tactical game, with the default settings and on all threads.

use sandtable_rules::tactical::Tactical;
use sandtable_training::{Recipe, Stage, Trainer};

use super::figure::Figure;
use crate::failure::{Failure, Result};

/// The updates of self-play that are timed.
const UPDATES: usize = 20;

pub(super) fn measure() -> Result<Vec<Figure>> {
    let failed = |error: sandtable_training::TrainingError| Failure::Other(error.to_string());
    let mut trainer = Trainer::<Tactical>::new(Recipe::default(), None).map_err(failed)?;
    let mut marks = Vec::new();
    while marks.len() <= UPDATES {
        let metrics = trainer.update().map_err(failed)?;
        marks.extend(
            (metrics.stage == Stage::SelfPlay).then_some((metrics.decisions, metrics.seconds)),
        );
    }
    let first = marks[0];
    let last = marks[UPDATES];
    let per_second = (last.0 - first.0) as f64 / (last.1 - first.1);
    Ok(vec![
        Figure::new("threads", "threads", rayon::current_num_threads() as f64),
        Figure::new("decisions_per_second", "fresh decisions a second in PPO", per_second.round()),
    ])
}
