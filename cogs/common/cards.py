"""The parts that messages are built from."""

import io
from enum import IntEnum

import discord
from discord import ButtonStyle, ui

from bot.services.attachments import Attachment

Item = ui.Item[ui.LayoutView]
CardPart = str | Item | None

CHART = "chart.png"
MENU_SIZE = 25
"""The most options that Discord allows in a menu, and suggestions in an autocomplete."""


class Accent(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x3ECF8E
    WARY = 0xF5C542
    BAD = 0xED4245
    MYSTERY = 0x9B59B6
    QUIET = 0x80848E


def card(*parts: CardPart, accent: Accent = Accent.PLAIN) -> ui.LayoutView:
    """Build a message of text and components. Empty parts are left out."""
    items: list[Item] = [
        ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part
    ]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=accent.value))
    view.stop()  # presses are routed by custom id, so discord.py must not listen for them too
    return view


def divider() -> Item:
    """Make a thin line across a card."""
    return ui.Separator()


def button(
    label: str,
    custom_id: str,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    disabled: bool = False,
) -> Item:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled)


def row(*items: Item | None) -> Item:
    return ui.ActionRow(*(item for item in items if item))


def menu(
    custom_id: str, options: dict[str, str], chosen: str | None, placeholder: str | None = None
) -> Item:
    """Build a drop-down. `options` gives the label for each value."""
    choices = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for value, label in options.items()
    ]
    return row(ui.Select(custom_id=custom_id, options=choices, placeholder=placeholder))


def chart(description: str) -> Item:
    """Make the component that shows a message's chart, with this text for screen readers."""
    return ui.MediaGallery(
        discord.MediaGalleryItem(f"attachment://{CHART}", description=description)
    )


def download(name: str) -> Item:
    return ui.File(f"attachment://{name}")


def uploads(png: bytes | None, *others: Attachment) -> list[discord.File]:
    """Turn a chart, if there is one, and any other attachments into files for Discord."""
    files = [Attachment(CHART, png), *others] if png else others
    return [discord.File(io.BytesIO(file.data), file.name) for file in files]
