"""Playing at a duel table."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager

from aiosqlite import Connection

from bot.duel.house import Dealer
from bot.duel.match import Match
from bot.duel.table import HOUSE, IDLE_SECONDS, SeatKind, first_seats
from bot.duel.umpire import Umpire
from bot.errors import Refusal
from bot.services.boards import BoardService
from bot.services.service import Actor, writes
from bot.store import duel, matches, servers, standings, tallies
from bot.store.duel import PostedTable
from bot.store.standings import Ranking
from bot.store.tallies import Cell

Move = Callable[[Umpire, int], object]
"""A method of the umpire's that takes a member, such as `Umpire.leave`."""


class Duels(BoardService):
    boards = duel.BOARDS

    @writes
    async def open(self, db: Connection, actor: Actor, *, bots: int, mystery: bool) -> PostedTable:
        """Open a table in the channel, or find the one that is open there."""
        if (bots or mystery) and await self.boards.open_in(db, actor.server, actor.channel):
            raise Refusal(
                "A table is already open here, and those options only apply to a new one. "
                "Use /play alone to see it, or try another channel."
            )
        return await self._table_here(db, actor, bots=bots, mystery=mystery)

    @writes
    async def play_again(self, db: Connection, actor: Actor, table: int) -> PostedTable:
        """Open a table with a closed one's options. A second press finds the same new table."""
        old = (await find_table(db, actor.server, table)).game
        bots = sum(seat.kind is SeatKind.BOT for seat in old.seats)
        posted = await self._table_here(db, actor, bots=bots, mystery=old.mystery, previous=table)
        if posted.game.previous != table:
            raise Refusal("Another table is already open here. /play shows it.")
        return posted

    @writes
    async def roll_here(self, db: Connection, actor: Actor, *, alphadice: bool) -> PostedTable:
        posted = await self._table_here(db, actor)
        async with umpiring(db, posted, actor.now) as umpire:
            umpire.roll(actor.member, alphadice=alphadice)
        return posted

    @writes
    async def act(self, db: Connection, actor: Actor, table: int, move: Move) -> PostedTable:
        """Make a member's move at a table, and store what came of it."""
        posted = await find_table(db, actor.server, table)
        async with umpiring(db, posted, actor.now) as umpire:
            move(umpire, actor.member)
        return posted

    @writes
    async def time_out(self, db: Connection, table: int, now: float) -> PostedTable | None:
        posted = await duel.load(db, table)
        if posted and not posted.game.closed:
            async with umpiring(db, posted, now) as umpire:
                umpire.time_out()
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
        table = await self.boards.open_in(db, actor.server, actor.channel)
        if table is None:
            server = await servers.enrol(db, actor.server, self.new_seal)
            allowance = server.terms.settings.challenges
            seats, deadline = first_seats(actor.member, bots), actor.now + IDLE_SECONDS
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
        return await find_table(db, actor.server, table)


async def find_table(db: Connection, server: int, table: int) -> PostedTable:
    posted = await duel.load(db, table)
    if posted is None or posted.server != server:
        raise Refusal("That table is gone. Open a new one with /play.")
    return posted


async def close_all(db: Connection, now: float) -> int:
    """Close every open table, and give how many there were."""
    tables = await duel.BOARDS.all_open(db)
    for table in tables:
        if posted := await duel.load(db, table):
            async with umpiring(db, posted, now) as umpire:
                umpire.close()
    return len(tables)


@asynccontextmanager
async def umpiring(db: Connection, posted: PostedTable, now: float) -> AsyncIterator[Umpire]:
    """Give the block an umpire for the table, and then store whatever it did."""
    table, server = posted.game, posted.server
    before, ledgers = duel.rows_of(table), posted.ledgers
    umpire = Umpire(table, posted.terms, dict(ledgers), now)
    yield umpire
    if not umpire.rolled and duel.rows_of(table) == before:
        return
    await duel.save(db, table, before)
    await duel.log_rolls(db, server, umpire, now)
    await servers.save_ledgers(db, server, dict(umpire.ledgers.items() - ledgers.items()))
    await tallies.add(db, server, Counter(_cells(umpire)))
    await standings.score(db, server, Ranking.WINS, _wins(umpire), now)
    await matches.log_challenges(db, table.id, umpire.challenges)
    await matches.count(db, server, table.just_finished)
    await standings.score(db, server, Ranking.MATCHES, _match_scores(umpire), now)
    if table.mystery and table.closed:
        cheated = table.seal.mystery_cheats()
        calls = [(seat.player, call.points(cheated)) for seat, call in table.calls if seat.player]
        await standings.score(db, server, Ranking.DETECTIVES, calls, now)


def _cells(umpire: Umpire) -> Iterator[Cell]:
    for roll in umpire.rolled:
        if roll.seat.player is not None and umpire.table.audits(roll.seat):
            yield Cell(roll.seat.player, tallies.DUEL, roll.shown.code, roll.terms.epoch)
        if roll.seat.kind is SeatKind.HOUSE and (dealer := roll.terms.dealer):
            yield Cell(HOUSE, tallies.dealer_die(dealer), roll.shown.code, roll.terms.epoch)
    for each in umpire.settled:
        for seat in each.seats:
            if seat.player is not None and umpire.table.audits(seat):
                cell = tallies.round_cell(len(each.seats), won=seat is each.winner)
                yield Cell(seat.player, tallies.ROUNDS, cell, each.epoch)


def _wins(umpire: Umpire) -> Iterator[tuple[int, int]]:
    for each in umpire.settled:
        for seat in each.seats:
            if seat.kind is SeatKind.MEMBER and seat.player and seat not in each.helped:
                yield seat.player, int(seat is each.winner)


def _match_scores(umpire: Umpire) -> Iterator[tuple[int, int]]:
    for result in umpire.table.just_finished:
        member = result.scored_seat and umpire.table.seat(result.scored_seat).player
        if member and result.score is not None:
            yield member, result.score
