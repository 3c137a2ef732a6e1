"""Settles what each table holds: rolls, digits, counts, counts of pairs, or only a summary."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.arrays import Floats
from bot.errors import Refusal
from bot.importing import arithmetic, cells, limits
from bot.importing.cells import TALLY_LENGTHS, Kind
from bot.importing.choosing import Chooser, Doubt
from bot.importing.grids.table import Grid
from bot.importing.layouts import Layout, left_whole
from bot.importing.layouts.rolls import as_digits, as_digits_throughout, as_rolls
from bot.importing.layouts.tallies import as_pairs, as_tally
from bot.importing.limits import FEWEST_ROLLS, HEAD, LARGEST_FACE, MARGIN
from bot.importing.options import COLUMNS, ROWS, Holds, Options, entries_of, key_of
from bot.importing.reading import Aside
from bot.importing.rolled import A_COIN, rolled_if_known
from bot.importing.sizes import ValueCounts

_LARGEST_ROW_STEP = 9
"""Row numbers may skip, but 10, 20, 30 are the faces of a tens die."""
_FEWEST_DIGITS = 21
"""With fewer, numbers such as 34 are not taken for a roll a digit."""
_MOST_BARE_COUNTS = 200
"""More numbers than this with no faces beside them are rolls, unless the veto objects."""
_MOST_NUMBERS_IN_A_REMARK = 3
_SHARE_OF_A_REMARK = 1 / 4
"""A longer block with captions is a remark too, if it is this small beside the largest."""


@dataclass(frozen=True, eq=False)
class Shapes:
    """The shapes that one table's numbers allow. Each is worked out once, when it is needed."""

    table: Grid

    @cached_property
    def rolls(self) -> Layout:
        """The table read as rolls, less any rows and columns that are not."""
        table = self.table
        if table.by:  # another program's log, whose last column is known to be its rolls
            return Layout(table, np.arange(len(table.lines)), np.array([len(table.places) - 1]))
        return as_rolls(table)

    @cached_property
    def both_ways(self) -> list[Grid]:
        """The table as it is, and with rows and columns swapped. Empty if too large for a tally."""
        table, rows = self.table, np.arange(len(self.table.lines))
        if table.codes.size > limits.MAX_DICE * _MOST_BARE_COUNTS:
            return []
        if len(rows) > limits.MAX_DICE:
            return [table]
        found = {at: table.labels(at, rows) for at in table.worded_columns(0)[:MARGIN]}
        labels = {at: each for at, each in found.items() if each}
        naming = max(labels, key=lambda at: len(labels[at].names), default=0)
        names, ids = labels.get(naming, ([""], rows * 0))
        if len(names) == 1 < len(rows):
            names = [""]  # one name for all tells no row from another
        turned = table.turned([names[each] for each in ids.tolist()])
        keys = key_of(table.heading(naming)), str(table.places[naming])
        return [table, replace(turned, named_by=keys)]

    @cached_property
    def tallies(self) -> list[Layout]:
        """The ways to read the table as counts beside their faces, the likeliest first."""
        found = list(filter(None, map(as_tally, self.both_ways)))
        whole = [each for each in found if len(each.counted) == len(each.columns)]
        return sorted(whole or found, key=lambda each: not _have_equal_sums(each))

    @cached_property
    def lists(self) -> list[Layout]:
        """The ways to read the table as counts with no faces beside them, the likeliest first."""
        rolls, ways = self.rolls, [self.rolls]
        for turned in self.both_ways[1:]:  # whose first column is the headings
            aside = {row + 1: why for row, why in rolls.aside_rows.items()} | {0: Aside.LABELS}
            ways.append(Layout(turned, rolls.columns, rolls.rows + 1, rolls.aside_columns, aside))
        found = [
            replace(each, faces=np.arange(1.0, len(each.rows) + 1), is_bare=True)
            for each in ways
            if len(each.rows) > 1 and len(each.columns)
        ]
        return sorted(found, key=lambda each: (not _have_equal_sums(each), -len(each.rows)))

    @cached_property
    def digits(self) -> Layout | None:
        """The table read with each digit as a roll, if its numbers are too large for faces."""
        is_large = self.seen[0].values.max(initial=0) > LARGEST_FACE
        layout = as_digits(self.table) if is_large else None
        return layout if layout and layout.cells.codes.size >= _FEWEST_DIGITS else None

    @cached_property
    def seen(self) -> list[ValueCounts]:
        """The values in the table: first all together and then, in a tall table, by column."""
        numbers = self.rolls.cells.head
        is_tall = max(FEWEST_ROLLS, numbers.shape[1]) <= len(numbers) and numbers.shape[1] <= MARGIN
        return [ValueCounts.of(numbers.ravel()), *map(ValueCounts.of, numbers.T if is_tall else ())]

    def possible(self, options: Options) -> list[Holds]:
        """List what the table could hold, such as rolls or counts, the likeliest first."""
        if self.table.by:  # a log of another program's
            return [Holds.ROLLS]
        if self.tallies and _suits_chosen_columns(self.tallies[0], options):
            return self._with_faces(self.tallies[0], options)
        if self.digits:
            return [Holds.DIGITS, Holds.ROLLS]
        size = self.rolls.cells.codes.size
        is_many = size > (max(TALLY_LENGTHS) if self._looks_usual else _MOST_BARE_COUNTS)
        if is_many or not self.could_be_counts:
            return [Holds.ROLLS]
        if self._looks_usual and size > FEWEST_ROLLS:
            return [Holds.ROLLS, Holds.COUNTS]
        return [Holds.COUNTS, Holds.ROLLS]

    @property
    def could_be_counts(self) -> bool:
        if not self.both_ways and len(self.rolls.rows) not in TALLY_LENGTHS:
            return False  # without laying out millions of rolls a second time
        return bool(self.tallies) or any(map(_could_be_counts, self.lists))

    @property
    def _looks_usual(self) -> bool:
        return any(each.is_like_a_usual_die for each in self.seen)

    def _with_faces(self, tally: Layout, options: Options) -> list[Holds]:
        """Decide whether numbers beside 1, 2, 3… are counts. They may be rolls beside row numbers.

        Both are returned, the likelier first, unless one of them makes no sense.
        """
        if as_pairs(self.tallies):
            return [Holds.PAIRS, Holds.COUNTS]
        first, is_named = tally.counted[0], _is_named(tally, options)
        if not (is_named or first.candidates):  # they are not the faces of any roll
            return [Holds.ROLLS]
        could_be_rolls = any(each.is_like_a_die and each.n >= FEWEST_ROLLS for each in self.seen)
        if not (could_be_rolls and _could_number_rows(first.values)) or _have_equal_sums(tally):
            return [Holds.COUNTS]
        # A d100's tally nearly always has a face that never came up, and 100 rolls never do.
        if len(first.values) > LARGEST_FACE and not is_named and 0 not in tally.cells.numbers:
            return [Holds.ROLLS]
        are_round = all(
            each.n % 10 == 0 or each.n % len(first.values) == 0 for each in tally.counted
        )
        if are_round and (Aside.SUM in tally.aside_rows.values() or not self._looks_usual):
            return [Holds.COUNTS]
        return [Holds.COUNTS, Holds.ROLLS] if are_round else [Holds.ROLLS, Holds.COUNTS]

    def laid_out(self, holds: Holds, chooser: Chooser) -> list[Layout]:
        """Read the table as holding this, and ask if a tally could run either way."""
        if holds is Holds.ROLLS:
            return [self.rolls]
        if holds is Holds.DIGITS:
            return [as_digits(self.table) or as_digits_throughout(self.table)]
        if holds is Holds.PAIRS:
            return as_pairs(self.tallies)
        # Both edges may be faces, as when six numbered pupils each tally a d6.
        found = self.tallies or self.lists
        by = entries_of(chooser.options.by)
        ways = {ROWS if each.table.is_turned else COLUMNS: each for each in found}
        keys = (
            [key for key in ways if key in by]
            or [key for key in ways if _is_named(ways[key], chooser.options)]
            or [key for key in ways if len(ways[key].counted[0].values) in TALLY_LENGTHS]
            or list(ways)
        )
        if len(keys) > 1 and not by:
            is_proven = [_have_equal_sums(ways[key]) for key in keys] == [True, False]
            chooser.settle(Doubt.GROUPS, [{"by": key} for key in keys], sure=is_proven)
        return [ways[key] for key in keys[:1]]


def _suits_chosen_columns(tally: Layout, options: Options) -> bool:
    """Say whether the option `column` leaves this tally some of its counts."""
    if not options.column or tally.table.is_turned:
        return True
    return not set(tally.table.find(options.column)).isdisjoint(tally.columns.tolist())


def _could_be_counts(bare: Layout) -> bool:
    numbers = np.nan_to_num(bare.cells.numbers)
    return len(numbers) in TALLY_LENGTHS and 0 <= numbers.min() <= numbers.max() < cells.HEADS


def _could_number_rows(faces: Floats) -> bool:
    """Row numbers rise, perhaps with gaps, and start at 0 or 1 unless they go far."""
    could_start = faces[0] in (0, 1) or 2 * LARGEST_FACE < faces[-1] < cells.HEADS
    counts_up = (np.diff(faces) == 1).all() or arithmetic.is_numbering(faces)
    return bool(could_start and counts_up and 0 < faces[1] - faces[0] <= _LARGEST_ROW_STEP)


def _have_equal_sums(tally: Layout) -> bool:
    """Whether most of the tallies are of the same number of rolls, as in a class."""
    sums = Counter(each.n for each in tally.counted)
    return sums.total() > 1 and max(sums.values()) >= limits.MOST * sums.total()


def _is_named(tally: Layout, options: Options) -> bool | None:
    """Say whether a tally's faces match the roll that an option, heading or title names.

    None if nothing names a roll.
    """
    table, first = tally.table, tally.counted[0]
    if first.lists(A_COIN) and not tally.is_bare:
        return True  # heads and tails name themselves
    written = map(cells.notation_in, [table.heading(tally.columns[0]), *table.context])
    rolled = next(filter(None, map(rolled_if_known, [options.rolled.get(""), *written])), None)
    shown = replace(
        first, values=first.values[first.counts > 0], counts=first.counts[first.counts > 0]
    )
    return (first.lists(rolled) or shown.lists(rolled)) if rolled else None


def lay_out(blocks: list[Shapes], chooser: Chooser, wanted: Holds | None) -> list[Layout]:
    """Give a layout for each block that holds what is `wanted`, and ask where that is unclear."""
    if wanted in (Holds.COUNTS_DOWN, Holds.COUNTS_ACROSS):
        raise Refusal(f"--holds {wanted} needs --cells too, such as B2:G9.")
    possible = [block.possible(chooser.options) for block in blocks]
    doubtful = next((kinds for kinds in possible if kinds[1:]), [])
    if wanted is None:
        allows_both = any(block.could_be_counts for block in blocks)
        kinds = doubtful or ([Holds.ROLLS, Holds.COUNTS] if allows_both else [])
        chooser.settle(Doubt.HOLDS, [{"holds": each} for each in kinds], sure=not doubtful)
    elif wanted is Holds.ROLLS and Holds.DIGITS in doubtful and not chooser.options.holds:
        chooser.settle(Doubt.HOLDS, [{"holds": each} for each in doubtful], sure=False)
    has_wanted = any(wanted in kinds for kinds in possible)
    found = []
    for block, kinds in zip(blocks, possible, strict=True):
        if has_wanted and wanted not in kinds:
            found.append(left_whole(block.table, Aside.NOT_CHOSEN))
        else:
            found += block.laid_out(wanted or kinds[0], chooser)
    return found


def part_summaries(tables: list[Grid]) -> tuple[list[Shapes], list[Layout]]:
    """Separate the tables that are records from those that only sum up the others."""
    largest = max(np.count_nonzero(table.kinds == Kind.WHOLE) for table in tables)
    records: list[Shapes] = []
    summaries: list[Layout] = []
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
    if len(numbers):
        for column in range(min(len(table.places), 2 * MARGIN)):
            if column not in layout.columns_of(Aside.NUMBERING):
                yield table.numbers[layout.rows, column]
            if column not in layout.columns and (labels := table.labels(column, layout.rows)):
                for name in range(len(labels.names[:HEAD])):
                    yield numbers[labels.ids == name].ravel()
