"""Playing Inside Job."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from aiosqlite import Connection

from bot.errors import Refusal
from bot.insidejob.job import FEWEST, LOBBY_SECONDS, MOST, Job
from bot.services.boards import BoardService
from bot.services.service import Actor, reads, writes
from bot.store import insidejob, servers, standings
from bot.store.boards import Posted
from bot.store.standings import Ranking

Move = Callable[[Job, int], None]
"""A method of the game's that takes a member, such as `Job.join`."""


class InsideJobs(BoardService):
    boards = insidejob.BOARDS

    @writes
    async def open(self, db: Connection, actor: Actor) -> Posted[Job]:
        """Find the channel's game or open a lobby. If it has not begun, seat the member."""
        return await self._open(db, actor)

    @writes
    async def play_again(self, db: Connection, actor: Actor, job: int) -> Posted[Job]:
        """Open a lobby for those who saw a game through. After a void one, deal to them at once.

        A second press finds that same new game.
        """
        old = (await _find(db, actor, job)).game
        is_new = await self.boards.open_in(db, actor.server, actor.channel) is None
        posted = await self._open(db, actor)
        stayed = [each.member for each in old.ready if each.member and not each.left]

        def seat_them(game: Job) -> None:
            for member in [each for each in stayed if each != actor.member][: MOST - 1]:
                game.join(member, carried_over=True)
            if old.void and len(game.players) >= FEWEST:
                game.deal(actor.member, actor.now)

        if is_new and any(each.member == actor.member for each in old.players):
            await _apply(db, posted, actor.now, seat_them)
        return posted

    @writes
    async def act(self, db: Connection, actor: Actor, job: int, move: Move) -> Posted[Job]:
        """Make a member's move, and store what came of it. A game that is over stays as it is."""
        posted = await _find(db, actor, job)
        if not posted.game.closed:
            await _apply(db, posted, actor.now, lambda game: move(game, actor.member))
        return posted

    @reads
    async def find(self, db: Connection, actor: Actor, job: int) -> Job:
        return (await _find(db, actor, job)).game

    @writes
    async def time_out(self, db: Connection, job: int, now: float) -> Posted[Job] | None:
        if (posted := await insidejob.load(db, job)) and not posted.game.closed:
            await _apply(db, posted, now, lambda _: None)
        return posted

    async def _open(self, db: Connection, actor: Actor) -> Posted[Job]:
        if (job := await self.boards.open_in(db, actor.server, actor.channel)) is None:
            await servers.enrol(db, actor.server, self.new_seal)
            deadline = actor.now + LOBBY_SECONDS
            job = await insidejob.create(db, actor.server, actor.channel, self.new_seal(), deadline)
        posted = await _find(db, actor, job)
        if posted.game.is_lobby:
            await _apply(db, posted, actor.now, lambda game: game.join(actor.member))
        return posted


async def close_all(db: Connection, now: float) -> int:
    """Make every open game void, and give how many there were."""
    found = await insidejob.BOARDS.all_open(db)
    for job in found:
        if posted := await insidejob.load(db, job):
            posted.game.interrupt()
            posted.game.version += 1
            await insidejob.save(db, posted.game, now)
    return len(found)


async def _find(db: Connection, actor: Actor, job: int) -> Posted[Job]:
    posted = await insidejob.load(db, job)
    if posted is None or posted.server != actor.server:
        raise Refusal("That game is gone. Start another with /insidejob.")
    return posted


def _as_the_board_sees_it(job: Job) -> Job:
    players = [replace(each, inspected=None, carried_over=False) for each in job.players]
    return replace(job, players=players)


async def _apply(
    db: Connection, posted: Posted[Job], now: float, change: Callable[[Job], None]
) -> None:
    job, before = posted.game, deepcopy(posted.game)
    change(job)
    job.move_on(now)
    if job != before:
        # The board is redrawn for a new version, and an edit would show that someone had looked.
        if _as_the_board_sees_it(job) != _as_the_board_sees_it(before):
            job.version += 1
        await insidejob.save(db, job, now)
    if job.just_ended:
        points = ((job.seat(seat).member, each) for seat, each in job.scores.items())
        scores = [(member, each) for member, each in points if member]
        await standings.score(db, posted.server, Ranking.JOBS, scores, now)
