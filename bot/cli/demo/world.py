"""The demo's server, its members and its clock."""

import asyncio
import math
import signal
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.cli.demo import backstage
from bot.cli.demo.doorway import Doorway
from bot.client import CheatDice
from bot.errors import Refusal
from bot.services.warm_up import warm_up
from bot.settings import Settings
from bot.workers.processes import Worker
from bot.workers.queues import Workers
from cogs.common.cards import card
from cogs.common.markdown import small

_WELCOME = """\
## 🎲 Welcome to Cheat Dice
This is the real bot, on an offline copy of Discord. Type `/` and pick a command from the list.
1. `/daily`: one of four suspects has loaded dice. Find out which.
2. `/play`, then press **Roll ×10** three times, and **Audit the house**.
3. Press **End** and **Reveal** to see which rolls it altered.
4. `/house set` with the style **Ghost**, and try to catch it again.
5. `/insidejob`, and join it as two more members. One of you is cheating.
6. `/roll` with `dice`, `/odds`, `/craps play`, or `/help` for the rest."""

_PATIENCE_SECONDS = 120
"""How long simcord waits for the bot to finish an action, on however busy a machine."""


def run_demo(port: int | None, *, browser: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="cheatdice-demo-") as folder, suppress(KeyboardInterrupt):
        settings = Settings.model_construct(database_path=Path(folder, "demo.db"), shard_count=1)
        # simcord would hold up each click until an idle worker's timer had run out.
        workers = Workers(Worker(warm_up, math.inf), Worker(idle_seconds=math.inf))
        asyncio.run(_serve(create_bot(settings, workers=workers), port, browser=browser))


async def _serve(bot: CheatDice, port: int | None, *, browser: bool) -> None:
    """Start the bot on simcord, and serve its page until the demo is stopped."""
    world = simcord.Env(bot, shard_count=1, settle_timeout=_PATIENCE_SECONDS, check_errors=False)
    pictures = backstage.set_up(world, _seconds_behind(world))
    try:
        await world.start()
        async with await _furnish(world, pictures) as preview:
            clock = _Clock(world, preview)
            async with Doorway(preview.url, clock.stopped).open(port) as url:
                print(f"The demo is at {url}\nPress Ctrl-C to stop it.", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, str(url))
                await clock.run()
    except OSError as error:
        raise Refusal(f"The demo could not start: {error}. Try another --port.") from None
    finally:
        await bot.close()
        await world.shutdown()


async def _furnish(world: simcord.Env, pictures: dict[str, tuple[str, bytes]]) -> Preview:
    """Set up the demo's server, members and welcome, and give its page."""
    backstage.name_the_bot(world, "Cheat Dice")
    guild = world.create_guild("Dice Club")
    channel = guild.create_text_channel("dice")
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    admin = guild.add_member(
        world.create_user("admin"), roles=[guild.create_role("Admins", permissions=powers)]
    )
    members = [
        guild.add_member(world.create_user(name)) for name in ("alice", "bob", "carol", "dave")
    ]
    hint = small("You are the admin. Switch the viewer to play as alice, bob, carol or dave.")
    await world.bot.get_partial_messageable(channel.id).send(view=card(_WELCOME, hint))
    return world.preview(channel, viewers=[admin, *members], layout="channel", assets=pictures)


class _Clock:
    """Keeps simcord's clock with the real one. It moves only when told, and not during a click."""

    def __init__(self, world: simcord.Env, preview: Preview) -> None:
        self._world, self._preview = world, preview
        self.stopped = asyncio.Lock()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            async with self.stopped:
                requests = len(self._world.http_requests)
                await self._world.advance_time(_seconds_behind(self._world))
                if len(self._world.http_requests) > requests:  # a time-out has edited a board
                    await self._preview.refresh()


def _seconds_behind(world: simcord.Env) -> float:
    """Give how far simcord's clock is behind the real one."""
    return max(0, (datetime.now(UTC) - world.now()).total_seconds())
