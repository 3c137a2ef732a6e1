"""The duel's declaration for storage, and everything that an umpire's work changes there."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiosqlite import Connection

from bot.dice.proof import TablePartProof, TableProof
from bot.duel.table import HOUSE, IDLE_SECONDS, TURN_SECONDS, SeatKind
from bot.duel.umpire import Umpire
from bot.store import duel, matches, servers, standings, tallies
from bot.store.boards import Boards
from bot.store.duel import PostedTable
from bot.store.game import OF_MEMBER, OF_SERVER, StoredGame, deletion, unlinking
from bot.store.standings import Ranking, Scoring
from bot.store.tallies import Cell

MATCHES = Ranking("matches", Scoring.AVERAGE)
WINS = Ranking("wins", Scoring.SUM)
DETECTIVES = Ranking("detectives", Scoring.AVERAGE)

_ROLL_KEY = "table_id, round, seat"
_LEDGER_KEY = "server, player, seats, classic"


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
    await standings.score(db, server, WINS, _wins(umpire), now)
    await matches.log_challenges(db, table.id, umpire.challenges)
    await matches.count(db, server, table.just_finished)
    await standings.score(db, server, MATCHES, _match_scores(umpire), now)
    if table.mystery and table.closed:
        cheated = table.seal.mystery_cheats()
        calls = [(seat.player, call.points(cheated)) for seat, call in table.calls if seat.player]
        await standings.score(db, server, DETECTIVES, calls, now)


def _cells(umpire: Umpire) -> Iterator[Cell]:
    """Give what the umpire's rolls and finished rounds add to the tallies."""
    for roll in umpire.rolled:
        if roll.seat.player is not None and umpire.table.audits(roll.seat):
            yield Cell(roll.seat.player, tallies.DUEL, roll.shown.code, roll.terms.epoch)
        if roll.seat.kind is SeatKind.HOUSE and (dealer := roll.terms.dealer):
            yield Cell(HOUSE, tallies.dealer_die(dealer), roll.shown.code, roll.terms.epoch)
    for each in umpire.settled:
        for seat in each.seats:
            if seat.player is not None and umpire.table.audits(seat):
                cell = tallies.round_cell(len(each.seats), won=seat is each.winner)
                yield Cell(seat.player, tallies.ROUND_RESULTS, cell, each.epoch)


def _wins(umpire: Umpire) -> Iterator[tuple[int, int]]:
    """Give each member's point, 1 or 0, in each finished round. AlphaDice's do not count."""
    for each in umpire.settled:
        for seat in each.seats:
            if seat.kind is SeatKind.MEMBER and seat.player and seat not in each.helped:
                yield seat.player, int(seat is each.winner)


def _match_scores(umpire: Umpire) -> Iterator[tuple[int, int]]:
    """Give the member and score of each ranked match that has just finished."""
    for result in umpire.table.just_finished:
        member = result.scored_seat and umpire.table.seat(result.scored_seat).player
        if member and result.score is not None:
            yield member, result.score


async def _keep_time(db: Connection, posted: PostedTable, now: float) -> None:
    async with umpiring(db, posted, now) as umpire:
        umpire.time_out()


async def _interrupt(db: Connection, posted: PostedTable, now: float) -> None:
    async with umpiring(db, posted, now) as umpire:
        umpire.close()


BOARDS = Boards(
    table="tables",
    has_member="id IN (SELECT table_id FROM seats WHERE player = :id)",
    whole_time=f"iif(terms IS NOT NULL OR closing, {TURN_SECONDS}, {IDLE_SECONDS})",
    gone="That table is gone. Open a new one with /play.",
    load=duel.load,
    keep_time=_keep_time,
    interrupt=_interrupt,
)
GAME = StoredGame(
    history=duel.history,
    export=duel.export,
    erase_member=(
        # Other members' proofs need these dice and seats, so they only lose their owner.
        unlinking("duel_rolls", OF_MEMBER, _ROLL_KEY),
        unlinking("seats", "player = :id", "table_id, seat"),
        deletion("ledgers", OF_MEMBER, _LEDGER_KEY),
    ),
    erase_server=(
        deletion("duel_rolls", OF_SERVER, _ROLL_KEY),
        deletion("tables", OF_SERVER),
        deletion("ledgers", OF_SERVER, _LEDGER_KEY),
    ),
    boards=BOARDS,
    proofs=(TableProof, TablePartProof),
)
