//! One game on the grid.

use std::sync::Arc;

use sandtable_rules::tactical::{Order, Tactical};
use sandtable_rules::{BySide, Game, IllegalOrder, Outcome, Side};

use super::actions::MaskedAction;
use super::ground::Ground;
use super::observation::GridObservation;
use super::shape::GridShape;
use super::view::GridView;
use crate::{Purpose, Scenarios};

/// The tactical game as planes of bytes, in which a step is a whole turn: an action for each unit of
/// both seats. It draws [training](Purpose::Training) games, and a clone plays on like the original.
///
/// ```
/// use sandtable_env::{GridEnv, GridObservation, Scenarios};
/// use sandtable_rules::{BySide, Side};
///
/// let mut env = GridEnv::new(Scenarios::default());
/// env.reset(7);
/// let (cells, units) = (env.shape().cells(), env.shape().units);
/// let mut planes = vec![0; GridObservation::PLANES.len() * cells];
/// let arrays = GridObservation {
///     planes: &mut planes,
///     global: &mut vec![0; GridObservation::GLOBAL.len()],
///     units: &mut vec![0; units * GridObservation::UNIT.len()],
///     unit_mask: &mut vec![0; units],
///     action_mask: &mut vec![0; units * GridObservation::ACTIONS.len()],
///     targets: &mut vec![0; units * GridObservation::ACTIONS.len()],
/// };
/// env.observe(Side::Blue, arrays);
/// assert_eq!(planes[0], 1);
///
/// let keep = vec![0; units];
/// while env.step(BySide::new(|_| &keep[..]))?.is_none() {}
/// # Ok::<(), sandtable_env::MaskedAction>(())
/// ```
#[derive(Clone)]
pub struct GridEnv {
    scenarios: Arc<Scenarios<Tactical>>,
    shape: GridShape,
    game: Tactical,
    seats: BySide<GridView>,
}

impl GridEnv {
    /// An environment that stands at the start of the game of seed 0.
    pub fn new(scenarios: Scenarios<Tactical>) -> GridEnv {
        let shape = GridShape::of(&scenarios);
        let game = start(&scenarios, 0);
        GridEnv { seats: seats(&game, None, shape), scenarios: Arc::new(scenarios), shape, game }
    }

    /// The size of its arrays, which is the same in all its games.
    pub fn shape(&self) -> GridShape {
        self.shape
    }

    /// The true state, which an agent must not be shown.
    pub fn game(&self) -> &Tactical {
        &self.game
    }

    /// Starts the game that `seed` stands for, which is that of a [`GameEnv`](crate::GameEnv).
    pub fn reset(&mut self, seed: u64) {
        self.game = start(&self.scenarios, seed);
        self.look();
    }

    /// Writes what `side` knows into every number of the `arrays`.
    ///
    /// # Panics
    ///
    /// It may if they are not of its [shape](GridEnv::shape).
    pub fn observe(&self, side: Side, arrays: GridObservation) {
        self.seats[side].observe(arrays);
    }

    /// Plays a turn in which each unit takes the action in its place, and returns the outcome once the
    /// game is over. An action that is masked changes nothing.
    pub fn step(&mut self, actions: BySide<&[u8]>) -> Result<Option<Outcome>, MaskedAction> {
        let [blue, red] = Side::BOTH.map(|side| self.seats[side].orders(actions[side]));
        let orders = BySide { blue: blue?, red: red? };
        if self.game.outcome().is_none() {
            self.submit(BySide::new(|side| &orders[side][..])).expect("open actions are legal");
        }
        Ok(self.game.outcome())
    }

    /// The turn of `side`.
    #[doc(hidden)]
    pub fn seat(&self, side: Side) -> &GridView {
        &self.seats[side]
    }

    /// Plays a turn of any `orders`, such as an agent's. After an error it must be reset.
    #[doc(hidden)]
    pub fn submit(&mut self, orders: BySide<&[Order]>) -> Result<(), IllegalOrder> {
        Side::BOTH
            .into_iter()
            .try_for_each(|side| self.game.submit(side, orders[side], &mut drop))?;
        self.look();
        Ok(())
    }

    fn look(&mut self) {
        self.seats = seats(&self.game, Some(&self.seats.blue.ground), self.shape);
    }
}

fn start(scenarios: &Scenarios<Tactical>, seed: u64) -> Tactical {
    let (scenario, dice) = scenarios.draw(Purpose::Training, 0, seed);
    Tactical::start(&scenario, dice)
}

/// Both seats' turns, on the `known` ground if that is still the map's.
fn seats(game: &Tactical, known: Option<&Arc<Ground>>, shape: GridShape) -> BySide<GridView> {
    let [blue, red] = Side::BOTH.map(|side| game.view(side));
    let known = known.filter(|ground| Arc::ptr_eq(&ground.map, &blue.map)).cloned();
    let ground = known.unwrap_or_else(|| Arc::new(Ground::of(&blue.map, shape)));
    BySide {
        blue: GridView::on(Arc::clone(&ground), blue, shape),
        red: GridView::on(ground, red, shape),
    }
}
