"""Erases a member or a server, one short batch at a time, so that play elsewhere carries on."""

from enum import StrEnum
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.store import checks, convictions, standings, tallies
from bot.store.boards import Boards
from bot.store.erasure_list import Entries, digest_of
from bot.store.game import OF_MEMBER, OF_SERVER
from bot.store.games import GAMES
from bot.store.queries import first_column

BATCH = 500

OpenGames = dict[Boards[Any], dict[int, tuple[int, int] | None]]
"""For each kind of game: some open ones by their ids, with their boards' channel and message."""


class Scope(StrEnum):
    MEMBER = "member"
    SERVER = "server"


class Erasure(NamedTuple):
    scope: Scope
    id: int


_BOARDS = [game.boards for game in GAMES if game.boards]
_SHARED_TABLES = (*checks.TABLES, *convictions.TABLES, *standings.TABLES, *tallies.TABLES)
"""Those that belong to no one game. Each has a `server` and a `player`."""

_BATCHES = {
    Scope.MEMBER: [statement for game in GAMES for statement in game.erase_member],
    Scope.SERVER: [statement for game in GAMES for statement in game.erase_server],
}
_LAST_STEP = {
    Scope.MEMBER: (
        *(f"DELETE FROM {table} WHERE {OF_MEMBER}" for table in _SHARED_TABLES),
        "DELETE FROM own_dice WHERE player = :id",
        f"UPDATE changes SET player = NULL WHERE {OF_MEMBER}",
    ),
    Scope.SERVER: (
        *(f"DELETE FROM {table} WHERE {OF_SERVER}" for table in (*_SHARED_TABLES, "changes")),
        "DELETE FROM servers WHERE id = :id",
    ),
}


async def begin(db: Connection, erasure: Erasure) -> bool:
    """Note an erasure for a restart to carry on with. Gives False if it had already begun."""
    return bool(
        (await db.execute("INSERT OR IGNORE INTO erasures VALUES (?, ?)", erasure)).rowcount
    )


async def begin_listed(db: Connection, entries: Entries) -> int:
    """Begin to erase each member and server here that has an entry, and give how many do."""
    keys = {key for key, _ in entries}
    columns = await db.execute_fetchall(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' AND c.name IN ('player', 'recipient')"
    )
    members = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in columns)
    queries = {Scope.MEMBER: members, Scope.SERVER: "SELECT id FROM servers"}
    due = [
        Erasure(scope, each)
        for scope, query in queries.items()
        for each in await first_column(db, query)
        if any((key, digest_of(key, scope, each)) in entries for key in keys)
    ]
    for erasure in due:
        await begin(db, erasure)
    return len(due)


async def unfinished(db: Connection) -> list[Erasure]:
    """List the erasures that have begun and not finished."""
    rows = await db.execute_fetchall("SELECT scope, id FROM erasures")
    return [Erasure(Scope(scope), whom) for scope, whom in rows]


async def open_games(db: Connection, erasure: Erasure) -> OpenGames:
    """List the games whose boards the erasure will put out of date."""
    find = Boards.open_on if erasure.scope is Scope.SERVER else Boards.open_with
    return {
        boards: {
            game: await boards.board_of(db, game) for game in await find(boards, db, erasure.id)
        }
        for boards in _BOARDS
    }


async def close_games(db: Connection, server: int) -> None:
    for boards in _BOARDS:
        await boards.close_all(db, server)


async def step(db: Connection, erasure: Erasure) -> bool:
    """Erase one batch of the games' logs. Once none is left, erase the rest and return True."""
    room = BATCH
    for statement in _BATCHES[erasure.scope]:
        room -= (await db.execute(statement, {"id": erasure.id, "room": room})).rowcount
        if not room:
            return False
    for statement in _LAST_STEP[erasure.scope]:
        await db.execute(statement, {"id": erasure.id})
    await db.execute("DELETE FROM erasures WHERE scope = ? AND id = ?", erasure)
    return True
