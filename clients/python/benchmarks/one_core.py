"""Sets GridEnv and VecEnv beside MAgent2, and sandtable's trainer beside PyTorch, on one core.

pip install magent2 torch
python one_core.py [ROUNDS]
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

import numpy as np
import torch
import torch_ppo
from magent2.environments import battle_v4

import sandtable

SCENARIO = "generated:medium"
SECONDS = 2.0
#: Plain PPO in self-play, with none of what the other lacks: imitation, a critic, shaping, scripts.
PLAIN = {"imitation": 0, "pull": 0, "alternatives": 0, "shaping": 0, "self_play": 1}

dice = np.random.default_rng(0)


def grid_env(threads: int = 1) -> Iterator[int]:
    """Only living units count, as in MAgent2."""
    grid = sandtable.GridEnv(256, scenario=SCENARIO, threads=threads)
    observation = grid.reset(seed=0)
    while True:
        living = np.count_nonzero(observation["unit_mask"])
        grid.step(grid.sample(), out=observation)
        yield living


def vec_env(threads: int = 1) -> Iterator[int]:
    envs = sandtable.VecEnv(256, scenario=SCENARIO, threads=threads)
    observation = envs.reset(seed=0)
    while True:
        mask = observation["action_mask"]
        observation, *_ = envs.step(((1 + dice.random(mask.shape)) * mask).argmax(axis=1))
        yield envs.num_envs


def magent_parallel() -> Iterator[int]:
    env = battle_v4.parallel_env()
    while True:
        env.reset(seed=0)
        while env.agents:
            draws = dice.integers(env.action_space(env.agents[0]).n, size=len(env.agents))
            env.step(dict(zip(env.agents, draws.tolist(), strict=True)))
            yield len(draws)


def magent_aec() -> Iterator[int]:
    env = battle_v4.env()
    while True:
        env.reset(seed=0)
        count = env.action_space(env.agents[0]).n
        for _, draw in zip(env.agent_iter(), dice.integers(count, size=10**6), strict=False):
            _, _, is_over, is_cut, _ = env.last()
            env.step(None if is_over or is_cut else draw)
            yield int(not (is_over or is_cut))


def timed(work: Iterator[int]) -> Callable[[], float]:
    """Each call goes on with `work` for a while, and gives its decisions a second."""
    next(work)

    def rate() -> float:
        began, decisions = time.perf_counter(), 0
        while (seconds := time.perf_counter() - began) < SECONDS:
            decisions += next(work)
        return decisions / seconds

    return rate


def train(minutes: float) -> tuple[float, dict[str, float]]:
    """The trainer's decisions a second, and all the settings that it had."""
    with tempfile.TemporaryDirectory() as out:
        run = sandtable.train(
            scenario=SCENARIO, settings=PLAIN, minutes=minutes, threads=1, out=out
        )
        return run["decisions"] / run["seconds"], sandtable.load_model(run["model"]).card[
            "settings"
        ]


def main(rounds: int) -> None:
    # Threads keep the cores that their process had as they began.
    pairs = {"GridEnv, two threads": timed(grid_env(2)), "VecEnv, two threads": timed(vec_env(2))}
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    torch.set_num_threads(1)
    _, settings = train(0.001)
    measures = {
        **pairs,
        "GridEnv": timed(grid_env()),
        "VecEnv": timed(vec_env()),
        "battle_v4.parallel_env": timed(magent_parallel()),
        "battle_v4.env": timed(magent_aec()),
        "sandtable train": lambda: train(SECONDS / 60)[0],
        "PyTorch PPO": timed(torch_ppo.updates(SCENARIO, settings)),
    }
    # They take turns, so that a slow spell of the machine falls on all alike.
    turns = [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]

    def show(label: str, values: list[float], form: str) -> None:
        middle, low, high = statistics.median(values), min(values), max(values)
        print(f"{label:38} {middle:8{form}}  ({low:{form}} to {high:{form}})")

    print(f"decisions a second: the median and the range of {rounds} rounds")
    for name in measures:
        show(name, [turn[name] for turn in turns], ",.0f")
    for ours, theirs in [
        ("GridEnv, two threads", "GridEnv"),
        ("VecEnv, two threads", "VecEnv"),
        ("GridEnv", "battle_v4.parallel_env"),
        ("VecEnv", "battle_v4.parallel_env"),
        ("VecEnv", "battle_v4.env"),
        ("sandtable train", "PyTorch PPO"),
    ]:
        show(f"{ours} / {theirs}", [turn[ours] / turn[theirs] for turn in turns], ".2f")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
