"""/daily and its buttons."""

from contextlib import suppress

from discord import app_commands

from bot.client import ANYWHERE
from bot.daily.case import Suspect
from bot.daily.proof import CaseProof
from bot.daily.week import Weekday
from bot.errors import Refusal
from bot.services.attachments import Attachment
from bot.services.daily import Daily
from bot.store.daily import FiledCase
from bot.workers.rations import CHARTS
from cogs.common.cards import uploads
from cogs.common.presses import on_press
from cogs.common.replies import DiceCog, Interaction, actor_of, answered, reply, update
from cogs.daily.game import DailyAction
from cogs.daily.lineup import PRACTICE_DAYS, lineup_view
from cogs.daily.verdict import proof_view, share_view, verdict_view


class DailyCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @app_commands.describe(practice="Play an unscored case of any day instead")
    @app_commands.choices(
        practice=[app_commands.Choice(name=name, value=day) for day, name in PRACTICE_DAYS.items()]
    )
    @answered
    async def daily(self, interaction: Interaction, practice: str | None = None) -> None:
        """Play today's line-up: one of four suspects has loaded dice. Can you catch them?"""
        if practice:
            await self.practise(interaction, Weekday(practice))
        else:
            await play_today(interaction)

    @on_press(DailyAction.TODAY)
    async def today(self, interaction: Interaction) -> None:
        await play_today(interaction)

    @on_press(DailyAction.PRACTISE)
    async def practise(self, interaction: Interaction, weekday: Weekday) -> None:
        filed = await self.bot.service(Daily).practise(actor_of(interaction), weekday)
        await _show(interaction, filed, in_place=False)

    @on_press(DailyAction.LOOK)
    async def look(self, interaction: Interaction, case: int, taken: int, suspect: Suspect) -> None:
        filed = await self.bot.service(Daily).look(actor_of(interaction), case, taken, suspect)
        await _show(interaction, filed, in_place=True)

    @on_press(DailyAction.ACCUSE)
    async def accuse(self, interaction: Interaction, case: int, suspect: Suspect) -> None:
        filed = await self.bot.service(Daily).accuse(actor_of(interaction), case, suspect)
        await _show(interaction, filed, in_place=True)

    @on_press(DailyAction.SHARE)
    async def share(self, interaction: Interaction, case: int) -> None:
        """Post the member's result in the channel, without giving the culprit away."""
        actor = actor_of(interaction)
        filed = await self.bot.service(Daily).share(actor, case)
        await reply(interaction, share_view(filed, actor))

    @on_press(DailyAction.CASE_PROOF)
    async def proof(self, interaction: Interaction, case: int) -> None:
        """Privately send the proof of a finished case."""
        filed = await self.bot.service(Daily).closed_case(actor_of(interaction), case)
        proof = CaseProof.of(filed.case)
        file = Attachment(f"case-{filed.id}-proof.json", proof.to_json())
        await reply(interaction, proof_view(proof, file.name), uploads(None, file), private=True)


async def play_today(interaction: Interaction) -> None:
    """Answer any command or press with the member's case for today, in a new private message."""
    filed = await interaction.client.service(Daily).today(actor_of(interaction))
    await _show(interaction, filed, in_place=False)


async def _show(interaction: Interaction, filed: FiledCase, *, in_place: bool) -> None:
    """Show a case as it stands. A verdict is sent at once, and its chart follows if it can."""
    actor = actor_of(interaction)
    case = filed.case
    bot = interaction.client
    view = verdict_view(filed, actor) if case.closed else lineup_view(filed, actor.now)
    await (update(interaction, view) if in_place else reply(interaction, view, private=True))
    if case.closed and case.looks:
        with suppress(Refusal), bot.rations.place(actor.member, CHARTS, actor.now):
            png = await bot.service(Daily).chart(case)
            await reply(interaction, verdict_view(filed, actor, charted=True), uploads(png))
