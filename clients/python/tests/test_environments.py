"""PettingZoo's and Gymnasium's interfaces."""

import copy
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

import sandtable

COPIES = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def play_aec(env, steps):
    """Draws from the action spaces, and goes on into new games."""
    for _ in range(steps):
        if not env.agents:
            env.reset()
        agent, (_, _, is_over, *_) = env.agent_selection, (last := env.last())
        yield agent, last
        env.step(None if is_over else env.action_space(agent).sample())


def play_gym(env, steps):
    for _ in range(steps):
        yield (step := env.step(env.action_space.sample()))
        if step[2]:
            yield env.reset()


# Seats have names of their own, and no action once the game is over.
@pytest.mark.filterwarnings(
    "ignore:reset", "ignore:We recommend agents", "ignore:Action mask .* all zeros"
)
def test_pettingzoo_accepts_it(game):
    api_test(sandtable.env(game=game))
    seed_test(lambda: sandtable.env(game=game))


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it_without_a_warning(game):
    check_env(sandtable.gym_env(game=game, opponent="scripted"))
    check_env(gymnasium.make("sandtable/Wargame-v0", game=game).unwrapped)


def test_every_column_and_action_has_a_name(game):
    env, names = sandtable.gym_env(game), sandtable.features(game)
    menus = list(names["menus"].values())
    env.reset(seed=0)
    for seen, *_ in play_gym(env, 500):
        assert seen in env.observation_space
        assert all(seen[key].shape[-1] == len(names[key]) for key in ("global", "units", "slots"))
        assert not seen["action_mask"][len(menus[seen["kind"]]) :].any()
        assert (seen["slots"].any(axis=1) == seen["action_mask"]).all()
        assert (seen["units"].any(axis=1) == seen["unit_mask"]).all()
        assert (env.action_masks() == seen["action_mask"]).all()


def test_both_seats_are_paid_once_and_the_turn_limit_terminates():
    Path("stalemate.toml").write_text("""
        turns = 2
        map = ". . . . . . . . . . . ."
        objectives = [{ at = [11, 0], held_by = "red" }]
        blue.units = [{ type = "infantry", at = [0, 0] }]
        red.units = [{ type = "infantry", at = [11, 0] }]
    """)
    env, heard = sandtable.env(scenario=Path("stalemate.toml")), []
    env.reset(seed=0)
    for agent in env.agent_iter():
        _, reward, is_over, is_cut, info = env.last()
        heard.append((agent, reward, is_over, is_cut, info.get("winner")))
        env.step(None if is_over else 1)
    assert heard[:4] == [(agent, 0, False, False, None) for agent in ["blue", "red"] * 2]
    assert sorted(heard[4:]) == [("blue", -1, True, False, "red"), ("red", 1, True, False, "red")]


def test_the_seat_that_waits_sees_nothing_of_the_others_decision():
    env = sandtable.env()
    env.reset(seed=0)
    waiting = env.observe("red")
    assert (env.agent_selection, waiting.pop("seat")) == ("blue", 1)
    assert not any(np.any(value) for value in waiting.values())


@pytest.mark.parametrize("seat", ["blue", "red"])
def test_the_reward_is_that_of_the_learners_seat(seat):
    env, model = sandtable.gym_env(opponent="idle", seat=seat), sandtable.load_model()
    (seen, _), is_over = env.reset(seed=1), False
    assert seen["seat"] == ["blue", "red"].index(seat)
    while not is_over:
        seen, reward, is_over, _, info = env.step(model(seen))
    assert (reward, info) == (1, {"winner": seat})
    with pytest.raises(RuntimeError, match="over; call reset"):
        env.step(1)


def test_a_function_can_be_the_opponent():
    seats = []
    env = sandtable.gym_env(opponent=lambda seen: seats.append(seen["seat"]) or 1, seat="red")
    assert env.reset(seed=0)[0]["seat"] == 1
    assert set(seats) == {0}


@pytest.mark.parametrize(
    ("make", "play"), [(sandtable.env, play_aec), (sandtable.gym_env, play_gym)]
)
def test_a_masked_action_is_named_and_changes_nothing(game, make, play):
    env = make(game)
    env.reset(seed=3)
    twin = make(game)
    twin.reset(seed=3)
    seen = env.last()[0] if make is sandtable.env else env.reset(seed=3)[0]
    names = list(sandtable.features(game)["menus"].values())[seen["kind"]]
    masked = int(seen["action_mask"].argmin())
    for action, cause in [
        (masked, rf"action {masked} \({names[masked]}\) is masked"),
        (-1, "action -1 is not on this menu"),
        (32, "action 32 is not on this menu"),
    ]:
        with pytest.raises(sandtable.MaskedActionError, match=cause):
            env.step(action)
    with pytest.raises(TypeError):
        env.step(1.5)
    for each in env, twin:
        for space in getattr(each, "action_spaces", {"own": each.action_space}).values():
            space.seed(0)
    assert data_equivalence(tuple(play(env, 200)), tuple(play(twin, 200)), exact=True)


@pytest.mark.parametrize("duplicate", COPIES)
@pytest.mark.parametrize(
    ("make", "play"), [(sandtable.env, play_aec), (sandtable.gym_env, play_gym)]
)
def test_a_copy_plays_on_like_the_original(game, make, play, duplicate):
    env = make(game)
    env.reset(seed=5)
    list(play(env, 37))
    twin = duplicate(env)
    assert data_equivalence(tuple(play(env, 600)), tuple(play(twin, 600)), exact=True)


def test_a_pickle_needs_none_of_the_files_that_it_was_made_from():
    shipped = Path(__file__).parents[3]
    files = [Path("own.toml"), Path("own.safetensors")]
    files[0].write_bytes((shipped / "rules/data/scenarios/crossroads.toml").read_bytes())
    files[1].write_bytes((shipped / "models/pretrained/tactical.safetensors").read_bytes())
    env = sandtable.gym_env(scenario=files[0], opponent=files[1], seat="red")
    env.reset(seed=0)
    env.action_space.seed(0)
    pickled = pickle.dumps(env)
    for file in files:
        file.unlink()
    twin = pickle.loads(pickled)
    assert data_equivalence(tuple(play_gym(env, 99)), tuple(play_gym(twin, 99)), exact=True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "tactcal"}, 'did you mean "tactical"'),
        ({"scenario": "missing.toml"}, "cannot read missing.toml"),
        ({"opponent": "scriptd"}, 'did you mean "scripted"'),
        ({"seat": "green"}, "unknown seat 'green'"),
        ({"render_mode": "svg"}, "unknown render_mode 'svg'"),
    ],
)
def test_a_bad_argument_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        sandtable.gym_env(**options)
