"""Crowds on a slow loopback Discord, and how far behind them their board runs."""

import asyncio
import re
import sqlite3
import time
from collections import Counter
from contextlib import closing
from random import Random

from tests.support.loopback import Loopback
from tests.support.messages import buttons_in
from tests.support.players import next_move
from tests.support.process import running, until


class Crowd:
    """Members who each press a board within the same moment or two."""

    def __init__(self, discord, size, spread):
        self.discord, self.members = discord, range(201, 201 + size)
        self.spread, self.random, self.lags = spread, Random(0), []

    async def open(self, command, **options):
        (server,) = self.discord.servers
        asked = await self.discord.slash(server, server + 1, self.members[0], command, **options)
        self.board = await asked.answer()

    @property
    def buttons(self):
        return buttons_in(self.discord.messages[self.board.message])

    async def all_do(self, act, has_taken_in):
        """Time the board from the nth press until `has_taken_in(text, n)` is true of it."""
        pressed, frames = [], self.discord.frames[self.board.message]

        async def one(member, wait):
            await asyncio.sleep(wait)
            pressed.append((await act(member)).sent)

        waits = [self.random.uniform(0, self.spread) for _ in self.members]
        await asyncio.gather(*map(one, self.members, waits))
        await until(lambda: has_taken_in(frames[-1][1], len(pressed)))
        for count, sent in enumerate(sorted(pressed), 1):
            shown = next(at for at, text in frames if at > sent and has_taken_in(text, count))
            self.lags.append(shown - sent)

    def press(self, custom_id):
        return lambda member: self.discord.press(self.board, member, custom_id)


def _at_least(pattern):
    """The board has counted this many, or has gone on to something else."""
    return lambda text, count: not (found := re.search(pattern, text)) or int(found[1]) >= count


async def plot(discord, spread):
    """Ten members join Inside Job, get ready and vote."""
    await (crowd := Crowd(discord, 10, spread)).open("insidejob")
    await crowd.all_do(crowd.press("job-join:1"), _at_least(r"In, (\d+) of"))
    await (await crowd.press("job-start:1")(crowd.members[0])).next_message()

    async def move(member):
        card = await (await crowd.press("job-card:1")(member)).next_message()
        return await discord.press(card, member, *next_move(card))

    await crowd.all_do(move, _at_least(r"(\d+) of 10\*\* are ready"))
    await until(lambda: "have voted" in discord.frames[crowd.board.message][-1][1])
    await crowd.all_do(move, _at_least(r"(\d+) of 10\*\* have voted"))
    return crowd


async def duel(discord, spread, rounds=3):
    """Eleven members fill a table with the house, and each presses Roll in every round."""
    await (crowd := Crowd(discord, 11, spread)).open("play")
    host, first, *rest = crowd.members
    for member in (first, *rest, host, first, host):  # the rest's rolls are for round 2
        await (await crowd.press(crowd.buttons["Roll"])(member)).answer()
    for _ in range(rounds):
        await asyncio.sleep(1)  # members read the board
        number = int((roll := crowd.buttons["Roll"]).split(":")[2])

        def has_taken_in(text, count, number=number):
            shown = int(re.search(r"Round (\d+)", text)[1])
            rolled = len(crowd.members) - text.count("⬜  user")
            return shown > number or (shown == number and rolled >= count)

        await crowd.all_do(crowd.press(roll), has_taken_in)
    return crowd


async def morning_posts(folder, servers):
    """Count each server's posts, when a 429, a 503 and a SIGTERM all come as they fall due."""
    async with Loopback(servers) as discord:
        async with running(discord, folder) as bot:
            for server in discord.servers:
                await (await discord.slash(server, server + 1, 1, "house daily", hour=0)).answer()
            bot.terminate()
            await bot.wait()
        with closing(sqlite3.connect(folder / "bot.db")) as db, db:
            db.execute("UPDATE morning_posts SET channel = server + 1")
        discord.delay, discord.retry_after = 0.05, 1
        discord.fail("POST", f"/channels/{discord.servers[0] + 1}/messages", 429)
        discord.fail("POST", f"/channels/{discord.servers[1] + 1}/messages", 503)
        discord.fail("POST", f"/channels/{discord.servers[2] + 1}/messages", 503, landed=True)
        async with running(discord, folder) as bot:
            await until(lambda: len(discord.posts) >= 8)
            bot.terminate()
            await bot.wait()
        before_the_stop, start = len(discord.posts), time.monotonic()
        async with running(discord, folder):
            while _unposted(folder) and time.monotonic() < start + 120:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        posts = Counter(channel - 1 for channel, _ in discord.posts)
        return before_the_stop, [posts[server] for server in discord.servers]


def _unposted(folder):
    with closing(sqlite3.connect(folder / "bot.db")) as db:
        return db.execute("SELECT count(*) FROM morning_posts WHERE NOT posted_day").fetchone()[0]
