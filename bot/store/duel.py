"""Duel tables, their seats, and the log of their rolls."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import Any

from aiosqlite import Connection

from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import Seal
from bot.duel.house import Dealer, HouseSettings, Ledgers, Style
from bot.duel.match import Match
from bot.duel.mystery import Call
from bot.duel.table import ROUND_LIMIT, Seat, SeatKind, Table, Terms
from bot.duel.umpire import Umpire
from bot.store import matches, servers
from bot.store.boards import Posted
from bot.store.game import (
    ExportedRoll,
    HistoryEntry,
    HistoryRequest,
    exported_name,
    exported_rows,
)
from bot.store.queries import first_row, for_each, insert

Row = tuple[object, ...]

# One query, since each costs a trip to the connection's thread and every press begins here.
_LOAD = f"""
    SELECT server, channel, message,
        secret, mystery, deadline, round, terms, starter, streak, closed, version, on_show,
        closing, previous, match,
        (SELECT json_group_array(json_array(
            seat, kind, player, present, alphadice, wins, turn, call_cheating, call_rounds,
            arrival, timed_out
        )) FROM seats WHERE table_id = tables.id),
        (SELECT json_group_array(json_array(round, turn, seat, shown)) FROM duel_rolls
            WHERE table_id = tables.id AND round >= tables.round - on_show),
        (SELECT json_group_array(json_array(player, seats, classic, rounds, wins)) FROM ledgers
            WHERE server = tables.server),
        {servers.TERMS_COLUMNS}
    FROM tables JOIN servers ON servers.id = server WHERE tables.id = ?
"""


@dataclass(frozen=True)
class PostedTable(Posted[Table]):
    """A table, with what its umpire needs to know of the server."""

    terms: Terms
    ledgers: Ledgers


@dataclass(frozen=True)
class LoggedPair:
    round: int
    seat: int
    seats: int
    fair: Pair
    shown: Pair


async def create(
    db: Connection,
    server: int,
    channel: int,
    seal: Seal,
    seats: list[Seat],
    deadline: float,
    *,
    mystery: bool,
    previous: int | None,
    match: Match | None,
) -> int:
    table = await insert(
        db,
        "INSERT INTO tables (server, channel, secret, mystery, deadline, previous, match)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            server,
            channel,
            seal.secret,
            mystery,
            deadline,
            previous,
            match and matches.to_json(match),
        ),
    )
    await _save_seats(db, table, map(_seat_row, seats))
    return table


async def load(db: Connection, table_id: int) -> PostedTable | None:
    """Load a table, with the dice of the rounds that its board shows."""
    if (row := await first_row(db, _LOAD, (table_id,))) is None:
        return None
    secret, mystery, deadline, number, terms, starter, streak, closed, version, on_show = row[3:13]
    closing, previous, match = row[13:16]
    seats, rolls, ledgers = map(json.loads, row[16:19])
    table = Table(
        table_id,
        Seal(secret),
        bool(mystery),
        [_seat(seat) for seat in sorted(seats)],
        deadline,
        number,
        terms and _terms(terms),
        starter,
        streak,
        bool(closed),
        version,
        on_show,
        bool(closing),
        previous,
        ROUND_LIMIT,
        match and matches.from_json(match),
    )
    for each, _turn, seat, shown in sorted(rolls):
        table.rolls.setdefault(each, {})[seat] = PAIRS[shown]
    current = servers.terms_from(row[19:])
    return PostedTable(table, row[0], row[1], row[2], current, servers.ledgers_from(ledgers))


def rows_of(table: Table) -> list[Row]:
    """Give the table's row and then its seats', for `save` to tell later what has changed."""
    state = (table.deadline, table.round, table.terms, table.starter, table.streak, table.closed)
    match = table.match and matches.to_json(table.match)
    return [(*state, table.on_show, table.closing, match), *map(_seat_row, table.seats)]


async def save(db: Connection, table: Table, before: list[Row]) -> None:
    """Write what has changed, under a new version."""
    seats = map(_seat_row, table.seats)
    table.version += 1
    terms = table.terms and json.dumps(asdict(table.terms))
    match = table.match and matches.to_json(table.match)
    await db.execute(
        "UPDATE tables SET deadline = ?, round = ?, terms = ?, starter = ?, streak = ?,"
        " on_show = ?, closing = ?, match = ?, version = ? WHERE id = ?",
        (
            *(table.deadline, table.round, terms, table.starter, table.streak),
            *(table.on_show, table.closing, match, table.version, table.id),
        ),
    )
    if table.closed:  # on its own, since naming the column rewrites an index
        await db.execute("UPDATE tables SET closed = 1 WHERE id = ?", (table.id,))
    await _save_seats(db, table.id, (seat for seat in seats if seat not in before))


async def log_rolls(db: Connection, server: int, umpire: Umpire, at: float) -> None:
    """Log the dice that an umpire rolled, and who won each round that it settled."""
    table = umpire.table
    winners = {each.round: each.winner for each in umpire.settled}
    await for_each(
        db,
        "INSERT INTO duel_rolls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                *(table.id, roll.round, roll.seat.number, server, roll.seat.player, at),
                *(roll.turn, roll.seats, roll.fair.code, roll.shown.code, table.audits(roll.seat)),
                roll.seat is winners[roll.round] if roll.round in winners else None,
                *(roll.automatic, roll.terms.dealer),
            )
            for roll in umpire.rolled
        ),
    )
    just_logged = {(roll.round, roll.seat.number) for roll in umpire.rolled}
    await for_each(
        db,
        "UPDATE duel_rolls SET won = ? WHERE table_id = ? AND round = ? AND seat = ?",
        (
            (seat is each.winner, table.id, each.round, seat.number)
            for each in umpire.settled
            for seat in each.seats
            if (each.round, seat.number) not in just_logged
        ),
    )


def logged_rolls(db: sqlite3.Connection, table: int, first: int, last: int) -> Iterator[LoggedPair]:
    """Read some rounds of a table's log, fair dice included. Only a closed table's may be shown."""
    return _logged(db, "round BETWEEN ? AND ?", (table, first, last))


def altered_rolls(
    db: sqlite3.Connection, table: int, skipped: int, most: int
) -> tuple[int, list[LoggedPair]]:
    """Count a table's altered rolls, and list a few."""
    query = "SELECT count(*) FROM duel_rolls WHERE table_id = ? AND shown != fair"
    (count,) = db.execute(query, (table,)).fetchone()
    return count, list(islice(_logged(db, "shown != fair", (table,)), skipped, skipped + most))


def _logged(db: sqlite3.Connection, which: str, values: Row) -> Iterator[LoggedPair]:
    """Give the logged rolls that an SQL condition picks."""
    for number, seat, seats, fair, shown in db.execute(
        f"SELECT round, seat, seats, fair, shown FROM duel_rolls WHERE table_id = ? AND {which}"
        " ORDER BY round, seat",
        values,
    ):
        yield LoggedPair(number, seat, seats, PAIRS[fair], PAIRS[shown])


def _seat(row: Sequence[Any]) -> Seat:
    """Build a seat from its row."""
    number, kind, player, present, alphadice, wins, turn, cheating, rounds, arrival, timed_out = row
    call = None if cheating is None else Call(bool(cheating), rounds)
    state = bool(present), bool(alphadice), wins, turn
    return Seat(number, SeatKind(kind), player, *state, call, arrival, timed_out)


def _seat_row(seat: Seat) -> Row:
    """Write a seat as its row."""
    call = (seat.call.cheating, seat.call.rounds_shown) if seat.call else (None, None)
    state = seat.present, seat.alphadice, seat.wins, seat.turn
    return seat.number, seat.kind.value, seat.player, *state, *call, seat.arrival, seat.timed_out


async def _save_seats(db: Connection, table: int, rows: Iterable[Row]) -> None:
    await for_each(
        db,
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (table_id, seat) DO UPDATE SET"
        " (present, alphadice, wins, turn, call_cheating, call_rounds, arrival, timed_out)"
        " = (?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
        ((table, *row) for row in rows),
    )


@lru_cache(maxsize=256)
def _terms(text: str) -> Terms:
    """Read the terms of a round in play from their stored JSON."""
    stored = json.loads(text)
    settings = stored["settings"] | {"style": Style(stored["settings"]["style"])}
    dealer = stored.get("dealer")
    return Terms(HouseSettings(**settings), stored["epoch"], Dealer(dealer) if dealer else None)


class RoundResult(Enum):
    WON = auto()
    DRAWN = auto()
    LOST = auto()
    IN_PLAY = auto()


@dataclass(frozen=True)
class DuelEntry(HistoryEntry):
    table: int
    round: int
    dice: Pair
    result: RoundResult
    mystery: bool
    by_the_house: bool
    automatic: bool
    """Rolled for a member who left or ran out of time."""


async def history(db: Connection, request: HistoryRequest) -> list[DuelEntry]:
    rows = await db.execute_fetchall(
        "SELECT at, table_id, log.round, shown, won,"
        " (SELECT max(won) FROM duel_rolls WHERE (table_id, round) = (log.table_id, log.round)),"
        " (SELECT mystery FROM tables WHERE id = table_id), player = 0, automatic"
        " FROM duel_rolls AS log WHERE server = :server AND player = :player"
        " ORDER BY at DESC, table_id DESC, round DESC LIMIT :most",
        request._asdict(),
    )
    return [
        DuelEntry(at, table, number, PAIRS[shown], _result(won, anyone_won), *map(bool, marks))
        for at, table, number, shown, won, anyone_won, *marks in rows
    ]


def _result(won: int | None, anyone_won: int | None) -> RoundResult:
    """Say how a logged roll fared: won, lost, drawn or still in play."""
    if won is None:
        return RoundResult.IN_PLAY
    if not anyone_won:
        return RoundResult.DRAWN
    return RoundResult.WON if won else RoundResult.LOST


def export(db: sqlite3.Connection, server: int, member: int | None) -> Iterator[ExportedRoll]:
    for at, table, number, seat, kind, player, mystery, shown, fair in db.execute(
        "SELECT at, table_id, log.round, seat, kind, log.player, mystery, shown,"
        " CASE WHEN closed THEN fair END FROM duel_rolls AS log JOIN seats USING (table_id, seat)"
        f" JOIN tables ON id = table_id WHERE {exported_rows(member)} ORDER BY log.player, at",
        {"server": server, "member": member},
    ):
        fair_faces = (None, None) if fair is None else PAIRS[fair]
        dice = [(6, face, True, was) for face, was in zip(PAIRS[shown], fair_faces, strict=True)]
        name = exported_name(player) if kind == SeatKind.MEMBER else kind
        game = "mystery" if mystery else "duel"
        yield ExportedRoll(at, game, f"table{table}-round{number}-seat{seat}", name, dice)
