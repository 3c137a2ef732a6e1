"""The counts that audits read: running tallies, or the same counts taken from the log."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from aiosqlite import Connection

from bot.dice.sample import why_unaudited
from bot.duel.house import Dealer
from bot.duel.table import HOUSE_SEAT
from bot.store.queries import for_each

TABLES = ("tallies",)
"""Those that erasure must empty."""

DUEL = 0
ROUND_RESULTS = -1

Counts = dict[int, Counter[int]]
"""By die and then by cell, as the `tallies` table describes them."""


class Cell(NamedTuple):
    player: int
    die: int
    cell: int
    epoch: int


def dealer_die(dealer: Dealer) -> int:
    """The `die` under which one dealer's rolls are counted, besides being counted as `DUEL`."""
    return ROUND_RESULTS - dealer


def round_cell(seats: int, *, won: bool) -> int:
    return 2 * seats + won


async def add(db: Connection, server: int, cells: Mapping[Cell, int]) -> None:
    """Count rolls. One from a round begun under older settings is not counted as recent."""
    await for_each(
        db,
        "INSERT INTO tallies VALUES (?1, ?2, ?3, ?4, ?6, ?6, ?5)"
        " ON CONFLICT (server, player, die, cell) DO UPDATE SET total = total + ?6,"
        " recent = recent * (epoch >= ?5) + ?6 * (?5 >= epoch), epoch = max(epoch, ?5)",
        [(server, *cell, count) for cell, count in cells.items()],
    )


async def of_player(db: Connection, server: int, player: int, epoch: int | None = None) -> Counts:
    """All that a player has rolled, or only what they have in the given epoch."""
    rows = await db.execute_fetchall(
        "SELECT die, cell, CASE WHEN ?3 IS NULL THEN total WHEN epoch = ?3 THEN recent ELSE 0 END"
        " FROM tallies WHERE server = ?1 AND player = ?2",
        (server, player, epoch),
    )
    return _counts(rows)


async def sizes_rolled(db: Connection, server: int, player: int) -> list[int]:
    """`DUEL` and die sizes, the most rolled first."""
    rows = await db.execute_fetchall(
        "SELECT die FROM tallies WHERE server = ? AND player = ? AND die >= 0 GROUP BY die"
        " ORDER BY sum(total) * (1 + (die = 0)) DESC",
        (server, player),
    )
    return [die for (die,) in rows]


async def from_log(db: Connection, server: int, player: int, since: float) -> Counts:
    """Count a player's dice since some time, by reading the log and not the tallies."""
    where = "server = ? AND player = ? AND at >= ?"
    values = (server, player, since)
    rows = await db.execute_fetchall(
        "SELECT private, json_extract(value, '$[0]'), json_extract(value, '$[1]') - 1, count(*)"
        f" FROM tabletop_rolls, json_each(dice) WHERE {where} GROUP BY 1, 2, 3",
        values,
    )
    counted = (row[1:] for row in rows if not why_unaudited("tabletop", row[1], private=row[0]))
    return _counts(counted) | await _duel_counts(db, f"{where} AND audited", values)


async def of_house_at(db: Connection, table: int) -> Counts:
    return await _duel_counts(db, "table_id = ? AND seat = ?", (table, HOUSE_SEAT))


async def _duel_counts(db: Connection, where: str, values: tuple[object, ...]) -> Counts:
    """Count the duel rolls and rounds in the log that an SQL condition picks."""
    counts: Counts = {}
    for shown, seats, won, count in await db.execute_fetchall(
        f"SELECT shown, seats, won, count(*) FROM duel_rolls WHERE {where} GROUP BY 1, 2, 3", values
    ):
        counts.setdefault(DUEL, Counter())[shown] += count
        if won is not None:
            counts.setdefault(ROUND_RESULTS, Counter())[round_cell(seats, won=won)] += count
    return counts


def _counts(rows: Iterable[Iterable[int]]) -> Counts:
    """Group rows of (die, cell, count) by die."""
    counts: Counts = {}
    for die, cell, count in rows:
        if count:
            counts.setdefault(die, Counter())[cell] = count
    return counts
