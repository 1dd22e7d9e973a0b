"""VecEnv."""

import copy
import multiprocessing
import pickle
import sys
import threading

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import sandtable


def started(game="tactical", count=11, threads=1):
    envs = sandtable.VecEnv(num_envs=count, game=game, scenario="generated:small", threads=threads)
    return envs, envs.reset(seed=0)


def play(envs, seen, steps):
    dice, record = np.random.default_rng(0), []
    for _ in range(steps):
        mask = seen["action_mask"]
        record.append(envs.step(((1 + dice.random(mask.shape)) * mask).argmax(axis=1)))
        seen = record[-1][0]
    return tuple(record)


def test_the_last_reward_reaches_both_seats_across_the_restart(game):
    envs, seen = started(game)
    winners, paid = set(), set()
    for after, reward, done, info in play(envs, seen, 600):
        assert reward.shape == (11, 2)
        assert not reward[~done].any() and (info["winner"][~done] == -1).all()
        assert (reward[:, 0] == -reward[:, 1]).all()
        assert after["action_mask"].any(axis=1).all()
        for nth in np.flatnonzero(done & (info["winner"] >= 0)):
            # A battle's payoff also counts what the victory cost.
            assert game == "battle" or reward[nth, info["winner"][nth]] > 0
            winners.add(info["winner"][nth])
        paid.update(np.nonzero(reward > 0)[1])
    assert winners == paid == {0, 1}


def test_blue_is_paid_for_a_game_that_reds_decision_ends():
    with open("held.toml", "w") as file:
        file.write("""
            turns = 1
            map = ". . . . . . . . . . . ."
            objectives = [{ at = [0, 0], held_by = "blue" }]
            blue.units = [{ type = "infantry", at = [0, 0] }]
            red.units = [{ type = "infantry", at = [11, 0] }]
        """)
    envs = sandtable.VecEnv(1, scenario="held.toml")
    first = envs.reset(seed=0)
    assert envs.step([1])[0]["seat"] == [1]
    after, reward, done, info = envs.step([1])
    assert (reward.tolist(), done.tolist(), info["winner"].tolist()) == ([[1, -1]], [True], [0])
    assert data_equivalence(after, first, exact=True)


def test_threads_change_nothing_and_seeds_do(game):
    one, three = (play(*started(game, 19, threads), 150) for threads in (1, 3))
    assert data_equivalence(one, three, exact=True)
    envs, seen = started(game, 19)
    assert len(np.unique(seen["global"], axis=0)) == 19
    assert not np.array_equal(envs.reset(seed=1)["global"], seen["global"])


def test_one_masked_action_is_named_and_steps_no_game():
    envs, seen = started()
    actions = seen["action_mask"].argmax(axis=1)
    actions[10] = 0
    with pytest.raises(
        sandtable.MaskedActionError, match=r"in game 10, action 0 \(keep\) is masked"
    ):
        envs.step(actions)
    for wrong in [1] * 10, [1.0] * 11, [[1]] * 11:
        with pytest.raises(ValueError, match="expected 11 whole numbers"):
            envs.step(wrong)
    assert data_equivalence(play(envs, seen, 20), play(*started(), 20), exact=True)


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))]
)
def test_a_copy_plays_on_like_the_original(game, duplicate):
    envs, seen = started(game, threads=2)
    seen = play(envs, seen, 130)[-1][0]
    twin = duplicate(envs)
    assert data_equivalence(play(envs, seen, 200), play(twin, seen, 200), exact=True)


def test_another_thread_runs_during_a_step():
    envs, _ = started(count=2048)
    actions, is_in_step, saw = np.ones(2048, np.int64), False, []

    def watch():
        go.wait()
        saw.append(is_in_step)

    go, watcher, interval = (
        threading.Event(),
        threading.Thread(target=watch),
        sys.getswitchinterval(),
    )
    # The watcher then gets the GIL only if it is given up.
    sys.setswitchinterval(1000)
    try:
        watcher.start()
        go.set()
        is_in_step = True
        for _ in range(100):
            if not saw:
                envs._games.step(actions)
        is_in_step = False
        watcher.join()
    finally:
        sys.setswitchinterval(interval)
    assert saw == [True]


def test_it_refuses_sizes_that_make_no_sense_and_a_step_before_a_reset():
    with pytest.raises(ValueError, match="num_envs must be from 1"):
        sandtable.VecEnv(0)
    with pytest.raises(RuntimeError, match="call reset"):
        sandtable.VecEnv(1).step([1])


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_gets_threads_of_its_own():
    envs, seen = started(threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=play, args=(envs, seen, 5), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0
