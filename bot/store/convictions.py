"""The first audit that called each history of the bot's own dice biased, so that it stays so."""

from collections.abc import Iterable
from dataclasses import astuple

from aiosqlite import Connection

from bot.dice.sample import Conviction
from bot.store.queries import first_row, for_each

TABLES = ("convictions",)
"""Those that erasure must empty."""

ALL_TIME = "all"


def epoch_span(epoch: int) -> str:
    return f"epoch {epoch}"


def table_span(table: int) -> str:
    return f"table {table}"


async def find(db: Connection, server: int, player: int, die: int, span: str) -> Conviction | None:
    """Look up the conviction of one player's die. `span` says which of its rolls were audited."""
    row = await first_row(
        db,
        "SELECT at, rolls, log10_evidence FROM convictions"
        " WHERE (server, player, die, span) = (?, ?, ?, ?)",
        (server, player, die, span),
    )
    return Conviction(*row) if row else None


async def add(
    db: Connection, server: int, player: int, die: int, spans: Iterable[str], new: Conviction
) -> None:
    """Store a conviction for each span that has none yet."""
    rows = ((server, player, die, span, *astuple(new)) for span in spans)
    await for_each(db, "INSERT OR IGNORE INTO convictions VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
