"""Erases a member or a server, one short batch at a time, so that play elsewhere carries on."""

from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.boards import Games

BATCH = 500


class Scope(StrEnum):
    MEMBER = "member"
    SERVER = "server"


class Erasure(NamedTuple):
    scope: Scope
    id: int


def _batch(action: str, table: str, key: str, whose: str) -> str:
    return f"{action} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {whose} LIMIT :room)"


def _deletion(table: str, whose: str, key: str = "id") -> str:
    return _batch(f"DELETE FROM {table}", table, key, whose)


# Naming every server lets the (server, player) indexes find a member anywhere.
_MEMBER = "server IN (SELECT id FROM servers) AND player = :id"
_SERVER = "server = :id"
_DUEL_ROLL = "table_id, round, seat"
_SMALL_TABLES = ("runs", "checks", "tallies", "standings", "ledgers")

_BATCHES = {
    Scope.MEMBER: (
        # Other members' proofs need these dice and seats, so they only lose their owner.
        _batch("UPDATE duel_rolls SET player = NULL", "duel_rolls", _DUEL_ROLL, _MEMBER),
        _batch("UPDATE seats SET player = NULL", "seats", "table_id, seat", "player = :id"),
        _deletion("tabletop_rolls", _MEMBER),
        _deletion("hands", _MEMBER),
    ),
    Scope.SERVER: (
        _deletion("duel_rolls", _SERVER, _DUEL_ROLL),
        _deletion("tables", _SERVER),
        _deletion("tabletop_rolls", _SERVER),
        _deletion("hands", _SERVER),
    ),
}
_THE_REST = {
    Scope.MEMBER: (
        *(f"DELETE FROM {table} WHERE {_MEMBER}" for table in _SMALL_TABLES),
        f"UPDATE changes SET player = NULL WHERE {_MEMBER}",
    ),
    Scope.SERVER: (
        *(f"DELETE FROM {table} WHERE {_SERVER}" for table in (*_SMALL_TABLES, "changes")),
        "DELETE FROM servers WHERE id = :id",
    ),
}


def begin(db: Connection, erasure: Erasure) -> None:
    db.execute("INSERT OR IGNORE INTO erasures VALUES (?, ?)", erasure)


def unfinished(db: Connection) -> list[Erasure]:
    return [Erasure(Scope(scope), whom) for scope, whom in db.execute("SELECT * FROM erasures")]


def open_games(db: Connection, erasure: Erasure) -> dict[Games, list[int]]:
    """Those whose boards the erasure will put out of date."""
    seated = "id IN (SELECT table_id FROM seats WHERE player = :id)"
    whose: dict[Games, str] = {"tables": seated, "hands": "player = :id"}
    if erasure.scope is Scope.SERVER:
        whose = dict.fromkeys(whose, _SERVER)
    query, values = "SELECT id FROM {} WHERE closed = 0 AND {}", {"id": erasure.id}
    return {
        games: [game for (game,) in db.execute(query.format(games, where), values)]
        for games, where in whose.items()
    }


def close_games(db: Connection, server: int) -> None:
    for games in ("tables", "hands"):
        db.execute(f"UPDATE {games} SET closed = 1 WHERE server = ? AND closed = 0", (server,))


def step(db: Connection, erasure: Erasure) -> bool:
    """Erase one batch of the log. Once none is left, erase the rest and return True."""
    room = BATCH
    for query in _BATCHES[erasure.scope]:
        room -= db.execute(query, {"id": erasure.id, "room": room}).rowcount
        if not room:
            return False
    for query in _THE_REST[erasure.scope]:
        db.execute(query, {"id": erasure.id})
    db.execute("DELETE FROM erasures WHERE scope = ? AND id = ?", erasure)
    return True
