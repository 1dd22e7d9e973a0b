"""Nim with one heap: the least that an outside game can be. Whoever takes the last pebble wins.

sandtable check "cmd:python3 examples/pebbles.py"
"""

import json
import sys
from typing import Any

FEATURES = {"global": ["heap"], "unit": [], "action": ["takes", "leaves_fours"]}
heaps: dict[int, tuple[int, int]] = {}


def state(game: int, heap: int, seat: int) -> dict[str, Any]:
    heaps[game] = heap, seat
    if heap == 0:
        return {"id": game, "payoff": 1 if seat == 1 else -1}
    actions = [[takes / 4, (heap - takes) % 4 == 0] for takes in (1, 2, 3) if takes <= heap]
    return {"id": game, "seat": ["blue", "red"][seat], "global": [heap / 32], "actions": actions}


def answer(method: str, games: list[dict[str, int]]) -> dict[str, Any]:
    if method == "hello":
        return {"name": "pebbles", "protocol": 1, "features": FEATURES}
    if method == "reset":
        return {"states": [state(it["id"], 20 + it["seed"] % 20, 0) for it in games]}
    before = [(it, *heaps[it["id"]]) for it in games]
    return {"states": [state(it["id"], n - it["action"] - 1, 1 - seat) for it, n, seat in before]}


for line in sys.stdin:
    request = json.loads(line)
    result = answer(request["method"], request["params"].get("games", []))
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
