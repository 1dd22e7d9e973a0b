"""Dask's workers as the trainer and the tournament ask for them.

Each worker thread gets a `Hand`, which keeps its shards. An update asks each hand some thirty
questions in a row, and a task takes about three times as long as `Client.run` to come back, so only
the hands are tasks. When a worker is lost, a new hand elsewhere gets its briefing and its question.
"""

import asyncio
from dataclasses import dataclass
from typing import Any

from distributed import Client

from .. import _native

#: How many hands in a row may be lost over one question, before the question is blamed.
TRIES = 5
#: The seconds between two looks at whether a silent worker is still there.
PATIENCE = 1.0


class Hand:
    """A native worker. If Dask moves it, only the briefing goes along, and all else follows."""

    def __init__(self, briefing: bytes = b"") -> None:
        self._worker = _native.Worker()
        self._briefing = briefing
        self._is_briefed = False

    def answer(self, briefing: bytes | None, question: bytes) -> bytes:
        if briefing is not None:
            self._briefing, self._is_briefed = briefing, False
        if not self._is_briefed:
            self._worker.brief(self._briefing)
            self._is_briefed = True
        return self._worker.answer(question)

    def __reduce__(self) -> tuple[type["Hand"], tuple[bytes]]:
        return Hand, (self._briefing,)


async def serve(key: str, briefing: bytes | None, question: bytes, dask_worker: Any) -> Any:
    """Runs on a worker. It gives none if the hand is not there, and hands back what that raises."""
    hand = dask_worker.data.get(key)
    if hand is None:
        return None
    try:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(dask_worker.executor, hand.answer, briefing, question)
    except (ValueError, RuntimeError) as error:
        return error


@dataclass
class Post:
    """Where a hand is. The future keeps it there."""

    worker: str
    hand: Any
    is_briefed: bool = False


class Executor:
    """The hands of one command. Its coroutines run on the client's loop, where calls are awaited."""

    def __init__(self, client: Client) -> None:
        self._client: Any = client
        self._briefing = b""
        #: The worker and the thread of each hand, as they were last dealt.
        self._seats: list[tuple[str, int]] = []
        self._posts: dict[tuple[str, int], Post] = {}

    def brief(self, briefing: bytes, most: int) -> int:
        self._briefing, self._seats = briefing, self._client.sync(self._threads)[:most]
        self._posts = {seat: self._posts[seat] for seat in self._seats if seat in self._posts}
        for post in self._posts.values():
            post.is_briefed = False
        return len(self._seats)

    def ask(self, questions: list[bytes]) -> list[bytes]:
        async def ask_all() -> list[bytes]:
            return await asyncio.gather(*map(self._ask, self._seats, questions))

        # Unlike `Client.sync`, this lets Ctrl-C cancel what is under way.
        asking = asyncio.run_coroutine_threadsafe(ask_all(), self._client.loop.asyncio_loop)
        try:
            return asking.result()
        finally:
            asking.cancel()

    async def _ask(self, seat: tuple[str, int], question: bytes) -> bytes:
        for _ in range(TRIES):
            post = self._posts.pop(seat, None) or await self._hire(seat[0])
            answer = post and await self._answer(post, question)
            if isinstance(answer, Exception):
                raise answer
            if post and isinstance(answer, bytes):
                post.is_briefed, self._posts[seat] = True, post
                return answer
        raise RuntimeError(
            f"{TRIES} workers in a row were lost; see whether they ran out of memory"
        )

    async def _hire(self, wanted: str) -> Post | None:
        """A new hand, on the `wanted` worker if that is alive. None if it is lost at once."""
        client, workers = self._client, [worker for worker, _ in await self._threads()]
        if wanted not in workers:
            posts = [post.worker for post in self._posts.values()]
            wanted = min(workers, key=posts.count)
        hand = client.submit(Hand, workers=[wanted], pure=False)
        while not hand.done() and wanted in await client.nthreads():
            await asyncio.sleep(PATIENCE / 50)
        if hand.status == "error":
            await hand
        return Post(wanted, hand) if hand.status == "finished" else None

    async def _answer(self, post: Post, question: bytes) -> bytes | Exception | None:
        """None if the hand or its worker is lost."""
        briefing = None if post.is_briefed else self._briefing
        arguments = (serve, post.hand.key, briefing, question)
        call = asyncio.ensure_future(self._client.run(*arguments, workers=[post.worker]))
        try:
            while not (await asyncio.wait([call], timeout=PATIENCE))[0]:
                if post.worker not in await self._client.nthreads():
                    return None
            answer: bytes | Exception | None = call.result()[post.worker]
        except OSError:
            # The scheduler needs a moment to strike the worker off.
            await asyncio.sleep(PATIENCE)
            return None
        finally:
            call.cancel()
        return answer

    async def _threads(self) -> list[tuple[str, int]]:
        """Every worker's first thread, then every second, and so on. It waits for a worker."""
        while not (threads := await self._client.nthreads()):
            await asyncio.sleep(PATIENCE)
        seats = ((worker, nth) for worker, count in threads.items() for nth in range(count))
        return sorted(seats, key=lambda seat: seat[::-1])
