"""One seat against an opponent, through Gymnasium's interface."""

import copy
import dataclasses
import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _episode, _native, _spaces
from ._manner import Manner
from ._model import seeded
from ._types import Agent, Observation, Scenario, seat_number, spellings

ID = "sandtable/Wargame-v0"
VECTOR_ID = "sandtable/Wargame-v1"
#: How many games may end before the learner has a say, until `reset` gives up.
TRIES = 100


class GymEnv(gymnasium.Env[Observation, Any]):
    """The learner's decisions in a game against ``opponent``.

    Its ``seat`` is drawn for each game unless one is named.
    """

    metadata = _episode.METADATA
    #: What a pickle that has none plays by.
    _manner = Manner()

    def __init__(
        self,
        game: str | None = None,
        scenario: Scenario = None,
        opponent: Agent = "scripted",
        seat: str | int | None = None,
        render_mode: str | None = None,
        *,
        flat: bool = False,
        masked: str = "raise",
        reward: str = "payoff",
    ) -> None:
        self._manner = Manner(flat, masked, reward)
        named = seat_number(seat)
        self._seats = [0, 1] if named is None else [named]
        self._seat: int | None = None
        self._policy = opponent if callable(opponent) else None
        agent = None if callable(opponent) else os.fspath(opponent)
        self._game = _native.Game(game, spellings(scenario), agent)
        self.render_mode = _episode.checked(render_mode)
        self.observation_space = self._manner.space(self._game)
        self.state_space = _spaces.state_space(self._game)
        self.action_space = _spaces.Menu(self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        _episode.ignore(options)
        super().reset(seed=seed)
        for _ in range(TRIES):
            self._seat = int(self.np_random.choice(self._seats))
            self._game.reset(_episode.draw_seed(self.np_random))
            if self._policy is not None:
                self._policy = seeded(self._policy, _episode.draw_seed(self.np_random))
            observation = self._await_turn(self._seat)
            if self._game.outcome is None:
                return observation, self._manner.info(self._game)
        raise ValueError(f"{TRIES} games in a row ended before this seat had a decision")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._seat is None:
            raise gymnasium.error.ResetNeeded("there is no game under way; call reset()")
        if self._game.outcome is None and self._game.seat != self._seat:
            raise gymnasium.error.ResetNeeded("the opponent did not finish its turn; call reset()")
        before = self._manner.step(self._game, action)
        observation = self._await_turn(self._seat)
        gain = self._manner.potential(self._game) - before
        reward = _episode.rewards(self._game, gain)[self._seat]
        return (
            observation,
            reward,
            self._game.outcome is not None,
            False,
            self._manner.info(self._game),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are open, as sb3-contrib's MaskablePPO asks."""
        mask = np.zeros(_spaces.SLOTS, np.bool_)
        mask[self._game.open_slots or [0] * self._manner.is_lenient] = True
        return mask

    def state(self) -> NDArray[np.float32]:
        """The true state, for a critic. ``features(game)["state"]`` names its numbers."""
        return self._game.state()

    def determinize(self, seed: int) -> "GymEnv":
        """A copy that fits what the learner knows, with all else and the dice from ``seed``."""
        twin = copy.copy(self)
        twin.np_random = np.random.default_rng(seed)
        twin._game = copy.deepcopy(self._game)
        twin._game.determinize(_episode.draw_seed(twin.np_random))
        twin.action_space = _spaces.Menu.bound(self.action_space, twin._game)
        if twin._policy is not None:
            twin._policy = seeded(twin._policy, _episode.draw_seed(twin.np_random))
        return twin

    def render(self) -> Any:
        return _episode.render(self._game, self.render_mode)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.action_space = _spaces.Menu.bound(self.action_space, self._game)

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
        return self._manner.show(self._game.observe(seat), self._game.name)


def gym_env(
    game: str | None = None,
    scenario: Scenario = None,
    *,
    opponent: Agent = "scripted",
    seat: str | int | None = None,
    render_mode: str | None = None,
    flat: bool = False,
    masked: str = "raise",
    reward: str = "payoff",
) -> GymEnv:
    """A Gymnasium environment with no wrappers. The ``game`` is the scenario's, or tactical."""
    options: dict[str, Any] = {
        "game": game,
        "scenario": scenario,
        "opponent": opponent,
        "seat": seat,
        "render_mode": render_mode,
        "flat": flat,
        "masked": masked,
        "reward": reward,
    }
    made = GymEnv(**options)
    made.spec = dataclasses.replace(gymnasium.spec(ID), kwargs=options)
    return made


gymnasium.register(ID, entry_point="sandtable:GymEnv")
gymnasium.register(VECTOR_ID, "sandtable:GymEnv", vector_entry_point="sandtable:GymVectorEnv")
# It is the same game with a native vector form, so Gymnasium must not warn that the first is out of date.
gymnasium.spec(VECTOR_ID).version = None
