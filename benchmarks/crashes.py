"""Fifty kills with SIGKILL in the middle of play, and how soon SIGTERM stops a busy bot."""

import asyncio
import signal
import time

import psutil

from benchmarks.load import Tables, run_parts
from tests.support.crashes import kill_during_play
from tests.support.loopback import Loopback
from tests.support.process import have_ended, running, until


async def sigkill(folder):
    """Any lost or doubled roll fails an assertion."""
    for name, count in (await kill_during_play(folder, kills=50, seed=0)).items():
        print(f"{name}: {count:,}")


async def sigterm(folder):
    for simulations in (0, 4):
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
    run_parts(sigkill, sigterm)
