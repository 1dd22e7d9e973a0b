"""The tactical game as planes: GridEnv, parallel_env and grid_agent."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

import sandtable
from sandtable import GridEnv

PLANE, COLUMN, ACTION = (
    {name: nth for nth, name in enumerate(GridEnv.features[key])}
    for key in ("planes", "units", "actions")
)


def ford(hidden='{ type = "artillery", at = [11, 2] }'):
    """Blue's cavalry sees the infantry, and nothing of what is `hidden`."""
    Path("ford.toml").write_text(f"""
        turns = 4
        map = [". . . ~ . . . . . . . .", "= = = b = = u . . . . .", ". f . ~ . . . . . . . ."]
        objectives = [{{ at = [6, 1], points = 3, held_by = "red" }}]
        blue.units = [{{ type = "cavalry", at = [1, 1] }}, {{ type = "engineer", at = [2, 1] }}]
        red.units = [{{ type = "infantry", at = [4, 0] }}, {hidden}]
    """)
    return "ford.toml"


def play(grid, steps):
    return tuple(grid.step(grid.sample()) for _ in range(steps))


def test_the_planes_draw_the_map_and_the_units():
    seen = GridEnv(3, ford()).reset(seed=0)
    assert seen["planes"].shape == (3, 2, len(PLANE), 3, 12) and seen["planes"].dtype == np.uint8
    assert seen["action_mask"].shape == (3, 2, 2, len(ACTION))
    where = {name: np.argwhere(seen["planes"][0, 0, nth]).tolist() for name, nth in PLANE.items()}
    assert where["is_water"] == [[0, 3], [2, 3]] and where["is_bridge"] == [[1, 3]]
    assert where["own_strength"] == [[1, 1], [1, 2]] and where["enemy_strength"] == [[0, 4]]
    assert seen["planes"][0, :, PLANE["prize"], 1, 6].tolist() == [3, 3]
    assert seen["planes"][0, :, PLANE["is_ours"], 1, 6].tolist() == [0, 1]


def test_the_planes_hold_nothing_that_the_view_does_not():
    others = [
        '{ type = "artillery", at = [11, 2] }',
        '{ type = "armor", at = [11, 0], damage = 50 }',
    ]
    grids = [GridEnv(1, ford(hidden)) for hidden in others]
    keep = np.zeros((1, 2, 2), int)
    for first, second in [
        [grid.reset(seed=0) for grid in grids],
        [grid.step(keep)[0] for grid in grids],
    ]:
        assert all(np.array_equal(first[key][0, 0], second[key][0, 0]) for key in first)
        assert not np.array_equal(first["planes"][0, 1], second["planes"][0, 1])
    assert not np.array_equal(*(grid.state() for grid in grids))


@pytest.mark.parametrize(
    ("unit", "action", "plane", "place", "holds"),
    [
        (0, "step_3", "own_strength", (1, 0), True),
        (1, "demolish", "is_bridge", (1, 3), False),
        (1, "objective_0", "own_strength", (1, 2), False),
    ],
)
def test_an_action_does_what_it_is_called(unit, action, plane, place, holds):
    grid = GridEnv(1, ford(), opponent="idle", seat="blue")
    seen = grid.reset(seed=0)
    assert bool(seen["planes"][0, 0, PLANE[plane]][place]) != holds
    actions = np.zeros((1, 1, 2), int)
    actions[0, 0, unit] = ACTION[action]
    grid.step(actions)
    assert bool(grid.step(0 * actions)[0]["planes"][0, 0, PLANE[plane]][place]) == holds


def test_an_attack_does_damage_and_the_end_pays_both_seats():
    grid = GridEnv(1, ford())
    grid.reset(seed=0)
    first = np.array([[[ACTION["attack_0"], ACTION["step_2"]], [0, 0]]])
    steps = [grid.step(first * (turn == 0)) for turn in range(4)]
    assert steps[2][0]["units"][0, 1, 0, COLUMN["damage"]] > 0
    assert [reward.tolist() for _, reward, _, _ in steps] == [[[0, 0]]] * 3 + [[[-1, 1]]]
    assert (steps[3][2][0], steps[3][3]["winner"][0], steps[3][0]["global"][0, 0, 0]) == (
        True,
        1,
        1,
    )


@pytest.mark.parametrize("size", ["small", "medium", "large", "varied", "situations"])
def test_every_generated_map_fits_and_absent_units_have_one_action(size):
    grid = GridEnv(500, f"generated:{size}")
    grid.reset(seed=1)
    for seen, *_ in play(grid, 2):
        is_absent = seen["unit_mask"] == 0
        assert (seen["action_mask"][is_absent].sum(axis=1) == 1).all() and is_absent.any()
        assert seen["action_mask"][..., 0].all() and seen["action_mask"][~is_absent][:, 1].all()
        assert seen["targets"].max() < grid.shape[0] * grid.shape[1]


def test_threads_copies_and_the_callers_arrays_change_nothing():
    one, two = (GridEnv(20, threads=threads, opponent="scripted") for threads in (1, 2))
    out = {key: np.full_like(array, 99) for key, array in one.reset(seed=4).items()}
    two.reset(seed=4)
    play(one, 3), play(two, 3)
    copies = [two, copy.deepcopy(one), pickle.loads(pickle.dumps(one))]
    last = copy.deepcopy(one)
    steps = play(one, 30)
    assert all(data_equivalence(play(other, 30), steps, exact=True) for other in copies)
    assert last.step(last.sample(), out=out)[0] is out and data_equivalence(out, steps[0][0])
    assert {int(seat) for *_, info in steps for seat in info["seat"]} == {0, 1}


def test_bad_input_is_named_and_changes_nothing():
    grid = GridEnv(1, ford())
    seen = grid.reset(seed=0)
    demolish = [[[ACTION["demolish"], 0], [0, 0]]]
    with pytest.raises(sandtable.MaskedActionError, match='unit 0 of blue.*masked="default"'):
        grid.step(demolish)
    with pytest.raises(ValueError, match="1 × 2 × 2 whole numbers"):
        grid.step([0, 0])
    with pytest.raises(ValueError, match="`planes` must be"):
        grid.step(grid.sample(), out=seen | {"planes": seen["planes"][..., :5]})
    assert grid.step(grid.sample())[0]["global"][0, 0, 0] == 2
    with pytest.raises(ValueError, match="tactical game"):
        GridEnv(scenario="waterloo")
    lenient = GridEnv(1, ford(), masked="default")
    lenient.reset(seed=0)
    assert lenient.step(demolish)[0]["units"][0, 0, 0, COLUMN["order"]] == 0


@pytest.mark.filterwarnings("ignore:reset")
@pytest.mark.parametrize(
    "options", [{"scenario": "crossroads"}, {"scenario": "omaha"}, {"flat": True}]
)
def test_pettingzoo_accepts_the_parallel_environment(options):
    parallel_api_test(sandtable.parallel_env(**options), num_cycles=40)
    parallel_seed_test(lambda: sandtable.parallel_env(**options))
    env = sandtable.parallel_env(**options, render_mode="ansi")
    assert all(seen in env.observation_space(agent) for agent, seen in env.reset(0)[0].items())
    assert env.state() in env.state_space and "Turn 1" in env.render()


def test_a_few_lines_on_the_grid_beat_random_in_a_match():
    shapes = set()

    def march(seen):
        shapes.add(seen["planes"].shape)
        mask, targets = seen["action_mask"][0, 0], seen["targets"][0, 0]
        is_ours = seen["planes"][0, 0, PLANE["is_ours"]].reshape(-1)[targets]
        merit = np.zeros(mask.shape)
        merit[:, ACTION["defend"]] = 1 + 9 * is_ours[:, 0]
        goals = slice(ACTION["objective_0"], ACTION["attack_0"])
        merit[:, goals] = (1 - is_ours[:, goals]) * np.arange(7, 2, -1)
        return (merit * mask).argmax(axis=1)

    result = sandtable.match(sandtable.grid_agent(march), "random", games=100)
    assert result["agents"][0] == "march" and result["score"] > 0.7
    assert shapes == {GridEnv(opponent="idle").reset()["planes"].shape}
