"""Games in Python, PettingZoo's and OpenSpiel's, and models as ONNX."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pyspiel
import pytest
from gymnasium import spaces
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability
from pettingzoo import ParallelEnv

import sandtable

ROOT = Path(__file__).parents[3]
COMMAND = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release", "sandtable")
HEX_WAR = ROOT / "examples" / "hex_war.py"
QUICK = {"batch": 512, "shards": 2, "envs": 4, "imitation": 512}


def high_card(fails_at=None):
    """A class that no other process can import."""

    class HighCard:
        features = {"action": ["card"]}

        def reset(self, seed):
            print("this must not be taken for a reply")
            self.cards, self.taken = np.random.default_rng(seed).random((5, 1)), []
            return {"seat": "blue", "actions": self.cards}

        def step(self, action):
            self.taken.append(self.cards[action, 0])
            if len(self.taken) == fails_at:
                raise KeyError("no such card")
            if len(self.taken) == 2:
                return {"payoff": np.sign(self.taken[0] - self.taken[1])}
            return {"seat": "red", "actions": self.cards}

    return HighCard


def test_a_class_trains_and_plays_against_a_function():
    updates = []
    run = sandtable.train(env=high_card(), settings=QUICK, decisions=8000, on_update=updates.append)
    lines = Path("run/metrics.jsonl").read_text().splitlines()
    assert [it["decisions"] for it in updates] == [json.loads(it)["decisions"] for it in lines]
    model = sandtable.load_model(run["model"])
    assert (model.card["game"], model({"actions": [[0.1], [0.9], [0.2]]})) == ("HighCard", 1)

    def lowest(state):
        return np.argmin(state["actions"])

    assert sandtable.match(model, lowest, env=high_card(), games=20)["score"] == 1
    with pytest.raises(sandtable.MaskedActionError, match="action 5 is not one"):
        sandtable.match(lambda _: 5, "random", env=high_card())
    with pytest.raises(ValueError, match="give it again"):
        sandtable.train(resume=True)
    assert sandtable.train(env=high_card(), resume=True, decisions=9000)["decisions"] >= 9000


def test_a_loaded_model_finds_its_columns_by_name():
    run = sandtable.train(env=high_card(), settings=QUICK, decisions=8000)

    class Padded(high_card()):
        name, features = "HighCard", {"action": ["nothing", "card"]}

        def reset(self, seed):
            super().reset(seed)
            return {"seat": "blue", "actions": np.pad(self.cards, [(0, 0), (1, 0)])}

        def step(self, action):
            state = super().step(action)
            padded = {"actions": np.pad(self.cards, [(0, 0), (1, 0)])}
            return state if "payoff" in state else state | padded

    model = sandtable.load_model(run["model"])
    assert sandtable.match(model, "random", env=Padded, games=100)["score"] > 0.75
    with pytest.raises(TypeError, match="own games"):
        sandtable.match(sandtable.load_model(), "random", env=Padded)
    with pytest.raises(ValueError, match="NaN"):
        model.act({"actions": [[np.nan]]})


def test_a_class_and_its_program_give_one_model():
    options = {"settings": QUICK, "decisions": 1500}
    sandtable.train(env=runpy.run_path(str(HEX_WAR))["HexWar"], out="class", **options)
    sandtable.train(env=f"cmd:'{sys.executable}' '{HEX_WAR}'", out="program", **options)
    assert len({Path(out, "model.safetensors").read_bytes() for out in ("class", "program")}) == 1


def test_an_exception_names_the_game_the_seed_and_the_line():
    cause = r'"HighCard" fails with seed \d+.*KeyError: .no such card. \(in step, line'
    with pytest.raises(ValueError, match=cause):
        sandtable.train(env=high_card(fails_at=2))
    with pytest.raises(TypeError, match="must be a class"):
        sandtable.train(env=high_card()())
    with pytest.raises(ValueError, match="a game needs `features`"):
        sandtable.train(env=dict)


def test_what_on_update_raises_stops_the_run_once_it_is_saved():
    def stop(metrics):
        if metrics["update"] == 2:
            raise LookupError

    with pytest.raises(LookupError):
        sandtable.train(env=high_card(), settings=QUICK, on_update=stop)
    assert sandtable.train(env=high_card(), resume=True, decisions=1)["updates"] == 2


class Guess(ParallelEnv):
    """Each agent gains by naming the number that both are shown. The last number is never legal."""

    metadata = {"name": "guess"}
    possible_agents = ["north", "south"]
    render_mode = None

    def observation_space(self, agent):
        return spaces.Dict({"shown": spaces.Discrete(3), "action_mask": spaces.MultiBinary(4)})

    def action_space(self, agent):
        return spaces.Discrete(4)

    def reset(self, seed=None, options=None):
        self.agents = list(self.possible_agents)
        self.seen = {"shown": seed % 3, "action_mask": np.array([1, 1, 1, 0], np.int8)}
        return dict.fromkeys(self.agents, self.seen), {agent: {} for agent in self.agents}

    def step(self, actions):
        assert 3 not in actions.values()
        rewards = {agent: float(action == self.seen["shown"]) for agent, action in actions.items()}
        self.agents = []
        each = [dict.fromkeys(actions, value) for value in (self.seen, True, False, {})]
        return each[0], rewards, *each[1:]


def test_a_pettingzoo_game_is_learnt():
    env = sandtable.from_pettingzoo(Guess)
    run = sandtable.train(env=env, settings=QUICK | {"entropy": 0.3}, decisions=15_000)
    # It is always right, and random is right one time in three.
    result = sandtable.match(run["model"], "random", env=env, games=600)
    assert (result["losses"], round(result["payoff"], 1)) == (0, 0.3)


def test_kuhn_poker_is_hardly_exploitable_by_openspiels_own_reckoning():
    env, game = sandtable.from_openspiel("kuhn_poker"), pyspiel.load_game("kuhn_poker")
    model = sandtable.load_model(sandtable.train(env=env, decisions=200_000)["model"])
    table = policy.TabularPolicy(game)
    for row, state in zip(table.action_probability_array, table.states, strict=True):
        row[:] = model.act(env().describe(state))["probabilities"]
    assert exploitability.exploitability(game, table) < 0.05


@pytest.mark.parametrize("name", ["tic_tac_toe", "goofspiel(num_cards=3)", "backgammon"])
def test_other_kinds_of_openspiel_game_are_played(name):
    assert sandtable.match("random", "random", env=sandtable.from_openspiel(name), games=2)["games"]
    with pytest.raises(ValueError, match="3 players"):
        sandtable.from_openspiel("kuhn_poker(players=3)")


@pytest.mark.parametrize("name", ["with-critic", "attention"])
def test_onnx_runtime_gives_the_probabilities_of_act(name):
    path = ROOT / "tests" / "format-2" / f"{name}.safetensors"
    export = subprocess.check_output([COMMAND, "export", path, "--onnx", "m.onnx", "--json"])
    widths = {kind: len(names) for kind, names in json.loads(export)["features"].items()}
    dice, counts = np.random.default_rng(0), [(0, 1), (0, 5), (1, 2), (7, 40), (3, 9)]
    inputs = {
        "global": dice.uniform(-1, 1, (len(counts), widths["global"])).astype("f"),
        "units": dice.uniform(-1, 1, (len(counts), 7, widths["unit"])).astype("f"),
        "actions": dice.uniform(-0.2, 0.2, (len(counts), 40, widths["action"])).astype("f"),
        "unit_mask": np.arange(7) < np.array(counts)[:, :1],
        "action_mask": np.arange(40) < np.array(counts)[:, 1:],
    }
    session = onnxruntime.InferenceSession("m.onnx")
    probabilities, values = session.run(["probabilities", "value"], inputs)

    for nth, (units, actions) in enumerate(counts):
        rows = {"global": inputs["global"][nth], "units": inputs["units"][nth, :units]}
        rows["actions"] = inputs["actions"][nth, :actions]
        params = {key: value.tolist() for key, value in rows.items()}
        request = json.dumps({"jsonrpc": "2.0", "id": 0, "method": "act", "params": params})
        reply = subprocess.check_output([COMMAND, "serve", "--agent", path], input=request.encode())
        acted = json.loads(reply)["result"]
        expected = acted["probabilities"] + [0] * (40 - actions)
        np.testing.assert_allclose(probabilities[nth], expected, atol=1e-4)
        assert values[nth] == pytest.approx(acted["value"], abs=1e-4)

        alone = {key: value[None] for key, value in rows.items()}
        alone |= {
            "unit_mask": np.ones((1, units), bool),
            "action_mask": np.ones((1, actions), bool),
        }
        np.testing.assert_allclose(session.run(None, alone)[0][0], expected[:actions], atol=1e-4)
