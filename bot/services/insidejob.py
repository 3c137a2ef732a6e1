"""Playing Inside Job."""

from collections.abc import Callable

from aiosqlite import Connection

from bot.insidejob.job import FEWEST, LOBBY_SECONDS, MOST, Job
from bot.services.service import Actor, BoardService, reads, writes
from bot.store import insidejob, servers
from bot.store.boards import Posted

Move = Callable[[Job, int], None]
"""A method of the game's that takes a member, such as `Job.join`."""


class InsideJobs(BoardService[Posted[Job]]):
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
        old = (await self.boards.find(db, actor.server, job)).game
        is_new = await self.boards.open_in(db, actor.server, actor.channel) is None
        posted = await self._open(db, actor)
        stayed = [each.member for each in old.ready if each.member and not each.left]

        def seat_them(game: Job) -> None:
            for member in [each for each in stayed if each != actor.member][: MOST - 1]:
                game.join(member, carried_over=True)
            if old.void and len(game.players) >= FEWEST:
                game.deal(actor.member, actor.now)

        if is_new and any(each.member == actor.member for each in old.players):
            await insidejob.apply(db, posted, actor.now, seat_them)
        return posted

    @writes
    async def act(self, db: Connection, actor: Actor, job: int, move: Move) -> Posted[Job]:
        """Make a member's move, and store what came of it. A game that is over stays as it is."""
        posted = await self.boards.find(db, actor.server, job)
        if not posted.game.closed:
            await insidejob.apply(db, posted, actor.now, lambda game: move(game, actor.member))
        return posted

    @reads
    async def find(self, db: Connection, actor: Actor, job: int) -> Job:
        return (await self.boards.find(db, actor.server, job)).game

    async def _open(self, db: Connection, actor: Actor) -> Posted[Job]:
        if (job := await self.boards.open_in(db, actor.server, actor.channel)) is None:
            await servers.enrol(db, actor.server, self.new_seal)
            deadline = actor.now + LOBBY_SECONDS
            job = await insidejob.create(db, actor.server, actor.channel, self.new_seal(), deadline)
        posted = await self.boards.find(db, actor.server, job)
        if posted.game.is_lobby:
            await insidejob.apply(db, posted, actor.now, lambda game: game.join(actor.member))
        return posted
