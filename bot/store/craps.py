"""Craps hands and their throws."""

import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiosqlite import Connection

from bot.craps.control import Control, DiceSet, Model
from bot.craps.hand import IDLE_SECONDS, Hand, Throw
from bot.craps.record import Record
from bot.dice.pair import PAIRS
from bot.dice.seal import Seal
from bot.store import standings
from bot.store.boards import Boards, Posted
from bot.store.game import (
    OF_MEMBER,
    OF_SERVER,
    ExportedRoll,
    HistoryEntry,
    HistoryRequest,
    StoredGame,
    deletion,
    exported_name,
    exported_rows,
)
from bot.store.queries import first_row, for_each, insert
from bot.store.servers import Server
from bot.store.standings import Ranking, Scoring

HANDS = Ranking("hands", Scoring.BEST)


async def create(
    db: Connection,
    server: Server,
    channel: int,
    member: int,
    seal: Seal,
    theta: float,
    deadline: float,
    chosen: DiceSet | None,
) -> int:
    craps = server.craps
    return await insert(
        db,
        "INSERT INTO hands (server, player, channel, secret, model, theta, secret_talent, epoch,"
        " deadline, chosen) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(server.id, member, channel, seal.secret, craps.model.value, theta),
            *(craps.theta is None, server.craps_epoch, deadline, chosen and chosen.digits),
        ),
    )


async def open_of(db: Connection, server: int, member: int) -> int | None:
    """Find the id of a member's unfinished hand on a server."""
    query = "SELECT id FROM hands WHERE server = ? AND player = ? AND closed = 0"
    row = await first_row(db, query, (server, member))
    return row[0] if row else None


async def outdated_on(db: Connection, server: Server) -> list[tuple[int, int]]:
    """List each open hand that began under earlier craps settings, with its shooter."""
    query = "SELECT id, player FROM hands WHERE server = ? AND closed = 0 AND epoch != ?"
    rows = await db.execute_fetchall(query, (server.id, server.craps_epoch))
    return [(hand, player) for hand, player in rows]


async def bring_up_to_date(db: Connection, server: Server, hand: int, theta: float) -> None:
    """Give an open hand the server's settings, and set aside the throws that it has made."""
    craps = server.craps
    await db.execute(
        "UPDATE hands SET (model, theta, secret_talent, epoch) = (?, ?, ?, ?), outdated = length,"
        " version = version + 1 WHERE id = ?",
        (craps.model.value, theta, craps.theta is None, server.craps_epoch, hand),
    )


async def load(db: Connection, hand_id: int) -> Posted[Hand] | None:
    row = await first_row(
        db,
        "SELECT server, channel, message, player, secret, model, theta, secret_talent, deadline,"
        " chosen, closed, version, timed_out FROM hands WHERE id = ?",
        (hand_id,),
    )
    if row is None:
        return None
    player, secret, model, theta, secret_talent, deadline, chosen, closed, version = row[3:12]
    query = "SELECT point, dice_set, dice FROM throws WHERE hand = ? ORDER BY number"
    hand = Hand(
        hand_id,
        player,
        Seal(secret),
        Control(Model(model), theta),
        bool(secret_talent),
        deadline,
        chosen and _dice_set(chosen),
        bool(closed),
        version,
        [throw_from(*throw) for throw in await db.execute_fetchall(query, (hand_id,))],
        timed_out=row[12],
    )
    return Posted(hand, *row[:3])


async def save(db: Connection, hand: Hand, logged: int, at: float) -> None:
    """Write the hand under a new version, with its throws after the first `logged`."""
    hand.version += 1
    chosen = hand.chosen and hand.chosen.digits
    await db.execute(
        "UPDATE hands SET deadline = ?, chosen = ?, length = ?, closed = ?, version = ?,"
        " timed_out = ? WHERE id = ?",
        (
            *(hand.deadline, chosen, len(hand.throws), hand.closed, hand.version),
            *(hand.timed_out, hand.id),
        ),
    )
    await for_each(
        db,
        "INSERT INTO throws VALUES (?, ?, ?, ?, ?, ?)",
        [
            (hand.id, number, at, throw.point, throw.dice_set.digits, throw.dice.code)
            for number, throw in enumerate(hand.throws[logged:], logged + 1)
        ],
    )


async def record(db: Connection, server: Server, member: int) -> Record:
    """Count all that a member has thrown under the server's present craps settings.

    Of a hand that was open when they changed, the later throws count, and its length does not.
    """
    theirs = "server = ? AND player = ? AND epoch = ?"
    values = (server.id, member, server.craps_epoch)
    throws = await db.execute_fetchall(
        "SELECT point, dice_set, dice, count(*) FROM hands JOIN throws ON hand = id"
        f" WHERE {theirs} AND number > outdated GROUP BY 1, 2, 3",
        values,
    )
    lengths = await db.execute_fetchall(
        f"SELECT length, count(*) FROM hands WHERE {theirs} AND closed AND length"
        " AND NOT outdated GROUP BY 1",
        values,
    )
    return Record(
        Counter({throw_from(*row[:3]): row[3] for row in throws}),
        Counter({row[0]: row[1] for row in lengths}),
    )


def throw_from(point: int, dice_set: str, dice: int) -> Throw:
    return Throw(point, _dice_set(dice_set), PAIRS[dice])


def _dice_set(digits: str) -> DiceSet:
    return DiceSet(*map(int, digits))


@dataclass(frozen=True)
class CrapsEntry(HistoryEntry):
    throw: Throw
    automatic: bool
    """Thrown for a shooter who ran out of time."""


async def _history(db: Connection, request: HistoryRequest) -> list[CrapsEntry]:
    rows = await db.execute_fetchall(
        "SELECT at, number > timed_out, point, dice_set, dice FROM hands JOIN throws ON hand = id"
        " WHERE server = :server AND player = :player"
        " ORDER BY epoch DESC, id DESC, number DESC LIMIT :most",
        request._asdict(),
    )
    return [CrapsEntry(at, throw_from(*throw), bool(late)) for at, late, *throw in rows]


def _export(db: sqlite3.Connection, server: int, member: int | None) -> Iterator[ExportedRoll]:
    for at, hand, number, player, *columns in db.execute(
        "SELECT at, hand, number, player, point, dice_set, dice FROM hands AS log"
        f" JOIN throws ON hand = id WHERE {exported_rows(member)}"
        " ORDER BY player, epoch, id, number",
        {"server": server, "member": member},
    ):
        throw = throw_from(*columns)
        name = f"hand{hand}-throw{number}"
        dice = [(6, face, True, None) for face in throw.dice]
        shooter = exported_name(player)
        yield ExportedRoll(at, "craps", name, shooter, dice, dice_set=str(throw.dice_set))


@asynccontextmanager
async def shooting(db: Connection, posted: Posted[Hand], now: float) -> AsyncIterator[Hand]:
    """Give the block the hand, and then store whatever it did."""
    hand, logged = posted.game, len(posted.game.throws)
    yield hand
    hand.deadline = now + IDLE_SECONDS
    await save(db, hand, logged, now)
    if hand.closed and hand.throws:
        length = len(hand.throws)
        await standings.score(db, posted.server, HANDS, [(hand.shooter, length)], now)


async def _keep_time(db: Connection, posted: Posted[Hand], now: float) -> None:
    """Play the hand out if its time is up."""
    if now >= posted.game.deadline:
        await _play_out(db, posted, now)


async def _play_out(db: Connection, posted: Posted[Hand], now: float) -> None:
    """Throw the rest of a hand for its shooter, and store it."""
    async with shooting(db, posted, now) as hand:
        hand.abandon()


BOARDS = Boards(
    table="hands",
    has_member="player = :id",
    whole_time=str(IDLE_SECONDS),
    gone="That hand is over. Start another with /craps play.",
    load=load,
    keep_time=_keep_time,
    interrupt=_play_out,
)
GAME = StoredGame(
    history=_history,
    export=_export,
    erase_member=[deletion("hands", OF_MEMBER)],
    erase_server=[deletion("hands", OF_SERVER)],
    boards=BOARDS,
)
