"""Whether long histories, large databases and heavy commands slow the installed bot."""

import time
from contextlib import asynccontextmanager
from functools import partial

import numpy as np

from benchmarks.load import TABLES, in_turns, run_parts
from benchmarks.size import sized
from bot.duel.umpire import Umpire
from bot.services.duel import Duels
from bot.services.records import Records
from bot.services.service import Actor
from bot.services.tabletop import Tabletop
from bot.store import servers, standings
from bot.store.daily import DAILY
from bot.store.database import Database
from bot.store.duel_game import DETECTIVES, WINS
from bot.tabletop.notation import parse
from tests.support.experiments import seals
from tests.support.loopback import Loopback
from tests.support.process import CHEATDICE, running


@asynccontextmanager
async def filling(folder, service):
    """The bot's own service on the folder's database, to play faster than the wire allows."""
    folder.mkdir(exist_ok=True)
    await (database := Database(folder / "bot.db")).open()
    try:
        yield service(database, None, seals(0))
    finally:
        await database.close()


async def long_history(folder):
    async with Loopback() as discord:
        (server,) = discord.servers
        seconds = {
            1_000: [],
            sized(10_000_000, 2_000): [],
        }  # each member's id is how many dice they roll
        async with filling(folder, Tabletop) as tabletop:
            for dice in seconds:
                for _ in range(dice // 1_000):
                    actor = Actor(server, server + 1, dice, time.time())
                    await tabletop.roll(actor, parse("1000d20"), None, private=False)
        async with running(discord, folder):
            for dice in [*seconds] * sized(12, 1):
                exchange = await (await discord.slash(server, server + 1, dice, "audit")).answer()
                seconds[dice].append(time.perf_counter() - exchange.sent)
                assert f"{dice:,} rolls" in exchange.text
    short, long = (1000 * np.median(each) for each in seconds.values())
    print(f"/audit: {long:.0f} ms on 10,000,000 dice, {short:.0f} ms on 1,000: {long / short:.2f}")


async def large_database(folder):
    homes = {folder / "small": 1, folder / "large": 10}
    burst = partial(Umpire.roll_burst, alphadice=False, round_number=1)
    for home, tables in homes.items():
        async with filling(home, Duels) as duels:
            for server in Loopback(TABLES).servers * tables:
                actor = Actor(server, server + 1, server + 100, time.time())
                table = (await duels.open(actor, bots=10, mystery=False)).game.id
                await duels.act(actor, table, burst)
                await duels.act(actor, table, partial(Umpire.end, moderator=False))
        print(f"  {120 * TABLES * tables:,} rolls: {(home / 'bot.db').stat().st_size / 1e6:.0f} MB")
    await in_turns([(CHEATDICE, home) for home in homes])


async def leaderboard(folder):
    """Members' scores are spread as widely as each board allows, and the asker is last."""
    points = {
        WINS: range(1, 5_000),
        DETECTIVES: range(-25, 26),
        DAILY: range(20, 1_240),
    }
    async with filling(folder, Records) as service:

        async def fill(db, members):
            await servers.enrol(db, members, service.new_seal)
            for ranking, possible in points.items():
                for _ in range(20 if ranking is DETECTIVES else 1):
                    drawn = [possible[0], *generator.choice(possible, members - 1).tolist()]
                    await standings.score(db, members, ranking, enumerate(drawn, 1), time.time())

        generator = np.random.default_rng(0)
        sizes = sized((500, 50_000), (5, 50))  # which are also the servers' ids
        for members in sizes:
            await service.database.write(partial(fill, members=members))
        for ranking in points:
            seconds = {members: [] for members in sizes}
            for members in sizes * 200:
                started = time.perf_counter()
                await service.leaderboard(Actor(members, 1, 1, time.time()), [ranking], None)
                seconds[members].append(time.perf_counter() - started)
            few, many = (1000 * np.median(each) for each in seconds.values())
            print(
                f"{ranking.key}: {many:.2f} ms for 50,000, {few:.2f} ms for 500: {many / few:.1f}"
            )


if __name__ == "__main__":
    run_parts(long_history, large_database, leaderboard)
