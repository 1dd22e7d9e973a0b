"""What is shown of a position. Only this module reads the protocol's views."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

Json = Mapping[str, Any]
Place = tuple[int, int]
SIDES = ("blue", "red")


class Terrain(NamedTuple):
    symbol: str
    name: str
    enter: tuple[str, ...]
    is_bridge: bool


class Land(NamedTuple):
    layout: str
    rows: tuple[str, ...]
    terrains: tuple[Terrain, ...]


class Objective(NamedTuple):
    at: Place
    points: int
    held_by: str
    name: str = ""
    per_turn: bool = False
    only: str | None = None
    exit: str | None = None


class Piece(NamedTuple):
    """A unit, an army or a force. Its `strength` is the firepower or TS that it fights with."""

    id: int
    side: str
    name: str
    kind: str
    strength: float
    damage: float = 0
    at: Place = (0, 0)
    note: str = ""
    is_present: bool = True


class Battle(NamedTuple):
    heading: str
    terrain: str
    forces: list[Piece]
    position: dict[str, int]
    at: Place | None


@dataclass
class Scene:
    heading: str
    result: str
    standing: dict[str, str]
    pieces: list[Piece]
    objectives: list[Objective]
    land: Land | None
    battle: Battle | None
    arrivals: list[Piece]


def scene_of(views: Mapping[str, Json], winner: str | None, over: bool) -> Scene:
    """Takes each side's pieces from its own view, where no fog hides them."""
    view = views["blue"]
    result = "" if not over else f"{winner.capitalize()} wins" if winner else "Draw"
    if view["game"] == "battle":
        battle = _battle(view)
        standing = {side: f"position +{battle.position[side]}" for side in SIDES}
        return Scene(battle.heading, result, standing, [], [], None, battle, [])

    rules = view["rules"].get("tactical", view["rules"])
    terrains = tuple(
        Terrain(each["symbol"][0], each["name"], tuple(each["enter"]), each["bridge"])
        for each in rules["terrain_type"]
    )
    objectives = [_objective(each) for each in view["objectives"]]
    kinds = {each["name"]: _kind(each) for each in rules["unit_type"]}
    pieces, arrivals, standing = [], [], {}
    for side in SIDES:
        own = views[side][side]
        facts = [_points(side, own.get("scored", 0), objectives)] if objectives else []
        if view["game"] == "campaign":
            facts.append(f"treasury {figure(own['treasury'])}")
            pieces += [_army(side, army) for army in own["armies"]]
        else:
            facts.append(f"losses {figure(own['losses'])}")
            pieces += [_unit(side, unit, kinds[unit["type"]]) for unit in own["units"]]
            due = own.get("arrivals", [])
            arrivals += [_arrival(side, unit, kinds[unit["type"]]) for unit in due]
        standing[side] = ", ".join(facts)
    heading = f"Turn {view['turn']} of {view['turns']}"
    land = Land(view["layout"], tuple(view["map"]), terrains)
    fought = _battle(view["battle"]) if view.get("battle") else None
    return Scene(heading, result, standing, pieces, objectives, land, fought, arrivals)


def figure(number: float) -> str:
    """A number short enough for a counter."""
    for unit, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= unit:
            return figure(number / unit) + suffix
    return f"{number:.1f}".removesuffix(".0") if number < 10 else f"{number:.0f}"


def _objective(objective: Json) -> Objective:
    known = {key: objective[key] for key in Objective._fields if key in objective}
    return Objective(**{**known, "at": tuple(objective["at"])})


def _points(side: str, scored: float, objectives: list[Objective]) -> str:
    """Those with which `side` would end the game now, and the total if there is a fixed one."""
    paying = (each for each in objectives if each.held_by == side and each.only in (None, side))
    held = sum(each.points for each in paying if not each.per_turn)
    if any(each.per_turn or each.only or each.exit for each in objectives):
        return f"points {held + scored:.2f}".rstrip("0").removesuffix(".")
    return f"points {held}/{sum(each.points for each in objectives)}"


def _kind(unit_type: Json) -> str:
    """The type that stands for a unit's role, or its own if it has no special one."""
    if unit_type["domain"] != "land":
        return str(unit_type["domain"])
    if unit_type["supplier"]:
        return "supply"
    return "engineer" if unit_type["engineer"] else str(unit_type["name"])


def _unit(side: str, unit: Json, kind: str) -> Piece:
    damage = unit["damage"]
    strength = unit["firepower"] * (1 - damage / 100)
    note = f"{int(damage)}% damage" if damage >= 1 else ""
    return Piece(unit["id"], side, unit["type"], kind, strength, damage, tuple(unit["at"]), note)


def _arrival(side: str, unit: Json, kind: str) -> Piece:
    note = f"arrives in turn {unit['arrives']}"
    return _unit(side, unit, kind)._replace(note=note, is_present=False)


def _army(side: str, army: Json) -> Piece:
    name, strength = army["commander"], army["troop_strength"]
    return Piece(army["id"], side, name, "army", strength, at=tuple(army["at"]))


def _battle(battle: Json) -> Battle:
    forces, position = [], dict.fromkeys(SIDES, 0)
    for number, force in enumerate(battle["force"]):
        if force.get("merged_into") is not None:
            continue
        side, casualties = force["side"], force["casualties"]
        position[side] = max([position[side], *force["position_bonus"].values()])
        is_coming = force["arrives"] > battle["round"]
        state = "confused" if force["confused"] else force.get("last_strategy")
        state = "retreated" if force["left"] else state
        note = f"{casualties}% casualties" + (f", {state}" if state else "")
        note = f"arrives in round {force['arrives']}" if is_coming else note
        piece = Piece(number, side, force["name"], "army", force["troop_strength"], casualties)
        forces.append(piece._replace(note=note, is_present=not (is_coming or force["left"])))
    # `round` is the next to be fought, and a battle that is over has none.
    shown = max(1, min(battle["round"] - battle["over"], battle["rounds"]))
    heading = f"Round {shown} of {battle['rounds']}: {battle['kind']}, {battle['terrain']}"
    at = tuple(battle["at"]) if "at" in battle else None
    return Battle(heading, battle["terrain"], forces, position, at)
