"""The installed bot with a rude member, and with twice the presses that it can answer."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import numpy as np
import psutil

from benchmarks.load import MIB, TABLES, Tables, at_a_steady_rate, run_parts
from benchmarks.scale import filling
from benchmarks.size import sized
from bot.services.service import Actor
from bot.services.tabletop import Tabletop
from bot.tabletop.notation import parse
from bot.workers.processes import IDLE_SECONDS
from tests.support.loopback import Loopback
from tests.support.messages import buttons_in
from tests.support.process import log_of, running

RUDE_SECONDS, FLOOD_SECONDS = sized((120, 20), (2, 1))
RUDE = 666
DEADLINE = 3
"""Seconds, after which Discord gives up on an interaction."""


def worst_commands():
    faces = np.random.default_rng(0).integers(1, 7, (sized(1_300_000, 100), 2)).tolist()
    throws = "".join(f"{left},{right}\n" for left, right in faces).encode()
    names = "".join(f"Red{number}: 4 4 1\n" for number in range(sized(300_000, 9))).encode()
    return [
        ("roll", {"dice": "1000d2!"}),
        ("roll", {"dice": "20x 50d1000"}),
        ("roll", {"dice": "+".join(["(1d2)"] * 33) + " ?"}),
        ("odds", {"dice": "1000d1000kh500", "versus": "100d100kh50"}),
        ("audit", {"period": "30d"}),
        ("audit", {"period": "12h", "die": "d1000"}),
        ("recap", {"hours": 72}),
        ("history", {}),
        ("verify", {}),
        ("export", {}),
        ("checkdie", {"rolls": " ".join(map(str, range(1, 1_001)))}),
        ("checkdie", {"file": throws}),
        ("checkdie", {"file": names}),
        ("craps audit", {"file": throws, "set": "3V"}),
        ("craps odds", {"gain": 0.1}),
        ("daily", {"practice": "sunday"}),
        ("house set", {"style": "ghost", "win_percent": 80, "max_streak": 5}),
        ("house simulate", {"players": 12, "rounds": sized(10_000_000, 100)}),
        ("house export", {}),
    ]


def mib_of(bot):
    """The bot and its workers together, with shared pages counted once."""
    total, parent = 0, psutil.Process(bot.pid)
    for process in (parent, *parent.children()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / MIB


@asynccontextmanager
async def watching(bot):
    """Gives a list that fills with the bot's memory, five times a second."""
    sizes = []

    async def watch():
        while True:
            sizes.append(await asyncio.to_thread(mib_of, bot))
            await asyncio.sleep(0.2)

    watcher = asyncio.create_task(watch())
    yield sizes
    watcher.cancel()


async def rude_member(folder, seconds=RUDE_SECONDS):
    """One member with 3.6 million dice sends two of the worst commands a second."""
    async with Loopback(TABLES) as discord:
        home, *others = discord.servers
        async with filling(folder, Tabletop) as tabletop:
            for dice in ("1000d20", "1000d1000") * sized(1_800, 1):
                actor = Actor(home, home + 2, RUDE, time.time())
                await tabletop.roll(actor, parse(dice), None, private=False)
        async with running(discord, folder) as bot, watching(bot) as sizes:
            print(f"Idle: {mib_of(bot):.0f} MiB")
            await (tables := Tables(discord)).open()
            print(f"At rest with {len(tables.idle)} open tables: {mib_of(bot):.0f} MiB")
            worst, sent, reads = itertools.cycle(worst_commands()), [], []
            askers, kinds = (
                itertools.cycle(others),
                itertools.cycle(("history", "leaderboard", "daily")),
            )

            async def be_rude():
                name, options = next(worst)
                sent.append((name, await discord.slash(home, home + 2, RUDE, name, **options)))

            async def read():
                server = next(askers)
                asked = await discord.slash(server, server + 1, server + 100, next(kinds))
                reads.append((await asked.answer()).seconds)

            await asyncio.gather(
                at_a_steady_rate(be_rude, 2, seconds),
                at_a_steady_rate(tables.press, 100, seconds),
                at_a_steady_rate(read, 5, seconds),
            )
            for _, exchange in sent:
                await exchange.answer(600)
            served = Counter(name for name, each in sent if "try again" not in each.text)
            print(f"The rude member sent {len(sent)} commands, and was served {dict(served)}")
            for name, times in (("presses", tables.seconds), ("reads", reads)):
                tail, longest = 1000 * np.percentile(times, [99, 100])
                print(
                    f"{len(times):,} {name}: 99% within {tail:.0f} ms, the worst {longest:.0f} ms"
                )
            await asyncio.sleep(sized(IDLE_SECONDS + 5, 0))
            print(f"All processes: at most {max(sizes):.0f} MiB, and {sizes[-1]:.0f} once idle")
    assert " ERROR " not in log_of(folder)


async def overload(folder, seconds=FLOOD_SECONDS):
    """Presses come on schedule, answered or not. Each takes its table's latest Roll button."""
    async with Loopback(TABLES) as discord, running(discord, folder) as bot:
        await (tables := Tables(discord)).open()
        capacity = await tables.flat_out(5 * TABLES)
        async with watching(bot) as sizes:
            flood = await press_blindly(tables, round(2 * capacity), seconds)
            after = await press_blindly(tables, 20, sized(10, 1))
            await asyncio.sleep(DEADLINE)
    in_time = sum(
        each.seconds is not None and each.seconds < DEADLINE for each in flood if each.buttons
    )
    slow = [each.sent for each in after if each.seconds is None or each.seconds > 0.25]
    rate = len(flood) / (after[0].sent - flood[0].sent)
    recovery = max(slow, default=after[0].sent) - after[0].sent
    print(
        f"Capacity {capacity:.0f} a second. Sent {rate:.0f} a second, and "
        f"{in_time / seconds / capacity:.0%} of capacity was answered in time. "
        f"At most {max(sizes):.0f} MiB. Back to normal after {recovery:.1f} s"
    )


async def press_blindly(tables, per_second, seconds):
    started, exchanges = time.perf_counter(), []
    for number in range(per_second * seconds):
        await asyncio.sleep(started + number / per_second - time.perf_counter())
        tables.idle.rotate()
        board = tables.idle[0]
        button = buttons_in(tables.discord.messages[board.message])["Roll"]
        exchanges.append(await tables.discord.press(board, board.server + 100, button))
    return exchanges


if __name__ == "__main__":
    run_parts(rude_member, overload)
