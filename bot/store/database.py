"""Runs transactions off the event loop: writes on one thread, reads on others.

A transaction is a plain function that runs from start to end on its thread. It cannot be
interleaved with another, or cancelled halfway, and it costs one hand-over, not one per statement.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue
from sqlite3 import Connection
from typing import TypeVar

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


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = ExitStack()
        self._readers: SimpleQueue[Connection] = SimpleQueue()

    async def open(self) -> None:
        await asyncio.to_thread(self._open)

    async def close(self) -> None:
        """Let queued transactions finish, then release the file."""
        await asyncio.to_thread(self._resources.close)

    async def write(self, action: Callable[[Connection], R]) -> R:
        """When this returns, all of the action is on disk. If it raises, none of it is."""
        queued = time.perf_counter()

        def in_turn() -> R:
            if time.perf_counter() - queued > _LONGEST_WAIT:
                raise Refusal(_BUSY)
            return _transact(self._writer, "BEGIN IMMEDIATE", action)

        return await asyncio.get_running_loop().run_in_executor(self._writing, in_turn)

    async def read(self, query: Callable[[Connection], R]) -> R:
        def with_a_reader() -> R:
            db = self._readers.get()
            try:
                return _transact(db, "BEGIN", query)
            finally:
                self._readers.put(db)

        return await asyncio.get_running_loop().run_in_executor(self._reading, with_a_reader)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased rows would otherwise linger."""
        checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
        await asyncio.get_running_loop().run_in_executor(
            self._writing, lambda: self._writer.execute(checkpoint).fetchall()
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


def _transact(db: Connection, begin: str, action: Callable[[Connection], R]) -> R:
    try:
        db.execute(begin)
        result = action(db)
        db.execute("COMMIT")
    except sqlite3.OperationalError as error:
        cause = error.sqlite_errorcode & 0xFF
        if cause != sqlite3.SQLITE_BUSY and cause not in _FULL_OR_FAILING:
            raise
        log.warning("A transaction was refused: %s", error)
        if cause == sqlite3.SQLITE_BUSY:
            raise Refusal(_BUSY) from None
        raise Refusal(
            "I could not save that, so nothing was changed. My host's disk may be full."
        ) from None
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")
    return result
