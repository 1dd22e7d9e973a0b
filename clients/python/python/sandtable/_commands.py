"""The commands, which run the command line's own code."""

from __future__ import annotations

import base64
import contextlib
import difflib
import json
import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import cloudpickle  # type: ignore[import-untyped]
from typing_extensions import Unpack

from . import _native
from ._grid import GridAgent
from ._model import Model, as_file, seeded
from ._options import (
    BalanceOptions,
    MatchOptions,
    PlayOptions,
    ServeOptions,
    TournamentOptions,
    TrainOptions,
)
from ._rows import to_json
from ._types import Env, FilePath, Player, Policy, Result, spellings

if TYPE_CHECKING:
    from ._native import Executor

#: Agents, or agents by label.
Field = Sequence[Player] | Mapping[str, Player]
#: An agent that plays in this process.
Lent = Policy | GridAgent

OPTIONS: dict[str, type] = {
    "balance": BalanceOptions,
    "match": MatchOptions,
    "play": PlayOptions,
    "serve": ServeOptions,
    "tournament": TournamentOptions,
    "train": TrainOptions,
}


def match(a: Player, b: Player, **options: Unpack[MatchOptions]) -> Result:
    """Plays pairs of games on maps that no environment draws, and gives the result of ``a``.

    A function is called on this thread, for one game after another. Whatever it raises ends the
    match, and so does a masked action.
    """
    return run("match", [a, b], options)


def tournament(agents: Field = (), **options: Unpack[TournamentOptions]) -> Result:
    """Plays a match for each pairing, and gives the ``ratings`` and the ``table``."""
    return run("tournament", agents, options)


def train(**options: Unpack[TrainOptions]) -> Result:
    """Trains a model with sandtable's own trainer, in the folder ``out``.

    Ctrl-C saves the run, and ``resume=True`` goes on with it.
    """
    return run("train", [], options)


def balance(scenario: FilePath, **options: Unpack[BalanceOptions]) -> Result:
    """Has agents play a scenario against themselves, and tells how fair it is and what to change."""
    agents = options.get("agent") or []
    field = (
        agents
        if isinstance(agents, Mapping | Sequence) and not isinstance(agents, str)
        else [agents]
    )
    changes = {
        "vary": assignments(options.get("vary"), ","),
        "tune": assignments(options.get("tune"), ".."),
    }
    return run("balance", field, options | changes, given={"scenario": os.fspath(scenario)})


def assignments(
    lists: Mapping[str, Sequence[Any]] | str | Sequence[str] | None, between: str
) -> list[str]:
    """Each key with its values, as a flag takes them."""
    if not isinstance(lists, Mapping):
        return spellings(lists)
    return [f"{key}={between.join(map(to_json, values))}" for key, values in lists.items()]


def serve(policy: Player, **options: Unpack[ServeOptions]) -> None:
    """Answers the protocol's ``decide`` on standard input and output, until the input ends.

    The program that calls it is then an agent, ``cmd:python3 program.py``. Whatever ``policy`` prints
    goes to standard error.
    """
    with contextlib.redirect_stdout(sys.stderr):
        run("serve", [policy], options)


def play(against: Player = "normal", **options: Unpack[PlayOptions]) -> None:
    """Opens the page in a browser, with this opponent, and serves it until Ctrl-C."""

    def announce(page: Result) -> None:
        print(f"Play at {page['url']} (seed {page['seed']}); Ctrl-C stops it", flush=True)

    with contextlib.suppress(KeyboardInterrupt):
        run("play", [against], options, given={"on_update": announce})


def run(
    command: str,
    agents: Field,
    options: Mapping[str, Any],
    executor: Executor | None = None,
    seconds: float | None = None,
    given: Mapping[str, Any] | None = None,
) -> Result:
    """Training pauses after so many `seconds`, and then gives an empty result.

    What is `given` goes with the user's `options`, and is not one of them.
    """
    check_keys(command, options, OPTIONS[command])
    options = {**options, **(given or {})}
    names, functions = enter(agents, options)
    if functions and executor is not None:
        raise TypeError("a function cannot play on a cluster; name a model or a cmd: agent")
    if functions and options.get("threads") is None:
        # Its calls then come in one order, so a function with dice of its own repeats too.
        options = {**options, "threads": 1}
    lists = {key: spellings(options.get(key) or None) for key in ("scenario", "imitate_agent")}
    options = {**options, **lists, "env": pack(options.get("env"))}
    answer = _native.call(command, names, options, functions, executor, seconds)
    result: Result = json.loads(answer or "{}")
    return result


def pack(env: Env | None) -> tuple[str, str | None] | None:
    """An outside game's spelling and, if it is in Python, what another process makes it from."""
    if env is None or isinstance(env, str):
        return None if env is None else (env, None)
    if not callable(env):
        raise TypeError(f"`env` must be a class, a function or 'cmd:COMMAND', and is {env!r}")
    made_by = getattr(env, "func", env)
    parcel = pickle.dumps(([os.path.abspath(path) for path in sys.path], cloudpickle.dumps(env)))
    name = getattr(made_by, "__name__", type(made_by).__name__)
    return f"python:{name}", base64.b64encode(parcel).decode()


def check_keys(function: str, options: Mapping[str, Any], known: type) -> None:
    keys = list(known.__annotations__)
    for key in options:
        if key not in keys:
            near = difflib.get_close_matches(key, keys, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"expected one of: {', '.join(keys)}"
            raise TypeError(f"{function}() has no argument {key!r} ({hint})")


def enter(agents: Field, options: Mapping[str, Any]) -> tuple[list[str], dict[str, Lent]]:
    """Each agent's spelling, and the functions among them by the names that those give them."""
    if isinstance(agents, str | os.PathLike):
        raise TypeError(f"expected a list of agents, and got {agents!r}")
    labelled = agents.items() if isinstance(agents, Mapping) else (("", agent) for agent in agents)
    names: list[str] = []
    functions: dict[str, Lent] = {}
    for label, given in labelled:
        agent = as_file(given)
        if isinstance(agent, GridAgent | Model) and options.get("env") is not None:
            raise TypeError(f"a {type(agent).__name__} plays sandtable's own games, and not `env`")
        if isinstance(agent, GridAgent) or callable(agent):
            function = agent.policy if isinstance(agent, GridAgent) else agent
            own = getattr(function, "__name__", type(function).__name__)
            is_taken = any(name.startswith(f"{own}=") for name in names)
            label = label or (f"{own} {len(names) + 1}" if is_taken else own)
            name = f"python:{len(functions)}"
            functions[name] = (
                agent.fitted(options.get("scenario"))
                if isinstance(agent, GridAgent)
                else seeded(agent, options.get("seed") or 0)
            )
        else:
            name = os.fspath(agent)
        if "=" in str(label) or str(label).lower().startswith("cmd:"):
            raise ValueError(f"the label {label!r} holds '=', or begins with 'cmd:'")
        names.append(f"{label}={name}" if label != "" else name)
    return names, functions
