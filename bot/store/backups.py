"""Taking backups, and putting one back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from aiosqlite import Connection

from bot.errors import Refusal
from bot.store import erasure_list
from bot.store.files import IDENTITY, beside, cause_of, check_identity, lock_file, snapshot

_PARTS = ("", "-wal", "-shm")
"""The endings of the files that make up one database."""


def back_up(path: Path, target: Path) -> None:
    """Copy everything committed so far, write-ahead log included, into one new, checked file."""
    if not path.is_file():
        raise Refusal(f"There is no database at {path}. Check DATABASE_PATH.")
    if target.exists():
        raise Refusal(f"{target} already exists. Give a new name, so that nothing is overwritten.")
    with _checked_copy(path, target) as copy:
        copy.replace(target)


@contextmanager
def replacing(backup: Path, path: Path) -> Iterator[tuple[Path, Path | None]]:
    """Give the block a checked copy of a backup, which then takes the database's place.

    The block also gets the name under which the present database will be kept, if there is one.
    """
    if not backup.is_file():
        raise Refusal(f"There is no backup at {backup}.")
    with _checked_copy(backup, path) as copy, closing(sqlite3.connect(lock_file(path))) as lock:
        if not take_lock(lock):
            raise Refusal(f"Cheat Dice is running on {path}. Stop it, and then restore.")
        owner = (path if path.exists() else path.parent).stat()
        parts = [ending for ending in _PARTS if beside(path, ending).exists()]
        names = (beside(path, f".replaced-{number}") for number in count(1))
        kept = next(name for name in names if not any(beside(name, end).exists() for end in _PARTS))
        yield copy, kept if parts else None
        with closing(sqlite3.connect(copy)) as db:
            db.execute("PRAGMA journal_mode = DELETE")  # takes the log into the one file
        # Root may be restoring for a bot that runs as a user of its own.
        for file in (copy, lock_file(path), erasure_list.path_for(path)):
            if file.exists() and file.stat().st_uid != owner.st_uid and os.geteuid() == 0:
                os.chown(file, owner.st_uid, owner.st_gid)
        for ending in parts:  # the log too, which would corrupt whatever took its place
            beside(path, ending).rename(beside(kept, ending))
        copy.replace(path)


async def move_ids_past(db: Connection, now: float) -> None:
    """Start every id that a button may carry from the time in milliseconds.

    No bot gives out a thousand a second, so that is past them all, also after an earlier restore.
    """
    await db.execute(
        "INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master WHERE type = 'table'"
        " AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"
    )
    await db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (int(now * 1000),))


def take_lock(lock: sqlite3.Connection) -> bool:
    """Try to hold the lock file until this connection closes. A running bot has it already."""
    try:
        lock.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


@contextmanager
def _checked_copy(source: Path, target: Path) -> Iterator[Path]:
    """Copy a database to a temporary name beside `target`, and refuse it unless it is sound."""
    partial = beside(target, ".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove(partial)
        partial.touch(mode=0o600)
        with snapshot(source) as db, closing(sqlite3.connect(partial)) as copy:
            if not check_identity(source, *db.execute(IDENTITY).fetchone()):
                raise Refusal(f"{source} is empty.")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            (finding,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if finding != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({finding.splitlines()[-1]})")
        yield partial
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"I could not copy {source} to {target}: {cause_of(error)}.") from None
    finally:
        _remove(partial)


def _remove(database: Path) -> None:
    for ending in (*_PARTS, ".lock", ".erasures"):
        if beside(database, ending).is_file():
            beside(database, ending).unlink()
