"""A PettingZoo game as an outside game."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]
from pettingzoo.utils import parallel_to_aec  # type: ignore[import-untyped]

from ._rows import code, code_names
from ._types import SEATS, State


class PettingZooGame:
    """The first agent is blue. Its payoff is half its lead in rewards, kept within -1 and 1."""

    def __init__(self, make: Callable[[], Any]) -> None:
        env = make()
        self._env: Any = parallel_to_aec(env) if isinstance(env, ParallelEnv) else env
        self._agents = list(env.possible_agents)
        if len(self._agents) != 2:
            raise ValueError(f"a game needs two agents, and this one has {self._agents}")
        self._spaces = [without_mask(env.observation_space(agent)) for agent in self._agents]
        self._choices = [env.action_space(agent) for agent in self._agents]
        if not all(isinstance(space, spaces.Discrete) for space in self._choices):
            raise ValueError(f"the actions must be Discrete, and are {self._choices[0]}")
        self._actions = max(int(space.n) for space in self._choices)
        self._width = max(spaces.flatdim(space) for space in self._spaces)
        self.name = env.metadata.get("name", type(env.unwrapped).__name__)
        self.features = {
            "global": ["is_red", *(f"observation {nth}" for nth in range(self._width))],
            "action": code_names(self._actions),
        }

    def reset(self, seed: int) -> State:
        self._env.reset(seed=seed)
        self._lead = 0.0
        return self._settle()

    def step(self, action: int) -> State:
        self._take(self._legal[action])
        return self._settle()

    def describe(self, env: Any) -> tuple[State, list[int]]:
        """The decision that an AEC ``env`` awaits as a model reads it, and the action of each row."""
        seat = self._agents.index(env.agent_selection)
        seen, *_, info = env.last()
        space, choices = self._spaces[seat], self._choices[seat]
        mask = seen.get("action_mask") if isinstance(seen, Mapping) else None
        mask = info.get("action_mask") if mask is None else mask
        legal = list(range(choices.n)) if mask is None else np.flatnonzero(mask).tolist()
        row = np.zeros(1 + self._width)
        flat = np.asarray(spaces.flatten(space, seen))
        row[0], row[1 : 1 + len(flat)] = seat, flat
        rows = [code(action, self._actions) for action in legal]
        state = {"seat": SEATS[seat], "global": row.tolist(), "actions": rows}
        return state, [int(choices.start) + action for action in legal]

    def _take(self, action: int | None) -> None:
        self._env.step(action)
        blue, red = (self._env.rewards.get(agent, 0) for agent in self._agents)
        self._lead += blue - red

    def _settle(self) -> State:
        env = self._env
        while env.agents:
            if not (env.terminations[env.agent_selection] or env.truncations[env.agent_selection]):
                state, self._legal = self.describe(env)
                return state
            self._take(None)
        return {"payoff": min(max(self._lead / 2, -1), 1)}


def without_mask(space: Any) -> Any:
    if not isinstance(space, spaces.Dict):
        return space
    return spaces.Dict({key: part for key, part in space.items() if key != "action_mask"})


def from_pettingzoo(make_env: Callable[[], Any]) -> Callable[[], PettingZooGame]:
    """The ``env`` of an AEC or Parallel game for two with Discrete actions, from what makes one."""
    if not callable(make_env):
        raise TypeError(f"expected a function that makes an environment, and got {make_env!r}")
    PettingZooGame(make_env)
    return partial(PettingZooGame, make_env)
