"""How the bot opens its database: it claims the file, checks it and brings it up to date."""

import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite
from aiosqlite import Connection

from bot.errors import Refusal
from bot.store.files import (
    BUSY_SECONDS,
    IDENTITY,
    cause_of,
    check_identity,
    lock_file,
    migrations,
    read_only_uri,
)
from bot.store.migrations import functions
from bot.store.queries import first_column

OLDEST_SQLITE = (3, 35, 5)
"""3.35 brought DROP COLUMN, which could corrupt a file until 3.35.5."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;  -- on macOS, a plain fsync stops at the drive's cache
    PRAGMA journal_size_limit = 8388608;  -- the log shrinks back after a long read has swollen it
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
"""


@asynccontextmanager
async def claim(path: Path) -> AsyncIterator[None]:
    """Lock a file beside the database. The system frees it however the process ends."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version}, and I need "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. The Python that `make run` fetches "
            "has it, and so does the Docker image."
        )
    async with AsyncExitStack() as stack:
        with _explained(path):
            lock = await stack.enter_async_context(_connect(_private_file(lock_file(path))))
            try:
                await lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise Refusal(
                    f"Another Cheat Dice is using {path}. Stop it, or set another DATABASE_PATH."
                ) from None
        yield


@asynccontextmanager
async def writer(path: Path) -> AsyncIterator[Connection]:
    """Connect for writing, after creating or migrating the file."""
    async with AsyncExitStack() as stack:
        with _explained(path):
            db = await stack.enter_async_context(_connect(_private_file(path)))
            (identity,) = await db.execute_fetchall(IDENTITY)
            version = check_identity(path, *identity)
            if (findings := await first_column(db, "PRAGMA quick_check(1)")) != ["ok"]:
                raise _damaged(path, findings[0].splitlines()[-1])
            await functions.register(db)
            for script in (_PRAGMAS, *migrations()[version:]):
                await db.executescript(script)
            await prove_writable(db)  # a read-only file opens without complaint
        yield db


def reader(path: Path) -> Connection:
    return _connect(read_only_uri(path.resolve()), uri=True)


async def prove_writable(db: Connection) -> None:
    """Make a write that changes nothing, but has to reach the disk."""
    await db.execute(f"PRAGMA user_version = {len(migrations())}")


async def empty_log(db: Connection) -> bool:
    """Try to move the whole write-ahead log into the file, without waiting for any reader."""
    await db.execute_fetchall("PRAGMA busy_timeout = 0")
    try:
        return await first_column(db, "PRAGMA wal_checkpoint(TRUNCATE)") == [0]
    except sqlite3.OperationalError:  # a full disk, which must not fail the commit before it
        return False
    finally:
        await db.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")


class _Connection(sqlite3.Connection):
    def executemany(self, sql: str, rows: Any, /) -> sqlite3.Cursor:
        """Close the cursor here, on the connection's own thread.

        Left open, it resets its statement when the event loop frees it, perhaps in mid-use.
        """
        with closing(super().executemany(sql, rows)) as cursor:
            return cursor


def _connect(name: str, *, uri: bool = False) -> Connection:
    return aiosqlite.connect(
        name, timeout=BUSY_SECONDS, isolation_level=None, uri=uri, factory=_Connection
    )


def _private_file(path: Path) -> str:
    """Make sure that a file can be opened. If aiosqlite cannot, its thread prints a traceback."""
    if not path.exists():
        path.touch(mode=0o600)  # it will hold seals that are still secret
    if path.is_dir() or not os.access(path, os.R_OK):
        raise OSError(f"{path.name} is no file that I may open")
    return str(path)


def _damaged(path: Path, finding: str) -> Refusal:
    """Make the refusal for a damaged database."""
    return Refusal(
        f"{path} is damaged ({finding}). Put a backup in its place with "
        "cheatdice restore FILE, or set another DATABASE_PATH."
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn a failure to open the database into a refusal that names the cause."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise _damaged(path, str(error)) from None
        raise Refusal(
            f"I cannot write the database {path}: {cause_of(error)}. "
            "Set DATABASE_PATH to a file in a folder that this user may write to."
        ) from None
