//! Many games of a grid, stepped together without the GIL.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use sandtable::embed::{Bundle, Failure, GameName};
use sandtable_env::{GridEnv, GridObservation, GridShape, GridView};
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Dice, Game, Side, derive_seed, json};

use super::arrays::Arrays;
use super::board::{Board, Past, Seating, Turn};
use crate::errors::{MaskedActionError, raise};
use crate::state::{self, Reduced};
use crate::threads::Threads;

#[pyclass(module = "sandtable._native")]
#[derive(Clone)]
pub(crate) struct Boards {
    bundle: Arc<Bundle>,
    seating: Seating,
    boards: Vec<Board>,
    threads: Threads,
}

/// By seat of each game its reward, and by game whether it ended and its winner.
type Stepped<'py> =
    (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<i64>>);

#[pymethods]
impl Boards {
    #[new]
    fn new(
        scenarios: Vec<String>,
        opponent: Option<String>,
        seat: Option<usize>,
        count: usize,
        threads: usize,
    ) -> PyResult<Boards> {
        let bundle = Bundle::read(None, scenarios, opponent.as_slice()).map_err(raise)?;
        Boards::of(bundle, seat, count, threads).map_err(raise)
    }

    /// The rows, the columns and the units.
    #[getter(shape)]
    fn sizes(&self) -> (usize, usize, usize) {
        let GridShape { rows, columns, units, .. } = self.shape();
        (rows, columns, units)
    }

    /// The caller's first seat in each game.
    fn seats<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(
            py,
            self.boards.iter().map(|board| self.seating.seats(board.past.seed)[0] as i64),
        )
    }

    fn reset(&mut self, py: Python, seed: u64, mut out: Arrays) -> PyResult<()> {
        let reset = |nth, board: &mut Board| board.reset(derive_seed(seed, &[nth as u64]));
        self.advance(py, &mut out, reset).map(drop)
    }

    /// If it `is_lenient`, a masked action keeps the unit's order. If it `restarts`, a game that ends is
    /// followed by the next.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArrayDyn<i64>,
        mut out: Arrays,
        is_lenient: bool,
        is_shaped: bool,
        restarts: bool,
    ) -> PyResult<Stepped<'py>> {
        let actions = self.open_actions(actions.as_slice()?, is_lenient)?;
        let width = actions.len() / self.boards.len();
        let seating = self.seating.clone();
        let step = |nth: usize, board: &mut Board| {
            let seats = seating.seats(board.past.seed);
            let turn = board.step(&actions[nth * width..][..width], &seating, is_shaped)?;
            if turn.outcome.is_some() && restarts {
                board.reset(derive_seed(board.past.seed, &[]));
            }
            Ok((seats, turn))
        };
        let turns = self
            .advance(py, &mut out, step)?
            .into_iter()
            .collect::<Result<Vec<_>, Failure>>()
            .map_err(raise)?;
        let rewards = turns.iter().flat_map(|(seats, Turn { outcome, gain })| {
            seats
                .iter()
                .map(move |side| 0.0 + (outcome.map_or(0.0, |it| it.payoff) + gain) * side.sign())
        });
        let outcomes = || turns.iter().map(|(_, turn)| turn.outcome);
        Ok((
            PyArray1::from_iter(py, rewards),
            PyArray1::from_iter(py, outcomes().map(|outcome| outcome.is_some())),
            PyArray1::from_iter(
                py,
                outcomes().map(|it| it.and_then(|it| it.winner).map_or(-1, |side| side as i64)),
            ),
        ))
    }

    /// Writes both seats' observations, whoever plays them.
    fn observe_both(&self, mut out: Arrays) -> PyResult<()> {
        let places = out.split(2 * self.boards.len(), self.shape())?;
        let seats = self.boards.iter().flat_map(|board| Side::BOTH.map(|side| (board, side)));
        seats
            .zip(places.into_iter().flatten())
            .for_each(|((board, side), place)| board.env.observe(side, place));
        Ok(())
    }

    /// A legal action for each unit of each of the caller's seats.
    fn sample<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let actions = self.for_each_seat(|nth, side, seat, actions: &mut [i64]| {
            let mut dice = Dice::new(derive_seed(seed, &[nth as u64, side as u64]));
            for (unit, action) in actions.iter_mut().enumerate() {
                *action = seat.sample(unit, &mut dice).into();
            }
            Ok(())
        })?;
        Ok(PyArray1::from_vec(py, actions))
    }

    /// Both views of the nth game, and whether it is over.
    fn views(&self, nth: usize) -> Option<([String; 2], bool)> {
        let game = self.boards.get(nth)?.env.game();
        let write = |side| json::write_view::<Tactical>(&game.view(side)).expect("a view is JSON");
        Some((Side::BOTH.map(write), game.outcome().is_some()))
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Boards {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, Option<usize>, usize)> {
        let state =
            state::pack(&self.bundle, Vec::from_iter(self.boards.iter().map(|board| &board.past)));
        let seat = self.seating.seat.map(|seat| seat as usize);
        Ok((py.get_type::<Boards>().getattr("restore")?, (state, seat, self.threads.count)))
    }

    #[classmethod]
    fn restore(
        _class: Bound<PyType>,
        state: &[u8],
        seat: Option<usize>,
        threads: usize,
    ) -> PyResult<Boards> {
        let (bundle, pasts) = state::unpack::<Past>(state)?;
        let mut all = Boards::of(bundle, seat, pasts.len(), threads).map_err(raise)?;
        let width = all.seats_a_game() * all.shape().units;
        for (board, past) in all.boards.iter_mut().zip(pasts) {
            board.reset(past.seed);
            for actions in past.actions.chunks(width) {
                board.step(actions, &all.seating, false).map_err(raise)?;
            }
        }
        Ok(all)
    }
}

impl Boards {
    fn of(
        bundle: Bundle,
        seat: Option<usize>,
        count: usize,
        threads: usize,
    ) -> Result<Boards, Failure> {
        if bundle.game()? != GameName::Tactical {
            return Err(Failure::input("a grid is of the tactical game, and this scenario is not"));
        }
        let board = Board { env: GridEnv::new(bundle.scenarios()?), past: Past::default() };
        Ok(Boards {
            seating: Seating {
                opponent: bundle.agents()?.pop(),
                seat: seat.map(|seat| Side::BOTH[seat % 2]),
            },
            bundle: Arc::new(bundle),
            boards: vec![board; count.max(1)],
            threads: Threads::new(threads),
        })
    }

    fn shape(&self) -> GridShape {
        self.boards[0].env.shape()
    }

    fn seats_a_game(&self) -> usize {
        self.seating.seats(0).len()
    }

    fn open_actions(&mut self, actions: &[i64], is_lenient: bool) -> PyResult<Vec<u8>> {
        let (seats, units) = (self.seats_a_game(), self.shape().units);
        if actions.len() != self.boards.len() * seats * units {
            return Err(PyValueError::new_err("there must be an action for each unit"));
        }
        self.for_each_seat(|nth, side, seat, open: &mut [u8]| {
            let place = if seats == 1 { nth } else { 2 * nth + side as usize };
            let asked = &actions[place * units..];
            for (unit, (open, &action)) in open.iter_mut().zip(asked).enumerate() {
                match seat.is_open(unit, action as usize) {
                    true => *open = action as u8,
                    false if is_lenient => {}
                    false => return Err(masked(nth, side, unit, action)),
                }
            }
            Ok(())
        })
    }

    /// A number for each unit of the caller's seats in each game, from 0 until `work` changes it.
    fn for_each_seat<T: Clone + Default + Send>(
        &mut self,
        work: impl Fn(usize, Side, &GridView, &mut [T]) -> PyResult<()> + Sync,
    ) -> PyResult<Vec<T>> {
        self.threads.start()?;
        let units = self.shape().units;
        let width = self.seats_a_game() * units;
        let mut numbers = vec![T::default(); self.boards.len() * width];
        let Boards { boards, seating, threads, .. } = self;
        let each = |nth, board: &mut Board, numbers: &mut [T]| {
            let mut seats = seating.seats(board.past.seed).iter().zip(numbers.chunks_mut(units));
            seats.try_for_each(|(&side, numbers)| work(nth, side, board.env.seat(side), numbers))
        };
        threads.map(boards, &mut numbers, width, each).into_iter().collect::<PyResult<()>>()?;
        Ok(numbers)
    }

    /// Lets `work` change each game, which comes with its number, and writes what the caller's seats then see.
    fn advance<T: Send>(
        &mut self,
        py: Python,
        out: &mut Arrays,
        work: impl Fn(usize, &mut Board) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        self.threads.start()?;
        let width = self.seats_a_game();
        let mut places = out.split(self.boards.len() * width, self.shape())?;
        let Boards { boards, seating, threads, .. } = self;
        let each = |nth, board: &mut Board, places: &mut [Option<GridObservation>]| {
            let result = work(nth, board);
            let seats = seating
                .seats(board.past.seed)
                .iter()
                .zip(places.iter_mut().filter_map(Option::take));
            seats.for_each(|(&side, place)| board.env.observe(side, place));
            result
        };
        Ok(py.detach(|| threads.map(boards, &mut places, width, each)))
    }
}

fn masked(game: usize, side: Side, unit: usize, action: i64) -> PyErr {
    let name = GridObservation::ACTIONS.get(action as usize).unwrap_or(&"unknown");
    MaskedActionError::new_err(format!(
        "in game {game}, action {action} ({name}) is masked for unit {unit} of {side}; \
         with masked=\"default\" the unit would keep its order"
    ))
}
