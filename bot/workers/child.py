"""A process that runs jobs one at a time, and stops any that takes too long or too much.

A few kilobytes of workbook can ask for gigabytes, in more ways than could be looked for beforehand.
"""

import _thread
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, TypeVar

import psutil

from bot.errors import Refusal

R = TypeVar("R")

_MEBIBYTE = 2**20
_WATCH_SECONDS = 0.005
"""Memory is filled at about 2 GB a second, so a job overshoots by some 10 MB at most."""


_GRACE_SECONDS, _GRACE_MEBIBYTES = 0.25, 25
"""A job that has been told to stop may take this much more. Then its process is killed."""
_SPARE_WALL_SECONDS = 240
"""How long a busy host may keep a job from the processor."""


class Limits(NamedTuple):
    seconds: float
    """Of the processor's time, so that a busy host refuses no more than an idle one."""
    mebibytes: int = 256
    """How far the process may grow beyond its size at birth."""

    @property
    def wall_seconds(self) -> float:
        return self.seconds + _SPARE_WALL_SECONDS


class OverLimit(Refusal):
    """A job was stopped for taking too long or too much."""


class Crashed(Refusal):
    """The process died, and not for passing a limit."""


class Child:
    def __init__(self, method: str = "spawn") -> None:
        context: Any = multiprocessing.get_context(method)
        (self._pipe, jobs) = context.Pipe()
        (self._stops, stops) = context.Pipe()
        self._process = context.Process(target=_serve, args=(jobs, stops), daemon=True)
        self._process.start()
        jobs.close()
        stops.close()
        self._watched = psutil.Process(self._process.pid)
        self._at_birth = self._size() if method == "fork" else 0
        self._jobs_sent = 0
        self.job_seconds = 0.0
        """How much of the processor's time the latest job took."""

    @property
    def mebibytes(self) -> float:
        return self._size() - self._at_birth

    def _size(self) -> float:
        """Give the process's resident memory in MiB, or 0 if it has gone."""
        with suppress(psutil.Error):
            return self._watched.memory_info().rss / _MEBIBYTE
        return 0

    @property
    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def run(self, job: Callable[[], R], limits: Limits) -> R:
        """Give a job's result, or raise what it raised. One that passes a limit is stopped."""
        too_large = OverLimit(
            f"That takes over {limits.mebibytes:,} MiB of memory, which is the limit."
        )
        self._jobs_sent += 1
        result: R
        try:
            if refusal := self._watch(job, limits, too_large):
                self._stop_job(limits)
            else:
                result, refusal = self._pipe.recv()
        except (EOFError, OSError):
            self.kill()
            # Compiled code aborts when the system refuses it memory outright.
            if self._process.exitcode == -signal.SIGABRT:
                raise too_large from None
            raise Crashed(
                "The process that does my heavy work crashed. Please try again."
            ) from None
        except BaseException:
            self.kill()
            raise
        if refusal:
            raise too_large if isinstance(refusal, MemoryError) else refusal
        return result

    def _watch(self, job: Callable[[], R], limits: Limits, too_large: Refusal) -> Exception | None:
        """Start a job, and wait until it has an answer or has passed a limit."""
        began = self._cpu_seconds()
        deadline = time.monotonic() + limits.wall_seconds
        self._pipe.send((self._jobs_sent, job, limits.wall_seconds))
        while True:
            has_answer = self._pipe.poll(_WATCH_SECONDS)
            self.job_seconds = max(0, self._cpu_seconds() - began)
            if has_answer:
                return None
            if self.mebibytes > limits.mebibytes:
                return too_large
            if self.job_seconds > limits.seconds:
                return OverLimit(f"That takes over {limits.seconds:g} s, which is the limit.")
            if time.monotonic() > deadline:
                return Refusal("My host is too busy to finish that. Please try again later.")

    def _stop_job(self, limits: Limits) -> None:
        """Interrupt the job, which saves starting a new process. Compiled code may not listen."""
        self._stops.send(self._jobs_sent)
        deadline = time.monotonic() + _GRACE_SECONDS
        while time.monotonic() < deadline and self.mebibytes < limits.mebibytes + _GRACE_MEBIBYTES:
            if self._pipe.poll(_WATCH_SECONDS):
                self._pipe.recv()
                return
        self.kill()

    def _cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            times = self._watched.cpu_times()
            return float(times.user + times.system)
        return 0

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def run_once(job: Callable[[], R], limits: Limits) -> R:
    """Run one job for the command line, which has no threads and so may fork where that is safe."""
    child = Child("fork" if sys.platform == "linux" else "spawn")
    try:
        return child.run(job, limits)
    finally:
        child.kill()


class _Stopped(BaseException):
    """Raised within a job that the parent has told to stop."""


class _Interrupter:
    """Stops the running job when the parent names it, and exits when the parent does."""

    def __init__(self, stops: Connection) -> None:
        self.running: int | None = None
        self._named = 0
        # Ctrl-C also sends SIGINT, to the whole group. It names no job, and so does nothing.
        signal.signal(signal.SIGINT, self._on_signal)
        threading.Thread(target=self._listen, args=(stops,), daemon=True).start()

    def _on_signal(self, *_: object) -> None:
        """Stop the running job, if it is the one that the parent named."""
        if self.running == self._named:
            self.running = None
            raise _Stopped

    def _listen(self, stops: Connection) -> None:
        """Wait for the parent to name a job to stop, and exit when the parent goes."""
        parent = multiprocessing.parent_process()
        assert parent
        with suppress(EOFError, OSError):
            while parent.sentinel not in wait([parent.sentinel, stops]):
                self._named = stops.recv()
                _thread.interrupt_main()
        os._exit(0)


def _serve(pipe: Connection, stops: Connection) -> None:
    """Run each job that comes down the pipe, and send back its result or its error."""
    interrupter = _Interrupter(stops)
    os.dup2(nowhere := os.open(os.devnull, os.O_WRONLY), 2)  # the parent does the explaining
    with suppress(EOFError):
        while True:
            number, job, seconds = pipe.recv()
            # If the parent is killed while compiled code holds Python's lock, only this can run.
            faulthandler.dump_traceback_later(seconds + 1, exit=True, file=nowhere)
            try:
                interrupter.running = number
                answer = _attempt(job)
                interrupter.running = None
            except _Stopped:
                answer = None, None
            pipe.send(answer)
            faulthandler.cancel_dump_traceback_later()
            del job, answer  # they may be large


def _attempt(job: Callable[[], R]) -> tuple[R | None, Exception | None]:
    """Run a job, and give its result and None, or None and what it raised."""
    try:
        return job(), None
    except Exception as error:
        if not isinstance(error, Refusal):
            error.add_note(traceback.format_exc())
        return None, error
