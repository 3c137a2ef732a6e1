"""Lays a table out as rolls, and sets aside the rows and columns that are none."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from bot.arrays import Ints
from bot.importing import arithmetic, cells, limits
from bot.importing.cells import USUAL_SIDES, Kind
from bot.importing.grids.table import Grid
from bot.importing.layouts import Asides, Layout, summing_up, working_among
from bot.importing.limits import HEAD, LEAST_PATTERN, MARGIN
from bot.importing.reading import Aside

_LEAST_CONSTANT = 20
"""Even a die that shows one face 70% of the time does so twenty times running once in 1,250."""
_FEWEST_LINES_OF_DIGITS = 4
"""With fewer lines, one column of digits among other numbers is likely chance."""
_LONGEST_STRAY_ROW = 2
_SHORTEST_FULL_ROW = 5
"""Among rows of so many rolls, a row of a number or two may be no rolls at all."""


def as_rolls(table: Grid) -> Layout:
    """Take every number for a roll that arithmetic does not explain."""
    footers = _footers(table)
    body = _all_but(len(table.lines), footers)
    head = table.part(body[:HEAD])
    live = np.flatnonzero(table.holds_values).tolist()
    aside = {
        at: Aside.TEXT
        for at in np.flatnonzero(~table.holds_values)[:MARGIN].tolist()
        if table.headings or Kind.WHOLE in table.kinds[:, at]
    }
    if len(table.places) > 1:
        aside |= working_among(head.numbers.T, head.kinds.T, live)
        aside |= _patterns(
            table.part(body[: limits.LONG_HEAD]), [at for at in live if at not in aside]
        )
    columns = _own_columns(table, [at for at in live if at not in aside])
    aside_rows = Asides()
    if 1 < len(body) <= 2 * MARGIN and len(columns) >= LEAST_PATTERN:
        across = table.part(body, columns[:HEAD])
        found = working_among(across.numbers, across.kinds, list(range(len(body))))
        aside_rows = {int(body[at]): why for at, why in found.items() if len(found) < len(body)}
    rows = _all_but(len(table.lines), [*aside_rows, *footers, *_stray_rows(table, columns)])
    layout = Layout(table, rows, columns, aside_rows, aside)
    return replace(layout, aside_rows=aside_rows | summing_up(layout, footers))


def _all_but(length: int, left_out: list[int]) -> Ints:
    """List the numbers below `length` that are not left out."""
    return np.delete(np.arange(length, dtype=np.int32), left_out)


def _own_columns(table: Grid, live: list[int]) -> Ints:
    """Leave out a few numbers under no heading, and a column beside `Roll 1` to `Roll 25`."""
    if table.headings:
        is_full = 2 * np.count_nonzero(table.codes, axis=0) >= len(table.lines)
        live = [at for at in live if table.headings[at] or is_full[at]]
        patterns = [cells.without_numbers(table.headings[at]) for at in live]
        for pattern, times in Counter(patterns).most_common(1):
            if "#" in pattern and times >= LEAST_PATTERN:
                live = [at for at, own in zip(live, patterns, strict=True) if own == pattern]
    return np.array(live, int)


def _stray_rows(table: Grid, columns: Ints) -> list[int]:
    """Find rows of only a number or two among long ones: perhaps page numbers, or a summary."""
    if len(columns) < _SHORTEST_FULL_ROW:
        return []
    lengths = np.count_nonzero(table.kinds[:, columns] == Kind.WHOLE, axis=1)
    has_no_label = lengths == np.count_nonzero(table.codes, axis=1)
    (short,) = np.nonzero(has_no_label & (lengths <= _LONGEST_STRAY_ROW))
    (long,) = np.nonzero(lengths >= _SHORTEST_FULL_ROW)
    if not 0 < len(short) < len(long):
        return []
    # A list may end in one short row. In a table, some dice may go on for longer than the rest.
    return short.tolist() if short[0] < (len(lengths) - 1 if table.is_prose else long[-1]) else []


def _footers(table: Grid) -> list[int]:
    """Find the rows that are no rolls: those with a caption, and sums or means of the rest."""
    found, last = _captioned(table), len(table.lines) - 1
    while last >= LEAST_PATTERN and (last in found or _is_sum_or_mean(table, last)):
        found, last = sorted({*found, last}), last - 1
    return found


def _captioned(table: Grid) -> list[int]:
    """Find the few rows that start with a word, at the foot or where a row number should be."""
    is_worded = (table.kinds[:, 0] == Kind.WORD) & (len(table.places) > 1)
    if not arithmetic.is_numbering(table.head[:, 0]):
        if table.is_prose or is_worded[0]:
            return []
        is_worded = np.logical_and.accumulate(is_worded[::-1])[::-1]
    rows = np.flatnonzero(is_worded)
    return rows.tolist() if len(rows) <= min(MARGIN, (len(table.lines) - 1) / 2) else []


def _is_sum_or_mean(table: Grid, row: int) -> bool:
    numbers = table.part([row]).numbers[0]
    large = np.flatnonzero(numbers > limits.LARGEST_FACE)[:MARGIN]
    is_sum = (numbers[large] == np.nansum(table.part(slice(row), large).numbers, axis=0)).any()
    kinds = table.kinds[row]
    return bool(is_sum or (kinds == Kind.FRACTION).sum() > (kinds == Kind.WHOLE).sum())


def _patterns(table: Grid, live: list[int]) -> Asides:
    """Find the columns that are too orderly to be rolls, among a few unlike columns."""
    if not 1 < len(live) <= MARGIN or cells.are_a_series([table.heading(at) for at in live]):
        return {}
    aside, numbers = Asides(), table.numbers[:, live]
    for at in live if table.headings else live[:1]:
        values = arithmetic.present(table.numbers[:, at])
        texts = [table.text(row, at) for row in np.flatnonzero(table.codes[:HEAD, at]).tolist()]
        is_above = (numbers <= table.numbers[:, [at]]).sum(axis=0) >= limits.NEARLY_ALL * len(
            values
        )
        if len(values) < LEAST_PATTERN or at in table.notations:
            continue
        if len(values) >= _LEAST_CONSTANT and not np.ptp(values):
            aside[at] = Aside.CONSTANT
        elif np.isin(values, USUAL_SIDES).all() and np.ptp(values) and is_above.sum() > 1:
            aside[at] = Aside.SIZES
        elif arithmetic.is_grouping(values):
            aside[at] = Aside.GROUPS
        elif 2 * sum(text.startswith("+") for text in texts) > len(texts) and values.max() > 1:
            aside[at] = Aside.MODIFIERS
    if len(aside) == len(live) or (len(live) > 2 and arithmetic.rows_are_sorted(numbers)):
        return {}
    return aside


def as_digits(table: Grid) -> Layout | None:
    """Read each digit as a roll, if some column is all long numbers made of 1 to 6. Else None."""
    columns = []
    for at, codes in enumerate(table.part(slice(HEAD), slice(HEAD)).codes.T):
        texts = [table.lexicon.texts[code].strip() for code in codes[codes != 0].tolist()]
        matches = sum(bool(re.fullmatch("[1-6]{2,}", text)) for text in texts)
        if texts and matches >= limits.NEARLY_ALL * len(texts):
            columns.append(at)
    is_wide = len(table.lines) < _FEWEST_LINES_OF_DIGITS and len(columns) < table.holds_values.sum()
    if not columns or is_wide or len(table.places) > HEAD:
        return None
    return as_rolls(table.split(columns, digits_in))


def as_digits_throughout(table: Grid) -> Layout:
    """Read every digit of every number as a roll, because an option says so."""
    return as_rolls(table.split(np.flatnonzero(table.holds_values)[:HEAD].tolist(), digits_in))


def digits_in(cell: str) -> list[str]:
    """Split a cell such as `35142` into a roll for each digit. Any other text gives none."""
    return list(cell.strip()) if cell.strip().isdecimal() else []
