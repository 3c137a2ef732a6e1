"""/saved, and the suggestions of saved and recent rolls in every option that takes a roll."""

from discord import app_commands, ui

from bot.client import ANYWHERE, CheatDice
from bot.services.saved import MAX_NAME, MAX_SAVED, SavedRolls
from bot.services.tabletop import Tabletop
from bot.text import listed, shortened
from bot.wording.notation import reading
from cogs.common.cards import MENU_SIZE, Accent, button, card, row
from cogs.common.markdown import formatted_pieces, length, lines, literal, small
from cogs.common.presses import on_press
from cogs.common.replies import DiceCog, Interaction, actor_of, answered, reply, update
from cogs.tabletop.game import TabletopAction
from cogs.tabletop.views import PIECES, ROOM, notation

_EXAMPLES = ("d20", "1d20+5 adv", "2d6+3", "1d20+5>=15", "6x 4d6dl1", "8d10t7", "4dF", "d%")
_LONGEST_CHOICE = 100
_BETWEEN = " · "

Choices = list[app_commands.Choice[str]]
_LONGEST_READING = 200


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


class SavedCog(DiceCog):
    saved = app_commands.Group(name="saved", description="Your named rolls.", extras=ANYWHERE)

    @saved.command(extras=ANYWHERE)
    @app_commands.describe(name="What to call it, such as longsword", dice="Such as 1d8+3")
    @app_commands.autocomplete(dice=suggest_rolls)
    @answered
    async def add(
        self, interaction: Interaction, name: app_commands.Range[str, 1, MAX_NAME], dice: Typed
    ) -> None:
        """Save a roll under a name, for /roll and /odds."""
        rolls = self.bot.service(SavedRolls)
        member = interaction.user.id
        name, text, expression, replaced = await rolls.add(member, name, dice)
        readings = filter(None, map(reading, expression.parts))
        view = card(
            lines(
                f"Saved **{literal(name)}** as {notation(text)}.",
                replaced and f"It was {notation(replaced)}.",
                small(*(literal(shortened(words, _LONGEST_READING)) for words in readings)),
            ),
            small(f"Roll it anywhere with `/roll dice:{name}`."),
            accent=Accent.GOOD,
        )
        await reply(interaction, view, private=True)

    @saved.command(name="list", extras=ANYWHERE)
    @answered
    async def list_saved(self, interaction: Interaction) -> None:
        """List your saved rolls."""
        rolls = await self.bot.service(SavedRolls).all(interaction.user.id)
        await reply(interaction, _list_view(rolls, 0), private=True)

    @on_press(TabletopAction.SAVED_PAGE)
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        rolls = await self.bot.service(SavedRolls).all(interaction.user.id)
        await update(interaction, _list_view(rolls, page))

    @saved.command(extras=ANYWHERE)
    @app_commands.describe(name="The saved roll to forget")
    @app_commands.autocomplete(name=suggest_names)
    @answered
    async def remove(self, interaction: Interaction, name: Typed) -> None:
        """Forget one of your saved rolls."""
        expression, users = await self.bot.service(SavedRolls).remove(interaction.user.id, name)
        text = f"Removed **{literal(' '.join(name.split()))}**, which was {notation(expression)}."
        broken = None
        if users:
            names = literal(shortened(listed(users), _LONGEST_READING))
            broken = f"⚠️ Until you save it again, these cannot be rolled: {names}."
        await reply(interaction, card(text, broken, accent=Accent.QUIET), private=True)


def _list_view(rolls: dict[str, str], page: int) -> ui.LayoutView:
    if not rolls:
        return card("You have no saved rolls. Try `/saved add name:longsword dice:1d8+3`.")
    pages = _pages([f"**{literal(name)}** {notation(text)}" for name, text in rolls.items()])
    page = min(max(page, 0), len(pages) - 1)
    turns = [
        button(label, TabletopAction.SAVED_PAGE.id(other))
        for label, other in (("Previous", page - 1), ("Next", page + 1))
        if 0 <= other < len(pages)
    ]
    return card(
        lines(f"### Your saved rolls: {len(rolls)} of {MAX_SAVED}", pages[page]),
        small("Names add up like dice, as in `longsword+smite+2`."),
        row(*turns) if turns else None,
    )


def _pages(entries: list[str]) -> list[str]:
    """Pack a list's lines into pages that each fit a message."""
    pages = entries[:1]
    for entry in entries[1:]:
        longer = lines(pages[-1], entry)
        if length(longer) <= ROOM and formatted_pieces(longer) <= PIECES:
            pages[-1] = longer
        else:
            pages.append(entry)
    return pages
