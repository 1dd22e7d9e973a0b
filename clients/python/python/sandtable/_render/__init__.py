"""A position as a spectator sees it, put together from both sides' views."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from .picture import paint
from .scene import Json, scene_of
from .terminal import write


def text(views: Mapping[str, Json], winner: str | None, over: bool) -> str:
    """The position for a terminal, with no colour codes."""
    return write(scene_of(views, winner, over))


def image(views: Mapping[str, Json], winner: str | None, over: bool) -> NDArray[np.uint8]:
    """The position in RGB. The shape is always (640, 960, 3), since a video needs one size."""
    return np.array(paint(scene_of(views, winner, over)), dtype=np.uint8)
