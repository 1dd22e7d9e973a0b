"""One seat against an opponent, through Gymnasium's interface."""

import dataclasses
import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _episode, _native, _spaces
from ._model import seeded
from ._types import Agent, Observation, Scenario, spellings

ID = "sandtable/Wargame-v0"
#: How many games may end before the learner has a say, until `reset` gives up.
TRIES = 100


class GymEnv(gymnasium.Env[Observation, Any]):
    """The learner's decisions in a game against ``opponent``.

    Its ``seat`` is drawn for each game unless one is named.
    """

    metadata = _episode.METADATA

    def __init__(
        self,
        game: str | None = None,
        scenario: Scenario = None,
        opponent: Agent = "scripted",
        seat: str | int | None = None,
        render_mode: str | None = None,
    ) -> None:
        seats = {"none": [0, 1], "blue": [0], "red": [1], "0": [0], "1": [1]}
        if str(seat).lower() not in seats:
            raise ValueError(f"unknown seat {seat!r} (expected one of: blue, red)")
        self._seats = seats[str(seat).lower()]
        self._seat: int | None = None
        self._policy = opponent if callable(opponent) else None
        agent = None if callable(opponent) else os.fspath(opponent)
        self._game = _native.Game(game, spellings(scenario), agent)
        self.render_mode = _episode.checked(render_mode)
        self.observation_space = _spaces.observation_space(self._game)
        self.action_space = _spaces.Menu(self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        for _ in range(TRIES):
            self._seat = int(self.np_random.choice(self._seats))
            self._game.reset(_episode.draw_seed(self.np_random))
            if self._policy is not None:
                self._policy = seeded(self._policy, _episode.draw_seed(self.np_random))
            observation = self._await_turn(self._seat)
            if self._game.outcome is None:
                return observation, {}
        raise ValueError(f"{TRIES} games in a row ended before this seat had a decision")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._seat is None:
            raise gymnasium.error.ResetNeeded("there is no game under way; call reset()")
        if self._game.outcome is None and self._game.seat != self._seat:
            raise gymnasium.error.ResetNeeded("the opponent did not finish its turn; call reset()")
        _spaces.step(self._game, action)
        observation = self._await_turn(self._seat)
        reward = _episode.payoffs(self._game)[self._seat]
        return observation, reward, self._game.outcome is not None, False, _episode.info(self._game)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are open, as sb3-contrib's MaskablePPO asks."""
        mask = np.zeros(_spaces.SLOTS, np.bool_)
        mask[self._game.open_slots] = True
        return mask

    def render(self) -> Any:
        return _episode.render(self._game, self.render_mode)

    def _await_turn(self, seat: int) -> Observation:
        while self._game.outcome is None and self._game.seat != seat:
            if self._policy is None:
                self._game.ask_agent()
                continue
            action = self._policy(self._game.observe(1 - seat))
            try:
                _spaces.step(self._game, action)
            except _native.MaskedActionError as error:
                raise _native.MaskedActionError(f"the opponent's {error}") from None
        if self.render_mode == "human":
            self.render()
        return self._game.observe(seat)


def gym_env(
    game: str | None = None,
    scenario: Scenario = None,
    *,
    opponent: Agent = "scripted",
    seat: str | int | None = None,
    render_mode: str | None = None,
) -> GymEnv:
    """A Gymnasium environment with no wrappers. The ``game`` is the scenario's, or tactical."""
    options: dict[str, Any] = {
        "game": game,
        "scenario": scenario,
        "opponent": opponent,
        "seat": seat,
        "render_mode": render_mode,
    }
    made = GymEnv(**options)
    made.spec = dataclasses.replace(gymnasium.spec(ID), kwargs=options)
    return made


gymnasium.register(ID, entry_point="sandtable:GymEnv")
