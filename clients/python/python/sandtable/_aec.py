"""Both seats, through PettingZoo's interface."""

import copy
from typing import Any

import numpy as np
import pettingzoo  # type: ignore[import-untyped]
from gymnasium import spaces
from numpy.typing import NDArray

from . import _episode, _native, _spaces
from ._manner import Manner
from ._types import SEATS, Observation, Scenario, spellings


class AECEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """A game between ``"blue"`` and ``"red"``, one decision a step.

    A seat takes all its decisions of a phase in a row, so the two do not simply alternate. The
    seat that is not deciding observes zeros.
    """

    metadata = _episode.METADATA | {"name": "sandtable_v0", "is_parallelizable": False}
    #: What a pickle that has none plays by.
    _manner = Manner()

    def __init__(
        self,
        game: str | None = None,
        scenario: Scenario = None,
        render_mode: str | None = None,
        *,
        flat: bool = False,
        masked: str = "raise",
        reward: str = "payoff",
    ) -> None:
        super().__init__()
        self._manner = Manner(flat, masked, reward)
        self._game = _native.Game(game, spellings(scenario), None)
        self._seeds = np.random.default_rng()
        self.render_mode = _episode.checked(render_mode)
        self.possible_agents = list(SEATS)
        self.state_space = _spaces.state_space(self._game)
        self.observation_spaces = {seat: self._manner.space(self._game) for seat in SEATS}
        self.action_spaces = {seat: _spaces.Menu(self._game) for seat in SEATS}
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> _spaces.Menu:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        _episode.ignore(options)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._game.reset(_episode.draw_seed(self._seeds))
        self.agents = list(SEATS)
        self._cumulative_rewards = dict.fromkeys(SEATS, 0.0)
        self._settle(0.0)

    def observe(self, agent: str) -> Observation:
        return self._manner.show(self._game.observe(SEATS.index(agent)), self._game.name)

    def state(self) -> NDArray[np.float32]:
        """The true state, for a critic. ``features(game)["state"]`` names its numbers."""
        return self._game.state()

    def determinize(self, seed: int) -> "AECEnv":
        """A copy that fits what the deciding seat knows, with all else and the dice from ``seed``."""
        twin = copy.deepcopy(self)
        twin._seeds = np.random.default_rng(seed)
        twin._game.determinize(_episode.draw_seed(twin._seeds))
        return twin

    def step(self, action: Any) -> None:
        if not self.agents:
            raise RuntimeError("there is no game under way; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        before = self._manner.step(self._game, action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._settle(self._manner.potential(self._game) - before)

    def render(self) -> Any:
        return _episode.render(self._game, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state
        for seat, space in self.action_spaces.items():
            self.action_spaces[seat] = _spaces.Menu.bound(space, self._game)

    def _settle(self, gain: float) -> None:
        self.agent_selection = SEATS[self._game.seat]
        self.rewards = dict(zip(SEATS, _episode.rewards(self._game, gain), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(SEATS, self._game.outcome is not None)
        self.truncations = dict.fromkeys(SEATS, False)
        self.infos = {seat: self._manner.info(self._game) for seat in SEATS}
        if self.render_mode == "human":
            self.render()


def env(
    game: str | None = None,
    scenario: Scenario = None,
    *,
    render_mode: str | None = None,
    flat: bool = False,
    masked: str = "raise",
    reward: str = "payoff",
) -> AECEnv:
    """A PettingZoo environment. The ``game`` is the scenario's, and by default tactical."""
    return AECEnv(game, scenario, render_mode, flat=flat, masked=masked, reward=reward)
