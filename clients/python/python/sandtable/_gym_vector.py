"""Many games against an opponent, through Gymnasium's vector interface."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _episode, _native, _spaces, _types
from ._manner import Manner, advised
from ._types import SEATS, FilePath, Observation, Scenario

#: Gymnasium 1.0 resets in the next step too, and has no name for it.
MODES = getattr(gymnasium.vector, "AutoresetMode", None)
AUTORESET = {"autoreset_mode": MODES.NEXT_STEP} if MODES else {}


class Menus(spaces.MultiDiscrete):
    """An action for each game, whose ``sample()`` draws open ones."""

    def __init__(self, count: int) -> None:
        super().__init__(np.full(count, _spaces.SLOTS))
        self.open: NDArray[np.bool_] = np.ones((count, _spaces.SLOTS), np.bool_)

    def sample(self, *masks: Any, **named: Any) -> Any:
        if masks or named:
            return super().sample(*masks, **named)
        return np.where(self.open, self.np_random.random(self.open.shape), -1).argmax(axis=1)


class GymVectorEnv(gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """``num_envs`` games of `GymEnv`, stepped together without the GIL.

    The step after the end of a game ignores its action and starts the next. The last observation of
    a game has its first slot open.
    """

    metadata = _episode.METADATA | AUTORESET
    action_space: Menus

    def __init__(
        self,
        num_envs: int = 1,
        game: str | None = None,
        scenario: Scenario = None,
        opponent: FilePath = "scripted",
        seat: str | int | None = None,
        render_mode: str | None = None,
        *,
        threads: int = 1,
        flat: bool = False,
        masked: str = "raise",
        reward: str = "payoff",
    ) -> None:
        _types.check_counts(num_envs, threads)
        self._manner = Manner(flat, masked, reward)
        first = _native.Game(game, _types.spellings(scenario), _types.native_opponent(opponent))
        self._name = first.name
        self._duels = _native.Duels(first, num_envs, _types.seat_number(seat), threads)
        self._has_begun = False
        self.num_envs = num_envs
        self.render_mode = _episode.checked(render_mode)
        self.single_observation_space = self._manner.space(first)
        self.single_action_space = spaces.Discrete(_spaces.SLOTS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = Menus(num_envs)

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """``seed`` may be a list, and ``options={"reset_mask": …}`` starts only some games anew."""
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs)), np.bool_)
        _episode.ignore(options)
        if isinstance(seed, list):
            seeds = [_episode.draw_seed(np.random.default_rng(own)) for own in seed]
            self.np_random = np.random.default_rng(seeds)
        else:
            super().reset(seed=seed)
            seeds = self.np_random.integers(2**63, size=self.num_envs).tolist()
        if not len(seeds) == len(chosen) == self.num_envs:
            raise ValueError(f"`seed` and `reset_mask` need a value for each of {self.num_envs}")
        chosen = chosen | (not self._has_begun)
        seen = self._duels.reset([own if chosen[nth] else None for nth, own in enumerate(seeds)])
        self._has_begun = True
        return self._show(seen), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("there are no games under way; call reset()")
        slots = _spaces.whole_numbers(actions, (self.num_envs,))
        try:
            seen, payoffs, gains, ended = self._duels.step(slots, self._manner.is_lenient)
        except _native.MaskedActionError as error:
            raise advised(error) from None
        info = {}
        if ended.any():
            winners = np.full(self.num_envs, None)
            for nth in np.flatnonzero(ended):
                winner, _ = self._duels.game(nth).outcome or (None, 0)
                winners[nth] = None if winner is None else SEATS[winner]
            info = {"winner": winners, "_winner": ended.copy()}
        rewards = (payoffs + gains * self._manner.is_shaped).astype(np.float64)
        return self._show(seen), rewards, ended, np.zeros_like(ended), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are open in each game."""
        return self.action_space.open.copy()

    def state(self) -> NDArray[np.float32]:
        """The true state of each game, for a critic."""
        return np.stack([self._duels.game(nth).state() for nth in range(self.num_envs)])

    def render(self) -> Any:
        games = map(self._duels.game, range(self.num_envs))
        return tuple(_episode.render(game, self.render_mode) for game in games)

    def _show(self, seen: Observation) -> Observation:
        shown = self._manner.show(seen, self._name, opens_one=True)
        self.action_space.open = shown["action_mask"].astype(np.bool_)
        return shown
