"""Cases of the daily line-up, scored and for practice."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aiosqlite import Connection

from bot.daily.case import THROWS_A_LOOK, Case, Look, Suspect
from bot.daily.proof import CaseProof
from bot.daily.week import Weekday, case_number, day_at
from bot.dice.pair import PAIRS
from bot.dice.seal import Seal
from bot.store.game import (
    OF_MEMBER,
    OF_SERVER,
    ExportedRoll,
    HistoryEntry,
    HistoryRequest,
    StoredGame,
    deletion,
)
from bot.store.queries import Values, first_column, first_row, insert
from bot.store.servers import talent_seal
from bot.store.standings import Ranking, Scoring

CASE_COLUMNS = (
    "id, day, streak, secret, weekday, accused, (SELECT json_group_array("
    "json_array(number, suspect, json(throws))) FROM looks WHERE case_id = id)"
)
"""What `filed_from` reads."""


@dataclass(frozen=True)
class FiledCase:
    id: int
    day: int | None
    """The day that it scores for, or None for practice."""
    streak_before: int
    case: Case

    @property
    def streak(self) -> int:
        """How many days in a row the member has solved, once this case is closed."""
        return self.streak_before + 1 if self.case.solved else 0

    def is_recent(self, now: float) -> bool:
        """Whether its streak can still be alive: a missed day since would have ended it."""
        return self.day is not None and self.day >= day_at(now) - 1


async def create(
    db: Connection, server: int, player: int, case: Case, day: int | None = None, streak: int = 0
) -> FiledCase:
    case_id = await insert(
        db,
        "INSERT INTO cases (server, player, secret, weekday, day, streak)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (server, player, case.seal.secret, case.weekday.value, day, streak),
    )
    return FiledCase(case_id, day, streak, case)


async def load(db: Connection, server: int, player: int, case_id: int) -> FiledCase | None:
    """Load a case for the member and the server that it belongs to, unless it was set aside."""
    return await _find(
        db, "id = ? AND (closed_at IS NULL OR accused IS NOT NULL)", (server, player, case_id)
    )


async def latest_scored(db: Connection, server: int, player: int, today: int) -> FiledCase | None:
    """Load the member's latest scored case. One dated after today came of a clock that was fast."""
    return await _find(db, "day <= ? ORDER BY day DESC LIMIT 1", (server, player, today))


async def log_look(db: Connection, filed: FiledCase, now: float) -> None:
    """Store the case's latest look."""
    looks = filed.case.looks
    codes = json.dumps([throw.code for throw in looks[-1].throws])
    await db.execute(
        "INSERT INTO looks VALUES (?, ?, ?, ?, ?)",
        (filed.id, len(looks), now, looks[-1].suspect.value, codes),
    )


async def close(db: Connection, filed: FiledCase, now: float) -> None:
    await db.execute(
        "UPDATE cases SET (accused, points, closed_at) = (?, ?, ?) WHERE id = ?",
        (str(filed.case.accused), filed.case.points, now, filed.id),
    )


async def set_aside(db: Connection, now: float) -> int:
    """Close every open case with no accusation and no score, which frees its day for a new one.

    Its looks stay in its member's export. Gives how many there were.
    """
    statement = "UPDATE cases SET (day, closed_at) = (NULL, ?) WHERE closed_at IS NULL"
    return (await db.execute(statement, (now,))).rowcount


async def mark_shared(db: Connection, case_id: int) -> bool:
    """Give False if the case had been shared already."""
    statement = "UPDATE cases SET shared = 1 WHERE id = ? AND NOT shared"
    return bool((await db.execute(statement, (case_id,))).rowcount)


async def note_spent(db: Connection, member: int, day: int) -> None:
    """Before a member is erased, note without their id that they have had this day's case."""
    query = f"SELECT server FROM cases WHERE {OF_MEMBER} AND day = :day"
    for server in await first_column(db, query, {"id": member, "day": day}):
        row = await _spent_row(db, server, member, day)
        await db.execute("INSERT OR IGNORE INTO spent_cases VALUES (?, ?, ?)", row)


async def is_spent(db: Connection, server: int, member: int, day: int) -> bool:
    query = "SELECT 1 FROM spent_cases WHERE (server, day, mark) = (?, ?, ?)"
    return bool(await first_row(db, query, await _spent_row(db, server, member, day)))


async def forget_spent_before(db: Connection, day: int) -> None:
    await db.execute("DELETE FROM spent_cases WHERE day < ?", (day,))


async def _spent_row(db: Connection, server: int, member: int, day: int) -> tuple[int, int, int]:
    """Make the row that says that a member has had a day's case, without naming them."""
    return server, day, (await talent_seal(db, server)).below(2**63, "spent", member, day)


async def streaks(
    db: Connection, server: int, players: Sequence[int], today: int
) -> dict[int, int]:
    """Give the streak of each player who has played since yesterday. Anyone else's has lapsed."""
    rows = await db.execute_fetchall(
        "SELECT player, CASE WHEN points IS NULL THEN streak WHEN points THEN streak + 1 ELSE 0 END"
        " FROM cases WHERE server = ? AND player IN (SELECT value FROM json_each(?))"
        " AND day BETWEEN ? AND ? ORDER BY player, day",
        (server, json.dumps(players), today - 1, today),
    )
    return {row[0]: row[1] for row in rows}  # where there are two, today's comes last


def filed_from(row: Iterable[Any]) -> FiledCase:
    """Build a case from its row in the database."""
    case_id, day, streak, secret, weekday, accused, logged = row
    looks = tuple(
        Look(Suspect(suspect), tuple(PAIRS[code] for code in codes))
        for _, suspect, codes in sorted(json.loads(logged))
    )
    case = Case(Seal(secret), Weekday(weekday), looks, accused and Suspect(accused))
    return FiledCase(case_id, day, streak, case)


async def _find(db: Connection, condition: str, values: Values) -> FiledCase | None:
    """Load the first of a member's cases that meets an SQL condition, with its looks."""
    query = f"SELECT {CASE_COLUMNS} FROM cases WHERE server = ? AND player = ? AND {condition}"
    row = await first_row(db, query, values)
    return filed_from(row) if row else None


@dataclass(frozen=True)
class CaseEntry(HistoryEntry):
    filed: FiledCase


async def _history(db: Connection, request: HistoryRequest) -> list[CaseEntry]:
    """List closed cases. Practice is shown only to the member."""
    rows = await db.execute_fetchall(
        f"SELECT closed_at, {CASE_COLUMNS} FROM cases WHERE server = :server AND player = :player"
        " AND accused IS NOT NULL AND (:own OR day IS NOT NULL)"
        " ORDER BY closed_at DESC, id DESC LIMIT :most",
        request._asdict(),
    )
    return [CaseEntry(at, filed_from(case)) for at, *case in rows]


def _export(db: sqlite3.Connection, server: int, member: int | None) -> Iterator[ExportedRoll]:
    """Give the throws that a member has watched. They are private, which audits leave out."""
    if member is None:
        return
    query = f"SELECT {CASE_COLUMNS} FROM cases WHERE server = ? AND player = ? ORDER BY id"
    for filed in map(filed_from, db.execute(query, (server, member))):
        times = dict(db.execute("SELECT number, at FROM looks WHERE case_id = ?", (filed.id,)))
        case, label = filed.case, _label(filed)
        for place, throw in enumerate(case.unmasked()):
            fair = throw.fair if case.closed else (None, None)
            yield ExportedRoll(
                times[throw.look],
                "practice" if filed.day is None else "daily",
                f"case{filed.id}-look{throw.look}-throw{place % THROWS_A_LOOK + 1}",
                f"suspect {throw.suspect}",
                [(6, face, True, was) for face, was in zip(throw.shown, fair, strict=True)],
                private=True,
                label=label,
            )


def _label(filed: FiledCase) -> str:
    """Describe a case for the export: its day and, once it is closed, its outcome."""
    case = filed.case
    name = case.weekday if filed.day is None else f"{case.weekday} #{case_number(filed.day)}"
    return f"{name}: accused {case.accused}, culprit {case.culprit}" if case.closed else name


DAILY = Ranking("daily", Scoring.SUM)
TODAY = Ranking("today", Scoring.SUM, lasts_a_day=True)
GAME = StoredGame(
    history=_history,
    export=_export,
    erase_member=[deletion("cases", OF_MEMBER)],
    erase_server=[deletion("cases", OF_SERVER)],
    retire_seals=set_aside,
    proofs=[CaseProof],
)
