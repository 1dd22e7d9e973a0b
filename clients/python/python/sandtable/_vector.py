"""Many games at once."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import _episode, _native, _spaces
from ._types import Observation, Scenario, check_counts, spellings


class VecEnv:
    """Takes one decision in each of ``num_envs`` games, for whichever seat is next in it.

    Steps run without the GIL, and the number of ``threads`` changes no result.
    """

    def __init__(
        self,
        num_envs: int,
        game: str | None = None,
        scenario: Scenario = None,
        threads: int = 1,
    ) -> None:
        check_counts(num_envs, threads)
        first = _native.Game(game, spellings(scenario), None)
        self._games = _native.Games(first, num_envs, threads)
        self._seeds: np.random.Generator | None = None
        self.num_envs = num_envs
        self.single_observation_space = _spaces.observation_space(first)
        self.single_action_space = spaces.Discrete(_spaces.SLOTS)

    def reset(self, seed: int | None = None) -> Observation:
        """Starts new games. A ``seed`` decides them, and all that follow."""
        if seed is not None or self._seeds is None:
            self._seeds = np.random.default_rng(seed)
        return self._games.reset(_episode.draw_seed(self._seeds))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], dict[str, Any]]:
        """Gives ``observation, reward, done, info``.

        ``reward[game, seat]`` pays both seats in the step that ends a game, whoever took it. That
        game is ``done``, and its observation is already the first of the next. ``info["winner"]``
        is a seat, or -1. If any action is masked, no game changes.
        """
        if self._seeds is None:
            raise RuntimeError("there are no games under way; call reset()")
        slots = _spaces.whole_numbers(actions, (self.num_envs,))
        observation, reward, done, winner = self._games.step(slots)
        return observation, reward, done, {"winner": winner}

    def state(self) -> NDArray[np.float32]:
        """The true state of each game, for a critic."""
        return np.stack([self._game(nth).state() for nth in range(self.num_envs)])

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def render(self, index: int = 0, mode: str = "ansi") -> Any:
        """One of the games, as text (``"ansi"``) or as an image (``"rgb_array"``)."""
        return _episode.render(self._game(index), mode)

    def _game(self, index: int) -> _native.Game:
        game = self._games.game(index) if index >= 0 else None
        if game is None:
            raise IndexError(f"there is no game {index} among {self.num_envs}")
        return game
