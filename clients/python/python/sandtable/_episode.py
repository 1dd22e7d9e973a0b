"""What the environments have in common: seeds, results and rendering."""

import json
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _native, _render
from ._types import SEATS, choice

RENDER_MODES = ["human", "ansi", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 8}


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def rewards(game: _native.Game, gain: float) -> tuple[float, float]:
    """Each seat's for the last step, in which blue had this `gain` in potential."""
    _, blue = game.outcome or (None, 0.0)
    return blue + gain, 0.0 - (blue + gain)


def info(game: _native.Game) -> dict[str, Any]:
    """Names the ``winner`` once the game is over. A draw has none."""
    if game.outcome is None:
        return {}
    seat, _ = game.outcome
    return {"winner": None if seat is None else SEATS[seat]}


def ignore(options: Mapping[str, Any] | None) -> None:
    """A warning and no error, since the libraries' own checkers pass options."""
    if options:
        warnings.warn(
            f"reset() ignores its options ({', '.join(map(str, options))}); give the scenario, "
            "the opponent or the seat when you make the environment",
            stacklevel=3,
        )


def checked(mode: str | None) -> str | None:
    if mode is not None:
        choice("render_mode", mode, RENDER_MODES)
    return mode


def render(game: _native.Game, mode: str | None) -> Any:
    views = [game.view(seat) for seat in range(len(SEATS))]
    return draw(views, info(game).get("winner"), game.outcome is not None, mode)


def draw(views: Sequence[str], winner: str | None, is_over: bool, mode: str | None) -> Any:
    """Shows both sides, so it is for people and not for agents."""
    if checked(mode) is None:
        raise ValueError("pass render_mode='ansi', 'human' or 'rgb_array' to render")
    painter = _render.image if mode == "rgb_array" else _render.text
    frame = painter(dict(zip(SEATS, map(json.loads, views), strict=True)), winner, is_over)
    return print(frame) if mode == "human" else frame
