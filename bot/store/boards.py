"""What the games that take turns share: a board posted in a channel, and a deadline."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from aiosqlite import Connection

from bot.store.queries import first_column, first_row

G = TypeVar("G")


@dataclass(frozen=True)
class Posted(Generic[G]):
    """A game, and where its board is. There is no message until Discord has confirmed one."""

    game: G
    server: int
    channel: int
    message: int | None


class Shard(NamedTuple):
    """One of the bot's connections to Discord, which serves a share of its servers."""

    id: int
    total: int


@dataclass(frozen=True)
class Boards:
    """The games of one kind: rows with `server`, `channel`, `message`, `deadline` and `closed`."""

    table: str
    has_member: str
    """The SQL condition that member `:id` plays in a game."""
    whole_time: str
    """The SQL for how many seconds a game allows at its present stage."""

    async def move(self, db: Connection, game: int, channel: int, message: int) -> None:
        """Note a game's new board. Message ids rise with time, and the newest board wins."""
        await db.execute(
            f"UPDATE {self.table} SET channel = ?1, message = ?2"
            " WHERE id = ?3 AND ifnull(message, 0) < ?2",
            (channel, message, game),
        )

    async def postpone(self, db: Connection, shard: Shard, now: float) -> dict[int, float]:
        """Give each of a shard's open games its whole time from now, and list their deadlines."""
        games = "closed = 0 AND (server >> 22) % :total = :id"  # Discord's own formula
        await db.execute(
            f"UPDATE {self.table} SET deadline = max(deadline, :now + {self.whole_time})"
            f" WHERE {games}",
            shard._asdict() | {"now": now},
        )
        query = f"SELECT id, deadline FROM {self.table} WHERE {games}"
        return {row[0]: row[1] for row in await db.execute_fetchall(query, shard._asdict())}

    async def server_of(self, db: Connection, game: int) -> int | None:
        row = await first_row(db, f"SELECT server FROM {self.table} WHERE id = ?", (game,))
        return row[0] if row else None

    async def open_with(self, db: Connection, member: int) -> list[int]:
        query = f"SELECT id FROM {self.table} WHERE closed = 0 AND {self.has_member}"
        return await first_column(db, query, {"id": member})

    async def open_on(self, db: Connection, server: int) -> list[int]:
        query = f"SELECT id FROM {self.table} WHERE closed = 0 AND server = ?"
        return await first_column(db, query, (server,))

    async def open_in(self, db: Connection, server: int, channel: int) -> int | None:
        query = f"SELECT id FROM {self.table} WHERE server = ? AND channel = ? AND closed = 0"
        return next(iter(await first_column(db, query, (server, channel))), None)

    async def all_open(self, db: Connection) -> list[int]:
        return await first_column(db, f"SELECT id FROM {self.table} WHERE closed = 0")

    async def close_all(self, db: Connection, server: int) -> None:
        statement = f"UPDATE {self.table} SET closed = 1 WHERE server = ? AND closed = 0"
        await db.execute(statement, (server,))
