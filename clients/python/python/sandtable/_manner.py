"""The options that the environments share: how they observe, take a masked action and pay."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces

from . import _episode, _native, _spaces
from ._types import Observation, choice

#: The parts of an observation that a flat one holds end to end, after its kind and its seat.
FLAT = ("global", "units", "unit_mask", "slots")


@dataclass(frozen=True)
class Manner:
    flat: bool = False
    masked: str = "raise"
    reward: str = "payoff"

    def __post_init__(self) -> None:
        choice("masked", self.masked, ("raise", "default"))
        choice("reward", self.reward, ("payoff", "shaped"))

    @property
    def is_lenient(self) -> bool:
        return self.masked == "default"

    @property
    def is_shaped(self) -> bool:
        return self.reward == "shaped"

    def space(self, game: _native.Game) -> spaces.Dict:
        whole = _spaces.observation_space(game)
        if not self.flat:
            return whole
        shape = self.show(game.observe(0), game.name)["observation"].shape
        row = spaces.Box(-_spaces.BOUND, _spaces.BOUND, shape)
        return spaces.Dict({"observation": row, "action_mask": whole["action_mask"]})

    def show(self, seen: Observation, game: str, opens_one: bool = False) -> Observation:
        """One observation or a batch. If it `opens_one`, a mask of zeros gets its first slot."""
        mask = seen["action_mask"]
        if opens_one or self.is_lenient:
            mask[..., 0] |= ~mask.any(axis=-1)
        return flatten(seen, game) if self.flat else seen

    def info(self, game: _native.Game) -> dict[str, Any]:
        """A flat one always has a ``winner``, which may be empty, since Tianshou refuses gaps and None."""
        info = _episode.info(game)
        return {"winner": info.get("winner") or ""} if self.flat else info

    def step(self, game: _native.Game, action: Any) -> float:
        """Takes the learner's action, and gives blue's potential before it if that is rewarded."""
        before = self.potential(game)
        try:
            _spaces.step(game, action)
        except _native.MaskedActionError as error:
            if not self.is_lenient:
                raise advised(error) from None
            game.step(game.open_slots[0])
        return before

    def potential(self, game: _native.Game) -> float:
        return game.potential if self.is_shaped else 0.0


def flatten(observation: Observation, game: str = "tactical") -> Observation:
    """An observation or a batch as ``flat=True`` gives it, for a policy that plays in a match."""
    outer = observation["action_mask"].shape[:-1]
    counts = {"kind": _spaces.kinds(game), "seat": 2}
    parts = [np.eye(count, dtype=np.float32)[observation[key]] for key, count in counts.items()]
    parts += [observation[key].reshape(*outer, -1) for key in FLAT]
    row = np.concatenate(parts, axis=-1, dtype=np.float32)
    return {"observation": row, "action_mask": observation["action_mask"]}


def advised(error: Exception) -> _native.MaskedActionError:
    advice = 'with masked="default" it would be the first of them'
    return _native.MaskedActionError(f"{error}; {advice}")
