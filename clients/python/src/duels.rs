//! Many games against the bundle's agent, for Gymnasium's vector interface.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use sandtable::embed::{Bundle, Failure};
use sandtable_env::{Env, Observation};
use sandtable_rules::{Side, derive_seed};

use crate::arrays::{Batch, Place};
use crate::episode::Episode;
use crate::errors::{MaskedActionError, open_slot, raise};
use crate::game::Game;
use crate::state::{self, Reduced};
use crate::threads::Threads;

/// How many games in a row may end before the learner has a say.
const TRIES: usize = 100;

#[pyclass(module = "sandtable._native")]
#[derive(Clone)]
pub(crate) struct Duels {
    bundle: Arc<Bundle>,
    episodes: Vec<Episode>,
    /// The learner's, unless each game's seed says.
    seat: Option<Side>,
    threads: Threads,
}

/// The observations; and by game the learner's payoff, its gain in potential, and whether it has ended.
type Stepped<'py> = (
    Bound<'py, PyDict>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
);

/// The learner's seat in the game of this `seed`, unless it is `named`.
pub(crate) fn seat_in(seed: u64, named: Option<Side>) -> Side {
    named.unwrap_or(Side::BOTH[derive_seed(seed, &[1]) as usize % 2])
}

#[pymethods]
impl Duels {
    #[new]
    fn new(game: &Game, count: usize, seat: Option<usize>, threads: usize) -> Duels {
        Duels {
            bundle: Arc::clone(&game.bundle),
            episodes: vec![game.episode.clone(); count.max(1)],
            seat: seat.map(|seat| Side::BOTH[seat % 2]),
            threads: Threads::new(threads),
        }
    }

    /// Starts a game for each seed that is given.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<u64>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let seat = self.seat;
        let reset = |nth: usize, episode: &mut Episode| {
            let seed = seeds.get(nth).copied().flatten();
            seed.map_or(Ok(()), |seed| begin(episode, seed, seat)).map(|()| [0.0; 2])
        };
        Ok(self.advance(py, reset)?.0)
    }

    /// A game that has ended starts anew, whatever its action. If it `is_lenient`, a masked action is the
    /// first that is open.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        is_lenient: bool,
    ) -> PyResult<Stepped<'py>> {
        let actions = actions.as_array().to_vec();
        if actions.len() != self.episodes.len() {
            return Err(PyValueError::new_err("there must be an action for each game"));
        }
        let slot = |(nth, (episode, &action)): (usize, (&Episode, &i64))| match episode.mask() {
            mask if usize::try_from(action).is_ok_and(|slot| mask.contains(slot)) => {
                Ok(Some(action as usize))
            }
            mask if is_lenient || mask.is_empty() => Ok(mask.slots().next()),
            _ => open_slot(action, &decision(episode), &episode.game().schema())
                .map(Some)
                .map_err(|cause| MaskedActionError::new_err(format!("in game {nth}, {cause}"))),
        };
        let slots = self
            .episodes
            .iter()
            .zip(&actions)
            .enumerate()
            .map(slot)
            .collect::<PyResult<Vec<_>>>()?;
        let named = self.seat;
        self.advance(py, |nth, episode| {
            let Some(slot) = slots[nth] else {
                return begin(episode, derive_seed(episode.seed(), &[]), named).map(|()| [0.0; 2]);
            };
            let seat = seat_in(episode.seed(), named);
            let before = episode.game().potential();
            episode.step(slot).map_err(|error| Failure::Other(error.to_string()))?;
            await_turn(episode, seat)?;
            let payoff = episode.game().outcome().map_or(0.0, |outcome| outcome.payoff_of(seat));
            Ok([payoff, (episode.game().potential() - before) * seat.sign()])
        })
    }

    /// A copy of the nth game.
    fn game(&self, nth: usize) -> Game {
        let episode = self.episodes[nth % self.episodes.len()].clone();
        Game { bundle: Arc::clone(&self.bundle), episode }
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Duels {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, Option<usize>, usize)> {
        let state = state::write(&self.bundle, self.episodes.iter());
        let seat = self.seat.map(|seat| seat as usize);
        Ok((py.get_type::<Duels>().getattr("restore")?, (state, seat, self.threads.count)))
    }

    #[classmethod]
    fn restore(
        _class: Bound<PyType>,
        state: &[u8],
        seat: Option<usize>,
        threads: usize,
    ) -> PyResult<Duels> {
        let (bundle, episodes) = state::read(state)?;
        let seat = seat.map(|seat| Side::BOTH[seat % 2]);
        Ok(Duels { bundle: Arc::new(bundle), episodes, seat, threads: Threads::new(threads) })
    }
}

impl Duels {
    /// Lets `work` change each game and say what that paid and gained, and observes them all.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        work: impl Fn(usize, &mut Episode) -> Result<[f32; 2], Failure> + Sync,
    ) -> PyResult<Stepped<'py>> {
        self.threads.start()?;
        let Duels { episodes, seat, threads, .. } = self;
        let mut batch = Batch::zeros(episodes[0].game().schema(), episodes.len());
        let each = |nth, episode: &mut Episode, places: &mut [Place]| {
            let rewards = work(nth, episode)?;
            places[0].fill(&decision(episode), seat_in(episode.seed(), *seat));
            Ok(rewards)
        };
        let rewards = py.detach(|| threads.map(episodes, &mut batch.places(), 1, each));
        let rewards = rewards.into_iter().collect::<Result<Vec<_>, Failure>>().map_err(raise)?;
        let column = |nth: usize| PyArray1::from_iter(py, rewards.iter().map(|both| both[nth]));
        let ended = episodes.iter().map(|episode| episode.game().outcome().is_some());
        Ok((batch.into_dict(py)?, column(0), column(1), PyArray1::from_iter(py, ended)))
    }
}

fn decision(episode: &Episode) -> Observation {
    let mut decision = Observation::default();
    episode.observe(&mut decision);
    decision
}

fn await_turn(episode: &mut Episode, seat: Side) -> Result<(), Failure> {
    while episode.game().outcome().is_none() && episode.seat() != seat {
        episode.ask_agent()?;
    }
    Ok(())
}

/// Starts the first game from `seed` on in which the learner has a decision.
fn begin(episode: &mut Episode, mut seed: u64, named: Option<Side>) -> Result<(), Failure> {
    for _ in 0..TRIES {
        episode.reset(seed);
        await_turn(episode, seat_in(seed, named))?;
        if episode.game().outcome().is_none() {
            return Ok(());
        }
        seed = derive_seed(seed, &[]);
    }
    Err(Failure::input(format!("{TRIES} games in a row ended before this seat had a decision")))
}
