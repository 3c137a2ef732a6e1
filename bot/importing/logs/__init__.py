"""Formats that announce themselves: our own logs, dice bots' logs and online tables' chat.

Another program's log becomes a table with a row for every die, dropped and rerolled ones too.
"""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.importing.grids.table import Grid, table_of
from bot.importing.reading import Note, Remark

FacesShown = Iterable[tuple[str, str]]
"""The notation and the face of each die."""
Message = tuple[int, str, FacesShown | None]
Log = tuple[Grid, Note]


def log_of(messages: Iterable[Message], remark: Remark, by: str) -> Log | None:
    """Make a table of messages, or return None if they have no dice.

    Each message has its line, its speaker, and its dice or else None if they cannot be read.
    """
    lines, skipped = array("i"), 0

    def rows() -> Iterator[tuple[str, str, str]]:
        nonlocal skipped
        for line, who, dice in messages:
            skipped += dice is None
            for die, face in dice or ():
                lines.append(line)
                yield who or "nobody", die, face

    table = replace(table_of(rows(), lines), headings=("Who", "Die", "Roll"), by=by)
    return (table, Note(remark, skipped)) if len(table.places) == len(table.headings) else None
