"""Shares the two worker processes, so that a small job never waits for a long one.

Every job starts as a small one. If it outgrows that, it is stopped and joins the long queue, to be
run again from its start. Jobs only read, so that is safe.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from cachetools import TTLCache

from bot.errors import Refusal
from bot.workers.child import Limits, OverLimit
from bot.workers.processes import USUAL, Worker

SMALL = Limits(seconds=1, mebibytes=190)
_BRIEF = Limits(seconds=0.25, mebibytes=SMALL.mebibytes)
"""What counts as small for a member who has a long job already. It is enough for a chart."""
_LONGEST_WAIT_SECONDS = 240
_REMEMBERED_SECONDS, _MOST_REMEMBERED = 600, 20_000
"""What a member has used is forgotten once they have had no job for this long."""

asker: ContextVar[int] = ContextVar("asker", default=0)
"""The member whose request the present task is answering. Their jobs are charged to them."""

P = ParamSpec("P")
R = TypeVar("R")


class Workers:
    def __init__(self, small: Worker, long: Worker) -> None:
        used = TTLCache[int, float, float](_MOST_REMEMBERED, _REMEMBERED_SECONDS)
        self._small = _Queue(small, used)
        self._long = _Queue(long, used)

    async def run(self, job: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a function in a worker process, within the usual limits, and give its result."""
        return await self.run_within(USUAL, partial(job, *args, **kwargs))

    async def run_within(self, limits: Limits, job: Callable[[], R]) -> R:
        """Run a job as a small one or, if it outgrows that, as a long one within `limits`."""
        member = asker.get()
        with suppress(OverLimit):
            async with self._small.turn(member) as worker:
                return await worker.run(job, _BRIEF if self._long.has_job_of(member) else SMALL)
        async with self._long.turn(member) as worker:
            return await worker.run(job, limits)

    def close(self) -> None:
        self._small.worker.close()
        self._long.worker.close()


class _Queue:
    """Gives a worker to one job at a time: that of the member who has used the fewest seconds."""

    def __init__(self, worker: Worker, used: TTLCache[int, float, float]) -> None:
        self.worker, self._used = worker, used
        self._members: dict[asyncio.Event, int] = {}
        """Whose each job is, by the event that starts it. A set one is running."""

    def has_job_of(self, member: int) -> bool:
        return member in self._members.values()

    @asynccontextmanager
    async def turn(self, member: int) -> AsyncIterator[Worker]:
        """Wait for the worker, and charge the member for what the block has it do."""
        self._members[start := asyncio.Event()] = member
        try:
            self._start_next()
            await _wait_for(start)
            before = self.worker.seconds_worked
            try:
                yield self.worker
            finally:
                seconds = self.worker.seconds_worked - before
                self._used[member] = self._used.get(member, 0) + seconds
        finally:
            del self._members[start]
            self._start_next()

    def _start_next(self) -> None:
        if self._members and not any(start.is_set() for start in self._members):
            min(self._members, key=lambda start: self._used.get(self._members[start], 0)).set()


async def _wait_for(start: asyncio.Event) -> None:
    """Wait for a job's turn, or refuse if that takes too long."""
    try:
        async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
            await start.wait()
    except TimeoutError:
        raise Refusal("I am busy with other long jobs. Please try again later.") from None
