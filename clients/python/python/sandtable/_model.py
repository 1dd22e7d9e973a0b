"""sandtable's own models."""

import copy
import json
import math
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._spaces import SLOTS
from ._types import FilePath, Observation, Policy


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


def seeded(policy: Policy, seed: float) -> Policy:
    """A model gets dice from `seed`, so that a match or a game against it repeats."""
    if isinstance(policy, Model):
        policy = copy.copy(policy)
        policy._dice = np.random.default_rng([1, abs(int(seed))])
    return policy


def load_model(path: FilePath = "neural", game: str | None = None, *, seed: int = 0) -> Model:
    """Reads a model's file, or gives the built-in model of ``game``. ``seed`` decides its draws."""
    return Model(path, game, seed)
