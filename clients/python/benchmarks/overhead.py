"""What a cluster adds to an update of the tactical game, with one worker and with two.

python overhead.py
"""

import json
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

import sandtable
import sandtable.cluster

#: Each batch, and how many updates of it are played.
BATCHES = {8_192: 6, 32_768: 3}
REPEATS = 3


def updates(train: Callable[..., dict[str, Any]], batch: int) -> list[float]:
    """The seconds of each update in self-play, but for the first."""
    settings = {"batch": batch, "warm_up": 0}
    with tempfile.TemporaryDirectory() as out:
        train(init="neural", settings=settings, decisions=BATCHES[batch] * batch, out=out)
        lines = Path(out, "metrics.jsonl").read_text().splitlines()
    return [b - a for a, b in pairwise(json.loads(line)["seconds"] for line in lines)]


def least(runs: list[list[float]]) -> float:
    """Every run plays the same games, so whatever makes an update slower in one of them is noise."""
    return statistics.mean(map(min, zip(*runs, strict=True)))


def main() -> None:
    print("workers    batch   threads   cluster   overhead   (seconds an update)")
    for workers in 1, 2:
        cluster = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            protocol="tcp",
            dashboard_address=None,
        )
        with cluster, Client(cluster) as client:
            ways = [
                partial(sandtable.train, threads=workers),
                partial(sandtable.cluster.train, client),
            ]
            for batch in BATCHES:
                turns = [[updates(way, batch) for way in ways] for _ in range(REPEATS)]
                local, remote = (least(list(runs)) for runs in zip(*turns, strict=True))
                print(f"{workers:7} {batch:8} {local:9.2f} {remote:9.2f} {remote - local:10.2f}")


if __name__ == "__main__":
    main()
