"""The bot's connections to its database: one writer under a lock, and a few readers.

An action is a coroutine function that awaits nothing but the connection it is given. Actions that
arrive during one commit share the next, which saves each of them a disk flush.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from aiosqlite import Connection

from bot.errors import RESTARTING, Refusal
from bot.store import opening

log = logging.getLogger(__name__)

R = TypeVar("R")
Query = Callable[[Connection], Awaitable[R]]

_READERS = 2
_WRITES_A_COMMIT = 64
"""Nobody is answered before their commit, so under load each one is kept short."""
_LONGEST_WAIT = 2.0
"""A write that has queued for longer could not be answered in time, so it is not begun."""

_BUSY = "My records are busy, so nothing was changed. Please try again in a moment."
_NOT_SAVED = "I could not save that, so nothing was changed. My host's disk"
_WRITE_FAULTS = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_FULL: f"{_NOT_SAVED} may be full.",
    sqlite3.SQLITE_IOERR: f"{_NOT_SAVED} may be full, or failing.",
    sqlite3.SQLITE_READONLY: f"{_NOT_SAVED} has become read-only.",
}
"""What members are told when the file is at fault. Any other error is a bug."""
_READ_FAULTS = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_INTERRUPT: RESTARTING,
    sqlite3.SQLITE_IOERR: "I could not read my records. My host's disk may be failing.",
}


@dataclass
class _Write(Generic[R]):
    action: Query[R]
    queued: float = field(default_factory=time.perf_counter)
    result: R = field(init=False)
    error: Exception | None = None

    async def attempt(self, db: Connection) -> None:
        """Run the action. A failure undoes it alone, unless it is the file that has failed."""
        if time.perf_counter() - self.queued > _LONGEST_WAIT:
            self.error = Refusal(_BUSY)
            return
        await db.execute("SAVEPOINT action")  # the commit releases them all
        try:
            self.result = await self.action(db)
        except Exception as error:
            if _cause(error) in _WRITE_FAULTS or not db.in_transaction:
                raise
            self.error = error
            await db.execute("ROLLBACK TO action")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections = AsyncExitStack()
        self._readers: asyncio.Queue[Connection] = asyncio.Queue()
        self._scanners: asyncio.Queue[Connection] = asyncio.Queue()
        self._writing = asyncio.Lock()
        self._joinable: list[_Write[Any]] = []
        """The writes of the last commit in line, until it begins."""
        self._unfinished = 0
        self._seconds_a_write = 0.0  # a moving average
        self._unscrubbed = False

    async def open(self) -> None:
        """Claim the file, bring it up to date and connect, or refuse with the cause."""
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(opening.claim(self.path))
            self._writer = await stack.enter_async_context(opening.writer(self.path))
            for line in [self._readers] * _READERS + [self._scanners]:
                line.put_nowait(db := await stack.enter_async_context(opening.reader(self.path)))
                stack.push_async_callback(db.interrupt)  # or closing would wait for a long scan
            self._connections = stack.pop_all()

    async def close(self) -> None:
        """Let queued actions finish, then release the file."""
        await asyncio.sleep(0)  # for a commit that has been started to take its place in line
        async with self._writing:
            await self._connections.aclose()

    async def write(self, action: Query[R]) -> R:
        """Run an action. When this returns all of it is on disk, and if this raises none is.

        The action runs in the commit's own task, so cancelling a caller cuts nothing short.
        """
        if len(self._joinable) in (0, _WRITES_A_COMMIT):
            self._joinable = []
            self._last_commit = asyncio.create_task(self._commit(self._joinable))
        self._joinable.append(write := _Write(action))
        self._unfinished += 1
        try:
            await asyncio.shield(self._last_commit)
        finally:
            self._unfinished -= 1
        if write.error:
            raise write.error
        return write.result

    @property
    def is_swamped(self) -> bool:
        """Whether so many writes are waiting that one more might be too late to be begun."""
        return self._unfinished * self._seconds_a_write > 0.75 * _LONGEST_WAIT

    async def read(self, query: Query[R]) -> R:
        """Run a quick query on a snapshot, without waiting for the writer."""
        return await _read_in_line(self._readers, query)

    async def scan(self, query: Query[R]) -> R:
        """Like `read`, for a query that grows with the log. It never holds up a quick one."""
        return await _read_in_line(self._scanners, query)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased rows would otherwise linger.

        A reader, such as an export, can prevent that. Then each later commit tries again.
        """
        async with self._writing:
            self._unscrubbed = not await opening.empty_log(self._writer)

    async def _commit(self, writes: list[_Write[Any]]) -> None:
        """Run a batch of writes in one transaction, each undone alone if it fails."""
        async with self._writing:
            if self._joinable is writes:
                self._joinable = []
            async with _transaction(self._writer, "BEGIN IMMEDIATE", _WRITE_FAULTS):
                for write in writes:
                    began = time.perf_counter()
                    await write.attempt(self._writer)
                    self._seconds_a_write += (
                        time.perf_counter() - began - self._seconds_a_write
                    ) / 20
                await self._writer.commit()
            if self._unscrubbed:
                self._unscrubbed = not await opening.empty_log(self._writer)


async def _read_in_line(connections: asyncio.Queue[Connection], query: Query[R]) -> R:
    db = await connections.get()
    try:
        async with _transaction(db, "BEGIN", _READ_FAULTS):
            return await query(db)
    finally:
        connections.put_nowait(db)


@asynccontextmanager
async def _transaction(db: Connection, begin: str, faults: dict[int, str]) -> AsyncIterator[None]:
    """Roll back whatever the block does not commit, and turn the file's faults into refusals."""
    try:
        await db.execute(begin)
        yield
    except BaseException as error:
        await db.rollback()  # whatever `in_transaction` says: a cancelled BEGIN may be under way
        if _cause(error) not in faults:
            raise
        log.warning("A transaction was refused: %s", error)
        raise Refusal(faults[_cause(error)]) from None
    if db.in_transaction:
        await db.rollback()


def _cause(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
