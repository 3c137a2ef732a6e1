"""Games of Inside Job. Nothing of one is listed or exported until it is over."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from aiosqlite import Connection

from bot.dice.seal import Seal
from bot.insidejob.job import DEAL_SECONDS, LOBBY_SECONDS, TABLE_SECONDS, Job, Player, Void
from bot.insidejob.proof import JobProof
from bot.insidejob.tricks import ROUNDS, Play
from bot.store import standings
from bot.store.boards import Boards, Posted
from bot.store.game import (
    OF_SERVER,
    ExportedRoll,
    HistoryEntry,
    HistoryRequest,
    StoredGame,
    deletion,
    exported_name,
    unlinking,
)
from bot.store.queries import first_row, for_each, insert
from bot.store.standings import Ranking, Scoring

JOBS = Ranking("insidejob", Scoring.AVERAGE)

_COLUMNS = (
    "id, secret, deadline, dealt_at, at_the_table, closed, void, version, (SELECT json_group_array("
    "json_array(seat, player, gone, carried_over, json(plays), json(inspected), vote))"
    " FROM job_seats WHERE job = id)"
)
_OVER = (
    f"SELECT at, {_COLUMNS} FROM jobs WHERE server = :server AND closed AND dealt_at IS NOT NULL"
    " AND (:player IS NULL OR id IN (SELECT job FROM job_seats WHERE player = :player))"
)


@dataclass(frozen=True)
class JobEntry(HistoryEntry):
    job: Job
    member: int


async def create(db: Connection, server: int, channel: int, seal: Seal, deadline: float) -> int:
    statement = "INSERT INTO jobs (server, channel, secret, deadline, at) VALUES (?, ?, ?, ?, 0)"
    return await insert(db, statement, (server, channel, seal.secret, deadline))


async def load(db: Connection, job: int) -> Posted[Job] | None:
    query = f"SELECT server, channel, message, {_COLUMNS} FROM jobs WHERE id = ?"
    row = await first_row(db, query, (job,))
    return Posted(_job(row[3:]), *row[:3]) if row else None


async def save(db: Connection, job: Job, now: float) -> None:
    await db.execute(
        "UPDATE jobs SET (deadline, dealt_at, at_the_table, closed, void, version, at)"
        " = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        (
            job.deadline,
            job.dealt_at,
            job.at_the_table,
            job.closed,
            job.void,
            job.version,
            now,
            job.id,
        ),
    )
    await db.execute("DELETE FROM job_seats WHERE job = ?", (job.id,))
    rows = (
        (
            *(job.id, each.seat, each.member, each.left, each.carried_over),
            *(json.dumps(each.plan or ()), json.dumps(each.inspected), each.vote),
        )
        for each in job.players
    )
    await for_each(db, "INSERT INTO job_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _job(row: Iterable[Any]) -> Job:
    """Build a game from its row, which holds its seats as JSON."""
    job, secret, deadline, dealt_at, at_the_table, closed, void, version, seats = row
    players = list(map(_player, sorted(json.loads(seats))))
    state = bool(at_the_table), bool(closed), void and Void(void), version
    return Job(job, Seal(secret), players, deadline, dealt_at, *state)


def _player(row: Iterable[Any]) -> Player:
    """Build a player from their seat's row."""
    seat, member, left, carried_over, plays, looked, vote = row
    plan = tuple(map(Play, plays)) or None
    inspected = looked and tuple(looked)
    return Player(seat, member, bool(left), bool(carried_over), plan, inspected, vote)


async def _history(db: Connection, request: HistoryRequest) -> list[JobEntry]:
    query = f"{_OVER} ORDER BY id DESC LIMIT :most"
    rows = await db.execute_fetchall(query, request._asdict())
    return [JobEntry(at, _job(job), request.player) for at, *job in rows]


def _export(db: sqlite3.Connection, server: int, member: int | None) -> Iterator[ExportedRoll]:
    for at, *row in db.execute(f"{_OVER} AND void IS NULL", {"server": server, "player": member}):
        job = _job(row)
        for player in (each for each in job.players if member in (None, each.member)):
            for number in range(1, ROUNDS + 1):
                faces = zip(job.shown(player, number), job.fair(player, number), strict=True)
                dice = [(6, face, True, fair) for face, fair in faces]
                name = f"job{job.id}-round{number}-seat{player.seat}"
                yield ExportedRoll(at, "insidejob", name, exported_name(player.member), dice)


def _as_the_board_sees_it(job: Job) -> Job:
    """Copy a game without its private moves, which must not cause a redraw."""
    players = [replace(each, inspected=None, carried_over=False) for each in job.players]
    return replace(job, players=players)


async def apply(
    db: Connection, posted: Posted[Job], now: float, change: Callable[[Job], None]
) -> None:
    """Change a game, let it move on, and store it with any scores."""
    job, before = posted.game, deepcopy(posted.game)
    change(job)
    job.move_on(now)
    if job != before:
        # The board is redrawn for a new version, and an edit would show that someone had looked.
        if _as_the_board_sees_it(job) != _as_the_board_sees_it(before):
            job.version += 1
        await save(db, job, now)
    if job.just_ended:
        points = ((job.seat(seat).member, each) for seat, each in job.scores.items())
        scores = [(member, each) for member, each in points if member]
        await standings.score(db, posted.server, JOBS, scores, now)


async def _keep_time(db: Connection, posted: Posted[Job], now: float) -> None:
    """Move the game on as far as the clock says."""
    await apply(db, posted, now, lambda _: None)


async def _interrupt(db: Connection, posted: Posted[Job], now: float) -> None:
    """Make an open game void, and store that."""
    posted.game.interrupt()
    posted.game.version += 1
    await save(db, posted.game, now)


BOARDS = Boards(
    table="jobs",
    has_member="id IN (SELECT job FROM job_seats WHERE player = :id)",
    whole_time=f"CASE WHEN at_the_table THEN {TABLE_SECONDS}"
    f" WHEN dealt_at IS NULL THEN {LOBBY_SECONDS} ELSE {DEAL_SECONDS} END",
    gone="That game is gone. Start another with /insidejob.",
    load=load,
    keep_time=_keep_time,
    interrupt=_interrupt,
)
GAME = StoredGame(
    history=_history,
    export=_export,
    # The other members' proof needs the seat, so it only loses its owner.
    erase_member=[unlinking("job_seats", "player = :id", "job, seat")],
    erase_server=[deletion("jobs", OF_SERVER)],
    boards=BOARDS,
    proofs=[JobProof],
)
