"""The keyword arguments of the commands. Each is the command line's flag of the same name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

from ._types import Env, FilePath, Player, Scenario, Setting


class Common(TypedDict, total=False):
    game: str | None
    scenario: Scenario
    env: Env | None
    seed: int | None
    threads: int | None


class MatchOptions(Common, total=False):
    games: int | None
    #: True, or the two leads in Elo to tell apart.
    sprt: bool | tuple[float, float] | None
    only_game: int | None
    replays: FilePath | None
    timeout: float | None
    log: FilePath | None


class TournamentOptions(Common, total=False):
    games: int | None
    gauntlet: bool
    anchor: str | None
    out: FilePath | None
    resume: bool
    timeout: float | None
    log: FilePath | None


class BalanceOptions(TypedDict, total=False):
    game: str | None
    #: One agent or several, each of which plays both sides.
    agent: Player | Sequence[Player] | Mapping[str, Player] | None
    games: int | None
    #: Minutes.
    train: float | None
    #: The values for each key, or what the flag takes.
    vary: Mapping[str, Sequence[Any]] | str | Sequence[str] | None
    #: The two ends for one key, or what the flag takes.
    tune: Mapping[str, tuple[float, float]] | str | None
    seed: int | None
    threads: int | None
    out: FilePath | None
    overwrite: bool
    timeout: float | None
    log: FilePath | None


class ServeOptions(TypedDict, total=False):
    game: str | None


class PlayOptions(ServeOptions, total=False):
    scenario: Scenario
    side: str | None
    seed: int | None
    port: int | None
    no_open: bool
    timeout: float | None
    log: FilePath | None


class RunOptions(TypedDict, total=False):
    """Those of `train` that the runs of a sweep have in common."""

    game: str | None
    scenario: Scenario
    env: Env | None
    minutes: float | None
    decisions: int | None
    config: FilePath | None
    #: Training settings, which take the place of those in `config`.
    settings: Mapping[str, Setting] | None
    init: FilePath | None
    imitate: FilePath | None
    imitate_agent: str | Sequence[str] | None
    opponent: FilePath | None
    timeout: float | None


class TrainOptions(RunOptions, total=False):
    seed: int | None
    threads: int | None
    out: FilePath | None
    resume: bool
    overwrite: bool
    keep_every: int | None
    log: FilePath | None
    #: Is called with each update's line of ``metrics.jsonl``. What it raises stops the run.
    on_update: Callable[[dict[str, Any]], object] | None
