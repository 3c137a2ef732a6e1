"""What every service is made of, and what those of games that are played on boards share."""

import secrets
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from aiosqlite import Connection

from bot.dice.seal import SECRET_BYTES, Seal
from bot.store.boards import Boards, Posted, Shard
from bot.store.database import Database, Query
from bot.workers.queues import Workers

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound="Service")
B = TypeVar("B", bound=Posted[Any], covariant=True)
Method = Callable[Concatenate[S, Connection, P], Awaitable[R]]
Transaction = Callable[Concatenate[S, P], Coroutine[Any, Any, R]]


@dataclass(frozen=True)
class Actor:
    """Who is acting, where and when. Outside a server, `server` is `NO_SERVER`."""

    server: int
    channel: int
    member: int
    now: float


def fresh_seal() -> Seal:
    return Seal(secrets.token_bytes(SECRET_BYTES))


@dataclass(frozen=True)
class Service:
    database: Database
    workers: Workers
    new_seal: Callable[[], Seal]


def writes(method: Method[S, P, R]) -> Transaction[S, P, R]:
    """Run a method as one transaction. Callers leave out the connection.

    The method must await nothing but the store: every other write waits for it.
    """
    return _through(Database.write, method)


def reads(method: Method[S, P, R]) -> Transaction[S, P, R]:
    """Like `writes`, on a read-only snapshot that waits for no writer."""
    return _through(Database.read, method)


def scans(method: Method[S, P, R]) -> Transaction[S, P, R]:
    """Like `reads`, for queries that grow with the log. Defer the reply before calling one."""
    return _through(Database.scan, method)


def _through(
    run: Callable[[Database, Query[R]], Awaitable[R]], method: Method[S, P, R]
) -> Transaction[S, P, R]:
    """Wrap a service's method so that `run` gives it a connection."""

    @wraps(method)
    async def transaction(self: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await run(self.database, lambda db: method(self, db, *args, **kwargs))

    return transaction


class BoardService(Service, Generic[B]):
    """The base of a service whose games have a board and a deadline."""

    boards: Boards[B]

    @writes
    async def move_board(self, db: Connection, game: int, channel: int, message: int) -> None:
        """Note which message now shows a game."""
        await self.boards.move(db, game, channel, message)

    @writes
    async def resume(self, db: Connection, shard: Shard, now: float) -> dict[int, float]:
        """Give each of a shard's open games its whole time from now, and list their deadlines."""
        return await self.boards.postpone(db, shard, now)

    @writes
    async def time_out(self, db: Connection, game: int, now: float) -> B | None:
        """Bring a game up to date with the clock, and give it. None if it has been erased."""
        return await self.boards.time_out(db, game, now)

    @reads
    async def server_of(self, db: Connection, game: int) -> int | None:
        return await self.boards.server_of(db, game)
