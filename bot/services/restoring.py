"""Puts a backup in the database's place, without bringing back what has happened since.

Members have seen dice that the backup's open seals have yet to give, some have erased themselves,
and buttons carry ids that the backup has yet to give out.
"""

import time
from dataclasses import dataclass
from pathlib import Path

from aiosqlite import Connection

from bot.services import craps, duel, insidejob
from bot.services.privacy import Privacy
from bot.services.service import fresh_seal
from bot.store import backups, daily, erasure_list, erasures, mornings, tabletop
from bot.store.database import Database
from bot.workers.processes import Worker, Workers


@dataclass(frozen=True)
class Restored:
    replaced: Path | None
    """Where the database that was there now is."""
    games: int
    """How many open games were closed."""
    erasures: int
    """How many members and servers were erased again."""
    has_list: bool
    """False if the list of erasures that went with the backup could not be found."""


async def restore(backup: Path, path: Path) -> Restored:
    """Make a copy of the backup safe, and only then put it in place. The bot must be stopped."""
    with backups.replacing(backup, path) as (copy, replaced):
        has_list = erasure_list.path_for(path).exists()
        listed, now = erasure_list.opened(path), time.time()
        database = Database(copy)
        await database.open()
        try:
            games = await database.write(lambda db: _retire_seals(db, now))
            privacy = Privacy(database, Workers(Worker(), Worker()), fresh_seal)
            name, due = await database.write(lambda db: erasures.catch_up(db, listed))
            await privacy.finish_erasures(now)
        finally:
            await database.close()
    return Restored(replaced, games, due, has_list and name in (None, listed.name))


async def _retire_seals(db: Connection, now: float) -> int:
    """Stop every seal from giving another die, and give how many games that closed."""
    await backups.move_ids_past(db, now)
    await tabletop.reveal_all(db)
    await mornings.skip_those_due(db, now)
    return (
        await duel.close_all(db, now)
        + await craps.close_all(db, now)
        + await insidejob.close_all(db, now)
        + await daily.set_aside(db, now)
    )
