"""Autocomplete for the options that take a roll."""

from discord import app_commands

from bot.client import CheatDice
from bot.services.saved import SavedRolls
from bot.services.tabletop import Tabletop
from bot.text import shortened
from cogs.common.cards import MENU_SIZE
from cogs.common.markdown import length
from cogs.common.replies import Interaction, actor_of

_EXAMPLES = ("d20", "1d20+5 adv", "2d6+3", "1d20+5>=15", "6x 4d6dl1", "8d10t7", "4dF", "d%")
_LONGEST_CHOICE = 100
_BETWEEN = " · "

Choices = list[app_commands.Choice[str]]


async def suggest_rolls(interaction: Interaction, typed: str) -> Choices:
    """Offer the member's saved rolls, and then their recent ones."""
    bot, typed = interaction.client, typed.strip()
    saved = await bot.service(SavedRolls).all(interaction.user.id)
    recent = await bot.service(Tabletop).recent_expressions(actor_of(interaction))
    captions = {name: _caption(name, text) for name, text in saved.items()}
    offered = [text for text in (*saved, *(recent or _EXAMPLES)) if _matches(typed, text)]
    # What was typed comes first, or Enter would pick a longer roll that merely contains it.
    return _choices({text: captions.get(text, text) for text in (typed, *offered)})


async def suggest_names(interaction: Interaction, typed: str) -> Choices:
    saved = await interaction.client.service(SavedRolls).all(interaction.user.id)
    return _choices({name: _caption(name, saved[name]) for name in saved if _matches(typed, name)})


def _matches(typed: str, text: str) -> bool:
    """Say whether a suggestion contains what was typed, ignoring case and spaces."""
    return typed.casefold().replace(" ", "") in text.casefold().replace(" ", "")


def _choices(captions: dict[str, str]) -> Choices:
    """Turn values and their captions into as many suggestions as Discord takes."""
    return [
        app_commands.Choice(name=caption, value=value)
        for value, caption in captions.items()
        if 0 < length(value) <= _LONGEST_CHOICE
    ][:MENU_SIZE]


def _caption(name: str, expression: str) -> str:
    """Write a saved roll's line in the suggestions, cut to fit Discord's limit."""
    caption = f"{name}{_BETWEEN}{expression}"
    return (
        caption if length(caption) <= _LONGEST_CHOICE else shortened(caption, _LONGEST_CHOICE // 2)
    )


class Suggested(app_commands.Transformer[CheatDice]):
    """Text that may be a suggestion's caption, which a client sends when a command is recalled."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        """Turn a suggestion's caption back into its name. Other text stays as it is."""
        name, between, edited = value.partition(_BETWEEN)
        saved = (
            await interaction.client.service(SavedRolls).all(interaction.user.id) if between else {}
        )
        if name not in saved:
            return value
        return name if value == _caption(name, saved[name]) else edited


Typed = app_commands.Transform[str, Suggested]
