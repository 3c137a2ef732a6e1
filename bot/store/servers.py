"""Servers: their settings, who changed them, and the house's ledgers."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from bot.craps.control import Model
from bot.craps.hand import CrapsSettings
from bot.dice.seal import Seal
from bot.duel.dealer import Ledgers
from bot.duel.house import HouseSettings, Ledger, Style
from bot.duel.table import Terms


@dataclass(frozen=True)
class Server:
    id: int
    terms: Terms = field(default_factory=lambda: Terms(HouseSettings(), 0))
    craps: CrapsSettings = field(default_factory=CrapsSettings)
    craps_epoch: int = 0


@dataclass(frozen=True)
class Change:
    setting: str
    value: str
    member: int | None
    at: float


def load(db: Connection, server: int) -> Server:
    """A server that has never played has the defaults."""
    row = db.execute(
        "SELECT win_percent, style, methods, first_round, max_streak, alphadice, epoch,"
        " craps_model, craps_theta, craps_epoch FROM servers WHERE id = ?",
        (server,),
    ).fetchone()
    return Server(server, *_settings(row)) if row else Server(server)


@lru_cache(maxsize=256)
def _settings(row: tuple[Any, ...]) -> tuple[Terms, CrapsSettings, int]:
    """Every press reads these, and most servers have the same."""
    percent, style, methods, first, streak, alphadice, epoch, model, theta, craps_epoch = row
    house = HouseSettings(percent, Style(style), methods, first, streak, bool(alphadice))
    return Terms(house, epoch), CrapsSettings(Model(model), theta), craps_epoch


def enrol(db: Connection, server: int, new_seal: Callable[[], Seal]) -> Server:
    """Load a server, giving it a row first if it has none."""
    if not db.execute("SELECT 1 FROM servers WHERE id = ?", (server,)).fetchone():
        db.execute(
            "INSERT INTO servers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            (server, *_columns(Server(server)), new_seal().secret),
        )
    return load(db, server)


def save(db: Connection, server: Server) -> None:
    db.execute(
        "UPDATE servers SET win_percent = ?, style = ?, methods = ?, first_round = ?,"
        " max_streak = ?, alphadice = ?, epoch = ?, craps_model = ?, craps_theta = ?,"
        " craps_epoch = ? WHERE id = ?",
        (*_columns(server), server.id),
    )


def _columns(server: Server) -> tuple[object, ...]:
    terms = server.terms
    return *astuple(terms.settings), terms.epoch, *astuple(server.craps), server.craps_epoch


def talent_seal(db: Connection, server: int) -> Seal:
    return Seal(*db.execute("SELECT talent_secret FROM servers WHERE id = ?", (server,)).fetchone())


def note_changes(db: Connection, server: int, changes: Iterable[Change]) -> None:
    db.executemany(
        "REPLACE INTO changes VALUES (?, ?, ?, ?, ?)",
        [(server, *astuple(change)) for change in changes],
    )


def changes(db: Connection, server: int) -> list[Change]:
    query = "SELECT setting, value, player, at FROM changes WHERE server = ? ORDER BY at DESC"
    return [Change(*row) for row in db.execute(query, (server,))]


def ledgers(db: Connection, server: int) -> Ledgers:
    query = "SELECT player, seats, rounds, wins FROM ledgers WHERE server = ?"
    rows = db.execute(query, (server,))
    return {(player, seats): Ledger(rounds, wins) for player, seats, rounds, wins in rows}


def save_ledgers(db: Connection, server: int, changed: Ledgers) -> None:
    db.executemany(
        "REPLACE INTO ledgers VALUES (?, ?, ?, ?, ?)",
        [(server, *key, ledger.rounds, ledger.wins) for key, ledger in changed.items()],
    )


def restart_ledgers(db: Connection, server: int) -> None:
    db.execute("DELETE FROM ledgers WHERE server = ?", (server,))


def mark_removed(db: Connection, servers: Iterable[int], at: float | None) -> None:
    """Start the clock on servers that removed the bot, or with None, stop it."""
    db.executemany(
        "UPDATE servers SET removed_at = ?1 WHERE id = ?2 AND (removed_at IS NULL) != (?1 IS NULL)",
        [(at, server) for server in servers],
    )


def others_than(db: Connection, present: Collection[int]) -> list[int]:
    return [server for (server,) in db.execute("SELECT id FROM servers") if server not in present]


def removed_before(db: Connection, moment: float) -> list[int]:
    rows = db.execute("SELECT id FROM servers WHERE removed_at <= ?", (moment,))
    return [server for (server,) in rows]
