"""The list of erasures. It is kept in the database, and in a file that outlives a damaged one.

The file's first line is a random key, and each later line is an HMAC of one erased id under that
key. So it names nobody, but a restore can tell which of a backup's ids are on it.
"""

import hashlib
import hmac
import os
import secrets
import sqlite3
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from aiosqlite import Connection

from bot.errors import Refusal
from bot.store.files import beside, cause_of, snapshot
from bot.store.queries import first_column, for_each

Entries = Counter[tuple[str, str]]
"""How many times each id was erased, by the key and the id's digest under it."""

_file_lock = threading.Lock()


@dataclass(frozen=True)
class ListFile:
    key: str
    digests: list[str]
    """Oldest first."""

    def entries(self, first: int | None = None) -> Entries:
        return Counter((self.key, digest) for digest in self.digests[:first])


@dataclass(frozen=True)
class Known:
    """What one database says about erasures."""

    entries: Entries
    """Empty before format 13, which only counted the lines of its list."""
    key: str | None
    list_name: str | None
    """The `name_of` its key."""
    count: int
    """How many entries there are under that key."""
    lineage: str | None


def name_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def digest_of(key: str, scope: str, erased: int) -> str:
    return hmac.new(key.encode(), f"{scope}:{erased}".encode(), "sha256").hexdigest()


def path_for(database: Path) -> Path:
    return beside(database, ".erasures")


def read_file(path: Path) -> ListFile | None:
    try:
        lines = path.read_text("ascii", "replace").split() if path.exists() else []
    except OSError as error:
        raise Refusal(f"I cannot read {path}: {cause_of(error)}.") from None
    return ListFile(lines[0], lines[1:]) if lines else None


def complete_file(path: Path, key: str, entries: Entries) -> None:
    """Add whichever entries the file lacks, and start it if there is none. It only ever grows."""
    with _file_lock:
        found = read_file(path)
        key, lines = (found.key, []) if found else (key, [key])
        lacking = entries - (found.entries() if found else Counter())
        lines += [digest for its_key, digest in lacking.elements() if its_key == key]
        if not lines:
            return
        try:
            path.touch(mode=0o600)
            with path.open("a", encoding="ascii") as file:
                # A newline comes first, so that a line cut short by a crash spoils no other.
                file.writelines(f"\n{line}" for line in lines)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise Refusal(f"I cannot keep {path}: {cause_of(error)}.") from None


def known_to(database: Path) -> Known | None:
    """Ask a database of any format what it knows. None if it is gone, damaged or has no list."""
    try:
        with snapshot(database) as db:
            row, entries = db.execute("SELECT * FROM host"), Entries()
            host = dict(zip((column[0] for column in row.description), row.fetchone(), strict=True))
            if "lineage" in host:
                rows = db.execute("SELECT key, digest, times FROM listed_erasures")
                entries.update({(key, digest): times for key, digest, times in rows})
    except sqlite3.Error:
        return None
    name, count = host["erasure_list"], host["erasures_seen"]
    return Known(entries, host.get("erasure_key"), name, count, host.get("lineage", name))


async def stored(db: Connection) -> tuple[str, Entries]:
    """Give the key for new entries, and every entry that the database has."""
    (key,) = await first_column(db, "SELECT erasure_key FROM host")
    rows = await db.execute_fetchall("SELECT key, digest, times FROM listed_erasures")
    return key, Counter({(its_key, digest): times for its_key, digest, times in rows})


async def take_in(db: Connection, entries: Entries, key: str | None = None) -> None:
    """Add whichever entries the database lacks. `key` is for new ones: by default, its own."""
    await for_each(
        db,
        "INSERT INTO listed_erasures VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET times = max(times, ?3)",
        ((*entry, times) for entry, times in entries.items()),
    )
    key = key or await _key(db)
    await db.execute(
        "UPDATE host SET erasure_key = ?1, erasure_list = ?2,"
        " erasures_seen = (SELECT ifnull(sum(times), 0) FROM listed_erasures WHERE key = ?1)",
        (key, name_of(key)),
    )


async def add(db: Connection, scope: str, erased: int) -> None:
    """List an erasure in the database. The file gets it only once that has been committed."""
    key = await _key(db)
    await db.execute(
        "INSERT INTO listed_erasures VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET times = times + 1",
        (key, digest_of(key, scope, erased)),
    )
    await take_in(db, Counter(), key)


async def start_lineage(db: Connection) -> None:
    await db.execute("UPDATE host SET lineage = hex(randomblob(8))")


async def _key(db: Connection) -> str:
    """Give the database's key for new entries, or a fresh one if it has none yet."""
    (key,) = await first_column(db, "SELECT erasure_key FROM host")
    return key or secrets.token_hex(32)
