"""Backups, erasures, copies of the list, lost files and restores, in any order."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.services.privacy import Privacy
from bot.services.restoring import restore
from bot.services.saved import SavedRolls
from bot.services.service import fresh_seal
from bot.store import backups, erasure_list
from bot.store.database import Database

STEPS = ["join", "erase", "back_up", "copy_list", "put_list_back", "lose_list", "lose_database"]


class Host:
    """Each time that a member joins, they save a roll with a name that is never used again."""

    def __init__(self, folder):
        self.folder, self.path = folder, folder / "bot.db"
        self.list = erasure_list.path_for(self.path)
        self.backups, self.copies, self.names, self.erased = [], [], {}, set()

    async def _running(self, act):
        await (database := Database(self.path)).open()
        try:
            await (privacy := Privacy(database, None, fresh_seal)).keep_a_list()
            await act(privacy, SavedRolls(database, None, fresh_seal))
        finally:
            await database.close()

    async def join(self, member):
        self.names[name := f"roll {len(self.names)}x"] = member
        await self._running(lambda _, saved: saved.add(member, name, "1"))

    async def erase(self, member):
        await self._running(lambda privacy, _: privacy.erase_member(member, 0))
        self.erased |= {name for name, owner in self.names.items() if owner == member}

    async def back_up(self, _):
        if self.path.exists():
            self.backups.append(self.folder / f"backup-{len(self.backups)}")
            backups.back_up(self.path, self.backups[-1])

    async def copy_list(self, _):
        if self.list.exists():
            self.copies.append(shutil.copy(self.list, self.folder / f"list-{len(self.copies)}"))

    async def put_list_back(self, pick):
        if self.copies:
            shutil.copy(self.copies[pick % len(self.copies)], self.list)

    async def lose_list(self, _):
        self.list.unlink(missing_ok=True)

    async def lose_database(self, _):
        for ending in ("", "-wal", "-shm"):
            (self.folder / f"bot.db{ending}").unlink(missing_ok=True)

    async def restore(self, pick):
        if not self.backups:
            return
        try:
            done = await restore(self.backups[pick % len(self.backups)], self.path)
        except Refusal as refusal:
            if "out of date" not in str(refusal):
                raise
            return
        back = self.present() & self.erased
        assert done.doubt or not back
        self.erased -= back

    def present(self):
        with closing(sqlite3.connect(self.path)) as db:
            return {name for (name,) in db.execute("SELECT name FROM saved_rolls")}


def steps(*names):
    return [(name, 1) for name in names]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from([*STEPS, "erase", "restore"]), st.integers(1, 2))))
@example(steps("erase", "put_list_back", "lose_database"))
@example(steps("erase", "put_list_back", "lose_database", "back_up", "erase"))
@example(steps("erase", "lose_list", "lose_database", "restore"))
@example([*steps("erase", "put_list_back", "lose_database"), ("join", 2)])
def test_nobody_returns_unless_the_restore_said_that_they_might(middle):
    async def run(host):
        first = [("join", 2), *steps("join", "back_up", "copy_list")]
        for name, number in [*first, *middle, ("restore", 1), ("restore", 0)]:
            await getattr(host, name)(number)

    with TemporaryDirectory() as folder:
        asyncio.run(run(Host(Path(folder))))


async def test_a_list_that_is_older_than_the_backup_is_refused_until_a_newer_is_given(tmp_path):
    host = Host(tmp_path)
    for name, number in [*steps("join", "copy_list", "erase"), ("join", 2), ("back_up", 0)]:
        await getattr(host, name)(number)
    for name, number in [("erase", 2), ("copy_list", 0), ("put_list_back", 0)]:
        await getattr(host, name)(number)
    await host.lose_database(0)
    with pytest.raises(Refusal, match="out of date"):
        await restore(host.backups[0], host.path)
    assert not host.path.exists()
    assert (await restore(host.backups[0], host.path, even_if_old=True)).doubt
    assert (await restore(host.backups[0], host.path, host.copies[1:])).erasures == 1
    assert host.present() == set()


async def test_a_backup_of_release_1_2_loses_those_erased_since_the_upgrade(tmp_path):
    shutil.copy(backup := Path(__file__).parents[1] / "releases/1.2.0/bot.db", tmp_path)
    await (host := Host(tmp_path)).erase(102)
    assert (await restore(backup, host.path)).doubt is None
    assert host.present() == set()
