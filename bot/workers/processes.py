"""A process for charts and other heavy work, so that none of it holds the event loop."""

import asyncio
import logging
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.errors import RESTARTING, Refusal
from bot.workers.child import Child, Crashed, Limits

log = logging.getLogger(__name__)

USUAL = Limits(seconds=30)
"""Several times what the largest file takes to read on a slow machine."""
LONG = Limits(seconds=600)
"""For jobs that grow with the log. An interaction can be answered for 15 minutes."""
IDLE_SECONDS = 120
"""After this long without a job, a worker exits and gives its memory back."""
_LEAST_ROOM = 15
_ROOM_FOR_A_LARGE_FILE = 145
"""A process that has fewer MiB left after a job is replaced, or the next could fail for its sake.

One that must be warmed up is slow to replace and takes only small jobs, so it needs the least.
"""

R = TypeVar("R")


class Worker:
    """One process. It starts on first use, is replaced if it dies, and exits when it is idle.

    It has the bot's own priority, so that charts keep coming on a busy machine.
    """

    def __init__(
        self, warm_up: Callable[[], None] | None = None, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        """`warm_up` runs in each new process, and its time counts against no job."""
        self._warm_up, self._idle_seconds = warm_up, idle_seconds
        self.seconds_worked = 0.0
        """How much of the processor's time all of its jobs have taken."""
        self._watcher = ThreadPoolExecutor(1)
        """Jobs queue for this thread, which waits on the process and holds it to its limits."""
        self._child: Child | None = None
        self._closed = False
        self._jobs = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], R], limits: Limits = USUAL) -> R:
        """Call a function in the process, and give its result."""
        loop = asyncio.get_running_loop()
        self._jobs += 1
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            return await loop.run_in_executor(self._watcher, self._run, job, limits)
        finally:
            self._jobs -= 1
            if not self._jobs and self._idle_seconds < math.inf:
                self._idle_timer = loop.call_later(
                    self._idle_seconds, self._watcher.submit, self._stop
                )

    def _run(self, job: Callable[[], R], limits: Limits) -> R:
        """Run a job, and once more if its process dies. That is safe, since jobs only read."""
        try:
            return self._attempt(job, limits)
        except Crashed:
            if not self._closed:
                log.warning("A worker process died. Starting another.")
            return self._attempt(job, limits)

    def _attempt(self, job: Callable[[], R], limits: Limits) -> R:
        """Run a job once, starting a process if there is none, and replacing a swollen one."""
        is_new = not (self._child and self._child.is_alive)
        if is_new and not self._closed:
            self._child = Child()
        if self._closed or not (child := self._child):  # it may have closed while that started
            self._stop()
            raise Refusal(RESTARTING)
        if is_new and self._warm_up:
            child.run(self._warm_up, USUAL)
        try:
            return child.run(job, limits)
        finally:
            self.seconds_worked += child.job_seconds
            room = _LEAST_ROOM if self._warm_up else _ROOM_FOR_A_LARGE_FILE
            if child.mebibytes > limits.mebibytes - room:
                child.kill()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        if child := self._child:
            child.kill()
