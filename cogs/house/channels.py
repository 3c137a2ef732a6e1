"""Channels as options of /house, and whether the bot may post in one."""

from typing import Any

import discord
from discord import AppCommandOptionType, ChannelType
from discord.app_commands import AppCommandChannel, AppCommandThread, Transformer

from bot.client import CheatDice
from bot.errors import Refusal
from bot.text import listed
from cogs.common.replies import Interaction

_CHATS = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice]
_THREADS = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]

Chosen = AppCommandChannel | AppCommandThread


class GameChannel(Transformer[CheatDice]):
    """A channel that members can chat in, or in whose threads they can, as its id.

    discord.py's own channel options look it up in a cache, which lacks any server that added the
    commands without the bot.
    """

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [*_CHATS, ChannelType.forum, ChannelType.media]

    async def transform(self, interaction: Interaction, value: Chosen, /) -> Any:
        return value.id


class PostChannel(GameChannel):
    """A channel or a thread that takes messages, as a forum does not."""

    @property
    def channel_types(self) -> list[ChannelType]:
        return [*_CHATS, *_THREADS]

    async def transform(self, interaction: Interaction, value: Chosen, /) -> Any:
        return value


def check_may_post(interaction: Interaction, channel: Chosen) -> None:
    """Refuse a channel that the bot cannot post in, and name what it lacks there."""
    if (allowed := _permissions_in(interaction, channel)) is None:
        raise Refusal(
            "I cannot post there, since this server added my commands without me. Add me as a "
            "bot, with the invite link from whoever hosts me, and try again."
        )
    needs = {"View Channel": allowed.view_channel}
    if channel.type in _THREADS:
        needs["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needs["Send Messages"] = allowed.send_messages
    if channel.type in (ChannelType.voice, ChannelType.stage_voice):
        needs["Connect"] = allowed.connect
    if lacking := [name for name, has in needs.items() if not has]:
        raise Refusal(f"I cannot post there. Give me {listed(lacking)} in it, and try again.")


def _permissions_in(interaction: Interaction, channel: Chosen) -> discord.Permissions | None:
    """Take the bot's permissions from the command, or else from the cache. None if it has none."""
    data: dict[str, Any] = dict(interaction.data or {})
    if (given := data["resolved"]["channels"][str(channel.id)].get("app_permissions")) is not None:
        return discord.Permissions(int(given))
    server = interaction.client.get_guild(interaction.guild_id or 0)
    home = channel.parent_id if isinstance(channel, AppCommandThread) else channel.id
    known = server and server.get_channel(home)
    return known.permissions_for(server.me) if server and known and server.me else None
