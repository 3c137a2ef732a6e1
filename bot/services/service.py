"""What every service is made of."""

import secrets
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from aiosqlite import Connection

from bot.dice.seal import SECRET_BYTES, Seal
from bot.store.database import Database, Query
from bot.workers.queues import Workers

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound="Service")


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


Method = Callable[Concatenate[S, Connection, P], Awaitable[R]]
Transaction = Callable[Concatenate[S, P], Coroutine[Any, Any, R]]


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
