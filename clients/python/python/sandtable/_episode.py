"""What the environments have in common: seeds, results and rendering."""

import json
from typing import Any

import numpy as np

from . import _native, _render
from ._types import SEATS

RENDER_MODES = ["human", "ansi", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 8}


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def payoffs(game: _native.Game) -> tuple[float, float]:
    """Each seat's reward for the last step."""
    _, blue = game.outcome or (None, 0.0)
    return blue + 0.0, 0.0 - blue


def info(game: _native.Game) -> dict[str, Any]:
    """Names the ``winner`` once the game is over. A draw has none."""
    if game.outcome is None:
        return {}
    seat, _ = game.outcome
    return {"winner": None if seat is None else SEATS[seat]}


def checked(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(
            f"unknown render_mode {mode!r} (expected one of: {', '.join(RENDER_MODES)})"
        )
    return mode


def render(game: _native.Game, mode: str | None) -> Any:
    """Shows both sides, so it is for people and not for agents."""
    if checked(mode) is None:
        raise ValueError("pass render_mode='ansi', 'human' or 'rgb_array' to render")
    views = {name: json.loads(game.view(seat)) for seat, name in enumerate(SEATS)}
    draw = _render.image if mode == "rgb_array" else _render.text
    frame = draw(views, info(game).get("winner"), game.outcome is not None)
    return print(frame) if mode == "human" else frame
