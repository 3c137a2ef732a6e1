"""The bot class: Discord's client, with the database and workers that services use."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.dice.seal import Seal
from bot.errors import Refusal
from bot.names import Names
from bot.services.service import Service
from bot.store.database import Database
from bot.workers.queues import Workers
from bot.workers.rations import Lateness, Rations

log = logging.getLogger(__name__)

S = TypeVar("S", bound=Service)

ANYWHERE = {"anywhere": True}
"""The `extras` of a command that also works in direct messages, and as a user-installed app."""

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class CheatDice(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        workers: Workers,
        new_seal: Callable[[], Seal],
        make_cogs: Callable[["CheatDice"], Iterable[commands.Cog]],
        shard_count: int | None,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.shard_count = shard_count  # type: ignore[assignment]  # None asks Discord
        self.database, self.workers = database, workers
        self._new_seal = new_seal
        self.rations, self.names = Rations(), Names(self)
        self.dice_emoji: dict[str, str] = {}
        """Empty until the application has a picture of every die."""
        self._make_cogs = make_cogs
        self._in_flight: set[asyncio.Task[Any]] = set()
        self.closing = False
        self.shards_away: set[int] = set()
        self.lateness = Lateness()

    def service(self, kind: type[S]) -> S:
        return kind(self.database, self.workers, self._new_seal)

    async def login(self, token: str) -> None:
        """Open the database, and only then log in.

        Discord resets the token of a bot that logs in and crashes in a loop.
        """
        await self.database.open()
        await super().login(token)

    async def setup_hook(self) -> None:
        """Load the cogs, register the commands with Discord, and log the invitation link."""
        for cog in self._make_cogs(self):
            await self.add_cog(cog)
        self._offer_outside_servers()
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            raise Refusal(
                f"Discord refused my commands: {error}. Check the Installation page of the "
                "Developer Portal, and start me again."
            ) from None
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite me with %s", link)

    def _offer_outside_servers(self) -> None:
        """Offer commands to user installs, if the host has allowed those in the portal."""
        users = bool(self.application and self.application.user_integration_config)
        for command in self.tree.get_commands():
            if command.extras.get("anywhere"):
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=users)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=users
                )

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.shards_away.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.shards_away.discard(shard_id)

    on_shard_resumed = on_shard_connect

    def is_away(self, server: int | None) -> bool:
        """Say whether a server's shard is disconnected, so that its presses cannot reach us.

        A direct message, whose `server` is None, is never away.
        """
        return server is not None and (server >> 22) % (self.shard_count or 1) in self.shards_away

    def finish_before_closing(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def close(self) -> None:
        """Finish what is in flight and let go of everything, within 5 s."""
        self.closing = True
        await self._drain(2.5)
        self.workers.close()
        await self._drain(0.5)  # for those whose jobs were just stopped to say so
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await super().close()
        await self.database.close()

    async def _drain(self, seconds: float) -> None:
        """Wait up to so many seconds for the answers that are in flight."""
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)
