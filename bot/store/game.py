"""What a game must provide, so that /history, exports, erasure, restores and proofs cover it."""

import sqlite3
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from aiosqlite import Connection

from bot.dice.proof import SealedProof
from bot.store.boards import Boards

# Naming every server lets the (server, player) indexes find a member anywhere.
OF_MEMBER = "server IN (SELECT id FROM servers) AND player = :id"
OF_SERVER = "server = :id"


@dataclass(frozen=True)
class HistoryEntry:
    """One line of /history. Each game has a subclass of its own."""

    at: float


class HistoryRequest(NamedTuple):
    server: int
    player: int
    most: int
    own: bool
    """Whether the player is asking, and so may see their private rolls."""


class ExportedRoll(NamedTuple):
    at: float
    game: str
    roll: str
    player: str
    dice: Sequence[tuple[int, int, bool, int | None]]
    """Each die's sides, face, whether it counted, and its fair face if that may be known."""
    private: bool = False
    expression: str = ""
    label: str = ""
    dice_set: str = ""


async def _no_history(_db: Connection, _request: HistoryRequest) -> list[HistoryEntry]:
    return []


def _no_export(_db: sqlite3.Connection, _server: int, _member: int | None) -> list[ExportedRoll]:
    return []


@dataclass(frozen=True, kw_only=True)
class StoredGame:
    """A game's declaration for storage. `bot.store.games` lists them."""

    erase_member: Sequence[str]
    """Statements from `deletion` or `unlinking`. Each runs once those before have finished."""
    erase_server: Sequence[str]
    history: Callable[[Connection, HistoryRequest], Awaitable[Sequence[HistoryEntry]]] = _no_history
    """Gives a player's latest entries, newest first."""
    export: Callable[[sqlite3.Connection, int, int | None], Iterable[ExportedRoll]] = _no_export
    """Gives one member's rolls on a server or, for None, all there that are not private."""
    boards: Boards[Any] | None = None
    """Its times and its closing, if it is played on a board."""
    retire_seals: Callable[[Connection, float], Awaitable[int]] | None = None
    """For a game with no board: stops its seals after a restore, and counts the games closed."""
    proofs: Sequence[type[SealedProof]] = ()
    """Its kinds of proof, for `cheatdice verify`."""


def deletion(table: str, whose: str, key: str = "id") -> str:
    """Write the statement that deletes one batch of rows. `key` is the table's primary key."""
    return f"DELETE FROM {table} {_one_batch(table, whose, key)}"


def unlinking(table: str, whose: str, key: str = "id") -> str:
    """Write the statement that keeps one batch of rows, but forgets whose they were."""
    return f"UPDATE {table} SET player = NULL {_one_batch(table, whose, key)}"


def _one_batch(table: str, whose: str, key: str) -> str:
    """Write the SQL `WHERE` that picks at most `:room` of someone's rows."""
    return f"WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {whose} LIMIT :room)"


def exported_rows(member: int | None) -> str:
    """Write the condition on a table called `log` for an export of `:member` on `:server`."""
    return "log.server = :server" + ("" if member is None else " AND log.player = :member")


def exported_name(player: int | None) -> str:
    """Name a member in an export. A bare id has more digits than a spreadsheet keeps."""
    return "erased" if player is None else f"member {player}"
