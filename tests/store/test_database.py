import asyncio
import threading

import pytest

from bot.errors import Refusal
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    await (opened := Database(tmp_path / "bot.db")).open()
    await opened.write(lambda db: db.execute("CREATE TABLE halves (half)"))
    yield opened
    await opened.close()


def halves(db):
    return [half for (half,) in db.execute("SELECT half FROM halves")]


def two_halves(between=lambda: None):
    def action(db):
        db.execute("INSERT INTO halves VALUES (1)")
        between()
        db.execute("INSERT INTO halves VALUES (2)")

    return action


async def test_actions_that_fail_among_others_leave_nothing(database):
    actions = [two_halves(), two_halves(lambda: 1 / 0)] * 20
    results = await asyncio.gather(*map(database.write, actions), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), ZeroDivisionError] * 20
    assert await database.read(halves) == [1, 2] * 20


async def test_a_write_is_unseen_until_whole_and_outlasts_its_callers_cancellation(database):
    halfway, carry_on = threading.Event(), threading.Event()
    writing = asyncio.create_task(
        database.write(two_halves(lambda: (halfway.set(), carry_on.wait())))
    )
    await asyncio.to_thread(halfway.wait)
    writing.cancel()
    seen = await database.read(halves)
    carry_on.set()
    assert (seen, await database.write(halves)) == ([], [1, 2])


async def test_a_write_that_could_no_longer_be_answered_is_not_begun(database, monkeypatch):
    monkeypatch.setattr("bot.store.database._LONGEST_WAIT", -1)
    with pytest.raises(Refusal, match="busy"):
        await database.write(two_halves())
    assert await database.read(halves) == []


async def test_a_full_database_is_refused_whole(database):
    await database.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())

    def too_much(db):
        two_halves()(db)
        db.execute("INSERT INTO halves VALUES (zeroblob(100000))")

    with pytest.raises(Refusal, match="disk may be full"):
        await database.write(too_much)
    assert await database.read(halves) == []


async def test_a_reader_cannot_write(database):
    with pytest.raises(Refusal):
        await database.read(two_halves())
    assert await database.read(halves) == []
