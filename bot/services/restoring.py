"""Puts a backup in the database's place, without bringing back what has happened since.

Members have seen dice that the backup's open seals have yet to give, some have erased themselves,
and buttons carry ids that the backup has yet to give out.
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path

from aiosqlite import Connection

from bot.errors import Refusal
from bot.services.privacy import Privacy
from bot.services.service import fresh_seal
from bot.store import backups, erasure_list, erasures, mornings
from bot.store.database import Database
from bot.store.erasure_list import Entries, Known, ListFile
from bot.store.games import GAMES
from bot.text import counted
from bot.workers.processes import Worker
from bot.workers.queues import Workers


@dataclass(frozen=True)
class Restored:
    replaced: Path | None
    """Where the database that was there now is."""
    games: int
    """How many open games were closed."""
    erasures: int
    """How many members and servers were erased again."""
    doubt: str | None
    """Why an erasure may have been missed, or None if none can have been."""


async def restore(
    backup: Path, path: Path, lists: Sequence[Path] = (), *, even_if_old: bool = False
) -> Restored:
    """Make a copy of the backup safe, and only then put it in place. The bot must be stopped.

    `lists` are copies of the list of erasures, which count along with the one beside the database.
    """
    with backups.replacing(backup, path) as (copy, replaced):
        files = _read_lists(erasure_list.path_for(path), lists)
        old = erasure_list.known_to(copy)
        new = erasure_list.known_to(path)
        found = reduce(or_, (each.entries() for each in files), new.entries if new else Entries())
        doubt = _doubt(found, old, new, files, even_if_old=even_if_old)
        key = files[0].key if files else new.key if new else None
        database, now = Database(copy), time.time()
        await database.open()
        try:
            games = await database.write(lambda db: _retire_seals(db, now))
            since = found - _already_made(old, files)
            due = await database.write(lambda db: erasures.begin_listed(db, since))
            await database.write(lambda db: erasure_list.take_in(db, found, key))
            if doubt:
                await database.write(erasure_list.start_lineage)
            await Privacy(database, Workers(Worker(), Worker()), fresh_seal).finish_erasures(now)
            listed = await database.read(erasure_list.stored)
        finally:
            await database.close()
        erasure_list.complete_file(erasure_list.path_for(path), *listed)
    return Restored(replaced, games, due, doubt)


def _read_lists(own: Path, others: Sequence[Path]) -> list[ListFile]:
    for path in others:
        if not (found := erasure_list.read_file(path)) or len(found.key) != 64:
            raise Refusal(f"{path} is no list of erasures. Nothing was changed.")
    return [found for path in (own, *others) if (found := erasure_list.read_file(path))]


def _already_made(backup: Known | None, files: list[ListFile]) -> Entries:
    """Give the erasures from before a backup. Whoever is in it all the same had come back."""
    if backup is None or backup.key:
        return backup.entries if backup else Entries()
    its_own = (each for each in files if erasure_list.name_of(each.key) == backup.list_name)
    return reduce(or_, (each.entries(first=backup.count) for each in its_own), Entries())


def _doubt(
    found: Entries,
    backup: Known | None,
    replaced: Known | None,
    files: list[ListFile],
    *,
    even_if_old: bool,
) -> str | None:
    """Say why `found` may lack an erasure. Refuse a list that is known to be out of date."""
    counts = Counter({erasure_list.name_of(each.key): 0 for each in files})
    for (key, _), times in found.items():
        counts[erasure_list.name_of(key)] += times
    for known in filter(None, (backup, replaced)):
        if (lacking := known.count - counts[known.list_name or ""]) <= 0:
            continue
        if known.list_name not in counts:
            return "I did not find the list of erasures that goes with it."
        if even_if_old:
            return "The list of erasures was out of date."
        raise Refusal(
            f"The list of erasures is out of date: it lacks at least {counted(lacking, 'line')}. "
            "Nothing was changed. Give the newest copy with --list FILE. If there is none, add "
            "--even-if-old and tell your members that those erased lately may be back."
        )
    if backup and replaced and backup.lineage and backup.lineage == replaced.lineage:
        return None
    if backup is None or backup.list_name not in counts:
        return "I did not find the list of erasures that goes with it."
    return (
        "The database that it came from is gone or unreadable, so I cannot tell whether the list "
        "of erasures is the latest."
    )


async def _retire_seals(db: Connection, now: float) -> int:
    """Stop every seal from giving another die, and give how many games that closed."""
    await backups.move_ids_past(db, now)
    await mornings.skip_those_due(db, now)
    closed = 0
    for game in GAMES:
        if game.boards:
            closed += await game.boards.interrupt_all(db, now)
        if game.retire_seals:
            closed += await game.retire_seals(db, now)
    return closed
