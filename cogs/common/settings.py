"""The server's settings that several areas need: its game channels, and the models of control."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.craps.control import Model
from bot.errors import Refusal
from bot.services.house import House
from bot.store.servers import NO_SERVER
from bot.text import listed
from bot.wording.craps import MODEL_MEANINGS
from cogs.common.cards import Accent, card
from cogs.common.replies import Interaction, reply, server_of

MODEL_CHOICES = [
    app_commands.Choice(name=f"{model.label}: {MODEL_MEANINGS[model]}", value=model.value)
    for model in Model
]


async def sent_elsewhere(interaction: Interaction) -> bool:
    """If games may not be started here, privately say where they may, and give True."""
    if (server := server_of(interaction)) == NO_SERVER:
        raise Refusal("Games are played in servers that have added me.")
    allowed = await interaction.client.service(House).game_channels(server)
    if allowed is None or _here(interaction).intersection(allowed):
        return False
    where = "have no channel left. An admin can choose one with `/house channels`"
    if allowed:
        where = f"are played in {channel_names(allowed, 'or')}"
    text = f"On this server, games {where}. `/roll` with `dice` works here too."
    await reply(interaction, card(text, accent=Accent.WARY), private=True)
    return True


def channel_names(channels: Sequence[int], last: str = "and") -> str:
    return listed((f"<#{channel}>" for channel in channels), last)


def _here(interaction: Interaction) -> set[int | None]:
    """Give the channel and, if it is a thread, the channel or forum that it belongs to."""
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return {interaction.channel_id, parent}
