"""Two Dask worker processes give what this one does, also when one of them is killed."""

import contextlib
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import pytest
from distributed import Client, Event, LocalCluster

import sandtable
import sandtable.cluster

#: A few small updates go through every stage, and fill the pool.
SETTINGS = {
    "batch": 1200,
    "shards": 5,
    "minibatches": 2,
    "imitation": 1200,
    "imitation_epochs": 2,
    "warm_up": 1200,
    "epochs": 2,
    "pool_interval": 1,
    "pool_share": 0.5,
    "kept_lessons": 3,
    "new_lessons": 1,
}
RUN = {"scenario": "generated:small", "settings": SETTINGS, "decisions": 7000, "seed": 4}


@contextlib.contextmanager
def started(**options):
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with (
        LocalCluster(threads_per_worker=1, **local, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client():
    with started(n_workers=2) as client:
        yield client


@contextlib.contextmanager
def worker_killed(client, is_due):
    """Kills a worker's process once that is due, which must be before the block ends."""
    client.wait_for_workers(2)
    victim, ended, killed = min(client.run(os.getpid).values()), threading.Event(), []

    def kill():
        while not ended.wait(0.005):
            if is_due():
                os.kill(victim, signal.SIGKILL)
                killed.append(victim)
                return

    threading.Thread(target=kill).start()
    try:
        yield
    finally:
        ended.set()
    assert killed


def lines(path):
    return len(Path(path).read_bytes().splitlines()) if Path(path).exists() else 0


def model(result):
    return Path(result["model"]).read_bytes()


def test_training_gives_the_same_bytes(client, game):
    remote = sandtable.cluster.train(client, game=game, out="remote", **RUN)
    local = sandtable.train(game=game, out="local", **RUN)
    assert model(remote) == model(local)
    assert remote["match"] == local["match"]


def test_training_outlives_a_worker_and_needs_no_shared_files(client):
    rival = sandtable.train(out="rival", decisions=1, settings=SETTINGS)["model"]
    with worker_killed(client, lambda: lines("remote/metrics.jsonl") >= 2):
        remote = sandtable.cluster.train(client, out="remote", opponent=rival, **RUN)
    assert model(remote) == model(sandtable.train(out="local", opponent=rival, **RUN))


def test_a_worker_that_dies_between_two_gradients_has_its_shards_played_again(client, monkeypatch):
    ask, asked = sandtable.cluster.Executor.ask, []

    def ask_after_a_death(executor, questions):
        asked.append(questions)
        # The first update plays, and takes 6 steps of the critic and 4 of the policy.
        if len(asked) == 10:
            os.kill(max(client.run(os.getpid).values()), signal.SIGKILL)
        return ask(executor, questions)

    client.wait_for_workers(2)
    monkeypatch.setattr(sandtable.cluster.Executor, "ask", ask_after_a_death)
    run = RUN | {"decisions": 2500}
    remote = sandtable.cluster.train(client, out="remote", **run)
    assert model(remote) == model(sandtable.train(out="local", **run))


def test_training_waits_through_a_restart_of_the_whole_cluster(client, monkeypatch):
    ask, asked = sandtable.cluster.Executor.ask, []

    def ask_after_a_restart(executor, questions):
        asked.append(questions)
        if len(asked) == 3:
            client.restart()
        return ask(executor, questions)

    monkeypatch.setattr(sandtable.cluster.Executor, "ask", ask_after_a_restart)
    run = RUN | {"decisions": 1}
    remote = sandtable.cluster.train(client, out="remote", **run)
    assert model(remote) == model(sandtable.train(out="local", **run))


def test_the_others_go_on_while_a_worker_is_frozen(client):
    client.wait_for_workers(2)
    victim = min(client.run(os.getpid).values())

    def freeze(metrics):
        if metrics["update"] == 2:
            os.kill(victim, signal.SIGSTOP)

    try:
        remote = sandtable.cluster.train(client, out="remote", on_update=freeze, **RUN)
    finally:
        os.kill(victim, signal.SIGCONT)
    assert model(remote) == model(sandtable.train(out="local", **RUN))


def test_it_goes_round_a_busy_worker_and_makes_way_for_other_tasks(client, monkeypatch):
    monkeypatch.setattr(sandtable.cluster._staff, "TIME_SLICE", 0)
    client.wait_for_workers(2)
    gate, others = Event(), []
    busy = client.submit(lambda: gate.wait(), workers=min(client.nthreads()))

    def submit(_):
        others.append(client.submit(abs, -len(others), priority=1, workers=max(client.nthreads())))

    try:
        remote = sandtable.cluster.train(client, out="remote", on_update=submit, **RUN)
        assert not busy.done() and others[1].done()
    finally:
        gate.set()
    assert model(remote) == model(sandtable.train(out="local", **RUN))


def test_an_idle_timeout_does_not_end_a_run():
    with started(n_workers=1, scheduler_kwargs={"idle_timeout": "2s"}, processes=False) as client:
        remote = sandtable.cluster.train(
            client, out="remote", on_update=lambda _: time.sleep(0.7), **RUN
        )
        assert client.nthreads()
    assert model(remote) == model(sandtable.train(out="local", **RUN))


def test_an_adaptive_cluster_grows_from_nothing_and_stays_up():
    counts = []

    def count(_):
        while not counts and len(client.nthreads()) < 2:
            time.sleep(0.1)
        time.sleep(0.2)
        counts.append(len(client.nthreads()))

    with started(n_workers=0) as client:
        client.cluster.adapt(minimum=0, maximum=2, interval="100ms")
        remote = sandtable.cluster.train(client, out="remote", on_update=count, **RUN)
    assert set(counts) == {2}
    assert model(remote) == model(sandtable.train(out="local", **RUN))


def test_a_sweep_sends_its_workers_no_path_of_this_system(client, monkeypatch):
    submit, sent = client.submit, []
    monkeypatch.setattr(
        client, "submit", lambda *args, **more: sent.append(args) or submit(*args, **more)
    )
    sandtable.cluster.sweep(client, decisions=1, settings=SETTINGS, out=Path("sweep"))
    assert sent and b"pathlib" not in pickle.dumps(sent)


def test_a_tournament_gives_the_same_table_when_a_worker_is_killed(client):
    agents, options = ["solver", "scripted", "new=neural"], {"scenario": "tech-gap", "games": 4200}
    with worker_killed(client, lambda: lines("league/games.jsonl") > 0):
        remote = sandtable.cluster.tournament(client, agents, out="league", **options)
    assert remote | {"page": None} == sandtable.tournament(agents, **options)
    assert lines("league/games.jsonl") == 3 * 4200


def test_what_goes_wrong_on_a_worker_is_raised(client):
    # Only this process has the bot's file in its folder.
    Path("bot.py").write_bytes((Path(__file__).parents[3] / "examples/bot.py").read_bytes())
    with pytest.raises(ValueError, match="bot.py"):
        sandtable.cluster.tournament(client, ["idle", "cmd:python3 bot.py"], games=2)
    with pytest.raises(TypeError, match="a function cannot play on a cluster"):
        sandtable.cluster.tournament(client, ["idle", lambda _: 1])


def test_a_sweep_gives_the_runs_that_train_does_and_resumes(client, monkeypatch):
    monkeypatch.setattr(sandtable.cluster._sweep, "TIME_SLICE", 0.02)
    common = {"decisions": 4000, "settings": SETTINGS}
    grid = {"imitation_rate": [0.001, 0.01]}
    first = sandtable.cluster.sweep(client, seeds=[7], grid=grid, **common)
    with pytest.raises(ValueError, match="already holds a run"):
        sandtable.cluster.sweep(client, seeds=[7], grid=grid, **common)
    stamp = Path(first[1]["model"]).stat().st_mtime_ns

    runs = sandtable.cluster.sweep(client, seeds=[7, 8], grid=grid, resume=True, **common)
    assert [(run["settings"]["imitation_rate"], run["seed"]) for run in runs] == [
        (rate, seed) for rate in (0.001, 0.01) for seed in (7, 8)
    ]
    assert (
        runs[2] | {"notes": []} == first[1] and Path(runs[2]["model"]).stat().st_mtime_ns == stamp
    )
    assert runs[3]["model"] == str(Path("sweep/imitation_rate=0.01,seed=8/model.safetensors"))
    alone = sandtable.train(decisions=4000, seed=8, settings=SETTINGS | {"imitation_rate": 0.01})
    assert model(runs[3]) == model(alone) != model(runs[1])


def test_a_sweep_refuses_a_bad_setting_before_it_trains_or_writes(client):
    with pytest.raises(ValueError, match="from 0 to 1"):
        sandtable.cluster.sweep(client, grid={"clip": [0.1, 7]}, minutes=99)
    assert not Path("sweep").exists()


def test_a_game_in_python_trains_to_the_same_bytes_and_sweeps(client):
    env = sandtable.from_openspiel("tic_tac_toe")
    options = {"env": env, "settings": {"batch": 600, "shards": 3, "envs": 4}, "decisions": 2000}
    sandtable.train(out="here", **options)
    sandtable.cluster.train(client, out="there", **options)
    sandtable.cluster.sweep(client, **options)
    runs = ("here", "there", "sweep/seed=0")
    assert len({Path(run, "model.safetensors").read_bytes() for run in runs}) == 1
    field = {"agents": ["here/model.safetensors", "random"], "env": env, "games": 10}
    assert sandtable.cluster.tournament(client, **field) == sandtable.tournament(**field)
