"""Tabletop rolls, and the runs that share a seal."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from aiosqlite import Connection

from bot.dice.proof import TabletopPartProof, TabletopProof
from bot.dice.seal import Seal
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
from bot.store.queries import first_row, insert
from bot.tabletop.hidden import HiddenProof
from bot.tabletop.results import Drawn, Result

_BYTES_BESIDE_THE_DICE = 60
_TABLES = ("tabletop_rolls", "runs")


@dataclass(frozen=True)
class Run:
    id: int
    seal: Seal
    rolls: int = 0
    proof_bytes: int = 0
    """At least the size of its proof."""


@dataclass(frozen=True)
class Hiding:
    salt: bytes
    recipient: int | None
    """Who may see the roll, besides whoever made it."""
    revealed: bool = False


@dataclass(frozen=True)
class LoggedRoll:
    run: int
    number: int
    seal: Seal
    player: int
    expression: str
    label: str | None
    private: bool
    """Whether it stays out of audits, recaps and others' exports. A hidden roll always does."""
    hiding: Hiding | None
    drawn: Drawn


async def latest_run(
    db: Connection, server: int, member: int, *, revealed: bool, before: int | None = None
) -> Run | None:
    """Find a member's latest run, leaving out those of hidden rolls."""
    row = await first_row(
        db,
        "SELECT id, secret, (SELECT ifnull(max(number), 0) FROM tabletop_rolls WHERE run = runs.id)"
        ", proof_bytes FROM runs WHERE server = ? AND player = ? AND revealed = ? AND salt IS NULL"
        " AND id < ifnull(?, id + 1) ORDER BY id DESC LIMIT 1",
        (server, member, revealed, before),
    )
    return Run(row[0], Seal(row[1]), row[2], row[3]) if row else None


async def start_run(
    db: Connection, server: int, member: int, seal: Seal, hiding: Hiding | None = None
) -> Run:
    """Start a member's next run of rolls on a new seal. With `hiding`, it is one hidden roll."""
    query = "INSERT INTO runs (server, player, secret, salt, recipient) VALUES (?, ?, ?, ?, ?)"
    hidden = (hiding.salt, hiding.recipient) if hiding else (None, None)
    return Run(await insert(db, query, (server, member, seal.secret, *hidden)), seal)


async def reveal(db: Connection, run: int) -> None:
    await db.execute("UPDATE runs SET revealed = 1 WHERE id = ?", (run,))


async def _reveal_all(db: Connection, _now: float) -> int:
    """End every run that could give more dice. A hidden roll's never does, and stays hidden."""
    is_open = "NOT revealed AND salt IS NULL"
    await db.execute(
        f"DELETE FROM runs WHERE {is_open} AND id NOT IN (SELECT run FROM tabletop_rolls)"
    )
    await db.execute(f"UPDATE runs SET revealed = 1 WHERE {is_open}")
    return 0  # a run is no game


async def log(
    db: Connection, roll: LoggedRoll, results: list[Result], channel: int, at: float
) -> int:
    """Store a roll, and give the bytes that it adds to its run's proof."""
    totals = _json([result.total for result in results])
    dice = _json([(die.sides, die.face, int(die.kept)) for each in results for die in each.dice])
    await db.execute(
        "INSERT INTO tabletop_rolls"
        " (run, server, player, number, channel, at, expression, label, private, totals, dice)"
        " SELECT id, server, player, ?, ?, ?, ?, ?, ?, ?, ? FROM runs WHERE id = ?",
        (
            roll.number,
            channel,
            at,
            roll.expression,
            roll.label,
            roll.private,
            totals,
            dice,
            roll.run,
        ),
    )
    size = len(dice) + _BYTES_BESIDE_THE_DICE
    await db.execute("UPDATE runs SET proof_bytes = proof_bytes + ? WHERE id = ?", (size, roll.run))
    return size


async def load(db: Connection, server: int, run: int, number: int) -> LoggedRoll | None:
    row = await first_row(
        db,
        "SELECT secret, runs.player, expression, label, private, dice, salt, recipient, revealed"
        " FROM tabletop_rolls JOIN runs ON runs.id = run"
        " WHERE run = ? AND number = ? AND runs.server = ?",
        (run, number, server),
    )
    if row is None:
        return None
    secret, player, text, label, private, dice, salt, recipient, revealed = row
    hiding = Hiding(salt, recipient, bool(revealed)) if salt else None
    return LoggedRoll(
        run, number, Seal(secret), player, text, label, bool(private), hiding, _drawn(dice)
    )


def dice_of(db: sqlite3.Connection, run: int, first: int) -> Iterator[tuple[Drawn, int]]:
    """Each roll of a run from this number on, with the bytes that it takes in a proof."""
    query = "SELECT dice FROM tabletop_rolls WHERE run = ? AND number >= ? ORDER BY number"
    for (dice,) in db.execute(query, (run, first)):
        yield _drawn(dice), len(dice) + _BYTES_BESIDE_THE_DICE


async def recent_expressions(db: Connection, server: int, member: int) -> list[str]:
    """List what a member has rolled lately, newest first and without repeats."""
    rows = await db.execute_fetchall(
        "SELECT expression FROM tabletop_rolls WHERE server = ? AND player = ?"
        " ORDER BY at DESC, id DESC LIMIT 200",
        (server, member),
    )
    return list(dict.fromkeys(expression for (expression,) in rows))


def open_rolls(
    db: sqlite3.Connection, server: int, channel: int, since: float
) -> Iterator[tuple[int, str, Drawn]]:
    """Give the player, expression and dice of each roll that everyone in a channel could see."""
    for player, expression, dice in db.execute(
        "SELECT player, expression, dice FROM tabletop_rolls"
        " WHERE server = ? AND channel = ? AND at >= ? AND NOT private",
        (server, channel, since),
    ):
        yield player, expression, _drawn(dice)


def _drawn(dice: str) -> Drawn:
    """Read a roll's stored dice as each one's sides and face."""
    return [(sides, face) for sides, face, _ in json.loads(dice)]


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass(frozen=True)
class TabletopEntry(HistoryEntry):
    expression: str
    label: str | None
    private: bool
    hidden: bool
    totals: list[int]


async def _history(db: Connection, request: HistoryRequest) -> list[TabletopEntry]:
    rows = await db.execute_fetchall(
        "SELECT at, expression, label, private, totals,"
        " (SELECT salt IS NOT NULL FROM runs WHERE id = run) FROM tabletop_rolls"
        " WHERE server = :server AND player = :player AND (NOT private OR :own)"
        " ORDER BY at DESC, id DESC LIMIT :most",
        request._asdict(),
    )
    return [
        TabletopEntry(at, text, label, bool(private), bool(hidden), json.loads(totals))
        for at, text, label, private, totals, hidden in rows
    ]


def _export(db: sqlite3.Connection, server: int, member: int | None) -> Iterator[ExportedRoll]:
    for at, number, player, private, expression, label, faces in db.execute(
        "SELECT at, id, player, private, expression, label, dice FROM tabletop_rolls AS log"
        f" WHERE {exported_rows(member)} AND (NOT private OR :member) ORDER BY player, at",
        {"server": server, "member": member},
    ):
        dice = [(sides, face, bool(kept), None) for sides, face, kept in json.loads(faces)]
        name = exported_name(player)
        yield ExportedRoll(
            at, "tabletop", f"roll{number}", name, dice, private, expression, label or ""
        )


GAME = StoredGame(
    history=_history,
    export=_export,
    erase_member=[
        *(deletion(table, OF_MEMBER) for table in _TABLES),
        deletion("saved_rolls", "player = :id", key="player, key"),
        "UPDATE runs SET recipient = NULL"
        " WHERE id IN (SELECT id FROM runs WHERE recipient = :id LIMIT :room)",
    ],
    erase_server=[deletion(table, OF_SERVER) for table in _TABLES],
    retire_seals=_reveal_all,
    proofs=[TabletopProof, TabletopPartProof, HiddenProof],
)
