"""The parts that messages are built from."""

import io
import re
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.dice.pair import Pair
from bot.duel.table import HOUSE
from bot.services.attachments import Attachment

Part = str | ui.Item[Any] | None

CHART = "chart.png"


class Accent(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x3ECF8E
    WARY = 0xF5C542
    BAD = 0xED4245
    MYSTERY = 0x9B59B6
    QUIET = 0x80848E


def card(*parts: Part, accent: Accent = Accent.PLAIN) -> ui.LayoutView:
    """A message of text and components. Empty parts are left out."""
    items = (ui.TextDisplay[Any](part) if isinstance(part, str) else part for part in parts if part)
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_colour=accent.value))
    # Presses are routed by custom id, so discord.py must not keep the view and listen as well.
    view.stop()
    return view


def rule() -> ui.Separator[Any]:
    return ui.Separator()


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary
) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=custom_id, style=style)


def row(*items: ui.Item[Any] | None) -> ui.ActionRow[Any]:
    return ui.ActionRow(*filter(None, items))


def menu(custom_id: str, options: dict[str, str], chosen: str) -> ui.ActionRow[Any]:
    """`options` gives the label for each value."""
    choices = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for value, label in options.items()
    ]
    return row(ui.Select(custom_id=custom_id, options=choices))


def chart(description: str) -> ui.MediaGallery[Any]:
    return ui.MediaGallery(
        discord.MediaGalleryItem(f"attachment://{CHART}", description=description)
    )


def download(name: str) -> ui.File[Any]:
    return ui.File(f"attachment://{name}")


def uploads(png: bytes | None, *others: Attachment) -> list[discord.File]:
    files = [Attachment(CHART, png), *others] if png else others
    return [discord.File(io.BytesIO(file.data), file.name) for file in files]


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(*texts: str | None) -> str:
    return lines(*(f"-# {text}" for text in texts if text))


def labelled(figures: Iterable[tuple[str, str]]) -> str:
    return lines(*(f"**{label}:** {text}" for label, text in figures))


def literal(text: str) -> str:
    """Someone's own text, with nothing left in it that Discord would format, link or ping."""
    return discord.utils.escape_mentions(re.sub(r"([\\*_~|`<>#\[\]])", r"\\\1", text))


def sentence(text: str) -> str:
    """A message written for any interface, with `--an-option` spelled as Discord has it."""
    return re.sub(
        r"(?<!\S)--([a-z][a-z-]*)", lambda m: f"`{m[1].replace('-', '_')}`", literal(text)
    )


def keycaps(dice: Pair) -> str:
    return " ".join(f"{face}\ufe0f\u20e3" for face in dice)


def player_name(player: int) -> str:
    """Only ids are stored, so a member is shown as a mention. The client never lets one ping."""
    return "the house" if player == HOUSE else f"<@{player}>"


def moment(at: float) -> str:
    return f"<t:{int(at)}:R>"
