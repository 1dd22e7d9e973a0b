"""Many runs, each whole on one worker thread.

A run's folder holds all that it needs. So each is begun here, which checks its arguments and reads
its files, and is then sent to a worker and resumed there.
"""

import contextlib
import itertools
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from distributed import Client, as_completed
from typing_extensions import Unpack

from .._commands import check_keys, plain, run
from .._options import RunOptions
from .._types import FilePath, Result

Files = dict[str, bytes]

#: A run's files. The checkpoint comes last, since it says how far the others have come.
FILES = (
    "run.json",
    "opponent.safetensors",
    "model.safetensors",
    "metrics.jsonl",
    "report.html",
    "checkpoint.safetensors",
)


def sweep(
    client: Client,
    *,
    seeds: Iterable[int] = (0,),
    grid: Mapping[str, Sequence[float]] | None = None,
    out: FilePath = "sweep",
    resume: bool = False,
    **options: Unpack[RunOptions],
) -> list[Result]:
    """Trains a model for each seed and each combination of the settings in ``grid``.

    Gives what `sandtable.train` does for each, with its ``settings`` from the grid. Each run comes
    back to a folder in ``out`` as it ends, and ``resume=True`` trains only the others.
    """
    check_keys("sweep", options, RunOptions)
    grid = grid or {}
    points = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    runs = list(itertools.product(points, seeds))
    folders = [Path(out, name_of({**point, "seed": seed})) for point, seed in runs]
    if not folders or len(set(folders)) < len(folders):
        raise ValueError("`seeds` and each list of `grid` need values, and none of them twice")

    results: dict[Path, Result] = {}
    starts = {}
    for folder, (point, seed) in zip(folders, runs, strict=True):
        own = {**options, "settings": {**(options.get("settings") or {}), **point}, "seed": seed}
        if earlier := read(folder):
            if not resume:
                raise ValueError(f"{folder} already holds a run (pass `resume`, or change `out`)")
            # `minutes` would ask for that many more.
            own |= {"resume": True, "minutes": None}
        result, starts[folder] = advance(earlier, own, Nobody())
        if result:
            results[folder] = result

    dask: Any = client
    rest = {"resume": True, "threads": 1}
    tasks = {
        dask.submit(advance, files, rest, pure=False): folder
        for folder, files in starts.items()
        if folder not in results
    }
    failures = []
    for task in as_completed(tasks):  # type: ignore[no-untyped-call]
        if task.status == "error":
            failures.append(f"{tasks[task].name}: {task.exception()}")
        else:
            results[tasks[task]], files = task.result()
            write(tasks[task], files)
    if failures:
        raise RuntimeError(f"some runs failed, and the others are in {out}: {'; '.join(failures)}")
    return [
        results[folder]
        | {key: str(folder / Path(results[folder][key]).name) for key in ("model", "report")}
        | {"settings": point}
        for folder, (point, _) in zip(folders, runs, strict=True)
    ]


class Begun(Exception):
    """A run has been set up and saved, and wants its first update."""


class Nobody:
    """A crew that stops a run as soon as it is asked for anything."""

    def brief(self, briefing: bytes, most: int) -> int:
        raise Begun

    def ask(self, questions: list[bytes]) -> list[bytes]:
        raise Begun


def advance(
    files: Files, options: Mapping[str, Any], crew: Nobody | None = None
) -> tuple[Result, Files]:
    """Trains in a temporary copy of a run's files. The result is empty if it stopped short."""
    result: Result = {}
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        with contextlib.suppress(Begun):
            result = run("train", [], {**options, "out": folder}, crew)
        return result, read(Path(folder))


def name_of(values: Mapping[str, float]) -> str:
    return ",".join(f"{key}={plain(value)}" for key, value in values.items())


def read(folder: Path) -> Files:
    """The files of the run in a folder, if it has a checkpoint."""
    names = [name for name in FILES if (folder / name).exists()]
    return {name: (folder / name).read_bytes() for name in names} if FILES[-1] in names else {}


def write(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        draft = folder / f"{name}.partial"
        draft.write_bytes(contents)
        draft.replace(folder / name)
