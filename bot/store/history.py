"""A player's latest rolls, across the games."""

import json
from dataclasses import dataclass
from sqlite3 import Connection

from bot.craps.hand import Throw
from bot.dice.pair import PAIRS, Pair
from bot.store.hands import throw_from


@dataclass(frozen=True)
class DuelEntry:
    at: float
    round: int
    dice: Pair
    won: bool | None


@dataclass(frozen=True)
class TabletopEntry:
    at: float
    expression: str
    label: str | None
    private: bool
    totals: list[int]


@dataclass(frozen=True)
class CrapsEntry:
    at: float
    throw: Throw


Entry = DuelEntry | TabletopEntry | CrapsEntry


def latest(db: Connection, server: int, player: int, most: int, *, private: bool) -> list[Entry]:
    """Newest first. Private rolls are included only if `private` is set."""
    values = (server, player, most)
    duels = db.execute(
        "SELECT at, round, shown, won FROM duel_rolls WHERE server = ? AND player = ?"
        " ORDER BY at DESC, table_id DESC, round DESC LIMIT ?",
        values,
    )
    tabletop = db.execute(
        "SELECT at, expression, label, private, totals FROM tabletop_rolls"
        " WHERE server = ?1 AND player = ?2 AND private <= ?4 ORDER BY at DESC, id DESC LIMIT ?3",
        (*values, private),
    )
    throws = db.execute(
        "SELECT at, point, dice_set, dice FROM hands JOIN throws ON hand = id"
        " WHERE server = ? AND player = ? ORDER BY epoch DESC, id DESC, number DESC LIMIT ?",
        values,
    )
    entries: list[Entry] = [
        *(
            DuelEntry(at, number, PAIRS[shown], won and bool(won))
            for at, number, shown, won in duels
        ),
        *(
            TabletopEntry(at, text, label, bool(hidden), json.loads(totals))
            for at, text, label, hidden, totals in tabletop
        ),
        *(CrapsEntry(at, throw_from(*throw)) for at, *throw in throws),
    ]
    return sorted(entries, key=lambda entry: -entry.at)[:most]
