"""The leaderboards."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection


class Board(StrEnum):
    WINS = "wins"
    DETECTIVES = "detectives"
    HANDS = "hands"


@dataclass(frozen=True)
class Standing:
    place: int
    player: int
    score: int
    plays: int


def score(db: Connection, server: int, board: Board, plays: Iterable[tuple[int, int]]) -> None:
    """Count one play for each (player, score). A hand keeps the best, and the others add up."""
    combined = "max(score, ?4)" if board is Board.HANDS else "score + ?4"
    db.executemany(
        "INSERT INTO standings VALUES (?1, ?2, ?3, ?4, 1) ON CONFLICT (server, player, board)"
        f" DO UPDATE SET score = {combined}, plays = plays + 1",
        [(server, player, board.value, points) for player, points in plays],
    )


def leaders(db: Connection, server: int, board: Board, top: int, also: int) -> list[Standing]:
    """The first `top`, and one more player wherever they stand. Equal scores share a place."""
    rows = db.execute(
        "SELECT place, player, score, plays FROM ("
        " SELECT *, rank() OVER (ORDER BY score DESC) AS place,"
        " row_number() OVER (ORDER BY score DESC, plays, player) AS line"
        " FROM standings WHERE server = ? AND board = ?"
        ") WHERE line <= ? OR player = ? ORDER BY line",
        (server, board.value, top, also),
    )
    return [Standing(*row) for row in rows]
