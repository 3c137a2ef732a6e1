"""What the games that take turns share: a board posted in a channel, and a deadline."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from aiosqlite import Connection

from bot.errors import Refusal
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


class BoardGame(Protocol):
    id: int
    version: int
    """Rises whenever its board should be drawn again."""
    closed: bool
    deadline: float


P = TypeVar("P", bound=Posted[Any])
TimedChange = Callable[[Connection, P, float], Awaitable[None]]
"""Changes an open game at a given time, and stores it."""


@dataclass(frozen=True, kw_only=True)
class Boards(Generic[P]):
    """The games of one kind: rows with `server`, `channel`, `message`, `deadline` and `closed`."""

    table: str
    has_member: str
    """The SQL condition that member `:id` plays in a game."""
    whole_time: str
    """The SQL for how many seconds a game allows at its present stage."""
    gone: str
    """What a member is told when they press a game that is not there."""
    load: Callable[[Connection, int], Awaitable[P | None]]
    keep_time: TimedChange[P]
    """Does whatever the clock says is due, which may be nothing."""
    interrupt: TimedChange[P]
    """Ends a game for a restore, so that its seal gives no more dice."""

    async def find(self, db: Connection, server: int, game: int) -> P:
        """Load one of a server's games, or refuse."""
        posted = await self.load(db, game)
        if posted is None or posted.server != server:
            raise Refusal(self.gone)
        return posted

    async def time_out(self, db: Connection, game: int, now: float) -> P | None:
        """Bring a game up to date with the clock, and give it. None if it has been erased."""
        if (posted := await self.load(db, game)) and not posted.game.closed:
            await self.keep_time(db, posted, now)
        return posted

    async def interrupt_all(self, db: Connection, now: float) -> int:
        """End every open game, and give how many there were."""
        games = await first_column(db, f"SELECT id FROM {self.table} WHERE closed = 0")
        for game in games:
            if posted := await self.load(db, game):
                await self.interrupt(db, posted, now)
        return len(games)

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

    async def board_of(self, db: Connection, game: int) -> tuple[int, int] | None:
        """Give the channel and message of a game's board, if it has one."""
        query = f"SELECT channel, message FROM {self.table} WHERE id = ? AND message IS NOT NULL"
        row = await first_row(db, query, (game,))
        return (row[0], row[1]) if row else None

    async def open_with(self, db: Connection, member: int) -> list[int]:
        """List the open games that a member plays in, on any server."""
        query = f"SELECT id FROM {self.table} WHERE closed = 0 AND {self.has_member}"
        return await first_column(db, query, {"id": member})

    async def open_on(self, db: Connection, server: int) -> list[int]:
        """List a server's open games."""
        query = f"SELECT id FROM {self.table} WHERE closed = 0 AND server = ?"
        return await first_column(db, query, (server,))

    async def open_in(self, db: Connection, server: int, channel: int) -> int | None:
        """Find the game that is open in a channel."""
        query = f"SELECT id FROM {self.table} WHERE server = ? AND channel = ? AND closed = 0"
        return next(iter(await first_column(db, query, (server, channel))), None)

    async def close_all(self, db: Connection, server: int) -> None:
        """Close a server's games without playing them out, since they are about to be erased."""
        statement = f"UPDATE {self.table} SET closed = 1 WHERE server = ? AND closed = 0"
        await db.execute(statement, (server,))
