"""A bot for the tactical game: it fights what is near, and otherwise goes for the objectives.

sandtable match "cmd:python3 examples/bot.py" random
"""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]


def distance(a: Json, b: Json) -> float:
    """Roughly how many hexes lie between two things on the map."""
    return math.dist(a["at"], b["at"])


def order(unit: Json, enemies: list[Json], goals: list[Json]) -> Json:
    # An illegal order loses the game, and few units can attack a ship.
    near = [e for e in enemies if e["type"] != "naval" and distance(unit, e) < unit["range"] + 1]
    if near and unit["type"] != "supply":
        weakest = max(near, key=lambda enemy: enemy["damage"])
        return {"order": "attack", "target": weakest["id"]}
    if goals:
        return {"order": "move", "to": min(goals, key=lambda goal: distance(unit, goal))["at"]}
    return {"order": "defend"}


def decide(view: Json) -> list[Json]:
    side = view["side"]
    enemy = "red" if side == "blue" else "blue"
    in_sight = [unit for unit in view[enemy]["units"] if unit["in_sight"]]
    goals = [goal for goal in view["objectives"] if goal["held_by"] != side]
    return [{"unit": unit["id"], **order(unit, in_sight, goals)} for unit in view[side]["units"]]


def answer(request: Json) -> Json:
    if request["method"] == "hello":
        return {"result": {"name": "example", "protocol": 1, "games": ["tactical"]}}
    if request["method"] == "decide":
        return {"result": {"orders": decide(request["params"]["view"])}}
    return {"error": {"code": -32601, "message": "no such method"}}


if __name__ == "__main__":
    # Standard output is for answers alone, each flushed at once. Print anything else to stderr.
    for line in sys.stdin.buffer:
        request = json.loads(line)
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer(request)}), flush=True)
