"""The database as a file: where it is, whose it is, and how other processes read it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path, PurePath

from bot.errors import Refusal

BUSY_SECONDS = 1.0
"""Discord allows 3 s for an answer, and a refusal has to fit inside them too."""

IDENTITY = """
    SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
    FROM pragma_user_version, pragma_application_id
"""
_APPLICATION_ID = int.from_bytes(b"DICE")


def migrations() -> list[str]:
    """Each script, oldest first. The nth takes `user_version` from n − 1 to n."""
    files = sorted(resources.files("bot.store.migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def check_identity(path: Path, version: int, application: int, tables: int) -> int:
    """Given a file's `IDENTITY`, return its format, or refuse a file that is not ours to use."""
    if tables and application != _APPLICATION_ID:
        raise Refusal(f"{path} is another program's database, so I will not touch it.")
    if version > (newest := len(migrations())):
        raise Refusal(
            f"{path} has format {version}, and this release reads up to {newest}. "
            "Upgrade Cheat Dice, or restore an older backup."
        )
    return version


def lock_file(path: Path) -> Path:
    """Name the file that a running bot keeps locked, and make sure that its folder exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return beside(path.resolve(), ".lock")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def read_only_uri(absolute: PurePath) -> str:
    """Write the URI with which SQLite opens a file for reading only."""
    uri = absolute.as_uri()
    if not uri.startswith("file:///"):  # SQLite takes the host of a UNC path only inside the path
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro"


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Give a consistent, read-only view of the database, also while the bot writes to it."""
    with closing(sqlite3.connect(read_only_uri(path.resolve()), BUSY_SECONDS, uri=True)) as db:
        db.execute("BEGIN")
        yield db


def cause_of(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
