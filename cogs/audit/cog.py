"""/audit and /lab."""

import discord
from discord import app_commands

from bot.audit.lab import Experiment
from bot.client import ANYWHERE, CheatDice
from bot.errors import Refusal
from bot.services.audits import Audits, History, Timespan, die_name, parse_die
from bot.services.service import Actor
from bot.text import counted
from bot.wording.audit import HEADLINES, how_soon, made_up
from bot.workers.rations import CHARTS, SIMULATIONS
from cogs.audit.views import (
    LOOKS,
    PERIODS,
    history_view,
    no_rolls_view,
    table_view,
    told_view,
    unplayed_table_view,
    working_view,
)
from cogs.common.cards import MENU_SIZE, card, chart, uploads
from cogs.common.markdown import labelled, lines, literal, small
from cogs.common.presses import Action, on_press
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    deferred,
    follow_up,
    player_of,
    reply,
    switching,
)


class AuditCog(DiceCog):
    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.audits = bot.service(Audits)

    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(
        player="Whose dice to test: yours unless you say. Pick me to test the house",
        die="Which die, such as d20, or duel for the duel dice. By default the most rolled",
        period="How far back to look",
    )
    @app_commands.choices(
        period=[
            app_commands.Choice(name=name, value=period.value) for period, name in PERIODS.items()
        ]
    )
    @answered
    async def audit(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        die: str | None = None,
        period: str | None = None,
    ) -> None:
        """Test whether someone's dice are fair."""
        size = parse_die(die) if die else None
        window = Timespan(period) if period else None
        whose = player_of(interaction, player)
        async with deferred(interaction, CHARTS) as actor:
            history = await self.audits.history(actor, whose, size, window)
            await self._send_history(interaction, actor, history)

    @audit.autocomplete("die")
    async def _rolled(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """Suggest the sizes of die that the chosen player has rolled."""
        try:
            player = player_of(interaction, interaction.namespace.player)
        except Refusal:
            return []
        dice = await self.audits.dice_rolled(actor_of(interaction).server, player)
        names = [name for name in map(die_name, dice) if typed.strip().casefold() in name]
        return [app_commands.Choice(name=name, value=name) for name in names[:MENU_SIZE]]

    @on_press(Action.AUDIT_TABLE)
    async def audit_table(self, interaction: Interaction, table: int) -> None:
        """Audit the house's rolls at one table, for **Audit the house**."""
        async with deferred(interaction, CHARTS, private=True) as actor:
            history = await self.audits.house_at(actor, table)
            if history.is_empty:
                await reply(interaction, unplayed_table_view())
                return
            report, kept = await self.audits.judge(actor, history)
            await reply(
                interaction, table_view(report, kept, history.advice), uploads(report.chart)
            )

    @on_press(Action.TELL_CHANNEL)
    async def tell_channel(self, interaction: Interaction, kept: int) -> None:
        """Post a table's private audit for everyone, as it stood when it was made."""
        async with deferred(interaction, CHARTS, in_place=True) as actor:
            found = await self.audits.kept(actor, kept)
            async with self.audits.telling(actor, kept):
                report = await self.audits.report(found.sample, found.wins)
                view = told_view(report, kept, found.advice, actor.member)
                await follow_up(interaction, view, uploads(report.chart))
            view = table_view(report, kept, found.advice, told=True)
            await reply(interaction, view, uploads(report.chart))

    @on_press(Action.AUDIT_DIE)
    async def switch_die(
        self, interaction: Interaction, asker: int, player: int, period: Timespan, die: int
    ) -> None:
        """Audit another of a player's dice, picked from the menu."""
        async with switching(interaction, asker, CHARTS) as actor:
            history = await self.audits.history(actor, player, die, period)
            await self._send_history(interaction, actor, history)

    @on_press(Action.KEPT_WORKING)
    async def kept_working(self, interaction: Interaction, kept: int) -> None:
        """Privately show the arithmetic behind an audit's card."""
        async with deferred(interaction, CHARTS, private=True) as actor:
            sample = (await self.audits.kept(actor, kept)).sample
            await reply(interaction, working_view(await self.audits.working(sample)))

    async def _send_history(self, interaction: Interaction, actor: Actor, history: History) -> None:
        if history.is_empty:
            await reply(interaction, no_rolls_view(history, actor.member))
            return
        report, kept = await self.audits.judge(actor, history)
        view = history_view(history, report, kept, actor.member)
        await reply(interaction, view, uploads(report.chart))

    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(
        die="Such as d20",
        rolls="How many rolls, or several sizes to compare: 100,1000,10000",
        load="A face and how often it shows, such as 1:80%. By default the die is fair",
        seed="Makes the run repeatable",
    )
    @answered
    async def lab(
        self,
        interaction: Interaction,
        die: str = "d20",
        rolls: str = "1000",
        load: app_commands.Range[str, 1, 100] | None = None,
        seed: app_commands.Range[int, 0] | None = None,
    ) -> None:
        """Roll a made-up die, fair or loaded, and see what an audit makes of it."""
        experiment = Experiment.read(die, rolls, load)
        async with deferred(interaction, SIMULATIONS):
            caught, accounts, png = await self.audits.run_lab(experiment, seed)
            verdicts = (
                lines(
                    f"**{LOOKS[each.audit.verdict][0]} {counted(each.audit.n, 'roll')}: "
                    f"{HEADLINES[each.audit.verdict]}**",
                    literal(each.meaning.splitlines()[0]),
                    small(labelled(each.details[-1:])),
                )
                for each in accounts
            )
            view = card(
                lines("## 🧪 Simulated dice", made_up(experiment), how_soon(experiment, caught)),
                chart("Each face's share of the simulated rolls, at each size"),
                *verdicts,
                small("Nothing here is logged."),
            )
            await reply(interaction, view, uploads(png))
