"""What observations and actions look like."""

import copy
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import _native

#: No feature lies beyond this, on either side of 0.
BOUND = 10.0
SLOTS = 32


def features(game: str = "tactical") -> dict[str, Any]:
    """The names of the columns of an observation's ``global``, ``units`` and ``slots``.

    ``menus`` gives the name of each action, for each kind of decision in the order of ``kind``,
    and ``state`` that of each number of an environment's ``state()``.
    """
    return _native.features(game)


@cache
def kinds(game: str) -> int:
    return len(features(game)["menus"])


def state_space(game: _native.Game) -> spaces.Box:
    return spaces.Box(-BOUND, BOUND, (len(features(game.name)["state"]),))


def observation_space(game: _native.Game) -> spaces.Dict:
    shapes = {key: np.shape(value) for key, value in game.observe(0).items()}
    rows = {key: spaces.Box(-BOUND, BOUND, shapes[key]) for key in ("global", "units", "slots")}
    masks = {key: spaces.MultiBinary(shapes[key][0]) for key in ("unit_mask", "action_mask")}
    numbers = {"kind": spaces.Discrete(kinds(game.name)), "seat": spaces.Discrete(2)}
    return spaces.Dict({**rows, **masks, **numbers})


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

    @classmethod
    def bound(cls, space: spaces.Space[Any], game: _native.Game) -> "Menu":
        """One for this `game`, which draws as `space` would have."""
        menu = cls(game)
        menu._np_random = copy.deepcopy(space._np_random)
        return menu

    def __copy__(self) -> "Menu":
        return Menu.bound(self, self._game)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Menu":
        return Menu.bound(self, copy.deepcopy(self._game, memo))

    def __reduce__(self) -> Any:
        """As a plain ``Discrete``, since trainers save their spaces with a model that must load without us."""
        return spaces.Discrete, (SLOTS,), {"_np_random": self._np_random}


def step(game: _native.Game, action: SupportsIndex) -> None:
    """Takes an action. Gymnasium's checker draws one and then resets, so a draw never fails."""
    if isinstance(action, Draw) and (slots := game.open_slots) and action not in slots:
        action = slots[action % len(slots)]
    game.step(action)


def whole_numbers(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    numbers = np.asarray(actions)
    if numbers.shape != shape or numbers.dtype.kind not in "iu":
        wanted, found = " × ".join(map(str, shape)), f"{numbers.dtype} of shape {numbers.shape}"
        raise ValueError(f"expected {wanted} whole numbers as actions, and got {found}")
    return np.ascontiguousarray(numbers, np.int64)
