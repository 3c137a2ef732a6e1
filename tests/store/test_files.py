import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from bot.errors import Refusal
from bot.services.restoring import restore
from bot.store import backups, files, health, opening
from bot.store.database import Database

MISPLACE_AN_INDEX = """
    CREATE TABLE t (a, b); CREATE INDEX i ON t (a); INSERT INTO t VALUES (1, 2);
    PRAGMA writable_schema = ON;
    UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i';
"""
"""Damage that leaves every page readable, as a stale write-ahead log can."""


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def version_of(path):
    with files.snapshot(path) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def tear_a_page(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"torn" * 100)


async def open_and_close(path):
    await (database := Database(path)).open()
    await database.close()


@pytest.fixture
async def path(tmp_path):
    await open_and_close(made := tmp_path / "50% ?#é.db")
    return made


async def test_a_new_file_is_private_current_and_durable(path):
    async with opening.writer(path) as db:
        (modes,) = await db.execute_fetchall(
            "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync"
        )
    assert modes == ("wal", 2, 1)
    assert version_of(path) == len(files.migrations())
    assert path.stat().st_mode & 0o077 == 0


async def test_a_failed_migration_leaves_the_format_before_it(path, monkeypatch):
    scripts = files.migrations()
    good, bad = (
        f"BEGIN; CREATE TABLE t{n} (x); {step} PRAGMA user_version = {len(scripts) + n}; COMMIT;"
        for n, step in ((1, ""), (2, "SELECT nonsense;"))
    )
    monkeypatch.setattr(opening, "migrations", lambda: [*scripts, good, bad])
    with pytest.raises(Refusal):
        await open_and_close(path)
    assert version_of(path) == len(scripts) + 1
    with files.snapshot(path) as db:
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    assert names & {"t1", "t2"} == {"t1"}


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "has format 99"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "another program's"),
        (lambda path: path.write_text("DISCORD_TOKEN=abc\n" * 20), "is damaged.*cheatdice restore"),
        (tear_a_page, "is damaged.*cheatdice restore"),
    ],
)
async def test_a_file_that_is_not_ours_to_write_is_refused_untouched(path, spoil, words):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=words):
        await open_and_close(path)
    assert path.read_bytes() == before


async def test_a_second_bot_is_refused_until_the_first_stops(path):
    first, second = Database(path), Database(path)
    await first.open()
    with pytest.raises(Refusal, match="Another Cheat Dice"):
        await second.open()
    await first.close()
    await second.open()
    await second.close()


def test_a_backup_overwrites_nothing_and_leaves_nothing_when_it_fails(path, tmp_path):
    with pytest.raises(Refusal, match="already exists"):
        backups.back_up(path, path)
    with pytest.raises(Refusal, match="no database at"):
        backups.back_up(tmp_path / "missing.db", tmp_path / "copy.db")
    path.write_text("not a database" * 20)
    with pytest.raises(Refusal, match="could not copy"):
        backups.back_up(path, tmp_path / "copy.db")
    assert list(tmp_path.glob("copy*")) == []


def test_a_damaged_database_is_not_backed_up_and_a_damaged_backup_is_not_restored(path, tmp_path):
    backups.back_up(path, backup := tmp_path / "backup.db")
    run_sql(backup, MISPLACE_AN_INDEX)
    before = path.read_bytes()
    with pytest.raises(Refusal, match="damaged"):
        backups.back_up(backup, tmp_path / "copy.db")
    with pytest.raises(Refusal, match="damaged"):
        asyncio.run(restore(backup, path))
    assert (path.read_bytes(), list(tmp_path.glob("*.partial")), list(tmp_path.glob("copy*"))) == (
        before,
        [],
        [],
    )


def test_a_restore_keeps_what_it_replaces_with_its_log(path, tmp_path, cli, monkeypatch):
    backups.back_up(path, backup := tmp_path / "backup.db")
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript("INSERT INTO erasures VALUES ('member', 5)")
        for ending in ("", "-wal"):  # as a kill leaves them: the row is only in the log
            shutil.copy(files.beside(path, ending), files.beside(crashed, ending))
    monkeypatch.setenv("DATABASE_PATH", str(crashed))
    assert [f"replaced-{n}." in cli("restore", backup) for n in (1, 2)] == [True, True]

    def erasures(name):
        with files.snapshot(tmp_path / name) as db:
            return db.execute("SELECT id FROM erasures").fetchall()

    assert (erasures("crashed.db"), erasures("crashed.db.replaced-1")) == ([], [(5,)])


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "no backup at"), (b"", "is empty"), (b"rolls" * 99, "not a database")],
)
def test_only_a_backup_can_be_restored(path, tmp_path, content, words):
    if content is not None:
        (tmp_path / "backup.db").write_bytes(content)
    with pytest.raises(Refusal, match=words):
        asyncio.run(restore(tmp_path / "backup.db", path))
    assert version_of(path) == len(files.migrations())


def test_a_restore_is_refused_while_the_bot_runs(path, tmp_path):
    backups.back_up(path, tmp_path / "backup.db")
    with closing(sqlite3.connect(files.lock_file(path))) as lock:
        assert backups.take_lock(lock)
        with pytest.raises(Refusal, match="is running"):
            asyncio.run(restore(tmp_path / "backup.db", path))


@pytest.mark.parametrize(
    ("name", "uri"),
    [
        (r"C:\dice\a b.db", "file:///C:/dice/a%20b.db"),
        (r"\\nas\dice\a.db", "file:////nas/dice/a.db"),
    ],
)
def test_windows_paths_become_uris_that_sqlite_takes(name, uri):
    assert files.read_only_uri(PureWindowsPath(name)) == f"{uri}?mode=ro"


def test_health_repeats_the_bots_report_until_it_is_too_old(path):
    with closing(sqlite3.connect(files.lock_file(path))) as lock:
        assert backups.take_lock(lock)
        health.report(path, "The bot is not connected to Discord.")
        assert "not connected" in health.state_of(path)
        health.report(path, health.WELL)
        os.utime(files.beside(path, ".health"), (0, time.time() - 60))
        assert "has not reported for" in health.state_of(path)


async def test_an_sqlite_that_is_too_old_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"3\.35\.5 or later"):
        await Database(tmp_path / "bot.db").open()
    assert not (tmp_path / "bot.db").exists()
