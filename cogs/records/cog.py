"""/history and /export."""

import discord
from discord import app_commands

from bot.client import ANYWHERE
from bot.services.records import Records
from bot.store.game import HistoryEntry
from cogs.common.cards import card
from cogs.common.exports import send_export
from cogs.common.history import history_line
from cogs.common.markdown import lines, moment, player_name
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    player_of,
    reply,
)


class RecordsCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(player="Whose rolls: yours by default, or pick me for the house's")
    @answered
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show someone's latest rolls."""
        whose = player_of(interaction, player)
        entries = await self.bot.service(Records).history(actor_of(interaction), whose)
        title = f"### Latest rolls of {player_name(whose)}"
        await reply(
            interaction,
            card(lines(title, *map(_entry, entries)) if entries else f"{title}\nNone yet."),
            private=True,
        )

    @app_commands.command(extras=ANYWHERE)
    @answered
    async def export(self, interaction: Interaction) -> None:
        """Download the rolls that you made here as a CSV file."""
        await send_export(interaction, interaction.user.id)


def _entry(entry: HistoryEntry) -> str:
    """Write one line of /history, with how long ago it was."""
    return f"{history_line(entry)} · {moment(entry.at)}"
