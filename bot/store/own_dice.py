"""The physical dice that members keep a record of."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.dice.sample import Sample
from bot.store.queries import for_each, insert
from bot.store.samples import sample_from_json, sample_to_json
from bot.tabletop.saved import name_key

UNDOABLE = 20
"""How many of a die's latest taps can be undone, and how many of its other additions."""

_OF_PLAYER = (
    "SELECT id, rolled, sample, (SELECT json_group_array("
    "json_array(id, json(counts), request, tapped)) FROM die_batches WHERE die = own_dice.id)"
    " FROM own_dice WHERE player = ?"
)


class Batch(NamedTuple):
    """One addition to a die's record."""

    counts: Sequence[int]
    request: str | None
    """Names the command or tap that made it, which is the same if that is repeated."""
    tapped: bool


@dataclass(frozen=True)
class OwnDie:
    id: int
    rolled: str
    sample: Sample
    batches: dict[int, Batch]
    """Its latest additions by their ids, oldest first."""

    def made_by(self, request: str) -> int | None:
        """Find the batch that this request has already added, if any."""
        return next((key for key, batch in self.batches.items() if batch.request == request), None)


async def of_player(db: Connection, player: int) -> list[OwnDie]:
    return list(map(_die, await db.execute_fetchall(f"{_OF_PLAYER} ORDER BY key", (player,))))


async def find(db: Connection, player: int, which: int | str) -> OwnDie | None:
    """Find one of a player's dice, by its id or its name."""
    column, value = ("key", name_key(which)) if isinstance(which, str) else ("id", which)
    rows = await db.execute_fetchall(f"{_OF_PLAYER} AND {column} = ?", (player, value))
    return next(map(_die, rows), None)


def exported(db: sqlite3.Connection, player: int) -> list[OwnDie]:
    return list(map(_die, db.execute(f"{_OF_PLAYER} ORDER BY key", (player,))))


async def create(db: Connection, player: int, rolled: str, sample: Sample) -> OwnDie:
    """Start a record with no rolls, for dice of this sample's name and kind."""
    empty = replace(sample, counts=(0,) * len(sample.counts), sequence=None)
    values = player, name_key(sample.name), rolled, json.dumps(sample_to_json(empty))
    die = await insert(db, "INSERT INTO own_dice VALUES (NULL, ?, ?, ?, ?)", values)
    return OwnDie(die, rolled, empty, {})


async def add(db: Connection, die: OwnDie, batch: Batch) -> OwnDie:
    """Add a batch to a die's record. Only the latest taps, and the latest lists, stay undoable."""
    statement = "INSERT INTO die_batches VALUES (NULL, ?, ?, ?, ?)"
    key = await insert(
        db, statement, (die.id, json.dumps(batch.counts), batch.request, batch.tapped)
    )
    batches = die.batches | {key: batch._replace(counts=list(batch.counts))}
    for old in [at for at, each in batches.items() if each.tapped == batch.tapped][:-UNDOABLE]:
        await db.execute("DELETE FROM die_batches WHERE id = ?", (old,))
        del batches[old]
    return await _changed(db, replace(die, batches=batches), batch.counts)


async def redefine(db: Connection, die: OwnDie, rolled: str, kind: Sample) -> OwnDie:
    """Make a die another `kind`, face for face. The faces that it loses must have no rolls."""

    def fitted(counts: Sequence[int]) -> tuple[int, ...]:
        return (*counts, *(0,) * len(kind.counts))[: len(kind.counts)]

    batches = {key: each._replace(counts=fitted(each.counts)) for key, each in die.batches.items()}
    rows = ((json.dumps(each.counts), key) for key, each in batches.items())
    await for_each(db, "UPDATE die_batches SET counts = ? WHERE id = ?", rows)
    await db.execute("UPDATE own_dice SET rolled = ? WHERE id = ?", (rolled, die.id))
    empty = replace(kind, name=die.sample.name, counts=fitted(()), sequence=None)
    return await _changed(db, OwnDie(die.id, rolled, empty, batches), fitted(die.sample.counts))


async def undo(db: Connection, die: OwnDie, batch: int) -> OwnDie:
    """Delete one batch, take its counts off the die, and give the die as it then is."""
    await db.execute("DELETE FROM die_batches WHERE id = ?", (batch,))
    left = {key: each for key, each in die.batches.items() if key != batch}
    return await _changed(db, replace(die, batches=left), [-n for n in die.batches[batch].counts])


async def forget(db: Connection, die: OwnDie) -> None:
    await db.execute("DELETE FROM own_dice WHERE id = ?", (die.id,))


async def _changed(db: Connection, die: OwnDie, by: Sequence[int]) -> OwnDie:
    """Add these counts to a die's, store it, and give it as it then is."""
    sample = replace(die.sample, counts=tuple(map(sum, zip(die.sample.counts, by, strict=True))))
    statement = "UPDATE own_dice SET sample = ? WHERE id = ?"
    await db.execute(statement, (json.dumps(sample_to_json(sample)), die.id))
    return replace(die, sample=sample)


def _die(row: Iterable[Any]) -> OwnDie:
    """Build a die's record from its row."""
    die, rolled, sample, batches = row
    by_id = {
        key: Batch(n, request, bool(tap)) for key, n, request, tap in sorted(json.loads(batches))
    }
    return OwnDie(die, rolled, sample_from_json(json.loads(sample)), by_id)
