"""Revealing a closed table's seal, with its proof."""

import sqlite3
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from aiosqlite import Connection

from bot.charts.duel import case_chart
from bot.dice.proof import PartStart, SeatRoll, table_proof
from bot.duel.match import Challenge
from bot.duel.mystery import suspicion
from bot.duel.table import HOUSE_SEAT, ROUND_LIMIT, Table
from bot.errors import Refusal
from bot.services.attachments import Attachment, fitted
from bot.services.service import Actor, Service, reads
from bot.store import duel, files, matches
from bot.store.duel import LoggedPair
from bot.store.duel_game import BOARDS

_MOST_LISTED = 15
"""How many altered rolls one message lists."""


@dataclass(frozen=True)
class ProofFile:
    """The proof of the rounds from `first` to `last`.

    That is the whole table, unless it ran past `ROUND_LIMIT`, as tables could in release 1.0.0.
    """

    file: Attachment
    first: int
    last: int
    checksum: str


@dataclass(frozen=True)
class TableReveal:
    table: Table
    altered: int
    first_altered: list[LoggedPair]
    challenges: list[Challenge]
    proof: ProofFile
    suspicion: list[float]
    """At a mystery table: an ideal caller's chance of cheating, by rounds shown."""
    chart: bytes | None


class TableProofs(Service):
    @reads
    async def closed_table(self, db: Connection, actor: Actor, table_id: int) -> Table:
        """Load a table for its reveal, or refuse while it is open."""
        table = (await BOARDS.find(db, actor.server, table_id)).game
        if not table.closed:
            raise Refusal("A seal stays secret until its table closes.")
        return table

    async def reveal_table(self, table: Table, size_limit: int) -> TableReveal:
        return await self.workers.run(_reveal_table, self.database.path, table, size_limit)

    async def altered(self, table: Table, skipped: int) -> tuple[int, list[LoggedPair]]:
        """Count a table's altered rolls, and list the next few."""
        return await self.workers.run(_altered, self.database.path, table.id, skipped)

    async def challenges(self, table: Table) -> list[Challenge]:
        return await self.workers.run(_challenges, self.database.path, table.id)

    async def later_part(self, table: Table, start: PartStart, size_limit: int) -> ProofFile:
        path = self.database.path
        return await self.workers.run(_later_part, path, table, start, size_limit)


def _reveal_table(path: Path, table: Table, size_limit: int) -> TableReveal:
    """Gather a closed table's proof, altered rolls, challenges and chart, in a worker."""
    with files.snapshot(path) as db:
        proof = _proof(db, table, PartStart(), size_limit)
        altered, first_altered = duel.altered_rolls(db, table.id, 0, _MOST_LISTED)
        challenges = matches.challenges_at(db, table.id)
        rolls = list(duel.logged_rolls(db, table.id, 1, proof.last)) if table.mystery else []
    house = [roll for roll in rolls if roll.seat == HOUSE_SEAT]
    chances = suspicion((roll.shown, roll.seats) for roll in house)
    marks = [roll.round for roll in house if roll.shown != roll.fair]
    chart = case_chart(chances, marks, [call for _, call in table.calls]) if house else None
    return TableReveal(table, altered, first_altered, challenges, proof, chances, chart)


def _altered(path: Path, table: int, skipped: int) -> tuple[int, list[LoggedPair]]:
    """Load the next page of a table's altered rolls, after those `skipped`."""
    with files.snapshot(path) as db:
        return duel.altered_rolls(db, table, skipped, _MOST_LISTED)


def _challenges(path: Path, table: int) -> list[Challenge]:
    """Load every challenge that was made at a table."""
    with files.snapshot(path) as db:
        return matches.challenges_at(db, table)


def _later_part(path: Path, table: Table, start: PartStart, size_limit: int) -> ProofFile:
    with files.snapshot(path) as db:
        return _proof(db, table, start, size_limit)


def _proof(db: sqlite3.Connection, table: Table, start: PartStart, size_limit: int) -> ProofFile:
    """Prove up to `ROUND_LIMIT` rounds, which bounds both the file and the memory that it takes."""
    played, first = table.round - 1, start.number
    last = min(played, first + ROUND_LIMIT - 1)
    log = groupby(duel.logged_rolls(db, table.id, first, last), key=lambda roll: roll.round)
    rounds = ([_seat_roll(roll) for roll in rolls] for _, rolls in log)
    part = start if played > ROUND_LIMIT else None
    name = f"table-{table.id}-proof{f'-{first}-{last}' if part else ''}.json"
    proof = table_proof(table.seal, HOUSE_SEAT, rounds, part, mystery=table.mystery)
    return ProofFile(fitted(name, proof.to_json(), size_limit), first, last, proof.checksum)


def _seat_roll(roll: LoggedPair) -> SeatRoll:
    """Turn a logged roll into its entry in a proof."""
    altered = roll.shown != roll.fair
    return SeatRoll(seat=roll.seat, fair=roll.fair, shown=roll.shown, altered=altered)
