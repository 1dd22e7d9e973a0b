"""The task that plays and keeps shards on one thread of a Dask worker.

An update asks it some thirty questions in a row. A task for each would take three times as long to
come back as a call does, so one task lasts for many updates, and `call` hands it each question.
"""

import asyncio
import queue
from concurrent.futures import Future
from typing import Any

from distributed import Status, get_worker

from .. import _native

#: The seconds between two looks at whether it is still wanted.
GLANCE = 0.05

#: The number of a share of the work, a briefing unless it has had this update's, and a question.
Request = tuple[int, bytes | None, bytes]
#: What a runner raises is handed back, to be told from the loss of a worker. None says that it has gone.
Reply = bytes | Exception | None

#: The inbox of each runner in this process, by its task's key. None dismisses it.
INBOXES: dict[str, queue.SimpleQueue[tuple[Request | None, Future[Reply]]]] = {}


class Runner:
    """Has a native worker for its own share, and one for each that it has taken over."""

    def __init__(self) -> None:
        self._workers: list[_native.Worker] = []
        self._briefing = b""
        self._shares: dict[int, _native.Worker] = {}

    def answer(self, share: int, briefing: bytes | None, question: bytes) -> bytes:
        if briefing is not None:
            self._briefing, self._shares = briefing, {}
            del self._workers[1:]
        if share not in self._shares:
            if len(self._shares) == len(self._workers):
                self._workers.append(_native.Worker())
            worker = self._workers[len(self._shares)]
            worker.brief(self._briefing)
            self._shares[share] = worker
        return self._shares[share].answer(question)


def run(topic: str) -> None:
    """Says under `topic` where it is, and answers until it is dismissed or cancelled."""
    worker: Any = get_worker()
    key, runner = worker.get_current_task(), Runner()
    inbox = INBOXES[key] = queue.SimpleQueue()
    worker.log_event(topic, (key, worker.address))
    try:
        while worker.status in (Status.running, Status.paused) and is_wanted(worker, key):
            try:
                request, reply = inbox.get(timeout=GLANCE)
            except queue.Empty:
                continue
            if request is None:
                return reply.set_result(None)
            try:
                reply.set_result(runner.answer(*request))
            except (ValueError, RuntimeError) as error:
                reply.set_result(error)
    finally:
        worker.loop.add_callback(close, key, inbox)


def is_wanted(worker: Any, key: str) -> bool:
    return getattr(worker.state.tasks.get(key), "state", None) == "executing"


def close(key: str, inbox: Any) -> None:
    """Runs on the worker's loop, as `call` does, so that no request comes after it."""
    if INBOXES.get(key) is inbox:
        del INBOXES[key]
    while not inbox.empty():
        inbox.get()[1].set_result(None)


async def call(key: str, request: Request | None) -> Reply:
    if key not in INBOXES:
        return None
    reply: Future[Reply] = Future()
    reply.set_running_or_notify_cancel()
    INBOXES[key].put((request, reply))
    return await asyncio.wrap_future(reply)
