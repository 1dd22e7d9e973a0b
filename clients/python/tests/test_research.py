"""What other libraries' trainers and searches need of the environments."""

import copy
import io
import json
import pickle
import pickletools
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector
from pettingzoo.test import api_test

import sandtable


@pytest.mark.filterwarnings("ignore")
def test_flat_observations_pass_both_checkers_and_hold_everything(game):
    check_env(sandtable.gym_env(game, flat=True, masked="default", reward="shaped"))
    api_test(sandtable.env(game, flat=True, reward="shaped"))
    whole, flat = (sandtable.gym_env(game, flat=flat).reset(seed=0)[0] for flat in (False, True))
    assert sandtable.gym_env(game, flat=True).reset()[1] == {"winner": ""}
    assert data_equivalence(sandtable.flatten(whole, game), flat)
    assert flat["observation"][-whole["slots"].size :].tolist() == whole["slots"].ravel().tolist()


def test_a_masked_action_becomes_the_first_open_one_and_the_last_mask_has_one(game):
    strict, lenient = (sandtable.gym_env(game, masked=masked) for masked in ("raise", "default"))
    (seen, _), _, is_over = strict.reset(seed=0), lenient.reset(seed=0), False
    with pytest.raises(sandtable.MaskedActionError, match='masked="default"'):
        strict.step(seen["action_mask"].argmin())
    while not is_over:
        other = lenient.step(seen["action_mask"].argmin())[0]
        seen, _, is_over, *_ = strict.step(seen["action_mask"].argmax())
        assert np.array_equal(seen["slots"], other["slots"])
    assert (
        seen["action_mask"].sum(),
        other["action_mask"].sum(),
        lenient.action_masks().sum(),
    ) == (0, 1, 1)


def test_shaped_rewards_come_before_the_end_and_add_up_to_the_change_in_potential():
    env = sandtable.env(scenario="crossroads", reward="shaped")
    env.reset(seed=0)
    env.action_space("blue").seed(0), env.action_space("red").seed(0)
    before, heard = env._game.potential, {"blue": [], "red": []}
    for agent in env.agent_iter():
        _, reward, is_over, *_ = env.last()
        heard[agent].append(reward)
        env.step(None if is_over else env.action_space(agent).sample())
    total = env._game.outcome[1] + env._game.potential - before
    assert [sum(heard["blue"]), -sum(heard["red"])] == pytest.approx([total] * 2, abs=1e-5)
    assert np.count_nonzero(heard["blue"]) > 3


def test_the_state_has_a_name_for_each_number(game):
    env = sandtable.gym_env(game)
    env.reset(seed=0)
    assert env.state() in env.state_space and env.state().any()
    assert len(env.state()) == len(set(sandtable.features(game)["state"]))


def test_lookahead_gains_by_a_copy_that_knows_the_dice_and_not_by_determinize():
    def payoff(env, imagine, seed):
        (seen, _), is_over = env.reset(seed=seed), False

        def worth(action):
            seen, reward, is_over, *_ = imagine(env, seed + 1000).step(action)
            return reward if is_over else model.value(seen)

        while not is_over:
            seen, reward, is_over, *_ = env.step(
                max(np.flatnonzero(seen["action_mask"]), key=worth)
            )
        return reward

    model = sandtable.load_model("neural", "battle")
    env = sandtable.gym_env(scenario="even-duel", opponent="solver")
    cheat, fair = (
        np.array([payoff(env, imagine, seed) for seed in range(60)])
        for imagine in (lambda env, _: copy.deepcopy(env), sandtable.GymEnv.determinize)
    )
    errors = [2 * payoffs.std() / len(payoffs) ** 0.5 for payoffs in (cheat, fair)]
    assert cheat.mean() > errors[0] and fair.mean() < errors[1]


def test_determinize_keeps_the_view_and_draws_the_rest_anew():
    env = sandtable.env(scenario="crossroads")
    env.reset(seed=0)
    state, twins = env.state(), [env.determinize(seed) for seed in (1, 1, 2)]
    twins.append(pickle.loads(pickle.dumps(twins[0])))
    assert all(data_equivalence(twin.observe("blue"), env.observe("blue")) for twin in twins)
    assert [np.array_equal(twins[0].state(), it.state()) for it in [*twins, env]] == [1, 1, 0, 1, 0]
    assert np.array_equal(env.state(), state)


def test_a_saved_space_needs_only_gymnasium():
    env, listing = sandtable.gym_env(), io.StringIO()
    pickletools.dis(pickle.dumps((env.action_space, env.observation_space)), listing)
    assert "gymnasium" in listing.getvalue() and "sandtable" not in listing.getvalue()


def test_what_cannot_be_honoured_says_what_to_do():
    with pytest.warns(UserWarning, match=r"ignores its options \(scenario\); give"):
        sandtable.gym_env().reset(options={"scenario": "siege"})
    sandtable.tournament([lambda _: 1, "idle"], games=2, out="league")
    with pytest.raises(ValueError, match="give the same agents again"):
        sandtable.tournament(games=4, out="league", resume=True)
    assert sandtable.tournament([lambda _: 1, "idle"], games=4, out="league", resume=True)


def test_the_vector_environment_works_under_gymnasiums_wrappers(game):
    def run(threads):
        native = gymnasium.make_vec(
            "sandtable/Wargame-v1", 8, game=game, flat=True, threads=threads
        )
        assert isinstance(native, sandtable.GymVectorEnv)
        envs = vector.NormalizeReward(vector.RecordEpisodeStatistics(native))
        envs = vector.DictInfoToList(vector.FlattenObservation(envs))
        envs.reset(seed=0)
        envs.action_space.seed(0)
        ends = []
        for _ in range(250):
            seen, _, is_over, _, infos = envs.step(envs.action_space.sample())
            assert seen in envs.observation_space and native.action_masks().any(axis=1).all()
            ends += [
                (infos[n]["winner"], infos[n]["episode"]["r"]) for n in np.flatnonzero(is_over)
            ]
        return ends

    ends = run(1)
    assert ends == run(2) and len(ends) > 8 and np.mean([payoff for _, payoff in ends]) < -0.2


def test_the_vector_environment_resets_only_the_games_that_are_named():
    envs = gymnasium.make_vec("sandtable/Wargame-v1", 2, opponent="idle")
    before = envs.reset(seed=0)[0]["global"]
    after = envs.reset(options={"reset_mask": np.array([False, True])})[0]["global"]
    assert (before == after).all(axis=1).tolist() == [True, False] and len(envs.state()) == 2


def test_a_dataset_holds_each_decision_with_its_payoff(game):
    taken = []
    dice = np.random.default_rng(0)

    def agent(seen):
        taken.append(seen)
        return dice.choice(np.flatnonzero(seen["action_mask"]))

    result = sandtable.match(agent, "scripted", game=game, games=2, replays="games")
    data = sandtable.dataset("games")
    own = data["agents"] == "agent"
    assert np.array_equal(data["observations"]["global"][own][0], taken[0]["global"])
    assert own.sum() == len(taken)
    assert data["observations"]["action_mask"][np.arange(len(own)), data["actions"]].all()
    payoffs = [data["payoffs"][own & (data["games"] == nth)][0] for nth in (0, 1)]
    assert np.mean(payoffs) == pytest.approx(result["payoff"])


FUNCTION = "lambda seen: print('thinking') or seen['action_mask'].shape[-1] and 1"
GRID_AGENT = "sandtable.grid_agent(lambda seen: seen['unit_mask'])"


@pytest.mark.parametrize("agent", [FUNCTION, GRID_AGENT])
def test_a_function_is_served_as_a_bot(agent):
    Path("bot.py").write_text(f"import sandtable\nsandtable.serve({agent})")
    served = sandtable.match(f"cmd:'{sys.executable}' bot.py", "scripted", games=4, threads=1)
    assert not served["faults"]
    assert served["digest"] == sandtable.match(eval(agent), "scripted", games=4)["digest"]


def test_a_function_is_played_in_the_page():
    program = f"import sandtable\nsandtable.play(against={GRID_AGENT}, no_open=True)"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True
    ) as page:
        url = page.stdout.readline().split()[2]

        def call(method, **params):
            message = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
            return json.load(urllib.request.urlopen(url, message.encode()))["result"]

        try:
            view = call("view", id=call("new_game")["id"], side="red")["view"]
            assert {order["order"] for order in call("decide", view=view)["orders"]} == {"defend"}
        finally:
            page.send_signal(signal.SIGINT)
    assert page.returncode == 0


def test_balance_takes_its_keys_as_dicts():
    options = {"agent": "scripted", "games": 40, "out": "study"}
    key = "force.North.modifier"
    result = sandtable.balance("even-duel", vary={key: [-9, 9]}, tune={key: (-4, 4)}, **options)
    low, high = (variant["agents"][0]["blue_score"] for variant in result["variants"])
    assert low < 0.3 and high > 0.7 and len(result["tuning"]["points"]) >= 5
    assert Path("study/balance.html").exists()
    with pytest.raises(ValueError, match='did you mean "rounds"'):
        sandtable.balance("even-duel", vary={"round5": [1]})


def test_a_list_of_seeds_also_decides_the_resets_after_it():
    def second():
        envs = gymnasium.make_vec("sandtable/Wargame-v1", 2)
        envs.reset(seed=[1, 2])
        return envs.reset()[0]["units"]

    assert np.array_equal(second(), second())
