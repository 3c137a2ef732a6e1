"""Tells the blocks that are records from those that only remark on them, or tally them."""

from collections.abc import Iterator

import numpy as np

from bot.arrays import Floats
from bot.importing.cells import Kind
from bot.importing.grids.table import Grid
from bot.importing.layouts import Layout, left_whole
from bot.importing.limits import HEAD, MARGIN
from bot.importing.reading import Aside
from bot.importing.shapes import Shapes
from bot.importing.sizes import ValueCounts

_MOST_NUMBERS_IN_A_REMARK = 3
_SHARE_OF_A_REMARK = 1 / 4
"""A longer block with captions is a remark too, if it is this small beside the largest."""


def part_summaries(tables: list[Grid]) -> tuple[list[Shapes], list[Layout]]:
    """Separate the tables that are records from those that only sum up the others."""
    largest = max(np.count_nonzero(table.kinds == Kind.WHOLE) for table in tables)
    records, summaries = list[Shapes](), list[Layout]()
    for block in map(Shapes, tables):
        if _is_remark(block, int(largest)):
            summaries.append(left_whole(block.table, Aside.TEXT))
        else:
            records.append(block)
    for block in reversed(records[: 2 * MARGIN]):
        others = [other for other in records if other is not block]
        if others and block.tallies and _counts_others(block.tallies[0], others):
            records.remove(block)
            summaries.append(left_whole(block.table, Aside.TALLY))
    return records, summaries


def _is_remark(block: Shapes, largest: int) -> bool:
    """Say whether a block is only a few captioned numbers, such as `Class, 7`, beside a record."""
    table = block.table
    values = np.count_nonzero(table.kinds == Kind.WHOLE, axis=1)
    words = np.count_nonzero(table.kinds == Kind.WORD, axis=1)
    has_captions = (values <= words).all() or (len(values) == 1 and table.headings)
    if (size := int(values.sum())) == largest or not has_captions:
        return False
    is_small = size <= min(MARGIN, largest * _SHARE_OF_A_REMARK)
    return size <= _MOST_NUMBERS_IN_A_REMARK or (is_small and not block.tallies)


def _counts_others(tally: Layout, others: list[Shapes]) -> bool:
    """Say whether a block's tallies only count or add up what other blocks hold."""
    least = min(each.n for each in tally.counted)
    gathered = (rolls for other in others for rolls in _sets_of_rolls(other.rolls))
    sets = [ValueCounts.of(rolls) for rolls in gathered if len(rolls) >= least]
    rolled = [ValueCounts.of(other.rolls.cells.numbers.ravel()) for other in others]
    counted = [each for other in others for way in other.tallies[:1] for each in way.counted]
    sets += counted + [parts[0].joined(parts[1:]) for parts in (rolled, counted) if parts]
    known = list(map(_by_value, sets))
    return all(_by_value(each) in known for each in tally.counted)


def _by_value(seen: ValueCounts) -> dict[float, float]:
    """Give the count of each value that came up."""
    return {value: count for value, count in zip(seen.values, seen.counts, strict=True) if count}


def _sets_of_rolls(layout: Layout) -> Iterator[Floats]:
    """List each way in which someone might have grouped a block's rolls to tally them."""
    table, numbers = layout.table, layout.cells.numbers
    yield from (numbers.ravel(), numbers.sum(axis=1), *numbers[:HEAD])
    for column in range(min(len(table.places), 2 * MARGIN)) if len(numbers) else ():
        if column not in layout.columns_of(Aside.NUMBERING):
            yield table.numbers[layout.rows, column]
        if column not in layout.columns and (labels := table.labels(column, layout.rows)):
            for name in range(len(labels.names[:HEAD])):
                yield numbers[labels.ids == name].ravel()
