"""The grid through PettingZoo's Parallel interface, with an agent for each unit."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo  # type: ignore[import-untyped]
from gymnasium import spaces
from numpy.typing import NDArray

from . import _episode
from ._grid import GridEnv, arrays
from ._types import SEATS, Observation, Scenario


class ParallelEnv(pettingzoo.ParallelEnv):  # type: ignore[misc]
    """One tactical game, in which ``"blue_0"``, ``"blue_1"``, … and ``"red_0"``, … act at once.

    Every agent stays to the end and gets its side's reward. One whose unit is not on the map has
    only action 0.
    """

    metadata = _episode.METADATA | {"name": "sandtable_grid_v0"}

    def __init__(
        self,
        scenario: Scenario = None,
        *,
        render_mode: str | None = None,
        flat: bool = False,
        masked: str = "default",
        reward: str = "payoff",
    ) -> None:
        self._grid = GridEnv(1, scenario, masked=masked, reward=reward)
        self._flat = flat
        self._winner: str | None = None
        units = range(self._grid.shape[2])
        self._places = {f"{SEATS[seat]}_{nth}": (seat, nth) for seat in (0, 1) for nth in units}
        self.render_mode = _episode.checked(render_mode)
        self.possible_agents = list(self._places)
        self.agents: list[str] = []
        blank = {key: np.zeros_like(it) for key, it in arrays(1, 2, self._grid.shape).items()}
        seen = self._share(blank, 0, 0)
        space = spaces.Dict({key: space_of(key, array) for key, array in seen.items()})
        self.observation_spaces = dict.fromkeys(self._places, space)
        actions = len(GridEnv.features["actions"])
        self.action_spaces: dict[str, Any] = {it: spaces.Discrete(actions) for it in self._places}
        self.state_space = space_of("planes", self.state())

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        _episode.ignore(options)
        self.agents, self._winner = list(self._places), None
        return self._deal(self._grid.reset(seed)), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """A unit whose agent is left out keeps its order."""
        if not self.agents:
            raise RuntimeError("there is no game under way; call reset()")
        chosen = np.zeros((1, 2, self._grid.shape[2]), np.int64)
        for agent, action in actions.items():
            if agent not in self._places:
                raise ValueError(f"there is no agent {agent!r}")
            chosen[0][self._places[agent]] = np.asarray(action).item().__index__()
        seen, rewards, (is_over,), info = self._grid._step(chosen, None, restarts=False)
        if is_over:
            self.agents, self._winner = [], (*SEATS, None)[info["winner"][0]]
        return (
            self._deal(seen),
            {agent: float(rewards[0, seat]) for agent, (seat, _) in self._places.items()},
            dict.fromkeys(self._places, bool(is_over)),
            dict.fromkeys(self._places, False),
            {agent: {"winner": self._winner} if is_over else {} for agent in self._places},
        )

    def state(self) -> NDArray[np.uint8]:
        """Blue's planes and then red's, for a critic."""
        planes: NDArray[np.uint8] = self._grid.state()[0]
        return planes

    def render(self) -> Any:
        return self._grid._render(0, self.render_mode, self._winner)

    def _deal(self, seen: Observation) -> dict[str, Observation]:
        if self.render_mode == "human":
            self.render()
        return {agent: self._share(seen, *place) for agent, place in self._places.items()}

    def _share(self, seen: Observation, seat: int, unit: int) -> Observation:
        """The agents of a side share the memory of its planes."""
        own = {
            "planes": seen["planes"][0, seat],
            "global": seen["global"][0, seat],
            "unit": seen["units"][0, seat, unit],
            "targets": seen["targets"][0, seat, unit],
        }
        if self._flat:
            row = np.concatenate([part.reshape(-1) for part in own.values()], dtype=np.float32)
            own = {"observation": row}
        return own | {"action_mask": seen["action_mask"][0, seat, unit]}


def space_of(key: str, array: NDArray[Any]) -> spaces.Space[Any]:
    if key == "action_mask":
        return spaces.MultiBinary(len(array))
    bounds = np.iinfo(array.dtype if array.dtype.kind in "iu" else np.int32)
    return spaces.Box(bounds.min, bounds.max, array.shape, array.dtype.type)


def parallel_env(
    scenario: Scenario = None,
    *,
    render_mode: str | None = None,
    flat: bool = False,
    masked: str = "default",
    reward: str = "payoff",
) -> ParallelEnv:
    """A PettingZoo Parallel environment on `GridEnv`'s planes. A masked action keeps the unit's order."""
    return ParallelEnv(scenario, render_mode=render_mode, flat=flat, masked=masked, reward=reward)
