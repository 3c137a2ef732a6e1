"""Reads what a member handed in, asks them privately about any doubt, and reads it again.

No copy of a file is kept: only Discord's link to it, which is fetched again for each answer.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from cachetools import TTLCache
from discord import ui
from discord.ext import commands

from bot.client import CheatDice
from bot.delivery import DELIVERY_ERRORS
from bot.errors import Refusal
from bot.importing.grids.sheets import SheetPreview
from bot.importing.limits import check_size
from bot.importing.options import Options
from bot.importing.sources import Source
from bot.services.checks import Checks
from bot.services.privacy import Erased
from bot.services.service import Actor
from bot.text import shortened
from bot.wording.questions import DESCRIBE_IT, Menu
from bot.workers.rations import CHARTS, FILES, LARGE_FILE_BYTES, LARGE_FILES, Work
from cogs.common.cards import Accent, Item, button, card, row
from cogs.common.describing import described, sheet_view
from cogs.common.markdown import length, lines, sentence
from cogs.common.presses import Action, on_press
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    deferred,
    follow_up,
    now,
    reply,
    send_form,
)

KEEP_SECONDS = 3600
_MOST_KEPT = 1_000
_LAST_CHOICE = f"{DESCRIBE_IT}: None of these is right, so I will say where the numbers are"
_LABEL_ROOM = 50
"""Half of Discord's 100, which holds even for a label of emoji."""


@dataclass(frozen=True)
class VerdictCard:
    view: ui.LayoutView
    files: Sequence[discord.File]


@dataclass(frozen=True)
class Upload:
    """Something that a member handed in to be read, and how its command reads it."""

    actor: Actor
    file: discord.Attachment | None
    given: Options
    read: Callable[[bytes | None, Options, int], Awaitable[VerdictCard | Menu]]
    """Draws the verdict, whose **Read it differently** gets the number given."""
    reread: Callable[[bytes | None, Options], Awaitable[Menu]]
    source: Callable[[bytes | None], Source]
    """Joins the file, once it is fetched, to whatever was typed."""
    form: Callable[[int, SheetPreview, Options], ui.Modal]
    template: str

    @property
    def work(self) -> Work:
        """Which ration this upload counts against."""
        if not self.file:
            return CHARTS
        return LARGE_FILES if self.file.size > LARGE_FILE_BYTES else FILES

    async def fetch(self) -> bytes | None:
        """Download the file from Discord. None if the record was typed."""
        try:
            return await self.file.read() if self.file else None
        except (discord.NotFound, discord.Forbidden):
            raise Refusal("Discord no longer has that file. Please upload it again.") from None


@dataclass(frozen=True)
class _Step:
    """An upload, as one verdict or one question left it."""

    upload: Upload
    taken: Options
    choices: Sequence[Options] = ()
    replaces: Interaction | None = None
    """A press on the verdict that a new reading should replace."""
    preview: SheetPreview | None = None
    """The sheet that is on show, once the member has chosen to describe it."""


def change_button(key: int) -> Item:
    return button("Read it differently", Action.REREAD.id(key))


class QuestionCog(DiceCog):
    """A command hands an upload over by dispatching the `upload` event."""

    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self._steps = TTLCache[int, _Step, float](_MOST_KEPT, KEEP_SECONDS, now)

    @commands.Cog.listener()
    async def on_erasure(self, erased: Erased) -> None:
        for key, step in list(self._steps.items()):
            if erased.covers(step.upload.actor.server, step.upload.actor.member):
                del self._steps[key]

    @commands.Cog.listener()
    @answered
    async def on_upload(self, interaction: Interaction, upload: Upload) -> None:
        """Answer a command with its verdict, in public, or with a question, in private."""
        if upload.file:
            check_size(upload.file.size)  # before deferring, so that the refusal is private
        async with deferred(interaction, upload.work):
            found = await self._read(interaction.id, _Step(upload, upload.given))
            if isinstance(found, VerdictCard):
                await reply(interaction, found.view, found.files)
                return
            # A deferred reply is public for good, and a first follow-up would only fill it in.
            await reply(interaction, card("I have a question for you.", accent=Accent.QUIET))
            await follow_up(interaction, found, private=True)
            with suppress(*DELIVERY_ERRORS):
                await interaction.delete_original_response()

    @on_press(Action.REREAD)
    async def reread(self, interaction: Interaction, key: int) -> None:
        """Privately offer other ways to read a record, for **Read it differently**."""
        step = self._find(interaction, key)
        async with deferred(interaction, step.upload.work, in_place=True):
            menu = await step.upload.reread(await step.upload.fetch(), step.taken)
            question = self._ask(interaction.id, replace(step, replaces=interaction), menu)
            await follow_up(interaction, question, private=True)

    @on_press(Action.ANSWER)
    async def answer(self, interaction: Interaction, key: int, place: int) -> None:
        """Read the record as the chosen answer says or, for the last, show it for describing."""
        step = self._find(interaction, key)
        if place < len(step.choices):
            await self._again(interaction, replace(step, taken=step.choices[place]))
            return
        await self._show_sheet(interaction, step)

    @on_press(Action.SHOW_SHEET)
    async def switch_sheet(self, interaction: Interaction, key: int, place: int) -> None:
        """Show another sheet of the workbook that is being described."""
        step = self._find(interaction, key)
        sheet = step.preview.sheets[place] if step.preview else None
        await self._show_sheet(interaction, replace(step, taken=replace(step.taken, sheet=sheet)))

    @on_press(Action.DESCRIBE)
    async def open_form(self, interaction: Interaction, key: int) -> None:
        """Open the form in which a member describes their record."""
        step = self._find(interaction, key)
        assert step.preview
        await send_form(interaction, step.upload.form(key, step.preview, step.taken))

    @on_press(Action.DESCRIBED)
    async def take_form(self, interaction: Interaction, key: int, **answers: str) -> None:
        """Read the record as the member's form describes it."""
        step = self._find(interaction, key)
        sheet = step.preview.sheet or None if step.preview else None
        taken = described(replace(step.taken, sheet=sheet), answers)
        await self._again(interaction, replace(step, taken=taken))

    async def _show_sheet(self, interaction: Interaction, step: _Step) -> None:
        """Replace a question with the first and last rows of the record, for describing."""
        async with deferred(interaction, step.upload.work, in_place=True):
            view = await self._describe(interaction.id, step, await step.upload.fetch(), None)
            await reply(interaction, view)

    async def _describe(
        self, key: int, step: _Step, data: bytes | None, trouble: str | None
    ) -> ui.LayoutView:
        """Draw the record's first and last rows, with any `trouble`, and keep the step."""
        preview = await self.bot.service(Checks).preview(step.upload.source(data), step.taken.sheet)
        self._steps[key] = replace(step, preview=preview)
        return sheet_view(key, preview, step.upload.template, trouble)

    def _find(self, interaction: Interaction, key: int) -> _Step:
        """Give the step kept under a key, or refuse if it has expired or is another's."""
        if (step := self._steps.get(key)) is None:
            raise Refusal("I no longer have that record. Run the command again.")
        presser, owner = actor_of(interaction), step.upload.actor
        if (presser.server, presser.member) != (owner.server, owner.member):
            raise Refusal("Only whoever sent that record can change how it is read.")
        return step

    async def _again(self, interaction: Interaction, step: _Step) -> None:
        """Read the record anew. The private message becomes the next question, or is closed."""
        async with deferred(interaction, step.upload.work, in_place=True):
            found = await self._read(interaction.id, step)
            if not isinstance(found, VerdictCard):
                await reply(interaction, found)
                return
            is_shown = await _replace(step.replaces, found)
            is_shown = is_shown or await follow_up(interaction, found.view, found.files)
            done = "Done. The verdict is in the channel." if is_shown else "Done."
            await reply(interaction, card(done, accent=Accent.QUIET))

    async def _read(self, key: int, step: _Step) -> VerdictCard | ui.LayoutView:
        """The verdict, or else the question to ask. Either way the step is kept under `key`."""
        data = await step.upload.fetch()
        found = await step.upload.read(data, step.taken, key)
        if isinstance(found, Menu) and not found.choices:
            return await self._describe(key, step, data, found.question)
        if isinstance(found, Menu):
            return self._ask(key, step, found)
        self._steps[key] = _Step(step.upload, step.taken)
        return found

    def _ask(self, key: int, step: _Step, menu: Menu) -> ui.LayoutView:
        """Draw a question with its menu, and keep the step and its choices under `key`."""
        self._steps[key] = replace(step, choices=list(menu.choices.values()))
        choices = [
            _choice(place, label) for place, label in enumerate([*menu.choices, _LAST_CHOICE])
        ]
        return card(
            lines("## One question", sentence(menu.question)),
            row(ui.Select(custom_id=Action.ANSWER.id(key), options=choices, placeholder="Choose…")),
            accent=Accent.WARY,
        )


async def _replace(pressed: Interaction | None, verdict: VerdictCard) -> bool:
    """Put a verdict in place of an earlier one, unless that has been deleted or is out of reach."""
    if not pressed or pressed.is_expired():
        return False
    try:
        await reply(pressed, verdict.view, verdict.files)
    except discord.NotFound:
        for file in verdict.files:
            file.reset()
        return False
    return True


def _choice(place: int, label: str) -> discord.SelectOption:
    """Make a menu option, with the reading's result as its label and the rest beneath."""
    dice, _, amount = label.partition(": ")
    return discord.SelectOption(
        label=_fitted(dice), description=_fitted(amount) or None, value=str(place)
    )


def _fitted(text: str) -> str:
    """Cut a text to fit a menu option's label."""
    return shortened(text, _LABEL_ROOM if length(text) > len(text) else 2 * _LABEL_ROOM)
