"""The process that plays a game written in Python for `train`, `match` or `tournament`.

It is greeted with a pickle of what makes one game, and keeps a game for each id.
"""

import base64
import json
import os
import pickle
import sys
import sysconfig
import traceback
from typing import Any

from ._rows import to_json


class Games:
    """Answers the three methods of an outside game."""

    def __init__(self) -> None:
        self._games: dict[int, Any] = {}

    def hello(self, params: dict[str, Any]) -> dict[str, Any]:
        paths, maker = pickle.loads(base64.b64decode(params["pickle"]))
        sys.path[:0] = [path for path in paths if path not in sys.path]
        self._make = pickle.loads(maker)
        game = self._games[0] = self._make()
        for needed in ("features", "reset", "step"):
            if not hasattr(game, needed):
                raise TypeError(f"a game needs `{needed}`, and {type(game).__name__} has none")
        return {
            "name": getattr(game, "name", type(game).__name__),
            "protocol": 1,
            "features": game.features,
            "settings": getattr(game, "settings", {}),
        }

    def reset(self, params: dict[str, Any]) -> dict[str, Any]:
        for each in params["games"]:
            if each["id"] not in self._games:
                self._games[each["id"]] = self._make()
        return self._call("reset", "seed", params)

    def step(self, params: dict[str, Any]) -> dict[str, Any]:
        return self._call("step", "action", params)

    def _call(self, method: str, key: str, params: dict[str, Any]) -> dict[str, Any]:
        states = []
        for each in params["games"]:
            state = getattr(self._games[each["id"]], method)(each[key])
            if not isinstance(state, dict):
                raise TypeError(f"`{method}` must give a dict, and gave {state!r:.80}")
            states.append({**state, "id": each["id"]})
        return {"states": states}


def place_of(error: Exception) -> str:
    """The last line that it passed in the game's own code, and not in a library."""
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    frame = (own or frames)[-1]
    return f"in {frame.name}, line {frame.lineno} of {os.path.basename(frame.filename)}"


def main() -> None:
    # Whatever a game prints goes to standard error, and cannot be taken for a reply.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    games = Games()
    for line in sys.stdin:
        request = json.loads(line)
        head = {"jsonrpc": "2.0", "id": request["id"]}
        try:
            reply = to_json(head | {"result": getattr(games, request["method"])(request["params"])})
        except Exception as error:  # noqa: BLE001 - whatever the game raises is its fault
            message = f"{type(error).__name__}: {error} ({place_of(error)})"
            reply = to_json(head | {"error": {"code": -32603, "message": message}})
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
