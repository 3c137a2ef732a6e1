"""The installed `cheatdice` as a child process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.support.loopback import TOKEN

CHEATDICE = Path(sys.executable).with_name("cheatdice")
_LAUNCH = Path(__file__).with_name("launch.py")


def log_of(folder):
    return (folder / "log.txt").read_text()


async def until(condition):
    """Wait for something in another process, which has no event to wait on."""
    for _ in range(1_000):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise TimeoutError


def have_ended(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


async def start(discord, folder, script=CHEATDICE, **settings):
    """Start a bot whose database and log are in `folder`."""
    environment = {
        "PATH": os.environ["PATH"],
        "DISCORD_TOKEN": TOKEN,
        "DATABASE_PATH": str(folder / "bot.db"),
    }
    with (folder / "log.txt").open("ab") as log:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, _LAUNCH, str(discord.port), script, "run"),
            env=environment | settings,
            cwd=folder,
            stdout=log,
            stderr=log,
        )


@asynccontextmanager
async def running(discord, folder, script=CHEATDICE, **settings):
    discord.connected.clear()
    process = await start(discord, folder, script, **settings)
    try:
        async with asyncio.timeout(60):
            await discord.connected.wait()
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
