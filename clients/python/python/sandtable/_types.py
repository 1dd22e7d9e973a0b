"""The names of what the package takes and gives."""

import os
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

SEATS = ("blue", "red")

FilePath = str | os.PathLike[str]
#: Arrays by name. One decision's ``kind`` and ``seat`` are plain numbers.
Observation = dict[str, Any]
#: A file, a built-in scenario or ``generated…``, or several that take turns.
Scenario = FilePath | Sequence[FilePath] | None
#: Picks an open slot.
Policy = Callable[[Observation], SupportsIndex]
#: A function, or anything that the command line takes for an agent.
Agent = FilePath | Policy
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
