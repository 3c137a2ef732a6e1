"""Sends an export: a member's for /export, or a server's for /house export."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import discord
from discord import ui

from bot.services.records import Records
from bot.workers.rations import EXPORTS
from cogs.common.cards import card, download
from cogs.common.markdown import small
from cogs.common.replies import (
    Interaction,
    deferred,
    follow_up,
    reply,
    upload_limit,
)


async def send_export(interaction: Interaction, member: int | None) -> None:
    """Answer with a member's rolls or, for None, the server's.

    Each part has a message of its own, since the size limit may apply to a whole message.
    """
    records = interaction.client.service(Records)
    limit = upload_limit(interaction)
    async with (
        deferred(interaction, EXPORTS, private=True) as actor,
        records.export(actor.server, member, limit) as export,
    ):
        title = "Your rolls" if member else "This server's rolls"
        note = "One row for each die. Times are UTC. `cheatdice audit` reads it too."
        first, *rest = (
            *_messages(title, export.rolls, note),
            *_messages("Your saved rolls", export.saved, None),
            *_messages("Your physical dice", export.dice, None),
        )
        await reply(interaction, first.view, [discord.File(first.file)])
        for message in rest:
            await follow_up(interaction, message.view, [discord.File(message.file)], private=True)


class _Message(NamedTuple):
    view: ui.LayoutView
    file: Path


def _messages(title: str, parts: list[Path], note: str | None) -> Iterator[_Message]:
    """Draw a message for each file of one kind in an export."""
    for number, part in enumerate(parts, 1):
        which = f", part {number} of {len(parts)}" if len(parts) > 1 else ""
        yield _Message(card(f"### {title}{which}", download(part.name), small(note)), part)
