"""Runs transactions off the event loop: writes on one thread, reads on others.

An action is a plain function that runs from start to end on its thread, so it cannot be
interleaved with another or cancelled halfway. Actions that arrive during one commit share the
next, each inside a savepoint of its own. That saves them a disk flush and a hand-over each.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from sqlite3 import Connection
from typing import Generic, TypeVar

from bot.errors import Refusal
from bot.store import files

log = logging.getLogger(__name__)

R = TypeVar("R")

_READERS = 2
_LONGEST_WAIT = 1.5
"""A write that has queued for longer could not be answered in time, so it is not begun."""

_FULL_OR_FAILING = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}
_BUSY = "My records are busy, so nothing was changed. Please try again in a moment."


@dataclass
class _Write(Generic[R]):
    action: Callable[[Connection], R]
    queued: float = field(default_factory=time.perf_counter)
    result: R = field(init=False)
    error: Exception | None = None

    def attempt(self, db: Connection) -> None:
        """A failure undoes this action alone, unless it is the file that has failed."""
        if time.perf_counter() - self.queued > _LONGEST_WAIT:
            self.error = Refusal(_BUSY)
            return
        db.execute("SAVEPOINT action")
        try:
            self.result = self.action(db)
        except Exception as error:
            if _refusal_for(error) or not db.in_transaction:
                raise
            self.error = error
            db.execute("ROLLBACK TO action")
        db.execute("RELEASE action")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = ExitStack()
        self._readers: SimpleQueue[Connection] = SimpleQueue()
        self._turn = asyncio.Lock()
        self._unscrubbed = False
        self._waiting: list[Callable[[Connection], None]] = []

    async def open(self) -> None:
        await asyncio.to_thread(self._open)

    async def close(self) -> None:
        """Let queued actions finish, then release the file."""
        await asyncio.sleep(0)  # for a commit that has been started to take its place in line
        async with self._turn:
            await asyncio.to_thread(self._resources.close)

    async def write(self, action: Callable[[Connection], R]) -> R:
        """When this returns, all of the action is on disk. If it raises, none of it is."""
        if not self._waiting:
            self._next_commit = asyncio.create_task(self._commit_waiting())
        write = _Write(action)
        self._waiting.append(write.attempt)
        await asyncio.shield(self._next_commit)
        if write.error:
            raise write.error
        return write.result

    async def read(self, query: Callable[[Connection], R]) -> R:
        def with_a_reader() -> R:
            db = self._readers.get()
            try:
                with _transaction(db, "BEGIN"):
                    return query(db)
            finally:
                self._readers.put(db)

        return await asyncio.get_running_loop().run_in_executor(self._reading, with_a_reader)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased rows would otherwise linger.

        A reader, such as an export, can prevent that. Then each later commit tries again.
        """
        async with self._turn:
            await self._try_to_scrub()

    async def _commit_waiting(self) -> None:
        def commit() -> None:
            with _transaction(self._writer, "BEGIN IMMEDIATE"):
                for attempt in attempts:
                    attempt(self._writer)

        async with self._turn:
            attempts, self._waiting = self._waiting, []
            await asyncio.get_running_loop().run_in_executor(self._writing, commit)
            if self._unscrubbed:
                await self._try_to_scrub()

    async def _try_to_scrub(self) -> None:
        self._unscrubbed = not await asyncio.get_running_loop().run_in_executor(
            self._writing, files.empty_log, self._writer
        )

    def _open(self) -> None:
        with ExitStack() as stack:
            stack.enter_context(closing(files.claim(self.path)))
            self._writer = stack.enter_context(closing(files.open_for_writing(self.path)))
            for _ in range(_READERS):
                self._readers.put(stack.enter_context(closing(files.open_for_reading(self.path))))
            self._writing = stack.enter_context(ThreadPoolExecutor(1, "write"))
            self._reading = stack.enter_context(ThreadPoolExecutor(_READERS, "read"))
            self._resources = stack.pop_all()


@contextmanager
def _transaction(db: Connection, begin: str) -> Iterator[None]:
    try:
        db.execute(begin)
        yield
        db.execute("COMMIT")
    except sqlite3.OperationalError as error:
        if not (refusal := _refusal_for(error)):
            raise
        log.warning("A transaction was refused: %s", error)
        raise refusal from None
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def _refusal_for(error: Exception) -> Refusal | None:
    """What to tell the member, if the fault lies with the file and is no bug."""
    cause = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if cause in _FULL_OR_FAILING:
        return Refusal("I could not save that, so nothing was changed. My host's disk may be full.")
    return Refusal(_BUSY) if cause == sqlite3.SQLITE_BUSY else None
