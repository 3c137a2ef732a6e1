"""The installed bot under load on a loopback Discord, beside a bot that only answers."""

import asyncio
import gc
import itertools
import time
from collections import deque
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import harmonic_mean
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.size import sized, wanted
from tests.support.loopback import Loopback
from tests.support.process import CHEATDICE, running

BARE_BOT = Path(__file__).with_name("bare_bot.py")
TABLES, IN_FLIGHT = sized((1_000, 32), (210, 4))
TURNS, TURN = sized((20, 1_000), (2, 100))
MIB = 2**20


class Tables:
    """One open table on each server, each with one member, pressed in rotation."""

    def __init__(self, discord):
        self.discord = discord
        self.idle = deque()
        self.seconds = []
        self.refused = 0

    async def open(self, count=TABLES):
        for server in self.discord.servers[:count]:
            exchange = await self.discord.slash(server, server + 1, server + 100, "play")
            self.idle.append(await exchange.answer())

    async def press(self):
        board = self.idle.popleft()
        exchange = await self.discord.press(board, board.server + 100, board.buttons["Roll"])
        await exchange.answer()
        self.seconds.append(exchange.seconds)
        self.refused += not exchange.buttons
        self.idle.append(exchange if exchange.buttons else board)

    async def flat_out(self, presses):
        """Presses a second, with a fixed number always in flight."""
        started, left = time.perf_counter(), iter(range(presses))

        async def keep_pressing():
            for _ in left:
                await self.press()

        await asyncio.gather(*(keep_pressing() for _ in range(IN_FLIGHT)))
        assert not self.refused, f"{self.refused} presses were refused"
        return presses / (time.perf_counter() - started)


async def at_a_steady_rate(action, per_second, seconds):
    """Start actions on schedule, however slowly earlier ones are answered."""
    started = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for number in range(per_second * seconds):
            await asyncio.sleep(started + number / per_second - time.perf_counter())
            group.create_task(action())


async def in_turns(bots):
    """Compare the last (script, folder) with the others. They take short turns, to share noise."""
    async with AsyncExitStack() as stack:
        hosts = []
        for script, home in bots:
            home.mkdir(exist_ok=True)
            discord = await stack.enter_async_context(Loopback(TABLES, emoji=True))
            bot = await stack.enter_async_context(running(discord, home, script))
            await (tables := Tables(discord)).open()
            await tables.flat_out(2 * TURN)
            hosts.append((tables, psutil.Process(bot.pid)))

        async def turn(tables, process):
            before, rate = cpu_of(process), await tables.flat_out(TURN)
            return rate, *1000 * (cpu_of(process) - before) / TURN

        turns = np.array([[await turn(*host) for host in hosts] for _ in range(TURNS)])
    rates, cpu = turns[..., 0].T, turns[..., 1:].sum(axis=-1).T
    for place, (_, home) in enumerate(bots):
        loop, others = turns[:, place, 1:].mean(axis=0)
        print(
            f"{home.name}: {harmonic_mean(rates[place]):.0f} presses/s. CPU a press: {loop:.2f} ms "
            f"on the event loop, {others:.2f} ms on other threads"
        )
    for place, (_, home) in enumerate(bots[:-1]):
        low, high = np.percentile(cpu[-1] / cpu[place], [10, 90])
        print(
            f"Against {home.name}: {cpu[-1].sum() / cpu[place].sum():.2f} times the CPU "
            f"(8 turns in 10 gave {low:.2f} to {high:.2f}), and "
            f"{harmonic_mean(rates[-1]) / harmonic_mean(rates[place]):.2f} times the presses"
        )


def cpu_of(process):
    main, *others = (thread.user_time + thread.system_time for thread in process.threads())
    return np.array([main, sum(others)])


async def throughput(folder):
    await in_turns([(BARE_BOT, folder / "bare"), (CHEATDICE, folder / "cheatdice")])


async def latency_and_memory(folder):
    async with Loopback(TABLES) as discord, running(discord, folder) as bot:
        await (tables := Tables(discord)).open()
        process, askers, audits = psutil.Process(bot.pid), itertools.cycle(discord.servers), []

        async def audit():
            server = next(askers)
            exchange = await discord.slash(server, server + 2, server + 100, "audit")
            audits.append("Chi-square" in (await exchange.answer()).text)

        await tables.flat_out(5 * TURN)
        tables.seconds.clear()
        seconds = sized(60, 1)
        await asyncio.gather(
            at_a_steady_rate(tables.press, 100, seconds), at_a_steady_rate(audit, 2, seconds)
        )
        middle, tail, worst = 1000 * np.percentile(tables.seconds, [50, 99, 100])
        print(
            f"At 100 presses/s, with {sum(audits)} of {len(audits)} audits answered: median "
            f"{middle:.1f} ms, 99% {tail:.1f} ms, worst {worst:.0f} ms, {tables.refused} refused"
        )
        sizes = [process.memory_info().rss / MIB]
        for _ in range(5):
            await tables.flat_out(sized(10_000, 10))
            sizes.append(process.memory_info().rss / MIB)
        print(f"MiB every 10,000 presses: {np.round(sizes, 1)}")


async def many_servers(folder):
    for servers, shards in sized(((1_000, 1), (10_000, 4)), [(TABLES, 1)]):
        (home := folder / str(servers)).mkdir()
        async with Loopback(servers, shards) as discord, running(discord, home) as bot:
            await (tables := Tables(discord)).open()
            rate, size = await tables.flat_out(5 * TURN), psutil.Process(bot.pid).memory_info().rss
            print(
                f"{servers:,} servers, {shards} shards: {rate:.0f} presses/s, {size / MIB:.0f} MiB"
            )


def run_parts(*parts):
    """Each in a folder of its own. Names on the command line pick among them."""
    gc.disable()  # this process's own pauses would count against the bot
    for part in wanted(*parts):
        with TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder)))


if __name__ == "__main__":
    run_parts(throughput, latency_and_memory, many_servers)
