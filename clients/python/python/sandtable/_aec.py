"""Both seats, through PettingZoo's interface."""

from typing import Any

import numpy as np
import pettingzoo  # type: ignore[import-untyped]
from gymnasium import spaces

from . import _episode, _native, _spaces
from ._types import SEATS, Observation, Scenario, spellings


class AECEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """A game between ``"blue"`` and ``"red"``, one decision a step.

    A seat takes all its decisions of a phase in a row, so the two do not simply alternate. The
    seat that is not deciding observes zeros.
    """

    metadata = _episode.METADATA | {"name": "sandtable_v0", "is_parallelizable": False}

    def __init__(
        self, game: str | None = None, scenario: Scenario = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._game = _native.Game(game, spellings(scenario), None)
        self._seeds = np.random.default_rng()
        self.render_mode = _episode.checked(render_mode)
        self.possible_agents = list(SEATS)
        self.observation_spaces = {seat: _spaces.observation_space(self._game) for seat in SEATS}
        self.action_spaces = {seat: _spaces.Menu(self._game) for seat in SEATS}
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> _spaces.Menu:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._game.reset(_episode.draw_seed(self._seeds))
        self.agents = list(SEATS)
        self._settle()

    def observe(self, agent: str) -> Observation:
        return self._game.observe(SEATS.index(agent))

    def step(self, action: Any) -> None:
        if not self.agents:
            raise RuntimeError("there is no game under way; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        _spaces.step(self._game, action)
        self._settle()

    def render(self) -> Any:
        return _episode.render(self._game, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _settle(self) -> None:
        self.agent_selection = SEATS[self._game.seat]
        self.rewards = dict(zip(SEATS, _episode.payoffs(self._game), strict=True))
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(SEATS, self._game.outcome is not None)
        self.truncations = dict.fromkeys(SEATS, False)
        self.infos = {seat: _episode.info(self._game) for seat in SEATS}
        if self.render_mode == "human":
            self.render()


def env(
    game: str | None = None, scenario: Scenario = None, *, render_mode: str | None = None
) -> AECEnv:
    """A PettingZoo environment. The ``game`` is the scenario's, and by default tactical."""
    return AECEnv(game, scenario, render_mode)
