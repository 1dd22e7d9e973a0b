"""A race to 20 by steps of 1 to 3, which misbehaves as its argument says.

With a second argument it does so only in the training games of one seed in so many, and after the third
action. It and a child of its own hold a lock on the file `alive`, so a test can tell when both are gone.
"""

import fcntl
import json
import os
import subprocess
import sys
import time
from typing import Any

how, rarity = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 0
alive = os.open("alive", os.O_CREAT | os.O_RDONLY)
fcntl.flock(alive, fcntl.LOCK_SH)
subprocess.Popen(["sleep", "600"], pass_fds=[alive])
seeds: dict[int, int] = {}
actions: dict[int, list[int]] = {}

CHANGES: dict[str, dict[str, Any]] = {
    "short-row": {"actions": [[0.1], [0.2, 0], [0.3, 0]]},
    "nan": {"global": [float("nan")]},
    "infinite": {"units": [[1e300]]},
    "null": {"actions": [[None, 0]] * 3},
    "no-action": {"actions": []},
    "many-actions": {"actions": [[0, 0]] * 4097},
    "green": {"seat": "green"},
    "wrong-id": {"id": 99},
    "rich": {"payoff": 3, "actions": None},
    "bad-bot": {"scripted": 3},
    "by-process": {"global": [os.getpid() % 1000 / 1000]},
    "one-sided": {"potential": 70_000},
    "misspelt": {"potental": 0.5, "global": [500]},
}


def state(game: int) -> dict[str, Any]:
    seed, taken = seeds[game], actions[game]
    is_due = len(taken) >= 3 and (not rarity or seed >= 2**30 and seed % rarity == 0)
    total = 0 if is_due and how == "endless" else seed % 4 + sum(taken) + len(taken)
    if total >= 20:
        return {"id": game, "payoff": 1 if len(taken) % 2 else -1}
    if is_due and how == "crash":
        raise ValueError("out of \x1b[31mideas")
    if is_due and how == "hang":
        time.sleep(600)
    return {
        "id": game,
        "seat": ["blue", "red"][len(taken) % 2 and how != "one-sided"],
        "global": [time.time() % 1 if is_due and how == "by-clock" else total / 20],
        "actions": [[step / 3, (total + step) % 4 == 0] for step in (1, 2, 3)],
        "scripted": 2,
    } | (CHANGES.get(how, {}) if is_due else {})


for line in sys.stdin:
    request = json.loads(line)
    total = f"total {os.getpid()}" if how == "renamed" else "total"
    features = {"global": [total], "unit": ["size"], "action": ["step", "makes_fours"]}
    result: dict[str, Any] = {"name": "race", "protocol": 1, "features": features}
    if request["method"] != "hello":
        for asked in request["params"]["games"]:
            if "seed" in asked:
                seeds[asked["id"]], actions[asked["id"]] = asked["seed"], []
            else:
                actions[asked["id"]].append(asked["action"])
        result = {"states": [state(asked["id"]) for asked in request["params"]["games"]]}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
