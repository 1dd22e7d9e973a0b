"""match, tournament, train and models."""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import sandtable

ROOT = Path(__file__).parents[3]


def defend(observation):
    return 1


def test_match_gives_what_the_command_line_prints(game):
    binary = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release", "sandtable")
    command = [binary, "match", "neural", "scripted", "--json", "--games=6", "--game", game]
    printed = json.loads(subprocess.check_output(command))
    assert sandtable.match("neural", "scripted", games=6, game=game) == printed


def test_a_function_plays_like_the_agent_that_it_copies():
    own, built_in = (sandtable.match(agent, "scripted", games=8) for agent in (defend, "idle"))
    assert own["agents"] == ["defend", "scripted"]
    assert own["digest"] == built_in["digest"]


def test_a_function_is_called_on_the_callers_thread_for_both_seats():
    calls = set()
    sandtable.match(
        lambda seen: calls.add((threading.get_ident(), seen["seat"])) or 1, "idle", games=2
    )
    assert calls == {(threading.get_ident(), 0), (threading.get_ident(), 1)}


def test_what_a_function_raises_ends_the_match():
    def broken(observation):
        raise ValueError("try --harder")

    with pytest.raises(ValueError, match="^try --harder$"):
        sandtable.match(broken, "scripted", games=100_000)
    with pytest.raises(sandtable.MaskedActionError, match="action 99 is not on this menu"):
        sandtable.match("scripted", lambda _: 99, replays="games")
    assert not list(Path("games").iterdir())


def test_a_tournament_takes_labels_and_functions():
    result = sandtable.tournament({"mine": defend, "base": "scripted"}, games=10, anchor="base")
    assert [(row["agent"], row["elo"] == 0) for row in result["ratings"]] == [
        ("base", True),
        ("mine", False),
    ]


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: sandtable.match("idle", "idle", games=3), ValueError, "`games` must be even"),
        (
            lambda: sandtable.match("idle", "idle", seed=-1),
            ValueError,
            "invalid value '-1' for `seed`",
        ),
        (lambda: sandtable.match("idle", "idle", gmes=2), TypeError, "did you mean 'games'"),
        (lambda: sandtable.match("--help", "idle"), ValueError, 'unknown agent "--help"'),
        (
            lambda: sandtable.train(settings={"bach": 9}),
            ValueError,
            '`settings`.*did you mean "batch"',
        ),
        (
            lambda: sandtable.train(minutes=1, decisions=5),
            ValueError,
            "`minutes` cannot be used with `decisions`",
        ),
        (lambda: sandtable.train(resume=True, out="a --b"), ValueError, "resume in a --b .*`out`"),
        (lambda: sandtable.train(resume="no"), ValueError, "`resume`: expected True or False"),
        (lambda: sandtable.match("idle", "idle", sprt=(5, 1)), ValueError, "'5,1' for `sprt`"),
        (lambda: sandtable.tournament("idle"), TypeError, "expected a list"),
        (lambda: sandtable.load_model("missing.safetensors"), ValueError, "cannot read"),
    ],
)
def test_a_bad_argument_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_a_model_judges_one_decision_as_it_does_in_a_batch(game):
    model, batch = sandtable.load_model(game=game), sandtable.VecEnv(9, game).reset(seed=0)
    chances, one = model.probabilities(batch), {key: rows[4] for key, rows in batch.items()}
    assert np.allclose(chances.sum(axis=1), 1) and not chances[batch["action_mask"] == 0].any()
    assert np.array_equal(pickle.loads(pickle.dumps(model)).probabilities(one), chances[4])
    assert model.value(one) == model.value(batch)[4]
    assert batch["action_mask"][range(9), model(batch)].all()
    assert model({key: rows[:0] for key, rows in batch.items()}).shape == (0,)


def test_a_loaded_model_beats_random_and_refuses_another_game():
    model = sandtable.load_model(ROOT / "models/pretrained/tactical.safetensors")
    first, again = (sandtable.match(model, "random", games=20) for _ in range(2))
    assert first["score"] > 0.8 and first == again
    with pytest.raises(ValueError, match="no observation of the tactical game"):
        sandtable.match(model, "random", game="battle")


def test_the_numpy_example_reproduces_each_built_in_model(game):
    example = ROOT / "clients/python/examples/read_model.py"
    model = ROOT / f"models/pretrained/{game}.safetensors"
    assert float(subprocess.check_output([sys.executable, example, model]).split()[-1]) < 1e-4


def interrupted(code, is_under_way):
    """Runs a program until it is well under way, and presses Ctrl-C."""
    ready = "import pathlib, signal, sandtable; signal.signal(2, signal.default_int_handler)"
    program = [sys.executable, "-c", f"{ready}\n{code}"]
    with subprocess.Popen(program, stderr=subprocess.PIPE, text=True) as process:
        try:
            while not is_under_way() and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            return process.communicate(timeout=120)[1]
        finally:
            process.kill()


@pytest.mark.parametrize(
    "code",
    [
        "sandtable.match('scripted', 'random', games=10**7, replays='on')",
        "sandtable.match('search:100000', 'search:100000', replays='on')",
        "sandtable.match(lambda _: __import__('time').sleep(999), 'idle', replays='on')",
        "sandtable.tournament(['idle', 'random'], games=10**7, out='on')",
        "v = sandtable.VecEnv(99); v.reset(); open('on', 'w')\nwhile True: v.step([1] * 99)",
    ],
)
def test_ctrl_c_ends_a_long_call(code):
    assert interrupted(code, Path("on").exists).splitlines()[-1] == "KeyboardInterrupt"


def test_ctrl_c_saves_a_run_which_resumes_to_the_same_model():
    metrics = Path("run/metrics.jsonl")
    code = "sandtable.train(minutes=99, settings={'batch': 1000})"
    said = interrupted(code, lambda: metrics.exists() and metrics.stat().st_size > 0)
    assert "KeyboardInterrupt" in said
    decisions = sandtable.load_model("run/model.safetensors").card["decisions"] + 3000
    assert decisions > 3000
    resumed = sandtable.train(resume=True, decisions=decisions)
    whole = sandtable.train(decisions=decisions, settings={"batch": 1e3}, out="whole")
    assert Path(resumed["model"]).read_bytes() == Path(whole["model"]).read_bytes()
