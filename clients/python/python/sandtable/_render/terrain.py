"""The map without its pieces."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from .hexes import Hexes
from .pen import TABLE, Pen
from .scene import Land, Place, Terrain

GROUNDS = {
    **dict.fromkeys(("open", "road", "dirt road"), "#d8d9a6"),
    **dict.fromkeys(("water", "bridge", "sea", "coast"), "#82b4cf"),
    **dict.fromkeys(("marsh", "swamp"), "#b1c7a9"),
    "forest": "#a5bd80",
    "elevated": "#cdb680",
    "impassable": "#99938b",
    "urban": "#d3c5a8",
    "fortress": "#c9c4a6",
}
_ROAD = "#86704b"
_DETAIL = 0.28  # The scale below which a hex is only a colour.


@lru_cache(maxsize=4)
def backdrop(land: Land, scale: float) -> Image.Image:
    """Cached, since only bridges change a map. The caller must not draw on it."""
    hexes = Hexes(land)
    size = (round(hexes.size[0] * scale), round(hexes.size[1] * scale))
    if scale < _DETAIL:
        return _blocks(land, hexes).resize(size, Image.Resampling.NEAREST)
    picture = Image.new("RGB", size, TABLE)
    pen = Pen(ImageDraw.Draw(picture), scale=scale)
    types = {each.symbol: each for each in land.terrains}
    cells = {(x, y): types[mark] for y, row in enumerate(land.rows) for x, mark in enumerate(row)}
    for place, terrain in cells.items():
        pen.at(*hexes.middle(place)).shape(hexes.outline, _ground(terrain), "#969873")
    roads = _roads(cells, hexes)
    for colour, width in ((_ROAD, 12), ("#f3e7c3", 7)):
        for road in roads:
            pen.line(road, colour, width)
    for place, terrain in cells.items():
        sketch(pen.at(*hexes.middle(place)), terrain.name, terrain.symbol)
    return picture


def sketch(pen: Pen, terrain: str, letter: str = "") -> None:
    """What tells a terrain apart without its colour. A user's own gets its letter."""
    if terrain == "forest":
        for x, y in ((0, -22), (-22, -4), (22, -4), (-11, 20), (13, 20)):
            pen.at(x, y).line((0, 6, 0, 14), "#54452e", 2)
            pen.at(x, y).shape((0, -15, 11, 8, -11, 8), "#4f7a48", "#34553a")
    elif terrain == "elevated":
        for x, y in ((-8, -12), (10, 16)):
            pen.at(x, y).line((-20, 7, -12, -7, -4, -12, 4, -12, 12, -7, 20, 7), "#8d7245", 2.5)
    elif terrain == "impassable":
        for x, y in ((2, -14), (-16, 10), (15, 12)):
            pen.at(x, y).shape((-19, 14, 0, -20, 19, 14), "#aaa39a", "#514c48")
            pen.at(x, y).shape((0, -19, 6, -8, -6, -8), "#f3f1ea")
    elif terrain == "urban":
        for x, y in ((0, -27), (-24, -13), (24, -13), (-24, 15), (24, 15), (0, 28)):
            pen.at(x, y).shape((-8, -2, 8, -2, 8, 9, -8, 9), "#f4ecd9", "#5d5142")
            pen.at(x, y).shape((-10, -2, -6, -10, 6, -10, 10, -2), "#8b6f5a", "#5d5142")
    elif terrain == "fortress":
        walls = (-32, -32, 0, -23, 32, -32, 23, 0, 32, 32, 0, 23, -32, 32, -23, 0)
        pen.shape(walls, "#a59f96", "#47423d")
        pen.box((-12, -12, 12, 12), "#d9d3c4")
    elif terrain in ("water", "sea", "coast"):
        for x, y in ((-10, -14), (12, 14)):
            pen.at(x, y).line((-12, 0, -6, -3, 0, 0, 6, -3, 12, 0), "#c3e0ec", 2)
    elif terrain not in ("open", "road", "dirt road", "bridge"):
        pen.text(letter, 40, "#5a5238", "mm")


def _ground(terrain: Terrain) -> str:
    if terrain.name in GROUNDS:
        return GROUNDS[terrain.name]
    if "land" in terrain.enter and not terrain.is_bridge:
        return f"hsl({15 + ord(terrain.symbol) * 37 % 130}, 33%, 72%)"
    return "#9cc7d2" if "naval" in terrain.enter or terrain.is_bridge else "#8f8a85"


def _is_road(terrain: Terrain) -> bool:
    return terrain.is_bridge or terrain.name.endswith("road")


def _roads(cells: dict[Place, Terrain], hexes: Hexes) -> list[tuple[float, ...]]:
    paved = {place for place, terrain in cells.items() if _is_road(terrain)}
    ends = paved | {place for place, each in cells.items() if each.name in ("urban", "fortress")}
    roads: list[tuple[float, ...]] = []
    for place in sorted(paved):
        around, (x, y) = hexes.neighbours(place), hexes.middle(place)
        joined = [
            end
            for n, end in enumerate(around)
            # One side of each triangle is left out, or a wide road would be drawn as a mesh.
            if end in ends and not (n % 3 == 1 and paved & {around[n - 1], around[n + 1]})
        ]
        roads += [(x, y, *hexes.middle(end)) for end in joined] or [(x - 25, y, x + 25, y)]
    return roads


def _blocks(land: Land, hexes: Hexes) -> Image.Image:
    """Two pixels a hex, so that a line can be shifted by half of one."""
    palette = [ImageColor.getrgb(_ROAD if _is_road(t) else _ground(t)) for t in land.terrains]
    index = {each.symbol: n for n, each in enumerate(land.terrains)}
    cells = np.array([[index[symbol] for symbol in row] for row in land.rows])
    lines = np.pad((cells.T if hexes.is_flat else cells).repeat(2, 1), ((0, 0), (0, 1)), "edge")
    lines[hexes.shifted :: 2, 1:] = lines[hexes.shifted :: 2, :-1]
    return Image.fromarray(np.array(palette, np.uint8)[lines.T if hexes.is_flat else lines])
