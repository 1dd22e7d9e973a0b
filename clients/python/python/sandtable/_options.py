"""The keyword arguments of the commands. Each is the command line's flag of the same name."""

from collections.abc import Mapping
from typing import TypedDict

from ._types import FilePath, Scenario, Setting


class Common(TypedDict, total=False):
    game: str | None
    scenario: Scenario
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


class RunOptions(TypedDict, total=False):
    """Those of `train` that the runs of a sweep have in common."""

    game: str | None
    scenario: Scenario
    minutes: float | None
    decisions: int | None
    config: FilePath | None
    #: Training settings, which take the place of those in `config`.
    settings: Mapping[str, Setting] | None
    init: FilePath | None
    opponent: FilePath | None


class TrainOptions(RunOptions, total=False):
    seed: int | None
    threads: int | None
    out: FilePath | None
    resume: bool
    overwrite: bool
