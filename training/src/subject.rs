//! What a run learns.

use std::sync::Arc;

use rayon::prelude::*;
use sandtable_agents::Wargame;
use sandtable_outside::{Game, Player};

use crate::error::Result;
use crate::recipe::Recipe;
use crate::record::Record;
use crate::rollout::buffer::Buffer;
use crate::rollout::environment::Task;
use crate::rollout::outside::OutsideTask;
use crate::rollout::wargame::WargameTask;

/// A game of any kind, with its opponents and any records to imitate.
#[doc(hidden)]
pub struct Subject(pub(crate) Box<dyn Task>);

impl Subject {
    /// The scenarios and the opponent of a `recipe`.
    pub fn wargame<G: Wargame>(recipe: &Recipe<G>, records: Vec<Record>) -> Result<Subject> {
        Ok(Subject(Box::new(WargameTask::new(recipe).imitating(records)?)))
    }

    /// An outside game, with any named `opponent` to play against alone.
    pub fn outside(
        game: Arc<Game>,
        opponent: Option<(String, Arc<dyn Player>)>,
        records: Vec<Record>,
    ) -> Result<Subject> {
        Ok(Subject(Box::new(OutsideTask::new(game, opponent, records)?)))
    }

    /// Plays each record, which checks it. Gives how many decisions are learnt from, and how many are
    /// like no legal action.
    pub fn rehearse(&self) -> Result<[usize; 2]> {
        let play = |nth| {
            let mut buffer = Buffer::new(0);
            self.0
                .demonstrate(nth, &mut buffer)
                .map(|passed_over| [buffer.samples.len(), passed_over])
        };
        let counts: Vec<_> = (0..self.0.spec().records).into_par_iter().map(play).collect();
        counts.into_iter().try_fold([0, 0], |[a, b], next| next.map(|[c, d]| [a + c, b + d]))
    }
}
