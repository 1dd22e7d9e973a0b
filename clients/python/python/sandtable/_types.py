"""The names of what the package takes and gives."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, Union

if TYPE_CHECKING:
    from ._grid import GridAgent

SEATS = ("blue", "red")
MOST_GAMES = 1 << 20
MOST_THREADS = 1024

FilePath = str | os.PathLike[str]
#: Arrays by name. One decision's ``kind`` and ``seat`` are plain numbers.
Observation = dict[str, Any]
#: A file, a built-in scenario or ``generated…``, or several that take turns.
Scenario = FilePath | Sequence[FilePath] | None
#: Picks an open slot.
Policy = Callable[[Observation], SupportsIndex]
#: A function, or anything that the command line takes for an agent.
Agent = FilePath | Policy
#: The same, or what `grid_agent` gives.
Player = Union[Agent, "GridAgent"]
#: A state of an outside game: ``seat``, ``global``, ``units`` and ``actions``, or else ``payoff``.
State = dict[str, Any]
#: ``"cmd:COMMAND"``, or a class or a function that makes one game.
Env = str | Callable[[], Any]
#: The value of a training setting.
Setting = float | str
#: What a command's ``--json`` prints.
Result = dict[str, Any]


def spellings(scenario: Scenario) -> list[str]:
    if isinstance(scenario, str | os.PathLike):
        return [os.fspath(scenario)]
    return [os.fspath(each) for each in scenario or ()]


def choice(name: str, value: object, known: Sequence[str]) -> None:
    if value not in known:
        raise ValueError(f"unknown {name} {value!r} (expected one of: {', '.join(known)})")


def seat_number(seat: str | int | None) -> int | None:
    """None stands for a seat that is drawn for each game."""
    numbers = {"none": None, "blue": 0, "red": 1, "0": 0, "1": 1}
    if str(seat).lower() not in numbers:
        raise ValueError(f"unknown seat {seat!r} (expected one of: blue, red)")
    return numbers[str(seat).lower()]


def check_counts(num_envs: int, threads: int) -> None:
    for name, count, most in ("num_envs", num_envs, MOST_GAMES), ("threads", threads, MOST_THREADS):
        if not 1 <= count <= most:
            raise ValueError(f"{name} must be from 1 to {most}, and is {count}")


def native_opponent(opponent: Player) -> str:
    """The spelling of an opponent that plays inside a vector environment."""
    if not isinstance(opponent, str | os.PathLike):
        raise TypeError(
            f"here the opponent must be a built-in agent, a model's file or 'cmd:…', and is {opponent!r}; "
            "a function of a menu can be the opponent of gym_env(), and any can play the other seat itself"
        )
    return os.fspath(opponent)
