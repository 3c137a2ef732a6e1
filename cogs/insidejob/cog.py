"""/insidejob, and its buttons."""

from functools import partial

from discord import app_commands, ui

from bot.client import CheatDice
from bot.errors import Refusal
from bot.insidejob.job import Job
from bot.insidejob.proof import JobProof
from bot.insidejob.tricks import TrickPlan
from bot.services.attachments import Attachment
from bot.services.insidejob import InsideJobs, Move
from bot.store.boards import Posted
from cogs.common.boards import BoardCog
from cogs.common.cards import Accent, card, uploads
from cogs.common.presses import on_press
from cogs.common.replies import Interaction, actor_of, answered, follow_up, reply, update
from cogs.common.settings import sent_elsewhere
from cogs.insidejob import cards
from cogs.insidejob.board import board_view, ending_view
from cogs.insidejob.game import JobAction

_OF_RELEASE_1_2 = (
    *(JobAction.ROLL, JobAction.PLAY, JobAction.ASK_VOTE),
    *(JobAction.ASK_INSPECT, JobAction.WHOSE_ROLL, JobAction.INSPECT),
)
"""Buttons that are still on old games. Like any press on a finished game, they show its end."""


class InsideJobCog(BoardCog[Job]):
    def __init__(self, bot: CheatDice) -> None:
        self.jobs = bot.service(InsideJobs)
        super().__init__(bot, self.jobs, board_view)

    def news(self, posted: Posted[Job]) -> ui.LayoutView | None:
        """Draw the reveal when a game has just ended.

        It is a message of its own, since the board is by then far above the talk.
        """
        job = posted.game
        return ending_view(job) if job.just_ended and not job.is_lobby else None

    @app_commands.command()
    @answered
    async def insidejob(self, interaction: Interaction) -> None:
        """Play with 3 to 10 friends, one of whom is cheating. Can you tell who?"""
        await self.open_lobby(interaction)

    @on_press(JobAction.START_JOB)
    async def open_lobby(self, interaction: Interaction) -> None:
        if not await sent_elsewhere(interaction):
            await self.post_board(interaction, await self.jobs.open(actor_of(interaction)))

    @on_press(JobAction.AGAIN)
    async def play_again(self, interaction: Interaction, job: int) -> None:
        if not await sent_elsewhere(interaction):
            posted = await self.jobs.play_again(actor_of(interaction), job)
            await self.post_board(interaction, posted)

    @on_press(JobAction.JOIN)
    async def join(self, interaction: Interaction, job: int) -> None:
        await self._move(interaction, job, Job.join)

    @on_press(JobAction.LEAVE)
    async def leave(self, interaction: Interaction, job: int) -> None:
        posted = await self.jobs.act(actor_of(interaction), job, Job.leave)
        game, member = posted.game, interaction.user.id
        player = next((each for each in game.players if each.member == member), None)
        was_over = game.closed and not game.just_ended
        await self._answer(
            interaction, posted, ending_view(game) if was_over else cards.left_view(player)
        )

    @on_press(JobAction.START)
    async def start(self, interaction: Interaction, job: int) -> None:
        await self._move(interaction, job, partial(Job.deal, now=actor_of(interaction).now))

    @on_press(JobAction.CARD, *_OF_RELEASE_1_2)
    async def open_card(self, interaction: Interaction, job: int, *_rest: str) -> None:
        await self._move(interaction, job, Job.look_at_card)

    @on_press(JobAction.PLAN)
    async def choose_plan(self, interaction: Interaction, job: int, code: str) -> None:
        await self._move(interaction, job, Job.look_at_card, cards.plan_of(code))

    @on_press(JobAction.READY)
    async def get_ready(self, interaction: Interaction, job: int, code: str) -> None:
        await self._move(interaction, job, partial(Job.get_ready, plan=cards.plan_of(code)))

    @on_press(JobAction.LOOK)
    async def look(self, interaction: Interaction, job: int, _menu: int, roll: str) -> None:
        seat, number = map(int, roll.split("-"))
        await self._move(interaction, job, partial(Job.inspect, seat=seat, round_number=number))

    @on_press(JobAction.VOTE)
    async def vote(self, interaction: Interaction, job: int, seat: int) -> None:
        await self._move(interaction, job, partial(Job.cast_vote, seat=seat))

    @on_press(JobAction.PROOF)
    async def proof(self, interaction: Interaction, job: int) -> None:
        game = await self.jobs.find(actor_of(interaction), job)
        if not game.was_played:
            raise Refusal("Only a game that was played to its end has a proof.")
        proof = JobProof.of(game)
        file = Attachment(f"job-{job}-proof.json", proof.to_json())
        await reply(
            interaction, cards.proof_view(proof, file.name), uploads(None, file), private=True
        )

    async def _move(
        self, interaction: Interaction, job: int, move: Move, chosen: TrickPlan | None = None
    ) -> None:
        """Make a move, and show the member their card or, if the game is over, how it ended."""
        posted = await self.jobs.act(actor_of(interaction), job, move)
        game, view = posted.game, None
        if game.closed:
            view = ending_view(game)
        elif not game.is_lobby:
            members = [each.member for each in game.ready if each.member and game.at_the_table]
            names = await self.bot.names.of(interaction.guild_id, members)
            view = cards.card_view(game, game.player(interaction.user.id), names, chosen)
        await self._answer(interaction, posted, view)

    async def _answer(
        self, interaction: Interaction, posted: Posted[Job], private: ui.LayoutView | None
    ) -> None:
        """Bring the board up to date, and put `private` on the pressed card or on a new one."""
        if private and interaction.message and interaction.message.flags.ephemeral:
            try:
                await update(interaction, _over() if posted.game.just_ended else private)
            finally:
                await self.update_beside(interaction, posted)
            return
        await self.update_board(interaction, posted)
        if private:
            await follow_up(interaction, private, private=True)


def _over() -> ui.LayoutView:
    """Draw the private note for whoever's move has just ended the game."""
    return card("That ended the game. The reveal is below.", accent=Accent.QUIET)
