"""/play, and the buttons on a table's board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from discord import app_commands, ui
from discord.ext import commands

from bot.client import CheatDice
from bot.dice.proof import PartStart
from bot.duel.house import is_alphadice
from bot.duel.rules import MAX_SEATS, MIN_SEATS
from bot.duel.table import Table
from bot.duel.umpire import TableClosed, Umpire
from bot.errors import Refusal
from bot.services.duel import Duels, Move
from bot.services.duel_proofs import TableProofs
from bot.store.boards import Posted
from bot.store.servers import NO_SERVER
from bot.text import counted
from bot.wording.duel import call_name
from bot.workers.rations import CHARTS
from cogs.common.boards import BoardCog
from cogs.common.cards import Accent, card, uploads
from cogs.common.markdown import moment
from cogs.common.presses import on_press
from cogs.common.replies import (
    Interaction,
    actor_of,
    answered,
    deferred,
    follow_up,
    reply,
    server_of,
    upload_limit,
)
from cogs.common.settings import sent_elsewhere
from cogs.duel.board import board_view, closed_notice
from cogs.duel.game import DuelAction
from cogs.duel.matches import broken_house_view
from cogs.duel.reveal import altered_view, challenges_view, part_view, reveal_view


class DuelCog(BoardCog[Table]):
    def __init__(self, bot: CheatDice) -> None:
        self.duels = bot.service(Duels)
        self.proofs = bot.service(TableProofs)
        super().__init__(bot, self.duels, board_view)

    def news(self, posted: Posted[Table]) -> ui.LayoutView | None:
        """Draw the announcement that someone has just broken the house, if anyone has."""
        results = (each for each in posted.game.just_finished if each.broke_the_house)
        return next((broken_house_view(posted.game, each) for each in results), None)

    @app_commands.command()
    @app_commands.describe(
        bots="How many honest computer players to add",
        mystery="A coin toss decides whether the house cheats. Work out which, and score points",
    )
    @answered
    async def play(
        self,
        interaction: Interaction,
        bots: app_commands.Range[int, 0, MAX_SEATS - MIN_SEATS] = 0,
        mystery: bool = False,
    ) -> None:
        """Open a table against the house, or show the one that is open."""
        await self.open_table(interaction, bots=bots, mystery=mystery)

    @on_press(DuelAction.START_MYSTERY)
    async def open_mystery(self, interaction: Interaction) -> None:
        await self.open_table(interaction, mystery=True)

    @on_press(DuelAction.START_DUEL)
    async def open_table(
        self, interaction: Interaction, *, bots: int = 0, mystery: bool = False
    ) -> None:
        """Answer a command or a press with a new board for the channel's table."""
        if not await sent_elsewhere(interaction):
            posted = await self.duels.open(actor_of(interaction), bots=bots, mystery=mystery)
            await self.post_board(interaction, posted)

    @commands.Cog.listener()
    @answered
    async def on_roll_without_dice(self, interaction: Interaction) -> None:
        if server_of(interaction) == NO_SERVER:
            raise Refusal("Duels are played in servers. Here, add --dice such as d20.")
        if await sent_elsewhere(interaction):
            return
        posted = await self.duels.roll_here(actor_of(interaction), alphadice=_helped(interaction))
        await self.post_board(interaction, posted)
        await _tell_if_joining(interaction, posted.game)

    @on_press(DuelAction.PLAY_AGAIN)
    async def play_again(self, interaction: Interaction, table: int) -> None:
        if not await sent_elsewhere(interaction):
            posted = await self.duels.play_again(actor_of(interaction), table)
            await self.update_board(interaction, posted)

    @on_press(DuelAction.ROLL)
    async def roll(self, interaction: Interaction, table: int, number: int) -> None:
        move = partial(Umpire.roll, alphadice=_helped(interaction), round_number=number)
        if played := await self._move(interaction, table, move):
            await _tell_if_joining(interaction, played)

    @on_press(DuelAction.ROLL_BURST)
    async def roll_burst(self, interaction: Interaction, table: int, number: int) -> None:
        move = partial(Umpire.roll_burst, alphadice=_helped(interaction), round_number=number)
        await self._move(interaction, table, move)

    @on_press(DuelAction.CHALLENGE)
    async def challenge(self, interaction: Interaction, table: int, number: int) -> None:
        await self._move(interaction, table, partial(Umpire.challenge, round_number=number))

    @on_press(DuelAction.LEAVE)
    async def leave(self, interaction: Interaction, table: int) -> None:
        await self._move(interaction, table, Umpire.leave)

    @on_press(DuelAction.END)
    async def end(self, interaction: Interaction, table: int) -> None:
        moderator = interaction.permissions.manage_messages
        await self._move(interaction, table, partial(Umpire.end, moderator=moderator))

    @on_press(DuelAction.CALL)
    async def call(self, interaction: Interaction, table: int, cheating: int) -> None:
        """Record a member's call of honest or cheating at a mystery table."""
        actor = actor_of(interaction)
        move = partial(Umpire.call, cheating=bool(cheating))
        async with _if_open(interaction, table):
            posted = await self.duels.act(actor, table, move)
            if posted.game.closed:
                await self.update_board(interaction, posted)
                return
            call = next(call for seat, call in posted.game.calls if seat.player == actor.member)
            text = (
                f"🤫 You called **{call_name(call)}**, and only you know it. "
                f"You win or lose **{counted(call.stake, 'point')}** when the table closes."
            )
            if not posted.game.yet_to_call:
                text += " Everyone has called, so press **End** to see the answer."
            await reply(interaction, card(text, accent=Accent.MYSTERY), private=True)

    async def _move(self, interaction: Interaction, table: int, move: Move) -> Table | None:
        """Make a move and redraw the board. Gives None if the table had already closed."""
        async with _if_open(interaction, table):
            posted = await self.duels.act(actor_of(interaction), table, move)
            await self.update_board(interaction, posted)
            return posted.game
        return None

    @on_press(DuelAction.REVEAL_TABLE)
    async def reveal(self, interaction: Interaction, table: int) -> None:
        """Privately show a closed table's altered rolls, with its proof."""
        closed = await self.proofs.closed_table(actor_of(interaction), table)
        async with deferred(interaction, CHARTS, private=True):
            reveal = await self.proofs.reveal_table(closed, upload_limit(interaction))
            await reply(interaction, reveal_view(reveal), uploads(reveal.chart, reveal.proof.file))

    @on_press(DuelAction.MORE_ALTERED)
    async def more_altered(self, interaction: Interaction, table: int, listed: int) -> None:
        """Privately list a closed table's altered rolls, after those already `listed`."""
        closed = await self.proofs.closed_table(actor_of(interaction), table)
        async with deferred(interaction, CHARTS, private=True):
            await reply(
                interaction,
                altered_view(closed, listed, *await self.proofs.altered(closed, listed)),
            )

    @on_press(DuelAction.MORE_CHALLENGES)
    async def more_challenges(self, interaction: Interaction, table: int, listed: int) -> None:
        """Privately list a closed table's challenges, after those already `listed`."""
        closed = await self.proofs.closed_table(actor_of(interaction), table)
        async with deferred(interaction, CHARTS, private=True):
            challenges = await self.proofs.challenges(closed)
            await reply(interaction, challenges_view(closed, challenges, listed))

    @on_press(DuelAction.NEXT_PART)
    async def next_part(
        self, interaction: Interaction, table: int, first: int, follows: str
    ) -> None:
        """Privately send the next part of a proof that is too large for one file."""
        closed = await self.proofs.closed_table(actor_of(interaction), table)
        async with deferred(interaction, CHARTS, private=True):
            start = PartStart(first, follows)
            limit = upload_limit(interaction)
            part = await self.proofs.later_part(closed, start, limit)
            await reply(interaction, part_view(closed, part), uploads(None, part.file))


@asynccontextmanager
async def _if_open(interaction: Interaction, table: int) -> AsyncIterator[None]:
    """If the block finds that the table has closed, say so and offer its reveal."""
    try:
        yield
    except TableClosed as closed:
        await reply(interaction, closed_notice(str(closed), table), private=True)


async def _tell_if_joining(interaction: Interaction, table: Table) -> None:
    if any(seat.player == interaction.user.id for seat in table.joining):
        text = (
            f"🪑 You have a seat. Round {table.round} had already begun, so I will roll your dice "
            f"as soon as it ends, {moment(table.deadline)} at the latest. No need to press again."
        )
        await follow_up(interaction, card(text), private=True)


def _helped(interaction: Interaction) -> bool:
    """Say whether whoever pressed is named AlphaDice, and so gets loaded dice."""
    return is_alphadice(interaction.user.display_name)
