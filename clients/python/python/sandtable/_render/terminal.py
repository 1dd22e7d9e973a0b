"""A scene as plain text."""

from .scene import SIDES, Land, Objective, Piece, Place, Scene, figure


def write(scene: Scene) -> str:
    lines = [f"{scene.heading}. {scene.result}." if scene.result else scene.heading]
    if scene.land:
        lines += ["", *_map(scene, scene.land), "", _key(scene.land)]
    lines += map(_terms, scene.objectives)
    battle = scene.battle
    for side in SIDES:
        lines += ["", f"{side.capitalize()}: {scene.standing[side]}"]
        if scene.land:
            pieces = scene.pieces + scene.arrivals
            lines += _table([_on_map(piece) for piece in pieces if piece.side == side])
        elif battle:
            lines += _table([_in_battle(force) for force in battle.forces if force.side == side])
    if battle and battle.at:
        position = ", ".join(f"{side} +{battle.position[side]}" for side in SIDES)
        lines += ["", f"Battle at {list(battle.at)}. {battle.heading}. Position: {position}"]
        lines += _table([[force.side, *_in_battle(force)] for force in battle.forces])
    # A scenario's names may hold control characters, which a terminal would obey.
    return "\n".join("".join(filter(str.isprintable, line)).rstrip() for line in lines)


def _terms(objective: Objective) -> str:
    site = f"* {list(objective.at)} {objective.name}".rstrip()
    if objective.exit:
        return f"{site} exit for {objective.exit}, worth {objective.points} a unit"
    often = " a turn" if objective.per_turn else ""
    whom = f" to {objective.only} only" if objective.only else ""
    return f"{site} worth {objective.points}{often}{whom}, held by {objective.held_by}"


def _label(piece: Piece) -> str:
    return f"{piece.side[0].upper()}{piece.id}"


def _on_map(piece: Piece) -> list[str]:
    strength = f"strength {figure(piece.strength)}"
    return [_label(piece), piece.name, str(list(piece.at)), strength, piece.note]


def _in_battle(force: Piece) -> list[str]:
    return [force.name, f"strength {figure(force.strength)}", force.note]


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)) for row in rows]


def _key(land: Land) -> str:
    used = set("".join(land.rows))
    return "   ".join(f"{each.symbol} {each.name}" for each in land.terrains if each.symbol in used)


def _map(scene: Scene, land: Land) -> list[str]:
    """A hex shows its piece or else its terrain, then `+` for a stack and `*` for an objective."""
    marks: dict[Place, str] = {}
    for piece in scene.pieces:
        marks[piece.at] = marks[piece.at] + "+" if piece.at in marks else _label(piece)
    for column, row in (objective.at for objective in scene.objectives):
        marks[column, row] = marks.get((column, row), land.rows[row][column]) + "*"
    half = max([3, *map(len, marks.values())]) // 2 + 1
    shifted = land.layout.startswith("odd")
    lines = []
    for row, symbols in enumerate(land.rows):
        cells = [marks.get((n, row), symbol).ljust(2 * half) for n, symbol in enumerate(symbols)]
        if land.layout.endswith("r"):
            lines.append(" " * half * (row % 2 == shifted) + "".join(cells))
            continue
        # Half a hex down is one line of text, so a row takes two.
        for parity in (not shifted, shifted):
            line = (cell if n % 2 == parity else " " * len(cell) for n, cell in enumerate(cells))
            lines.append("".join(line))
    return lines
