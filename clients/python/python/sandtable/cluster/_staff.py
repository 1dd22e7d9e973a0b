"""The runners of one command, as its client knows them. All of it runs on the client's loop."""

import asyncio
import time
import uuid
from dataclasses import dataclass, field
from typing import Any

from distributed import KilledWorker

from . import _runner
from ._runner import Reply, Request

#: The seconds after which a runner ends, so that the scheduler can give its thread to other work.
TIME_SLICE = 10.0
#: How long runners that are on their way are waited for, and the seconds between two looks.
GRACE, GLANCE = 0.3, 0.005
#: The seconds between two looks at whether a silent worker is still there.
PATIENCE = 1.0


@dataclass(eq=False)
class Post:
    """A runner that has begun."""

    key: str
    worker: str
    began: float = field(default_factory=time.monotonic)
    #: The last one that it was sent.
    briefing: bytes | None = None
    #: How many of its answers are still to come.
    owes: int = 0


class Staff:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._topic = f"sandtable-{uuid.uuid4().hex}"
        self._tasks: dict[str, Any] = {}
        self._posts: dict[str, Post] = {}
        client.subscribe_topic(self._topic, self._welcome)

    def free(self) -> list[Post]:
        """Those that owe no answer."""
        return [post for post in self._posts.values() if not post.owes]

    async def muster(self, most: int) -> list[Post]:
        """From one to `most` free runners. Those whose time is up make way for new ones."""
        began, present = time.monotonic(), len(self.free())
        await self._dismiss([post for post in self.free() if began - post.began > TIME_SLICE])
        threads = await self.hire(most)
        expected = min(most, present or threads)
        while len(self.free()) < expected and time.monotonic() < began + GRACE:
            await asyncio.sleep(GLANCE)
        while not self.free():
            await asyncio.sleep(10 * GLANCE)
            await self.hire(most)
        return self.free()[:most]

    async def hire(self, most: int) -> int:
        """Keeps more tasks waiting than the cluster has threads for, and says how many it has.

        So an adaptive cluster grows, a new worker finds work, and a silent one can be stood in for.
        """
        threads = await self._client.nthreads()
        for key, task in list(self._tasks.items()):
            if task.done():
                del self._tasks[key]
                self._posts.pop(key, None)
                error = await task.exception() if task.status == "error" else None
                if error and not isinstance(error, KilledWorker):
                    raise error
        self._posts = {key: post for key, post in self._posts.items() if post.worker in threads}
        count: int = sum(threads.values())
        while len(self._tasks) <= min(most, 2 * count):
            key = f"sandtable-runner-{uuid.uuid4().hex}"
            self._tasks[key] = self._client.submit(_runner.run, self._topic, key=key)
        return count

    def ask(self, post: Post, request: Request | None) -> asyncio.Task[Reply]:
        """The reply is None if the runner or its worker is lost."""
        post.owes += 1
        return asyncio.ensure_future(self._ask(post, request))

    async def close(self) -> None:
        self._client.unsubscribe_topic(self._topic)
        free = self.free()
        keys = {post.key for post in free}
        await self._client.cancel([task for key, task in self._tasks.items() if key not in keys])
        await self._dismiss(free)
        self._tasks.clear()

    def _welcome(self, event: tuple[float, tuple[str, str]]) -> None:
        key, worker = event[1]
        if key in self._tasks:
            self._posts[key] = Post(key, worker)

    async def _dismiss(self, posts: list[Post]) -> None:
        if posts:
            ends = [asyncio.ensure_future(self._tasks[post.key].exception()) for post in posts]
            await asyncio.wait([self.ask(post, None) for post in posts] + ends, timeout=GRACE)
            for end in ends:
                end.cancel()

    async def _ask(self, post: Post, request: Request | None) -> Reply:
        run = self._client.run(_runner.call, post.key, request, workers=[post.worker])
        call = asyncio.ensure_future(run)
        reply: Reply = None
        try:
            while not (await asyncio.wait([call], timeout=PATIENCE))[0]:
                if not self._tasks or post.worker not in await self._client.nthreads():
                    return None
            reply = call.result()[post.worker]
        except OSError:
            pass
        finally:
            call.cancel()
            post.owes -= 1
            if reply is None and self._posts.get(post.key) is post:
                del self._posts[post.key]
        return reply
