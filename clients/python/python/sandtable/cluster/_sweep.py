"""Many runs, each whole on one worker thread.

A run's folder holds all that it needs. So each is begun here, which checks its arguments and reads
its files. Then it is sent to a worker, resumed there for a time slice, and brought back, until it ends.
"""

import itertools
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from distributed import Client, as_completed
from typing_extensions import Unpack

from .._commands import check_keys, run
from .._options import RunOptions
from .._types import Env, FilePath, Result, Setting

Files = dict[str, bytes]

#: The seconds of a time slice, and so the most that an interruption costs a run.
TIME_SLICE = 30.0

#: A run's files. The checkpoint comes last, since it says how far the others have come.
FILES = (
    "run.json",
    "opponent.safetensors",
    "imitated.jsonl",
    "untrained.safetensors",
    "model.safetensors",
    "metrics.jsonl",
    "report.html",
    "checkpoint.safetensors",
)


def sweep(
    client: Client,
    *,
    seeds: Iterable[int] = (0,),
    grid: Mapping[str, Sequence[Setting]] | None = None,
    out: FilePath = "sweep",
    resume: bool = False,
    **options: Unpack[RunOptions],
) -> list[Result]:
    """Trains a model for each seed and each combination of the settings in ``grid``.

    Gives what `sandtable.train` does for each, with its ``settings`` from the grid. Each run has a
    folder in ``out``, which is brought up to date twice a minute, and ``resume=True`` goes on.
    """
    check_keys("sweep", options, RunOptions)
    grid = grid or {}
    for name, values in [("seeds", seeds), *grid.items()]:
        if not isinstance(values, Iterable):
            raise TypeError(f"expected a list of values for `{name}`, and got {values!r}")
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
        results[folder], starts[folder] = advance(earlier, own, seconds=0, name=str(folder))

    waiting = {folder: files for folder, files in starts.items() if not results[folder]}
    results |= finish(client, waiting, options.get("env"))
    return [
        results[folder]
        | {key: str(folder / Path(results[folder][key]).name) for key in ("model", "report")}
        | {"settings": point}
        for folder, (point, _) in zip(folders, runs, strict=True)
    ]


def finish(client: Any, runs: dict[Path, Files], env: Env | None) -> dict[Path, Result]:
    """Has the workers bring each run to its end. One that fails does not stop the others."""
    results, failures = {}, []
    tasks: dict[Any, Path] = {}
    ended = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]

    def send(folder: Path) -> None:
        options = {"resume": True, "threads": 1, "env": env}
        task = client.submit(advance, runs[folder], options, TIME_SLICE, str(folder), pure=False)
        tasks[task] = folder
        ended.add(task)  # type: ignore[no-untyped-call]

    try:
        for folder, files in runs.items():
            write(folder, files)
            send(folder)
        for task in ended:
            folder = tasks.pop(task)
            if task.status == "error":
                failures.append(f"{folder}: {task.exception()}")
                continue
            # A restart of the cluster cancels its tasks.
            if not task.cancelled():
                results[folder], runs[folder] = task.result()
                write(folder, runs[folder])
            if not results.get(folder):
                send(folder)
    finally:
        client.cancel(list(tasks))
    if failures:
        raise RuntimeError(f"some runs failed, and the others have ended: {'; '.join(failures)}")
    return results


def advance(
    files: Files, options: Mapping[str, Any], seconds: float, name: str
) -> tuple[Result, Files]:
    """Trains in a copy of the files of the run called `name`. Until that ends it has no result."""
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        try:
            result = run("train", [], {**options, "out": folder}, seconds=seconds)
        except ValueError as error:
            raise ValueError(str(error).replace(folder, name)) from None
        return result, read(Path(folder))


def name_of(values: Mapping[str, Setting]) -> str:
    def plain(value: Setting) -> Setting:
        return int(value) if isinstance(value, float) and value.is_integer() else value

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
