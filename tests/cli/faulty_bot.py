"""A bot that gives no orders, and misbehaves as its argument says at the first request of all.

It and a child of its own hold a lock on the file `alive`, so a test can tell when both are gone.
"""

import fcntl
import json
import os
import subprocess
import sys
import time
from pathlib import Path


def reply(request_id: int, result: object) -> None:
    print(json.dumps({"jsonrpc": "2.0", "id": request_id, "result": result}), flush=True)


def misbehave(how: str, request_id: int) -> None:
    if how == "hang":
        time.sleep(600)
    elif how == "crash":
        raise ValueError("out of \x1b[31mideas")
    elif how == "rubbish":
        print("thinking...", flush=True)
    elif how == "wrong-id":
        reply(request_id + 7, {"orders": []})
    elif how == "illegal":
        reply(request_id, {"orders": [{"unit": 3000, "order": "defend"}]})
    while how.startswith("flood"):
        os.write(2 if how == "flood-stderr" else 1, b"x" * 65536)


how = sys.argv[1]
alive = os.open("alive", os.O_CREAT | os.O_RDONLY)
fcntl.flock(alive, fcntl.LOCK_SH)
subprocess.Popen(["sleep", "600"], pass_fds=[alive])
reply(json.loads(input())["id"], {"name": "faulty", "protocol": 1, "games": ["tactical"]})
if how == "deaf":
    time.sleep(600)
for line in sys.stdin:
    request_id = json.loads(line)["id"]
    if Path("misbehaved").exists():
        reply(request_id, {"orders": []})
    else:
        Path("misbehaved").touch()
        misbehave(how, request_id)
