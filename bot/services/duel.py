"""Playing at a duel table."""

from collections.abc import Callable

from aiosqlite import Connection

from bot.duel.house import Dealer
from bot.duel.match import Match
from bot.duel.table import IDLE_SECONDS, SeatKind, first_seats
from bot.duel.umpire import Umpire
from bot.errors import Refusal
from bot.services.service import Actor, BoardService, writes
from bot.store import duel, servers
from bot.store.duel import PostedTable
from bot.store.duel_game import BOARDS, umpiring

Move = Callable[[Umpire, int], object]
"""A method of the umpire's that takes a member, such as `Umpire.leave`."""


class Duels(BoardService[PostedTable]):
    boards = BOARDS

    @writes
    async def open(self, db: Connection, actor: Actor, *, bots: int, mystery: bool) -> PostedTable:
        """Open a table in the channel, or find the one that is open there."""
        if (bots or mystery) and await self.boards.open_in(db, actor.server, actor.channel):
            raise Refusal(
                "A table is already open here, and a channel has only one. "
                "/play shows it. For a new one, end it or go to another channel."
            )
        return await self._table_here(db, actor, bots=bots, mystery=mystery)

    @writes
    async def play_again(self, db: Connection, actor: Actor, table: int) -> PostedTable:
        """Open a table with a closed one's options. A second press finds the same new table."""
        old = (await BOARDS.find(db, actor.server, table)).game
        bots = sum(seat.kind is SeatKind.BOT for seat in old.seats)
        posted = await self._table_here(db, actor, bots=bots, mystery=old.mystery, previous=table)
        if posted.game.previous != table:
            raise Refusal("Another table is already open here. /play shows it.")
        return posted

    @writes
    async def roll_here(self, db: Connection, actor: Actor, *, alphadice: bool) -> PostedTable:
        """Roll for the member at this channel's table, opening one if there is none."""
        posted = await self._table_here(db, actor)
        async with umpiring(db, posted, actor.now) as umpire:
            umpire.roll(actor.member, alphadice=alphadice)
        return posted

    @writes
    async def act(self, db: Connection, actor: Actor, table: int, move: Move) -> PostedTable:
        """Make a member's move at a table, and store what came of it."""
        posted = await BOARDS.find(db, actor.server, table)
        async with umpiring(db, posted, actor.now) as umpire:
            move(umpire, actor.member)
        return posted

    async def _table_here(
        self,
        db: Connection,
        actor: Actor,
        *,
        bots: int = 0,
        mystery: bool = False,
        previous: int | None = None,
    ) -> PostedTable:
        """Find the table that is open in this channel, or open one with these options."""
        table = await self.boards.open_in(db, actor.server, actor.channel)
        if table is None:
            server = await servers.enrol(db, actor.server, self.new_seal)
            allowance = server.terms.settings.challenges
            seats = first_seats(actor.member, bots)
            deadline = actor.now + IDLE_SECONDS
            table = await duel.create(
                db,
                actor.server,
                actor.channel,
                self.new_seal(),
                seats,
                deadline,
                mystery=mystery,
                previous=previous,
                match=Match(Dealer.FIRST, allowance) if allowance and not mystery else None,
            )
        return await BOARDS.find(db, actor.server, table)
