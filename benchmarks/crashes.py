"""Kills with SIGKILL during play and migration, and how soon SIGTERM stops a busy bot."""

import asyncio
import random
import shutil
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.load import Tables, run_parts
from benchmarks.size import sized
from bot.store.database import Database
from tests.support.crashes import kill_during_play
from tests.support.loopback import Loopback
from tests.support.process import have_ended, running, start, until

KILLS_IN_MIGRATION = sized(40, 1)
FIRST_DATABASE = Path(__file__).parents[1] / "tests/releases/1.0.0/bot.db"
MORE_MEMBERS = f"""
    CREATE TEMP TABLE n AS
        WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n LIMIT {sized(50_000, 50)})
        SELECT i FROM n;
    INSERT INTO standings SELECT id, i, 'wins', i % 500, 500 FROM servers, n;
    INSERT INTO runs SELECT i, id, i, randomblob(32), 0 FROM servers, n;
    INSERT INTO tabletop_rolls
        SELECT NULL, i, 1, id, i, 0, 'd6', NULL, 1, '[1]', '[[6,1,1]]' FROM servers, n;
"""


async def play(folder):
    """Any lost or doubled roll fails an assertion."""
    for name, count in (await kill_during_play(folder, kills=sized(160, 1), seed=0)).items():
        print(f"{name}: {count:,}")


async def migration(folder, kills=KILLS_IN_MIGRATION):
    """After any kill, finishing the migration must give the rows that an unbroken one does."""
    old, chance, formats = (
        shutil.copy(FIRST_DATABASE, folder / "old.db"),
        random.Random(0),
        Counter(),
    )
    with closing(sqlite3.connect(old)) as db:
        db.executescript(MORE_MEMBERS)
    seconds, expected = await migrated(shutil.copy(old, folder / "whole.db"))
    async with Loopback() as discord:
        discord.delay = 60  # so that it never logs in, and changes nothing else
        for kill in range(kills):
            (home := folder / str(kill)).mkdir()
            path, bot = shutil.copy(old, home / "bot.db"), await start(discord, home)
            await until((home / "bot.db-wal").exists)
            await asyncio.sleep(chance.uniform(0, seconds))
            bot.kill()
            await bot.wait()
            with closing(sqlite3.connect(path)) as db:
                formats.update(db.execute("PRAGMA user_version").fetchone())
            assert (await migrated(path))[1] == expected
    print(f"{kills} kills in a migration of {seconds:.1f} s left formats {sorted(formats.items())}")


async def migrated(path):
    """How long opening the file takes, and every table's rows afterwards."""
    started = time.perf_counter()
    await (database := Database(path)).open()
    seconds = time.perf_counter() - started
    await database.close()
    with closing(sqlite3.connect(path)) as db:
        return seconds, [row for row in db.iterdump() if '"host"' not in row]  # it is random


async def sigterm(folder):
    for simulations in sized((0, 4), [1]):
        async with Loopback(100) as discord, running(discord, folder) as bot:
            await (tables := Tables(discord)).open()
            for server in discord.servers[:simulations]:
                options = {"players": 12, "rounds": 10_000_000}
                await discord.slash(server, server + 1, server + 100, "house simulate", **options)
            pressing = asyncio.create_task(tables.flat_out(10**6))
            await asyncio.sleep(1)
            workers, started = psutil.Process(bot.pid).children(), time.perf_counter()
            bot.send_signal(signal.SIGTERM)
            code = await bot.wait()
            await until(lambda workers=workers: have_ended(workers))
            took = time.perf_counter() - started
            pressing.cancel()
            await asyncio.gather(pressing, return_exceptions=True)
        print(f"SIGTERM, with {simulations} simulations: exit {code}, all gone in {took:.1f} s")


if __name__ == "__main__":
    run_parts(play, migration, sigterm)
