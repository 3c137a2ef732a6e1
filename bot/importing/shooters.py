"""Reads throws recorded at a real craps table, from the same tables as any other record."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from bot.arrays import Flags, Ints
from bot.craps.control import DiceSet, parse_set
from bot.craps.record import Detail, Record, Written, replay
from bot.dice.pair import PAIRS
from bot.errors import Refusal
from bot.importing import limits
from bot.importing.cells import Kind
from bot.importing.choosing import Chooser, Doubt, Question, Reader, read_or_ask
from bot.importing.columns import check_columns
from bot.importing.grids.table import Grid
from bot.importing.layouts import Layout, note_on
from bot.importing.layouts.rolls import as_rolls
from bot.importing.logs import ours
from bot.importing.options import Options, entries_of, key_of
from bot.importing.reader import accounted
from bot.importing.reading import Note, Remark
from bot.importing.shapes import part_summaries
from bot.importing.sources import Source, contents_of

_ONE_A_ROW = "Give each throw a row, with its two faces or its total."
_NO_THROWS = f"I found no throws there. {_ONE_A_ROW}"
_CODES = {
    Detail.TOTAL: {pair.total: pair.code for pair in PAIRS},
    Detail.ORDERED: {10 * pair.first + pair.second: pair.code for pair in PAIRS},
}
"""The pair that a number stands for: any with that total, or the one with those two digits."""


@dataclass(frozen=True)
class ShooterReading:
    record: Record
    columns: tuple[str, ...]
    """The columns that held the throws. None for an export."""
    notes: list[Note]

    @property
    def figures(self) -> Hashable:
        return frozenset(self.record.throws.items())

    @property
    def most_rolls(self) -> int:
        return self.record.throws.total()


@dataclass(frozen=True)
class ThrowFile:
    """A file of craps throws, and what its shooter says about all of them."""

    data: bytes
    set_name: str | None = None
    unordered: bool = False

    def read(self, options: Options) -> ShooterReading | Question[ShooterReading]:
        """Read the file's throws, or give a question.

        Of the options, only `sheet`, `column` and `skip` apply.
        """
        return read_or_ask(self.reader(options.sheet), options)

    def reader(self, sheet: str | None) -> Reader[ShooterReading]:
        """Load a sheet, and give a function that reads its throws under any options."""
        given = parse_set(self.set_name) if self.set_name else None
        contents = contents_of(Source(file=self.data), sheet)
        if contents.exports:
            record = replay([_exported(contents.exports)], unordered=self.unordered)
            return lambda _: ShooterReading(record, (), [])
        if not contents.tables:
            raise Refusal(_NO_THROWS)
        records, summaries = part_summaries(contents.tables)
        faces = (way.counted[0].values.tolist() for block in records for way in block.tallies)
        if sorted(_CODES[Detail.TOTAL]) in faces:
            raise Refusal(f"That looks like a tally of totals. {_ONE_A_ROW}")
        sheets = [_Sheet(block.table) for block in records]

        def read(chooser: Chooser) -> ShooterReading:
            check_columns("column", entries_of(chooser.options.column), contents.tables)
            layouts = {each: each.chosen(chooser) for each in sheets}
            notes: list[Note] = []
            parts = [each.written(layout, given, notes) for each, layout in layouts.items()]
            if given and sheets[0].sets:
                notes.append(Note(Remark.OWN_SETS))
            notes = accounted([*layouts.values(), *summaries], notes, chooser, set())
            first = layouts[sheets[0]]
            names = tuple(map(first.table.name, first.columns.tolist()))
            record = replay(parts, unordered=self.unordered)
            return ShooterReading(record, names, notes + contents.notes)

        return read


class _Sheet:
    """One table of throws, with its columns of sets and of hands apart from the rest."""

    def __init__(self, table: Grid) -> None:
        words = [key_of(heading).split() for heading in table.headings]
        headed = [at for at, each in enumerate(words) if "set" in each]
        like_sets = (
            at for at, text in enumerate(table.texts(0)[: limits.MARGIN]) if _is_a_set(text)
        )
        self.table, self.sets = table, headed or list(like_sets)
        self.hands = [at for at, each in enumerate(words) if "hand" in each]
        is_left = ~np.isin(table.places, table.places[self.sets + self.hands])
        if not is_left.any():
            raise Refusal(_NO_THROWS)
        self.layout = as_rolls(table.part(columns=is_left))

    def chosen(self, chooser: Chooser) -> Layout:
        """Find the columns of throws: by the option, by headings, or else by their numbers."""
        table = self.layout.table
        headed = table.find("left,right")
        chosen = table.find(chooser.options.column)
        if not chooser.options.column and len(headed) == 2:
            chosen = headed
        chosen = chosen or self._by_their_numbers(chooser)
        if len(chosen) > 2:
            raise Refusal("Give --column one column of throws, or two of faces.")
        # Columns may have been moved about, but their headings still say which die is which.
        chosen.sort(key=lambda at: key_of(table.heading(at)).startswith("right"))
        return self.layout.only(chosen)

    def _by_their_numbers(self, chooser: Chooser) -> list[int]:
        """Find two columns of faces or, failing that, one of totals or of pairs such as 34."""
        live: list[int] = self.layout.columns[: limits.MARGIN].tolist()
        faces = [at for at in live if self._holds(at, range(1, 7))]
        whole = [at for at in live if any(self._holds(at, each) for each in _CODES.values())]
        ways = [*map(list, combinations(faces, 2)), *([at] for at in whole if at not in faces)]
        if not ways and len(live) not in (1, 2):
            raise Refusal(_NO_THROWS)
        changes = [{"column": self.layout.table.keys(way)} for way in ways]
        chooser.settle(Doubt.COLUMNS, changes, sure=not ways or ways[0] == live)
        return live

    def _holds(self, column: int, values: range | dict[int, int]) -> bool:
        """Say whether nearly all of a column's first numbers are among these values."""
        numbers = self.layout.table.numbers[self.layout.rows[: limits.HEAD], column]
        return bool(np.isin(numbers, list(values)).sum() >= limits.MOST * (numbers >= 0).sum())

    def written(self, layout: Layout, given: DiceSet | None, notes: list[Note]) -> Written:
        """Read the layout's throws, with their sets and hands, and add to `notes`."""
        cells = layout.table.part(layout.rows, layout.columns)
        numbers, is_paired = cells.numbers, len(layout.columns) == 2
        has_faces = is_paired or self._holds(layout.columns[0], _CODES[Detail.ORDERED])
        detail = Detail.ORDERED if has_faces else Detail.TOTAL
        is_faulty = ~np.isin(numbers, range(1, 7) if is_paired else list(_CODES[detail]))
        is_thrown = ~is_faulty.any(axis=1)
        is_faulty[(cells.kinds == Kind.NO_ROLL).any(axis=1) | ~cells.codes.any(axis=1)] = False
        notes.append(note_on(cells, is_faulty))
        if not is_thrown.any():
            raise Refusal(_NO_THROWS)
        codes = np.array([_CODES[detail].get(number, 0) for number in range(67)], np.int8)
        pairs = codes[(numbers[is_thrown] @ [10, 1][-len(layout.columns) :]).astype(np.int8)]
        places, sets = self._sets(layout.rows, given)
        rows = layout.rows[is_thrown]
        lines, hands = self.table.lines[rows], self._new_hands(rows)
        return Written(lines, pairs, detail, places[is_thrown], sets, hands)

    def _sets(self, rows: Ints, given: DiceSet | None) -> tuple[Ints, list[DiceSet]]:
        """Give each throw's dice set. A blank repeats the set above, as sheets often have it."""
        if not self.sets:
            return np.zeros(len(rows), np.int16), [given] if given else []
        if (labels := self.table.labels(self.sets[0], rows)) is None:
            raise Refusal("That has too many different dice sets.")
        lines = self.table.lines[rows[np.unique(labels.ids, return_index=True)[1]]].tolist()
        return labels.ids, list(map(partial(_set_in, given=given), labels.names, lines))

    def _new_hands(self, rows: Ints) -> Ints | None:
        """List the throws that start a new hand, going by a column that names the hands."""
        if not self.hands:
            return None
        codes = self.table.codes[rows, self.hands[0]]
        names = np.array(self.table.lexicon.texts, object)[codes[codes != 0]]
        changes: Flags = names[1:] != names[:-1]
        return np.flatnonzero(codes)[1:][changes]


def _is_a_set(text: str) -> bool:
    try:
        return bool(parse_set(text))
    except Refusal:
        return False


def _set_in(cell: str, line: int, given: DiceSet | None = None) -> DiceSet:
    try:
        return given if given and not cell else parse_set(cell.removesuffix(".0"))
    except Refusal as refusal:
        why = refusal if cell else "Fill in its set, or give --set."
        raise Refusal(f"Line {line}: {why}") from None


def _exported(exports: list[Grid]) -> Written:
    """Read one shooter's craps throws from our own export."""
    dice = [die for die in ours.logged_dice(exports) if die.game == "craps"]
    if len(shooters := {die.player for die in dice}) != 1:
        raise Refusal(f"That export has craps throws by {len(shooters)} players. I need just one.")
    logged = sorted(
        ours.logged_pairs(dice),
        key=lambda found: [int(part) for part in re.findall(r"[0-9]{1,18}", found[0].roll)],
    )
    lines = {die.set: die.line for die, _ in reversed(logged)}
    places = {name: place for place, name in enumerate(lines)}
    hands = np.array([die.roll.split("-")[0] for die, _ in logged], object)
    return Written(
        np.array([die.line for die, _ in logged]),
        np.array([pair.code for _, pair in logged]),
        Detail.ORDERED,
        np.array([places[die.set] for die, _ in logged]),
        [_set_in(name, line) for name, line in lines.items()],
        np.flatnonzero(hands[1:] != hands[:-1]) + 1,
    )
