"""The counts behind each audit's card, kept for a while so that its buttons match it."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from aiosqlite import Connection
from pydantic import TypeAdapter

from bot.dice.sample import Sample
from bot.store.game import OF_MEMBER
from bot.store.queries import first_row, insert
from bot.wording.many_dice import DieSummary, Overview

TABLES = ("checks",)
"""Those that erasure must empty."""


@dataclass(frozen=True)
class Checked:
    """A record's dice, and how they were read."""

    samples: list[Sample]
    notes: list[str]
    entries: list[DieSummary]
    """One for each sample."""
    overview: Overview
    dice: int
    """How many the record has, which may be more than are kept."""
    how_read: str | None = None
    warning: str | None = None
    request: int | None = None
    """Finds what was handed in, for as long as it can be read again."""


_CHECKED = TypeAdapter(Checked)
sample_from = TypeAdapter(Sample).validate_python


async def keep(db: Connection, server: int, player: int, stored: object, at: float) -> int:
    """Store anything that JSON can hold, or a dataclass of such. `player` is whose rolls it has."""
    query = "INSERT INTO checks (server, player, at, reading) VALUES (?, ?, ?, ?)"
    return await insert(db, query, (server, player, at, json.dumps(stored, default=asdict)))


async def load(db: Connection, server: int, check: int) -> Checked | None:
    stored = await _load(db, server, check)
    return _CHECKED.validate_python(stored) if "samples" in stored else None


async def keep_working(
    db: Connection, server: int, player: int, working: object, at: float, **beside: object
) -> int:
    """Store the counts behind a card, and whatever else its buttons need `beside` them."""
    return await keep(db, server, player, {"working": working, **beside}, at)


async def load_working(db: Connection, server: int, working: int, part: str = "working") -> Any:
    """Load the counts that `keep_working` stored, or one other part. None if they have gone."""
    return (await _load(db, server, working)).get(part)


async def mark_told(db: Connection, server: int, working: int, *, told: bool) -> bool:
    """Note whether a card has been posted in the channel, and say if that changed anything."""
    statement = (
        "UPDATE checks SET reading = json_set(reading, '$.told', ?1)"
        " WHERE id = ?2 AND server = ?3 AND ifnull(json_extract(reading, '$.told'), 0) != ?1"
    )
    return bool((await db.execute(statement, (told, working, server))).rowcount)


async def forget_die(db: Connection, player: int, name: str) -> None:
    """Delete the counts behind the cards of one of a member's own dice, which hold its name."""
    statement = (
        f"DELETE FROM checks WHERE {OF_MEMBER} AND json_extract(reading, '$.working.name') = :name"
    )
    await db.execute(statement, {"id": player, "name": name})


async def forget_before(db: Connection, moment: float) -> None:
    await db.execute("DELETE FROM checks WHERE at <= ?", (moment,))


async def _load(db: Connection, server: int, check: int) -> Any:
    query = "SELECT reading FROM checks WHERE id = ? AND server = ?"
    row = await first_row(db, query, (check, server))
    return json.loads(row[0]) if row else {}
