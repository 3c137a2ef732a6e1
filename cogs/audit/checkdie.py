"""/checkdie, with its buttons and menus."""

from functools import partial

import discord
from discord import app_commands, ui

from bot.client import ANYWHERE, CheatDice
from bot.importing.options import Holds, Options
from bot.importing.sources import Source
from bot.services.audits import Audits
from bot.services.checks import Checks, KeptCheck
from bot.services.own_dice import OwnDice
from bot.services.service import Actor
from bot.tabletop.notation import MAX_SIDES
from bot.wording.questions import DICE_TEMPLATE, Menu
from bot.workers.rations import CHARTS
from cogs.audit.checkdie_views import die_view, exported_ids, first_shown, overview, with_names
from cogs.audit.own_dice import DieName, record_card, show_die, suggest_dice
from cogs.audit.views import working_view
from cogs.common.cards import MENU_SIZE, uploads
from cogs.common.describing import dice_form
from cogs.common.presses import Action, on_press
from cogs.common.questions import Upload, VerdictCard
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    deferred,
    reply,
    switching,
)


class CheckdieCog(DiceCog):
    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.audits = bot.service(Audits)
        self.checks = bot.service(Checks)

    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(
        counts="How often each face came up, lowest first: 12 9 11 8 10 22",
        rolls="The rolls themselves: 4 6 1 6 2 …",
        file="Text, CSV or a spreadsheet of rolls or counts, up to 5 MB",
        sides="How many sides the die has",
        holds="Whether the file holds counts or rolls, if I cannot tell",
        column="The columns of the file to read, by heading or number, with commas between",
        by="The columns that tell the file's dice apart; or rows, columns, blocks or none",
        dice="What was rolled, such as 2d6, 4d6dl1, coin, or Red: d20, White: d6",
        sheet="Read only this sheet of a workbook",
        skip="Choose True to go on despite unreadable cells, missing faces or repeats",
        name="Add to the record of your die of this name. Alone, it gives a pad to tap rolls into",
        expected="Each face's share or ratio, if they are not all alike: 9 3 3 1",
        cells="Read just these cells, such as B2:G9, and guess nothing",
    )
    @app_commands.autocomplete(name=suggest_dice)
    @app_commands.choices(
        holds=[
            app_commands.Choice(name="How often each face came up", value=Holds.COUNTS.value),
            app_commands.Choice(name="The rolls themselves", value=Holds.ROLLS.value),
            app_commands.Choice(name="A roll for each digit", value=Holds.DIGITS.value),
            app_commands.Choice(name="How often each pair came up", value=Holds.PAIRS.value),
            app_commands.Choice(
                name="With cells: counts, faces going down", value=Holds.COUNTS_DOWN.value
            ),
            app_commands.Choice(
                name="With cells: counts, faces going across", value=Holds.COUNTS_ACROSS.value
            ),
        ]
    )
    @answered
    async def checkdie(
        self,
        interaction: Interaction,
        counts: str | None = None,
        rolls: str | None = None,
        file: discord.Attachment | None = None,
        sides: app_commands.Range[int, 2, MAX_SIDES] | None = None,
        holds: str | None = None,
        column: str | None = None,
        by: str | None = None,
        dice: str | None = None,
        sheet: str | None = None,
        skip: bool = False,
        name: DieName | None = None,
        expected: str | None = None,
        cells: str | None = None,
    ) -> None:
        """Test whether a physical die is fair."""
        actor = actor_of(interaction)
        given = Options(
            sides, Holds(holds) if holds else None, column, by, dice, sheet, skip, expected, cells
        )
        own = self.bot.service(OwnDice)
        name = " ".join((name or "").split())
        if name and not (counts or rolls or file):
            async with deferred(interaction, CHARTS, private=True):
                await show_die(interaction, actor, await own.open(actor.member, name, given))
            return

        source = partial(Source, counts, rolls)

        async def read(data: bytes | None, options: Options, key: int) -> VerdictCard | Menu:
            if name:
                request = f"command {interaction.id}"
                added = await own.add_record(actor.member, name, source(data), options, request)
                return (
                    added
                    if isinstance(added, Menu)
                    else VerdictCard(*await record_card(self.bot, actor, *added))
                )
            found = await self.checks.check(actor, source(data), options, key, MENU_SIZE)
            if isinstance(found, Menu):
                return found
            return VerdictCard(*await self._draw(found, first_shown(found), actor))

        async def reread(data: bytes | None, taken: Options) -> Menu:
            return await self.checks.other_readings(source(data), given, taken)

        upload = Upload(actor, file, given, read, reread, source, dice_form, DICE_TEMPLATE)
        self.bot.dispatch("upload", interaction, upload)

    @on_press(Action.CHECK_DIE)
    async def switch_checked(
        self, interaction: Interaction, asker: int, check: int, shown: int
    ) -> None:
        """Show another of a checked record's dice, picked from its menu."""
        async with switching(interaction, asker, CHARTS) as actor:
            kept = await self.checks.kept_check(actor, check)
            await reply(interaction, *await self._draw(kept, shown, actor))

    @on_press(Action.CHECK_WORKING)
    async def check_working(self, interaction: Interaction, check: int, shown: int) -> None:
        """Privately show the arithmetic behind one die of a checked record."""
        async with deferred(interaction, CHARTS, private=True) as actor:
            kept = await self.checks.kept_check(actor, check)
            working = await self.audits.working(kept.checked.dice[shown].sample)
            await reply(interaction, working_view(working))

    async def _draw(
        self, check: KeptCheck, shown: int | None, actor: Actor
    ) -> tuple[ui.LayoutView, list[discord.File]]:
        """Draw the card and chart of the die numbered `shown`, or of all if that is None."""
        asker = actor.member
        names = await self.bot.names.of(actor.server or None, exported_ids(check))
        check = with_names(check, names)
        if shown is None:
            together = check.checked.overview.together
            png = (await self.audits.report(together)).chart if together else None
            return overview(check, asker, charted=bool(png)), uploads(png)
        report = await self.audits.report(check.checked.dice[shown].sample)
        return die_view(check, shown, report, asker), uploads(report.chart)
