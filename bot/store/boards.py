"""What tables and craps hands share: a board posted in a channel, and a deadline."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Generic, Literal, TypeVar

G = TypeVar("G")

Games = Literal["tables", "hands"]


@dataclass(frozen=True)
class Posted(Generic[G]):
    """A game, and where its board is. There is no message until Discord has confirmed one."""

    game: G
    server: int
    channel: int
    message: int | None


def move(db: Connection, games: Games, game: int, channel: int, message: int) -> None:
    """Message ids rise with time, and the newest board is the live one."""
    db.execute(
        f"UPDATE {games} SET channel = ?1, message = ?2 WHERE id = ?3 AND ifnull(message, 0) < ?2",
        (channel, message, game),
    )


def resume(db: Connection, games: Games, earliest: float) -> dict[int, float]:
    """Put off every open game's deadline until `earliest` at least, and list them."""
    db.execute(f"UPDATE {games} SET deadline = ?1 WHERE closed = 0 AND deadline < ?1", (earliest,))
    return dict(db.execute(f"SELECT id, deadline FROM {games} WHERE closed = 0"))
