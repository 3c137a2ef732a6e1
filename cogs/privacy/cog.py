"""/privacy, and the sweep that erases servers once they have been gone long enough."""

import logging

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands, tasks

from bot.client import ANYWHERE, CheatDice
from bot.delivery import DELIVERY_ERRORS
from bot.errors import Refusal
from bot.services.privacy import KEEP_DAYS, SWEEP_HOURS, Privacy
from bot.store.servers import NO_SERVER
from cogs.common.cards import Accent, button, card, row
from cogs.common.markdown import lines
from cogs.common.presses import Action, check_confirmation, confirmation, on_press
from cogs.common.replies import DiceCog, Interaction, answered, defer, now, reply, server_of, update
from cogs.games import GAMES

_OF_THE_GAMES = lines(*(f"- {game.stores}" for game in GAMES))
_STATEMENT = f"""\
### What I store
- Your Discord id, with your rolls, their times and channels, and your scores.
{_OF_THE_GAMES}
- Your dice records, and when an audit first called your dice biased.
- The ids of the servers, channels and messages where games are played.
- The last change to each house setting, and which admin made it.
- The counts behind an audit, for {KEEP_DAYS} days. Uploaded files are not kept.
- A keyed hash of each erased id, so that restoring a backup brings nobody back.

I store no names, and cannot read messages. Saved rolls and dice follow you; nothing else is \
shared between servers, or with anyone. A server that removes me is erased after {KEEP_DAYS} days. \
What you roll outside a server stays until you erase it.

`/export` gives you a copy. Report problems to whoever hosts me: see my profile."""

_QUESTION = """\
### Erase your data everywhere?
Everything that I store about you goes for good. Two things stay:
- Dice that you rolled in games with others, with no link to you. Their proofs need them.
- Messages that I have already posted. Ask a moderator to delete those."""
log = logging.getLogger(__name__)


class PrivacyCog(DiceCog):
    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.erasures = bot.service(Privacy)

    @app_commands.command(extras=ANYWHERE)
    @answered
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, and erase it."""
        erase = button("Erase my data", Action.ASK_ERASE_ME.id(), ButtonStyle.danger)
        await reply(interaction, card(_STATEMENT, row(erase)), private=True)

    @on_press(Action.ASK_ERASE_ME)
    async def ask(self, interaction: Interaction) -> None:
        """Ask the member to confirm that their data should be erased."""
        view = confirmation(_QUESTION, "Yes, erase it", Action.ERASE_ME, interaction.user.id)
        await update(interaction, view)

    @on_press(Action.ERASE_ME)
    async def erase(self, interaction: Interaction, asked: int) -> None:
        check_confirmation(interaction, asked)
        await defer(interaction, in_place=True)
        self.bot.dispatch("erasure", await self.erasures.erase_member(interaction.user.id, now()))
        await reply(interaction, card("Your data has been erased.", accent=Accent.GOOD))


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
