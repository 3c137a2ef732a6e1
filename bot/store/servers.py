"""Servers: their settings and game channels, who changed them, and the house's ledgers."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from typing import Any

from aiosqlite import Connection

from bot.craps.control import Model
from bot.craps.hand import CrapsSettings
from bot.dice.seal import Seal
from bot.duel.house import HouseSettings, Ledger, LedgerKey, Ledgers, Style
from bot.duel.table import Terms
from bot.store.queries import first_column, first_row, for_each

NO_SERVER = 0
"""Stands in for the server in direct messages, and where only a user has installed the app."""

TERMS_COLUMNS = "win_percent, style, methods, first_round, max_streak, alphadice, challenges, epoch"
_OTHER_COLUMNS = "craps_model, craps_theta, craps_epoch, style_when_on"


@dataclass(frozen=True)
class Server:
    id: int
    terms: Terms = field(default_factory=lambda: Terms(HouseSettings(), 0))
    craps: CrapsSettings = field(default_factory=CrapsSettings)
    craps_epoch: int = 0
    style_when_on: Style = Style.AUTO
    """While the house is off: the style that it had, and returns to."""


@dataclass(frozen=True)
class SettingChange:
    setting: str
    value: str
    member: int | None
    at: float


async def load(db: Connection, server: int) -> Server:
    """Load a server's settings. One that has never played has the defaults."""
    return await _find(db, server) or Server(server)


async def enrol(db: Connection, server: int, new_seal: Callable[[], Seal]) -> Server:
    """Load a server's settings, giving it a row first if it has none."""
    if known := await _find(db, server):
        return known
    await db.execute(
        f"INSERT INTO servers (id, {TERMS_COLUMNS}, {_OTHER_COLUMNS}, talent_secret)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server, *_columns(new := Server(server)), new_seal().secret),
    )
    return new


async def _find(db: Connection, server: int) -> Server | None:
    """Load a server's settings, or None if it has no row."""
    query = f"SELECT {_OTHER_COLUMNS}, {TERMS_COLUMNS} FROM servers WHERE id = ?"
    if (row := await first_row(db, query, (server,))) is None:
        return None
    model, theta, craps_epoch, style = row[:4]
    craps = CrapsSettings(Model(model), theta)
    return Server(server, terms_from(row[4:]), craps, craps_epoch, Style(style))


@lru_cache(maxsize=256)
def terms_from(row: tuple[Any, ...]) -> Terms:
    """Read `TERMS_COLUMNS`. Every press does so, and most servers have the same."""
    percent, style, methods, first, streak, alphadice, challenges, epoch = row
    cheating = percent or None, Style(style), methods, first, streak
    return Terms(HouseSettings(*cheating, bool(alphadice), challenges), epoch)


async def save(db: Connection, server: Server) -> None:
    await db.execute(
        f"UPDATE servers SET ({TERMS_COLUMNS}, {_OTHER_COLUMNS})"
        " = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
        (*_columns(server), server.id),
    )


def _columns(server: Server) -> tuple[object, ...]:
    """Write a server's settings as the values of its row."""
    terms = server.terms
    craps = (*astuple(server.craps), server.craps_epoch)
    percent, *others = astuple(terms.settings)
    return percent or 0, *others, terms.epoch, *craps, server.style_when_on


async def talent_seal(db: Connection, server: int) -> Seal:
    """Load the secret that fixes each member's control of the dice on a server."""
    return Seal(
        *await first_column(db, "SELECT talent_secret FROM servers WHERE id = ?", (server,))
    )


async def note_changes(db: Connection, server: int, changes: Iterable[SettingChange]) -> None:
    """Record who last changed each of these settings, and when."""
    await for_each(
        db,
        "REPLACE INTO changes VALUES (?, ?, ?, ?, ?)",
        [(server, *astuple(change)) for change in changes],
    )


async def changes(db: Connection, server: int) -> list[SettingChange]:
    """Load the last change to each of a server's settings, newest first."""
    query = "SELECT setting, value, player, at FROM changes WHERE server = ? ORDER BY at DESC"
    return [SettingChange(*row) for row in await db.execute_fetchall(query, (server,))]


async def game_channels(db: Connection, server: int) -> list[int] | None:
    """List the channels that games are kept to, or give None if they are allowed anywhere."""
    found = await first_column(
        db,
        "SELECT channel FROM servers LEFT JOIN game_channels ON server = id"
        " WHERE id = ? AND limits_channels",
        (server,),
    )
    return list(filter(None, found)) if found else None


async def save_game_channels(db: Connection, server: int, channels: list[int] | None) -> None:
    await db.execute("DELETE FROM game_channels WHERE server = ?", (server,))
    await db.execute(
        "UPDATE servers SET limits_channels = ? WHERE id = ?", (channels is not None, server)
    )
    rows = [(server, channel) for channel in channels or ()]
    await for_each(db, "INSERT INTO game_channels VALUES (?, ?)", rows)


async def ledgers(db: Connection, server: int) -> Ledgers:
    query = "SELECT player, seats, classic, rounds, wins FROM ledgers WHERE server = ?"
    return ledgers_from(await db.execute_fetchall(query, (server,)))


def ledgers_from(rows: Iterable[Iterable[int]]) -> Ledgers:
    return {
        LedgerKey(player, seats, bool(classic)): Ledger(rounds, wins)
        for player, seats, classic, rounds, wins in rows
    }


async def save_ledgers(db: Connection, server: int, changed: Ledgers) -> None:
    await for_each(
        db,
        "REPLACE INTO ledgers VALUES (?, ?, ?, ?, ?, ?)",
        [(server, *key, ledger.rounds, ledger.wins) for key, ledger in changed.items()],
    )


async def restart_ledgers(db: Connection, server: int) -> None:
    await db.execute("DELETE FROM ledgers WHERE server = ?", (server,))


async def mark_removed(db: Connection, servers: Iterable[int], at: float | None) -> None:
    """Start the clock on servers that removed the bot, or with None, stop it."""
    await for_each(
        db,
        "UPDATE servers SET removed_at = ?1 WHERE id = ?2 AND (removed_at IS NULL) != (?1 IS NULL)",
        [(at, server) for server in servers],
    )


async def discount_downtime(db: Connection, now: float, usual_gap: float) -> None:
    """Give absent servers back any time beyond the usual gap since the last sweep.

    A server that added only the commands cannot show itself while the bot is down.
    """
    await db.execute(
        "UPDATE servers SET removed_at = min(?1, removed_at"
        " + (SELECT max(0, ?1 - ifnull(swept_at, 0) - ?2) FROM host)) WHERE removed_at IS NOT NULL",
        (now, usual_gap),
    )
    await db.execute("UPDATE host SET swept_at = ?", (now,))


async def others_than(db: Connection, present: Collection[int]) -> list[int]:
    """List the stored servers that are not among those `present`."""
    known = await first_column(db, "SELECT id FROM servers WHERE id != ?", (NO_SERVER,))
    return [server for server in known if server not in present]


async def removed_before(db: Connection, moment: float) -> list[int]:
    return await first_column(db, "SELECT id FROM servers WHERE removed_at <= ?", (moment,))
