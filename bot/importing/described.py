"""Reads a record whose cells its writer has pointed out. It guesses nothing: it obeys, or asks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bot.errors import Refusal
from bot.importing import cells, limits, veto
from bot.importing.cells import Kind
from bot.importing.choosing import Chooser, Doubt
from bot.importing.dice import read_dice
from bot.importing.grids.sheets import letters_of, place_of
from bot.importing.grids.table import Grid
from bot.importing.grouping import DieCells, values_in
from bot.importing.layouts import note_on
from bot.importing.layouts.rolls import digits_in
from bot.importing.options import BLOCKS, COLUMNS, POOL, ROWS, Holds, key_of
from bot.importing.reading import Note, ReadDie, Remark
from bot.importing.rolled import rolled_if_known
from bot.importing.sizes import ValueCounts
from bot.tabletop.notation import MAX_SIDES
from bot.text import quoted

_CELL = r"\$?([a-z]{1,3})\$?([0-9]{1,7})?"
_RANGE = re.compile(rf"{_CELL}(?: ?[-:] ?{_CELL})?", re.I)


def read_described(
    sheet: Grid, holds: Holds | None, title: str, chooser: Chooser
) -> tuple[list[ReadDie], list[Note], str]:
    """Read the ranges in the option `cells`. Also give notes, and what tells the dice apart.

    The `title` only orders the choices, if no option says what was rolled.
    """
    options = chooser.options
    if options.column or options.holds is Holds.PAIRS:
        raise Refusal("With --cells, leave out --column, and count each die's faces on their own.")
    sheet = replace(sheet, places=sheet.places + sheet.blank_columns)
    if holds is None:
        chooser.settle(Doubt.HOLDS, [{"holds": Holds.ROLLS}, {"holds": Holds.COUNTS}], sure=False)
    assert holds
    blocks = _blocks(sheet, options.cells or "", padded=holds.is_counts)
    by = key_of(options.by or "")
    if not by:
        is_list = all(1 in block.codes.shape for block in blocks)
        chooser.settle(Doubt.GROUPS, [{"by": each} for each in (POOL, ROWS, COLUMNS)], sure=is_list)
    groups = _parted(sheet, blocks, by or POOL)
    told = options.rolled_for(list(groups))
    if holds.is_counts:
        is_down = _are_faces_down(blocks, holds, by, chooser)
        gathered = [_counts(name, parts, told, is_down=is_down) for name, parts in groups.items()]
    else:
        split = digits_in if holds is Holds.DIGITS else cells.rolls_in
        gathered = [_rolls(name, parts, split) for name, parts in groups.items()]
    dice, notes = read_dice(
        [replace(die, context=(title,)) for die in gathered], chooser, is_described=True
    )
    if holds.is_counts:
        return dice, notes + veto.check_gaps(dice, chooser), by or POOL
    unknown = (note_on(block, block.kinds == Kind.NO_ROLL, Remark.UNKNOWNS) for block in blocks)
    return dice, notes + [note for note in unknown if note.number], by or POOL


def _blocks(sheet: Grid, ranges: str, *, padded: bool) -> list[Grid]:
    """Cut out each range. A count may be blank, so `padded` ranges may run past the last cell."""
    blocks, size = [], 0
    bottom = int(sheet.lines.max(initial=0))
    right = int(sheet.places.max(initial=0))
    spare = MAX_SIDES if padded else 0
    for text in re.split("[,;]", ranges):
        if not (found := _RANGE.fullmatch(text.strip())):
            raise Refusal(f"{quoted(text.strip())} is not a range of cells, such as B2:G9.")
        first, top, last, end = found.groups()
        left, far = sorted(map(place_of, (first, last or first)))
        top, end = sorted([int(top or 1), int((end if last else top) or bottom)])
        lines = np.arange(max(1, top), min(end, bottom + spare) + 1)
        places = np.arange(left, min(far, right + spare) + 1)
        limits.check_cells(size := size + len(lines) * len(places))
        blocks.append(_cut(sheet, lines, places))
    if not any(block.codes.any() for block in blocks):
        raise Refusal(
            f"Those cells are empty. That sheet ends at {letters_of(right or 1)}{bottom}."
        )
    return blocks


def _cut(sheet: Grid, lines: np.ndarray, places: np.ndarray) -> Grid:
    """Give these lines and columns of a sheet, with blanks wherever it has no cell."""
    codes = np.zeros((len(lines), len(places)), np.int32)
    rows, from_rows = _found(lines, sheet.lines)
    columns, from_columns = _found(places, sheet.places)
    codes[np.ix_(rows, columns)] = sheet.codes[np.ix_(from_rows, from_columns)]
    return Grid(sheet.lexicon, codes, lines, places)


def _found(wanted: np.ndarray, rising: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Say which of the wanted numbers are in a rising list, and where in that list."""
    places = np.searchsorted(rising, wanted)
    which = np.flatnonzero(places < len(rising))
    which = which[rising[places[which]] == wanted[which]]
    return which, places[which]


def _parted(sheet: Grid, blocks: list[Grid], by: str) -> dict[str, list[Grid]]:
    """Give each die's cells, by a name that no other die has."""
    groups: dict[str, list[Grid]] = defaultdict(list)
    names: dict[object, str] = {}
    taken: set[str] = set()
    for number, block in enumerate(blocks, 1):
        for key, name, part in _parts(sheet, block, number, by):
            if key not in names:
                names[key] = f"{name} {len(names) + 1}" if key_of(name) in taken else name
                taken.add(key_of(names[key]))
                limits.check_dice(len(names))
            groups[names[key]].append(part)
    return groups


def _parts(sheet: Grid, block: Grid, number: int, by: str) -> Iterator[tuple[object, str, Grid]]:
    """Cut one range up. Each part comes with a key that all parts of its die share, and a name."""
    if by == POOL:
        yield None, "", block
    elif by == BLOCKS:
        yield number, _word_left_of(sheet, block, 0) or f"list {number}", block
    elif by == ROWS:
        for row in np.flatnonzero(block.codes.any(axis=1)).tolist():
            line = int(block.lines[row])
            yield line, _word_left_of(sheet, block, row) or f"row {line}", block.part([row])
    elif by == COLUMNS:
        for column in np.flatnonzero(block.codes.any(axis=0)).tolist():
            part = block.part(columns=[column])
            letter = letters_of(int(block.places[column]))
            yield letter, _heading_of(sheet, part) or f"column {letter}", part
    else:
        naming = _cut(sheet, block.lines, np.array([_naming_column(sheet, block, by)]))
        if not (labels := naming.labels(0, np.arange(len(block.lines)))):
            raise Refusal(limits.TOO_MANY_DICE)
        for each, name in enumerate(labels.names):
            yield key_of(name), name or "the rest", block.part(labels.ids == each)


def _word_left_of(sheet: Grid, block: Grid, row: int) -> str:
    left = _cut(sheet, block.lines[[row]], sheet.places[sheet.places < block.places[0]])
    words = np.flatnonzero(left.kinds[0] == Kind.WORD)
    return left.text(0, int(words[0])) if len(words) else ""


def _heading_of(sheet: Grid, column: Grid) -> str:
    """Give the text in the cell above a column of chosen cells."""
    return _cut(sheet, column.lines[:1] - 1, column.places).text(0, 0)


def _naming_column(sheet: Grid, block: Grid, by: str) -> int:
    """Find the column that `by` gives, by the heading above the cells, its letter or its number."""
    headings = list(map(key_of, _cut(sheet, block.lines[:1] - 1, sheet.places).texts(0)))
    if by in headings:
        return int(sheet.places[headings.index(by)])
    if re.fullmatch("[a-z]{1,3}|[0-9]{1,5}", by):
        place = int(by) if by.isdecimal() else place_of(by)
        if place in sheet.places:
            return place
    raise Refusal(f"There is no column {quoted(by)}. Give --by its letter, rows, columns or none.")


def _are_faces_down(blocks: list[Grid], holds: Holds, by: str, chooser: Chooser) -> bool:
    if holds is not Holds.COUNTS:
        return holds is Holds.COUNTS_DOWN
    if by in (ROWS, COLUMNS):
        return by == COLUMNS
    is_down, is_across = (all(each.codes.shape[at] == 1 for each in blocks) for at in (1, 0))
    ways = [{"holds": Holds.COUNTS_DOWN}, {"holds": Holds.COUNTS_ACROSS}]
    chooser.settle(Doubt.HOLDS, ways, sure=is_down or is_across)
    return is_down


def _rolls(name: str, parts: list[Grid], split: cells.Splitter) -> DieCells:
    """Gather the chosen cells as one die's rolls, splitting any cell that holds several."""
    parts = [part.split(range(len(part.places)), split) for part in parts if part.codes.size]
    seen = ValueCounts.of(np.zeros(0)).joined(list(map(values_in, parts)))
    return DieCells(name, cells.notation_in(name), parts=parts, seen=seen)


def _counts(name: str, parts: list[Grid], told: dict[str, str], *, is_down: bool) -> DieCells:
    """Add up a die's tallies if each has a count for every face, or else join them into one."""
    parts = [part.with_strokes_counted() for part in parts]
    rolled = rolled_if_known(told.get(key_of(name)) or told.get(""))
    tallies = []
    for part in parts:
        numbers, codes = (part.numbers.T, part.codes.T) if is_down else (part.numbers, part.codes)
        # Beside a d20's tally, a d6's ends in blanks.
        faces = len(rolled.values) if rolled and not codes[:, len(rolled.values) :].any() else None
        tallies.append(numbers[:, :faces])
    lengths = {each.shape[1] for each in tallies}
    are_whole = lengths == {len(rolled.values)} if rolled else len(lengths) == 1 < min(lengths)
    if are_whole or (len(lengths) == 1 and any(len(each) > 1 for each in tallies)):
        counts = np.vstack(tallies).T
    else:
        # Each range is a stretch of one tally. A face has no count if all of its cells are blank.
        sums = [np.where(np.isnan(each).all(0), np.nan, np.nansum(each, 0)) for each in tallies]
        counts = np.concatenate(sums)[:, None]
    places = np.arange(1.0, len(counts) + 1)
    seen, gaps = ValueCounts.of_tallies(places, counts, is_bare=True)
    return DieCells(name, cells.notation_in(name), parts=parts, seen=seen, gaps=gaps)
