"""The database as a file: opening, claiming, migrating and copying it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from sqlite3 import Connection

from bot.errors import Refusal

BUSY_SECONDS = 1.0
"""Discord allows 3 s for an answer, and a refusal has to fit inside them too."""

_APPLICATION_ID = int.from_bytes(b"DICE")


def migrations() -> list[str]:
    """Each script, oldest first. The nth takes `user_version` from n − 1 to n."""
    files = (resources.files("bot.store") / "migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def claim(path: Path) -> Connection:
    """Lock a file beside the database. The system frees it however the process ends."""
    with _opening(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = _connect(f"{path.resolve()}.lock", timeout=0)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Refusal(
                f"Another Cheat Dice is using {path}. Stop it, or set another DATABASE_PATH."
            ) from None
        return lock


def open_for_writing(path: Path) -> Connection:
    with _opening(path):
        if not path.exists():
            path.touch(mode=0o600)  # it will hold open seals
        db = _connect(str(path))
        try:
            scripts = migrations()
            pending = scripts[_version(db, path, len(scripts)) :]
            for pragma in (
                "journal_mode=WAL",
                "synchronous=FULL",
                "foreign_keys=ON",
                "secure_delete=ON",
                "temp_store=MEMORY",
            ):
                db.execute(f"PRAGMA {pragma}")
            for script in pending:
                db.executescript(script)
            # A read-only file opens without complaint, so try a write now.
            db.executescript("BEGIN IMMEDIATE; DELETE FROM erasures WHERE 0; ROLLBACK;")
        except BaseException:
            db.close()
            raise
        return db


def open_for_reading(path: Path) -> Connection:
    return _connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


@contextmanager
def snapshot(path: Path) -> Iterator[Connection]:
    """A consistent, read-only view for another process, such as a worker."""
    with closing(open_for_reading(path)) as db:
        db.execute("BEGIN")
        yield db


def empty_log(db: Connection) -> bool:
    """Try to move the whole write-ahead log into the file, without waiting for any reader."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
    except sqlite3.OperationalError:  # a full disk, which must not fail the commit before it
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")


def back_up(path: Path, target: Path) -> None:
    """Copy everything committed so far, write-ahead log included, into one new file."""
    if not path.is_file():
        raise Refusal(f"There is no database at {path}. Check DATABASE_PATH.")
    if target.exists():
        raise Refusal(f"{target} already exists. Give a new name, so that nothing is overwritten.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(open_for_reading(path)) as db, closing(_connect(str(partial))) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.is_file():
            partial.unlink()
        raise Refusal(f"I could not copy {path} to {target}: {_cause(error)}.") from None


def _connect(name: str, *, timeout: float = BUSY_SECONDS, uri: bool = False) -> Connection:
    return sqlite3.connect(
        name, timeout=timeout, isolation_level=None, check_same_thread=False, uri=uri
    )


def _version(db: Connection, path: Path, newest: int) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise Refusal(
            f"{path} has format {version}, and this release reads up to {newest}. "
            "Upgrade Cheat Dice, or restore an older backup."
        )
    is_ours = db.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not is_ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Refusal(f"{path} is another program's database. Set another DATABASE_PATH.")
    return version


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Refusal(
            f"I cannot write the database {path}: {_cause(error)}. "
            "Set DATABASE_PATH to a file in a folder that this user may write to."
        ) from None


def _cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
