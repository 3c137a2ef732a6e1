"""The ways that one layout could be split into dice: by its columns, its rows or their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bot.arrays import Ints
from bot.errors import Refusal
from bot.importing import arithmetic, cells, limits
from bot.importing.cells import Kind
from bot.importing.grids.table import Labels
from bot.importing.layouts import Layout
from bot.importing.limits import HEAD, LEAST_ROW, WIDEST_HANDFUL
from bot.importing.options import COLUMNS, KEYWORDS, POOL, ROWS
from bot.importing.reading import Aside
from bot.importing.sizes import ValueCounts

_FEWEST_ROLLS_A_NAME = 4
"""A column whose names have fewer rolls each, on average, holds notes and parts no dice."""
_FEW_NAMES = 4
"""A column with so few names more likely names dice than players or evenings."""
_ROWS_FOR_A_NUMBERED_DIE, _TALL = 10, 60
"""Numbered columns are dice, and not turns, with this many rows for each or in all."""
_MOST_WORDS_IN_A_NAME = 3
"""A longer line above some rolls is as likely a remark."""
_PLAUSIBLY_SORTED = 0.1
"""Rows that chance would leave in such good order less often than this are asked about."""


class Splits(NamedTuple):
    """The ways to split a layout into dice, as values of the option `by`."""

    by: list[str]
    """What the option could reasonably say, the likeliest first."""
    is_sure: bool


class DiePart(NamedTuple):
    """One die's part of a layout."""

    name: str
    notation: str | None
    rows: Ints
    columns: Ints


def are_names(texts: list[str]) -> bool:
    """Say whether all these texts look like names: short, and with no number in them."""
    rests = list(map(cells.without_notation, texts))
    is_short = all(len(rest.split()) <= _MOST_WORDS_IN_A_NAME for rest in rests)
    return all(texts) and is_short and not re.search(r"\d", "".join(rests))


def _follows(labels: Ints, source: np.ndarray) -> bool:
    """Say whether `source` decides the label: rows with equal sources have equal labels."""
    pairs = set(
        zip(source[: limits.LONG_HEAD].tolist(), labels[: limits.LONG_HEAD].tolist(), strict=True)
    )
    return len(pairs) == len(dict(pairs))


@dataclass(frozen=True, eq=False)
class DiceSplitter:
    """The ways in which one layout's rolls could be split into separate dice."""

    layout: Layout

    @cached_property
    def labels(self) -> dict[int, Labels]:
        """The columns that give each row a label, such as a player or a day, by column."""
        layout, table = self.layout, self.layout.table
        found = {
            *table.worded_columns(layout.rows[0]),
            *layout.columns_of(Aside.GROUPS, Aside.SIZES),
        }
        read = {*layout.columns.tolist(), *layout.columns_of(Aside.LABELS)}
        columns = (at for at in sorted(found)[: limits.MARGIN] if at not in read)
        return {at: labels for at in columns if (labels := table.labels(at, layout.rows))}

    @cached_property
    def sizes(self) -> dict[int, Labels]:
        """The column that says what was rolled on each row, such as `d20`. Empty if none does."""
        for column, (names, ids) in self.labels.items():
            prefix = "d" if column in self.layout.columns_of(Aside.SIZES) else ""
            rolls = [each or "" for each in cells.notations_in([prefix + name for name in names])]
            if np.array(list(map(bool, rolls)))[ids].mean() >= limits.MOST:
                if len(self.layout.columns) > 1:  # the dice of `2d6+3`, and not its total
                    rolls = [re.sub(r"^[0-9]*(d[0-9F%]+).*", r"\1", each) for each in rolls]
                return {column: Labels(rolls, np.array(list(map(rolls.index, rolls)))[ids])}
        return {}

    @cached_property
    def row_names(self) -> int | None:
        """The column whose entries name one row or run of rows each, or None."""
        codes, rows = self.layout.table.codes, self.layout.rows
        for column, (names, _) in self.labels.items():
            if len(names) == np.count_nonzero(codes[rows, column]) > 1:
                return column
        return None

    @cached_property
    def chance_of_order(self) -> float:
        """The chance that unsorted rows would look as sorted as these."""
        is_wide = self.layout.faces is None and len(self.layout.columns) > 1
        return arithmetic.chance_of_order(self.layout.cells.head[:, :HEAD]) if is_wide else 1

    @property
    def may_be_sorted(self) -> bool:
        """Whether each row may be a handful that was sorted before it was written down."""
        return self.chance_of_order < _PLAUSIBLY_SORTED

    @cached_property
    def headings(self) -> list[str]:
        return list(map(self.layout.table.heading, self.layout.columns[: limits.MAX_DICE].tolist()))

    @property
    def are_columns_named(self) -> bool:
        are_distinct = len({*self.headings} - {""}) == len(self.headings) > 1
        return are_distinct and not cells.are_a_series(self.headings)

    @cached_property
    def _naming_columns(self) -> list[int]:
        """The label columns that could name dice.

        That leaves out notes, which are too varied, and labels that follow from the size or the
        roll, such as "hit" and "miss".
        """
        rolls = self.layout.cells.part(slice(limits.LONG_HEAD), [0]).numbers[:, 0]
        most = np.count_nonzero(self.layout.cells.kinds == Kind.WHOLE) / _FEWEST_ROLLS_A_NAME
        deciding: list[np.ndarray] = [each.ids for each in self.sizes.values()]
        if len(rolls) >= LEAST_ROW:
            deciding.append(rolls)
        return [
            column
            for column, (names, ids) in self.labels.items()
            if 1 < len(names) <= most and not any(_follows(ids, source) for source in deciding)
        ]

    def ways(self) -> Splits:
        """List the values of `by` that would suit this layout, and say if the first is sure."""
        layout, table = self.layout, self.layout.table
        if layout.die or table.by:
            return Splits(
                [table.by or POOL, *map(table.key, self._naming_columns), POOL], is_sure=True
            )
        if layout.faces is None:
            return self._ways_of_rolls()
        if not table.is_turned:
            return Splits([COLUMNS, POOL], is_sure=True)
        # Rows with names of their own are dice. Numbered or dated ones may be one die's evenings.
        if len(self.headings) == 1 or (self.are_columns_named and are_names(self.headings)):
            return Splits([ROWS, POOL], is_sure=True)
        return Splits([POOL, ROWS], is_sure=False)

    def _ways_of_rolls(self) -> Splits:
        """List every way to part a table of rolls, with the one that its labels suggest first.

        That one is sure only if no column of names offers another.
        """
        table = self.layout.table
        height, width = self.layout.cells.codes.shape
        by_name = list(map(table.key, self._naming_columns))
        if len(by_name) == 2:
            by_name.append(",".join(by_name))
        ways = [POOL, *by_name]
        if 1 < width <= min(height, limits.MAX_DICE) or self.are_columns_named:
            ways.append(COLUMNS)
        if 1 < height <= min(width, HEAD):
            ways.append(ROWS)
        likeliest, is_clear = self._suggested_by_labels(by_name)
        is_sure = is_clear and (not by_name or likeliest == ROWS)
        return Splits(list(dict.fromkeys([likeliest, *ways])), is_sure)

    def _suggested_by_labels(self, by_name: list[str]) -> tuple[str, bool]:
        """Give the likeliest way to part the rolls, and whether the layout makes that clear."""
        table = self.layout.table
        height, width = self.layout.cells.codes.shape
        if self.may_be_sorted:
            return POOL, self.chance_of_order < limits.UNLIKELY
        may_be_remark = table.is_loose and table.headings and width > 1 and not table.notations
        if self.are_columns_named or self._are_columns_numbered_dice():
            return COLUMNS, not may_be_remark
        if self._are_rows_named_dice():
            return ROWS, True
        names = self.labels[self._naming_columns[0]].names if by_name else []
        if 0 < len(names) <= _FEW_NAMES and are_names(names):
            return by_name[0], False
        # A single list is one die, and so is a wide grid with no headings and rows that look alike.
        is_handful = 1 < width <= WIDEST_HANDFUL and height >= LEAST_ROW
        is_grid = not (is_handful or any(self.headings) or self._has_unlike_rows())
        return POOL, not may_be_remark and (is_grid or 1 in (width, height))

    def _are_columns_numbered_dice(self) -> bool:
        """Long columns under `Die 1` and `Die 2` are dice. Short ones are a row's turns."""
        height, width = self.layout.cells.codes.shape
        are_numbered = width > 1 and all(self.headings) and cells.are_a_series(self.headings)
        least = max(2 * width, min(_ROWS_FOR_A_NUMBERED_DIE * width, _TALL))
        return are_numbered and height >= least and self.row_names is None

    def _are_rows_named_dice(self) -> bool:
        if self.row_names is None or len(self.layout.columns) <= WIDEST_HANDFUL:
            return False
        names = self.labels[self.row_names].names
        are_long = np.count_nonzero(self.layout.cells.codes) >= LEAST_ROW * len(names)
        return are_names(names) and bool(are_long or self.layout.table.is_prose)

    def _has_unlike_rows(self) -> bool:
        numbers = self.layout.cells.head[: 2 * limits.MARGIN, :HEAD]
        if numbers.shape[1] < LEAST_ROW or self.sizes:
            return False
        fits = ValueCounts.of(numbers.ravel()).fits
        return bool(fits) and any(
            ValueCounts.of(row).is_plainly_not(fits[0].rolled) for row in numbers
        )

    def parts(self, by: list[str]) -> Iterator[DiePart]:
        """Split the layout into dice, as the entries of the option `by` say."""
        layout, table = self.layout, self.layout.table
        naming = [at for key in by if key not in KEYWORDS for at in table.find(key)[:1]]
        splits = list(map(self._labels_in, naming))
        if layout.tallies is not None and layout.tallies.any():
            splits = [] if POOL in by else [self._each(layout.tallies, "tally")]
        elif ROWS in by and layout.faces is None and self.row_names is None:
            splits.append(self._each(np.arange(len(layout.rows)), "row"))
        elif ROWS in by and layout.faces is None and self.row_names is not None:
            splits.append(self._labels_in(self.row_names))
        are_apart = COLUMNS in by or (bool(naming) and self.are_columns_named)
        columns = self._column_groups(apart=POOL not in by if table.is_turned else are_apart)
        for (heading, notation), places in columns.items():
            for names, said, rows in self._row_groups(splits):
                name = " ".join(filter(None, [*names, heading, layout.die]))
                yield DiePart(name, notation or said, rows, np.array(places))

    def _column_groups(self, *, apart: bool) -> dict[tuple[str, str | None], list[int]]:
        """Group the columns into dice, by name and size. Unless `apart`, only size parts them."""
        table = self.layout.table
        columns = self.layout.columns.tolist()
        groups, uses = defaultdict(list), Counter(self.headings)
        for place, at in enumerate(columns):
            name = ""
            if apart and len(columns) > 1:
                name = table.name(at)
                if uses[name] > 1 and not table.is_turned:
                    name += f" ({table.places[at]})"
            elif apart and table.is_turned:
                name = table.heading(at)
            groups[name, table.notations.get(at)].append(place)
        return groups

    def _row_groups(self, splits: list[Labels]) -> Iterator[tuple[list[str], str | None, Ints]]:
        """Group the rows into dice by their labels, and give each one's names, size and rows."""
        ids: Ints = np.zeros(len(self.layout.rows), np.int32)
        for labels in (*splits, *self.sizes.values()):
            distinct, ids = np.unique(ids * len(labels.names) + labels.ids, return_inverse=True)
            limits.check_dice(len(distinct))
        order = np.argsort(ids.astype(np.int16), kind="stable").astype(np.int32)
        groups = np.split(order, np.bincount(ids).cumsum()[:-1])
        for rows in sorted(groups, key=lambda each: each[0]):
            names = [each.of(rows[0]) for each in splits]
            size = "".join(each.of(rows[0]) for each in self.sizes.values())
            yield names, size or cells.notation_in(" ".join(names)), rows

    def _labels_in(self, column: int) -> Labels:
        """Read a column as names for the rows. A bare 2 under `Game` becomes `Game 2`."""
        if not (labels := self.layout.table.labels(column, self.layout.rows)):
            raise Refusal(limits.TOO_MANY_DICE)
        heading = self.layout.table.heading(column)
        names = [f"{heading} {name}" if name.isdecimal() else name for name in labels.names]
        return Labels(names, labels.ids)

    def _each(self, ids: Ints, noun: str) -> Labels:
        """Name groups of rows by the columns that tell them apart, or else by number."""
        limits.check_dice(int(ids.max()))
        columns = [
            self._labels_in(at)
            for at, each in self.labels.items()
            if each.names[1:] and _follows(each.ids, ids)
        ]
        firsts = np.unique(ids, return_index=True)[1].tolist()
        names = [" ".join(labels.of(row) for labels in columns) for row in firsts]
        return Labels([name or f"{noun} {place}" for place, name in enumerate(names, 1)], ids)
