"""Dask's workers as the trainer and the tournament ask for them.

An answer follows from the briefing and the question alone. So when a runner is lost, or is silent for
far longer than the others take, a free one is asked too, and whoever answers first keeps that share.
"""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

from distributed import Client

from ._runner import Reply
from ._staff import PATIENCE, Post, Staff

T = TypeVar("T")

#: How many runners in a row may be lost over one question, before the question is blamed.
TRIES = 5
#: A runner is late after so many times the slowest answer of this update or the last.
SLACK = 3


class Executor:
    """One command's way to a cluster. Leaving its ``with`` block ends its tasks."""

    def __init__(self, client: Client) -> None:
        self._client: Any = client
        self._staff = Staff(client)
        self._briefing = b""
        self._most = 1
        #: The runner of each share of the work.
        self._posts: list[Post] = []
        #: The seconds of the slowest answer of the last update, and of this one.
        self._slowest = [0.0, 0.0]

    def __enter__(self) -> "Executor":  # noqa: PYI034
        return self

    def __exit__(self, *_: object) -> None:
        if self._client.status == "running":
            self._wait(self._staff.close())

    def brief(self, briefing: bytes, most: int) -> int:
        self._briefing, self._most, self._slowest = briefing, most, [self._slowest[1], 0.0]
        self._posts = self._wait(self._staff.muster(most))
        for post in self._posts:
            post.briefing = None
        return len(self._posts)

    def ask(self, questions: list[bytes]) -> list[bytes]:
        async def ask_all() -> list[bytes]:
            return await asyncio.gather(*(self._ask(*each) for each in enumerate(questions)))

        return self._wait(ask_all())

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        # Unlike `Client.sync`, this lets Ctrl-C cancel what is under way.
        future = asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)
        try:
            return future.result()
        finally:
            future.cancel()

    async def _ask(self, share: int, question: bytes) -> bytes:
        calls: dict[asyncio.Task[Reply], tuple[Post, float]] = {}

        def send(post: Post) -> float:
            briefing = None if post.briefing is self._briefing else self._briefing
            post.briefing, now = self._briefing, time.monotonic()
            calls[self._staff.ask(post, (share, briefing, question))] = post, now
            return now

        sent, lost = send(self._posts[share]), 0
        while lost < TRIES:
            if calls:
                first = asyncio.FIRST_COMPLETED
                done, _ = await asyncio.wait(calls, timeout=PATIENCE / 4, return_when=first)
                for call in done:
                    (post, began), reply = calls.pop(call), call.result()
                    if isinstance(reply, Exception):
                        raise reply
                    if reply is not None:
                        self._slowest[1] = max(self._slowest[1], time.monotonic() - began)
                        self._posts[share] = post
                        return reply
                    lost += 1
            else:
                await asyncio.sleep(PATIENCE / 10)
            if not calls or time.monotonic() - sent > max(PATIENCE, SLACK * max(self._slowest)):
                await self._staff.hire(self._most)
                if free := self._staff.free():
                    sent = send(min(free, key=self._posts.count))
        raise RuntimeError(
            f"{TRIES} workers in a row were lost; see whether they ran out of memory"
        )
