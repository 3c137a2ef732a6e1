"""A layout: where the rolls or counts of one table lie, and what its other cells are."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bot.arrays import Flags, Floats, Ints
from bot.importing import arithmetic, limits
from bot.importing.cells import Kind
from bot.importing.grids.table import Grid
from bot.importing.limits import HEAD
from bot.importing.reading import Aside, Note, Remark
from bot.importing.sizes import ValueCounts

Asides = dict[int, Aside]


@dataclass(frozen=True, eq=False)
class Layout:
    table: Grid
    rows: Ints
    columns: Ints
    """With `rows`, the cells that are rolls or counts."""
    aside_rows: Asides = field(default_factory=dict)
    aside_columns: Asides = field(default_factory=dict)
    faces: Floats | None = None
    """For counts, the face on each of `rows`. A tally across is one down a turned table."""
    tallies: Ints | None = None
    """For counts, which tally each of `rows` belongs to, since a column may hold several."""
    is_bare: bool = False
    """Whether the faces are only places in a list."""
    die: str = ""
    """For counts of pairs, which of the two dice this layout is about."""

    @cached_property
    def cells(self) -> Grid:
        """The part of the table that is rolls or counts."""
        is_all = self.table.codes.shape == (len(self.rows), len(self.columns))
        return self.table if is_all else self.table.part(self.rows, self.columns)

    @cached_property
    def counted(self) -> list[ValueCounts]:
        """The counts of each tally in this layout, column by column."""
        assert self.faces is not None
        ids = np.zeros(len(self.rows), int) if self.tallies is None else self.tallies
        parts = [ids == each for each in range(ids.max() + 1)]
        vectors = np.nan_to_num(self.cells.numbers.T)
        return [
            ValueCounts(self.faces[at], each[at], True, self.is_bare)
            for each in vectors
            for at in parts
        ]

    def columns_of(self, *reasons: Aside) -> list[int]:
        """List the columns that were set aside for any of these reasons."""
        return [column for column, why in self.aside_columns.items() if why in reasons]

    def only(self, columns: list[int], reason: Aside = Aside.NOT_CHOSEN) -> "Layout":
        """Keep just these columns, and set the others aside for this reason."""
        aside = dict.fromkeys(self.columns.tolist(), reason) | self.aside_columns
        aside = {column: why for column, why in aside.items() if column not in columns}
        return replace(self, columns=np.array(columns, int), aside_columns=aside)

    def strays(self) -> Note:
        """Make a note of the whole numbers that were neither read nor set aside for a reason."""
        is_loose = self.table.kinds == Kind.WHOLE
        is_loose[np.ix_(self.rows, self.columns)] = False
        is_loose[list(self.aside_rows)] = is_loose[:, list(self.aside_columns)] = False
        return note_on(self.table, is_loose)

    def notes(self, naming: Container[str] = ()) -> Iterator[Note]:
        """Give a note on each thing that was left out. Columns in `naming` were used, as names."""
        table = self.table
        cells = self.cells
        aside = defaultdict(list)
        for column, reason in sorted(self.aside_columns.items()):
            aside[reason].append(table.name(column))
        for row, reason in sorted(self.aside_rows.items()):
            aside[reason].append(table.row_name(row))
        aside.pop(Aside.LABELS, None)
        for reason, names in aside.items():
            if names := [name for name in names if name not in naming]:
                yield Note(reason, len(names), tuple(names[: limits.MOST_QUOTED]))
        if self.faces is None and Kind.NO_ROLL in cells.kinds:
            yield note_on(cells, cells.kinds == Kind.NO_ROLL, Remark.UNKNOWNS)
        if self.faces is None and table.headings and Kind.BLANK in cells.kinds:
            yield note_on(cells, cells.kinds == Kind.BLANK, Remark.BLANKS)


def note_on(table: Grid, chosen: Flags, about: Remark = Remark.STRAYS) -> Note:
    """Count the chosen cells, and quote the first few with their lines."""
    rows, columns = np.nonzero(chosen)
    first = list(zip(rows[: limits.MOST_QUOTED].tolist(), columns.tolist(), strict=False))
    lines = (table.places[column] if table.is_turned else table.lines[row] for row, column in first)
    texts = tuple(table.text(row, column) for row, column in first)
    return Note(about, len(rows), texts, tuple(map(int, lines)))


def left_whole(table: Grid, reason: Aside) -> Layout:
    """Make a layout that sets the whole of a table aside, for this reason."""
    nothing = np.zeros(0, int)
    return Layout(table, nothing, nothing, dict.fromkeys(range(len(table.lines)), reason))


def summing_up(layout: Layout, rows: list[int]) -> Asides:
    """Pick out the rows that only sum up the layout, as a row of totals or means does."""
    if not rows:
        return {}
    numbers, columns = layout.cells.numbers, layout.columns[:HEAD]
    known = [arithmetic.statistics_of(each) for each in numbers.T[:HEAD]]
    of_all = arithmetic.statistics_of(numbers.ravel())
    if layout.faces is not None:
        of_all |= {each.n for each in layout.counted} | {*(layout.faces @ np.nan_to_num(numbers))}
    return {
        row: Aside.SUM
        for row in rows
        if all(
            np.isnan(number) or number in own or number in of_all
            for number, own in zip(layout.table.numbers[row, columns], known, strict=True)
        )
    }


def working_among(
    vectors: Floats, kinds: Ints, live: list[int], faces: Floats | None = None
) -> Asides:
    """Pick out the `live` vectors that are working, and say why for each.

    Working is a vector of fractions, of row numbers, or of what follows from the others.

    They are counts if they have `faces`, and otherwise rolls.
    """
    aside = Asides()
    examined = arithmetic.near_the_ends(live)
    length = vectors.shape[1]
    for at in examined:
        whole = np.count_nonzero(kinds[at] == Kind.WHOLE)
        # Among counts, `17,5` is a share with a decimal comma, and not two rolls.
        broken = [Kind.FRACTION] if faces is None else [Kind.FRACTION, Kind.RUN]
        fractions = np.count_nonzero(np.isin(kinds[at], broken))
        slips = max(1, whole / 2) if faces is None else 1  # a mean is sometimes whole
        leads = at in live[:2] and length < len(live) * HEAD
        if fractions > min(whole, slips):
            aside[at] = Aside.FRACTIONS
        elif arithmetic.is_numbering(vectors[at], leads=leads):
            aside[at] = Aside.NUMBERING

    def rest(target: int | None = None) -> list[int]:
        return [at for at in live if at not in aside and at != target]

    for at in reversed(examined):
        if length > 1 and at not in aside and arithmetic.is_sum(vectors, at, rest(at)):
            aside[at] = Aside.SUM
    if faces is not None or arithmetic.rows_are_sorted(vectors[rest()].T):
        return aside
    for at in reversed(examined):
        if at not in aside and arithmetic.is_worked_out(vectors, at, rest(at)):
            aside[at] = Aside.WORKED_OUT
    return aside
