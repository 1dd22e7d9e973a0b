"""What observations and actions look like."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from . import _native

#: No feature lies beyond this, on either side of 0.
BOUND = 10.0
SLOTS = 32


def features(game: str = "tactical") -> dict[str, Any]:
    """The names of the columns of an observation's ``global``, ``units`` and ``slots``.

    ``menus`` gives the name of each action, for each kind of decision in the order of ``kind``.
    """
    return _native.features(game)


def observation_space(game: _native.Game) -> spaces.Dict:
    shapes = {key: np.shape(value) for key, value in game.observe(0).items()}
    rows = {key: spaces.Box(-BOUND, BOUND, shapes[key]) for key in ("global", "units", "slots")}
    masks = {key: spaces.MultiBinary(shapes[key][0]) for key in ("unit_mask", "action_mask")}
    kinds = len(features(game.name)["menus"])
    return spaces.Dict(
        {**rows, **masks, "kind": spaces.Discrete(kinds), "seat": spaces.Discrete(2)}
    )


class Draw(np.int64):
    """An action that was drawn from the open ones without anyone looking at the mask."""


class Menu(spaces.Discrete):
    """``Discrete(32)``, whose ``sample()`` draws one of a game's open slots."""

    def __init__(self, game: _native.Game) -> None:
        super().__init__(SLOTS)
        self._game = game

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:
            return super().sample(mask, probability)
        if mask is not None:
            return super().sample(mask)
        return Draw(self.np_random.choice(self._game.open_slots or SLOTS))


def step(game: _native.Game, action: SupportsIndex) -> None:
    """Takes an action. Gymnasium's checker draws one and then resets, so a draw never fails."""
    if isinstance(action, Draw) and (slots := game.open_slots) and action not in slots:
        action = slots[action % len(slots)]
    game.step(action)
