"""sandtable's own models."""

import copy
import json
import math
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rows import to_json
from ._spaces import SLOTS
from ._types import FilePath, Observation, Player, Policy, State


class Model:
    """A trained network. Its methods take one observation, or a ``VecEnv``'s batch.

    Calling it draws an action, so it can be an agent wherever a function can.
    """

    def __init__(self, path: FilePath = "neural", game: str | None = None, seed: int = 0) -> None:
        is_built_in = os.fspath(path).lower() == "neural"
        self._model = _native.Model(None if is_built_in else path, game)
        self._dice = np.random.default_rng(seed)
        #: Its ``game``, the ``names`` that it knows, and its run's ``seed``, ``decisions`` and
        #: ``settings``.
        self.card: dict[str, Any] = json.loads(self._model.card)

    def probabilities(self, observation: Observation) -> NDArray[np.float32]:
        """One for each action, and 0 for those that are masked."""
        return self._judge(observation)[0]

    def value(self, observation: Observation) -> NDArray[np.float32]:
        """The payoff that the seat can expect, from -1 to 1, or 0 if it has no decision."""
        return self._judge(observation)[1]

    def __call__(self, observation: Observation) -> Any:
        sums = self.probabilities(observation).cumsum(axis=-1, dtype=np.float64)
        draw = self._dice.random(sums.shape[:-1]) * sums[..., -1]
        return (sums > draw[..., None]).argmax(axis=-1)

    def _judge(self, observation: Observation) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        outer = np.shape(observation["global"])[:-1]

        def flat(key: str, dtype: type[Any]) -> NDArray[Any]:
            array = np.asarray(observation[key], dtype)
            return array.reshape(math.prod(outer), *array.shape[len(outer) :])

        chances, values = self._model.judge(
            flat("kind", np.int64),
            flat("global", np.float32),
            (flat("units", np.float32), flat("unit_mask", np.bool_)),
            (flat("slots", np.float32), flat("action_mask", np.bool_)),
        )
        return chances.reshape(*outer, SLOTS), values.reshape(outer)[()]


class OutsideModel:
    """The model of an outside game. Calling it with a state draws an action, so it can be an agent."""

    def __init__(self, model: _native.OutsideModel, path: FilePath, seed: int) -> None:
        self._model = model
        self._path = Path(path).absolute()
        self._bytes = self._path.read_bytes()
        self._dice = np.random.default_rng(seed)
        #: As a `Model`'s.
        self.card: dict[str, Any] = json.loads(model.card)

    def act(self, state: State) -> dict[str, Any]:
        """The protocol's ``act``: an ``action``, the rows' ``probabilities``, and the ``value``."""
        params = {key: state.get(key) for key in ("global", "units", "actions")}
        params["seed"] = self._dice.integers(2**53)
        request = {"jsonrpc": "2.0", "id": 0, "method": "act", "params": params}
        text = to_json(request)
        if "NaN" in text or "Infinity" in text:
            raise ValueError("the state has NaN, or a number that is not finite")
        reply = json.loads(self._model.answer(text) or "")
        if "error" in reply:
            raise ValueError(reply["error"]["message"])
        result: dict[str, Any] = reply["result"]
        return result

    def __call__(self, state: State) -> int:
        return int(self.act(state)["action"])


def as_file(agent: Player) -> Player:
    """An outside game's model plays as its file while that is unchanged, and so finds its columns by name."""
    if isinstance(agent, OutsideModel) and agent._path.is_file():
        return agent._path if agent._path.read_bytes() == agent._bytes else agent
    return agent


def seeded(policy: Policy, seed: float) -> Policy:
    """A model gets dice from `seed`, so that a match or a game against it repeats."""
    if isinstance(policy, Model | OutsideModel):
        policy = copy.copy(policy)
        policy._dice = np.random.default_rng([1, abs(int(seed))])
    return policy


def load_model(path: FilePath = "neural", game: str | None = None, *, seed: int = 0) -> Any:
    """Reads a model's file, or gives the built-in model of ``game``. ``seed`` decides its draws.

    It is a `Model`, or an `OutsideModel` if that is what the file holds.
    """
    is_own = game is not None or os.fspath(path).lower() == "neural"
    outside = None if is_own else _native.OutsideModel.read(path)
    return Model(path, game, seed) if outside is None else OutsideModel(outside, path, seed)
