"""Drawing in units of one's choice, with the browser page's colours."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PIL import ImageDraw, ImageFont

TABLE, PANEL, RULE = "#171b1a", "#222826", "#414a45"
INK, FAINT, BRASS = "#eee9da", "#b0b3a4", "#e6b955"
BODY = {"blue": "#2c5fb3", "red": "#b8352b", "nobody": "#6f746a"}
BRIGHT = {"blue": "#92b9ff", "red": "#ff9d8f"}

_font = lru_cache(maxsize=64)(ImageFont.load_default)


@dataclass
class Pen:
    """Takes points as `x, y, x, y…` from its origin, in units of `scale` pixels."""

    draw: ImageDraw.ImageDraw
    x: float = 0
    y: float = 0
    scale: float = 1

    def at(self, x: float, y: float, scale: float = 1) -> "Pen":
        return Pen(self.draw, self.x + x * self.scale, self.y + y * self.scale, self.scale * scale)

    def line(self, points: Sequence[float], colour: str, width: float) -> None:
        self.draw.line(self._pixels(points), colour, self._width(width), joint="curve")

    def shape(self, points: Sequence[float], fill: str, outline: str | None = None) -> None:
        self.draw.polygon(self._pixels(points), fill, outline)

    def box(self, corners: Sequence[float], fill: str, radius: float = 0) -> None:
        left, top, right, bottom = map(round, self._pixels(corners))
        # Pillow refuses corners that leave no straight edge between them.
        pixels = min(int(radius * self.scale), min(right - left, bottom - top) // 2 - 1)
        self.draw.rounded_rectangle((left, top, right, bottom), max(0, pixels), fill)

    def oval(self, corners: Sequence[float], colour: str, width: float = 0) -> None:
        """A ring of that width, or with none a disc."""
        fill = None if width else colour
        self.draw.ellipse(self._pixels(corners), fill, colour, self._width(width))

    def text(self, words: str, size: float, colour: str, anchor: str = "lm", room: int = 0) -> None:
        """Writes at the origin, cut short if wider than `room`."""
        font = _font(self._width(size))
        # The built-in font has no accents, and a bare letter reads better than a box.
        letters = unicodedata.normalize("NFKD", words[:80])
        words = "".join(c for c in letters if c.isprintable() and not unicodedata.combining(c))
        while room and font.getlength(words) > room * self.scale:
            words = words[:-4] + "..."
        self.draw.text((self.x, self.y), words, colour, font, anchor)

    def _pixels(self, points: Sequence[float]) -> list[float]:
        return [(self.y if n % 2 else self.x) + self.scale * at for n, at in enumerate(points)]

    def _width(self, width: float) -> int:
        return max(1, round(width * self.scale))
