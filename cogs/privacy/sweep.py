"""Erases the servers that have removed the bot, once they have been gone long enough."""

import logging

import discord
from discord.ext import commands, tasks

from bot.client import CheatDice
from bot.delivery import DELIVERY_ERRORS
from bot.errors import Refusal
from bot.services.privacy import SWEEP_HOURS, Privacy
from bot.store.servers import NO_SERVER
from cogs.common.replies import DiceCog, Interaction, now, server_of

log = logging.getLogger(__name__)


class SweepCog(DiceCog):
    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.privacy = bot.service(Privacy)
        self._heard_from: set[int] = set()
        """Servers without the bot user that have used the commands since the last sweep."""

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._heard_from.discard(guild.id)
        await self.privacy.note_removal(guild.id, now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.privacy.note_removal(guild.id, None)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Count play as presence. A server that added only the commands shows no other sign."""
        server = server_of(interaction)
        if server == NO_SERVER or server in self._heard_from or self.bot.get_guild(server):
            return
        self._heard_from.add(server)
        try:
            await self.privacy.note_removal(server, None)
        except Refusal:
            self._heard_from.discard(server)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the regular sweep, once every shard has its servers."""
        if not self.sweep.is_running():
            self.sweep.start()

    async def cog_load(self) -> None:
        await self.privacy.keep_a_list()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @tasks.loop(hours=SWEEP_HOURS)
    async def sweep(self) -> None:
        """Sweep, unless a shard is away: its servers could not have shown that they still play."""
        if self.bot.shards_away:
            return
        heard_from, self._heard_from = self._heard_from, set()
        try:
            await self.privacy.sweep(heard_from | await self._joined(), now())
        except Refusal as refusal:
            log.warning("The sweep will be tried again later: %s", refusal)

    async def _joined(self) -> set[int]:
        """List the servers that have the bot user, reachable or not.

        Discord is asked, because discord.py keeps a server that left while a shard was away.
        """
        try:
            return {
                guild.id async for guild in self.bot.fetch_guilds(limit=None, with_counts=False)
            }
        except DELIVERY_ERRORS:
            return {guild.id for guild in self.bot.guilds}
