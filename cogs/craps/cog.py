"""The /craps commands, and the buttons on a hand's board."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import CheatDice
from bot.craps.control import MIDDLE_TALENT, Control, Model, parse_set
from bot.craps.hand import Hand
from bot.craps.odds import Wanted
from bot.duel.table import HOUSE
from bot.errors import Refusal
from bot.importing.options import Options
from bot.importing.shooters import ThrowFile
from bot.importing.sources import Source
from bot.services.checks import Checks
from bot.services.craps import Craps
from bot.services.shooters import Shooters
from bot.wording.craps import how_read, talents_text
from bot.wording.questions import THROWS_TEMPLATE, Menu
from bot.wording.reading import shooter_notes
from bot.workers.rations import CHARTS
from cogs.common.boards import BoardCog
from cogs.common.cards import uploads
from cogs.common.describing import throws_form
from cogs.common.markdown import player_name
from cogs.common.presses import on_press
from cogs.common.questions import Upload, VerdictCard, change_button
from cogs.common.replies import Interaction, actor_of, answered, deferred, player_of, reply
from cogs.common.settings import MODEL_CHOICES, sent_elsewhere
from cogs.craps.board import BEST_PLAY, hand_view
from cogs.craps.game import CrapsAction
from cogs.craps.views import (
    audit_view,
    no_throws_view,
    odds_view,
    odds_working_view,
    shooter_working_view,
)


class CrapsCog(BoardCog[Hand]):
    craps = app_commands.Group(name="craps", description="Craps with dice control.")

    def __init__(self, bot: CheatDice) -> None:
        self.hands = bot.service(Craps)
        self.shooters = bot.service(Shooters)
        super().__init__(bot, self.hands, hand_view)

    @craps.command()
    @answered
    async def play(self, interaction: Interaction) -> None:
        """Take the dice for one hand on the pass line."""
        await self.take_the_dice(interaction)

    @on_press(CrapsAction.START_CRAPS)
    async def take_the_dice(self, interaction: Interaction) -> None:
        """Answer a command or a press with a new board for the member's hand."""
        if not await sent_elsewhere(interaction):
            posted = await self.hands.take_the_dice(actor_of(interaction))
            await self.post_board(interaction, posted)

    @commands.Cog.listener()
    async def on_craps_settings(self, server: int) -> None:
        """Redraw a server's open hands, whose boards say what control their shooters have."""
        await self.refresh(await self.hands.open_hands(server))

    @on_press(CrapsAction.NEXT_HAND)
    async def play_again(self, interaction: Interaction, hand: int) -> None:
        """Start the shooter's next hand on the same board. Anyone else gets one of their own."""
        if not await sent_elsewhere(interaction):
            posted, theirs = await self.hands.play_again(actor_of(interaction), hand)
            here = interaction.message and interaction.message.id
            in_place = theirs and posted.message in (None, here)  # or another hand is open
            await (self.update_board if in_place else self.post_board)(interaction, posted)

    @on_press(CrapsAction.THROW)
    async def throw(self, interaction: Interaction, hand: int, thrown: int) -> None:
        posted = await self.hands.throw(actor_of(interaction), hand, thrown, finish=False)
        await self.update_board(interaction, posted)

    @on_press(CrapsAction.FINISH_HAND)
    async def finish(self, interaction: Interaction, hand: int, thrown: int) -> None:
        """Throw the rest of the member's hand."""
        posted = await self.hands.throw(actor_of(interaction), hand, thrown, finish=True)
        await self.update_board(interaction, posted)

    @on_press(CrapsAction.CHOOSE_SET)
    async def choose(self, interaction: Interaction, hand: int, name: str) -> None:
        """Change the dice set of the member's hand, from its menu."""
        chosen = None if name == BEST_PLAY else parse_set(name)
        await self.update_board(
            interaction, await self.hands.choose(actor_of(interaction), hand, chosen)
        )

    @craps.command()
    @app_commands.rename(set_name="set")
    @app_commands.describe(
        player="Whose throws: yours by default",
        file="Throws from a real table instead: two faces or a total a row, up to 5 MB",
        set_name="How the file's shooter held the dice, such as hard ways, 3V or 3-5-3-1",
        unordered="Choose True if the file's two dice look alike, so their order means nothing",
        column="The file's column of totals, or its two of faces with a comma between",
        sheet="Read only this sheet of a workbook",
        skip="Choose True to go on without any cells that cannot be throws",
    )
    @answered
    async def audit(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        file: discord.Attachment | None = None,
        set_name: str | None = None,
        unordered: bool = False,
        column: str | None = None,
        sheet: str | None = None,
        skip: bool = False,
    ) -> None:
        """Test whether a shooter really controls the dice."""
        if file and player:
            raise Refusal("Give a --player or a --file but not both.")
        if file:
            given = Options(column=column, sheet=sheet, skip=skip)
            self._audit_file(interaction, file, given, ThrowFile(b"", set_name, unordered))
        elif set_name or unordered or column or sheet or skip:
            raise Refusal("Those options describe a file, so add a --file too.")
        else:
            await self._audit_member(interaction, player_of(interaction, player))

    def _audit_file(
        self, interaction: Interaction, file: discord.Attachment, given: Options, said: ThrowFile
    ) -> None:
        actor = actor_of(interaction)
        checks = self.bot.service(Checks)

        async def read(data: bytes | None, options: Options, key: int) -> VerdictCard | Menu:
            found = await checks.read_throws(replace(said, data=data or b""), options)
            if isinstance(found, Menu):
                return found
            report = await self.shooters.audit_throws(actor, found.record, shooter_notes(found))
            view = audit_view(report, "Your file", change_button(key))
            return VerdictCard(view, uploads(report.chart))

        async def reread(data: bytes | None, taken: Options) -> Menu:
            return await checks.other_readings(replace(said, data=data or b""), given, taken)

        def source(data: bytes | None) -> Source:
            return Source(file=data or b"")

        upload = Upload(actor, file, given, read, reread, source, throws_form, THROWS_TEMPLATE)
        self.bot.dispatch("upload", interaction, upload)

    async def _audit_member(self, interaction: Interaction, member: int) -> None:
        """Reply with an audit of whether a member's throws here show dice control."""
        if member == HOUSE:
            raise Refusal("The house does not shoot craps.")
        async with deferred(interaction, CHARTS) as actor:
            if report := await self.shooters.audit_member(actor, member):
                view = audit_view(report, player_name(member))
                await reply(interaction, view, uploads(report.chart))
            else:
                await reply(interaction, no_throws_view(player_name(member)))

    @craps.command()
    @app_commands.describe(
        model="What a controlled throw does. By default, as on this server",
        theta="Throws controlled: 50, or 0.5, is half of them. By default, as on this server",
        gain="Instead of theta, what you want to win for every 100 bet: 5, or 0.05, is 5%",
    )
    @app_commands.choices(model=MODEL_CHOICES)
    @answered
    async def odds(
        self,
        interaction: Interaction,
        model: str | None = None,
        theta: float | None = None,
        gain: float | None = None,
    ) -> None:
        """See what dice control is worth, and which dice set to use."""
        here = await self.shooters.settings(actor_of(interaction).server)
        wanted = Wanted.read(chosen := Model(model) if model else here.model, theta, gain)
        whose = how_read(wanted)
        if theta is None and gain is None:
            theta = here.theta
            whose = "This is how everyone on this server throws."
            if theta is None:
                theta, whose = MIDDLE_TALENT, talents_text(chosen)
            if chosen is not here.model:
                whose = f"This is a what-if: on this server the model is {here.model.label}."
            wanted = Wanted(chosen, theta)
        async with deferred(interaction, CHARTS):
            report = await self.shooters.odds(wanted)
            await reply(interaction, odds_view(report, whose), uploads(report.chart))

    @on_press(CrapsAction.SHOOTER_WORKING)
    async def shooter_working(self, interaction: Interaction, kept: int) -> None:
        """Privately show the figures behind a shooter's audit."""
        async with deferred(interaction, CHARTS, private=True) as actor:
            working = await self.shooters.kept_working(actor, kept)
            await reply(interaction, shooter_working_view(working))

    @on_press(CrapsAction.CRAPS_ODDS_WORKING)
    async def odds_working(self, interaction: Interaction, model: Model, theta: float) -> None:
        """Privately show the exact figures behind a card of craps odds."""
        async with deferred(interaction, CHARTS, private=True):
            figures = await self.shooters.odds_working(Control(model, theta))
            await reply(interaction, odds_working_view(model, figures))
