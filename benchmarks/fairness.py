"""What ten rude members do to another's small jobs, and the longest stall of the event loop."""

import asyncio
import io
import itertools
import re
import signal
import time
from collections import Counter
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from benchmarks.load import run_parts
from benchmarks.scale import filling
from benchmarks.size import sized
from benchmarks.stress import RUDE, watching, worst_commands
from bot.services.saved import SavedRolls
from bot.services.service import Actor
from bot.services.tabletop import Tabletop
from bot.tabletop.notation import parse
from tests.support.loopback import Loopback
from tests.support.process import log_of, running, until

RUDE_SECONDS, CROWD = sized((90, 30), (4, 2))
WATCHED = Path(__file__).with_name("watched_bot.py")
NAMES = [chr(0x4E00 + number) for number in range(100)]


def small_jobs():
    rolls = "\n".join(map(str, np.random.default_rng(0).integers(1, 7, 120))).encode()
    return [("checkdie", {"file": rolls}), ("lab", {}), ("export", {})]


def heavy_jobs():
    faces = np.random.default_rng(0).integers(1, 7, 600)
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("dice.txt", "".join(f"{face}\n" for face in faces) * sized(3_000, 1))
    kinds = ("checkdie", "craps audit", "odds", "export", "house export", "house simulate", "recap")
    return [("checkdie", {"file": packed.getvalue()})] + [
        (name, options) for name, options in worst_commands() if name in kinds
    ]


def hardest_to_read():
    """Input that is costly on the event loop itself."""
    slow = "+".join(f"d{999 - number}rr1" for number in range(25))
    return [
        ("roll", {"dice": "+".join(NAMES)}),
        ("roll", {"dice": ";".join(NAMES)}),
        ("roll", {"dice": "+".join(NAMES[50:90])}),
        ("roll", {"dice": "".join(f"[[{name}]]" for name in NAMES[:40])}),
        ("roll", {"dice": slow}),
        ("roll", {"dice": ";".join(["1/(d999*2-1)" + "/(d999*2-1)" + ">1"] * 6)}),
        ("roll", {"dice": ";".join(["+".join(["d999!>5"] * 4)] * 6)}),
        ("roll", {"dice": "d20 " + "a " * 95 + "adv"}),
        ("odds", {"dice": "+".join(NAMES), "versus": slow}),
        ("saved add", {"name": NAMES[0], "dice": "+".join(NAMES[1:])}),
        ("saved list", {}),
        ("saved remove", {"name": NAMES[99]}),
        (
            "group",
            {"dice": f"aa+bb+cc+dd+{slow[:100]}".rpartition("+")[0], "others": "25x Rat 99d9"},
        ),
        ("group", {"dice": "d20", "others": ";".join([" ".join(NAMES[50:54]) + " d6"] * 25)}),
        ("lab", {"die": "d1000", "rolls": "1," * 2_999, "load": "1:50%"}),
        ("checkdie", {"rolls": "1 " * 2_999, "dice": slow}),
        ("checkdie", {"name": "big", "sides": 1000}),
        ("leaderboard", {}),
        ("play", {"bots": 10}),
        ("help", {}),
    ]


async def fill(folder, server):
    """Give the rude member 1.2 million dice, and 100 saved rolls that are slow to read."""
    async with filling(folder, Tabletop) as tabletop:
        for dice in ("1000d20", "1000d1000") * sized(600, 1):
            actor = Actor(server, server + 2, RUDE, time.time())
            await tabletop.roll(actor, parse(dice), None, private=False)
    async with filling(folder, SavedRolls) as saved:
        for number, name in enumerate(NAMES):
            await saved.add(RUDE, name, "+".join(["d999rr1"] * 23) if number < 50 else "d999rr1")


async def longest_stall(bot, folder):
    before = log_of(folder).count("held ")
    bot.send_signal(signal.SIGUSR1)
    await until(lambda: log_of(folder).count("held ") > before)
    return int(re.findall(r"held (\d+)", log_of(folder))[-1])


async def timed(discord, server, member, name, options):
    asked = await (await discord.slash(server, server + 2, member, name, **options)).answer(900)
    return time.perf_counter() - asked.sent, "try again" in asked.text


async def stalls(folder):
    """Each command's worst input, one at a time."""
    async with Loopback() as discord:
        await fill(folder, server := discord.servers[0])
        async with running(discord, folder, WATCHED) as bot:
            await timed(discord, server, 1, "lab", {})
            await longest_stall(bot, folder)
            held = Counter()
            for name, options in [*hardest_to_read(), *worst_commands()]:
                await timed(discord, server, RUDE, name, options)
                held[name] = max(held[name], await longest_stall(bot, folder))
    print("Longest stalls in ms:", dict(held.most_common()))


async def rude_members(folder, seconds=RUDE_SECONDS):
    """Ten members each send a heavy job every 2 s, while a new member comes with a small one."""
    async with Loopback(2) as discord:
        home, other = discord.servers
        await fill(folder, home)
        polite = itertools.count(5_000)

        async def small_times():
            await timed(discord, other, member := next(polite), "roll", {"dice": "d20"})
            return [await timed(discord, other, member, *job) for job in small_jobs()]

        async def be_rude(number):
            jobs = itertools.islice(itertools.cycle(heavy), number, None)
            for name, options in jobs:
                await discord.slash(home, home + 2, RUDE + number, name, **options)
                await asyncio.sleep(2)

        heavy = heavy_jobs()
        async with running(discord, folder, WATCHED) as bot, watching(bot) as sizes:
            idle = np.array([await small_times() for _ in range(4)])[1:, :, 0].mean(axis=0)
            for name, options in small_jobs()[:2]:
                crowd = (timed(discord, other, next(polite), name, options) for _ in range(CROWD))
                times, refused = np.array(await asyncio.gather(*crowd)).T
                print(f"{CROWD} at /{name}: {refused.sum():.0f} refused, in {times.max():.1f} s")
            await longest_stall(bot, folder)
            rude = [asyncio.create_task(be_rude(number)) for number in range(10)]
            rounds, end = [], time.perf_counter() + seconds
            while time.perf_counter() < end or len(rounds) < 2:
                await asyncio.sleep(0.7)
                rounds.append(await small_times())
            for task in rude:
                task.cancel()
            extra = np.array(rounds)[:, :, 0] - idle
            print(f"Idle: {idle.round(2)} s. The first round took longer by {extra[0].round(1)}")
            print(
                f"In {len(extra) - 1} more: median {np.median(extra[1:], axis=0).round(1)},",
                f"at most {extra[1:].max(axis=0).round(1)}.",
                f"{np.array(rounds)[:, :, 1].sum():.0f} were refused",
            )
            print(f"Longest stall {await longest_stall(bot, folder)} ms. {max(sizes):.0f} MiB")
    assert " ERROR " not in log_of(folder), log_of(folder).partition(" ERROR ")[2][:3_000]


if __name__ == "__main__":
    run_parts(stalls, rude_members)
