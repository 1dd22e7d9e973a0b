"""Counters and flags. Blue's are square and red's are diamonds, so colour is not the only sign."""

from .pen import BODY, RULE, TABLE, Pen
from .scene import Objective, Piece, figure

_OUTLINES = {"blue": (-30, -30, 30, -30, 30, 30, -30, 30), "red": (0, -41, 41, 0, 0, 41, -41, 0)}
_FACES = {"blue": "#e4eeff", "red": "#ffe9df"}
_SIGNPOST = (-4, -13, 26, -13, 26, -22, 46, -2, 26, 18, 26, 9, -4, 9)
_PENNANTS = {
    "blue": (0, -14, 30, -14, 30, 12, 0, 12),
    "red": (0, -19, 40, -1, 0, 17),
    "nobody": (0, -14, 36, -14, 28, -1, 36, 12, 0, 12),
}
# The usual military symbols, each as a few strokes.
_SYMBOLS: dict[str, list[tuple[float, ...]]] = {
    "infantry": [(-15, -10, 15, 10), (15, -10, -15, 10)],
    "cavalry": [(15, -10, -15, 10)],
    "armor": [(0, -7, 10, -7, 14, -3, 14, 3, 10, 7, -10, 7, -14, 3, -14, -3, -10, -7, 0, -7)],
    "engineer": [(-11, 7, -11, -5, 11, -5, 11, 7), (0, -5, 0, 7)],
    "air": [(0, 0, 14, -7, 14, 7, -14, -7, -14, 7, 0, 0)],
    "naval": [(0, -11, 0, 10), (-6, -6, 6, -6), (-11, 2, -7, 8, 0, 10, 7, 8, 11, 2)],
    "supply": [(-16, 5, 16, 5)],
    "army": [(-7, 12, -7, -10, 11, -10, 6, -4, 11, 2, -7, 2)],
}


def blot(pen: Pen, side: str, colour: str | None = None) -> None:
    """A counter's bare shape."""
    pen.shape(_OUTLINES[side], colour or BODY[side])


def badge(pen: Pen, side: str, kind: str) -> None:
    """A counter with only its symbol. A user's own type gets its first two letters."""
    pen.shape(_OUTLINES[side], BODY[side], TABLE)
    blot(pen.at(0, 0, 0.76), side, _FACES[side])
    if kind == "artillery":
        pen.oval((-7, -9, 7, 5), TABLE)
    elif kind not in _SYMBOLS:
        pen.at(0, -3).text(kind[:2].capitalize(), 25, TABLE, "mm")
    for stroke in _SYMBOLS.get(kind, []):
        pen.at(0, -3).line(stroke, TABLE, 3)


def counter(pen: Pen, piece: Piece) -> None:
    """As much of a piece as can be made out at the pen's scale."""
    if pen.scale < 0.28:
        blot(pen.at(0, 0, max(1.2, 0.13 / pen.scale)), piece.side)
        return
    badge(pen, piece.side, piece.kind)
    if pen.scale >= 0.6:
        pen.box((-26, 12, 26, 35), TABLE, 4)
        pen.at(0, 22).text(figure(piece.strength), 20, "white", "mm")
    health(pen.at(-25, 32), piece.damage, 50, 5)


def health(pen: Pen, damage: float, width: float, height: float) -> None:
    pen.box((0, 0, width, height), RULE)
    if damage < 100:
        pen.box((0, 0, width * (1 - damage / 100), height), "#ffb13d" if damage > 50 else "#8fe08a")


def flag(pen: Pen, objective: Objective) -> None:
    """Stands at a hex's corner, clear of a counter, and stays visible on the largest map."""
    pen = pen.at(-34, 0, max(1, 0.4 / pen.scale)).at(0, -32)
    pen.line((0, -16, 0, 32), "#2b2418", 3.5)
    cloth = _SIGNPOST if objective.exit else _PENNANTS[objective.held_by]
    pen.shape(cloth, BODY[objective.exit or objective.held_by], "white")
    if objective.only:
        blot(pen.at(0, 24, 0.25), objective.only)
    if pen.scale >= 0.6:
        worth = "+" * objective.per_turn + figure(objective.points)
        pen.at(15, -1).text(worth, min(20, 48 / len(worth)), "white", "mm")
