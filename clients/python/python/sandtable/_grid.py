"""The tactical game as planes of bytes, with a whole turn a step."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _episode, _native, _spaces, _types
from ._manner import Manner
from ._types import FilePath, Observation, Scenario, spellings

NAMES = _native.grid_features()
#: The rows, the columns and the units of a seat's arrays.
Shape = tuple[int, int, int]


def arrays(games: int, seats: int, shape: Shape) -> Observation:
    """Room for observations, which the native code fills to the last byte."""
    rows, columns, units = shape
    layouts = {
        "planes": ((len(NAMES["planes"]), rows, columns), np.uint8),
        "global": ((len(NAMES["global"]),), np.int16),
        "units": ((units, len(NAMES["units"])), np.int16),
        "unit_mask": ((units,), np.int8),
        "action_mask": ((units, len(NAMES["actions"])), np.int8),
        "targets": ((units, len(NAMES["actions"])), np.int32),
    }
    return {key: np.empty((games, seats, *inner), kind) for key, (inner, kind) in layouts.items()}


class GridEnv:
    """Plays a whole turn in each of ``num_envs`` tactical games: an action for every unit.

    Every array begins with the axes ``[game, seat]``. With an ``opponent`` there is one seat, the
    learner's, whose side is drawn for each game unless ``seat`` names it.
    """

    #: The names along the last axes of ``planes``, ``global``, ``units`` and the ``actions``.
    features = NAMES

    def __init__(
        self,
        num_envs: int = 1,
        scenario: Scenario = None,
        threads: int = 1,
        *,
        opponent: FilePath | None = None,
        seat: str | int | None = None,
        masked: str = "raise",
        reward: str = "payoff",
    ) -> None:
        _types.check_counts(num_envs, threads)
        if opponent is None and seat is not None:
            raise ValueError("`seat` needs an `opponent`; without one, both seats are yours")
        agent = None if opponent is None else _types.native_opponent(opponent)
        side = _types.seat_number(seat)
        self._manner = Manner(masked=masked, reward=reward)
        self._boards = _native.Boards(spellings(scenario), agent, side, num_envs, threads)
        self._seeds: np.random.Generator | None = None
        self.num_envs = num_envs
        self.num_seats = 2 if opponent is None else 1
        #: The rows, the columns and the units to which every game is padded.
        self.shape: Shape = self._boards.shape

    def reset(self, seed: int | None = None, *, out: Observation | None = None) -> Observation:
        """Starts new games. A ``seed`` decides them, and all that follow."""
        if seed is not None or self._seeds is None:
            self._seeds = np.random.default_rng(seed)
        out = self._room(out)
        self._boards.reset(_episode.draw_seed(self._seeds), out)
        return out

    def step(
        self, actions: ArrayLike, *, out: Observation | None = None
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], dict[str, Any]]:
        """Takes ``actions[game, seat, unit]``, and gives ``observation, rewards, done, info``.

        A game that is ``done`` has restarted, and its observation is the first of the next.
        ``info["winner"]`` is 0, 1 or -1, and ``info["seat"]`` the side that the first seat had.
        The observation is written into the arrays of ``out``, or else into new ones.
        """
        return self._step(actions, out, restarts=True)

    def sample(self) -> NDArray[np.int64]:
        """A legal action for each unit, all as likely. The seed of `reset` decides the draws."""
        actions = self._boards.sample(_episode.draw_seed(self._under_way()))
        return actions.reshape(self.num_envs, self.num_seats, -1)

    def state(self) -> NDArray[np.uint8]:
        """Blue's planes and then red's, which together show every unit: ``[game, plane, row, column]``."""
        both = arrays(self.num_envs, 2, self.shape)
        self._boards.observe_both(both)
        planes: NDArray[np.uint8] = both["planes"]
        return planes.reshape(self.num_envs, -1, *self.shape[:2])

    def render(self, index: int = 0, mode: str = "ansi") -> Any:
        """One of the games, as text (``"ansi"``) or as an image (``"rgb_array"``)."""
        return self._render(index, mode, None)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _render(self, index: int, mode: str | None, winner: str | None) -> Any:
        game = self._boards.views(index) if index >= 0 else None
        if game is None:
            raise IndexError(f"there is no game {index} among {self.num_envs}")
        views, is_over = game
        return _episode.draw(views, winner, is_over, mode)

    def _step(
        self, actions: ArrayLike, out: Observation | None, restarts: bool
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], dict[str, Any]]:
        self._under_way()
        if self.num_seats == 1 and np.ndim(actions) == 2:
            actions = np.expand_dims(actions, 1)
        actions = _spaces.whole_numbers(actions, (self.num_envs, self.num_seats, self.shape[2]))
        manner, seats = self._manner, self._boards.seats()
        out = self._room(out)
        rewards, done, winner = self._boards.step(
            actions, out, manner.is_lenient, manner.is_shaped, restarts
        )
        return out, rewards.reshape(self.num_envs, -1), done, {"winner": winner, "seat": seats}

    def _room(self, out: Observation | None) -> Observation:
        return arrays(self.num_envs, self.num_seats, self.shape) if out is None else out

    def _under_way(self) -> np.random.Generator:
        if self._seeds is None:
            raise RuntimeError("there are no games under way; call reset()")
        return self._seeds


@dataclasses.dataclass(frozen=True)
class GridAgent:
    """What `grid_agent` gives."""

    policy: Callable[[Observation], ArrayLike]
    #: None stands for that of the scenarios that it is to play.
    shape: Shape | None

    def fitted(self, scenario: Scenario) -> "GridAgent":
        return GridAgent(self.policy, self.shape or GridEnv(scenario=scenario).shape)

    def command(self, turn: _native.GridTurn) -> list[int]:
        seen = arrays(1, 1, turn.shape)
        turn.observe(seen)
        actions = np.asarray(self.policy(seen)).reshape(-1)
        return list(_spaces.whole_numbers(actions, turn.shape[2:]))


def grid_agent(policy: Callable[[Observation], ArrayLike], scenario: Scenario = None) -> GridAgent:
    """An agent for `match`, `tournament`, `serve` and `play`, from a function of `GridEnv`'s observations.

    It is shown one game and one seat, and gives an action for each unit. The arrays have the shape of
    a ``GridEnv`` for ``scenario``, by default the one that is played, and grow if a map needs it.
    """
    if not callable(policy):
        raise TypeError(f"expected a function of an observation, and got {policy!r}")
    agent = GridAgent(policy, None)
    return agent if scenario is None else agent.fitted(scenario)
