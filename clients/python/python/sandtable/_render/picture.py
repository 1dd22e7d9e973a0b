"""A scene as a picture: a heading, the map or the battlefield, and a panel of both sides."""

from collections import defaultdict

from PIL import Image, ImageDraw

from .counters import badge, blot, counter, flag, health
from .hexes import Hexes
from .pen import BRASS, BRIGHT, FAINT, INK, PANEL, RULE, TABLE, Pen
from .scene import SIDES, Battle, Land, Piece, Place, Scene, figure
from .terrain import GROUNDS, backdrop, sketch

_WIDTH, _HEIGHT = 960, 640
_TOP, _BOARD, _MARGIN = 44, 720, 16
_ROOM = (_BOARD - 2 * _MARGIN, _HEIGHT - _TOP - 2 * _MARGIN)
_OVERSAMPLING = 2  # Pillow does not smooth the edges of shapes, and shrinking a picture does.
_RANKS, _FILES = 8, 4


def paint(scene: Scene) -> Image.Image:
    picture = Image.new("RGB", (_WIDTH * _OVERSAMPLING, _HEIGHT * _OVERSAMPLING), TABLE)
    pen = Pen(ImageDraw.Draw(picture), scale=_OVERSAMPLING)
    board, battle = pen.at(_MARGIN, _TOP + _MARGIN), scene.battle
    if scene.land:
        _map(picture, board, scene, scene.land)
    elif battle:
        _field(board, battle)
    pen.box((0, 0, _WIDTH, _TOP), PANEL)
    pen.box((_BOARD, _TOP, _WIDTH, _HEIGHT), PANEL)
    pen.line((0, _TOP, _WIDTH, _TOP), RULE, 1)
    pen.at(_MARGIN, _TOP / 2).text(scene.heading, 19, BRASS)
    pen.at(_WIDTH - _MARGIN, _TOP / 2).text(scene.result, 21, INK, "rm")
    if battle and battle.at:
        position = " to ".join(f"+{battle.position[side]}" for side in SIDES)
        words = f"Battle at {list(battle.at)}. {battle.heading}. Position {position}"
        pen.at(_WIDTH / 2, _TOP / 2).text(words, 15, INK, "mm")
    for n, side in enumerate(SIDES):
        _panel(pen.at(_BOARD, _TOP + n * (_HEIGHT - _TOP) / 2), scene, side)
    return picture.reduce(_OVERSAMPLING)


def _map(picture: Image.Image, pen: Pen, scene: Scene, land: Land) -> None:
    hexes = Hexes(land)
    (width, height), (across, down) = hexes.size, _ROOM
    zoom = min(across / width, down / height, 1.2)
    pen = pen.at((across - width * zoom) / 2, (down - height * zoom) / 2, zoom)
    picture.paste(backdrop(land, pen.scale), (round(pen.x), round(pen.y)))
    if scene.battle and scene.battle.at:
        pen.at(*hexes.middle(scene.battle.at)).shape(hexes.outline, "#ffd24d", TABLE)
    stacks: dict[Place, list[Piece]] = defaultdict(list)
    for piece in scene.pieces:
        stacks[piece.at].append(piece)
    for place, stack in stacks.items():
        for n, piece in enumerate(stack):
            x, y = hexes.middle(place)
            shift = 40 * (n - (len(stack) - 1) / 2)
            counter(pen.at(x + shift, y - shift * 0.7, 1 if len(stack) == 1 else 0.7), piece)
    for objective in scene.objectives:
        flag(pen.at(*hexes.middle(objective.at)), objective)


def _field(pen: Pen, battle: Battle) -> None:
    """Ranks in proportion to strength, with gaps for casualties. Position moves the front."""
    width, height = _ROOM
    pen.box((0, 0, width, height), "#9db3c0")
    pen.box(
        (0, 70, width, height), GROUNDS["open" if battle.terrain == "coast" else battle.terrain]
    )
    for x in range(44, width, 75):
        sketch(pen.at(x, 92, 0.85), battle.terrain)
    lead = battle.position["blue"] - battle.position["red"]
    front = width / 2 + 12 * max(-7, min(lead, 7))
    for y in range(140, height - 20, 20):
        pen.line((front, y, front, y + 10), "#86704b", 2)
    present = [force for force in battle.forces if force.is_present]
    totals = {side: sum(f.strength for f in present if f.side == side) for side in SIDES}
    for side, facing in zip(SIDES, (-1, 1), strict=True):
        if not totals[side]:
            continue
        count = max(1, round(_RANKS * _FILES * totals[side] / max(totals.values())))
        lost = sum(f.strength * f.damage / 100 for f in present if f.side == side) / totals[side]
        for n in range(count):
            file, rank = divmod(n, _RANKS)
            down = 345 + 52 * (rank - (min(count, _RANKS) - 1) / 2)
            spot = pen.at(front + facing * (52 + 56 * file), down, 0.6)
            if n >= round(count * (1 - lost)):
                blot(spot, side, "#a3a58f")
            else:
                badge(spot, side, "infantry")


def _panel(pen: Pen, scene: Scene, side: str) -> None:
    """Lists a side's forces during a battle, and otherwise its pieces."""
    width, height = _WIDTH - _BOARD, (_HEIGHT - _TOP) // 2
    pen.line((width, 0, 0, 0, 0, height), RULE, 1)
    pen.at(14, 20).text(side.capitalize(), 17, BRIGHT[side])
    pen.at(14, 40).text(scene.standing[side], 13, FAINT, room=width - 28)
    everyone = scene.battle.forces if scene.battle else scene.pieces + scene.arrivals
    pieces = [piece for piece in everyone if piece.side == side]
    step = 46 if scene.battle else 23
    fitting = (height - 60) // step
    shown = pieces if len(pieces) <= fitting else pieces[: fitting - 1]
    for n, piece in enumerate(shown):
        row = pen.at(14, 68 + n * step)
        badge(row.at(9, 0, 0.27), side, piece.kind)
        row.at(27, 0).text(piece.name, 13, INK if piece.is_present else FAINT, room=100)
        row.at(166, 0).text(figure(piece.strength), 13, INK, "rm")
        health(row.at(174, -2), piece.damage, 38, 5)
        if scene.battle:
            row.at(27, 18).text(piece.note, 12, FAINT, room=width - 48)
    if len(shown) < len(pieces):
        pen.at(41, 68 + len(shown) * step).text(f"and {len(pieces) - len(shown)} more", 13, FAINT)
