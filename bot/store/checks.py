"""The counts behind each audit's card, kept for a while so that its buttons match it."""

import json
from dataclasses import dataclass
from typing import Any

from aiosqlite import Connection

from bot.audit import Verdict
from bot.dice.sample import Sample
from bot.store.game import OF_MEMBER
from bot.store.queries import first_row, insert
from bot.store.samples import Json, sample_from_json, sample_to_json

TABLES = ("checks",)
"""Those that erasure must empty."""


@dataclass(frozen=True)
class KeptDie:
    """One die of a checked record, and what its card says."""

    sample: Sample
    verdict: Verdict
    how_read: str | None
    explanation: str | None


@dataclass(frozen=True)
class KeptOverview:
    """What a card says of a record's dice together."""

    verdict: Verdict
    headline: str
    text: str
    is_luck: bool
    """Whether every conviction among them could be luck."""
    together: Sample | None
    """All their rolls, if they are of one kind."""


@dataclass(frozen=True)
class Checked:
    """A record's dice, and how they were read."""

    dice: list[KeptDie]
    overview: KeptOverview
    dice_in_record: int
    """This may be more than are kept."""
    notes: list[str]
    how_read: str | None = None
    warning: str | None = None
    request: int | None = None
    """Finds what was handed in, for as long as it can be read again."""


async def keep(db: Connection, server: int, player: int, checked: Checked, at: float) -> int:
    """Store a checked record, and give its id. Databases hold these keys, so they never change."""
    overview = checked.overview
    stored = {
        "samples": [sample_to_json(die.sample) for die in checked.dice],
        "entries": [
            {"verdict": die.verdict, "how_read": die.how_read, "explanation": die.explanation}
            for die in checked.dice
        ],
        "overview": {
            "verdict": overview.verdict,
            "headline": overview.headline,
            "text": overview.text,
            "is_luck": overview.is_luck,
            "together": overview.together and sample_to_json(overview.together),
        },
        "dice": checked.dice_in_record,
        "notes": checked.notes,
        "how_read": checked.how_read,
        "warning": checked.warning,
        "request": checked.request,
    }
    return await _insert(db, server, player, stored, at)


async def load(db: Connection, server: int, check: int) -> Checked | None:
    """Load a checked record. None if it has expired or been erased."""
    if "samples" not in (stored := await _load(db, server, check)):
        return None
    dice = [
        KeptDie(sample, Verdict(said["verdict"]), said.get("how_read"), said.get("explanation"))
        for sample, said in zip(
            map(sample_from_json, stored["samples"]), stored["entries"], strict=True
        )
    ]
    said = stored["overview"]
    together = said.get("together") and sample_from_json(said["together"])
    words = Verdict(said["verdict"]), said["headline"], said["text"]
    overview = KeptOverview(*words, said["is_luck"], together)
    rest = map(stored.get, ("how_read", "warning", "request"))
    return Checked(dice, overview, stored["dice"], stored["notes"], *rest)


async def keep_working(
    db: Connection, server: int, player: int, working: Json, at: float, **beside: object
) -> int:
    """Store the counts behind a card, and whatever else its buttons need `beside` them."""
    return await _insert(db, server, player, {"working": working, **beside}, at)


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


async def _insert(db: Connection, server: int, player: int, stored: Json, at: float) -> int:
    query = "INSERT INTO checks (server, player, at, reading) VALUES (?, ?, ?, ?)"
    return await insert(db, query, (server, player, at, json.dumps(stored)))


async def _load(db: Connection, server: int, check: int) -> Any:
    query = "SELECT reading FROM checks WHERE id = ? AND server = ?"
    row = await first_row(db, query, (check, server))
    return json.loads(row[0]) if row else {}
