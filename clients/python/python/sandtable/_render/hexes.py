"""Where hexes are drawn. The unit of length is a fiftieth of a hex's side."""

import math

from .scene import Land, Place

SIDE = 50
WIDTH = math.sqrt(3) * SIDE


class Hexes:
    """Treats shifted columns as shifted rows, with the axes swapped."""

    def __init__(self, land: Land) -> None:
        self.is_flat = land.layout.endswith("q")
        self.shifted = int(land.layout.startswith("odd"))
        length, lines = self._orient(len(land.rows[0]), len(land.rows))
        self.size = self._orient((length + 0.5) * WIDTH, (1.5 * lines + 0.5) * SIDE)
        corners = (math.radians(30 + 60 * n) for n in range(6))
        self.outline = [SIDE * n for a in corners for n in self._orient(math.cos(a), math.sin(a))]

    def middle(self, place: Place) -> tuple[float, float]:
        along, line = self._orient(*place)
        shift = 1 if line % 2 == self.shifted else 0.5
        return self._orient((along + shift) * WIDTH, (1.5 * line + 1) * SIDE)

    def neighbours(self, place: Place) -> list[Place]:
        """All six in order round the hex, on the map or off it."""
        lean = int(self._orient(*place)[1] % 2 == self.shifted)
        steps = ((1, 0), (lean, 1), (lean - 1, 1), (-1, 0), (lean - 1, -1), (lean, -1))
        oriented = (self._orient(*step) for step in steps)
        return [(place[0] + int(across), place[1] + int(down)) for across, down in oriented]

    def _orient(self, a: float, b: float) -> tuple[float, float]:
        return (b, a) if self.is_flat else (a, b)
